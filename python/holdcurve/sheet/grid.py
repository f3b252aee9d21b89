"""A sheet's lane, beat and bar lines."""

import numpy as np

from .._checks import Floats
from ..art.text import expand
from ..art.theme import Color, Theme
from ..charts.chart import Chart
from ..gl.layer import Layer
from ..gl.stamps import Stamps, boxes, stamp_layer
from .layout import Layout

_CLOSEST_BEATS = 8  # pixels; closer beat lines would be a grey wash


def _beat_times(chart: Chart, layout: Layout) -> Floats:
    """The beats inside each bar that has room for them."""
    starts = chart.timing.metre.beats(layout.bars)
    lengths = np.diff(starts)
    roomy = np.diff(layout.bar_times) * layout.rate >= _CLOSEST_BEATS * lengths
    bar, beat = expand(np.maximum(np.ceil(lengths - 1e-9) - 1, 0).astype(np.int64) * roomy)
    return chart.timing.seconds(starts[bar] + beat + 1)


def grid_layer(chart: Chart, layout: Layout, theme: Theme) -> Layer:
    """Thin lines at each beat and every second lane; heavy ones at bars and the stage's edges."""
    thin = max(round(layout.scale), 1)

    def upright(lanes: Floats, color: Color) -> Stamps:
        column, lane = np.divmod(np.arange(len(layout.x) * len(lanes)), len(lanes))
        x = layout.lane_x(column, lanes[lane]) - thin * (lanes[lane] <= 0)
        return boxes(x, layout.bottom, thin, layout.heights[column], color)

    def level(seconds: Floats, height: int, color: Color) -> Stamps:
        _, column, rows = layout.place(seconds, layout.overlap - height)
        width = chart.lanes * layout.view.lane_width
        return boxes(layout.x[column], rows - height // 2, width, height, color)

    return stamp_layer(
        [
            upright(np.arange(2.0, chart.lanes, 2), theme.faint),
            level(_beat_times(chart, layout), thin, theme.faint),
            upright(np.array([0.0, chart.lanes]), theme.line),
            level(layout.bar_times, max(round(2 * layout.scale), 1), theme.line),
        ]
    )
