"""The values that a right program may give, however it rounds its ratios.

Beside a vertical tangent or a jump, one rounding of the ratio moves the value by far more than any
tolerance. So a value is judged against the curve over a few roundings either way.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._arrays import Floats
from ..curves.ease import Ease
from .cases import float_type, knots

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

ROUNDINGS = 4


class Leeway(NamedTuple):
    """For each input, several ranges of right values: (ranges, ...) arrays of their ends."""

    exact: Floats
    low: Floats
    high: Floats

    def errors(self, actual: Floats) -> Floats:
        """How far each value lies from the nearest right one. For NaN, infinitely far."""
        distances = np.maximum(np.maximum(self.low - actual, actual - self.high), 0).min(axis=0)
        return np.where(np.isnan(actual), np.inf, distances)


def _slack(ease: Ease, whole: Ease, m: Floats, n: Floats, dtype: DTypeLike) -> Floats:
    """A few roundings of the larger end of each cut, as ratios of the whole curve."""
    largest = np.maximum(m, n)
    if (ease.m, ease.n) != (0, 1):  # the caller's own ratios then count from elsewhere
        largest = np.maximum(largest, max(ease.m, ease.n))
    if np.isinf(whole.derivative(0.0)):  # a formula that starts vertically works from 1 - t
        largest = np.ceil(largest)
    precision = np.finfo(float_type(dtype))
    # A GPU takes numbers below the smallest normal one for 0.
    slack = np.maximum(ROUNDINGS * float(precision.eps) * largest, float(precision.smallest_normal))
    return np.where(largest > 0, slack, 0)


def _nearest(sorted_values: Floats, wanted: Floats) -> Floats:
    midpoints = (sorted_values[1:] + sorted_values[:-1]) / 2
    return sorted_values[midpoints.searchsorted(wanted)]


def _between(start: Floats | float, end: Floats | float, share: Floats) -> Floats:
    return np.where(share == 1, end, start + (end - start) * share).clip(0, 1)


def leeway(ease: Ease, m: Floats, n: Floats, x: Floats, dtype: DTypeLike) -> Leeway:
    """That of the pieces of an easing from m to n, at x. The three broadcast."""
    whole = ease._with(ease._struct._replace(m=0.0, n=1.0))
    m, n = _between(ease.m, ease.n, m), _between(ease.m, ease.n, n)
    ratio, slack = _between(m, n, x), _slack(ease, whole, m, n, dtype)
    first, last = (ratio - slack).clip(0, 1), (ratio + slack).clip(0, 1)

    # Between these ratios the curve is monotone, or else it jumps.
    knot = _nearest(np.unique(knots(whole).round(15)), ratio)
    around_knot = np.nextafter(knot, -1), knot, np.nextafter(knot, 2)
    ratios = np.array([first, *(near.clip(first, last) for near in around_knot), last])
    values = whole(ratios)
    low, high = np.sort([values[:-1], values[1:]], axis=0)

    # Curves jump only at these three ratios, and no value between a jump's two sides is right.
    may_jump = np.isin(knot, (0, 0.5, 1)) & np.isfinite(whole.derivative(knot))
    for side in (1, 2):
        low[side][may_jump] = high[side][may_jump] = values[2][may_jump]
    return Leeway(whole(ratio), low, high)
