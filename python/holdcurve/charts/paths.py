"""Paths: slides or guides, one row for each segment from joint to joint."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..curves.ease import Ease
from ..holds.holds import Holds


class Style(enum.IntEnum):
    """How a path is drawn. Those from NEUTRAL on are the colours of guides."""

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
    # one of the pieces of a Bezier span.
    anchor1: Floats
    anchor2: Floats

    def __len__(self) -> int:
        return int(self.path[-1]) + 1 if len(self.path) else 0

    def __repr__(self) -> str:
        return f"<Paths: {len(self)} in {len(self.path)} segments>"

    def spans(self) -> tuple[Floats, Floats]:
        """The time at which each path starts, and ends."""
        first, last = _ends(self.path, np.arange(len(self)))
        return self.holds.y1[first], self.holds.y2[last]


def _ends(path: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """The first and last row of each wanted path."""
    return path.searchsorted(wanted), path.searchsorted(wanted, "right") - 1


class Joints(NamedTuple):
    """The points at which paths bend, in order. Paths count from 0 and have two or more each."""

    path: Ints
    seconds: Floats
    left: Floats
    right: Floats
    slot: Ints  # of the easing that leaves the joint
    group: Ints
    anchor: Flags | None = None  # False inside a Bezier span


def link(joints: Joints, eases: Sequence[Ease], style: Ints, fade: Floats | None = None) -> Paths:
    """The segments between joints. `style` is per path, as is `fade`: (start, end) opacity."""
    head = np.flatnonzero(joints.path[1:] == joints.path[:-1])
    tail, path, time = head + 1, joints.path[head], joints.seconds
    ends = [column[end] for column in joints[1:4] for end in (head, tail)]
    holds = Holds._slotted((*ends, 0.0, 1.0), [joints.slot[head]] * 2, eases)

    fade1 = fade2 = np.ones(len(path))
    if fade is not None and len(path):
        start, end = (time[row] for row in _ends(joints.path, path))
        start_opacity, end_opacity = fade[path].T
        share = (np.array(ends[:2]) - start) / np.where(end > start, end - start, 1)
        fade1, fade2 = start_opacity + (end_opacity - start_opacity) * share
    if joints.anchor is not None:
        anchors = np.flatnonzero(joints.anchor)
        after = anchors.searchsorted(tail)
        head, tail = anchors[after - 1], anchors[after]
    groups = joints.group[head], joints.group[tail]
    return Paths(holds, path, style[path], *groups, fade1, fade2, time[head], time[tail])


def attach(ticks: dict[str, Any], slides: Paths) -> dict[str, Any]:
    """Note columns for ticks, placed on the curve of their `segment`."""
    if not len(ticks["seconds"]):
        return ticks | {"left": 0, "right": 0}
    holds = slides.holds[ticks["segment"]]
    left, right = holds.edges(np.clip(ticks["seconds"], holds.y1, holds.y2))
    return ticks | {"left": left, "right": right}
