"""Fits a line of anyone's text into the room that there is."""

import itertools
import re
import unicodedata
from dataclasses import replace

from .._text import printable
from .fonts import Typeface
from .items import Text

_LONGEST = 200  # characters
_SMALLEST_SHARE = 0.6  # of its size that a long line shrinks to before it is cut
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def _drawable(text: str) -> str:
    """Without the characters that only steer others, such as joiners, and that have no glyph."""
    text = _VARIATION_SELECTORS.sub("", unicodedata.normalize("NFC", printable(text[:_LONGEST])))
    return "".join(character for character in text if unicodedata.category(character) != "Cf")


def cut_to_fit(text: str, face: Typeface, room: float) -> str:
    """As much of a text as fits in `room` pixels."""
    text = _drawable(text)
    if face.width(text) <= room:
        return text
    ends = itertools.accumulate(map(face.advance, text))
    return text[: sum(end < room - face.width("…") for end in ends)] + "…"


def fitted(line: Text, room: float) -> Text:
    """A Text of one label, shrunk and then cut until it fits in `room` pixels."""
    text, face, size = _drawable(line.texts[0]), line.face, float(line.face.size)
    smallest = _SMALLEST_SHARE * size
    while (width := face.width(text)) > room and size > smallest:
        size = max(min(size * room / width, size - 1), smallest)
        face = face.fonts.at(size)
    return replace(line, texts=[cut_to_fit(text, face, room)], face=face)
