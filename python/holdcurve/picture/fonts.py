"""Fonts, tried in turn for each character, and the glyphs that they give."""

from __future__ import annotations

import functools
import io
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import font_roboto
import noto_cjk_sans_jp_regular
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .._arrays import Pixels
from .._files import InputFile

# Noto has Japanese, Chinese and Korean, but lacks letters of Polish, Turkish and Czech.
_BUILT_IN = (
    InputFile(Path(noto_cjk_sans_jp_regular.FONT_PATH)),
    InputFile(Path(font_roboto.Roboto)),
)
_NO_CHARACTER = "\uffff"  # so every font draws its box for it
_PROBE_SIZE = 32  # large enough that no letter looks just like that box
_SMALLEST_SIZE = 4


class Glyph(NamedTuple):
    """A character's pixels, and where they lie from the pen on the baseline."""

    coverage: Pixels
    left: int
    bottom: int
    advance: float


class _Face:
    """One font file at one size."""

    def __init__(self, file: InputFile, size: int) -> None:
        source = file.path if file.content is None else io.BytesIO(file.content)
        try:
            self._font = ImageFont.FreeTypeFont(source, size, layout_engine=ImageFont.Layout.BASIC)
        except OSError as error:
            raise ValueError(f"{file} is not a font with outlines: {error}") from None
        self._lock = threading.Lock()  # a FreeType face serves one thread at a time

    @property
    def family(self) -> str:
        return self._font.getname()[0] or ""

    def advance(self, character: str) -> float:
        with self._lock:
            return self._font.getlength(character)

    def glyph(self, character: str) -> Glyph:
        with self._lock:
            left, top, right, bottom = map(int, self._font.getbbox(character, anchor="ls"))
            image = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(image).text((-left, -top), character, 255, self._font, anchor="ls")
        return Glyph(np.asarray(image), left, -bottom, self.advance(character))

    @functools.cached_property
    def _box(self) -> Glyph:
        return self.glyph(_NO_CHARACTER)

    def has(self, character: str) -> bool:
        if self.advance(character) != self._box.advance:
            return True
        return not np.array_equal(self.glyph(character).coverage, self._box.coverage)


class Fonts:
    """A user's font files, and then the built-in ones. Get one from `fonts_of`."""

    def __init__(self, files: Sequence[InputFile]) -> None:
        self._files = (*files, *_BUILT_IN)
        self._face = functools.lru_cache(64)(_Face)
        self._typeface = functools.lru_cache(32)(functools.partial(Typeface, self))
        self._file_with = functools.lru_cache(4096)(self._find_file_with)
        for file in files:
            self._face(file, _PROBE_SIZE)  # so that a bad one is refused at once

    def _find_file_with(self, character: str) -> InputFile | None:
        return next((f for f in self._files if self._face(f, _PROBE_SIZE).has(character)), None)

    def own_families(self) -> list[str]:
        """The names of the user's fonts."""
        return [self._face(file, _PROBE_SIZE).family for file in self._files[: -len(_BUILT_IN)]]

    def lack(self, text: str) -> set[str]:
        """The characters of a text that no font has."""
        return {character for character in set(text) if self._file_with(character) is None}

    def face_for(self, character: str, size: int) -> _Face:
        """The first font that has a character; or the very first, which draws a box."""
        return self._face(self._file_with(character) or self._files[0], size)

    def at(self, size: float) -> Typeface:
        """The fonts at about this size in pixels."""
        return self._typeface(max(round(size), _SMALLEST_SIZE))


class Typeface:
    """Fonts at one size."""

    def __init__(self, fonts: Fonts, size: int) -> None:
        self.fonts, self.size = fonts, size
        self.glyph = functools.lru_cache(1024)(lambda c: fonts.face_for(c, size).glyph(c))
        self.advance = functools.lru_cache(1024)(lambda c: fonts.face_for(c, size).advance(c))

    def width(self, text: str) -> float:
        """How wide a text is, in pixels."""
        return sum(map(self.advance, text))


@functools.lru_cache(4)
def _fonts(files: tuple[InputFile, ...], _changed_at: tuple[int, ...]) -> Fonts:
    return Fonts(files)


def fonts_of(files: Sequence[InputFile] | None) -> Fonts:
    """The Fonts of these files, kept for the next picture unless a file changes."""
    on_disk = (file.path for file in files or () if file.content is None)
    return _fonts(tuple(files or ()), tuple(path.stat().st_mtime_ns for path in on_disk))
