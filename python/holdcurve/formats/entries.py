"""Collections: files that hold many charts."""

from collections.abc import Iterable
from typing import IO

from ..charts.problems import ChartError
from .format import Entry, Format

_SIGNATURE_BYTES = 16
_MOST_LISTED = 30


def entries_of(file: IO[bytes], formats: Iterable[Format]) -> dict[str, Entry] | None:
    """The charts of a collection. Of any other file None, and it is left where it was."""
    if not (hasattr(file, "seekable") and file.seekable()):
        return None
    position, start = file.tell(), file.read(0)
    if isinstance(start, bytes):
        start = file.read(_SIGNATURE_BYTES)
        file.seek(position)
        for format in formats:
            if format.entries and format.recognises(start):
                return format.entries(file)
    return None


def pick(entries: dict[str, Entry], name: str | None) -> Entry:
    """The entry of this name, or the only one."""
    if not isinstance(name, str | None):
        raise TypeError(f"entry must be a name, not {name!r:.60}")
    if name in entries or (name is None and len(entries) == 1):
        return entries[next(iter(entries)) if name is None else name]
    names = ", ".join(f"{known!r:.100}" for known in list(entries)[:_MOST_LISTED])
    if len(entries) > _MOST_LISTED:
        names += f" and {len(entries) - _MOST_LISTED} more"
    problem = f"has {len(entries)} levels" if name is None else f"has no level {name!r:.100}"
    raise ChartError(f"the collection {problem}. Choose one with entry= or --entry: {names}")
