"""fit: which easing some measured points follow."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._arrays import Floats
from .._checks import floats
from .._extras import optional_module
from .ease import Ease
from .names import ease, ease_names
from .sweep import evaluate

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_FEWEST_POINTS = 3
_SEARCHED_POINTS = 300  # a search uses so many, and only the final polish all
_ROUNDING = 1e-13  # no fit counts as closer than this
_PENALTY = 3  # for each fitted number, in units of log(points): three times that of the BIC
_MOST_STEPS = 32
_POSITIONS = ("jump-end", "jump-start", "jump-none", "jump-both")
_BEZIER_STARTS = [(a, 0.0, b, 1.0) for a, b in itertools.product((0.1, 0.5, 0.9), repeat=2)]


class Fit(NamedTuple):
    """An easing, and the furthest that it lies from any of the points."""

    ease: Ease
    error: float


class _Search(NamedTuple):
    """The values of a parameter to try first, and its limits."""

    trials: Floats
    low: float
    high: float


_SEARCHES = {
    "period": _Search(1 / np.arange(0.1, 60, 0.05), 0.01, 100),
    "overshoot": _Search(np.linspace(-10, 30, 41), -1e3, 1e3),
    "rate": _Search(np.geomspace(0.02, 50, 81), 1e-3, 1e3),
}


class _Points(NamedTuple):
    t: Floats
    y: Floats

    def thinned(self) -> _Points:
        """So few that a search is quick. An even stride could hide a wave, so they are drawn."""
        if len(self.t) <= _SEARCHED_POINTS:
            return self
        rows = np.random.default_rng(0).choice(len(self.t), _SEARCHED_POINTS, replace=False)
        return _Points(self.t[rows], self.y[rows])

    def misses(self, curve: Ease) -> Floats:
        return curve(self.t) - self.y

    def score(self, curve: Ease, fitted_numbers: int = 0) -> float:
        """Lower is better: the misses as a log-likelihood, and a penalty for each fitted number."""
        count = len(self.t)
        variance = float(np.mean(self.misses(curve) ** 2)) + _ROUNDING**2
        return count * math.log(variance) + _PENALTY * fitted_numbers * math.log(max(count, 10))


_Maker = Callable[[Sequence[float]], Ease]


def _polished(
    points: _Points,
    make: _Maker,
    start: Sequence[float],
    bounds: tuple[ArrayLike, ArrayLike],
    tolerance: float = 1e-14,
) -> list[float]:
    """The nearest numbers that give a curve of least squares."""
    least_squares = optional_module("scipy.optimize", "fit").least_squares

    def misses(numbers: Floats) -> Floats:
        return points.misses(make(numbers.tolist()))

    tolerances = {"xtol": tolerance, "ftol": tolerance, "gtol": 1e-15}
    best = least_squares(misses, start, bounds=bounds, max_nfev=60, **tolerances)
    return best.x.tolist()


def _in_few_digits(points: _Points, make: _Maker, numbers: list[float]) -> Ease:
    """The curve with the shortest numbers that fit about as well."""
    good_enough = points.score(make(numbers)) + 0.5
    for digits in range(1, 16):
        curve = make([float(f"{round(x, digits + 2):.{digits}g}") for x in numbers])
        if points.score(curve) <= good_enough:
            return curve
    return make(numbers)


def _with_parameter(points: _Points, name: str, parameter: str) -> Ease:
    def make(numbers: Sequence[float]) -> Ease:
        return ease(name, **{parameter: numbers[0]})

    (trials, low, high), some = _SEARCHES[parameter], points.thinned()
    values = evaluate(name, some.t, **{parameter: trials[:, None]})
    squares = np.sum((values - some.y) ** 2, axis=1)
    # Evenly spaced points fit many periods alike. The longest comes first, and is the one meant.
    start = trials[np.argmax(squares <= squares.min() * (1 + 1e-6) + _ROUNDING**2)]
    return _in_few_digits(points, make, _polished(points, make, [start], (low, high)))


def _bezier(points: _Points) -> Ease:
    def make(numbers: Sequence[float]) -> Ease:
        return ease(f"cubic-bezier({', '.join(map(repr, numbers))})")

    bounds, some = ((0, -100, 0, -100), (1, 100, 1, 100)), points.thinned()
    rough = (_polished(some, make, start, bounds, 1e-4) for start in _BEZIER_STARTS)
    best = min(rough, key=lambda numbers: some.score(make(numbers)))
    return _in_few_digits(points, make, _polished(points, make, best, bounds))


def _steps(points: _Points) -> Ease:
    choices = itertools.product(range(2, _MOST_STEPS + 1), _POSITIONS)
    return min(
        (ease(f"steps({count}, {position})") for count, position in choices),
        key=points.thinned().score,
    )


def _scored(points: _Points) -> Iterator[tuple[float, Ease]]:
    """Each distinct named curve at its best, and a Bezier and steps."""
    swept = set()
    for curve in dict.fromkeys(map(ease, ease_names())):
        yield points.score(curve), curve
    for name in ease_names():
        for parameter in ease(name).parameters:
            if (kind := ease(name, **{parameter: 0.7})) not in swept:  # some have two names
                swept.add(kind)
                fitted = _with_parameter(points, name, parameter)
                yield points.score(fitted, 1), fitted
    for fitted, numbers in ((_steps(points), 1), (_bezier(points), 4)):
        yield points.score(fitted, numbers), fitted


def _checked(t: ArrayLike, y: ArrayLike) -> _Points:
    points = _Points(floats("t", t), floats("y", y))
    if points.t.ndim != 1 or points.y.shape != points.t.shape or len(points.t) < _FEWEST_POINTS:
        raise ValueError(
            f"t and y must be two lists of one length, {_FEWEST_POINTS} or more; not of shapes "
            f"{points.t.shape} and {points.y.shape}"
        )
    for name, values, is_fine, rule in (
        ("t", points.t, (points.t >= 0) & (points.t <= 1), "a ratio in [0, 1]; scale it first"),
        ("y", points.y, np.abs(points.y) <= 10, "a progress, about 0 to 1; scale it first"),
    ):
        if not is_fine.all():
            row = is_fine.argmin()
            raise ValueError(f"{name} is {values[row]} at index {row}, but must be {rule}")
    return points


def fit(t: ArrayLike, y: ArrayLike) -> list[Fit]:
    """The easings that follow some points, best first, each with its largest error.

    `t` is ratios in [0, 1], in any order, and `y` the progress there. Periods, overshoots, rates, a
    CSS Bezier and CSS steps are fitted by least squares. A fitted number must earn its place: of
    two curves that noise cannot tell apart, the simpler comes first. This needs the `fit` extra.

    >>> t = np.linspace(0, 1, 50)
    >>> hc.fit(t, hc.ease("out_back", overshoot=2.5)(t))[0].ease
    <Ease out_back(overshoot=2.5)>
    """
    points = _checked(t, y)
    ranked = sorted(_scored(points), key=lambda scored: scored[0])
    curves = dict.fromkeys(curve for _, curve in ranked)
    likeliest, *others = (Fit(curve, float(np.abs(points.misses(curve)).max())) for curve in curves)
    return [likeliest, *sorted(others, key=lambda other: other.error)]
