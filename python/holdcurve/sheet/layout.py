"""Where a sheet's columns lie on the picture."""

from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Floats, Ints, Numbers, members
from ..charts.chart import Chart
from ..charts.extent import shown_lanes
from ..options import SheetOptions
from ..picture.view import Size, View
from .columns import even_cuts, shown_bars

CURE = "lower --spacing or --scale, or choose --bars"

# Pixels at scale 1.
LEFT_MARGIN, RIGHT_MARGIN = 42, 38  # of each column
_SECOND, _LANE = 360, 16
_OVERLAP = 32  # of a column, beyond each of its ends
_HEADROOM, _CAPTION, _FOOTER, _BORDER = 28, 30, 150, 8
_TALLEST_COLUMN = 2800
_NUDGE = 1e-3  # settles a tie between two rows, even where a file has rounded its beats
_NARROWEST, _WIDEST = 1000, 16000  # a longer chart gets taller columns
_FOOTER_GROWS_FROM = 2400  # the width beyond which the footer is enlarged, up to twice


class Placed(NamedTuple):
    """Where some times show. One near a cut shows in both columns."""

    which: Ints  # of the times
    column: Ints
    row: Floats


def _check_size(pixels: float) -> None:
    if not pixels <= limits.MAX_SHEET_PIXELS:
        raise ValueError(
            f"this sheet needs {pixels / 1e6:,.0f} megapixels, past the limit of "
            f"{limits.MAX_SHEET_PIXELS // 10**6}; {CURE}"
        )


class Layout:
    """Column i shows the seconds from `starts[i]` to `ends[i]`, with lane 0 at `x[i]`."""

    def __init__(self, chart: Chart, options: SheetOptions) -> None:
        self.scale = scale = options.scale
        self.rate = _SECOND * scale * options.spacing  # pixels in a second
        self.overlap = round(_OVERLAP * scale)
        self.view = View(0, _LANE * scale)
        self.lanes = shown_lanes(chart)
        lanes_width = _LANE * (self.lanes.high - self.lanes.low)
        self.pitch = pitch = round((LEFT_MARGIN + lanes_width + RIGHT_MARGIN) * scale)  # of columns

        bars = shown_bars(chart, options.bars)
        self.bars = np.arange(bars.start, bars.stop + 1)  # of each bar line
        self.bar_times = chart.timing.bar_seconds(self.bars)
        _check_size(
            float(np.ptp(self.bar_times)) * self.rate * pitch
        )  # before it is cut into columns
        cuts = self._cuts(options.bars_per_column, pitch)
        self.starts, self.ends = cuts[:-1], cuts[1:]
        # Rows from a column's bottom to its top, overlaps included.
        self.heights = np.rint((self.ends - self.starts) * self.rate) + 2 * self.overlap

        columns_width = len(self.starts) * pitch
        width = max(columns_width + round(2 * _BORDER * scale), round(_NARROWEST * scale))
        self.footer_scale = min(max(width / _FOOTER_GROWS_FROM, scale), 2 * scale)
        self.footer = round(_FOOTER * self.footer_scale)  # its height
        self.bottom = self.footer + round(_CAPTION * scale)  # of the columns
        self.size = Size(width, self.bottom + int(self.heights.max()) + round(_HEADROOM * scale))
        _check_size(self.size.width * self.size.height)

        to_lane_0 = round((LEFT_MARGIN - _LANE * self.lanes.low) * scale)
        first_x = (width - columns_width) // 2 + to_lane_0
        self.x = first_x + pitch * np.arange(len(self.starts), dtype=np.float64)

    def _cuts(self, bars_per_column: int | None, pitch: int) -> Floats:
        times = self.bar_times
        if bars_per_column or times[-1] <= times[0]:
            return np.append(times[:-1:bars_per_column], times[-1])
        most_columns = max(int(_WIDEST * max(self.scale, 1) // pitch), 1)
        return even_cuts(times, _TALLEST_COLUMN * self.scale / self.rate, most_columns)

    def lane_x(self, column: Ints, lane: Numbers) -> Floats:
        """The picture's x of a lane in some columns."""
        return self.x[column] + self.view.across(np.asarray(lane, np.float64))

    def height_of(self, seconds: Floats, column: Ints) -> Floats:
        """The picture's y of some times, each in its column."""
        return self.bottom + self.overlap + (seconds - self.starts[column]) * self.rate

    def _in_columns(self, seconds: Floats, reach: float) -> tuple[Ints, Ints]:
        """The first of some sorted times in each column, and the one after its last."""
        beyond = reach / self.rate
        first = seconds.searchsorted(self.starts - beyond - 1e-9)
        return first, seconds.searchsorted(self.ends + beyond - 1e-9)

    def count(self, seconds: Floats, reach: float) -> int:
        """How many places `place` would list."""
        first, stop = self._in_columns(seconds, reach)
        return int(np.sum(stop - first))

    def place(self, seconds: Floats, reach: float = 0) -> Placed:
        """Which of some sorted times show in which column, and on what whole row.

        A column takes the times from its start up to its end, and `reach` pixels beyond both.
        """
        column, which = members(*self._in_columns(seconds, reach))
        return Placed(which, column, np.rint(self.height_of(seconds[which], column) + _NUDGE))
