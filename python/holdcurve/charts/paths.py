"""Paths: slides or guides, one row for each segment from joint to joint."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from .._columns import NamedColumn
from ..curves.ease import Ease
from ..holds.holds import Holds
from .notes import SomeNotes
from .rows import Named, member


class Style(Named):
    """How a path is drawn. Those from NEUTRAL to BLACK are the colours of guides."""

    SLIDE = 0
    CRITICAL = 1
    HOLD = 2
    AIR_ACTION = 3
    NEUTRAL = 4
    RED = 5
    GREEN = 6
    BLUE = 7
    YELLOW = 8
    PURPLE = 9
    CYAN = 10
    BLACK = 11
    DAMAGE = 12
    BLUE_ARC = 13  # this and the rest are lines in the sky
    RED_ARC = 14
    GREEN_ARC = 15
    GREY_ARC = 16
    TRACE = 17  # this and the next are among a chart's guides
    DESIGNANT = 18

    @property
    def is_in_sky(self) -> bool:
        """Whether this is an arc or a trace."""
        return self >= Style.BLUE_ARC

    @property
    def is_guide(self) -> bool:
        """Whether this is the colour of a guide."""
        return Style.NEUTRAL <= self <= Style.BLACK


GUIDE_COLORS = [style for style in Style if style.is_guide]  # in the order that files number them
# A guide's opacity at its start and at its end.
GUIDE_FADES = {"none": (1.0, 1.0), "out": (1.0, 0.0), "in": (0.0, 1.0)}


class StyleColumn(NamedColumn):
    """Styles, which compare with their names too."""

    @staticmethod
    def value_of(name: str) -> Style:
        """The Style with this name."""
        return member("a style", name, Style)


class Pace(NamedTuple):
    """For a stage whose combo counts segment by segment, what a file says of each."""

    bpm: Floats  # of its own speed group, at its start
    density: float  # times as many steps
    is_linked: Flags  # it continues another, of its own path or not


@dataclass(frozen=True, eq=False, repr=False)
class Paths:
    """Segments in order of path, then time. `len` counts whole paths.

    A column that ends in 1 describes each segment's head, and one in 2 its tail.
    """

    holds: Holds  # y in seconds from beat 0, x in lanes from the stage's left edge
    path: Ints
    style: Ints
    group1: Ints  # speed groups
    group2: Ints
    fade1: Floats  # opacity
    fade2: Floats
    # The times between whose scroll positions the segment lies: its own y1 and y2, unless it is
    # a piece of a longer curve.
    anchor1: Floats
    anchor2: Floats
    fake: Flags  # drawn, but not judged
    heights: Holds | None = None  # where some lie in the sky: as `holds`, with heights for lanes
    pace: Pace | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "style", self.style.view(StyleColumn))

    def __len__(self) -> int:
        return int(self.path[-1]) + 1 if len(self.path) else 0

    def __repr__(self) -> str:
        return f"<Paths: {len(self)} in {len(self.path)} segments>"

    def spans(self) -> tuple[Floats, Floats]:
        """The time at which each path starts, and ends."""
        first, last = first_and_last(self.path, np.arange(len(self)))
        return self.holds.y1[first], self.holds.y2[last]


def first_and_last(path: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """The first and last row of each wanted path, in a sorted column of path numbers."""
    return path.searchsorted(wanted), path.searchsorted(wanted, "right") - 1


def share(value: Floats, start: Floats, end: Floats) -> Floats:
    """How far a value lies from start to end; 0 where those are equal."""
    return (value - start) / np.where(end > start, end - start, 1)


class Joints(NamedTuple):
    """The points at which paths bend, in order. Paths count from 0 and have two or more each."""

    path: Ints
    seconds: Floats
    left: Floats
    right: Floats
    slot: Ints  # of the easing that leaves the joint
    group: Ints
    is_anchor: Flags | None = None  # False inside a Bezier span; by default, all are anchors


class Fade(NamedTuple):
    """The opacity of a path at its start and at its end: one for all paths, or one for each."""

    start: Floats | float = 1.0
    end: Floats | float = 1.0


OPAQUE = Fade()


def _opacities(joints: Joints, fade: Fade, count: int) -> Floats:
    """The opacity at each joint, which is linear in time along each of `count` paths."""
    if fade is OPAQUE:
        return np.ones(len(joints.path))
    first, last = first_and_last(joints.path, joints.path)
    progress = share(joints.seconds, joints.seconds[first], joints.seconds[last])
    start, end = (np.broadcast_to(opacity, count)[joints.path] for opacity in fade)
    return start + (end - start) * progress


def _anchors_around(joints: Joints, head: Ints) -> tuple[Ints, Ints]:
    """The nearest anchors that enclose the segments which leave these joints."""
    if joints.is_anchor is None:
        return head, head + 1
    anchors = np.flatnonzero(joints.is_anchor)
    after = anchors.searchsorted(head + 1)
    return anchors[after - 1], anchors[after]


def _no_paths(eases: tuple[Ease, ...]) -> Paths:
    numbers, rows, slots = np.zeros(0), np.zeros(0, np.int64), np.zeros(0, np.int32)
    holds = Holds._of((*[numbers] * 8, slots, slots), eases)
    return Paths(holds, rows, rows, rows, rows, numbers, numbers, numbers, numbers, rows > 0)


def link(joints: Joints, eases: Sequence[Ease], style: Ints, fade: Fade = OPAQUE) -> Paths:
    """The segments between joints. `style` has one value for each path."""
    if not len(joints.path):
        return _no_paths(tuple(eases))
    head = np.flatnonzero(joints.path[1:] == joints.path[:-1])
    tail, path, slot = head + 1, joints.path[head], joints.slot[head]
    ends = (c[end] for c in (joints.seconds, joints.left, joints.right) for end in (head, tail))
    opacity = _opacities(joints, fade, len(style))
    before, after = _anchors_around(joints, head)
    return Paths(
        holds=Holds._slotted((*ends, 0.0, 1.0), (slot, slot), eases),
        path=path,
        style=style[path],
        group1=joints.group[before],
        group2=joints.group[after],
        fade1=opacity[head],
        fade2=opacity[tail],
        anchor1=joints.seconds[before],
        anchor2=joints.seconds[after],
        fake=np.zeros(len(head), bool),
    )


def lanes_on(slides: Paths, segment: Ints, seconds: Floats) -> tuple[Floats, Floats]:
    """The left and right edge of some segments, each at its own time."""
    holds = slides.holds._take(segment)
    return holds.edges(np.clip(seconds, holds.y1, holds.y2))


def attach(ticks: SomeNotes, slides: Paths) -> SomeNotes:
    """Ticks placed on the curve of their `segment`."""
    if not len(ticks.seconds):
        return ticks
    left, right = lanes_on(slides, np.asarray(ticks.segment), ticks.seconds)
    return ticks._replace(left=left, right=right)
