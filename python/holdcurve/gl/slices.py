"""Ribbons as straight slices of one pixel row each, worked out in float64.

This is the slow way, for the easings and views that float32 cannot resolve.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .._arrays import Flags, Floats, Ints, members
from ..curves.names import ease
from ..holds.holds import Holds
from ..picture.items import Ribbons, rows_of_ends
from ..picture.view import View

_SLICES_AT_A_TIME = 200_000
# The line through a curve's values this far below and above a row's centre has the curve's area.
_GAUSS = 0.5 / np.sqrt(3)
_INSIDE = 1e-9  # of a hold's ends, so that the jumps of expo and elastic never show
_FAR_AWAY = 1e15  # pixels


def _owned_rows(ribbons: Ribbons) -> tuple[Ints, Ints]:
    """A piece owns the rows whose centre lies in [low, high)."""
    first, stop = np.ceil(np.sort(rows_of_ends(ribbons), axis=0) - 0.5).astype(np.int64)
    return first, stop


def _pixels(view: View, lanes: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return view.across(lanes).clip(-_FAR_AWAY, _FAR_AWAY)


def _ratios(holds: Holds, depth: Floats) -> Floats:
    along = (depth - holds.y1) / (holds.y2 - holds.y1)
    return (holds.ratio1 + (holds.ratio2 - holds.ratio1) * along).clip(_INSIDE, 1 - _INSIDE)


def _line_through(samples: Floats) -> Floats:
    """From an edge at a row's two Gauss points, the edge at the row's bottom and top."""
    below, above = samples
    middle, slope = (below + above) / 2, (above - below) / (2 * _GAUSS)
    return np.array([middle - slope / 2, middle + slope / 2])


def _slices(ribbons: Ribbons, row: Ints, is_sliced: Flags) -> Ribbons:
    """In place of some ribbons, their slices on one row each. The lanes of all become pixels."""
    view, holds, fade = ribbons.view, ribbons.holds, ribbons.fade
    y1, y2 = view.depth(np.array([row, row + 1], np.float64))
    ratios = _ratios(holds, view.depth(np.array([row + 0.5 - _GAUSS, row + 0.5 + _GAUSS])))
    edges = holds.replace(y1=0, y2=1, ratio1=0, ratio2=1).edges(ratios)
    left, right = (_line_through(_pixels(view, edge)) for edge in edges)
    of_slices = [y1, y2, *left, *right, np.zeros(len(row)), np.ones(len(row))]

    lanes = _pixels(view, np.array([holds.left1, holds.left2, holds.right1, holds.right2]))
    of_wholes = [holds.y1, holds.y2, *lanes, holds.ratio1, holds.ratio2]
    columns = np.where(is_sliced, of_slices, of_wholes)
    slots = np.where(is_sliced, len(holds._eases), holds._slots)
    if fade is not None:
        start, end = fade.T
        fade = np.where(is_sliced[:, None], (start + (end - start) * ratios).T, fade)
    return replace(
        ribbons,
        view=view._replace(origin_lane=0, lane_width=1),
        holds=Holds._slotted(columns, slots, (*holds._eases, ease("linear"))),
        near=np.where(is_sliced, y1, ribbons.near),
        far=np.where(is_sliced, y2, ribbons.far),
        fade=fade,
        lanes=ribbons.lanes and view.span_across(ribbons.lanes),
    )


def sliced(ribbons: Ribbons, is_sliced: Flags) -> Iterator[Ribbons]:
    """The same ribbons in the same order, some of them in slices, a bounded number at a time."""
    first, stop = _owned_rows(ribbons)
    stop = np.where(is_sliced, stop, np.minimum(stop, first + 1))
    batch = (stop - first).cumsum() // _SLICES_AT_A_TIME
    for some in np.split(np.arange(len(batch)), np.flatnonzero(np.diff(batch)) + 1):
        member, row = members(first[some], stop[some])
        if len(row):
            yield _slices(ribbons.take(some[member]), row, is_sliced[some[member]])
