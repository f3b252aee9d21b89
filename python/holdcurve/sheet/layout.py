"""Where a sheet's columns begin and end, in time and on the picture."""

import math
from typing import Any

import numpy as np

from .. import limits
from .._arrays import Floats, Ints, expand
from ..art.extent import shown_lanes
from ..charts.chart import Chart
from ..gl.layer import View
from ..options import SheetOptions

# Pixels at scale 1.
SECOND, LANE, OVERLAP = 360, 16, 32
_LEFT_MARGIN, _RIGHT_MARGIN, _HEADROOM, _CAPTION = 42, 38, 28, 30
_TALLEST_COLUMN = 2800
_FOOTER, _NARROWEST = 150, 1000
_CURE = "lower --spacing or --scale, or choose --bars"
_WIDEST = 16000  # a longer chart gets taller columns


def _bar_range(chart: Chart, options: SheetOptions) -> tuple[int, int]:
    first, last = chart.timing.bars(chart.time_range())
    if options.bars:
        if options.bars[0] > last + 1e-9:
            raise ValueError(f"the range of bars is empty: the chart ends in bar {last // 1:.0f}")
        return options.bars
    if not max(-first, last) <= limits.MAX_BARS:
        raise ValueError(
            f"the chart runs past the limit of {limits.MAX_BARS:,} bars; choose some with bars"
        )
    start = math.floor(first + 1e-9)
    return start if start < 0 else start - start % 4, math.floor(last + 1e-9) + 1


def _greedy_cuts(bar_times: Floats, longest: float) -> list[float]:
    """Cuts at bar lines that keep each column within `longest`. A longer bar is cut evenly."""
    cuts, bar = [bar_times[0]], 0
    while bar < len(bar_times) - 1:
        start = bar_times[bar]
        bar = max(int(bar_times.searchsorted(start + longest * (1 + 1e-9), "right")) - 1, bar + 1)
        pieces = math.ceil((span := bar_times[bar] - start) / longest - 1e-6)
        cuts += [start + span * (piece + 1) / pieces for piece in range(pieces)]
    return cuts


def _even_cuts(bar_times: Floats, tallest: float, most_columns: int) -> list[float]:
    """Columns hold a power of two of the bar in which the chart spends most of its time."""
    lengths, total = np.sort(np.diff(bar_times)), bar_times[-1] - bar_times[0]
    usual = lengths[lengths.cumsum().searchsorted(total / 2)]
    longest = usual * 2.0 ** math.floor(math.log2(tallest / usual))
    while total / longest > most_columns and longest < total:
        longest *= 2
    # Where some bars are a little longer, slightly taller columns may be much fuller.
    choices = [_greedy_cuts(bar_times, longest * slack) for slack in (1, 1.06, 1.12, 1.2)]
    heights = (np.diff(cuts) for cuts in choices)
    ragged = [np.sqrt(np.sum((1 - h[:-1] / h.max()) ** 2) / len(h)) for h in heights]
    return next(cuts for cuts, r in zip(choices, ragged, strict=True) if r <= min(ragged) + 0.05)


class Layout:
    """Column i shows the seconds from `starts[i]` to `ends[i]`, with lane 0 at `x[i]`."""

    def __init__(self, chart: Chart, options: SheetOptions) -> None:
        self.scale = scale = options.scale
        self.rate = SECOND * scale * options.spacing  # pixels in a second
        self.overlap = round(OVERLAP * scale)
        self.view = View(0, LANE * scale)
        self.lanes = shown_lanes(chart)
        pitch = round(
            (_LEFT_MARGIN + _RIGHT_MARGIN + LANE * (self.lanes[1] - self.lanes[0])) * scale
        )

        first, last = _bar_range(chart, options)
        self.bars = np.arange(first, last + 1)
        self.bar_times = chart.timing.bar_seconds(self.bars)
        seconds = self.bar_times[-1] - self.bar_times[0]
        self._check(seconds * self.rate * pitch)
        if options.bars_per_column or seconds <= 0:
            cuts = [*self.bar_times[: -1 : options.bars_per_column], self.bar_times[-1]]
        else:
            most_columns = max(_WIDEST * max(scale, 1) // pitch, 1)
            cuts = _even_cuts(
                self.bar_times, _TALLEST_COLUMN * scale / self.rate, int(most_columns)
            )
        self.starts, self.ends = np.array(cuts[:-1]), np.array(cuts[1:])
        # Rows from a column's bottom to its top, overlaps included.
        self.heights = np.rint((self.ends - self.starts) * self.rate) + 2 * self.overlap

        width = max(len(self.starts) * pitch + round(16 * scale), round(_NARROWEST * scale))
        self.footer_scale = float(np.clip(width / 2400, scale, 2 * scale))
        self.footer = round(_FOOTER * self.footer_scale)
        self.bottom = self.footer + round(_CAPTION * scale)
        self.size = width, self.bottom + int(self.heights.max()) + round(_HEADROOM * scale)
        self._check(self.size[0] * self.size[1])
        self._check_paint(chart)
        edge = (width - len(self.starts) * pitch) // 2 + round(
            (_LEFT_MARGIN - LANE * self.lanes[0]) * scale
        )
        self.x = edge + pitch * np.arange(len(self.starts), dtype=np.float64)

    @staticmethod
    def _check(pixels: float) -> None:
        if not pixels <= limits.MAX_SHEET_PIXELS:
            raise ValueError(
                f"this sheet needs {pixels / 1e6:,.0f} megapixels, past the limit of "
                f"{limits.MAX_SHEET_PIXELS // 10**6}; {_CURE}"
            )

    def _check_paint(self, chart: Chart) -> None:
        """Time goes with the area of the bodies, and a small file can stack thousands."""
        area = 0.0
        for holds in (chart.slides.holds, chart.guides.holds):
            ends = np.clip([holds.y1, holds.y2], self.starts[0], self.ends[-1])
            lanes = np.clip([holds.left1, holds.left2, holds.right1, holds.right2], *self.lanes)
            area += np.sum(np.ptp(ends, axis=0) * (np.ptp(lanes, axis=0) + 0.5))
        if (pixels := area * self.rate * self.view.lane_width) > limits.MAX_PAINTED_PIXELS:
            raise ValueError(
                f"the slides and guides cover {pixels / 1e6:,.0f} megapixels, past the limit of "
                f"{limits.MAX_PAINTED_PIXELS // 10**6:,}; {_CURE}"
            )

    def lane_x(self, column: Any, lane: Any) -> Floats:
        """The picture's x of a lane in a column."""
        return self.x[column] + self.view.lane_width * lane

    def place(self, seconds: Floats, reach: float) -> tuple[Ints, Ints, Floats]:
        """Which of some sorted times show in which column, and on what row.

        A column takes the times from its start up to its end, and `reach` pixels beyond both.
        """
        first = seconds.searchsorted(self.starts - reach / self.rate - 1e-9)
        last = seconds.searchsorted(self.ends + reach / self.rate - 1e-9)
        column, place = expand(last - first)
        item = first[column] + place
        rows = np.rint((seconds[item] - self.starts[column]) * self.rate + 1e-6)
        return item, column, rows + (self.bottom + self.overlap)
