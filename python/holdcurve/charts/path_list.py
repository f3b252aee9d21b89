"""PathList: the slides or the guides that a builder makes of Points."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from .._arrays import Floats
from ..curves.ease import Ease
from ..curves.names import ease
from .paths import Fade, Joints, Paths, Style, link
from .points import Place, Point, check_group, check_place
from .timing import Timing

_LARGEST_MISS = 2e-3  # of an easing's ends: cocos.expo_in stops at 0.999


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
