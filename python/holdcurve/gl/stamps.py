"""Layers of rectangles on whole pixels: plain ones, or pieces of a texture."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .._arrays import Numbers, Pixels
from ..picture.items import Boxes, Photo
from ..themes import Color, rgb
from .layer import Layer, Region, Rows, Stream, table
from .source import Shader

_LAYOUT = (("a_box", 4), ("a_source", 2), ("a_color", 4))
_UNTINTED = "#ffffff"

Stamps = NDArray[np.float32]


def stamps(
    box: Iterable[Numbers], color: Color, texel: Iterable[Numbers] = (0, 0), opacity: float = 1
) -> Stamps:
    """Rectangles from their left, bottom, width and height, and the texel at their top left."""
    return table(*map(np.rint, box), *texel, *rgb(color), opacity)


def stamp_layer(parts: Sequence[Stamps], texture: Pixels | None = None) -> Layer:
    """The layer that draws rectangles in order; with a texture, tinted copies of its texels."""
    rows = np.concatenate(parts)
    _, bottom, _, height, *_ = rows.T
    shader = Shader("stamp", (("TEXTURED", int(texture is not None)),))
    reach = Rows(bottom, bottom + height)
    is_opaque = texture is None and bool((rows[:, -1] == 1).all())
    return Layer(shader, [Stream(rows, _LAYOUT)], texture=texture, reach=reach, is_opaque=is_opaque)


def box_layer(boxes: Iterable[Boxes]) -> Layer:
    """One layer for several items."""
    return stamp_layer(
        [stamps((b.left, b.bottom, b.width, b.height), b.color, opacity=b.opacity) for b in boxes]
    )


def photo_layer(photo: Photo) -> Layer:
    """The layer of a photo."""
    height, width, _ = photo.pixels.shape
    return stamp_layer([stamps((photo.left, photo.bottom, width, height), _UNTINTED)], photo.pixels)


def _on_page(rows: Stamps, page: Region) -> Stamps:
    """What is left of each rectangle whose texels lie on a page."""
    left, bottom, width, height, u, v, *rgba = rows.T
    first_u, stop_u = np.clip([u, u + width], page.left, page.left + page.width)
    first_v, stop_v = np.clip([v, v + height], page.row, page.row + page.height)
    box = left + (first_u - u), bottom + height - (stop_v - v), stop_u - first_u, stop_v - first_v
    cropped = table(*box, first_u - page.left, first_v - page.row, *rgba)
    return cropped[(stop_u > first_u) & (stop_v > first_v)]


def in_pages(layer: Layer, side: int) -> Iterator[Layer]:
    """A layer; or, if it stamps a texture of more than `side` px, one for each page of that."""
    (rows, layout), *_ = layer.streams
    if layer.texture is None or layout != _LAYOUT or max(layer.texture.shape) <= side:
        yield layer
        return
    height, width, _ = layer.texture.shape
    for row, left in itertools.product(range(0, height, side), range(0, width, side)):
        page = Region(left, row, min(side, width - left), min(side, height - row))
        if len(cropped := _on_page(rows, page)):
            yield replace(layer, streams=[Stream(cropped, layout)], page=page, reach=None)
