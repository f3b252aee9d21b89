"""Where a sheet's columns lie on the picture."""

import math
from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Floats, Ints, members
from ..charts.chart import Chart
from ..charts.extent import Overhangs
from ..options import SheetOptions
from ..picture.view import Size, View
from .columns import even_cuts

CURE = "lower --spacing or --scale, or choose --bars"

# Pixels at scale 1.
LEFT_MARGIN, RIGHT_MARGIN = 42, 38  # of each column
LYRICS_WIDTH = 16
_SECOND = 360
_OVERLAP = 32  # of a column, beyond each of its ends
_HEADROOM, _CAPTION, _FOOTER, _BORDER = 28, 30, 150, 8
_TALLEST_COLUMN = 2800
_NUDGE = 1e-3  # settles a tie between two rows, even where a file has rounded its beats
_NARROWEST, _WIDEST = 1000, 16000  # a longer chart gets taller columns
_FOOTER_GROWS_FROM = 2400  # the width beyond which the footer is enlarged, up to twice


class Scales(NamedTuple):
    """The size of a sheet's parts. They differ only where `max_pixels` has shrunk it."""

    grid: float
    notes: float
    text: float  # and the margins and footer that hold it


class Placed(NamedTuple):
    """Where some times show. One near a cut shows in both columns."""

    which: Ints  # of the times
    column: Ints
    row: Floats


class Stretches(NamedTuple):
    """Where some stretches of time show, in whole rows."""

    column: Ints
    bottom: Floats
    height: Floats


def check_size(pixels: float) -> None:
    """Refuse a sheet past the limit."""
    if not pixels <= limits.MAX_SHEET_PIXELS:
        raise ValueError(
            f"this sheet needs {pixels / 1e6:,.0f} megapixels, past the limit of "
            f"{limits.MAX_SHEET_PIXELS // 10**6}; {CURE}"
        )


class Layout:
    """Column i shows the seconds from `starts[i]` to `ends[i]`, with lane 0 at `x[i]`.

    It reaches `lanes_left[i]` and `lanes_right[i]` beside the stage.
    """

    def __init__(
        self, chart: Chart, options: SheetOptions, scales: Scales, bars: range, beside: Overhangs
    ) -> None:
        self.scales, text = scales, scales.text
        self.rate = _SECOND * scales.grid * options.spacing  # pixels in a second
        self.overlap = round(_OVERLAP * scales.notes)
        self.view = View(0, chart.stage.lane_pixels * scales.grid)
        margins = (LEFT_MARGIN + RIGHT_MARGIN + LYRICS_WIDTH * bool(options.lyrics)) * text
        self.pitch = round(margins + chart.lanes * self.view.lane_width)  # of a plain column

        self.bars = np.arange(bars.start, bars.stop + 1)  # of each bar line
        self.bar_times = chart.timing.bar_seconds(self.bars)
        check_size(float(np.ptp(self.bar_times)) * self.rate * self.pitch)  # before it is cut
        self._narrowest = round(_NARROWEST * text) if options.footer else 0
        widest = _WIDEST * max(scales.grid, 1)
        pitches = self._cut(options.bars_per_column, int(widest // self.pitch), beside)
        if pitches.sum() > widest:
            pitches = self._cut(options.bars_per_column, int(widest // pitches.max()), beside)
        # Rows from a column's bottom to its top, overlaps included.
        self.heights = np.rint((self.ends - self.starts) * self.rate) + 2 * self.overlap

        width = max(int(pitches.sum()) + round(2 * _BORDER * text), self._narrowest)
        self.footer_scale = min(max(width / _FOOTER_GROWS_FROM, text), 2 * text)
        self.footer = round(_FOOTER * self.footer_scale) if options.footer else 0  # its height
        self.bottom = self.footer + round(_CAPTION * text)  # of the columns
        self.size = Size(width, self.bottom + int(self.heights.max()) + round(_HEADROOM * text))

        left_borders = (width - pitches.sum()) // 2 + pitches.cumsum() - pitches
        self.x = left_borders + np.rint(LEFT_MARGIN * text + self.view.across(self.lanes_left))

    def _tallest(self) -> float:
        """Where pixels are scarce, columns are short enough to fill the footer's width."""
        grid, _, text = self.scales
        usual = _TALLEST_COLUMN * math.sqrt(grid * text)
        if grid >= text or not self._narrowest:
            return usual
        side_by_side = float(np.ptp(self.bar_times)) * self.rate * self.pitch / self._narrowest
        return min(max(math.sqrt(2) * side_by_side, usual / 8), usual)

    def _cut(self, bars_per_column: int | None, most_columns: int, beside: Overhangs) -> Floats:
        """Cut the time into columns, and return their widths."""
        times = self.bar_times
        if bars_per_column or times[-1] <= times[0]:
            cuts = np.append(times[:-1:bars_per_column], times[-1])
        else:
            cuts = even_cuts(times, self._tallest() / self.rate, max(most_columns, 1))
        self.starts, self.ends = cuts[:-1], cuts[1:]
        self.lanes_left = self.widest(beside, beside.left)
        self.lanes_right = self.widest(beside, beside.right)
        return self.pitch + np.rint(self.view.across(self.lanes_left + self.lanes_right))

    def widest(self, beside: Overhangs, lanes: Floats) -> Floats:
        """The most of these lanes that anything in each column takes."""
        widest, beyond = np.zeros(len(self.starts)), self.overlap / self.rate
        for count in sorted(set(lanes[lanes > 0].tolist())):
            starts = np.sort(beside.start[lanes == count])
            ends = np.sort(beside.end[lanes == count])
            begun = starts.searchsorted(self.ends + beyond, "right")
            ended = ends.searchsorted(self.starts - beyond)
            widest[begun > ended] = count
        return widest

    def lane_x(self, lanes: Floats) -> Floats:
        """The picture's x of one lane in each column."""
        return self.x + self.view.across(lanes)

    def height_of(self, seconds: Floats, column: Ints) -> Floats:
        """The picture's y of some times, each in its column."""
        return self.bottom + self.overlap + (seconds - self.starts[column]) * self.rate

    def stretches(self, starts: Floats, ends: Floats, reach: float = 0) -> Stretches:
        """The parts of some stretches of time that lie in each column, or `reach` pixels beyond."""
        bottoms, tops = self.starts - reach / self.rate, self.ends + reach / self.rate
        which, column = members(tops.searchsorted(starts, "right"), bottoms.searchsorted(ends))
        bottom = np.rint(self.height_of(np.maximum(starts[which], bottoms[column]), column))
        top = np.rint(self.height_of(np.minimum(ends[which], tops[column]), column))
        return Stretches(column, bottom, top - bottom)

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
