"""Layer: one draw call as plain data, which any thread can build and any tile can draw."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Pixels
from .source import Shader


class Tile(NamedTuple):
    """A rectangle of a picture, in pixels from its bottom left."""

    left: int
    bottom: int
    width: int
    height: int


class View(NamedTuple):
    """How lanes and depths become pixels; shaders/view.glsl has the details."""

    origin_lane: float
    lane_width: float
    perspective: tuple[float, float, float] | None = None

    @property
    def defines(self) -> tuple[tuple[str, int], ...]:
        """What the view adds to a program's #defines."""
        return (("PERSPECTIVE", int(self.perspective is not None)),)

    @property
    def uniforms(self) -> dict[str, Any]:
        """The view's uniforms."""
        return {"u_lanes": self[:2], "u_depth": self.perspective}


class Stream(NamedTuple):
    """A float32 row for each instance, and the (attribute, floats) that a row holds."""

    rows: NDArray[np.float32]
    layout: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Layer:
    """Instances of `quads` quads each, drawn in order."""

    shader: Shader
    streams: tuple[Stream, ...]
    uniforms: dict[str, Any] = field(default_factory=dict)
    quads: int = 1
    texture: Pixels | NDArray[np.float32] | None = None
    spans: tuple[NDArray[Any], NDArray[Any]] | None = None  # each instance's bottom and top row

    def __len__(self) -> int:
        return len(self.streams[0].rows)

    def within(self, tile: Tile) -> Layer:
        """The layer without the instances that lie wholly above or below a tile."""
        if self.spans is None:
            return self
        low, high = self.spans
        near = np.flatnonzero((high >= tile.bottom) & (low <= tile.bottom + tile.height))
        streams = tuple(Stream(rows.take(near, axis=0), layout) for rows, layout in self.streams)
        return replace(self, streams=streams, spans=None)


def table(*columns: Any) -> NDArray[np.float32]:
    """Numbers and equally long one-dimensional arrays, side by side as float32 rows."""
    count = next((len(column) for column in columns if isinstance(column, np.ndarray)), 1)
    rows = np.empty((count, len(columns)), np.float32)
    for place, column in enumerate(columns):
        rows[:, place] = column
    return rows
