"""Splits Arcaea's AFF text into its header and tables of statements. csrc/support/aff.c scans."""

import re
from collections.abc import Sequence
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from .. import _core, limits
from .._arrays import Flags, Floats, Ints
from ..charts.problems import ChartError
from .origin import check_count

LATEST = 1e13  # milliseconds. Charters end traces weeks after the song.

CURVES = ("s", "b", "si", "so", "sisi", "siso", "sosi", "soso")
ARC_KINDS = ("false", "true", "designant")
_NAMES = ("", "arc", "timing", "hold", "arctap", "scenecontrol", "timinggroup")
_SKIPPED_NAMES = ("camera", "include", "fragment", "flick")
_WORDS = (*_NAMES, *CURVES, *ARC_KINDS, "hidegroup", *_SKIPPED_NAMES)
_DECIMAL_NUMBER = -3
_STATEMENT = np.dtype(  # an hc_statement
    [
        ("number", np.float64, 10),
        ("word", np.int32, 10),
        *((name, np.int32) for name in ("name", "count", "line", "group", "parent")),
        *((name, np.int32) for name in ("start", "end", "opens")),
    ]
)
_FAULTS = (
    "",
    "this line is no whole statement",
    "a timing group lies within another",
    "this `}` closes no timing group",
    "this timing group is never closed; is the file cut short?",
)
_DIVIDER = re.compile(rb"(?<![^\r\n])[ \t]*+-[ \t]*+(?![^\r\n])")


class Table:
    """Some statements, whose values are taken a column at a time."""

    def __init__(self, what: str, rows: NDArray[np.void], text: bytes) -> None:
        self._what, self._rows, self._text = what, rows, text
        self.lines, self.group, self.parent, self.counts = (
            rows[name].astype(np.int64) for name in ("line", "group", "parent", "count")
        )

    def __len__(self) -> int:
        return len(self._rows)

    def written(self, row: int) -> str:
        """What stands between the parentheses of one."""
        return self._text[self._rows["start"][row] : self._rows["end"][row]].decode()

    def _fail(self, row: int, problem: str) -> NoReturn:
        raise ChartError(f"{self._what} {problem}", int(self.lines[row]))

    def _require(self, is_fine: Flags, place: int, name: str, rule: str) -> None:
        if not is_fine.all():
            value = self.written(row := int(is_fine.argmin())).split(",")[place].strip()
            self._fail(row, f"has the {name} {value!r:.40}, which is not {rule}")

    def require_values(self, fewest: int, most: int) -> "Table":
        """Refuse the file unless each has so many."""
        if not (is_fine := (self.counts >= fewest) & (self.counts <= most)).all():
            row = int(is_fine.argmin())
            allowed = f"{fewest} or {most}" if most > fewest else fewest
            self._fail(row, f"takes {allowed} values, not {self.counts[row]}")
        return self

    def numbers(self, place: int, name: str, limit: float) -> Floats:
        """One value of each, if all are numbers within ±limit. One that is left out is 0."""
        values = self._rows["number"][:, place].copy()
        self._require(np.abs(values) <= limit, place, name, f"a number within ±{limit:,.0f}")
        return values

    def milliseconds(self, place: int) -> Floats:
        """A time of each."""
        return self.numbers(place, "time", LATEST)

    def have_decimal_point(self, place: int) -> Flags:
        """Whether one value of each is a number with one."""
        return self._rows["word"][:, place] == _DECIMAL_NUMBER

    def choices(self, place: int, name: str, known: Sequence[str]) -> Ints:
        """Which of CURVES, or of ARC_KINDS, one value of each is."""
        which = self._rows["word"][:, place].astype(np.int64) - _WORDS.index(known[0])
        self._require(
            (which >= 0) & (which < len(known)), place, name, f"one of {', '.join(known)}"
        )
        return which


def _header(text: str) -> dict[str, tuple[int, str]]:
    header = {}
    for line, content in enumerate(re.split("\r\n?|\n", text), 1):
        key, colon, value = content.partition(":")
        if colon:
            header[key.strip().lower()] = line, value.strip()
        elif content.strip() and not content.lstrip().startswith("//"):
            raise ChartError(f"a header is `Key:value`, not {content.strip()!r:.40}", line)
    return header


class Document:
    """A whole file. Raises ChartError for the first thing that is not a statement."""

    def __init__(self, data: bytes) -> None:
        if not (divider := _DIVIDER.search(data, 0, limits.MAX_AFF_HEADER_BYTES)):
            raise ChartError("the header does not end in a line with `-`")
        check_count(data.count(b"("), "statements", limits.MAX_CELLS)
        before, self._text = data[: divider.start()], data[divider.end() :]
        self._header = _header(before.decode())
        rows, fault, line = _core.scan_aff(
            self._text, len(before.splitlines()) + 1, _WORDS, limits.MAX_CELLS
        )
        if fault:
            raise ChartError(_FAULTS[fault], line)
        self._rows = rows.view(_STATEMENT).ravel()
        self._names = self._rows["name"].copy()
        self._check_places()

    def _are(self, name: str) -> Flags:
        return self._names == _WORDS.index(name)

    def _check_places(self) -> None:
        rows, parent = self._rows, self._rows["parent"]
        is_in_an_arc = (parent >= 0) & self._are("arc")[parent]
        for is_wrong, problem in (
            ((parent >= 0) & ~is_in_an_arc, "only an arc has brackets"),
            (
                self._are("arctap") != is_in_an_arc,
                "an arc's brackets hold arctaps, and nothing else does",
            ),
            (
                self._are("timinggroup") != rows["opens"],
                "only a timing group has a `{`, and it needs one",
            ),
        ):
            if is_wrong.any():
                raise ChartError(problem, int(rows["line"][is_wrong.argmax()]))

    def header_number(self, keys: Sequence[str], usual: float, low: float, high: float) -> float:
        """The value of the first of some keys, in lower case, that the header has."""
        for line, text in filter(None, map(self._header.get, keys)):
            try:
                if low <= float(text) <= high:
                    return float(text)
            except ValueError:
                pass
            raise ChartError(f"{text!r:.40} is not a number from {low:g} to {high:g}", line)
        return usual

    def table(self, name: str, what: str) -> Table:
        """The statements of a name; a tap's is empty. An arctap's parent counts among the arcs."""
        rows = self._rows[self._are(name)]
        if name == "arctap":
            rows["parent"] = self._are("arc").cumsum()[rows["parent"]] - 1
        return Table(what, rows, self._text)

    def _are_hides(self) -> Flags:
        has_name = self._rows["count"] > 1
        return (
            self._are("scenecontrol")
            & has_name
            & (self._rows["word"][:, 1] == _WORDS.index("hidegroup"))
        )

    def hides(self) -> Table:
        """The scene controls that hide or show their group."""
        return Table("hidegroup", self._rows[self._are_hides()], self._text).require_values(4, 4)

    def lines_of(self, *names: str) -> Ints:
        """Of the statements with these names but for `hides`; with none, of the unknown ones."""
        if not names:
            known = [_WORDS.index(name) for name in (*_NAMES, *_SKIPPED_NAMES)]
            return self._rows["line"][~np.isin(self._names, known)]
        is_named = np.logical_or.reduce([self._are(name) for name in names])
        return self._rows["line"][is_named & ~self._are_hides()]

    def unplayed_groups(self) -> Flags:
        """Whether each timing group, after the main one, is `noinput`."""
        groups = self.table("timinggroup", "a timing group")
        written = (re.sub('"[^"]*"', "", groups.written(row)) for row in range(len(groups)))
        words = (re.split(r"[_,\s]", attributes.lower()) for attributes in written)
        return np.array([False, *("noinput" in some for some in words)])
