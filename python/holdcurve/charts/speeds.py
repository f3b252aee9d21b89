"""Scroll speed: seconds to scroll position, on one timeline for each speed group."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints, firsts
from .._checks import floats, refuse_masked
from .timing import Timing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

NO_GROUP = -1


class BaseTempo(NamedTuple):
    """The tempo at which a chart scrolls at speed 1. At twice that, it scrolls twice as fast."""

    bpm: float
    timing: Timing


def _by_group(group: ArrayLike, values: Floats) -> NDArray[np.complex128]:
    """Keys that NumPy orders by group, then by value."""
    return np.add(group, 1j * values)


class Speeds:
    """Speed changes as the columns `group`, `seconds`, `speed` and `shown`, by group and time.

    A group scrolls at speed 1, with its notes shown, until its first change. Tempo moves nothing,
    unless the chart has a `base` tempo.

    >>> speeds = hc.ChartBuilder(bpm=60).speed(2, -1.0).build().speeds
    >>> speeds.position([1, 2, 5], group=0)
    array([ 1.,  2., -1.])
    """

    def __init__(
        self,
        group: Ints,
        seconds: Floats,
        speed: Floats,
        shown: Flags,
        base: BaseTempo | None = None,
    ) -> None:
        order = np.lexsort((seconds, group))
        self.group, self.seconds = group[order], seconds[order]
        self.speed, self.shown = speed[order], shown[order]
        self.base = base

    def __len__(self) -> int:
        return len(self.group)

    def _clock(self, seconds: Floats) -> Floats:
        """How far a group at speed 1 has scrolled by each time."""
        return self.base.timing.beats(seconds) * (60 / self.base.bpm) if self.base else seconds

    @functools.cached_property
    def _clocks(self) -> Floats:
        return self._clock(self.seconds)

    @functools.cached_property
    def _positions(self) -> Floats:
        """The position at each change. Each group sums alone, so a huge one blurs no other."""
        opens = firsts(self.group)
        since_last = np.append(0, np.diff(self._clocks) * self.speed[:-1])
        steps = np.where(opens, self._clocks, since_last)
        return np.concatenate([part.cumsum() for part in np.split(steps, np.flatnonzero(opens))])

    @functools.cached_property
    def _keys(self) -> NDArray[np.complex128]:
        return _by_group(self.group, self.seconds)

    def _latest(self, seconds: Floats, group: ArrayLike) -> tuple[Ints, Flags]:
        """The group's latest change by each time, and whether there is one."""
        change = self._keys.searchsorted(_by_group(group, seconds), "right") - 1
        return change, (change >= 0) & (self.group[change] == group)

    def position(self, seconds: ArrayLike, group: ArrayLike = 0) -> Floats:
        """The scroll position, in seconds at speed 1, at each time on each group's timeline."""
        refuse_masked("group", group)
        time = floats("seconds", seconds) + np.zeros(np.shape(group))
        clock = self._clock(time)
        if not len(self):
            return clock
        change, found = self._latest(time, group)
        moved = self._positions[change] + (clock - self._clocks[change]) * self.speed[change]
        return np.where(found, moved, clock)

    def extremes(self, start: float, end: float, groups: Ints) -> tuple[Floats, Floats]:
        """The lowest and highest position of each of some sorted groups between two times."""
        lowest, highest = np.sort(self.position([[start], [end]], groups), axis=0)
        turns = np.flatnonzero((self.seconds > start) & (self.seconds < end))
        if len(turns := turns[np.isin(self.group[turns], groups)]):
            rows = groups.searchsorted(self.group[turns])
            np.minimum.at(lowest, rows, self._positions[turns])
            np.maximum.at(highest, rows, self._positions[turns])
        return lowest, highest

    def shows(self, seconds: float, group: Ints) -> Flags:
        """Whether each group's notes are visible at a time."""
        if not len(self):
            return np.ones(len(group), bool)
        change, found = self._latest(np.asarray(seconds), group)
        return self.shown[change] | ~found
