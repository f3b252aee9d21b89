"""How far ahead of the judgement line a chart's notes and segments lie at any moment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from .notes import Notes
from .paths import Paths, share
from .speeds import Speeds


class Segments(NamedTuple):
    """The distance of each segment's ends, and whether its speed group shows it."""

    head: Floats
    tail: Floats
    shown: Flags

    def take(self, rows: Ints) -> "Segments":
        """Some of the segments."""
        return Segments(self.head[rows], self.tail[rows], self.shown[rows])


class Reach(NamedTuple):
    """The distances between which things stay over several moments."""

    nearest: Floats
    furthest: Floats


class Anchors:
    """Each segment lies between two anchors, which scroll in their own speed groups.

    The arrays have a row for the heads and one for the tails.
    """

    def __init__(self, speeds: Speeds, paths: Paths, all_groups: Ints) -> None:
        self.groups = np.array([paths.group1, paths.group2])
        self.positions = speeds.position([paths.anchor1, paths.anchor2], self.groups)
        self._group_rows = all_groups.searchsorted(self.groups)
        ends = np.array([paths.holds.y1, paths.holds.y2])
        self._shares = share(ends, paths.anchor1, paths.anchor2)  # of the way between the anchors
        self._shares[1, paths.anchor1 == paths.anchor2] = 1

    def segments(
        self, rows: Ints | slice, origins: Floats, shown: Flags, seconds: float
    ) -> Segments:
        """From where each speed group now is, and whether it shows."""
        groups, shares = self._group_rows[:, rows], self._shares[:, rows]
        first, second = self.positions[:, rows] - origins[groups]
        head, tail = (first * (1 - shares) + second * shares) / seconds
        return Segments(head, tail, shown[groups[0]])

    def reach(self, lowest: Floats, highest: Floats, seconds: float) -> Reach:
        """From the positions between which each speed group stays."""
        nearest = (self.positions - highest[self._group_rows]).min(axis=0)
        furthest = (self.positions - lowest[self._group_rows]).max(axis=0)
        return Reach(nearest / seconds, furthest / seconds)


class Scroll:
    """The scroll positions of some notes and paths. A distance of 1 is `seconds` of them."""

    def __init__(
        self, speeds: Speeds, notes: Notes, all_paths: Sequence[Paths], seconds: float = 1.0
    ) -> None:
        of_paths = (group for paths in all_paths for group in (paths.group1, paths.group2))
        self._speeds, self._seconds = speeds, seconds
        self._groups = np.unique(np.concatenate([notes.group, *of_paths]))
        self._group_rows = self._groups.searchsorted(notes.group)
        self._note_positions = speeds.position(notes.seconds, notes.group)
        self.anchors = {paths: Anchors(speeds, paths, self._groups) for paths in all_paths}

    def at(self, now: float) -> "Moment":
        """The distances at a time."""
        origins = self._speeds.position(now, self._groups)
        return Moment(now, self, origins, self._speeds.shows(now, self._groups))

    def during(self, start: float, end: float) -> tuple[Reach, dict[Paths, Reach]]:
        """The reach of the notes between two times, and that of the segments of all the paths."""
        lowest, highest = self._speeds.extremes(start, end, self._groups)
        nearest = (self._note_positions - highest[self._group_rows]) / self._seconds
        furthest = (self._note_positions - lowest[self._group_rows]) / self._seconds
        segments = {
            paths: anchors.reach(lowest, highest, self._seconds)
            for paths, anchors in self.anchors.items()
        }
        return Reach(nearest, furthest), segments


class Moment(NamedTuple):
    """One time, with where each speed group then is and whether it shows."""

    now: float
    scroll: Scroll
    origins: Floats
    shown: Flags

    def notes(self, rows: Ints) -> tuple[Floats, Flags]:
        """The distance of some notes, and whether each shows."""
        groups, positions = self.scroll._group_rows[rows], self.scroll._note_positions[rows]
        return (positions - self.origins[groups]) / self.scroll._seconds, self.shown[groups]

    def segments(self, paths: Paths, rows: Ints | slice) -> Segments:
        """Some segments of the slides, or of the guides."""
        anchors = self.scroll.anchors[paths]
        return anchors.segments(rows, self.origins, self.shown, self.scroll._seconds)
