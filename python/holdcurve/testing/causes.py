"""Recognises the usual mistakes from the values that they give."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats
from ..curves.ease import Ease
from ..curves.names import ease, ease_names

_ALIKE = 1e-5  # so that a mistake is known in float32 too
_MOST_STRAIGHT_PIECES = 200
_WIDE = 0.05
_FORMULA = "g(x) = f(m + (n - m) x)"
ROUNDED = (
    "the errors are as small as float32's rounding. Look for a float32 value, a constant with few "
    "digits, or a solver that stops early. If that is meant, pass a larger atol such as 1e-5, and "
    "for float32 also dtype=np.float32."
)


class Trial(NamedTuple):
    """What a program gave, with a row for each cut and a column for each x."""

    ease: Ease
    m: Floats  # a column
    n: Floats
    x: Floats
    actual: Floats
    exact: Floats
    errors: Floats
    is_wrong: Flags

    @property
    def is_telling(self) -> Flags:
        """The finite values of the wide cuts. On a sliver, any two formulas may look alike."""
        return np.isfinite(self.actual) & (np.abs(self.n - self.m) >= _WIDE)

    def follows(self, model: Floats, tolerance: float = _ALIKE) -> bool:
        """Whether a model gives nearly all the values, those that are clearly wrong among them."""
        clearly_wrong = self.is_telling & self.is_wrong & (self.errors > 2 * tolerance)
        matches = np.abs(self.actual - model) <= tolerance * np.maximum(np.abs(self.actual), 1)
        if not clearly_wrong.any():
            return False
        return min(matches[clearly_wrong].mean(), matches[self.is_telling].mean()) > 0.8


def _only_special_cuts(trial: Trial) -> str | None:
    wrong_cuts = trial.is_wrong.any(axis=1, keepdims=True)
    if (trial.m == trial.n)[wrong_cuts].all():
        return (
            "only cuts with m = n fail. Such a piece is the constant f(m). Look for a division by "
            "n - m, or for a special case that the easing lacks at its end."
        )
    if (trial.m >= trial.n)[wrong_cuts].all():
        return f"only backwards cuts fail. {_FORMULA} serves m > n too, so do not sort the ratios."
    return None


def _own_ends(trial: Trial) -> str | None:
    if len(trial.m) == 1 or not trial.follows(
        np.where(np.isin(trial.x, (0, 1)), trial.x, trial.exact)
    ):
        return None
    return (
        "each piece returns 0 at x = 0 and 1 at x = 1. Those special cases belong to the whole "
        "curve's ratio m + (n - m) x, not to the piece's own x."
    )


def _another_curve(trial: Trial) -> str | None:
    ratios = trial.m + (trial.n - trial.m) * trial.x
    for name in ease_names():
        if trial.follows(ease(name)(ratios), 1e-6):
            own = ", ".join(f"{key} {value:g}" for key, value in ease(name).parameters.items())
            return f"these are the values of {name}{own and f', with {own}'}."
    return None


def _rescaled(trial: Trial) -> str | None:
    start, end = trial.ease(trial.m), trial.ease(trial.n)
    if trial.follows(start + (end - start) * trial.ease(trial.x)):
        return (
            "each piece runs the whole easing again between its two cut values. A piece of an "
            f"easing is not that easing: keep the whole curve, and use {_FORMULA}."
        )
    with np.errstate(all="ignore"):
        normalized = (trial.exact - start) / (end - start)
    if trial.follows(normalized):
        return (
            "each piece is rescaled to run from 0 to 1, which divides by f(n) - f(m). That may be "
            f"0 where the curve moves, so keep the whole curve's values: {_FORMULA}."
        )
    return None


def _straight_pieces(trial: Trial) -> str | None:
    ratios = trial.m + (trial.n - trial.m) * trial.x
    for count in range(1, _MOST_STRAIGHT_PIECES + 1):
        before = np.minimum(np.floor(trial.x * count), count - 1)
        ends = (trial.ease(trial.m + (trial.n - trial.m) * (before + k) / count) for k in (0, 1))
        start, end = ends
        over_the_piece = start + (end - start) * (trial.x * count - before)
        corners = np.linspace(0, 1, count + 1)
        over_the_curve = np.interp(ratios, corners, trial.ease(corners))
        if trial.follows(over_the_piece, 1e-6) or trial.follows(over_the_curve, 1e-6):
            pieces = "one straight line" if count == 1 else f"{count} straight pieces"
            return f"the values lie on {pieces}, not on the curve. Evaluate the easing at each x."
    return None


def _float32(trial: Trial) -> str | None:
    """Such errors are common, or else every value is one that float32 holds."""
    errors = trial.errors[trial.is_wrong & trial.is_telling]
    if not len(errors) or not 1e-11 < np.median(errors) < 1e-6:
        return None
    values = trial.actual[trial.is_telling]
    are_common = len(errors) > len(values) / 4
    return ROUNDED if are_common or (values == values.astype(np.float32)).all() else None


def _wrong_uncut(trial: Trial) -> str | None:
    if len(trial.m) == 1 or not (trial.is_wrong[0] & trial.is_telling[0]).any():
        return None
    return (
        "piece(0, 1), which cuts nothing, is wrong already. Check the easing itself with "
        "assert_same_curve, and that a piece runs from m to n."
    )


def _wrong_ends(trial: Trial) -> str | None:
    """Says at which ratio the first such piece really starts or ends."""
    for column, verb, name, ratios in ((0, "starts", "m", trial.m), (-1, "ends", "n", trial.n)):
        rows = np.flatnonzero((trial.is_wrong & trial.is_telling)[:, column])
        if len(trial.m) == 1 or not len(rows):
            continue
        m, n, value = trial.m[rows[0], 0], trial.n[rows[0], 0], trial.actual[rows[0], column]
        roots = trial.ease.solve(value)
        place = f", which is f({roots[0]:.6g})," if len(roots) == 1 else ""
        return (
            f"piece({m:g}, {n:g}) {verb} at {value:.6g}{place} and not at f({name}) = "
            f"f({ratios[rows[0], 0]:g}). A piece must meet its curve at both cuts: {_FORMULA}."
        )
    return None


_SUSPECTS: tuple[Callable[[Trial], str | None], ...] = (
    _only_special_cuts,
    _own_ends,
    _another_curve,
    _rescaled,
    _straight_pieces,
    _float32,
    _wrong_uncut,
    _wrong_ends,
)


def likely_cause(trial: Trial) -> str | None:
    """The first of the usual mistakes that would explain a trial's failures."""
    with np.errstate(invalid="ignore", over="ignore"):
        return next(filter(None, (suspect(trial) for suspect in _SUSPECTS)), None)
