"""SUS cells as columns, and what their digits mean."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..charts.chart import Event
from ..charts.notes import Notes
from ..charts.paths import Paths
from ..charts.problems import Warnings


class Track:
    """The digit after the measure in a data line's header."""

    TAP, HOLD, SLIDE, AIR_ACTION, DIRECTIONAL, GUIDE = 1, 2, 3, 4, 5, 9


class Point:
    """The types of a path's cells."""

    START, END, RELAY, CONTROL, HIDDEN_RELAY = 1, 2, 3, 4, 5


class Tap:
    """The types of a tap, by their meaning in SEKAI."""

    PLAIN, CRITICAL, IGNORED, DAMAGE, TRACE, CRITICAL_TRACE, HIDDEN, CRITICAL_HIDDEN = range(1, 9)


class Cells(NamedTuple):
    """Non-empty cells, in file order until they are linked."""

    line: Ints
    track: Ints
    lane: Ints
    channel: Ints  # any code point
    type: Ints
    width: Ints
    group: Ints
    bar: Floats  # with its fraction; equal for cells on one beat, however their lines divide
    seconds: Floats

    def take(self, rows: Ints | Flags | slice) -> Cells:
        """Some of the cells."""
        return Cells._make([column[rows] for column in self])


class Parts(NamedTuple):
    """What a dialect makes of the cells."""

    notes: Notes
    slides: Paths
    guides: Paths
    events: tuple[Event, ...] = ()


def known_only(cells: Cells, types: Mapping[int, Sequence[int]], warnings: Warnings) -> Cells:
    """The cells whose type is listed for their track."""
    table = np.zeros((36, 36), bool)
    for track, listed in types.items():
        table[track, listed] = True
    known = table[cells.track, cells.type]
    if known.all():
        return cells
    warnings.add_lines("skipped a cell of a kind that this dialect lacks", cells.line[~known])
    return cells.take(known)
