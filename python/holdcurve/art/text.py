"""Text as glyphs copied from an atlas, so that thousands of labels cost one draw call."""

import functools
import os
import threading
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image, ImageDraw, ImageFont

from .._arrays import Floats, Ints, Pixels, expand
from ..charts.problems import printable
from ..gl.layer import Layer, table
from ..gl.stamps import stamp_layer
from ..themes import Color

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_ATLAS_WIDTH = 2048
_LONGEST = 200  # characters of a title
_SMALLEST_SHARE = 0.6  # of its size that a long line shrinks to before it is cut


class Labels(NamedTuple):
    """Texts of one colour and alignment, with the x and baseline of each."""

    texts: Sequence[str]
    x: Any
    y: Any
    color: Color
    align: float = LEFT
    choice: Ints | None = None  # which of `texts` each label shows; by default, each in turn


class _Glyph(NamedTuple):
    coverage: Pixels
    left: int
    bottom: int
    advance: float


class Typeface:
    """One font at one size in pixels."""

    def __init__(self, path: str, size: int) -> None:
        try:
            self._font = ImageFont.FreeTypeFont(path, size, layout_engine=ImageFont.Layout.BASIC)
        except OSError as error:
            raise ValueError(f"{path} is not a font: {error}") from None
        self._lock = threading.Lock()  # a FreeType face serves one thread at a time
        self._glyph = functools.lru_cache(1024)(self._draw_glyph)
        self._atlas = functools.lru_cache(4)(self._build_atlas)

    def _draw_glyph(self, character: str) -> _Glyph:
        with self._lock:
            left, top, right, bottom = map(int, self._font.getbbox(character, anchor="ls"))
            image = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(image).text((-left, -top), character, 255, self._font, anchor="ls")
            return _Glyph(np.asarray(image), left, -bottom, self._font.getlength(character))

    def _build_atlas(self, characters: str) -> tuple[Pixels, Floats]:
        """The texture, and each character's left, bottom, width, height, texel and advance."""
        glyphs = [self._glyph(character) for character in characters]
        cell = np.max([(1, 1), *(glyph.coverage.shape for glyph in glyphs)], axis=0)
        across = int(np.clip(_ATLAS_WIDTH // cell[1], 1, max(len(glyphs), 1)))
        texture = np.zeros(((len(glyphs) // across + 1) * cell[0], across * cell[1]), np.uint8)
        metrics = np.empty((len(glyphs), 7))
        for i, (coverage, left, bottom, advance) in enumerate(glyphs):
            (v, u), (height, width) = cell * divmod(i, across), coverage.shape
            texture[v : v + height, u : u + width] = coverage
            metrics[i] = left, bottom, width, height, u, v, advance
        return texture[..., None].repeat(4, axis=2), metrics

    def width(self, text: str) -> float:
        """How wide a text is."""
        with self._lock:
            return sum(map(self._font.getlength, text))

    def layer(self, *groups: Labels) -> Layer:
        """The layer that draws these labels."""
        characters = "".join(sorted({*"".join("".join(group.texts) for group in groups)}))
        texture, metrics = self._atlas(characters)
        alphabet = np.frombuffer(characters.encode("utf-32-le"), np.uint32)
        parts = []
        for texts, x, y, color, align, choice in groups:
            lengths = np.fromiter(map(len, texts), np.int64, len(texts))
            codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
            lefts, bottoms, *source, advances = metrics[alphabet.searchsorted(codes)].T
            starts, pen = lengths.cumsum() - lengths, np.append(0, advances.cumsum())
            shift = pen[starts] + align * (pen[starts + lengths] - pen[starts])
            choice = np.arange(len(texts)) if choice is None else choice
            label, place = expand(lengths[choice])
            at = starts[choice][label] + place
            # A label moves to a whole pixel as one, or its letters would round different ways.
            left = np.rint(x - shift[choice])[label] + np.rint(pen[at]) + lefts[at]
            bottom = np.rint(np.broadcast_to(y, len(choice)))[label] + bottoms[at]
            parts.append(table(left, bottom, *(column[at] for column in source), *color, 1))
        return stamp_layer(parts, texture)


@functools.lru_cache(32)
def _typeface(path: str, size: int, _changed_at: int) -> Typeface:
    return Typeface(path, size)


def typeface(font: str | None, size: float) -> Typeface:
    """A font file, or by default Noto Sans CJK, at about this size."""
    changed_at = os.stat(font).st_mtime_ns if font else 0  # noqa: PTH116
    return _typeface(font or str(FONT_PATH), max(round(size), 4), changed_at)


def fitted_line(font: str | None, size: float, room: float, line: Labels) -> Layer:
    """One line of anyone's text, shrunk and then cut until it fits in `room` pixels."""
    text = unicodedata.normalize("NFC", printable(line.texts[0][:_LONGEST]))
    smallest, face = _SMALLEST_SHARE * size, typeface(font, size)
    while (width := face.width(text)) > room and size > smallest:
        size = max(min(size * room / width, size - 1), smallest)
        face = typeface(font, size)
    if width > room:
        ends = np.cumsum([face.width(character) for character in text])
        text = text[: ends.searchsorted(room - face.width("…"))] + "…"
    return face.layer(line._replace(texts=[text]))
