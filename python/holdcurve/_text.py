"""Bytes to text, and anyone's text made safe to show."""

import codecs
import re
from typing import NamedTuple

# Control characters, line separators, those that reorder text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def printable(text: str) -> str:
    """`text` with control characters and line breaks replaced, so it is safe in a terminal."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


class Decoded(NamedTuple):
    """Text, and whether Shift-JIS had to be assumed for it."""

    text: str
    is_guessed: bool = False


def decode(data: bytes, encoding: str | None = None) -> Decoded | None:
    """The text in `encoding`; by default in UTF-8, marked UTF-16 or Shift-JIS, or else None.

    A byte-order mark outranks a code page, so one `encoding` serves a folder of mixed files.
    """
    if encoding and (encoding.startswith("utf") or not data.startswith(_MARKS)):
        return Decoded(data.decode(encoding).lstrip("\ufeff"))
    from charset_normalizer import from_bytes  # the command line's --help has no need of it

    usual = ["utf_8", "utf_16", "cp932"]
    matches = from_bytes(data, steps=1, threshold=1, cp_isolation=usual, preemptive_behaviour=False)
    # Text that is valid UTF-8 is UTF-8, even where Shift-JIS would look more like a language.
    if (match := min(matches, key=lambda m: m.encoding == "cp932", default=None)) is None:
        return None
    return Decoded(str(match).lstrip("\ufeff"), is_guessed=match.encoding == "cp932")
