"""Scroll speed: seconds to scroll position, on one timeline for each speed group."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

import numpy as np

from .._arrays import Flags, Floats, Ints

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

NO_GROUP = -1


class Speeds:
    """Speed changes as the columns `group`, `seconds`, `speed` and `shown`, by group and time.

    A group scrolls at speed 1, with its notes shown, until its first change.

    >>> speeds = hc.ChartBuilder(bpm=60).speed(2, -1.0).build().speeds
    >>> speeds.position([1, 2, 5], group=0)
    array([ 1.,  2., -1.])
    """

    def __init__(self, group: Ints, seconds: Floats, speed: Floats, shown: Flags) -> None:
        order = np.lexsort((seconds, group))
        self.group, self.seconds = group[order], seconds[order]
        self.speed, self.shown = speed[order], shown[order]

    def __len__(self) -> int:
        return len(self.group)

    @functools.cached_property
    def _positions(self) -> Floats:
        """The position at each change. Each group sums alone, so a huge one blurs no other."""
        steps = self.seconds.copy()
        same = self.group[1:] == self.group[:-1]
        steps[1:][same] = (np.diff(self.seconds) * self.speed[:-1])[same]
        return np.concatenate(
            [part.cumsum() for part in np.split(steps, np.flatnonzero(~same) + 1)]
        )

    @functools.cached_property
    def _keys(self) -> np.typing.NDArray[np.complex128]:
        return self.group + 1j * self.seconds  # NumPy orders these by group, then time

    def _latest(self, seconds: Floats, group: ArrayLike) -> tuple[Ints, Flags]:
        """The group's latest change by each time, and whether there is one."""
        change = self._keys.searchsorted(np.add(group, 1j * seconds), "right") - 1
        return change, (change >= 0) & (self.group[change] == group)

    def position(self, seconds: ArrayLike, group: ArrayLike = 0) -> Floats:
        """The scroll position, in seconds at speed 1, at each time on each group's timeline."""
        time = np.asarray(seconds, np.float64) + np.zeros(np.shape(group))
        if not len(self):
            return time
        change, found = self._latest(time, group)
        moved = self._positions[change] + (time - self.seconds[change]) * self.speed[change]
        return np.where(found, moved, time)

    def shows(self, seconds: float, group: Ints) -> Flags:
        """Whether each group's notes are visible at a time."""
        if not len(self):
            return np.ones(len(group), bool)
        change, found = self._latest(np.asarray(seconds), group)
        return self.shown[change] | ~found
