"""Calculus beside evaluation, and the rest of the analysis beside SciPy on the same curve."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import differentiate, optimize
from scipy.optimize.elementwise import find_root

import holdcurve as hc

from .curves import numpy_peer
from .measure import cost, race, speedup

Floats = NDArray[np.float64]

ELASTIC = hc.ease("out_elastic")
on_arrays = numpy_peer("out_elastic")


def on_floats(t: float) -> float:
    """The same curve, as SciPy's scalar solvers call it."""
    return 1 - 2 ** (-10 * t) * math.cos(t * (2 * math.pi / 0.3))


def scipy_bounds() -> list[float]:
    """Sample, then polish the best sample on each side."""
    t = np.linspace(0, 1, 101)
    found = []
    for sign in (1, -1):
        best = int(np.argmin(sign * on_arrays(t)))
        near = t[max(best - 1, 0)], t[min(best + 1, 100)]
        found.append(
            sign * optimize.minimize_scalar(lambda x, s=sign: s * on_floats(x), bounds=near).fun
        )
    return found


def scipy_solve(y: float) -> list[float]:
    """Sample, then polish each change of sign."""
    t = np.linspace(0, 1, 101)
    changes = np.flatnonzero(np.diff(np.sign(on_arrays(t) - y)))
    return [
        optimize.brentq(lambda x: on_floats(x) - y, t[i], t[i + 1], xtol=1e-15) for i in changes
    ]


def scipy_flatten(tolerance: float) -> list[float]:
    """Longest chords, by root-finding on each chord's sampled error."""
    shares, points = np.linspace(0, 1, 17), [0.0]

    def excess(end: float) -> float:
        y = on_arrays(points[-1] + (end - points[-1]) * shares)
        return float(np.abs(y - y[0] - (y[-1] - y[0]) * shares).max() - tolerance)

    while excess(0.999) > 0:
        points.append(optimize.brentq(excess, points[-1], 0.999, xtol=1e-5))
    return points


def calculus(t: Floats) -> Iterator[str]:
    """Each derivative and the integral, on the easing where it costs most beside a value."""
    out, eases = np.empty_like(t), {hc.ease(name) for name in hc.ease_names()}
    for work, method, most in (
        ("`derivative`", hc.Ease.derivative, 2),
        ("`derivative(order=2)`", partial(hc.Ease.derivative, order=2), 2.5),
        ("`integral`", hc.Ease.integral, 2.5),
    ):
        times = {
            e: race(partial(method, e, t, out=out), partial(e, t, out=out), rounds=4) for e in eases
        }
        worst = max(times, key=lambda e, times=times: times[e][0] / times[e][1])
        ours, value = times[worst]
        yield cost(f"{work}, 10⁶ values, worst: `{worst}`", ours, "evaluation", value, most)


def inverses(y: Floats) -> Iterator[str]:
    """On curves that rise all the way, where [0, 1] brackets the root for SciPy."""
    for name in ("in_out_sine", "in_quint", "in_circ"):
        curve, formula = hc.ease(name), numpy_peer(name)
        theirs = partial(find_root, lambda t, y, f=formula: f(t) - y, (0, 1), args=(y,))
        a, b = race(partial(curve.inverse, y), theirs, rounds=1)
        yield speedup(f"`inverse` of `{name}`, 10⁶ values", a, "SciPy `find_root`", b, 20)


def sweep() -> str:
    """NumPy works in place, and takes the exponential only once for each ratio."""
    t, periods = np.linspace(0, 1, 1000), np.linspace(0.05, 1, 1000)[:, None]

    def theirs() -> Floats:
        y = t * (2 * np.pi / periods)
        np.cos(y, out=y)
        y *= np.where(t == 1, 0, np.exp2(-10 * t))
        return np.subtract(1, y, out=y)

    ours = partial(hc.evaluate, "cocos.elastic_out", t, period=periods)
    np.testing.assert_allclose(ours(), theirs(), atol=1e-13)
    a, b = race(ours, theirs)
    return speedup("`evaluate`, 1,000 periods at 1,000 ratios", a, "NumPy", b, 10)


def tracks() -> Iterator[str]:
    """Spans of every named easing, beside straight lines through the same keys."""
    rng = np.random.default_rng(0)
    times, values = np.cumsum(rng.uniform(0.1, 1, 1001)), rng.random(1001)
    track = hc.Track(times, values, rng.choice(hc.ease_names(), 1000).tolist())
    in_order = np.linspace(times[0], times[-1], 10**6)
    for order, t, target in (
        ("sorted", in_order, 1),
        ("shuffled", rng.permutation(in_order), None),
    ):
        a, b = race(partial(track, t), partial(np.interp, t, times, values))
        yield speedup(f"`Track` of 1,000 spans, 10⁶ {order} times", a, "`np.interp`", b, target)


def run() -> Iterator[str]:
    """The rows."""
    t = np.random.default_rng(0).random(10**6)
    yield from calculus(t)
    yield from inverses(t)
    yield sweep()
    yield from tracks()
    few = t[:10_000]
    for work, mine, peer in (
        (
            "`derivative`, 10⁴ values",
            partial(ELASTIC.derivative, few),
            partial(differentiate.derivative, on_arrays, few),
        ),
        ("`bounds`", ELASTIC.bounds, scipy_bounds),
        ("`solve`", partial(ELASTIC.solve, 1.01), partial(scipy_solve, 1.01)),
        ("`flatten(1e-4)`", partial(ELASTIC.flatten, 1e-4), partial(scipy_flatten, 1e-4)),
    ):
        a, b = race(mine, peer, rounds=3)
        yield speedup(f"{work} of `out_elastic`", a, "SciPy", b)
