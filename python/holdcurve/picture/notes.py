"""Turns notes into Marks."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, Ints, Numbers, some_of
from ..shapes import Mark, Shape
from ..themes import Theme, rgb
from .items import PAINT, Marks, MarkStyle, Nib
from .view import View

MarksOfLooks = tuple[tuple[Mark, ...], ...]  # a note's look is its place in this

_THINNEST = 1.0  # pixel; a thinner line could slip between two rows
_NOTE_SHAPES = (Shape.BAR, Shape.DIAMOND, Shape.ARROW)


class Places(NamedTuple):
    """Where some notes lie, as in Marks."""

    x: Numbers
    left: Floats
    right: Floats
    depth: Floats


@functools.lru_cache(16)
def _paints(marks_of_looks: MarksOfLooks) -> NDArray[np.void]:
    """The paint of each shape for each look. Its opacity is 0 where a look lacks the shape."""
    paints = np.zeros((len(Shape), len(marks_of_looks)), PAINT)
    for look, marks in enumerate(marks_of_looks):
        for shape, (fill, rim), height, pattern, turn, lift in marks:
            paints[shape, look] = rgb(fill), 1, rgb(rim), height, pattern, turn, lift
    return paints


class NoteArt:
    """The Marks of notes in one view."""

    def __init__(
        self, looks: MarksOfLooks, theme: Theme, view: View, tap_height: float, thickness: float = 0
    ) -> None:
        self._paints = _paints(looks)
        self._has_shape = self._paints["opacity"] > 0
        self._style = MarkStyle(view, tap_height, theme.rim_width, theme.background, thickness)
        color, opacity = theme.sync_line
        self._line = np.array(
            [(rgb(color), opacity, rgb(color), theme.sync_line_height, 0, 0, 0)], PAINT
        )

    def marks(
        self,
        name: str,
        look: Ints,
        places: Places,
        opacity: Numbers = 1.0,
        size: Numbers = 1.0,
        bob: float = 0,
    ) -> list[Marks]:
        """The bars of all the notes, then their diamonds, then their arrows, `bob` higher."""
        found = []
        for shape in _NOTE_SHAPES:
            if len(rows := np.flatnonzero(self._has_shape[shape, look])):
                paint = self._paints[shape].take(look[rows])
                paint["opacity"] = some_of(opacity, rows)
                paint["height"] *= some_of(size, rows)
                paint["lift"] += bob * (shape == Shape.ARROW)
                place = places.left[rows], places.right[rows], places.depth[rows]
                found.append(
                    Marks(name, self._style, shape, paint, some_of(places.x, rows), *place)
                )
        return found

    def lines(self, name: str, places: Places) -> Marks:
        """Thin lines across the stage."""
        return Marks(name, self._style, Shape.LINE, self._line.repeat(len(places.left)), *places)


def nib_of(width: float, theme: Theme) -> Nib:
    """Of a line in the sky that is so many pixels wide at height 1."""
    widths = max(theme.low_size * width, _THINNEST), max(width, _THINNEST)
    return Nib(widths, (theme.low_opacity, 1))
