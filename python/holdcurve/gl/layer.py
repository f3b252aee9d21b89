"""Layer: one draw call as plain data, which any thread can build and any tile can draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arrays import Flags, Floats, Numbers, Pixels
from ..picture.view import View
from .source import Defines, Shader

Uniforms: TypeAlias = dict[str, object]
Texels: TypeAlias = Pixels | NDArray[np.float32]


class Tile(NamedTuple):
    """A rectangle of a picture, in pixels from its bottom left."""

    left: int
    bottom: int
    width: int
    height: int


class Region(NamedTuple):
    """A rectangle of a framebuffer or a texture. In ours, row 0 is the picture's top."""

    left: int
    row: int
    width: int
    height: int


class Stream(NamedTuple):
    """A float32 row for each instance, and the (attribute, floats) that a row holds."""

    rows: NDArray[np.float32]
    layout: tuple[tuple[str, int], ...]


class Rows(NamedTuple):
    """How far down and up the picture each instance reaches, to within a pixel."""

    bottom: Floats
    top: Floats


@dataclass(frozen=True)
class Layer:
    """Instances of `quads` quads each, drawn in order."""

    shader: Shader
    streams: Sequence[Stream]
    uniforms: Uniforms = field(default_factory=dict)
    quads: int = 1
    texture: Texels | None = None
    reach: Rows | None = None
    is_opaque: bool = False  # and so needs no blending
    page: Region | None = None  # the part of the texture that it uses, if not the whole

    def __len__(self) -> int:
        return len(self.streams[0].rows)

    def within(self, tile: Tile) -> Layer | None:
        """The instances that do not lie wholly above or below a tile, if there are any."""
        if self.reach is None:
            return self
        bottom, top = tile.bottom - 1, tile.bottom + tile.height + 1
        (near,) = ((self.reach.top >= bottom) & (self.reach.bottom <= top)).nonzero()
        if not len(near):
            return None
        streams = [Stream(rows.take(near, axis=0), layout) for rows, layout in self.streams]
        return replace(self, streams=streams, reach=None)


def view_defines(view: View) -> Defines:
    """What a view adds to a program's #defines."""
    return (
        ("PERSPECTIVE", int(view.perspective is not None)),
        ("FAR_FADE", int(bool(view.fading_rows))),
    )


def view_uniforms(view: View) -> Uniforms:
    """The uniforms of shaders/view.glsl that a view sets."""
    uniforms: Uniforms = {"u_lanes": (view.origin_lane, view.lane_width)}
    if perspective := view.perspective:
        uniforms["u_depth"] = perspective.horizon, 1 / perspective.drop, 1 / perspective.halvings
    if view.fading_rows:
        whole, gone = view.fading_rows
        uniforms["u_far_fade"] = gone, 1 / (gone - whole)
    return uniforms


def table(*columns: Numbers | Flags) -> NDArray[np.float32]:
    """Numbers and equally long one-dimensional arrays, side by side as float32 rows."""
    count = next((len(column) for column in columns if isinstance(column, np.ndarray)), 1)
    rows = np.empty((count, len(columns)), np.float32)
    for place, column in enumerate(columns):
        rows[:, place] = column
    return rows
