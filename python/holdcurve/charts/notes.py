"""Notes: everything that is drawn at one moment, as columns."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from .._columns import NamedColumn
from .rows import Named, Rows, member

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Kind(Named):
    """What a note is. A SEKAI flick is a TAP, TRACE or SLIDE that has a direction."""

    TAP = 0
    TRACE = 1
    DAMAGE = 2
    SLIDE = 3  # a slide's start or end; in Chunithm, a visible relay too
    TICK = 4
    HOLD = 5  # this and the next three are Chunithm's
    SWIPE = 6  # its blue flick
    AIR = 7
    ACTION = 8
    SKY_TAP = 9  # Arcaea's arctap


class Direction(Named):
    """Where a flick or an air note points."""

    NONE = 0
    UP = 1
    UP_LEFT = 2
    UP_RIGHT = 3
    DOWN = 4
    DOWN_LEFT = 5
    DOWN_RIGHT = 6

    @property
    def is_downward(self) -> bool:
        """Whether it points down, straight or aslant."""
        return self.name.startswith("DOWN")

    def mirrored(self) -> Direction:
        """With left and right exchanged."""
        if self.name.endswith("LEFT"):
            return Direction[self.name.replace("LEFT", "RIGHT")]
        return Direction[self.name.replace("RIGHT", "LEFT")]


class KindColumn(NamedColumn):
    """Kinds, which compare with their names too."""

    @staticmethod
    def value_of(name: str) -> Kind:
        """The Kind with this name."""
        return member("a kind", name, Kind)


class DirectionColumn(NamedColumn):
    """Directions, which compare with their names too."""

    @staticmethod
    def value_of(name: str) -> Direction:
        """The Direction with this name."""
        return member("a direction", name, Direction)


class Look(NamedTuple):
    """All that decides how a note is drawn."""

    kind: Kind
    critical: bool = False
    direction: Direction = Direction.NONE

    @property
    def has_arrow(self) -> bool:
        """Whether the note points somewhere."""
        return self.direction != Direction.NONE


LOOKS = tuple(itertools.starmap(Look, itertools.product(Kind, (False, True), Direction)))


def look_numbers(kind: Ints, critical: Flags, direction: Ints | int = Direction.NONE) -> Ints:
    """The place in LOOKS of each note's look."""
    return np.asarray((2 * kind + critical) * len(Direction) + direction)


@dataclass(frozen=True, eq=False, repr=False)
class Notes(Rows):
    """One row for each note, in order of time. `vars(notes)` is a dict of the columns.

    >>> notes = hc.ChartBuilder().tap(0, 0, 3).tap(1, 0, 3, "trace").build().notes
    >>> notes[notes.kind == "trace"].seconds
    array([0.5])
    """

    seconds: Floats
    left: Floats  # in lanes from the stage's left edge
    right: Floats
    kind: Ints
    critical: Flags
    direction: Ints
    group: Ints  # the speed group
    path: Ints  # the slide that the note belongs to, or -1
    segment: Ints  # for a tick that rides a slide's curve, the row of slides.holds; or -1
    fake: Flags  # drawn, but not judged
    height: Floats  # of a note in the sky

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", self.kind.view(KindColumn))
        object.__setattr__(self, "direction", self.direction.view(DirectionColumn))

    def __repr__(self) -> str:
        counts = zip(Kind, np.bincount(self.kind, minlength=len(Kind)), strict=True)
        kinds = ", ".join(f"{count} {kind.name.lower()}" for kind, count in counts if count)
        return f"<Notes: {kinds or 'none'}>"


class SomeNotes(NamedTuple):
    """Notes in any order, on their way into a chart. Any column but the first may be one value."""

    seconds: Floats
    left: Floats | Ints | float
    right: Floats | Ints | float
    kind: Ints | int
    critical: Flags | bool = False
    direction: Ints | int = Direction.NONE
    group: Ints | int = 0
    path: Ints | int = -1
    segment: Ints | int = -1
    fake: Flags | bool = False
    height: Floats | float = 0.0

    def take(self, rows: Ints | Flags) -> SomeNotes:
        """Some of the notes."""
        return SomeNotes._make(c[rows] if isinstance(c, np.ndarray) else c for c in self)


_DTYPES = (*[np.float64] * 3, np.int64, np.bool_, *[np.int64] * 4, np.bool_, np.float64)


def merge_notes(*parts: SomeNotes) -> Notes:
    """All the notes in order of time. Those of one moment keep the order of the parts."""
    stops = list(itertools.accumulate(len(part.seconds) for part in parts))
    columns: list[NDArray[Any]] = [np.empty(stops[-1], dtype) for dtype in _DTYPES]
    for part, stop in zip(parts, stops, strict=True):
        for column, values in zip(columns, part, strict=True):
            column[stop - len(part.seconds) : stop] = values
    order = columns[0].argsort(kind="stable")
    return Notes(*(column.take(order) for column in columns))
