"""How to tell SEKAI's editor saves, Sonolus files and game charts.

Each reader is imported when a file first needs it, so that other files do not wait for it.
"""

import io
import re
from typing import IO

from ..charts.chart import Chart
from .entries import pick
from .format import Entry, Format

_SAVE = re.compile(rb"(|CC|UC|MCH)MMWS\0")
_JSON_OBJECT = re.compile(rb"\s*\{")
_ENTITIES = re.compile(rb'"entities"\s*:')
_NOTE_LIST = re.compile(rb'"NoteList"\s*:')
# A batch drops NUL bytes before it tries these, so that they match UTF-16 too.
_LEVEL_START = re.compile(rb'\W*\{.*?"(bgmOffset|archetype)"\s*:', re.DOTALL)
_GAME_START = re.compile(rb'\W*\{.*?"(MusicScoreEventDataList|NoteList)"\s*:', re.DOTALL)


def _read_save(data: bytes) -> Chart:
    from . import mmws

    return mmws.read(data)


def _read_level(data: bytes) -> Chart:
    from . import sonolus

    return sonolus.read(data)


def _read_game_chart(data: bytes) -> Chart:
    from . import game

    return game.read(data)


def _levels(file: IO[bytes]) -> dict[str, Entry]:
    from . import scp

    return scp.levels(file)


def _is_save(data: bytes) -> bool:
    return bool(_SAVE.match(data))


def _is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def _is_level(data: bytes) -> bool:
    return bool(_JSON_OBJECT.match(data) and _ENTITIES.search(data))


def _is_game_chart(data: bytes) -> bool:
    return bool(_JSON_OBJECT.match(data) and _NOTE_LIST.search(data))


def _starts_level(start: bytes) -> bool:
    text = start.replace(b"\0", b"")
    return bool(_LEVEL_START.match(text) and _ENTITIES.search(text))


def _starts_game_chart(start: bytes) -> bool:
    return bool(_GAME_START.match(start.replace(b"\0", b"")))


MMWS = Format("mmws", (".mmws", ".ccmmws", ".unchmmws"), _is_save, _read_save, claims=_is_save)
SCP = Format(
    "scp",
    (".scp",),
    _is_zip,
    lambda data: pick(_levels(io.BytesIO(data)), None).read(),
    claims=lambda start: _is_zip(start) and b"sonolus/" in start,
    entries=_levels,
)
LEVEL_DATA = Format(
    "leveldata", (".leveldata",), _is_level, _read_level, is_text=True, claims=_starts_level
)
GAME_JSON = Format(
    "pjsk", (".pjsk",), _is_game_chart, _read_game_chart, is_text=True, claims=_starts_game_chart
)
