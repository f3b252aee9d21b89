"""The shapes that notes are made of. A stage composes them, and a picture places them."""

import enum
from typing import NamedTuple

from .themes import NoteColors


class Shape(enum.IntEnum):
    """In the order in which they are drawn."""

    BAR = 0  # as wide as its note
    DIAMOND = 1
    ARROW = 2
    FLASH = 3  # the glow of a note that was just hit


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
