"""Where the stage stands in a frame.

A distance is scroll position ahead of now, divided by the seconds that a note stays on screen: 0 at
the judgement line, and 1 where notes appear.
"""

import math
from typing import Any

from ..art.extent import shown_lanes
from ..charts.chart import Chart
from ..gl.layer import View
from ..options import FrameOptions

# The players' stage, in shares of the frame. At distance d things have the scale 1.06^(-45 d).
_HORIZON, _DROP = 1.04631, 0.83753  # the horizon's height, and the judgement line below it
_STAGE_WIDTH = 12 * 0.065586
_HALVINGS = 45 * math.log2(1.06)
_HALF_NOTE = 0.021  # half the height of a note on the line

_FLAT_LINE, _FLAT_STAGE_WIDTH, _FLAT_HALF_NOTE = 0.15, 0.5, 0.011


def seconds_on_screen(note_speed: float) -> float:
    """How long a note takes from where it appears to the judgement line."""
    return float(0.35 + 3.65 * ((12 - note_speed) / 11) ** 1.31)


class Camera:
    """Things are visible from distance `near` to `far`."""

    def __init__(self, chart: Chart, options: FrameOptions) -> None:
        self.size = width, height = options.size
        self.x = width / 2
        self.seconds = seconds_on_screen(options.note_speed)
        if options.view == "perspective":
            depth = _HORIZON * height, _DROP * height, _HALVINGS
            self.view = View(chart.lanes / 2, _STAGE_WIDTH * width / chart.lanes, depth)
            self.unit = min(_HALF_NOTE * height, _HALF_NOTE * width * 9 / 16)
            self.line, self.per_distance = 0.0, 1.0
            self.near, self.far = -math.log2(_HORIZON / _DROP + 0.05) / _HALVINGS, 1.0
            self.rows_per_depth = float(height)
        else:
            low, high = shown_lanes(chart)
            outside = max(-low, high - chart.lanes)
            stage = max(_FLAT_STAGE_WIDTH * width, 0.8 * height) / chart.lanes
            self.view = View(
                chart.lanes / 2, min(stage, 0.96 * width / (chart.lanes + 2 * outside))
            )
            self.unit = _FLAT_HALF_NOTE * height
            self.line, self.per_distance = _FLAT_LINE * height, (1 - _FLAT_LINE) * height
            self.near, self.far = -_FLAT_LINE / (1 - _FLAT_LINE) - 0.08, 1.03
            self.rows_per_depth = 1.0

    def depth(self, distance: Any) -> Any:
        """What the shaders call the depth of a distance."""
        return self.line + self.per_distance * distance

    def place(self, bottom: float, top: float) -> tuple[float, float, float]:
        """Where a window of distances lies, as `ribbon_layers` wants it."""
        return self.x, self.depth(bottom), self.per_distance * (top - bottom)
