"""Makes the jobs of one batch from its charts and its options."""

import contextlib
import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .._version import __version__
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..formats.entries import entries_of, pick
from ..formats.format import Entry
from ..formats.known import format_named, formats_for
from ..formats.load import check_encoding, loads, read_bytes, read_entry
from ..options import SheetOptions, VideoOptions
from ..output.containers import CONTAINERS, PICTURES, container_for
from ..output.jacket import OwnJacket, load_jacket, own_jacket
from ..picture.fonts import fonts_of
from .job import Job
from .plan import Item


class Prepared(NamedTuple):
    """A job, and a digest of all that its output depends on."""

    job: Job
    fingerprint: str


class _Collection(NamedTuple):
    source: Path
    entries: dict[str, Entry]


def _digest(*parts: bytes | None) -> str:
    digests = (hashlib.sha256(part or b"").digest() for part in parts)
    return hashlib.sha256(b"".join(digests)).hexdigest()


def _checked_options(suffix: str, given: Mapping[str, object]) -> SheetOptions | VideoOptions:
    """Checked once here, so that a mistake does not fail each chart in turn."""
    options: SheetOptions | VideoOptions
    if suffix in PICTURES:
        options = SheetOptions.of(given)
        if options.jacket:
            load_jacket(options.jacket, 1)
    elif suffix in CONTAINERS:
        options = VideoOptions.of(given)
        container_for(Path(f"clip{suffix}"), options)
    else:
        kinds = ", ".join(known[1:] for known in (*PICTURES, *CONTAINERS))
        raise ValueError(f"to must be one of {kinds}; not {suffix[1:]!r}")
    if options.format is not None:
        format_named(options.format)
    if options.encoding is not None:
        check_encoding(options.encoding)
    fonts_of(options.font)
    return options


def _carried(jacket: OwnJacket) -> OwnJacket:
    try:
        return jacket._replace(file=jacket.file.carried()) if jacket.file else jacket
    except OSError as error:
        text = f"the jacket {jacket.file} cannot be used: {error.strerror}"
        return OwnJacket(None, (*jacket.warnings, ChartWarning(text, line=jacket.line)))


class Recipe:
    """What the jobs of one batch share."""

    def __init__(self, suffix: str, given: Mapping[str, object]) -> None:
        self.options = _checked_options(suffix, given)
        self._carried = self.options.carried()
        self._draws_own_jacket = isinstance(self.options, SheetOptions) and not self.options.jacket
        contents = (file.content for file in self._carried.files())
        self._digest = _digest(repr((__version__, self.options)).encode(), *contents)
        self._open_file = contextlib.ExitStack()
        self._collection: _Collection | None = None

    def close(self) -> None:
        """Close the last file that was read."""
        self._open_file.close()
        self._collection = None

    def read(self, item: Item) -> tuple[Chart, bytes]:
        """An item's chart, and bytes that stand for all that it was read from.

        A collection stays open, so that each of its charts costs only its own size.
        """
        if item.problem or not item.source.is_file():
            raise ValueError(item.problem or "there is no such regular file or folder")
        if not self._collection or self._collection.source != item.source:
            self.close()
            file = self._open_file.enter_context(item.source.open("rb"))
            if (entries := entries_of(file, formats_for(self.options.format))) is None:
                data = read_bytes(file)
                chart = loads(data, self.options.format, encoding=self.options.encoding)
                return replace(chart, source=item.source), data
            self._collection = _Collection(item.source, entries)
        entries, name = (
            self._collection.entries,
            self.options.entry if item.entry is None else item.entry,
        )
        chart = read_entry(entries, name)
        return replace(chart, source=item.source), pick(entries, name).stamp

    def prepare(self, item: Item) -> Prepared:
        """An item's job. Raises ValueError or OSError if its chart cannot be read."""
        chart, data = self.read(item)
        jacket = _carried(own_jacket(chart)) if self._draws_own_jacket else OwnJacket()
        drawn = chart.mirrored() if self.options.mirror else chart
        jacket_parts = jacket.file.content if jacket.file else None, repr(jacket.warnings).encode()
        fingerprint = _digest(self._digest.encode(), data, *jacket_parts)
        return Prepared(Job(drawn, jacket, self._carried, item.output), fingerprint)
