"""Easings beside NumPy, numexpr, Numba and pytweening, on one thread.

Peers write to buffers, clamp and treat the ends as we do. Each is checked before it is timed.
"""

import re
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numba
import numexpr
import numpy as np
import pytweening

import holdcurve as hc

from .in_place import in_place
from .measure import cost, duration, python, race, row, speedup

numexpr.set_num_threads(1)

HOP = "7.5625 * (t - {}) * (t - {}) + {}".format
HOPS = [
    HOP(c / 2.75, c / 2.75, h) for c, h in ((0, 0), (1.5, 0.75), (2.25, 0.9375), (2.625, 0.984375))
]
FORMULAS = {
    "out_sine": "sin(t * 1.5707963267948966)",
    "in_out_sine": "0.5 - 0.5 * cos(t * 3.141592653589793)",
    "in_expo": "where(t == 0.0, 0.0, exp2(10.0 * t - 10.0))",
    "out_elastic": "where(t == 1.0, 1.0, 1.0 - exp2(-10.0 * t) * cos(20.943951023931955 * t))",
    "linear": "t * 1.0",
    "in_quad": "t * t",
    "in_quint": "t * t * t * t * t",
    "in_out_cubic": "where(t < 0.5, 4.0 * t * t * t, "
    "1.0 + 4.0 * (t - 1.0) * (t - 1.0) * (t - 1.0))",
    "in_circ": "1.0 - sqrt(1.0 - t * t)",
    "in_back": "t * t * (2.70158 * t - 1.70158)",
    "out_bounce": f"where(t < {1 / 2.75}, {HOPS[0]}, where(t < {2 / 2.75}, {HOPS[1]}, "
    f"where(t < {2.5 / 2.75}, {HOPS[2]}, {HOPS[3]})))",
    "cocos.rate_in": "t ** 2.3",
}
SIZES = {"32,000": 32_000, "10⁶": 10**6}  # the first fits the second-level cache
TRANSCENDENTAL = ("out_sine", "in_out_sine", "in_expo", "out_elastic")
SCALARS = {
    "out_elastic": (pytweening.easeOutElastic, 3),
    "in_out_sine": (pytweening.easeInOutSine, 1.5),
    "in_expo": (pytweening.easeInExpo, 1.5),
    "out_bounce": (pytweening.easeOutBounce, 1.5),
    "in_quad": (pytweening.easeInQuad, 0.7),
}


def ours(name: str) -> hc.Ease:
    """The easing that a formula stands for."""
    return hc.ease(name, rate=2.3) if "rate" in name else hc.ease(name)


def numpy_peer(name: str) -> Callable[[Any], Any]:
    """The formula over NumPy arrays, into a new one."""
    formula = eval(f"lambda t: {FORMULAS[name]}", vars(np).copy())
    return lambda t: formula(np.minimum(np.maximum(t, 0.0), 1.0))


@numba.njit(inline="always")
def pick(condition: bool, a: float, b: float) -> float:
    """A scalar `where`."""
    return a if condition else b


def peers(name: str, t: Any, out: Any) -> dict[str, Callable[[], Any]]:
    """Each peer's way to fill an array, with constants of the array's own precision."""
    numbers = sorted(set(re.findall(r"\d+\.\d+", FORMULAS[name])))
    constants = {f"k{i}": t.dtype.type(number) for i, number in enumerate(numbers)}
    formula = re.sub(r"\d+\.\d+", lambda number: f"k{numbers.index(number[0])}", FORMULAS[name])
    without_exp2 = re.sub(r"exp2\(([^()]*)\)", r"exp(ln2 * (\1))", formula)
    scope = vars(np) | constants | {"where": pick, "zero": t.dtype.type(0), "one": t.dtype.type(1)}
    scope |= {"min": min, "max": max}
    exec(
        "def fill(x, out):\n for i in range(len(x)):\n  t = min(max(x[i], zero), one)\n"
        f"  out[i] = {formula}\n return out",
        scope,
    )
    return {
        "NumPy": in_place(FORMULAS[name], t),
        "numexpr": lambda: numexpr.evaluate(
            without_exp2,
            {"t": t.clip(0, 1, out=out), "ln2": t.dtype.type(np.log(2)), **constants},
            out=out,
        ),
        "Numba": partial(numba.njit(scope["fill"], fastmath=True, error_model="numpy"), t, out),
    }


@numba.njit(fastmath=True, error_model="numpy")
def css_ease(x: Any, out: Any) -> Any:
    """CSS `ease` by Newton's method, which this one curve allows without a safeguard."""
    for i in range(len(x)):
        t = s = min(max(x[i], 0.0), 1.0)
        for _ in range(12):
            miss = ((s - 0.75) * s + 0.75) * s - t
            if abs(miss) < 1e-15:
                break
            s -= miss / ((3 * s - 1.5) * s + 0.75)
        out[i] = ((-1.7 * s + 2.4) * s + 0.3) * s
    return out


def against_the_fastest(
    work: str, call: Callable[[], Any], others: dict[str, Any], target: float
) -> str:
    """Race the peers, once they are shown to do the same job."""
    expected = call().copy()
    for other in others.values():
        np.testing.assert_allclose(
            other(), expected, atol=1e-12 if expected.itemsize == 8 else 1e-4
        )
    mine, *theirs = race(call, *others.values())
    best, name = min(zip(theirs, others, strict=True))
    return speedup(work, mine, name, best, target)


def _one_curve(name: str, dtype: type, size: str, target: float, note: str = "") -> str:
    t = np.random.default_rng(0).random(SIZES[size], dtype)
    out = np.empty_like(t)
    call, work = partial(ours(name), t, out=out), f"`{name}`, {size} {t.dtype}{note}"
    return against_the_fastest(work, call, peers(name, t, out), target)


def against_bare_numpy() -> Iterator[str]:
    """Where NumPy does less than we do: it neither clamps nor makes the ends exact."""
    for name, dtype, target in (("in_expo", np.float64, 3), ("out_elastic", np.float32, 4)):
        formula = re.sub(r"where\(.*?, .*?, (.*)\)", r"\1", FORMULAS[name])
        for size, count in SIZES.items():
            t = np.random.default_rng(0).uniform(0.001, 0.999, count).astype(dtype)
            call = partial(ours(name), t, out=np.empty_like(t))
            bare = {"NumPy, unclamped,": in_place(formula, t, clamps=False)}
            yield against_the_fastest(f"`{name}`, {size} {t.dtype}", call, bare, target)


def on_avx2() -> Iterator[str]:
    """For a process that is limited to it."""
    for name, target in (("out_sine", 20), ("in_expo", 3), ("out_elastic", 15)):
        for size in SIZES:
            yield _one_curve(name, np.float64, size, target, ", AVX2")


def large_arrays() -> Iterator[str]:
    """Random values, written into an existing array."""
    for dtype, usual in ((np.float64, 15), (np.float32, 4)):
        for name in FORMULAS:
            goal = usual if name in TRANSCENDENTAL else 2 if "rate" in name else 1
            for size in SIZES:
                yield _one_curve(name, dtype, size, 3 if name == "in_expo" else goal)
    t = np.random.default_rng(0).random(10**6)
    out = np.empty_like(t)
    yield against_the_fastest(
        "CSS `ease`, 10⁶ float64",
        partial(hc.ease("ease"), t, out=out),
        {"Numba": partial(css_ease, t, out)},
        2,
    )

    by_family: dict[str, list[tuple[float, float, str]]] = {}
    for name in hc.ease_names()[:41]:
        for e in (hc.ease(name), hc.ease(name).sub(0.13, 0.82)):
            mine, copy = race(partial(e, t, out=out), partial(np.copyto, out, t), rounds=4)
            family = name.split("_")[-1]
            by_family.setdefault(
                family if family in ("sine", "expo", "elastic") else "other", []
            ).append((mine, copy, str(e)))
    for family, results in by_family.items():
        mine, copy, name = max(results, key=lambda result: result[0] / result[1])
        yield cost(f"Slowest {family} curve or piece: `{name}`", mine, "copy", copy, 5)


def small_inputs() -> Iterator[str]:
    """Short and strided arrays, and single floats. Each row is the worst of its curves."""
    values = np.random.default_rng(1).random(3 * 10**6)
    for label, t in (
        ("16 values", values[:16]),
        ("1,000 values", values[:1000]),
        ("10⁶ strided", values[::3]),
    ):
        for names, target in ((TRANSCENDENTAL, 2), (FORMULAS.keys() - TRANSCENDENTAL, 1)):
            times = {
                name: race(partial(ours(name), t), partial(numpy_peer(name), t), rounds=3)
                for name in names
            }
            name = min(times, key=lambda name: times[name][1] / times[name][0])
            yield speedup(
                f"{label}, worst: `{name}`", times[name][0], "NumPy", times[name][1], target
            )
    for name, (peer, target) in SCALARS.items():
        timers = [
            timeit.Timer("f(0.2); f(0.45); f(0.6); f(0.93)", globals={"f": f})
            for f in (hc.ease(name), peer)
        ]
        mine, theirs = race(*(partial(timer.timeit, 1000) for timer in timers), rounds=15)
        yield speedup(f"One float, `{name}`", mine / 4000, "pytweening", theirs / 4000, target)


def run() -> Iterator[str]:
    """The rows."""
    yield from large_arrays()
    yield from against_bare_numpy()
    yield from small_inputs()
    script = "from time import perf_counter as t; a = t(); import numpy; b = t(); "
    script += "import holdcurve; holdcurve.Holds, holdcurve.ease; print(b - a, t() - b)"
    numpy, more = np.min([list(map(float, python("-c", script).split())) for _ in range(7)], axis=0)
    yield row(
        "`import holdcurve`, with its curves and holds",
        f"+{duration(more)}",
        f"NumPy {duration(numpy)}",
        1 + more / numpy,
        "≤ +15 ms",
        met=more <= 0.015,
    )
