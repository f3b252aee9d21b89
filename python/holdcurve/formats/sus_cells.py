"""SUS cells as columns, and the rule that links them into paths."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints, firsts
from ..charts.chart import Event
from ..charts.notes import Notes
from ..charts.paths import Paths
from ..charts.problems import Warnings

Parts = tuple[Notes, Paths, Paths, tuple[Event, ...]]  # notes, slides, guides and events

START, END, RELAY, CONTROL, HIDDEN_RELAY = 1, 2, 3, 4, 5  # the types of a path's cells


class Track:
    """The digit after the measure in a data line's header."""

    TAP, HOLD, SLIDE, AIR_ACTION, DIRECTIONAL, GUIDE = 1, 2, 3, 4, 5, 9


class Cells(NamedTuple):
    """Non-empty cells, in file order until they are linked."""

    line: Ints
    track: Ints
    lane: Ints
    channel: Ints
    type: Ints
    width: Ints
    group: Ints
    bar: Floats  # with its fraction; equal for cells on one beat, however their lines divide
    seconds: Floats

    def strands(self) -> Ints:
        """One number for each track and channel. A channel is any code point."""
        return self.track * (sys.maxunicode + 1) + self.channel

    def take(self, rows: Any) -> Cells:
        """The cells at these row numbers."""
        return Cells(*[column[rows] for column in self])


def known_only(cells: Cells, types: dict[int, tuple[int, ...]], warnings: Warnings) -> Cells:
    """The cells whose type is listed for their track."""
    table = np.zeros((36, 36), bool)
    for track, listed in types.items():
        table[track, listed] = True
    known = table[cells.track, cells.type]
    if known.all():
        return cells
    warnings.add_lines("skipped a cell of a kind that this dialect lacks", cells.line[~known])
    return cells.take(known)


def link_runs(
    cells: Cells, rows: Ints, bends: Flags, warnings: Warnings, late: Flags | None = None
) -> tuple[Ints, Ints]:
    """Order some rows into paths. Returns them, each path from joint to end, with path numbers.

    Cells of one track and channel run in order of time, and each end closes a path. Ties keep file
    order, but for `late` cells. `bends` tells which cells can be joints.
    """
    _, seen_at, channel = np.unique(cells.strands()[rows], return_index=True, return_inverse=True)
    channel = seen_at[channel]
    order = np.lexsort((*(() if late is None else (late[rows],)), cells.bar[rows], channel))
    rows, opens = rows[order], firsts(channel[order])
    is_end = cells.type[rows] == END
    opens[1:] |= is_end[:-1]
    run, first = opens.cumsum() - 1, np.flatnonzero(opens)

    closed = np.bincount(run, is_end) > 0
    joints = bends[rows].cumsum()
    joints -= (joints - bends[rows])[first][run]  # how many of its run's joints each row has passed
    whole = closed & (np.bincount(run, bends[rows]) > 1)
    lines = cells.line[rows[first]]
    warnings.add_lines("skipped a slide or guide that has no end", lines[~closed])
    warnings.add_lines(
        "skipped the end of a slide or guide that has no start", lines[closed & ~whole]
    )
    warnings.add_lines(
        "a relay lies before any start, and joins the next slide or guide",
        lines[whole & (cells.type[rows[first]] != START)],
    )
    kept = whole[run] & (joints > 0)
    return rows[kept], (whole.cumsum() - 1)[run[kept]]
