"""Splits Arcaea's AFF text into its header and tables of statements."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints
from ..charts.problems import ChartError
from .origin import check_count

LATEST = 1e13  # milliseconds. Charters end traces weeks after the song.

_DIVIDER = re.compile(r"^[^\S\n]*+-[^\S\n]*+$", re.MULTILINE)
_TOKEN = re.compile(
    r"""((?:\s++|//[^\n]*+)*+)                    # what lies before it
        (?: (\w*+) [^\S\n]*+                      # a name
            \( ((?:[^()"\n]++|"[^"\n]*+")*+) \)   # its arguments
            (?: [^\S\n]*+ \[ ([^]\n]*+) \] )?          # an arc's taps
            (?: [^\S\n]*+ ; | (\s*+ \{) )?       # or the start of a group
          | (\}) [^\S\n]*+ ;?                     # the end of a group
          | (.++) | \Z )                          # or else the rest, which is no statement
    """,
    re.VERBOSE | re.DOTALL,
)


class Statement(NamedTuple):
    """One as it is written."""

    line: int
    group: int
    arguments: list[str]
    taps: str


class Table:
    """The statements of one name, whose arguments are taken a column at a time."""

    def __init__(self, what: str, rows: Sequence[Statement], fewest: int, most: float) -> None:
        self._what, self.rows = what, rows
        lines, groups, arguments, _ = zip(*rows, strict=True) if rows else ((),) * 4
        self.lines, self.group = np.array(lines, np.int64), np.array(groups, np.int64)
        counts = np.fromiter(map(len, arguments), np.int64, len(rows))
        if (is_wrong := (counts < fewest) | (counts > most)).any():
            row = int(is_wrong.argmax())
            self.fail(row, f"takes {fewest} values, not {counts[row]}")
        self._columns = list(zip(*arguments, strict=False)) or [()] * fewest

    def __len__(self) -> int:
        return len(self.rows)

    def fail(self, row: int, problem: str) -> NoReturn:
        """Refuse the file because of one statement."""
        raise ChartError(f"{self._what} {problem}", int(self.lines[row]))

    def texts(self, place: int) -> Sequence[str]:
        """One argument of each, as written."""
        return self._columns[place]

    def numbers(self, place: int, name: str, limit: float) -> Floats:
        """One argument of each, if all are numbers within ±limit."""
        texts = self._columns[place]
        try:
            values = np.fromiter(map(float, texts), np.float64, len(texts))
        except ValueError:
            values = np.array([as_number(text) for text in texts])
        if not (is_fine := np.abs(values) <= limit).all():
            row = int(is_fine.argmin())
            rule = "not a number" if np.isnan(values[row]) else f"past the limit of ±{limit:,.0f}"
            self.fail(row, f"has the {name} {texts[row].strip()!r:.40}, which is {rule}")
        return values

    def milliseconds(self, place: int) -> Floats:
        """A time of each."""
        return self.numbers(place, "time", LATEST)

    def choices(self, place: int, name: str, known: Sequence[str]) -> Ints:
        """Which of some words one argument of each is."""
        texts = self._columns[place]
        words = {text: text.strip().lower() for text in set(texts)}
        if unknown := {text for text, word in words.items() if word not in known}:
            row = next(row for row, text in enumerate(texts) if text in unknown)
            self.fail(row, f"has the {name} {texts[row]!r:.40}; there are {', '.join(known)}")
        numbers = {text: known.index(word) for text, word in words.items()}
        return np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))


def as_number(text: str) -> float:
    """NaN if it is none."""
    try:
        return float(text)
    except ValueError:
        return math.nan


class Document(NamedTuple):
    """A whole file. Group 0 is the main one."""

    header: dict[str, tuple[int, str]]  # a line and a value, by key in lower case
    statements: defaultdict[str, list[Statement]]  # by name in lower case; a tap's is empty
    is_unplayed: Flags  # of each group


def _header(text: str) -> dict[str, tuple[int, str]]:
    header = {}
    for line, content in enumerate(text.split("\n"), 1):
        key, colon, value = content.partition(":")
        if colon:
            header[key.strip().lower()] = line, value.strip()
        elif content.strip() and not content.lstrip().startswith("//"):
            raise ChartError(f"a header is `Key:value`, not {content.strip()!r:.40}", line)
    return header


def _is_unplayed(attributes: str) -> bool:
    words = re.split("[_,]", re.sub('"[^"]*"', "", attributes))
    return "noinput" in (word.strip().lower() for word in words)


def parse(text: str) -> Document:
    """Raises ChartError for the first thing that is not a statement."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    check_count(text.count("(") + text.count("}"), "statements", limits.MAX_CELLS)
    if not (divider := _DIVIDER.search(text)):
        raise ChartError("the header does not end in a line with `-`")
    first_line = text.count("\n", 0, divider.end()) + 1
    check_count(first_line, "lines in the header", limits.MAX_COMMANDS)
    header, tokens = _header(text[: divider.start()]), _TOKEN.findall(text, divider.end())

    statements: defaultdict[str, list[Statement]] = defaultdict(list)
    is_unplayed, group, opened_at, line = [False], 0, 0, first_line
    for before, name, values, taps, opening, closing, rest in tokens:
        line += before.count("\n")
        if rest:
            raise ChartError(f"this is no statement: {rest.splitlines()[0]!r:.60}", line)
        if closing:
            if not group:
                raise ChartError("this `}` closes no timing group", line)
            group = 0
        elif opening:
            if group or name.lower() != "timinggroup":
                raise ChartError("only a timing group opens a block, and never within one", line)
            group, opened_at = len(is_unplayed), line
            is_unplayed.append(_is_unplayed(values))
            line += opening.count("\n")
        elif name or values:
            statements[name.lower()].append(Statement(line, group, values.split(","), taps))
    if group:
        raise ChartError("this timing group is never closed; is the file cut short?", opened_at)
    return Document(header, statements, np.array(is_unplayed))
