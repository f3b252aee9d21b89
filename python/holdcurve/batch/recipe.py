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
from ..output.beside import OwnFile, own_jacket, own_music
from ..output.containers import CONTAINERS, SHEETS, container_for, wants_own_music
from ..output.inputs import as_drawn
from ..output.photos import load_background, load_jacket
from ..picture.fonts import fonts_of
from ..picture.view import Size
from ..sheet.lyrics import read_lyrics
from .job import Job
from .metadata import Metadata, PerChart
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


def _digest_of(carried: SheetOptions | VideoOptions) -> str:
    contents = (file.content for file in carried.files())
    return _digest(repr((__version__, carried)).encode(), *contents)


def _checked(options: SheetOptions | VideoOptions, suffix: str) -> SheetOptions | VideoOptions:
    """Checked at once, so that a mistake in the batch's own options does not fail each chart."""
    if options.jacket:
        load_jacket(options.jacket, 1)
    if isinstance(options, VideoOptions):
        container_for(suffix, options)
        if options.background:
            load_background(options.background, Size(1, 1))
    elif options.lyrics:
        read_lyrics(options.lyrics)
    if options.format is not None:
        format_named(options.format)
    if options.encoding is not None:
        check_encoding(options.encoding)
    fonts_of(options.font)
    return options


def _carried(what: str, own: OwnFile) -> OwnFile:
    try:
        return own._replace(file=own.file.carried()) if own.file else own
    except OSError as error:
        text = f"the {what} {own.file} cannot be used: {error.strerror}"
        return OwnFile(None, (*own.warnings, ChartWarning(text, line=own.line)))


def _plays_own(options: SheetOptions | VideoOptions, item: Item) -> bool:
    """Whether an item's output would have the music that its chart names."""
    if isinstance(options, SheetOptions):
        return False
    return wants_own_music(options, CONTAINERS[item.output.suffix])


class Recipe:
    """What the jobs of one batch share."""

    def __init__(self, suffix: str, given: Mapping[str, object], metadata: Metadata | None) -> None:
        kind = SheetOptions if suffix in SHEETS else VideoOptions
        self.options, self.per_chart = _checked(kind.of(given), suffix), PerChart(metadata, kind)
        self._carried = self.options.carried()
        self._digest = _digest_of(self._carried)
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
                return chart.from_file(item.source), data
            self._collection = _Collection(item.source, entries)
        entries = self._collection.entries
        name = self.options.entry if item.entry is None else item.entry
        chart = read_entry(entries, name)
        return chart.from_file(item.source), pick(entries, name).stamp

    def prepare(self, item: Item) -> Prepared:
        """An item's job. Raises ValueError or OSError if its chart cannot be read."""
        chart, data = self.read(item)
        options, digest = self._carried, self._digest
        if own := self.per_chart.of(item):
            options = replace(options, **own).carried()  # type: ignore[arg-type]
            digest = _digest_of(options)
        jacket = _carried("jacket", own_jacket(chart)) if options.shows_own_jacket else OwnFile()
        music = _carried("music", own_music(chart)) if _plays_own(options, item) else OwnFile()
        contents = (each.file.content if each.file else None for each in (jacket, music))
        warnings = repr(jacket.warnings + music.warnings).encode()
        job = Job(as_drawn(chart, options), jacket, music, options, item.output)
        return Prepared(job, _digest(digest.encode(), data, *contents, warnings))
