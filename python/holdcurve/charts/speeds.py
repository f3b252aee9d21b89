"""Scroll speed: seconds to scroll position, on one timeline for each speed group."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints, firsts
from .._checks import floats, refuse_masked
from ..curves.ease import Ease
from ..holds.ranges import Span
from .rows import sort_keys
from .timing import Timing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

NO_GROUP = NO_RAMP = -1


class BaseTempo(NamedTuple):
    """The tempo at which a chart scrolls at speed 1. At twice that, it scrolls twice as fast."""

    bpm: float
    timing: Timing


class Ramps(NamedTuple):
    """How the speed goes from each change to the next of its group: by an easing, or not at all."""

    slot: Ints  # in `eases`, or NO_RAMP
    eases: Sequence[Ease]


class _Turns(NamedTuple):
    """Where groups may change direction or leap."""

    group: Ints
    seconds: Floats
    position: Floats


class Speeds:
    """Speed changes as the columns `group`, `seconds`, `speed`, `shown`, `skip` and `ease`.

    They are in order of group, then time. A group scrolls at speed 1, with its notes shown, until
    its first change. There it leaps ahead by `skip`. If `ease` is not None, the speed then ramps
    to that of the next change. Tempo moves nothing, unless the chart has a `base` tempo.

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
        *,
        skip: Floats | None = None,
        ramps: Ramps | None = None,
        unit_bpm: float | None = None,
    ) -> None:
        order = np.lexsort((seconds, group))
        self.group, self.seconds = group[order], seconds[order]
        self.speed, self.shown = speed[order], shown[order]
        self.skip = np.zeros(len(order)) if skip is None else skip[order]
        self.base = base
        self._unit_bpm = unit_bpm  # where each speed is a tempo over this one
        self._ramps = Ramps(np.full(len(order), NO_RAMP), ())
        if ramps is not None:
            leads_on = (np.diff(self.group) == 0) & (np.diff(self.seconds) > 0)
            is_ramp = np.append(leads_on & (np.diff(self.speed) != 0), False)
            self._ramps = Ramps(np.where(is_ramp, ramps.slot[order], NO_RAMP), ramps.eases)

    @property
    def ease(self) -> NDArray[np.object_]:
        """The Ease of the ramp that starts at each change, or None."""
        return np.array([*self._ramps.eases, None], object)[self._ramps.slot]

    def ramp_rows(self) -> Ints:
        """The changes at which a ramp starts. Each ends at the next row."""
        return np.flatnonzero(self._ramps.slot != NO_RAMP)

    def __len__(self) -> int:
        return len(self.group)

    def with_base(self, base: BaseTempo) -> Speeds:
        """The same changes, where this tempo scrolls at speed 1."""
        scale = 1 if self._unit_bpm is None else self._unit_bpm / base.bpm
        return Speeds(
            self.group,
            self.seconds,
            self.speed * scale,
            self.shown,
            base if self._unit_bpm is None else None,
            skip=self.skip,
            ramps=self._ramps,
            unit_bpm=self._unit_bpm and base.bpm,
        )

    def changes_between(self, start: Floats, end: Floats, group: Ints) -> tuple[Ints, Ints]:
        """The first row strictly between each two times of a group, and the one after the last."""
        first = self._keys.searchsorted(sort_keys(group, start), "right")
        return first, np.maximum(self._keys.searchsorted(sort_keys(group, end)), first)

    def _clock(self, seconds: Floats) -> Floats:
        """How far a group at speed 1 has scrolled by each time."""
        return self.base.timing.beats(seconds) * (60 / self.base.bpm) if self.base else seconds

    @functools.cached_property
    def _clocks(self) -> Floats:
        return self._clock(self.seconds)

    def _travel(self, change: Ints, clock: Floats) -> Floats:
        """How far a group scrolls from one of its changes until a time, at latest the next."""
        elapsed = clock - self._clocks[change]
        travel = np.asarray(elapsed * self.speed[change])
        for slot, curve in enumerate(self._ramps.eases):
            if (is_on := self._ramps.slot[change] == slot).any():
                rows = change[is_on]
                length = self._clocks[rows + 1] - self._clocks[rows]
                gain = self.speed[rows + 1] - self.speed[rows]
                travel[is_on] += gain * length * curve.integral(elapsed[is_on] / length)
        return travel

    @functools.cached_property
    def _positions(self) -> Floats:
        """The position at each change. Each group sums alone, so a huge one blurs no other."""
        opens = firsts(self.group)
        since_last = np.append(0, self._travel(np.arange(len(self) - 1), self._clocks[1:]))
        steps = np.where(opens, self._clocks, since_last) + self.skip
        return np.concatenate([part.cumsum() for part in np.split(steps, np.flatnonzero(opens))])

    @functools.cached_property
    def _keys(self) -> NDArray[np.complex128]:
        return sort_keys(self.group, self.seconds)

    def _latest(self, seconds: Floats, group: ArrayLike) -> tuple[Ints, Flags]:
        """The group's latest change by each time, and whether there is one."""
        change = self._keys.searchsorted(sort_keys(group, seconds), "right") - 1
        return change, (change >= 0) & (self.group[change] == group)

    def position(self, seconds: ArrayLike, group: ArrayLike = 0) -> Floats:
        """The scroll position, in seconds at speed 1, at each time on each group's timeline."""
        refuse_masked("group", group)
        time = floats("seconds", seconds) + np.zeros(np.shape(group))
        clock = self._clock(time)
        if not len(self):
            return clock
        change, found = self._latest(time, group)
        moved = self._positions[change] + self._travel(change, clock)
        return np.where(found, moved, clock)

    @functools.cached_property
    def _turns(self) -> _Turns:
        """Both sides of each change, and each time at which a ramp passes through speed 0."""
        parts = [
            _Turns(self.group, self.seconds, self._positions),
            _Turns(self.group, self.seconds, self._positions - self.skip),
        ]
        for slot, curve in enumerate(self._ramps.eases):
            rows = np.flatnonzero(self._ramps.slot == slot)
            rows = rows[self.speed[rows] * self.speed[rows + 1] < 0]
            ratio = curve.inverse(self.speed[rows] / (self.speed[rows] - self.speed[rows + 1]))
            ratio = np.nan_to_num(ratio, nan=0.5)  # it jumps over 0, which curves do halfway
            seconds = self.seconds[rows] + ratio * (self.seconds[rows + 1] - self.seconds[rows])
            parts.append(
                _Turns(self.group[rows], seconds, self.position(seconds, self.group[rows]))
            )
        return _Turns._make(map(np.concatenate, zip(*parts, strict=True)))

    def extremes(self, start: float, end: float, groups: Ints) -> tuple[Floats, Floats]:
        """The lowest and highest position of each of some sorted groups between two times."""
        lowest, highest = np.sort(self.position([[start], [end]], groups), axis=0)
        turns = self._turns
        within = np.flatnonzero((turns.seconds > start) & (turns.seconds <= end))
        if len(within := within[np.isin(turns.group[within], groups)]):
            rows = groups.searchsorted(turns.group[within])
            np.minimum.at(lowest, rows, turns.position[within])
            np.maximum.at(highest, rows, turns.position[within])
        for slot, curve in enumerate(self._ramps.eases):
            if curve._survey().swing:  # it may turn a group round any number of times
                self._widen(lowest, highest, groups, slot, Span(start, end))
        return lowest, highest

    def _widen(self, lowest: Floats, highest: Floats, groups: Ints, slot: int, span: Span) -> None:
        """By as far as the ramps of one easing could carry their groups within a span."""
        rows = np.flatnonzero(self._ramps.slot == slot)
        rows = rows[(self.seconds[rows] < span.high) & (self.seconds[rows + 1] > span.low)]
        rows = rows[np.isin(self.group[rows], groups)]
        overshoot = np.abs(self._ramps.eases[slot].bounds()).max()
        fastest = np.abs(self.speed[rows]) + overshoot * np.abs(np.diff(self.speed)[rows])
        reach = np.zeros(len(groups))
        np.maximum.at(reach, groups.searchsorted(self.group[rows]), fastest)
        reach *= np.ptp(self._clock(np.array(span)))
        lowest -= reach
        highest += reach

    def shows(self, seconds: float, group: Ints) -> Flags:
        """Whether each group's notes are visible at a time."""
        if not len(self):
            return np.ones(len(group), bool)
        change, found = self._latest(np.asarray(seconds), group)
        return self.shown[change] | ~found
