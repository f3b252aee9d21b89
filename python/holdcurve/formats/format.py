"""Format: one kind of chart file."""

from collections.abc import Callable
from typing import IO, NamedTuple

from ..charts.chart import Chart


class Entry(NamedTuple):
    """One chart of a collection. It can be read for as long as the collection's file is open."""

    read: Callable[[], Chart]
    stamp: bytes  # which differs if anything that the chart is made from does


class Format(NamedTuple):
    """How to tell a kind of file, and how to read it.

    Both functions get the whole file, with gzip and base64 undone. `recognises` is a quick look,
    and the first format to say yes reads the file. `read` raises ChartError for what it refuses.
    """

    name: str  # what `format=` calls it
    endings: tuple[str, ...]  # in lower case; a batch finds files in a folder by these
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes], Chart]
    is_text: bool = False  # if so it gets UTF-8, however the file was saved
    # Whether a file's first bytes are surely of this format. If so, a batch takes it by any name.
    claims: Callable[[bytes], bool] | None = None
    # For a collection: its charts by name, from a file of any size.
    entries: Callable[[IO[bytes]], dict[str, Entry]] | None = None
