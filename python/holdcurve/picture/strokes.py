"""Turns Strokes into the straight Ribbons that cover them. csrc/support/stroke.c sweeps the nib."""

import functools
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Flags, Floats, Ints, Numbers, expand, firsts
from ..curves.ease import Ease
from ..curves.names import ease
from ..holds.holds import Holds
from .items import Ribbons, Strokes
from .view import View

_TOLERANCE, _EDGE_TOLERANCE = 0.04, 0.12  # pixels: of the centre line, and of edges around that
_PIXELS_IN_A_LEVEL = 12  # a change of level is followed as closely as a move this far
_WIDEST_GAP = 4  # rows, across which two segments of a path are still one stroke
_TRIAL = 1e-3


@functools.lru_cache(256)
def _bend(curve: Ease) -> float:
    """The square of this, times its travel over a tolerance, is how many even steps it needs."""
    steps = len(curve.flatten(_TRIAL)[0]) - 1
    return 0.0 if steps == 1 else 1.3 * steps * _TRIAL**0.5


def _steps(holds: Holds, pixels: float) -> Floats:
    """How many each whole curve needs, if a unit is so many pixels."""
    bends = np.array([_bend(curve) for curve in holds._eases])[holds._slots[0]]
    travel = pixels * np.abs(holds.left2 + holds.right2 - holds.left1 - holds.right1) / 2
    return bends * np.sqrt(travel / _TOLERANCE) * np.abs(holds.ratio2 - holds.ratio1)


def _middles(holds: Holds, rows: Ints, along: Floats) -> Floats:
    left, right = holds._take(rows).replace(y1=0, y2=1).edges(along)
    return (left + right) / 2


class _Visible(NamedTuple):
    """Some rows, and the share of each from which and up to which its nib is in the window."""

    rows: Ints
    start: Floats
    end: Floats


def _visible(strokes: Strokes) -> _Visible:
    holds, reach = strokes.holds, max(strokes.nib.widths) / 2 + 1
    bottom, top = strokes.near - reach, strokes.far + reach
    rise = holds.y2 - holds.y1
    with np.errstate(all="ignore"):
        shares = np.array([bottom - holds.y1, top - holds.y1]) / rise
    start, end = np.where(rise == 0, [[0], [1]], np.sort(shares, axis=0).clip(0, 1))
    is_near = (np.maximum(holds.y1, holds.y2) > bottom) & (np.minimum(holds.y1, holds.y2) < top)
    rows = np.flatnonzero(is_near)
    return _Visible(rows, start[rows], end[rows])


def _of_rows(strokes: Strokes, column: Numbers, rows: Ints) -> Floats:
    """A value for each of some rows, even where the column has one for all."""
    return np.broadcast_to(column, len(strokes.holds))[rows]


def _opens(strokes: Strokes, rows: Ints, first_y: Floats, last_y: Floats) -> Flags:
    """Whether each of some rows starts a stroke, which then never turns back on itself."""
    opens = firsts(strokes.path[rows]) | firsts(_of_rows(strokes, strokes.x, rows))
    opens[1:] |= np.abs(first_y[1:] - last_y[:-1]) > _WIDEST_GAP
    moving = np.flatnonzero(first_y != last_y)
    turns = firsts(np.sign(last_y - first_y)[moving])
    is_first_move = firsts(opens.cumsum()[moving])  # of its stroke
    opens[moving] |= turns & ~is_first_move
    return opens


def _nib_points(strokes: Strokes) -> tuple[Floats, Ints]:
    """Points along the visible lines, as hc_nib of csrc/support/stroke.h, and the row of each."""
    view, holds, nib = strokes.view, strokes.holds, strokes.nib
    rows, start, end = _visible(strokes)
    first_y, last_y = holds.y1[rows] + (holds.y2 - holds.y1)[rows] * np.array([start, end])
    needed = np.maximum(_steps(holds, view.lane_width), _steps(strokes.levels, _PIXELS_IN_A_LEVEL))
    most = 2 * np.abs(last_y - first_y)  # two for each row of pixels
    steps = np.minimum(needed[rows] * (end - start), most).astype(int) + 1

    piece, step = expand(steps + 1)
    share, row = step / steps[piece], rows[piece]
    along = (start[piece] + (end - start)[piece] * share).clip(0, 1)
    level = _middles(strokes.levels, row, along).clip(0, 1)
    points = np.column_stack(
        [
            view.across(_middles(holds, row, along)),
            first_y[piece] + (last_y - first_y)[piece] * share,
            np.interp(level, (0, 1), nib.widths) / 2,
            np.interp(level, (0, 1), nib.opacities),
            _of_rows(strokes, strokes.near, row),
            _of_rows(strokes, strokes.far, row),
            _opens(strokes, rows, first_y, last_y)[piece] & (step == 0),
        ]
    )
    return points, row


def as_ribbons(strokes: Strokes) -> Ribbons:
    """Pieces of whole rows. Those of one stroke never overlap, so its joints do not show."""
    points, row_of_point = _nib_points(strokes)
    line, *corners, opacity1, opacity2 = _core.sweep_nib(points, _EDGE_TOLERANCE).T
    first_point = line.astype(np.int64)  # of the stroke that each piece belongs to
    row = row_of_point[first_point]
    slots = np.zeros((2, len(row)), np.int64)
    return Ribbons(
        strokes.name,
        View(origin_lane=0, lane_width=1, fading_rows=strokes.view.fading_rows),
        Holds._slotted([*corners, 0.0, 1.0], slots, [ease("linear")]),
        _of_rows(strokes, strokes.x, row),
        _of_rows(strokes, strokes.near, row),
        _of_rows(strokes, strokes.far, row),
        strokes.color,
        fade=np.column_stack([opacity1, opacity2]),
        lanes=strokes.lanes and strokes.view.span_across(strokes.lanes),
        path=first_point,
        are_trapezoids=True,
    )
