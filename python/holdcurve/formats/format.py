"""Format: one kind of chart file."""

from collections.abc import Callable
from typing import NamedTuple

from ..charts.chart import Chart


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
