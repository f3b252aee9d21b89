"""The time of each frame of a clip."""

import math

import numpy as np

from .. import limits
from .._arrays import Floats
from ..charts.chart import Chart
from ..holds.ranges import Span
from ..options import ClipOptions

_AFTER_LAST_NOTE = 1.5  # seconds


def _span(chart: Chart, options: ClipOptions) -> Span:
    if options.bars:
        return Span(*chart.timing.bar_seconds([options.bars.start, options.bars.stop]))
    if options.end is not None:
        return Span(options.start or 0.0, options.end)
    return Span(options.start or 0.0, max(chart.time_range().high, 0) + _AFTER_LAST_NOTE)


def frame_times(chart: Chart, options: ClipOptions, fps: float) -> Floats:
    """From the start of the range that the options choose, up to its end."""
    start, end = _span(chart, options)
    if not start < end:
        raise ValueError(f"the range is empty: it starts at {start:g} s and ends at {end:g} s")
    if end - start > limits.MAX_VIDEO_SECONDS:
        raise ValueError(
            f"the clip lasts {end - start:,.0f} s, past the limit of {limits.MAX_VIDEO_SECONDS}; "
            "choose a part with --start and --end"
        )
    return start + np.arange(max(math.ceil((end - start) * fps - 1e-6), 1)) / fps
