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


def still(painter: Painter, tile: Tile, background: Sequence[float], layers: Sequence[Layer]) -> moderngl.Framebuffer:
    """A tile that is drawn once, because copying it is cheaper than even clearing."""
    target = painter.target(tile.width, tile.height)
    target.clear(*background, 1)
    painter.paint(target, layers, tile, top_first=True)
    return target


def draw_over(
    backdrop: moderngl.Framebuffer, target: moderngl.Framebuffer, tile: Tile, layers: Sequence[Layer], painter: Painter
) -> Pixels:
    """The pixels of a tile: a still, and layers over it."""
    painter.context.copy_framebuffer(target, backdrop)
    target.viewport = 0, 0, tile.width, tile.height
    painter.paint(target, layers, tile, top_first=True)
    return read_pixels(target)


def bands(
    size: tuple[int, int], background: Sequence[float], stripes: Layer, layers: Sequence[Layer]
) -> Iterator[Pixels]:
    """The picture as opaque (rows, width, 4) bands, from the top.

    `stripes` lies under the layers, and is the same in every row.
    """
    width, height = size

    def prepare(painter: Painter) -> tuple[moderngl.Framebuffer, dict[int, moderngl.Framebuffer]]:
        across = min(width, MAX_TILE_WIDTH, painter.max_size)
        rows = int(np.clip(BAND_PIXELS // width, 1, min(height, painter.max_size)))
        tiles = (Tile(left, 0, across, rows) for left in range(0, width, across))
        return painter.target(across, rows), {t.left: still(painter, t, background, [stripes]) for t in tiles}

    def draw(band: Tile, near: list[Layer], painter: Painter) -> Pixels:
        tiles = (band._replace(left=left, width=min(target.width, width - left)) for left in stills)
        parts = [draw_over(stills[tile.left], target, tile, near, painter) for tile in tiles]
        return parts[0] if len(parts) == 1 else np.hstack(parts)

    target, stills = context.run(prepare)
    tops = range(height, 0, -target.height)
    cuts = (Tile(0, max(top - target.height, 0), width, min(top, target.height)) for top in tops)
    yield from one_ahead(partial(draw, b, [layer.within(b) for layer in layers]) for b in cuts)
