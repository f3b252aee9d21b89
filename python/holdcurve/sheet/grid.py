"""A sheet's lane, beat and bar lines."""

from typing import Any

import numpy as np

from .._arrays import Floats, expand
from ..charts.chart import Chart
from ..gl.layer import Layer
from ..gl.stamps import Stamps, boxes, stamp_layer
from ..themes import Color, Theme
from .layout import Layout

_CLOSEST_BEATS = 8  # pixels; closer beat lines would be a grey wash


def _beat_times(chart: Chart, layout: Layout) -> Floats:
    """The beats inside each bar that has room for them."""
    starts = chart.timing.metre.beats(layout.bars)
    lengths = np.diff(starts)
    roomy = np.diff(layout.bar_times) * layout.rate >= _CLOSEST_BEATS * lengths
    bar, beat = expand(np.maximum(np.ceil(lengths - 1e-9) - 1, 0).astype(np.int64) * roomy)
    return chart.timing.seconds(starts[bar] + beat + 1)


def grid_layers(chart: Chart, layout: Layout, theme: Theme) -> tuple[Layer, Layer]:
    """Thin lines at each beat and every second lane; heavy ones at bars and the stage's edges.

    The first layer has the lane lines, through the whole picture. The second trims them to each
    column, and adds the others.
    """
    thin, width = max(round(layout.scale), 1), chart.lanes * layout.view.lane_width

    def upright(lanes: Floats, color: Color) -> Stamps:
        column, lane = np.divmod(np.arange(len(layout.x) * len(lanes)), len(lanes))
        x = layout.lane_x(column, lanes[lane]) - thin * (lanes[lane] <= 0)
        return boxes(x, 0, thin, layout.size[1], color)

    def blank(bottom: Any, top: Any) -> Stamps:
        return boxes(layout.x - thin, bottom, width + 2 * thin + 1, top - bottom, theme.background)

    def level(seconds: Floats, height: int, color: Color) -> Stamps:
        _, column, rows = layout.place(seconds, layout.overlap - height)
        return boxes(layout.x[column], rows - height // 2, width, height, color)

    stripes = (
        upright(np.arange(2.0, chart.lanes, 2), theme.faint),
        upright(np.array([0.0, chart.lanes]), theme.line),
    )
    return stamp_layer(stripes), stamp_layer(
        [
            blank(layout.footer, layout.bottom),
            blank(layout.bottom + layout.heights, layout.size[1]),
            level(_beat_times(chart, layout), thin, theme.faint),
            level(layout.bar_times, max(round(2 * layout.scale), 1), theme.line),
        ]
    )
