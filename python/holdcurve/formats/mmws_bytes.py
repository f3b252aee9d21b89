"""The versions of MikuMikuWorld's saves, and a cursor over their bytes."""

import struct
from typing import Any, NamedTuple, NoReturn

import numpy as np

from .. import limits
from .._arrays import Floats, Ints
from ..charts.problems import ChartError, Warnings
from .origin import Origin

TICKS_PER_BEAT = 480
WORD = 4  # bytes

_INT, _FLOAT = struct.Struct("<i"), struct.Struct("<f")


class Version(NamedTuple):
    """That of the original editor, of its fork for Chart Cyanvas, and of that one's fork."""

    original: int
    cyanvas: int = 0
    untitled: int = 0

    @property
    def has_layers(self) -> bool:
        """Whether notes and speed changes name their layer, which is a speed group."""
        return self.cyanvas >= 4

    @property
    def has_uniform_notes(self) -> bool:
        """Whether every note has the same ten fields."""
        return self.untitled >= 3


_NEWEST = Version(4, 6, 4)
_NAMES = ("MMWS", "CCMMWS", "UCMMWS")


class Cursor:
    """Reads little-endian fields, up to the `end` of a section."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at, self.end = data, 0, len(data)
        self.section = "header"
        self.warnings = Warnings()
        # Each byte starts a number here, so that fields can be gathered from anywhere.
        self._words = np.ndarray(max(len(data) - WORD + 1, 0), "<i4", data, strides=1)

    def fail(self, problem: str) -> NoReturn:
        """Refuse the file."""
        raise ChartError(f"byte {self.at}, in the {self.section}: {problem}")

    def skip(self, size: int) -> int:
        """Move on, and return the place that was left."""
        if size > self.end - self.at:
            self.fail("the file is cut short or corrupt")
        self.at += size
        return self.at - size

    def integer(self) -> int:
        """The next int32."""
        return _INT.unpack_from(self.data, self.skip(WORD))[0]

    def number(self) -> float:
        """The next float32."""
        return _FLOAT.unpack_from(self.data, self.skip(WORD))[0]

    def text(self) -> str:
        """The next string, which a NUL ends."""
        if (stop := self.data.find(0, self.at, self.end)) < 0:
            self.fail("a text has no end, so the file is cut short or corrupt")
        try:
            text = self.data[self.at : stop].decode()
        except UnicodeDecodeError:
            self.fail("a text is not UTF-8")
        self.at = stop + 1
        return text

    def count(self, size: int) -> int:
        """The length of a list whose records take at least `size` bytes each."""
        count = self.integer()
        if not 0 <= count * size <= self.end - self.at or count > limits.MAX_CELLS:
            room, self.at = self.end - self.at, self.at - WORD
            if 0 <= count * size <= room:
                self.fail(f"a count of {count:,} is past the limit of {limits.MAX_CELLS:,}")
            self.fail(
                f"a count of {count:,} does not fit the {room:,} bytes that are left, so the file "
                "is cut short or corrupt"
            )
        return count

    def records(self, size: int) -> Ints:
        """Move past a list, and return where each of its records lies."""
        count = self.count(size)
        return np.arange(self.skip(count * size), self.at, size)

    def integers_at(self, places: Ints) -> Ints:
        """The int32 at each of some places that were passed."""
        return self._words[places].astype(np.int64)

    def numbers_at(self, places: Ints) -> Floats:
        """The same for float32."""
        words: np.ndarray[Any, Any] = self._words[places]
        with np.errstate(invalid="ignore"):  # a corrupt one may be a signalling NaN
            return words.view("<f4").astype(np.float64)

    def origin(self, places: Ints) -> Origin:
        """Of the records at some places."""
        return Origin(places, "byte {}".format, self.warnings)


def read_version(cursor: Cursor) -> Version:
    """From the signature at the file's start."""
    match cursor.text():
        case "MMWS":
            version = Version(cursor.integer())
        case "CCMMWS":
            original, cyanvas = struct.unpack_from("<HH", cursor.data, cursor.skip(WORD))
            version = Version(original, max(cyanvas, 1))
        case "UCMMWS":
            version = _NEWEST._replace(untitled=cursor.integer())
            if version.untitled < 1:
                cursor.fail(f"there is no UCMMWS version {version.untitled}")
        case other:
            raise ChartError(f"{other} saves cannot be read; export this one as .unchmmws or USC")
    for name, number, newest in zip(_NAMES, version, _NEWEST, strict=True):
        if number > newest:
            raise ChartError(
                f"this save is {name} version {number}; the newest that can be read is {newest}"
            )
    if version.original < 1:
        cursor.fail(f"there is no MMWS version {version.original}")
    return version
