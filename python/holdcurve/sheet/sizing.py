"""Picks a sheet's scale."""

import math

from .. import limits
from ..charts.chart import Chart
from ..charts.extent import overhangs
from ..options import SheetOptions
from .columns import shown_bars
from .layout import Layout, Scales, check_size

_SMALLEST_GRID = 0.01
_SMALLEST_NOTES, _SMALLEST_TEXT = 0.55, 0.75  # 6 and 9 pixels
_FLOORS_HOLD_TO = 0.15  # a smaller grid is only a thumbnail, and then all shrinks with it
_HALVINGS = 9


def _scales(grid: float, asked: float) -> Scales:
    """Below scale 1, notes and text shrink less than the grid, and only down to a floor."""
    gentler, giving_way = max(grid, math.sqrt(grid)), min(grid / _FLOORS_HOLD_TO, 1)
    notes, text = (
        min(max(gentler, floor) * giving_way, asked) for floor in (_SMALLEST_NOTES, _SMALLEST_TEXT)
    )
    return Scales(grid, notes, text)


def layout_of(chart: Chart, options: SheetOptions) -> Layout:
    """At the scale that options give, or about the largest below it that keeps to `max_pixels`."""
    bars, beside, asked = shown_bars(chart, options.bars), overhangs(chart), options.scale
    if options.max_pixels is None:
        whole = Layout(chart, options, Scales(asked, asked, asked), bars, beside)
        check_size(math.prod(whole.size))
        return whole
    most = min(options.max_pixels, limits.MAX_SHEET_PIXELS)

    def fitting(grid: float) -> Layout | None:
        try:
            layout = Layout(chart, options, _scales(grid, asked), bars, beside)
        except ValueError:  # past the limit of any sheet
            return None
        return layout if math.prod(layout.size) <= most else None

    if best := fitting(asked):
        return best
    low, high = _SMALLEST_GRID, asked
    for _ in range(_HALVINGS):
        if layout := fitting(middle := math.sqrt(low * high)):
            best, low = layout, middle
        else:
            high = middle
    if best := best or fitting(low):
        return best
    raise ValueError(f"no scale fits this sheet into max_pixels={most:,}; raise it, or choose bars")
