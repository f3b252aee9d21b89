"""Reads lyrics: lines such as `12: one/two//three`, whose cells divide a bar evenly."""

import re
from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Floats
from .._files import InputFile, read_at_most
from .._text import decode

_LINE = re.compile(r"\s*([0-9]{1,9}):[ \t](.*)")


class Lyrics(NamedTuple):
    """Words in order, each at a bar with its fraction."""

    bars: Floats
    words: list[str]


def _text(file: InputFile) -> str:
    with file.open() as content:
        data = read_at_most(content, limits.MAX_LYRICS_BYTES)
    if len(data) > limits.MAX_LYRICS_BYTES:
        raise ValueError(f"they are larger than the limit of {limits.MAX_LYRICS_BYTES >> 10} KiB")
    if (decoded := decode(data)) is None:
        raise ValueError("they are not text in UTF-8, UTF-16 or Shift-JIS")
    return decoded.text


def read_lyrics(file: InputFile) -> Lyrics:
    """Other lines are ignored, and an empty cell is a rest."""
    try:
        text = _text(file)
        lines = list(filter(None, map(_LINE.match, text.splitlines())))
        if text.strip() and not lines:
            raise ValueError("no line has the form `12: one/two//three`")
    except ValueError as error:
        raise ValueError(f"the lyrics {file} cannot be used: {error}") from None
    placed: list[tuple[float, str]] = []
    for line in lines:
        bar, cells = int(line[1]), [cell.strip() for cell in line[2].split("/")]
        placed += [(bar + number / len(cells), word) for number, word in enumerate(cells) if word]
    placed.sort()
    return Lyrics(np.array([bar for bar, _ in placed]), [word for _, word in placed])
