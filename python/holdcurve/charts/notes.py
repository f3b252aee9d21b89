"""Notes: everything that is drawn at one moment, as columns."""

from __future__ import annotations

import enum
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from .._arrays import Flags, Floats, Ints


class Kind(enum.IntEnum):
    """What a note is. A SEKAI flick is a TAP, TRACE or SLIDE that has a direction."""

    TAP = 0
    TRACE = 1
    DAMAGE = 2
    SLIDE = 3  # a slide's start or end; in Chunithm, a visible relay too
    TICK = 4
    HOLD = 5  # this and the rest are Chunithm's
    SWIPE = 6  # its blue flick
    AIR = 7
    ACTION = 8


class Direction(enum.IntEnum):
    """Where a flick or an air note points."""

    NONE = 0
    UP = 1
    UP_LEFT = 2
    UP_RIGHT = 3
    DOWN = 4
    DOWN_LEFT = 5
    DOWN_RIGHT = 6


@dataclass(frozen=True, eq=False, repr=False)
class Notes:
    """One row for each note, in order of time. `vars(notes)` is a dict of the columns."""

    seconds: Floats
    left: Floats  # in lanes from the stage's left edge
    right: Floats
    kind: Ints
    critical: Flags
    direction: Ints
    group: Ints  # the speed group
    path: Ints  # the slide that the note belongs to, or -1
    segment: Ints  # for a tick that rides a slide's curve, the row of slides.holds; or -1

    def __len__(self) -> int:
        return len(self.seconds)

    def __getitem__(self, rows: Any) -> Notes:
        """The notes that a row number, slice, mask or array of rows selects."""
        return Notes(*(np.atleast_1d(column[rows]) for column in vars(self).values()))

    def __repr__(self) -> str:
        counts = zip(Kind, np.bincount(self.kind, minlength=len(Kind)), strict=True)
        kinds = ", ".join(f"{count} {kind.name.lower()}" for kind, count in counts if count)
        return f"<Notes: {kinds or 'none'}>"


_DEFAULTS = {"critical": False, "direction": 0, "group": 0, "path": -1, "segment": -1}
_DTYPES = {"Floats": np.float64, "Ints": np.int64, "Flags": np.bool_}
_COLUMNS = {field.name: _DTYPES[str(field.type)] for field in fields(Notes)}


def merge_notes(*parts: dict[str, Any]) -> Notes:
    """Notes from dicts of columns. A column may be one value, and the last five may be missing."""
    ends = np.cumsum([0, *(len(part["seconds"]) for part in parts)]).tolist()
    columns = {name: np.empty(ends[-1], dtype) for name, dtype in _COLUMNS.items()}
    for part, start, end in zip(parts, ends, ends[1:], strict=False):
        for name, values in (_DEFAULTS | part).items():
            columns[name][start:end] = values
    order = columns["seconds"].argsort(kind="stable")
    return Notes(*(column.take(order) for column in columns.values()))
