"""Breaks holds into straight pieces."""

from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Floats, Ints, members
from ..curves.ease import Ease
from .columns import Arrays

MAX_PIECES = 20_000_000

_LEVELS = 4  # of tolerance in an octave. Edges on one level share a polyline.
_LOOSEST = 1e6


class _Corners(NamedTuple):
    """Ratios along some holds."""

    row: Ints
    ratio: Floats


class _Edges(NamedTuple):
    """Edges, each with the tolerance that its easing must keep, and the ratios that it spans."""

    row: Ints
    slot: Ints
    tolerance: Floats
    low: Floats
    high: Floats


def _edges(holds: Arrays, tolerance: float) -> _Edges:
    """Both edges of a hold count as one if they have one easing."""
    _, _, left1, left2, right1, right2, ratio1, ratio2, left, right = holds
    left_travel, right_travel = np.abs(left2 - left1), np.abs(right2 - right1)
    twins, others = left == right, np.flatnonzero(left != right)
    left_travel[twins] = np.maximum(left_travel, right_travel)[twins]
    row = np.append(np.arange(len(left)), others)
    travel = np.append(left_travel, right_travel[others])
    low, high = np.sort([ratio1[row], ratio2[row]], axis=0)
    # A further corner on the curve, at a cut or from the other edge, can double a chord's error.
    has_further_corners = ~twins[row] | (low > 0) | (high < 1)
    allowed = np.where(has_further_corners, tolerance / 2, tolerance)
    of_easing = allowed / np.maximum(travel, allowed / _LOOSEST)
    return _Edges(row, np.append(left, right[others]), of_easing, low, high)


def _inner_corners(edges: _Edges, eases: tuple[Ease, ...], tolerance: float) -> list[_Corners]:
    level = np.floor(_LEVELS * np.log2(np.maximum(edges.tolerance, 1e-300)))
    kinds, kind = np.unique(edges.slot + 1j * level, return_inverse=True)
    groups = np.split(kind.argsort(kind="stable"), np.bincount(kind).cumsum())
    found, total = [], 0
    for slot_and_level, some in zip(kinds.tolist(), groups, strict=False):
        curve, allowed = eases[int(slot_and_level.real)], 2 ** (slot_and_level.imag / _LEVELS)
        if allowed < _core.least_tolerance(curve):
            raise ValueError(
                f"a tolerance of {tolerance:g} is finer than float64 holds {curve} over the lanes "
                f"of row {edges.row[some[0]]}"
            )
        ratios, _ = curve.flatten(allowed)
        first, stop = (
            ratios.searchsorted(edges.low[some], "right"),
            ratios.searchsorted(edges.high[some]),
        )
        total += int(np.sum(stop - first))
        if total > MAX_PIECES:
            raise ValueError(f"that takes over {MAX_PIECES:,} pieces; use a larger tolerance")
        edge, corner = members(first, stop)
        found.append(_Corners(edges.row[some[edge]], ratios[corner]))
    return found


def _corners(holds: Arrays, eases: tuple[Ease, ...], tolerance: float) -> _Corners:
    """Each hold's head, the corners of both its edges, and its tail, in that order."""
    *_, ratio1, ratio2, _, _ = holds
    rows = np.arange(len(ratio1))
    inner = _inner_corners(_edges(holds, tolerance), eases, tolerance)
    parts = _Corners(rows, ratio1), *inner, _Corners(rows, ratio2)
    row, ratio = _Corners._make(map(np.concatenate, zip(*parts, strict=True)))
    order = np.lexsort((np.where(ratio1[row] <= ratio2[row], ratio, -ratio), row))
    row, ratio = row[order], ratio[order]
    is_new = np.ones(len(row), bool)
    is_new[1:] = (np.diff(row) != 0) | (np.diff(ratio) != 0) | (ratio1 == ratio2)[row[1:]]
    return _Corners(row[is_new], ratio[is_new])


def pieces(holds: Arrays, eases: tuple[Ease, ...], tolerance: float) -> dict[str, Floats]:
    """The heights and lanes of the straight pieces, by the names of their columns."""
    row, ratio = _corners(holds, eases, tolerance)
    y1, y2, *lanes, ratio1, ratio2, left_slot, right_slot = (column[row] for column in holds)
    zeros, ones = np.zeros(len(row)), np.ones(len(row))
    by_ratio = (zeros, ones, *lanes, zeros, ones, left_slot, right_slot)
    left, right = _core.edges(by_ratio, eases, ratio, len(row))

    is_tail = np.diff(row, append=-1) != 0
    along = (ratio - ratio1) / np.where(ratio1 == ratio2, 1, ratio2 - ratio1)
    y = np.clip(y1 + (y2 - y1) * along, np.minimum(y1, y2), np.maximum(y1, y2))
    y[is_tail] = y2[is_tail]
    start = np.flatnonzero(~is_tail)
    columns = {"y": y, "left": left, "right": right}
    return {
        f"{name}{end}": values[start + end - 1]
        for name, values in columns.items()
        for end in (1, 2)
    }
