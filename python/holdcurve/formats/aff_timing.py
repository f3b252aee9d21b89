"""An AFF file's timings: the tempo and the scroll speed of each group."""

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints, firsts
from ..charts.problems import NO_TEMPO, Warnings
from ..charts.rows import sort_keys
from ..charts.speeds import Speeds
from ..charts.timing import DEFAULT_BPM, Timing
from .aff_bars import timing_with_bars
from .aff_statements import Table
from .chains import carried_on
from .origin import check_count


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
        """The chart's tempo and bars, which follow the main group."""
        main = slice(self._group.searchsorted(0, "right"))
        return timing_with_bars(
            self._seconds[main], self._bpm[main], self._beats[main], base, last_note
        )
