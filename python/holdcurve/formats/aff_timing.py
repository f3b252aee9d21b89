"""An AFF file's timings: the scroll speed of each group, and bars from the main one."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import limits
from .._arrays import Flags, Floats, Ints, firsts
from ..charts.problems import NO_TEMPO, Warnings
from ..charts.rows import sort_keys
from ..charts.speeds import Speeds
from ..charts.timing import DEFAULT_BPM, Metre, Timing
from .aff_statements import Table
from .chains import carried_on
from .origin import check_count

_FASTEST_BARS = 10_000  # the tempo above which a timing has no bar lines
_SHORTEST_BAR = 0.05  # seconds
_LONGEST_TAIL = 2.0  # of a bar, after the last note
# A timing is a change of tempo, and no mere effect, if it lasts so long at a tempo between these.
_SHORTEST_TEMPO, _SLOWEST_TEMPO, _FASTEST_TEMPO = 0.2, 20, 1000

_BeatsAt = Callable[[ArrayLike], Floats]


def _lasts(group: Ints, seconds: Floats) -> Flags:
    """Of rows in order of group and time, whether each is the last at its time."""
    return (firsts(group[::-1]) | firsts(seconds[::-1]))[::-1]


class Timings:
    """The columns are in order of group, then time. Each group's first also holds before it."""

    def __init__(self, table: Table, warnings: Warnings) -> None:
        check_count(len(table), "timings", limits.MAX_SPEED_KEYS)
        group, seconds = table.group, table.milliseconds(0) / 1000
        bpm = table.numbers(1, "tempo", limits.MAX_TEMPO)
        beats = table.numbers(2, "bar length", limits.MAX_TEMPO)
        if not (group == 0).any():
            warnings.add(NO_TEMPO)
            group, seconds = np.append(group, 0), np.append(seconds, 0)
            bpm, beats = np.append(bpm, DEFAULT_BPM), np.append(beats, 4)
        rows = np.lexsort((seconds, group))
        rows = rows[_lasts(group[rows], seconds[rows])]
        self._group, self._seconds, self._bpm = group[rows], seconds[rows], bpm[rows]
        self._beats = beats[rows]
        self._keys = sort_keys(self._group, self._seconds)

    def base(self, end: float) -> float:
        """The tempo of speed 1: the first if that is positive, or else the longest to last."""
        seconds, bpm = self._seconds[self._group == 0], self._bpm[self._group == 0]
        if bpm[0] > 0:
            return float(bpm[0])
        tempos, which = np.unique(bpm, return_inverse=True)
        totals = np.bincount(which, np.diff(seconds, append=max(end, seconds[-1])) + 1e-9)
        return float(tempos[(totals * (tempos > 0)).argmax()]) if tempos[-1] > 0 else DEFAULT_BPM

    def bpm_at(self, seconds: Floats, group: Ints, base: float) -> Floats:
        """The tempo of some groups, each at its own time. One with no timing has the base."""
        first = self._group.searchsorted(group)
        row = np.maximum(self._keys.searchsorted(sort_keys(group, seconds), "right") - 1, first)
        has_any = self._group.take(first, mode="clip") == group
        return np.where(has_any, self._bpm.take(row, mode="clip"), base)

    def speeds(self, hides: Table, base: float, earliest: float) -> Speeds:
        """With what `hidegroup` hides. Each group's first speed holds from `earliest` on."""
        check_count(len(hides), "scene controls", limits.MAX_SPEED_KEYS)
        opening = np.unique(np.append(self._group, hides.group))
        hide_times = hides.milliseconds(0) / 1000
        earliest = min(earliest, self._seconds.min(), hide_times.min(initial=0)) - 1
        group = np.concatenate([opening, self._group, hides.group])
        seconds = np.concatenate([np.full(len(opening), earliest), self._seconds, hide_times])
        states = np.zeros(len(opening)), np.full(len(self._group), np.nan)
        hidden = np.concatenate([*states, hides.numbers(3, "switch", limits.MAX_SPEED)])

        order = np.lexsort((seconds, group))
        group, seconds, hidden = group[order], seconds[order], carried_on(hidden[order])
        with np.errstate(over="ignore"):
            speed = self.bpm_at(seconds, group, base) / base
        speed = speed.clip(-limits.MAX_SPEED, limits.MAX_SPEED)
        rows = _lasts(group, seconds)
        shown = hidden[rows] == 0
        return Speeds(group[rows], seconds[rows], speed[rows], shown, unit_bpm=base)

    def timing(self, base: float, last_note: float) -> Timing:
        """Bars restart at each timing of the main group, unless they would be a wash."""
        end = max(last_note, 0) + _LONGEST_TAIL
        seconds = self._seconds[self._group == 0]  # the main group's rows come first
        first = max(int(seconds.searchsorted(0, "right")) - 1, 0)
        main = np.arange(first, max(int(seconds.searchsorted(end)), first + 1))
        start, bpm = self._seconds[main].copy(), np.abs(self._bpm[main])
        start[0] = 0
        stop = np.append(start[1:], end)

        is_tempo = (
            (stop - start >= _SHORTEST_TEMPO) & (bpm >= _SLOWEST_TEMPO) & (bpm <= _FASTEST_TEMPO)
        )
        usual = (
            bpm[is_tempo][0] if is_tempo.any() else np.clip(base, _SLOWEST_TEMPO, _FASTEST_TEMPO)
        )
        tempo_starts, tempos = np.append(0, start[is_tempo]), np.append(usual, bpm[is_tempo])
        at_beats = np.append(0, (np.diff(tempo_starts) * tempos[:-1] / 60).cumsum())
        changes = dict(zip(at_beats.tolist(), tempos.tolist(), strict=True))

        with np.errstate(all="ignore"):
            bar = np.nan_to_num(60 * np.abs(self._beats[main]) / bpm, nan=end, posinf=end)
        bar = np.where(bar > 0, np.minimum(bar, end), end)  # with no beats, only the first line
        has_lines = (bpm <= _FASTEST_BARS) & (bar >= _SHORTEST_BAR)
        has_lines[0], bar[0] = True, bar[0] if has_lines[0] else end
        rows = np.flatnonzero(has_lines)
        is_roomy = np.diff(start[rows], append=np.inf) >= _SHORTEST_BAR
        rows = rows[is_roomy]
        first_lines = np.append(0, start[rows[1:]])
        beats_at = Timing(changes, Metre({})).beats
        return Timing(changes, _metre(first_lines, stop[rows], bar[rows], end, beats_at))


def _metre(start: Floats, stop: Floats, bar: Floats, end: float, beats_at: _BeatsAt) -> Metre:
    """From each start, lines `bar` seconds apart until its stop. The last bar runs to the next."""
    following = np.append(start[1:], end)
    room = np.minimum(stop, following - _SHORTEST_BAR) - start
    full = np.maximum(np.ceil(room / bar - 1e-9) - 1, 0)  # bars before the last line
    full[-1] += bar[-1] <= _LONGEST_TAIL - _SHORTEST_BAR  # the very last bar need not be cut short
    last_line = start + full * bar
    following[-1] = max(following[-1], last_line[-1] + min(bar[-1], _LONGEST_TAIL))
    first_bar = (full + 1).cumsum() - full - 1
    at_start, at_last_line, at_next = beats_at([start, last_line, following])
    has_full = full > 0
    of_full = (at_last_line - at_start)[has_full] / full[has_full]
    bars = np.append(first_bar[has_full], first_bar + full)
    lengths = np.append(of_full, at_next - at_last_line)
    return Metre(dict(zip(bars.tolist(), lengths.tolist(), strict=True)))
