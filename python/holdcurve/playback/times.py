"""The time of each frame of a clip."""

import math

import numpy as np

from .. import limits
from .._arrays import Floats
from ..charts.chart import Chart
from ..holds.ranges import Span
from ..options import ClipOptions
from .camera import seconds_in_view

_AFTER_LAST_NOTE = 1.5  # seconds
_SHORTEST_LEAD_IN = 1.5


def from_zero(chart: Chart) -> Span:
    """From beat 0 until just after the last note."""
    return Span(0.0, max(chart.time_range().high, 0) + _AFTER_LAST_NOTE)


def around(chart: Chart, options: ClipOptions, music: Span | None) -> Span:
    """From before the first note comes into view until after the last, and all of the music."""
    first, last = chart.time_range()
    start = first - max(_SHORTEST_LEAD_IN, seconds_in_view(options.note_speed))
    end = last + _AFTER_LAST_NOTE
    if music:
        start, end = min(start, music.low), max(end, music.high)
    if options.end is not None and options.end <= start:  # all that is asked for comes earlier
        start = min(options.end - _SHORTEST_LEAD_IN, 0)
    return Span(start, end)


def _span(chart: Chart, options: ClipOptions, usual: Span) -> Span:
    if options.bars:
        return Span(*chart.timing.bar_seconds([options.bars.start, options.bars.stop]))
    return Span(
        usual.low if options.start is None else options.start,
        usual.high if options.end is None else options.end,
    )


def frame_times(chart: Chart, options: ClipOptions, fps: float, usual: Span) -> Floats:
    """From the start of the range that the options choose, up to its end."""
    start, end = _span(chart, options, usual)
    if not start < end:
        raise ValueError(f"the range is empty: it starts at {start:g} s and ends at {end:g} s")
    if (length := (end - start) / options.rate) > limits.MAX_VIDEO_SECONDS:
        raise ValueError(
            f"the clip lasts {length:,.0f} s, past the limit of {limits.MAX_VIDEO_SECONDS}; "
            "choose a part with --start and --end"
        )
    return start + np.arange(max(math.ceil(length * fps - 1e-6), 1)) / fps * options.rate
