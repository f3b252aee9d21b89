"""What goes wrong in a chart: errors that stop reading, and warnings that do not."""

from typing import NamedTuple

from .._arrays import Ints
from .._text import printable

# Warnings that several formats give.
UNDEFINED_GROUP = "a speed group is used but never defined, so it scrolls at speed 1"
NO_TEMPO = "there is no tempo, so it is taken as 120"
TWO_TEMPOS = "two tempos lie on one beat, and the later one holds"


class ChartError(ValueError):
    """A chart cannot be read. The message names the file, the line if any, and the cause."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.cause, self.line, self.source = cause, line, source

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.source, f"line {self.line}" if self.line else None)))
        return printable(f"{place}: {self.cause}" if place else self.cause)


class ChartWarning(NamedTuple):
    """One kind of thing that a reader skipped or repaired, `times` times, first at `line`."""

    text: str
    times: int = 1
    line: int | None = None

    def __str__(self) -> str:
        count = f" ({self.times} times, first here)" * (self.times > 1)
        return printable(f"line {self.line}: " * (self.line is not None) + self.text + count)


class Warnings:
    """Gathers one warning for each kind."""

    def __init__(self) -> None:
        self._kinds: dict[str, ChartWarning] = {}

    def add(self, text: str, line: int | None = None, times: int = 1) -> None:
        """Count something, unless `times` is 0."""
        known = self._kinds.get(text, ChartWarning(text, 0, line))
        if times:
            self._kinds[text] = known._replace(times=known.times + times)

    def add_lines(self, text: str, lines: Ints) -> None:
        """Count one for each of these line numbers."""
        if len(lines):
            self.add(text, int(lines.min()), len(lines))

    def listed(self) -> tuple[ChartWarning, ...]:
        """The warnings, by line."""
        return tuple(sorted(self._kinds.values(), key=lambda warning: warning.line or 0))
