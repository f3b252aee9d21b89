"""The values in SUS commands: texts, numbers and two-character ids."""

import functools
import math
import re
import unicodedata

from .._arrays import Ints
from ..charts.problems import ChartError

SMALLEST = 1e-6  # tempo or bar length

_QUOTED = re.compile(r'["“](.*?)["”]\s*+(?://.*)?', re.DOTALL)
_ID_LETTERS = 0x1680
_LONGEST_NUMBER = 100  # characters beyond ASCII, for which normalising takes quadratic time


def unquoted(value: str) -> str:
    """The value without its spaces and quotation marks, or a comment after those."""
    value = value.strip()
    quoted = _QUOTED.fullmatch(value) if value.startswith(('"', "“")) else None
    return quoted[1] if quoted else value


def number(text: str, what: str, line: int, limit: float) -> float:
    """A number within ±limit. It may be quoted, full-width or followed by a comment."""
    digits = text.partition("//")[0].strip()
    if not digits.isascii() and len(digits) <= _LONGEST_NUMBER:
        digits = unicodedata.normalize("NFKC", digits).partition("//")[0]
    try:
        value = float(unquoted(digits))
    except ValueError:
        value = math.nan
    if not abs(value) <= limit:
        shown = f"{text.strip()[:40]!r:.40}"
        raise ChartError(f"{what} must be a number within ±{limit:,.0f}, not {shown}", line)
    return value


class Ids:
    """Two base-36 digits. Editors that run out of those use other letters, numbered after them."""

    def __init__(self, scanned: Ints) -> None:
        """From the scanner's rows of hc_group_line, whose ids have their numbers already."""
        self._scanned = scanned

    @functools.cached_property
    def _others(self) -> dict[str, int]:
        return {
            "".join(map(chr, divmod(letters, _ID_LETTERS))): group
            for _, group, _, letters in self._scanned.tolist()
            if letters
        }

    def of(self, text: str, line: int) -> int:
        """The number of an id."""
        if not 1 <= len(text := unquoted(text.partition("//")[0])) <= 2:
            raise ChartError(f"expected two letters or digits, not {text!r:.40}", line)
        if text.isascii() and text.isalnum():
            return int(text, 36)
        return self._others.setdefault(text, 36**2 + len(self._others))
