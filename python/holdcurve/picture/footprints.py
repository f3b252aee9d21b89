"""The pixels that an item can touch, so that the rest of a frame need not be drawn again."""

from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Numbers
from .items import Boxes, Bursts, Item, Marks, Photo, Ribbons, Strokes, Text, rows_of_ends
from .view import View

_SPREAD = 1.2  # times a mark's height, beyond which even a tilted arrow has no pixel
_SMOOTHING = 2  # pixels


class Footprints(NamedTuple):
    """Trapezoids with level bottoms and tops."""

    bottom: Numbers
    top: Numbers
    bottom_left: Numbers
    bottom_right: Numbers
    top_left: Numbers
    top_right: Numbers


def _boxes(left: Numbers, bottom: Numbers, width: Numbers, height: Numbers) -> Footprints:
    left, right = left - _SMOOTHING, left + width + _SMOOTHING
    return Footprints(bottom - _SMOOTHING, bottom + height + _SMOOTHING, left, right, left, right)


def _along_lanes(view: View, x: Numbers, lanes: Floats, rows: Floats, room: Numbers) -> Footprints:
    """Between two lanes and two rows, and `room` pixels to each side."""
    left, right = view.across(lanes)
    low, high = view.scale(rows)
    sides = left * low - room, right * low + room, left * high - room, right * high + room
    return Footprints(rows[0], rows[1], *(x + side for side in sides))


def _upright(slanted: Footprints) -> Footprints:
    left = np.minimum(slanted.bottom_left, slanted.top_left)
    right = np.maximum(slanted.bottom_right, slanted.top_right)
    return Footprints(slanted.bottom, slanted.top, left, right, left, right)


def rows_of_marks(marks: Marks) -> Floats:
    """The lowest and highest row of each, with its note's own row between them."""
    view, tap, rim, _, thickness = marks.style
    row = view.row(marks.depth)
    spread = (_SPREAD + thickness) * marks.paint["height"] + rim
    lift, tap_there = marks.paint["lift"], tap * view.scale(row)
    below, above = spread - np.minimum(lift, 0), spread + np.maximum(lift, 0)
    return np.array([row - below * tap_there - _SMOOTHING, row + above * tap_there + _SMOOTHING])


def _marks(marks: Marks) -> Footprints:
    rows, lanes = rows_of_marks(marks), np.array([marks.left, marks.right])
    return _upright(_along_lanes(marks.style.view, marks.x, lanes, rows, rows[1] - rows[0]))


def _along_holds(item: Ribbons | Strokes, room: float) -> Footprints:
    rows = np.sort(rows_of_ends(item), axis=0)
    rows += [[-room], [room]]
    return _along_lanes(item.view, item.x, np.array(item.holds._reach()), rows, room)


def _bursts(bursts: Bursts) -> Footprints:
    """As shaders/burst.vert moves their parts."""
    view, tap, light, _, glow, spark, _ = bursts.style
    heights = np.array([-max(0.75, 0.15 * glow, spark), max(light, 1.6 * glow + spark)])
    rows = view.row(np.array(bursts.depth)) + tap * heights
    lanes, room = np.array([bursts.left, bursts.right]), tap * (glow + spark) / 2 + _SMOOTHING
    return _upright(_along_lanes(view, bursts.x, lanes, rows, room))


def _text(text: Text) -> Footprints:
    reach = max(map(text.face.width, text.texts), default=0)
    size = text.face.size
    if text.is_turned:
        return _boxes(text.x - 2 * size, text.y - reach - size, 3 * size, 2 * (reach + size))
    left = text.x - text.align * reach - size / 2
    return _boxes(left, text.y - size / 2, reach + size, 2 * size)


def footprints(item: Item) -> Footprints:
    """No pixel beyond these differs for the item's being drawn."""
    match item:
        case Boxes():
            return _boxes(item.left, item.bottom, item.width, item.height)
        case Text():
            return _text(item)
        case Photo():
            return _boxes(item.left, item.bottom, *item.pixels.shape[1::-1])
        case Marks():
            return _marks(item)
        case Ribbons():
            return _along_holds(item, _SMOOTHING)
        case Strokes():
            return _along_holds(item, max(item.nib.widths) + _SMOOTHING)
        case Bursts():
            return _bursts(item)
