"""The points that a builder is given, and the checks of their values."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .. import limits
from .._checks import finite
from ..curves.ease import Ease
from .notes import Direction, Kind

ARC_WIDTH, TRACE_WIDTH, SKY_TAP_WIDTH = 0.375, 0.0625, 0.625  # in lanes


class Point(NamedTuple):
    """A point of a slide or guide. `ease` belongs to the segment that leaves it.

    A point with no `left` and `right` does not bend the path: its tick rides the curve. `note` is
    what a slide shows there: a Kind or its name, None for nothing, or by default an end or a tick.
    """

    beat: float
    left: float | None = None
    right: float | None = None
    ease: str | Ease = "linear"
    note: Kind | str | None = "default"
    direction: Direction | str = Direction.NONE
    critical: bool | None = None  # by default, as its slide
    group: int = 0

    @property
    def is_joint(self) -> bool:
        """Whether the path bends here."""
        return self.left is not None or self.right is not None


PointLike: TypeAlias = Point | Sequence[float | str | Ease | None]


class ArcPoint(NamedTuple):
    """A point of a line in the sky. Both easings belong to the segment that leaves it."""

    beat: float
    lane: float  # of its middle
    height: float = 1.0
    ease: str | Ease = "linear"
    height_ease: str | Ease = "linear"


ArcPointLike: TypeAlias = ArcPoint | Sequence[float | str | Ease]


class Place(NamedTuple):
    """Where a note or a joint lies."""

    beat: float
    left: float
    right: float


def within(name: str, value: object, limit: float) -> float:
    """A number, if it lies within ±limit."""
    if type(value) is float and -limit <= value <= limit:  # as most are, in a file of thousands
        return value
    if abs(number := finite(name, value)) > limit:
        raise ValueError(f"{name} is {number:g}, past the limit of ±{limit:,.0f}")
    return number


def whole(name: str, value: int, limit: int) -> int:
    """A whole number, if it lies within ±limit."""
    if type(value) is int and -limit <= value <= limit:
        return value
    if within(name, value, limit) != int(value):
        raise ValueError(f"{name} must be a whole number, not {value}")
    return int(value)


def check_beat(beat: float) -> float:
    """A beat, if it is within the limit."""
    return within("beat", beat, limits.MAX_BEAT)


def check_group(group: int) -> int:
    """A speed group, if it is within the limit."""
    return whole("the speed group", group, limits.MAX_GROUP)


def check_place(beat: float, left: float | None, right: float | None) -> Place:
    """A beat and two lanes in either order, if they are within the limits."""
    one, other = within("a lane", left, limits.MAX_LANE), within("a lane", right, limits.MAX_LANE)
    if other < one:
        one, other = other, one
    return Place(check_beat(beat), one, other)


def check_points(given: Iterable[PointLike]) -> list[Point]:
    """The points of one path, if they make one."""
    try:
        points = [p if isinstance(p, Point) else Point(*p) for p in given]
    except TypeError:
        raise TypeError("a path is a list of Points, or of tuples (beat, left, right)") from None
    if len(points) < 2 or not (points[0].is_joint and points[-1].is_joint):
        raise ValueError("a path needs two or more points, and lanes at its first and last")
    beats = [check_beat(point.beat) for point in points]
    if beats != sorted(beats):
        raise ValueError("a path's points must be in order of beat")
    return points


def check_arc(
    given: Iterable[ArcPointLike], width: float, group: int
) -> tuple[list[Point], list[Point]]:
    """A line in the sky as two paths: one through its lanes, and one through its heights."""
    try:
        points = [p if isinstance(p, ArcPoint) else ArcPoint(*p) for p in given]  # type: ignore[arg-type]
    except TypeError:
        raise TypeError(
            "an arc is a list of ArcPoints, or of tuples (beat, lane, height)"
        ) from None
    lanes, heights = [], []
    for beat, lane, height, across, upward in points:
        middle = within("a lane", lane, limits.MAX_LANE)
        level = within("a height", height, limits.MAX_LANE)
        lanes.append(Point(beat, middle - width / 2, middle + width / 2, across, group=group))
        heights.append(Point(beat, level, level, upward, group=group))
    return check_points(lanes), heights
