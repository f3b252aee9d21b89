"""Text as glyphs copied from an atlas, so that thousands of labels cost one draw call."""

import functools
import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints, Pixels, members
from ..picture.fonts import Glyph, Typeface
from ..picture.items import Text
from .layer import Layer
from .stamps import Stamps, stamp_layer, stamps

_ATLAS_WIDTH = 2048


class _Glyphs(NamedTuple):
    """Glyphs as columns: each one's box from the pen, its top left texel, and its advance."""

    left: Floats
    bottom: Floats
    width: Floats
    height: Floats
    u: Floats
    v: Floats
    advance: Floats


class _Atlas(NamedTuple):
    texture: Pixels
    codes: Ints  # of its characters, sorted
    metrics: Floats  # a row for each, in the order of the fields of _Glyphs


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<i4")


def _turned(glyph: Glyph) -> Glyph:
    """A quarter turn anticlockwise about the pen."""
    top = glyph.bottom + len(glyph.coverage)
    return Glyph(np.rot90(glyph.coverage), -top, glyph.left, glyph.advance)


@functools.lru_cache(32)
def _atlas(face: Typeface, characters: str, *, is_turned: bool) -> _Atlas:
    """The glyphs in a grid of equal cells."""
    glyphs = [face.glyph(character) for character in characters]
    if is_turned:
        glyphs = list(map(_turned, glyphs))
    cell_height, cell_width = np.max([(1, 1), *(glyph.coverage.shape for glyph in glyphs)], axis=0)
    across = max(min(_ATLAS_WIDTH // cell_width, len(glyphs)), 1)
    down = len(glyphs) // across + 1
    coverage = np.zeros((down * cell_height, across * cell_width), np.uint8)
    metrics = np.empty((len(glyphs), len(_Glyphs._fields)))
    for number, glyph in enumerate(glyphs):
        u, v = number % across * cell_width, number // across * cell_height
        height, width = glyph.coverage.shape
        coverage[v : v + height, u : u + width] = glyph.coverage
        metrics[number] = glyph.left, glyph.bottom, width, height, u, v, glyph.advance
    return _Atlas(coverage[..., None].repeat(4, axis=2), _codes(characters), metrics)


def _stamps(text: Text, atlas: _Atlas) -> Stamps:
    """Sets the texts end to end on one line, and copies each label's stretch of it into place."""
    line = atlas.metrics[atlas.codes.searchsorted(_codes("".join(text.texts)))]
    pen = np.append(0, _Glyphs(*line.T).advance.cumsum())
    lengths = np.fromiter(map(len, text.texts), np.int64, len(text.texts))
    choice = slice(None) if text.choice is None else text.choice
    stop = lengths.cumsum()[choice]
    start = stop - lengths[choice]

    # A label moves to a whole pixel as one, or its letters would round different ways.
    anchor = pen[start] + text.align * (pen[stop] - pen[start])
    along, across = (text.y, text.x) if text.is_turned else (text.x, text.y)
    shift, baseline = np.rint(along - anchor), np.rint(across + np.zeros(len(anchor)))
    label, letter = members(start, stop)
    glyphs = _Glyphs(*line[letter].T)
    pens = shift[label] + np.rint(pen[letter]), baseline[label]
    x, y = pens[::-1] if text.is_turned else pens
    box = x + glyphs.left, y + glyphs.bottom, glyphs.width, glyphs.height
    return stamps(box, text.color, (glyphs.u, glyphs.v))


def text_layer(texts: Sequence[Text]) -> Layer:
    """One layer for several items of one typeface and direction."""
    characters = set("".join("".join(text.texts) for text in texts))
    if characters.issubset(string.digits):  # one atlas then serves every value of a counter
        characters = set(string.digits)
    atlas = _atlas(texts[0].face, "".join(sorted(characters)), is_turned=texts[0].is_turned)
    return stamp_layer([_stamps(text, atlas) for text in texts], atlas.texture)
