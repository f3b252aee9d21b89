"""Point, and the checked paths that a builder makes of Points."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from .. import limits
from .._arrays import Floats
from .._checks import finite
from ..curves.ease import Ease
from ..curves.names import ease
from .notes import Direction, Kind
from .paths import Fade, Joints, Paths, Style, link
from .timing import Timing

ARC_WIDTH, TRACE_WIDTH, SKY_TAP_WIDTH = 0.375, 0.0625, 0.625  # in lanes

_LARGEST_MISS = 2e-3  # of an easing's ends: cocos.expo_in stops at 0.999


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
        middle, level = (
            within("a lane", lane, limits.MAX_LANE),
            within("a height", height, limits.MAX_LANE),
        )
        lanes.append(Point(beat, middle - width / 2, middle + width / 2, across, group=group))
        heights.append(Point(beat, level, level, upward, group=group))
    return check_points(lanes), heights


def columns(rows: Sequence[Sequence[float]], width: int) -> Floats:
    """Rows of `width` numbers as columns, even if there is no row."""
    flat = np.fromiter(itertools.chain.from_iterable(rows), np.float64, len(rows) * width)
    return flat.reshape(-1, width).T


@functools.lru_cache(256)
def _runs_from_0_to_1(curve: Ease) -> bool:
    if curve.name.startswith("step") and curve == curve.name:
        return True  # those that jump at their start do so from 0
    return max(abs(curve(0.0)), abs(curve(1.0) - 1)) <= _LARGEST_MISS


class _Joint(NamedTuple):
    place: Place
    ease: Ease
    group: int


def _check_segment(head: _Joint, tail: _Joint) -> None:
    """Refuse an easing that would carry a body away from its own ends."""
    if _runs_from_0_to_1(head.ease):
        return
    if (head.place.left, head.place.right) != (tail.place.left, tail.place.right):
        raise ValueError(
            f"the easing at beat {head.place.beat:g}, {head.ease}, runs from {head.ease(0.0):.4g} "
            f"to {head.ease(1.0):.4g}, so the body would miss its points. Use its normalized() "
            "form, which runs from 0 to 1"
        )


def _joints(points: list[Point]) -> list[_Joint]:
    joints = [
        _Joint(check_place(p.beat, p.left, p.right), ease(p.ease), check_group(p.group))
        for p in points
        if p.is_joint
    ]
    for head, tail in itertools.pairwise(joints):
        _check_segment(head, tail)
    return joints


_Row: TypeAlias = tuple[int, float, float, float, int, int]  # as in Joints, but in beats


class PathList:
    """The slides, or the guides, that a builder has so far."""

    def __init__(self) -> None:
        self._joints: list[_Row] = []
        self._heights: dict[int, _Row] = {}  # of the joints in the sky, by their numbers
        self._looks: list[tuple[Style, float, float]] = []  # each path's style and Fade
        self._slots: dict[Ease, int] = {}

    def __len__(self) -> int:
        return len(self._looks)

    @property
    def segments(self) -> int:
        """How many segments all the paths have."""
        return len(self._joints) - len(self)

    def add(
        self,
        points: list[Point],
        style: Style,
        fade: tuple[float, float] = (1, 1),
        heights: list[Point] | None = None,
    ) -> None:
        """Add a path, perhaps with a height for each lane. One that is refused leaves no trace."""
        joints = _joints(points)
        in_sky = None if heights is None else _joints(heights)
        path = len(self)
        if in_sky is not None:
            self._heights.update(enumerate(self._rows(path, in_sky), len(self._joints)))
        self._joints += self._rows(path, joints)
        self._looks.append((style, *fade))

    def _rows(self, path: int, joints: list[_Joint]) -> list[_Row]:
        slots = self._slots
        return [
            (path, *place, slots.setdefault(curve, len(slots)), g) for place, curve, g in joints
        ]

    def _linked(self, rows: list[_Row], timing: Timing) -> Paths:
        path, beat, left, right, slot, group = columns(rows, 6)
        style, start_opacity, end_opacity = columns(self._looks, 3)
        path, slot, group, style = (c.astype(np.int64) for c in (path, slot, group, style))
        joints = Joints(path, timing.seconds(beat), left, right, slot, group)
        return link(joints, list(self._slots), style, Fade(start_opacity, end_opacity))

    def build(self, timing: Timing) -> Paths:
        """The paths in time."""
        paths = self._linked(self._joints, timing)
        if not self._heights:
            return paths
        on_floor = ((path, beat, 0.0, 0.0, *rest) for path, beat, _, _, *rest in self._joints)
        rows = [self._heights.get(number, row) for number, row in enumerate(on_floor)]
        return replace(paths, heights=self._linked(rows, timing).holds)  # type: ignore[arg-type]
