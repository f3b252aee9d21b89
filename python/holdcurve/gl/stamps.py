"""Layers of rectangles on whole pixels: plain ones, or pieces of a texture."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Pixels
from .layer import Layer, Stream, table
from .source import Shader

_LAYOUT = (("a_box", 4), ("a_source", 2), ("a_color", 4))

Stamps = NDArray[np.float32]


def boxes(left: Any, bottom: Any, width: Any, height: Any, color: Sequence[Any]) -> Stamps:
    """Plain rectangles. Each argument is one number or an array, and `color` is RGB or RGBA."""
    corners = np.rint(left), np.rint(bottom), np.rint(width), np.rint(height)
    return table(*corners, 0, 0, *(*color, 1)[:4])


def stamp_layer(parts: Sequence[Stamps], texture: Pixels | None = None) -> Layer:
    """The layer that draws rectangles in order; with a texture, tinted copies of its texels."""
    rows = np.concatenate(parts)
    shader = Shader("stamp", (("TEXTURED", int(texture is not None)),))
    extent = rows[:, 1], rows[:, 1] + rows[:, 3]
    return Layer(shader, (Stream(rows, _LAYOUT),), texture=texture, spans=extent)
