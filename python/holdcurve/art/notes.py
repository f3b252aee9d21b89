"""What each kind of note looks like, and the layers that draw notes."""

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, Ints
from ..charts.notes import Direction, Kind, Notes
from ..gl.layer import Layer, Stream, View, table
from ..gl.source import Shader
from ..themes import Theme, rgb

_LAYOUT = (("a_fill", 4), ("a_rim", 4), ("a_size", 2), ("a_place", 4))
_OPACITY, _HALF_HEIGHT, _LIFT = 3, 8, 9  # columns of a look, in that layout
_SHAPES = ("BAR", "DIAMOND", "ARROW")  # back to front
_ROUND, _POINTED, _HAZARD, _STRIPED = range(4)  # the variants of a bar in shaders/mark.frag

# Fill and rim.
_BLUE, _GREEN, _PINK = (0xDCE8FF, 0x4477FF), (0xA6F7CF, 0x0FAE6B), (0xFFB8CF, 0xF0306F)
_AMBER, _PURPLE = (0xFFE58F, 0xF09A00), (0x2A0F47, 0xB04DFF)
_RED, _ORANGE, _SKY = (0xFF8A8A, 0xE01E2B), (0xFFD9A8, 0xF57A12), (0xC9F0FF, 0x1A8CF0)
_LIME, _MAGENTA = (0xB9FFA8, 0x2DBE2D), (0xFFC2F7, 0xDB2FC7)
_COLORS = {
    "sekai": {Kind.TAP: _BLUE, Kind.TRACE: _GREEN, Kind.SLIDE: _GREEN, Kind.TICK: _GREEN},
    "chunithm": {Kind.TAP: _RED, Kind.TRACE: _SKY, Kind.SLIDE: _SKY, Kind.TICK: _SKY},
    "any": {Kind.DAMAGE: _PURPLE, Kind.HOLD: _ORANGE, Kind.SWIPE: (0x3D5BFF, 0xBFD4FF)},
}
_TURNS = (0, 0, -0.7, 0.7, np.pi, np.pi + 0.7, np.pi - 0.7)  # of an arrow, by Direction


class _Mark(NamedTuple):
    """Sizes are in units of half a tap's height."""

    shape: str
    colors: tuple[int, int]
    variant: float = _ROUND
    half_height: float = 1.0
    lift: float = 0.0


def _marks(stage: str, kind: Kind, critical: bool, direction: Direction) -> list[_Mark]:
    colors = (_COLORS[stage] | _COLORS["any"]).get(kind, _LIME)
    if kind == Kind.AIR and direction >= Direction.DOWN:
        colors = _MAGENTA
    elif kind != Kind.AIR and (critical or direction):
        colors = _AMBER if critical else _PINK
    ends = _POINTED if critical else _ROUND
    marks = {
        Kind.TRACE: [_Mark("BAR", colors, ends, 0.55), _Mark("DIAMOND", colors, 0, 1.35)],
        Kind.TICK: [_Mark("DIAMOND", colors, 0, 1.7)],
        Kind.DAMAGE: [_Mark("BAR", _PURPLE, _HAZARD)],
        Kind.SWIPE: [_Mark("BAR", colors, _STRIPED)],
        Kind.ACTION: [_Mark("BAR", colors, _ROUND, 0.6)],
        Kind.AIR: [],
    }.get(kind, [_Mark("BAR", colors, ends)])
    return marks + [_Mark("ARROW", colors, _TURNS[direction], 1.7, 3.9)] * bool(direction)


@functools.cache
def _looks(stage: str) -> NDArray[np.float32]:
    """For each shape and look, the attributes before a_place. Opacity is 0 where there is none."""
    every = list(itertools.product(Kind, (False, True), Direction))
    looks = np.zeros((len(_SHAPES), len(every), 10), np.float32)
    for number, look in enumerate(every):
        for shape, (fill, rim), *rest in _marks(stage, *look):
            looks[_SHAPES.index(shape), number] = *rgb(fill), 1, *rgb(rim), *rest
    return looks


def look_of(kind: Any, critical: Any = False, direction: Any = 0) -> Any:
    """The number of a note's look, for one note or arrays of them."""
    return (2 * kind + critical) * len(Direction) + direction


def looks_of(notes: Notes) -> Ints:
    """The look of each note."""
    return look_of(notes.kind, notes.critical, notes.direction)


class NoteArt(NamedTuple):
    """Draws notes in one view. `unit` is half the height of a tap at full scale, in pixels."""

    stage: str
    theme: Theme
    view: View
    unit: float

    def _layer(self, shape: str, looks: NDArray[np.float32], place: NDArray[np.float32]) -> Layer:
        uniforms = {**self.view.uniforms, "u_unit": self.unit, "u_halo": self.theme.background}
        shader = Shader("mark", (*self.view.defines, ("SHAPE", shape)))
        spans = place[:, 3] - 2 * self.unit - 2, place[:, 3] + 9 * self.unit + 2
        stream = Stream(np.concatenate([looks, place], axis=1), _LAYOUT)
        return Layer(shader, (stream,), uniforms, spans=None if self.view.perspective else spans)

    def layers(
        self, look: Ints, x: Any, left: Any, right: Any, depth: Floats, opacity: Any = 1.0
    ) -> list[Layer]:
        """Bars, diamonds and arrows. `x` is the stage's origin in the picture."""
        place, layers = table(x, left, right, depth, opacity), []
        for shape, looks in zip(_SHAPES, _looks(self.stage), strict=True):
            if len(rows := np.flatnonzero(looks[look, _OPACITY])):
                chosen = looks[look[rows]]
                chosen[:, _OPACITY] = place[rows, 4]
                layers.append(self._layer(shape, chosen, place[rows, :4]))
        return layers

    def flashes(
        self, look: Ints, x: float, left: Floats, right: Floats, depth: float, age: Floats
    ) -> Layer:
        """The glow that rises where notes were hit. `age` runs from 0 to 1."""
        marks = _looks(self.stage)[:, look]
        glows = marks[marks[..., _OPACITY].argmax(axis=0), np.arange(len(look))]
        glows[:, _OPACITY] = (1 - age) ** 2
        glows[:, _HALF_HEIGHT] = 2.5 + 2.5 * age
        glows[:, _LIFT] = 0.85 * glows[:, _HALF_HEIGHT]
        return self._layer("FLASH", glows, table(x, left, right, depth))
