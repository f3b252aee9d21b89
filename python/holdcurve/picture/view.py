"""How lanes and depths become pixels. shaders/view.glsl does the same on the GPU."""

from typing import NamedTuple

import numpy as np

from .._arrays import Floats
from ..holds.ranges import Span


class Size(NamedTuple):
    """In pixels."""

    width: int
    height: int


class Perspective(NamedTuple):
    """Things shrink exponentially with their depth, which is 0 where they have full scale."""

    horizon: float  # its row
    drop: float  # rows from the horizon down to depth 0
    halvings: float  # of the scale, for each unit of depth
    rows: float  # that a unit of depth spans, roughly


class View(NamedTuple):
    """Across the stage, things lie on lanes; along it, at a depth. Seen flat, a depth is a row."""

    origin_lane: float  # the lane at an item's own x
    lane_width: float  # in pixels at full scale
    perspective: Perspective | None = None
    fading_rows: tuple[float, float] | None = None  # from the last that is whole, to nothing

    def row(self, depth: Floats) -> Floats:
        """The row, from the picture's bottom, of each depth."""
        if self.perspective is None:
            return depth
        horizon, drop, halvings, _ = self.perspective
        return horizon - drop * np.exp2(-halvings * depth)

    def scale(self, row: Floats) -> Floats:
        """How large things are on each row."""
        if self.perspective is None:
            return np.ones_like(row)
        return (self.perspective.horizon - row) / self.perspective.drop

    def depth(self, row: Floats) -> Floats:
        """The depth on each row."""
        if self.perspective is None:
            return row
        return -np.log2(np.maximum(self.scale(row), 1e-6)) / self.perspective.halvings

    def across(self, lane: Floats) -> Floats:
        """How far each lane lies to the right of the origin, in pixels at full scale."""
        return (lane - self.origin_lane) * self.lane_width

    def span_across(self, lanes: Span) -> Span:
        """The same for both ends of a range of lanes."""
        return Span._make((lane - self.origin_lane) * self.lane_width for lane in lanes)
