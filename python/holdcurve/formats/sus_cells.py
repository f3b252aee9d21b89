"""SUS cells as columns, and what their digits mean."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Flags, Floats, Ints
from ..charts.chart import Event
from ..charts.extent import cropped_note
from ..charts.notes import Notes
from ..charts.paths import Paths
from ..charts.problems import Warnings
from ..charts.stage import Stage


class Track:
    """The digit after the measure in a data line's header."""

    TAP, HOLD, SLIDE, AIR_ACTION, DIRECTIONAL, GUIDE = 1, 2, 3, 4, 5, 9


class Point:
    """The types of a path's cells."""

    START, END, RELAY, CONTROL, HIDDEN_RELAY = 1, 2, 3, 4, 5


class Tap:
    """Some types of a tap, by their meaning in SEKAI. csrc/support/sekai.c has them all."""

    PLAIN, CRITICAL, DAMAGE, HIDDEN = 1, 2, 4, 7


_HC_CELL = ("line", "measure", "track", "lane", "channel", "index", "count", "type", "width")


def _field(name: str) -> Any:
    place = _HC_CELL.index(name)
    return property(lambda cells: cells.scanned[:, place])


@dataclass(frozen=True, eq=False)
class Cells:
    """Non-empty cells, in file order until they are linked."""

    scanned: NDArray[np.int32]  # rows of hc_cell
    bar: Floats  # with its fraction; equal for cells on one beat, however their lines divide
    seconds: Floats
    group: Ints

    line, track, lane = _field("line"), _field("track"), _field("lane")
    channel, type, width = _field("channel"), _field("type"), _field("width")

    def take(self, rows: Ints | Flags | slice) -> Cells:
        """Some of the cells."""
        return Cells(*(column[rows] for column in vars(self).values()))


class Parts(NamedTuple):
    """What a dialect makes of the cells."""

    notes: Notes
    slides: Paths
    guides: Paths
    events: tuple[Event, ...] = ()


UNKNOWN_CELL = "skipped a cell of a kind that this dialect lacks"


def add_objections(tallies: Ints, stage: Stage, warnings: Warnings) -> None:
    """From a count and a first line for each hc_objection."""
    texts = (
        UNKNOWN_CELL,
        "skipped a slide or guide that has no end",
        "skipped the end of a slide or guide that has no start",
        "a relay lies before any start, and joins the next slide or guide",
        "skipped a slide that starts where a later one does",
        cropped_note(stage),
        "skipped a flick that lies on no note that can have one",
        "skipped an easing that lies on no point",
        "merged notes that start on one beat and lane",
    )
    for text, (times, line) in zip(texts, tallies.tolist(), strict=True):
        if times:
            warnings.add(text, line, times)
