"""Slopes beside evaluation, and the rest of the analysis beside SciPy on the same curve."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import differentiate, optimize

import holdcurve as hc

from .curves import numpy_peer
from .measure import cost, race, speedup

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


def run() -> Iterator[str]:
    """The rows."""
    t = np.random.default_rng(0).random(10**6)
    out, eases = np.empty_like(t), {hc.ease(name) for name in hc.ease_names()}
    times = {
        e: race(partial(e.derivative, t, out=out), partial(e, t, out=out), rounds=4) for e in eases
    }
    worst = max(times, key=lambda e: times[e][0] / times[e][1])
    yield cost(
        f"`derivative`, 10⁶ values, worst: `{worst}`",
        times[worst][0],
        "evaluation",
        times[worst][1],
        2,
    )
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
