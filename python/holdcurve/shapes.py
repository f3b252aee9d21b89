"""The shapes that notes are made of. A stage composes them, and a picture places them."""

import enum
from typing import NamedTuple

from .themes import NoteColors


class Shape(enum.IntEnum):
    """A note's shapes are drawn in this order."""

    BAR = 0  # as wide as its note
    DIAMOND = 1
    ARROW = 2
    LINE = 3  # plain, between two notes


class Pattern(enum.IntEnum):
    """The variants of a bar, as shaders/mark.frag numbers them."""

    ROUND = 0
    POINTED = 1
    HAZARD = 2  # pointed, with slanted stripes
    STRIPED = 3  # round, with a stripe along its middle


class Mark(NamedTuple):
    """One shape of a note. `height` and `lift` are shares of a tap's height."""

    shape: Shape
    colors: NoteColors
    height: float = 1.0
    pattern: Pattern = Pattern.ROUND
    turn: float = 0.0  # of an arrow, clockwise from straight up, in radians
    lift: float = 0.0  # above the note's own row
