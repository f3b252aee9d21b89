"""Turns notes into Marks."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, Ints, Numbers, some_of
from ..shapes import Mark, Shape
from ..themes import Theme, rgb
from .items import PAINT, Marks, MarkStyle
from .view import View

MarksOfLooks = tuple[tuple[Mark, ...], ...]  # a note's look is its place in this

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
        for shape, (fill, rim), *form in marks:
            paints[shape, look] = rgb(fill), 1, rgb(rim), *form
            paints[Shape.FLASH, look] = paints[shape, look]  # for its colours
    return paints


class NoteArt:
    """The Marks of notes in one view."""

    def __init__(self, looks: MarksOfLooks, theme: Theme, view: View, tap_height: float) -> None:
        self._paints = _paints(looks)
        self._has_shape = self._paints["opacity"] > 0
        self._style = MarkStyle(view, tap_height, theme.rim_width, theme.background)

    def marks(self, name: str, look: Ints, places: Places, opacity: Numbers = 1.0) -> list[Marks]:
        """The bars of all the notes, then their diamonds, then their arrows."""
        found = []
        for shape in _NOTE_SHAPES:
            if len(rows := np.flatnonzero(self._has_shape[shape, look])):
                paint = self._paints[shape].take(look[rows])
                paint["opacity"] = some_of(opacity, rows)
                place = places.left[rows], places.right[rows], places.depth[rows]
                found.append(
                    Marks(name, self._style, shape, paint, some_of(places.x, rows), *place)
                )
        return found

    def flashes(self, look: Ints, places: Places, age: Floats) -> Marks:
        """The glow that rises where notes were hit. `age` runs from 0 to 1."""
        paint = self._paints[Shape.FLASH].take(look)
        paint["opacity"] = (1 - age) ** 2
        paint["height"] = 2.5 + 2.5 * age
        paint["lift"] = 0.425 * paint["height"]
        return Marks("flashes", self._style, Shape.FLASH, paint, *places)
