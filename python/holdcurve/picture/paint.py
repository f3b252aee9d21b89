"""The budget of painted area. Drawing time goes with it, and a small file can stack thousands."""

from collections.abc import Iterable

import numpy as np

from .. import limits
from .._arrays import Floats, Numbers
from ..holds.holds import Holds
from ..holds.ranges import Span
from ..shapes import Shape
from .items import SPARKS, Boxes, Bursts, BurstStyle, Item, Marks, Ribbons, Strokes, rows_of_ends
from .view import Size

MARGIN = 8  # pixels that a shape's width counts for beyond its lanes
EMPTY_SHAPE = 500  # pixels that each shape counts for besides, since even an empty one takes time
# Of the shapes that do not span their lanes, in heights. A tilted arrow needs a large box.
BOX_WIDTHS = {Shape.DIAMOND: 1, Shape.ARROW: 3}

_EVERY_LANE = Span(-np.inf, np.inf)


def boxes_area(width: Floats, height: Floats) -> Floats:
    """What shapes in these bounding boxes count for."""
    return (width + MARGIN) * height + EMPTY_SHAPE


def lane_ranges(holds: Holds) -> tuple[Floats, Floats]:
    """The leftmost and rightmost corner of each hold."""
    corners = np.array([holds.left1, holds.left2, holds.right1, holds.right2])
    return corners.min(axis=0), corners.max(axis=0)


def _within(side: int, start: Numbers, end: Numbers) -> Floats:
    """How much of each stretch lies in a picture with a side this long."""
    return np.abs(np.clip(end, 0, side) - np.clip(start, 0, side))


def _shown_lanes(item: Ribbons | Strokes) -> Floats:
    """The leftmost and rightmost lane of each hold, once it is cropped."""
    return np.clip(lane_ranges(item.holds), *(item.lanes or _EVERY_LANE))


def _ribbons_area(ribbons: Ribbons, size: Size) -> Floats:
    view, rows, lanes = ribbons.view, rows_of_ends(ribbons), _shown_lanes(ribbons)
    left, right = ribbons.x + view.across(lanes) * view.scale(rows.mean(axis=0))
    return boxes_area(_within(size.width, left, right), _within(size.height, *rows))


def _marks_area(marks: Marks, size: Size) -> Floats:
    view = marks.style.view
    scale = view.scale(view.row(marks.depth))
    height = (marks.paint["height"] + marks.style.thickness) * marks.style.tap_height * scale
    if marks.shape in BOX_WIDTHS:
        return boxes_area(BOX_WIDTHS[marks.shape] * height, height)
    left, right = marks.x + view.across(np.array([marks.left, marks.right])) * scale
    return boxes_area(_within(size.width, left, right), height)


def strokes_area(rows: Floats, travel: Floats, width: float) -> Floats:
    """What lines count for that cross so many rows, and so many pixels sideways."""
    pieces = 4 + np.sqrt(travel)
    return (width + MARGIN) * (rows + width) + width * travel + EMPTY_SHAPE * pieces


def _strokes_area(strokes: Strokes, size: Size) -> Floats:
    holds, lanes = strokes.holds, _shown_lanes(strokes)
    rows = np.clip([holds.y1, holds.y2], strokes.near, strokes.far)  # strokes are drawn flat
    travel = _within(size.width, *(strokes.x + strokes.view.across(lanes)))
    return strokes_area(_within(size.height, *rows), travel, max(strokes.nib.widths))


def bursts_area(style: BurstStyle, width: Floats) -> Floats:
    """What bursts this many pixels wide count for."""
    height = (1 + style.light_height + 1.2 * style.glow_height) * style.tap_height
    spark = np.array(style.spark_size * style.tap_height)
    return boxes_area(width, np.array(height)) + SPARKS * boxes_area(spark, 2 * spark)


def painted_area(items: Iterable[Item], size: Size) -> float:
    """The pixels in the bounding boxes of all that can pile up: notes, bodies, hits and shading."""
    area = 0.0
    for item in items:
        if isinstance(item, Ribbons):
            area += _ribbons_area(item, size).sum()
        elif isinstance(item, Strokes):
            area += _strokes_area(item, size).sum()
        elif isinstance(item, Marks):
            area += _marks_area(item, size).sum()
        elif isinstance(item, Bursts):
            left, right = item.x + item.style.view.across(np.array([item.left, item.right]))
            area += bursts_area(item.style, _within(size.width, left, right)).sum()
        elif isinstance(item, Boxes) and item.opacity < 1:
            area += np.sum(item.width * item.height)
    return area


def check_area(area: float, what: str, cure: str, limit: float = limits.MAX_PAINTED_PIXELS) -> None:
    """Refuse an area past the budget."""
    if area > limit:
        raise ValueError(
            f"the notes and bodies of {what} cover {area / 1e6:,.0f} megapixels, past the limit of "
            f"{limit / 1e6:,.0f}; {cure}"
        )
