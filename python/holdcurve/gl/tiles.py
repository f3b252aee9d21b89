"""Draws a stream of tiles, be they frames or the parts of one large picture, ahead of their use."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import moderngl
import numpy as np

from .._arrays import Pixels
from ..picture.view import Size
from ..themes import Rgb
from . import context, transfers
from .changes import Patch
from .layer import Layer, Region, Tile
from .painter import Painter

BAND_PIXELS = 750_000  # few enough that a band is still in cache when it is read and encoded
MAX_TILE_WIDTH = 16384
_AHEAD = 3
_LAID_OUT_AT_A_TIME = 24


class Drawing(NamedTuple):
    """A tile: a copy of a still, and what goes over it. Only its `regions` are wanted."""

    still: moderngl.Framebuffer
    tile: Tile
    layers: Sequence[Layer]
    regions: Sequence[Region]


def still(tile: Tile, background: Rgb, layers: Sequence[Layer]) -> moderngl.Framebuffer:
    """A tile that is drawn once, because copying it is cheaper than even clearing."""

    def draw(painter: Painter) -> moderngl.Framebuffer:
        target = painter.target(tile.width, tile.height)
        target.clear(*background, 1)
        painter.paint(target, layers, tile, top_first=True)
        return target

    return context.run(draw)


def _keep_freed_memory() -> None:
    """glibc keeps twice the largest block that it has seen freed, and gives back all beyond that.

    With only bands to go by it would give each picture fresh pages, at a tenth of its time.
    """
    np.empty((_AHEAD + 3, BAND_PIXELS, 4), np.uint8)


def _laid_out_ahead(drawings: Iterator[Drawing]) -> Iterator[Drawing]:
    """Pixels sweep the caches, so laying out many tiles in a row is several times faster."""
    while some := list(itertools.islice(drawings, _LAID_OUT_AT_A_TIME)):
        yield from some


def stream(size: Size, drawings: Iterator[Drawing]) -> Iterator[list[Patch]]:
    """The regions of each drawing, whose still has this size. The next are drawn meanwhile."""
    _keep_freed_memory()
    target = context.run(lambda painter: painter.target(*size))

    def draw(drawing: Drawing, painter: Painter) -> list[Patch]:
        transfers.copy(drawing.still, target, drawing.regions)
        target.viewport = 0, 0, drawing.tile.width, drawing.tile.height
        painter.paint(target, drawing.layers, drawing.tile, top_first=True)
        return [Patch(r.left, r.row, transfers.read(target, r)) for r in drawing.regions]

    pending: deque[Future[list[Patch]]] = deque()
    for drawing in _laid_out_ahead(drawings):
        pending.append(context.submit(partial(draw, drawing)))
        if len(pending) > _AHEAD:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def bands(
    size: Size,
    background: Rgb,
    stripes: Sequence[Layer],
    layers: Sequence[Layer],
) -> Iterator[Pixels]:
    """A picture of any size as opaque (rows, width, 4) bands, from the top.

    `stripes` lie under the layers, and are the same in every row.
    """
    (width, height), largest = size, context.run(lambda painter: painter.max_size)
    across = min(width, MAX_TILE_WIDTH, largest)
    rows = max(min(BAND_PIXELS // width, height, largest), 1)
    stills = {
        x: still(Tile(x, 0, across, rows), background, stripes) for x in range(0, width, across)
    }

    def drawings() -> Iterator[Drawing]:
        for top in range(height, 0, -rows):
            band = Tile(0, max(top - rows, 0), width, min(top, rows))
            near = [part for layer in layers if (part := layer.within(band))]
            for left, backdrop in stills.items():
                tile = band._replace(left=left, width=min(across, width - left))
                yield Drawing(backdrop, tile, near, [Region(0, 0, tile.width, tile.height)])

    tiles = (whole.pixels for (whole,) in stream(Size(across, rows), drawings()))
    while parts := list(itertools.islice(tiles, len(stills))):
        yield parts[0] if len(parts) == 1 else np.hstack(parts)
