"""Saves of MikuMikuWorld and its forks: their sections, header and timelines."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath

import numpy as np

from .. import limits
from ..charts.chart import Chart, Event
from ..charts.games import SEKAI
from ..charts.metadata import Metadata
from ..charts.problems import UNDEFINED_GROUP
from ..charts.speeds import Speeds
from ..charts.timing import Metre, Timing
from .mmws_bytes import TICKS_PER_BEAT, WORD, Cursor, Version, read_version
from .mmws_notes import parts
from .mmws_records import Layout, Records, scan_holds
from .origin import Codes
from .sekai_eases import LINEAR, STAY
from .timelines import SpeedKeys, check_bar_lengths, events_of, speeds_of, timing_of

_SECTIONS = ("metadata", "events", "taps", "holds", "damages", "layers", "waypoints")
_SECTIONS_BY_CYANVAS = (4, 5, 5, 5, 6, 7, 7)  # how many each of its versions has
_SPEED_EASES = Codes("a speed's ease", {0: STAY, 1: LINEAR})


class _Sections:
    """From version 3 on, the header says where each lies. Before that, each follows the last."""

    def __init__(self, cursor: Cursor, version: Version) -> None:
        self._cursor, self._version = cursor, version
        self.names = _SECTIONS[: _SECTIONS_BY_CYANVAS[version.cyanvas]]
        self._starts = {name: cursor.integer() for name in self.names if version.original >= 3}
        for name, start in self._starts.items():
            if not cursor.at <= start < cursor.end:
                cursor.fail(
                    f"the {name} are said to start at byte {start:,} of {cursor.end:,}, so the "
                    "file is cut short or corrupt"
                )

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Keep the cursor within one section, and see that the section is read to its end."""
        cursor = self._cursor
        cursor.section, cursor.at = name, self._starts.get(name, cursor.at)
        later = (start for start in self._starts.values() if start > cursor.at)
        cursor.end = min(later, default=len(cursor.data))
        yield
        if cursor.at == cursor.end or not (self._starts or name == self.names[-1]):
            return
        if name == "taps" and self._version.cyanvas == 6:
            cursor.fail(
                "they do not end where the holds start. The file is corrupt, or from a build of "
                "MikuMikuWorld4UC of September 2025, whose notes have a further field"
            )
        if cursor.data[cursor.at : cursor.end].strip(b"\0"):
            text = f"byte {cursor.at}: skipped {cursor.end - cursor.at:,} bytes after the {name}"
            cursor.warnings.add(text)


def _metadata(cursor: Cursor, version: Version) -> Metadata:
    """A save names its jacket by a path on its author's machine, so only the last part counts."""
    title, designer, artist, music = (cursor.text() for _ in range(4))
    if not abs(offset := cursor.number() / 1000) <= limits.MAX_SECONDS:
        cursor.fail(f"the music's offset is {offset:g} s, past the limit")
    jacket = cursor.text() if version.original >= 2 else ""
    cursor.skip(WORD * ((version.cyanvas >= 1) + 2 * version.has_uniform_notes))
    path = PureWindowsPath(jacket) if jacket else None
    return Metadata(
        title,
        artist,
        designer,
        jacket=path.name if path and path.anchor else jacket,
        audio_offset=offset + 0.0,
        other={key: name for key, name in (("wave", music), ("jacket", jacket)) if name},
    )


def _timing(cursor: Cursor) -> Timing:
    places = cursor.records(3 * WORD)
    origin = cursor.origin(places)
    bar, count, unit = (cursor.integers_at(places + WORD * field) for field in range(3))
    lengths = 4 * count / np.where(unit > 0, unit, np.inf)
    check_bar_lengths(origin, lengths)
    bars = origin.within("a bar", bar, limits.MAX_BARS)
    metre = Metre(dict(zip(bars.tolist(), lengths.tolist(), strict=True)))

    places = cursor.records(2 * WORD)
    beats, bpms = cursor.integers_at(places) / TICKS_PER_BEAT, cursor.numbers_at(places + WORD)
    return timing_of(cursor.origin(places), beats, bpms, metre)


def _speeds(cursor: Cursor, version: Version, timing: Timing) -> Speeds:
    has_ramps = version.untitled >= 2
    size = WORD * (2 + version.has_layers + 2 * has_ramps)
    places = cursor.records(size) if version.original >= 3 else np.arange(0)
    origin = cursor.origin(places)
    layer = cursor.integers_at(places + 2 * WORD) if version.has_layers else 0 * places
    origin.within("a layer", layer, limits.MAX_GROUP)
    beats, speed = cursor.integers_at(places) / TICKS_PER_BEAT, cursor.numbers_at(places + WORD)
    keys = SpeedKeys(origin, layer, beats, speed)
    if has_ramps:
        hides, ease = np.divmod(cursor.integers_at(places + 4 * WORD), 2**16)  # two uint16
        skip = cursor.numbers_at(places + 3 * WORD)
        keys = keys._replace(ease=origin.meanings(_SPEED_EASES, ease), skip=skip, hides=hides != 0)
    return speeds_of(keys, timing)


def _events(cursor: Cursor, version: Version, timing: Timing) -> tuple[Event, ...]:
    if version.original < 2:
        return ()
    skills = cursor.records(WORD * (3 if version.has_uniform_notes else 1))
    places, names = skills.tolist(), ["skill"] * len(skills)
    for name in ("fever_chance", "fever_start"):
        if cursor.integer() >= 0:
            places.append(cursor.at - WORD)
            names.append(name)
    origin = cursor.origin(np.array(places, np.int64))
    return events_of(origin, cursor.integers_at(origin.places) / TICKS_PER_BEAT, names, timing)


def _count_layers(cursor: Cursor, version: Version) -> int:
    count, forced = cursor.count(1), []
    for _ in range(count):
        cursor.text()
        if version.untitled >= 4 and cursor.number():
            forced.append(cursor.at - WORD)
    if forced:
        text = f"byte {forced[0]}: a layer's own note speed is not applied"
        cursor.warnings.add(text, times=len(forced))
    return count


def _skip_waypoints(cursor: Cursor) -> None:
    for _ in range(cursor.count(1 + WORD)):
        cursor.text()
        cursor.skip(WORD)


def read(data: bytes) -> Chart:
    """A .mmws, .ccmmws or .unchmmws file."""
    cursor = Cursor(data)
    version = read_version(cursor)
    sections, layout = _Sections(cursor, version), Layout(version)
    damages, layers = np.arange(0), 1
    with sections.reading("metadata"):
        meta = _metadata(cursor, version)
    with sections.reading("events"):
        timing = _timing(cursor)
        speeds, events = _speeds(cursor, version, timing), _events(cursor, version, timing)
    with sections.reading("taps"):
        taps = cursor.records(layout.note)
    with sections.reading("holds"):
        holds = scan_holds(cursor, layout)
    if "damages" in sections.names:
        with sections.reading("damages"):
            damages = cursor.records(layout.note)
    if "layers" in sections.names:
        with sections.reading("layers"):
            layers = max(_count_layers(cursor, version), 1)
    if "waypoints" in sections.names:
        with sections.reading("waypoints"):
            _skip_waypoints(cursor)

    records = Records(cursor, layout, holds)
    notes = records.notes(taps, damages)
    notes.origin.warn((notes.layer < 0) | (notes.layer >= layers), UNDEFINED_GROUP)
    assembled = parts(notes, records.paths(notes), timing)
    return Chart(SEKAI, meta, timing, speeds, *assembled, events, cursor.warnings.listed())
