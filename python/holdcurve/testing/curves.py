"""assert_same_curve and assert_split."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, SupportsFloat, TypeAlias

import numpy as np

from .._arrays import Floats
from .._checks import finite
from ..curves.ease import Ease
from ..curves.names import ease as find_ease
from .cases import awkward_cuts, ratios_along, ratios_within_a_cut
from .causes import Trial, likely_cause
from .leeway import leeway

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

Function: TypeAlias = Callable[[float], SupportsFloat]


def check_atol(atol: float) -> float:
    """A tolerance, if it is one."""
    if finite("atol", atol) < 0:
        raise ValueError(f"atol must not be negative, not {atol!r}")
    return float(atol)


class _Calls:
    """Runs the code under test. What it raises is a failure like any other, with the value NaN."""

    def __init__(self) -> None:
        self.first_error: Exception | None = None
        self.where = ""

    def _note(self, error: Exception, where: str) -> None:
        if self.first_error is None:
            self.first_error, self.where = error, where

    def report(self) -> str:
        return f"{self.where} raised {type(self.first_error).__name__}: {self.first_error}"

    def values(self, function: Function, inputs: Floats, name: str) -> Floats:
        found = np.full(len(inputs), np.nan)
        for row, x in enumerate(inputs.tolist()):
            try:
                found[row] = float(function(x))
            except Exception as error:
                self._note(error, f"{name}({x!r})")
        return found

    def of_piece(
        self, piece: Callable[[float, float], Function], m: float, n: float, x: Floats
    ) -> Floats:
        name = f"piece({m!r}, {n!r})"
        try:
            function = piece(m, n)
        except Exception as error:
            self._note(error, name)
            return np.full(len(x), np.nan)
        return self.values(function, x, name)


def _failure(headline: str, trial: Trial, calls: _Calls, call: Callable[[int, int], str]) -> str:
    """The report. `call` spells out the input in a row and a column of the trial."""

    def example(label: str, flat_index: np.intp) -> str:
        row, column = map(int, np.unravel_index(flat_index, trial.actual.shape))
        actual, exact = float(trial.actual[row, column]), float(trial.exact[row, column])
        return (
            f"  {label}: {call(row, column)}\n"
            f"      is {actual!r}, but should be {exact!r}: off by {abs(actual - exact):.3g}"
        )

    if calls.first_error and np.isnan(trial.actual).all():
        return f"Every call failed. {calls.report()}"
    finite_errors = np.where(trial.is_wrong & np.isfinite(trial.errors), trial.errors, 0)
    worst = (finite_errors if finite_errors.any() else trial.is_wrong).argmax()
    lines = [headline, example("Worst", worst)]
    if (first := trial.is_wrong.argmax()) != worst:
        lines.append(example("First", first))
    if calls.first_error:
        lines.append(f"  {calls.report()}")
    if cause := likely_cause(trial):
        lines.append(f"  Likely cause: {cause}")
    return "\n".join(lines)


def _trial(
    ease: Ease, cuts: Floats, x: Floats, actual: Floats, atol: float, dtype: DTypeLike
) -> Trial:
    m, n = cuts.T[..., None]
    right = leeway(ease, m, n, x, dtype)
    errors = right.errors(actual)
    return Trial(ease, m, n, x, actual, right.exact, errors, errors > atol)


def assert_same_curve(
    actual: Function, expected: str | Ease, atol: float = 1e-12, *, dtype: DTypeLike = np.float64
) -> None:
    """Check that a function of one float is an easing, all over [0, 1].

    A value passes if the easing comes within `atol` of it at a ratio a few roundings of `dtype`
    away.

    >>> from holdcurve import testing
    >>> testing.assert_same_curve(lambda t: 1 - (1 - t * t) ** 0.5, "in_circ")
    """
    __tracebackhide__ = True  # pytest then shows the caller's line
    curve, atol, calls = find_ease(expected), check_atol(atol), _Calls()
    if not callable(actual):
        raise TypeError(f"actual must be a function of one float, not {type(actual).__name__}")
    t = ratios_along(curve, dtype)
    trial = _trial(
        curve, np.array([[0.0, 1.0]]), t, calls.values(actual, t, "f")[None], atol, dtype
    )
    if count := np.count_nonzero(trial.is_wrong):
        headline = f"Not {curve}: {count} of {len(t)} values are off by more than {atol:g}"
        report = _failure(headline, trial, calls, lambda _, column: f"f({float(t[column])!r})")
        raise AssertionError(report) from calls.first_error


def assert_split(
    piece: Callable[[float, float], Function],
    ease: str | Ease,
    atol: float = 1e-12,
    *,
    dtype: DTypeLike = np.float64,
) -> None:
    """Check that `piece(m, n)` returns the function g(x) = ease(m + (n - m) x), on awkward cuts.

    Values pass as in `assert_same_curve`.

    >>> from holdcurve import testing
    >>> testing.assert_split(lambda m, n: lambda x: (m + (n - m) * x) ** 2, "in_quad")
    """
    __tracebackhide__ = True
    curve, atol, calls = find_ease(ease), check_atol(atol), _Calls()
    if not callable(piece):
        raise TypeError(f"piece must be a function of m and n, not {type(piece).__name__}")
    cuts, x = awkward_cuts(curve, dtype=dtype), ratios_within_a_cut(dtype)
    actual = np.array([calls.of_piece(piece, m, n, x) for m, n in cuts.tolist()])
    trial = _trial(curve, cuts, x, actual, atol, dtype)

    def call(row: int, column: int) -> str:
        m, n = cuts[row].tolist()
        return f"piece({m!r}, {n!r})({float(x[column])!r})"

    if count := np.count_nonzero(trial.is_wrong):
        headline = (
            f"Not a split of {curve}: {count} of {actual.size} values are off by more than "
            f"{atol:g}, on {np.count_nonzero(trial.is_wrong.any(axis=1))} of {len(cuts)} cuts"
        )
        raise AssertionError(_failure(headline, trial, calls, call)) from calls.first_error
