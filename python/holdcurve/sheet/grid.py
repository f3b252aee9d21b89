"""A sheet's lane, beat and bar lines."""

import numpy as np

from .._arrays import Flags, Floats, Numbers, expand
from ..charts.chart import Chart
from ..charts.extent import wings
from ..picture.items import Boxes
from ..themes import Color, Theme
from .layout import Layout

_CLOSEST_BEATS = 8  # pixels; closer beat lines would be a grey wash


def _beat_times(chart: Chart, layout: Layout) -> Floats:
    """The beats inside each bar that has room for them."""
    starts = chart.timing.metre.beats(layout.bars)
    lengths = np.diff(starts)
    has_room = np.diff(layout.bar_times) * layout.rate >= _CLOSEST_BEATS * lengths
    inner_beats = np.maximum(np.ceil(lengths - 1e-9) - 1, 0).astype(np.int64)
    bar, beat = expand(inner_beats * has_room)
    return chart.timing.seconds(starts[bar] + beat + 1)


def grid(chart: Chart, layout: Layout, theme: Theme) -> list[Boxes]:
    """Thin lines at each beat and between lanes; heavy ones at bars and the stage's edges.

    The upright lines run through the whole picture and are then trimmed to their columns, because
    what is the same in every row is drawn only once.
    """
    thin, heavy = (max(round(pixels * layout.scales.grid), 1) for pixels in (1, 2))
    beside = wings(chart)
    spare = layout.widest(beside, beside.left)  # lanes on each side of each column
    starts = layout.x - layout.view.across(spare)
    widths = layout.view.across(chart.lanes + 2 * spare)

    def upright(name: str, lanes: Floats, color: Color, columns: Flags | slice) -> Boxes:
        left_of_lane_0 = thin * (lanes <= 0)
        x = layout.x[columns, None] + layout.view.across(lanes) - left_of_lane_0
        return Boxes(name, x.ravel(), 0, thin, layout.size.height, color)

    def trim(bottom: Numbers, top: Numbers) -> Boxes:
        left, wide = starts - thin, widths + 2 * thin + 1
        return Boxes("trim", left, bottom, wide, top - bottom, theme.background)

    def level(name: str, seconds: Floats, height: int, color: Color) -> Boxes:
        _, column, row = layout.place(seconds, layout.overlap - height)
        return Boxes(name, starts[column], row - height // 2, widths[column], height, color)

    every, outer = slice(None), np.array([-1.0, 1]) * chart.stage.spare_lanes + (0, chart.lanes)
    return [
        upright("lane lines", np.array(chart.stage.lane_lines(), np.float64), theme.faint, every),
        upright("stage edges", np.array([0.0, chart.lanes]), theme.line, every),
        upright("spare edges", outer, theme.line, spare > 0),
        trim(layout.footer, layout.bottom),
        trim(layout.bottom + layout.heights, layout.size.height),
        level("beat lines", _beat_times(chart, layout), thin, theme.faint),
        level("bar lines", layout.bar_times, heavy, theme.line),
    ]
