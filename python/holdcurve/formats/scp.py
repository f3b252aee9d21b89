"""Sonolus collections: a zip with a list of levels. Members are read into memory, never to disk."""

import contextlib
import functools
import itertools
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import msgspec

from .. import limits
from ..charts.chart import Chart
from ..charts.games import SEKAI
from ..charts.problems import ChartError, ChartWarning
from . import sonolus
from .format import Entry
from .origin import check_count
from .typed_json import parse
from .wrapping import unwrap

_LIST = "sonolus/levels/list"
_DIFFICULTIES = (*SEKAI.difficulties, "Append")
_CHUNK = 2**20


class _Resource(msgspec.Struct):
    hash: str | None = None
    url: str | None = None


class _Tag(msgspec.Struct):
    title: str | None = None


class _Level(msgspec.Struct):
    name: str
    title: str | dict[str, str] | None = None  # a dict has it in several languages
    artists: str | dict[str, str] | None = None
    author: str | dict[str, str] | None = None
    rating: float | None = None
    tags: list[_Tag] | None = None
    data: _Resource | None = None
    cover: _Resource | None = None
    bgm: _Resource | None = None


class _List(msgspec.Struct):
    items: list[_Level]


_DECODER = msgspec.json.Decoder(_List)


class _ShortReads:
    """A file that refuses one huge read. Only zipfile's of the archive's directory can be that."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > limits.MAX_DIRECTORY_BYTES:
            raise ChartError(
                f"the zip's directory is past the limit of {limits.MAX_DIRECTORY_BYTES >> 20} MiB"
            )
        return self._file.read(size)


@contextlib.contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except ChartError:
        raise
    except (EOFError, OSError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise ChartError(f"the zip is damaged or cut short: {error!s:.200}") from None


@contextlib.contextmanager
def _blamed_on(what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ChartError(f"{what}: {error}") from None


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """The zipfile module yields no more than a member's stated size, and checks its sum."""
    if member.file_size > limits.MAX_FILE_BYTES:
        raise ChartError(f"it unpacks past the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ChartError("it is compressed by another method than deflate")
    if member.flag_bits & 1:
        raise ChartError("it is encrypted")
    with _zip_errors(), archive.open(member) as file:
        return b"".join(iter(functools.partial(file.read, _CHUNK), b""))


def _member(archive: zipfile.ZipFile, resource: _Resource | None) -> zipfile.ZipInfo | None:
    """A resource's url is only ever a name within the archive."""
    if resource is not None:
        for name in ((resource.url or "").lstrip("/"), f"sonolus/repository/{resource.hash}"):
            with contextlib.suppress(KeyError):
                return archive.getinfo(name)
    return None


def _text(given: str | dict[str, str] | None) -> str:
    if isinstance(given, dict):
        return given.get("en") or next(iter(given.values()), "")
    return given or ""


def _difficulty(level: _Level) -> str:
    tags = ((tag.title or "").lstrip("#").capitalize() for tag in level.tags or ())
    return next((tag for tag in tags if tag in _DIFFICULTIES), "")


def _read(archive: zipfile.ZipFile, level: _Level) -> Chart:
    with _blamed_on(f"the level {level.name!r:.100}"):
        if (data := _member(archive, level.data)) is None:
            raise ChartError("its data is not in the collection")
        chart = sonolus.read(unwrap(_content(archive, data)))
    cover, warnings = None, chart.warnings
    if picture := _member(archive, level.cover):
        try:
            cover = _content(archive, picture)
        except ChartError as error:
            warnings += (ChartWarning(f"skipped the cover: {error}"),)
    meta = replace(
        chart.meta,
        title=_text(level.title),
        artist=_text(level.artists),
        designer=_text(level.author),
        difficulty=_difficulty(level),
        level="" if level.rating is None else f"{level.rating:g}",
        cover=cover,
        music_member=music.filename if (music := _member(archive, level.bgm)) else "",
    )
    return replace(chart, meta=meta, warnings=warnings)


def member_bytes(path: Path, name: str) -> bytes:
    """One member of a collection. Raises ChartError or OSError if it cannot be read."""
    with path.open("rb") as file, _zip_errors():
        archive = zipfile.ZipFile(_ShortReads(file))
        if name not in archive.namelist():
            raise ChartError("it is no longer in the collection")
        return _content(archive, archive.getinfo(name))


def _stamp(archive: zipfile.ZipFile, level: _Level) -> bytes:
    members = (_member(archive, resource) for resource in (level.data, level.cover))
    return msgspec.json.encode([level, *(m and (m.CRC, m.file_size) for m in members)])


def levels(file: IO[bytes]) -> dict[str, Entry]:
    """Each level by its name. Where several share one, the later ones are numbered."""
    with _zip_errors():
        archive = zipfile.ZipFile(_ShortReads(file))
    if _LIST not in archive.namelist():
        raise ChartError(f"this zip is not a Sonolus collection with levels: it has no {_LIST}")
    with _blamed_on(_LIST):
        listed = parse(_content(archive, archive.getinfo(_LIST)), _DECODER).items
    if not listed:
        raise ChartError("the collection has no levels; it may hold only an engine or skins")
    check_count(len(listed), "levels", limits.MAX_ENTRIES)

    entries: dict[str, Entry] = {}
    repeats = itertools.count(2)
    for level in listed:
        name = level.name
        while name in entries:
            name = f"{level.name}-{next(repeats)}"
        entries[name] = Entry(functools.partial(_read, archive, level), _stamp(archive, level))
    return entries
