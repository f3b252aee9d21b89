"""Draws a picture of any size as bands of tiles, one band ahead of whoever consumes them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import moderngl
import numpy as np

from .._checks import Pixels
from . import context
from .layer import Layer, Tile
from .painter import Painter

_Result = TypeVar("_Result")

BAND_PIXELS = 2_000_000  # few enough that a band is still in cache when it is read and encoded
MAX_TILE_WIDTH = 16384


def one_ahead(jobs: Iterable[Callable[[Painter], _Result]]) -> Iterator[_Result]:
    """The results of jobs, each yielded while the next one runs."""
    pending: Future[_Result] | None = None
    for job in jobs:
        previous, pending = pending, context.submit(job)
        if previous:
            yield previous.result()
    if pending:
        yield pending.result()


def read_pixels(target: moderngl.Framebuffer) -> Pixels:
    """The target's viewport as RGBA, in OpenGL's order of rows."""
    port = target.viewport
    pixels = np.empty((port[3], port[2], 4), np.uint8)
    target.read_into(pixels, port, components=4)
    return pixels


def bands(
    size: tuple[int, int], background: Sequence[float], layers: Sequence[Layer]
) -> Iterator[Pixels]:
    """The picture as opaque (rows, width, 4) bands, from the top."""
    width, height = size
    rows = int(np.clip(BAND_PIXELS // width, 1, height))

    def prepare(painter: Painter) -> moderngl.Framebuffer:
        return painter.target(min(width, MAX_TILE_WIDTH, painter.max_size), min(rows, painter.max_size))

    def draw(band: Tile, near: list[Layer], painter: Painter) -> Pixels:
        tiles = []
        for left in range(0, width, target.width):
            tile = band._replace(left=left, width=min(target.width, width - left))
            target.viewport = 0, 0, tile.width, tile.height
            target.clear(*background, 1)
            painter.paint(target, near, tile, top_first=True)
            tiles.append(read_pixels(target))
        return tiles[0] if len(tiles) == 1 else np.hstack(tiles)

    target = context.run(prepare)
    tops = range(height, 0, -target.height)
    cuts = (Tile(0, max(top - target.height, 0), width, min(top, target.height)) for top in tops)
    yield from one_ahead(partial(draw, b, [layer.within(b) for layer in layers]) for b in cuts)
