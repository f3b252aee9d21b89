"""Which bars a sheet shows, and the times at which it cuts them into columns."""

import math

import numpy as np

from .. import limits
from .._arrays import Floats
from ..charts.chart import Chart

_SLACKS = (1, 1.06, 1.12, 1.2)  # where some bars are a little longer, taller columns may be fuller
_NO_BETTER = 0.05  # a gain in evenness that is not worth taller columns


def shown_bars(chart: Chart, chosen: range | None) -> range:
    """Those chosen; or from a multiple of four before the first note, to the last note's bar."""
    first, last = chart.timing.bars(chart.time_range())
    if chosen:
        if chosen.start > last + 1e-9:
            raise ValueError(f"the range of bars is empty: the chart ends in bar {last // 1:.0f}")
        return chosen
    if not max(-first, last) <= limits.MAX_BARS:
        raise ValueError(
            f"the chart runs past the limit of {limits.MAX_BARS:,} bars; choose some with bars"
        )
    start = math.floor(first + 1e-9)
    return range(start if start < 0 else start - start % 4, math.floor(last + 1e-9) + 1)


def _greedy_cuts(bar_times: Floats, longest: float) -> Floats:
    """Cuts at bar lines that keep each column within `longest`. A longer bar is cut evenly."""
    cuts, bar = [bar_times[0]], 0
    while bar < len(bar_times) - 1:
        start = bar_times[bar]
        last_to_fit = int(bar_times.searchsorted(start + longest * (1 + 1e-9), "right")) - 1
        bar = max(last_to_fit, bar + 1)
        span = bar_times[bar] - start
        pieces = math.ceil(span / longest - 1e-6)
        cuts += [start + span * (piece + 1) / pieces for piece in range(pieces)]
    return np.array(cuts) if len(cuts) > 1 else bar_times[[0, -1]]  # the chart lasts an instant


def _usual_bar(bar_times: Floats) -> float:
    """The length of bar in which the chart spends most of its time: their median by time."""
    lengths = np.sort(np.diff(bar_times))
    return lengths[lengths.cumsum().searchsorted((bar_times[-1] - bar_times[0]) / 2)]


def _raggedness(cuts: Floats) -> float:
    """How far the columns but the last fall short of the tallest, as a root mean square."""
    heights = np.diff(cuts)
    shortfalls = 1 - heights[:-1] / heights.max()
    return math.sqrt(np.sum(shortfalls**2) / len(heights))


def even_cuts(bar_times: Floats, tallest: float, most_columns: int) -> Floats:
    """Columns of about equal height, which hold a power of two of the usual bar.

    They last at most about `tallest` seconds, unless that would make too many.
    """
    usual, total = _usual_bar(bar_times), bar_times[-1] - bar_times[0]
    longest = usual * 2.0 ** math.floor(math.log2(tallest / usual))
    while total / longest > most_columns and longest < total:
        longest *= 2
    choices = [_greedy_cuts(bar_times, longest * _SLACKS[0])]
    if _raggedness(choices[0]) > _NO_BETTER:
        choices += [_greedy_cuts(bar_times, longest * slack) for slack in _SLACKS[1:]]
    raggedness = np.array([_raggedness(cuts) for cuts in choices])
    is_good_enough = raggedness <= raggedness.min() + _NO_BETTER
    return choices[is_good_enough.argmax()]
