"""The cuts and ratios on which wrong programs go wrong."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._arrays import Floats
from ..curves.ease import Ease
from ..curves.names import ease as find_ease

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

_MOST_KNOTS = 6
_PLAIN_CUTS = (
    (0, 1),
    (0, 0.5),
    (0.5, 1),
    (0.25, 0.75),
    (0, 0.37),
    (0.37, 1),
    (0.1, 0.3),
    (0.7, 0.9),
)
_SLIVER = 2.0**-20
# Eighths, and ratios that no polyline has corners on.
_WITHIN_A_CUT = np.union1d(np.arange(9) / 8, [1e-3, 0.999, *(np.arange(10) + 0.382) / 10])
_ALONG_A_CURVE = np.union1d(np.arange(129) / 128, (np.arange(400) + 0.382) / 400)


def float_type(dtype: DTypeLike) -> type[np.floating]:
    """The type of the floats that a program under test computes in."""
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise ValueError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
    return np.float32 if np.dtype(dtype) == np.float32 else np.float64


def knots(ease: Ease) -> Floats:
    """Where a curve turns, inflects, has a corner or jumps; of countless waves, only its ends."""
    try:
        return _core.knots(ease)
    except _core.Refusal:
        return np.array([0.0, 0.5, 1.0])


def _spread(values: Floats, most: int) -> Floats:
    """No more than so many, from all over."""
    return values[np.unique(np.linspace(0, len(values) - 1, min(most, len(values))).astype(int))]


def _special_ratios(ease: Ease, kind: type[np.floating]) -> Floats:
    """Both ends, the middle, and some knots; of the two that flank a jump, only one."""
    inner = np.unique(knots(ease).round(15))[1:-1]
    return np.union1d([0, 0.5, 1], _spread(inner, _MOST_KNOTS)).astype(kind)


def _equal_ends(ease: Ease) -> list[tuple[float, float]]:
    """Cuts whose ends have one value although the curve moves between them."""
    cuts: list[tuple[float, float]] = []
    for value in (ease(0.0), ease(1.0), *ease(np.array([0.2, 0.8]))):
        try:
            cuts += itertools.pairwise(ease.solve(value)[:3].tolist())
        except ValueError:  # countless waves
            break
    return cuts


def awkward_cuts(ease: str | Ease, *, dtype: DTypeLike = np.float64) -> Floats:
    """(n, 2) pairs of ratios on which a split is likely to go wrong, from the plainest on.

    They are ordinary cuts, backwards ones, cuts between equal values, cuts at the curve's knots and
    jumps, slivers, cuts between adjacent floats of `dtype`, and cuts of no length.

    >>> from holdcurve import testing
    >>> testing.awkward_cuts("out_bounce")[:3].tolist()
    [[0.0, 1.0], [0.0, 0.5], [0.5, 1.0]]
    """
    curve, kind = find_ease(ease), float_type(dtype)
    special = _special_ratios(curve, kind)
    below, above = np.nextafter(special, kind(0)), np.nextafter(special, kind(1))
    cuts = [
        *_PLAIN_CUTS,
        *((n, m) for m, n in _PLAIN_CUTS[:4]),
        *_equal_ends(curve),
        *itertools.pairwise(special),
        *((ratio, end) for ratio in special for end in (0, 1)),
        *zip(special - _SLIVER, special + _SLIVER, strict=True),
        (0.3, 0.3 + _SLIVER),
        *zip(below, special, strict=True),
        *zip(special, above, strict=True),
        (0.7, np.nextafter(kind(0.7), kind(0))),
        *((ratio, ratio) for ratio in (*special, 0.3)),
    ]
    rounded = np.array(cuts, np.float64).clip(0, 1).astype(kind).astype(np.float64)
    return np.array(list(dict.fromkeys(map(tuple, rounded.tolist()))))


def ratios_within_a_cut(dtype: DTypeLike) -> Floats:
    """The x at which each piece is tried."""
    return _WITHIN_A_CUT.astype(float_type(dtype)).astype(np.float64)


def ratios_along(ease: Ease, dtype: DTypeLike) -> Floats:
    """The t at which a whole curve is tried: evenly, close to its ends, and on its knots."""
    kind = float_type(dtype)
    special = np.union1d(_special_ratios(ease, kind), _spread(knots(ease), 50).astype(kind))
    near_ends = 10.0 ** -np.arange(3, 10, 3)
    neighbours = np.nextafter(special, kind(0)), np.nextafter(special, kind(1))
    ratios = np.concatenate([_ALONG_A_CURVE, near_ends, 1 - near_ends, special, *neighbours])
    return np.unique(ratios.astype(kind)).astype(np.float64)
