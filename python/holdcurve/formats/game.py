"""The game's own chart JSON, alone or in a wrapper that has its title."""

import itertools
from typing import NamedTuple

import msgspec
import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints
from ..charts.chart import Chart
from ..charts.games import SEKAI
from ..charts.metadata import Metadata
from ..charts.notes import Direction, Kind
from ..charts.problems import ChartError, Warnings
from ..charts.timing import Timing
from .assembly import NO_NOTE, Assembled, Points, assemble, game_links
from .chains import NOWHERE, chains, closes, find, latest_marked
from .game_events import GameEvent, timelines_of
from .origin import Codes, Origin, check_count
from .point_lists import PointLists, curves_of, in_time, links_of
from .sekai_eases import IN, LINEAR, OUT
from .timelines import seconds_of
from .typed_json import parse

_UNLINKED = -1


class _Note(msgspec.Struct, rename="camel", gc=False):
    ticks: float
    lane_start: float
    lane_end: float
    category: float = 0
    type: float = 0
    direction: float = 0
    note_line_type: float = 0
    id: float = _UNLINKED
    previous_connection_id: float = _UNLINKED
    next_connection_id: float = _UNLINKED
    is_skip: bool | float = False
    speed_ratio: float = 1


class _Score(msgspec.Struct):
    notes: list[_Note] | None = msgspec.field(name="NoteList", default=None)
    events: list[GameEvent] | None = msgspec.field(name="MusicScoreEventDataList", default=None)


class _Document(_Score, rename="camel"):
    chart: _Score | None = None
    title: str | None = None
    artist: str | None = None
    author: str | None = None
    play_level: float | str | None = None
    music_difficulty_type: int | str | None = None
    ticks_per_beat: float = 480


_DECODER = msgspec.json.Decoder(_Document)


class _Category(NamedTuple):
    """What a category of note shows, by where it lies."""

    alone: int = NO_NOTE
    at_an_end: int = NO_NOTE
    inside: int = NO_NOTE
    flicks: bool = False
    starts_guide: bool = False


_CATEGORIES = np.array(
    [
        _Category(Kind.TAP, Kind.SLIDE, Kind.TICK),  # tap
        _Category(NO_NOTE, Kind.SLIDE, Kind.TICK),  # a slide's start or plain end
        _Category(NO_NOTE, Kind.SLIDE, Kind.TICK),  # visible relay
        _Category(Kind.TAP, Kind.SLIDE, Kind.TICK, flicks=True),  # flick
        _Category(Kind.TRACE, Kind.TRACE, Kind.TRACE),  # trace
        _Category(),  # hidden end
        _Category(NO_NOTE, Kind.TRACE, Kind.TRACE),  # trace start
        _Category(),  # hidden start
        _Category(Kind.TRACE, Kind.TRACE, Kind.TRACE, flicks=True),  # trace flick
        *[_Category(starts_guide=True)] * 3,  # a guide's start, end and relay
        *[_Category()] * 4,  # combo, invisible relay, skip and error
    ]
)
_CATEGORY_CODES = Codes.below("category", len(_CATEGORIES))
_DIRECTIONS = Codes("direction", {0: Direction.UP, 1: Direction.UP_LEFT, 2: Direction.UP_RIGHT})
_EASES = Codes("noteLineType", {0: LINEAR, 1: OUT, 2: IN})


def _paths(origin: Origin, ids: Floats, previous: Floats, next_: Floats) -> PointLists:
    """Each chain from a note that has a next one and none before it."""
    following = np.where(next_ == _UNLINKED, NOWHERE, find(ids, next_))
    rows, opens = chains(following, origin)
    is_last = closes(opens)
    origin[rows].warn(
        is_last & (next_[rows] != _UNLINKED), "a path stops where its next note is missing"
    )
    starts_path = (previous[rows] == _UNLINKED) & ~is_last
    is_path = latest_marked(starts_path, opens)
    return PointLists(rows[is_path], opens[is_path])


def _kinds(lists: PointLists, category: _Category, is_guide: Flags) -> Ints:
    rows, opens = lists
    kind = np.array(category.alone)
    is_end = opens | closes(opens)
    on_path = np.where(is_end, np.take(category.at_an_end, rows), np.take(category.inside, rows))
    kind[rows] = np.where(is_guide[rows], NO_NOTE, on_path)
    return kind


def _columns(notes: list[_Note]) -> dict[str, Floats]:
    """By the names of the fields."""
    fields = _Note.__struct_fields__
    numbers = itertools.chain.from_iterable(map(msgspec.structs.astuple, notes))
    table = np.fromiter(numbers, np.float64, len(notes) * len(fields)).reshape(-1, len(fields))
    return dict(zip(fields, table.T, strict=True))


def _parts(
    notes: list[_Note], ticks_per_beat: float, timing: Timing, warnings: Warnings
) -> Assembled:
    count = len(notes)
    check_count(count, "notes", limits.MAX_CELLS)
    origin = Origin(np.arange(count), "note {}".format, warnings)
    column = _columns(notes)
    ratio = column["speed_ratio"]
    origin.warn((ratio > 0) & (ratio != 1), "a note's own speedRatio is not applied")

    with np.errstate(over="ignore"):  # past the limit, either way
        seconds = seconds_of(origin, column["ticks"] / ticks_per_beat, timing)
    given = _paths(
        origin, column["id"], column["previous_connection_id"], column["next_connection_id"]
    )
    lists, left_out = in_time(given, seconds, origin)
    first = np.arange(count)  # of each note's path
    first[lists.rows] = latest_marked(lists.rows, lists.opens)

    category = _Category._make(_CATEGORIES[origin.meanings(_CATEGORY_CODES, column["category"])].T)
    is_guide = np.take(category.starts_guide, first) > 0
    is_stray = np.equal(category.alone, NO_NOTE)
    is_stray[given.rows] = False
    origin.warn(is_stray, "skipped a note of a path that is linked to no path")
    kind = _kinds(lists, category, is_guide)
    kind[left_out] = NO_NOTE
    flicks = np.greater(category.flicks, 0) & (kind != Kind.TICK.value)
    direction = origin.meanings(_DIRECTIONS, column["direction"] * flicks) * flicks
    critical = (column["type"] == 1) | (column["type"][first] == 1)
    no, lanes = np.zeros(count, bool), (column["lane_start"], column["lane_end"] + 1)
    group = np.zeros(count, np.int64)
    points = Points(origin, seconds, *lanes, group, kind, critical, direction, fake=no, is_free=no)

    ease = origin.meanings(_EASES, column["note_line_type"])
    curves = curves_of(lists, column["is_skip"] != 0, ease)
    ends = links_of(lists, curves.start == np.arange(count))
    head = ends.head
    links = game_links(points, ends, ease[head], is_guide[head], critical[first[head]])
    return assemble(points, curves, links)


def _metadata(document: _Document) -> Metadata:
    difficulty, level = document.music_difficulty_type, document.play_level
    return Metadata(
        title=document.title or "",
        artist=document.artist or "",
        designer=document.author or "",
        difficulty="" if difficulty is None else SEKAI.difficulty_name(difficulty).capitalize(),
        level=f"{level:g}" if isinstance(level, float) else level or "",
    )


def read(data: bytes) -> Chart:
    """A chart as the game stores it."""
    document = parse(data, _DECODER)
    score, ticks_per_beat = document.chart or document, document.ticks_per_beat
    if score.notes is None:
        raise ChartError('this is JSON, but its "NoteList" is not where a chart has it')
    if not ticks_per_beat >= 1:
        raise ChartError(f"ticksPerBeat is {ticks_per_beat:g}, but must be 1 or more")
    warnings = Warnings()
    timing, speeds = timelines_of(score.events or [], ticks_per_beat, warnings)
    parts = _parts(score.notes, ticks_per_beat, timing, warnings)
    return Chart(SEKAI, _metadata(document), timing, speeds, *parts, (), warnings.listed())
