"""Draws Pictures."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from .._arrays import Pixels
from ..picture.items import Boxes, Bursts, Item, Marks, Photo, Picture, Ribbons, Strokes, Text
from ..picture.strokes import as_ribbons
from ..picture.view import Size
from ..themes import rgb
from . import tiles
from .bursts import burst_layer
from .changes import Changes, Patch
from .layer import Layer, Tile
from .marks import mark_layer
from .ribbons import ribbon_layers
from .stamps import box_layer, photo_layer
from .text import text_layer

_Batch = tuple[Item, ...]


def _batches(items: Iterable[Item]) -> list[_Batch]:
    """Neighbours that one draw call can serve: boxes, or text of one typeface and direction."""

    def batch_of(item: Item) -> object:
        if isinstance(item, Text):
            return item.face, item.is_turned
        return (Boxes, item.opacity == 1) if isinstance(item, Boxes) else item

    return [tuple(batch) for _, batch in itertools.groupby(items, batch_of)]


def _batch_layers(batch: _Batch) -> list[Layer]:
    match first := batch[0]:
        case Boxes():
            return [box_layer(item for item in batch if isinstance(item, Boxes))]
        case Text():
            return [text_layer([item for item in batch if isinstance(item, Text)])]
        case Photo():
            return [photo_layer(first)]
        case Marks():
            return [mark_layer(first)]
        case Bursts():
            return [burst_layer(first)]
        case Strokes():
            return list(ribbon_layers(as_ribbons(first)))
        case Ribbons():
            return list(ribbon_layers(first))


def layers_of(items: Iterable[Item]) -> list[Layer]:
    """The draw calls of some items, in order."""
    return [layer for batch in _batches(items) for layer in _batch_layers(batch)]


def bands(picture: Picture) -> Iterator[Pixels]:
    """A picture of any size as opaque (rows, width, 4) bands, from the top."""

    def is_same_in_every_row(item: Item) -> bool:
        match item:
            case Boxes(bottom=int(bottom), height=int(height)):
                return (bottom, height) == (0, picture.size.height)
        return False

    stripes = list(itertools.takewhile(is_same_in_every_row, picture.items))
    others = picture.items[len(stripes) :]
    return tiles.bands(picture.size, rgb(picture.background), layers_of(stripes), layers_of(others))


def changes(backdrop: Picture, overlays: Iterable[Sequence[Item]]) -> Iterator[list[Patch]]:
    """The backdrop under each list of items in turn, as the patches that it has for the last.

    The backdrop is drawn once. An item that the last frame had too is not prepared again.
    """
    whole = Tile(0, 0, *backdrop.size)
    still = tiles.still(whole, rgb(backdrop.background), layers_of(backdrop.items))

    def drawings() -> Iterator[tiles.Drawing]:
        ready: dict[_Batch, list[Layer]] = {}
        touched = Changes(backdrop.size)
        for items in overlays:
            batches = _batches(items)
            ready = {batch: ready.get(batch) or _batch_layers(batch) for batch in batches}
            layers = [layer for batch in batches for layer in ready[batch]]
            yield tiles.Drawing(still, whole, layers, touched.next(items))

    yield from tiles.stream(backdrop.size, drawings())


def frames(size: Size, all_patches: Iterable[list[Patch]]) -> Iterator[Pixels]:
    """Those changes as whole frames of opaque (height, width, 4) pixels."""
    frame = np.empty((size.height, size.width, 4), np.uint8)
    for patches in all_patches:
        for patch in patches:
            patch.paste_into(frame)
        yield frame.copy()
