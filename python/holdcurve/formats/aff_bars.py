"""Tempo and bars from the timings of an AFF file's main group, many of which are mere effects."""

from typing import NamedTuple

import numpy as np

from .._arrays import Floats
from ..charts.timing import Metre, Timing

_FASTEST_BARS = 10_000  # the tempo above which a timing has no bar lines
_SHORTEST_BAR = 0.05  # seconds
_LONGEST_TAIL = 2.0  # of a bar, after the last note
# A timing is a change of tempo, and no mere effect, if it lasts so long at a tempo between these.
_SHORTEST_TEMPO, _SLOWEST_TEMPO, _FASTEST_TEMPO = 0.2, 20, 1000


class _Stretches(NamedTuple):
    """The timings that hold between 0 s and the chart's end."""

    start: Floats  # in seconds
    stop: Floats
    bpm: Floats  # never negative
    beats: Floats  # in a bar


class _Lines(NamedTuple):
    """From each start, bar lines lie `bar` seconds apart until its stop."""

    start: Floats
    stop: Floats
    bar: Floats


def _stretches(seconds: Floats, bpm: Floats, beats: Floats, end: float) -> _Stretches:
    first = max(int(seconds.searchsorted(0, "right")) - 1, 0)
    rows = slice(first, max(int(seconds.searchsorted(end)), first + 1))
    start = seconds[rows].copy()
    start[0] = 0
    return _Stretches(start, np.append(start[1:], end), np.abs(bpm[rows]), np.abs(beats[rows]))


def _tempos(stretches: _Stretches, base: float) -> dict[float, float]:
    """The tempo from each beat on. The first that is no mere effect also holds before it."""
    start, stop, bpm, _ = stretches
    is_tempo = (stop - start >= _SHORTEST_TEMPO) & (bpm >= _SLOWEST_TEMPO) & (bpm <= _FASTEST_TEMPO)
    opening = bpm[is_tempo][0] if is_tempo.any() else np.clip(base, _SLOWEST_TEMPO, _FASTEST_TEMPO)
    starts, tempos = np.append(0, start[is_tempo]), np.append(opening, bpm[is_tempo])
    at_beats = np.append(0, (np.diff(starts) * tempos[:-1] / 60).cumsum())
    return dict(zip(at_beats.tolist(), tempos.tolist(), strict=True))


def _lines(stretches: _Stretches, end: float) -> _Lines:
    """Bars restart at each timing, unless their lines would be a wash."""
    start, stop, bpm, beats = stretches
    with np.errstate(all="ignore"):
        bar = np.nan_to_num(60 * beats / bpm, nan=end, posinf=end)
    bar = np.where(bar > 0, np.minimum(bar, end), end)  # with no beats, only the first line
    has_lines = (bpm <= _FASTEST_BARS) & (bar >= _SHORTEST_BAR)
    if not has_lines[0]:  # every chart has a line at 0 s
        has_lines[0], bar[0] = True, end
    rows = np.flatnonzero(has_lines)
    is_roomy = np.diff(start[rows], append=np.inf) >= _SHORTEST_BAR
    rows = rows[is_roomy]
    return _Lines(np.append(0, start[rows[1:]]), stop[rows], bar[rows])


def _metre(lines: _Lines, end: float, tempo: Timing) -> Metre:
    """The bars between those lines. The last of each stretch runs to the start of the next."""
    start, stop, bar = lines
    following = np.append(start[1:], end)
    room = np.minimum(stop, following - _SHORTEST_BAR) - start
    full = np.maximum(np.ceil(room / bar - 1e-9) - 1, 0)  # bars before the last line
    full[-1] += bar[-1] <= _LONGEST_TAIL - _SHORTEST_BAR  # the very last bar need not be cut short
    last_line = start + full * bar
    following[-1] = max(following[-1], last_line[-1] + min(bar[-1], _LONGEST_TAIL))
    first_bar = (full + 1).cumsum() - full - 1
    at_start, at_last_line, at_next = tempo.beats([start, last_line, following])
    has_full = full > 0
    of_full = (at_last_line - at_start)[has_full] / full[has_full]
    bars = np.append(first_bar[has_full], first_bar + full)
    lengths = np.append(of_full, at_next - at_last_line)
    return Metre(dict(zip(bars.tolist(), lengths.tolist(), strict=True)))


def timing_with_bars(
    seconds: Floats, bpm: Floats, beats: Floats, base: float, last_note: float
) -> Timing:
    """From the time, tempo and bar length of each timing, in order. `base` is that of speed 1."""
    end = max(last_note, 0) + _LONGEST_TAIL
    stretches = _stretches(seconds, bpm, beats, end)
    tempos = _tempos(stretches, base)
    return Timing(tempos, _metre(_lines(stretches, end), end, Timing(tempos, Metre({}))))
