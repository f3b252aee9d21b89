"""Where the stage stands in a frame.

A distance is scroll position ahead of now, divided by the seconds that a note stays on screen: 0 at
the judgement line, and 1 where notes appear.
"""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from .._arrays import Floats
from ..charts.chart import Chart
from ..charts.extent import overhangs, wings
from ..options import FrameOptions
from ..picture.view import Perspective, Size, View

_Distance = TypeVar("_Distance", float, Floats)

# The players' stage, in shares of the frame. At distance d things have the scale 1.06^(-45 d).
_HORIZON, _DROP = 1.04631, 0.83753  # the horizon's height, and the judgement line below it
_STAGE_WIDTH = 12 * 0.065586
_HALVINGS = 45 * math.log2(1.06)
_TAP_HEIGHT = 0.042  # on the line

_FLAT_LINE, _FLAT_STAGE_WIDTH, _FLAT_TAP_HEIGHT = 0.15, 0.5, 0.022
_WIDEST_FLOOR = 0.56


class Camera(NamedTuple):
    """Things are visible from distance `near` to `far`."""

    size: Size
    view: View
    seconds: float  # that a note takes from distance 1 to the judgement line
    near: float
    far: float
    tap_height: float  # in pixels, on the line
    line_depth: float = 0.0
    depth_per_distance: float = 1.0

    @property
    def x(self) -> float:
        """The picture's x of the stage's middle."""
        return self.size.width / 2

    @property
    def rows_per_distance(self) -> float:
        """How fast things move across the judgement line."""
        if (perspective := self.view.perspective) is None:
            return self.depth_per_distance
        return perspective.drop * perspective.halvings * math.log(2)

    def depth(self, distance: _Distance) -> _Distance:
        """What the view calls the depth of a distance."""
        return self.line_depth + self.depth_per_distance * distance


def _in_perspective(chart: Chart, size: Size, seconds: float) -> Camera:
    perspective = Perspective(_HORIZON * size.height, _DROP * size.height, _HALVINGS, size.height)
    scale_below_frame = _HORIZON / _DROP + 0.05
    return Camera(
        size,
        View(chart.lanes / 2, _STAGE_WIDTH * size.width / chart.lanes, perspective),
        seconds,
        near=-math.log2(scale_below_frame) / _HALVINGS,
        far=1.0,
        tap_height=_TAP_HEIGHT * min(size.height, size.width * 9 / 16),
    )


def _flat(chart: Chart, size: Size, seconds: float) -> Camera:
    beside = overhangs(chart)
    lanes_beside = float(max(beside.left.max(initial=0), beside.right.max(initial=0)))
    usual_lane = max(_FLAT_STAGE_WIDTH * size.width, 0.8 * size.height) / chart.lanes
    if spare := wings(chart).left.max(initial=0):  # the floor keeps clear of the combo
        usual_lane = min(usual_lane, _WIDEST_FLOOR * size.width / (chart.lanes + 2 * spare))
    widest_lane = 0.96 * size.width / (chart.lanes + 2 * lanes_beside)
    return Camera(
        size,
        View(chart.lanes / 2, min(usual_lane, widest_lane)),
        seconds,
        near=-_FLAT_LINE / (1 - _FLAT_LINE) - 0.08,  # a little beyond the frame, at both ends
        far=1.03,
        tap_height=_FLAT_TAP_HEIGHT * size.height,
        line_depth=_FLAT_LINE * size.height,
        depth_per_distance=(1 - _FLAT_LINE) * size.height,
    )


def seconds_in_view(note_speed: float) -> float:
    """How long a note takes from where it appears to the judgement line."""
    return 0.35 + 3.65 * ((12 - note_speed) / 11) ** 1.31


def camera_for(chart: Chart, options: FrameOptions, *, has_lines: bool) -> Camera:
    """The camera that some options ask for. Lines in the sky can be drawn only from above."""
    is_flat = options.view == "flat" or chart.stage.is_always_flat or has_lines
    make = _flat if is_flat else _in_perspective
    camera = make(chart, Size(*options.size), seconds_in_view(options.note_speed))
    if not (rows := options.theme.far_fade * camera.size.height):
        return camera
    far_row = min(float(camera.view.row(np.array(camera.depth(camera.far)))), camera.size.height)
    return camera._replace(view=camera.view._replace(fading_rows=(far_row - rows, far_row)))
