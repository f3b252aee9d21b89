"""Reads Arcaea's AFF. docs/reference/arcaea.md has the rules."""

import functools
from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints
from ..charts.chart import Chart, time_range
from ..charts.extent import cropped_note, is_cropped
from ..charts.games import ARCAEA
from ..charts.metadata import Metadata
from ..charts.notes import Kind, Notes, SomeNotes, merge_notes
from ..charts.paths import Pace, Paths, Style, share
from ..charts.points import ARC_WIDTH, SKY_TAP_WIDTH, TRACE_WIDTH
from ..charts.problems import Warnings
from ..charts.speeds import Speeds
from ..charts.timing import Timing
from ..holds.holds import Holds
from .aff_arcs import EASES, Arcs, lane_of
from .aff_statements import Document
from .aff_timing import Timings
from .chains import chains
from .origin import Origin

_COLORS = np.array([Style.BLUE_ARC, Style.RED_ARC, Style.GREEN_ARC, Style.GREY_ARC])
_GREY = 3  # in _COLORS, for any number but those before it
_DENSITY_KEYS = ("timingpointdensityfactor", "timingpointsdensityfactor")
_DENSEST, _LATEST_OFFSET = 1000, 1000 * limits.MAX_SECONDS
_LARGEST_X = 2  # a decimal beyond it must be a lane's number
_SKIPPED = {
    ("camera", "scenecontrol"): "skipped the camera, or a scene control other than hidegroup",
    ("include", "fragment"): "another file is named, and is not opened",
    ("flick",): "a flick is skipped",
    (): "an unknown statement is skipped",
}


class _Segments(NamedTuple):
    """The rows of some Paths, before they are joined."""

    holds: Holds
    heights: Holds
    opens: Flags  # a path
    is_linked: Flags
    style: Ints
    group: Ints


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document, self._warnings = document, Warnings()
        self._is_unplayed = document.unplayed_groups()
        self._taps = document.table("", "a tap").require_values(2, 2)
        self._holds = document.table("hold", "a hold").require_values(3, 3)
        self._arcs = Arcs(document)
        timings = document.table("timing", "a timing").require_values(3, 3)
        self._timings = Timings(timings, self._warnings)
        for names, text in _SKIPPED.items():
            self._warnings.add_lines(text, document.lines_of(*names))

    def _floor_lanes(self) -> tuple[Floats, Floats]:
        """The middle of each tap and each hold. A number with a decimal point is an x."""
        columns = (self._taps, 1), (self._holds, 2)
        numbers = np.concatenate(
            [t.numbers(place, "lane", limits.MAX_LANE) for t, place in columns]
        )
        is_x = np.concatenate([t.have_decimal_point(place) for t, place in columns])
        is_x &= numbers[is_x].max(initial=0) <= _LARGEST_X
        middles = np.where(is_x, lane_of(numbers), numbers - 0.5)
        return middles[: len(self._taps)], middles[len(self._taps) :]

    def _floor_holds(self, middles: Floats) -> _Segments:
        start, end = (self._holds.milliseconds(place) / 1000 for place in (0, 1))
        self._warnings.add_lines(
            "a hold with no length is skipped", self._holds.lines[end <= start]
        )
        rows = np.flatnonzero(end > start)
        rows = rows[start[rows].argsort(kind="stable")]
        left, slots, count = middles[rows] - 0.5, np.zeros((2, len(rows)), np.int64), len(rows)
        times = start[rows], end[rows]
        return _Segments(
            Holds._slotted((*times, left, left, left + 1, left + 1, 0.0, 1.0), slots, EASES),
            Holds._slotted((*times, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0), slots, EASES),
            opens=np.ones(count, bool),
            is_linked=np.zeros(count, bool),
            style=np.full(count, Style.HOLD),
            group=self._holds.group[rows],
        )

    def _linked(self, is_chosen: Flags, style: Ints, width: float) -> _Segments:
        arcs = self._arcs
        rows = np.flatnonzero(is_chosen & (arcs.end >= arcs.start))
        rows = rows[np.lexsort((arcs.end[rows], arcs.start[rows]))]
        links = arcs.links(rows)
        order, opens = chains(
            links.following, Origin(arcs.lines[rows], "line {}".format, self._warnings)
        )
        rows = rows[order]
        shapes = arcs.centres(rows, width), arcs.heights(rows)
        return _Segments(
            *shapes, opens, links.has_predecessor[order], style[rows], arcs.group[rows]
        )

    def _paths(self, *parts: _Segments) -> Paths:
        holds, heights, *columns = zip(*parts, strict=True)
        opens, is_linked, style, group = map(np.concatenate, columns)
        joined, opaque = Holds.concatenate(holds), np.ones(len(opens))
        density = self._document.header_number(_DENSITY_KEYS, 1, 0, _DENSEST)
        return Paths(
            holds=joined,
            path=opens.cumsum() - 1,
            style=style,
            group1=group,
            group2=group,
            fade1=opaque,
            fade2=opaque,
            anchor1=joined.y1,
            anchor2=joined.y2,
            fake=self._is_unplayed[group],
            heights=Holds.concatenate(heights),
            pace=Pace(self._timings.bpm_at(joined.y1, group, self._base), density, is_linked),
        )

    @functools.cached_property
    def _base(self) -> float:
        return self._timings.base(self._last_time)

    @functools.cached_property
    def _last_time(self) -> float:
        """Of any statement of a note."""
        arcs, holds = self._arcs, self._holds
        floor = self._taps.milliseconds(0), holds.milliseconds(0), holds.milliseconds(1)
        times = np.concatenate([*floor, arcs.start, arcs.end, arcs.taps.milliseconds])
        return float(times.max()) / 1000 if len(times) else 0.0

    def _notes(
        self, seconds: Floats, lanes: tuple[Floats, Floats], kind: Kind, group: Ints
    ) -> SomeNotes:
        return SomeNotes(seconds, *lanes, kind, group=group, fake=self._is_unplayed[group])

    def _arctaps(self) -> SomeNotes:
        arcs, (rows, milliseconds, width) = self._arcs, self._arcs.taps
        is_timed = arcs.end[rows] > arcs.start[rows]
        along = share(milliseconds, arcs.start[rows], arcs.end[rows]).clip(0, 1) * is_timed
        lane, height = (
            h.replace(y1=0, y2=1).edges(along)[0] for h in (arcs.centres(rows), arcs.heights(rows))
        )
        half = SKY_TAP_WIDTH * np.abs(width) / 2
        taps = self._notes(
            milliseconds / 1000, (lane - half, lane + half), Kind.SKY_TAP, arcs.group[rows]
        )
        return taps._replace(fake=taps.fake | arcs.is_designant[rows], height=height)

    def _wide_taps(self) -> SomeNotes:
        arcs, rows = self._arcs, self._arcs.is_wide_tap
        left, right = np.sort(lane_of(np.array([arcs.x1[rows], arcs.x2[rows]])), axis=0)
        taps = self._notes(arcs.start[rows] / 1000, (left, right), Kind.SKY_TAP, arcs.group[rows])
        return taps._replace(height=arcs.y1[rows])

    def _figures(self) -> dict[str, float]:
        """The statements, counted whether or not they are drawn."""
        arcs = self._arcs
        timed = arcs.centres(np.flatnonzero(arcs.end > arcs.start))
        lanes, _ = timed.replace(y1=0, y2=1).edges(0.25)
        return {
            "taps": len(self._taps),
            "holds": len(self._holds),
            "arcs": int(np.count_nonzero(~arcs.is_trace)),
            "traces": int(np.count_nonzero(arcs.is_trace)),
            "arctaps": len(arcs.taps.arc),
            "arc_checksum": float(np.sum((timed.y2 - timed.y1) * (lanes - 1) / 2)),
            "last_note_seconds": self._last_time,
        }

    def _slides(self, floor: _Segments) -> Paths:
        arcs = self._arcs
        color = np.where(np.isin(arcs.color, range(_GREY)), arcs.color, _GREY).astype(int)
        is_held = ~arcs.is_trace & ~arcs.is_wide_tap
        return self._paths(floor, self._linked(is_held, _COLORS[color], ARC_WIDTH))

    def _guides(self) -> Paths:
        style = np.where(self._arcs.is_designant, Style.DESIGNANT, Style.TRACE)
        return self._paths(self._linked(self._arcs.is_trace, style, TRACE_WIDTH))

    def _all_notes(self, tap_middles: Floats, floor: _Segments) -> Notes:
        seconds, lanes = self._taps.milliseconds(0) / 1000, (tap_middles - 0.5, tap_middles + 0.5)
        taps, holds = self._notes(seconds, lanes, Kind.TAP, self._taps.group), floor.holds
        heads = self._notes(holds.y1, (holds.left1, holds.right1), Kind.HOLD, floor.group)
        heads = heads._replace(path=np.arange(len(floor.group)))
        notes = merge_notes(taps, heads, self._arctaps(), self._wide_taps())
        cropped = int(np.count_nonzero(is_cropped(ARCAEA, notes.left, notes.right)))
        self._warnings.add(cropped_note(ARCAEA), times=cropped)
        return notes

    def _metadata(self) -> Metadata:
        offset = self._document.header_number(["audiooffset"], 0, -_LATEST_OFFSET, _LATEST_OFFSET)
        return Metadata(audio_offset=0.0 - offset / 1000)

    def _timelines(self, notes: Notes, slides: Paths, guides: Paths) -> tuple[Timing, Speeds]:
        """Bars run to the last note, and speeds hold from before any video can start."""
        first, last = time_range(ARCAEA, notes, slides, guides)
        first = min(first, guides.holds.y1.min(initial=0), notes.seconds.min(initial=0))
        timing = self._timings.timing(self._base, min(last, limits.MAX_SECONDS))
        earliest = first - limits.MAX_VIDEO_SECONDS
        return timing, self._timings.speeds(self._document.hides(), self._base, earliest)

    def chart(self) -> Chart:
        backward = self._arcs.lines[self._arcs.end < self._arcs.start]
        self._warnings.add_lines("an arc that ends before it starts is not drawn", backward)
        tap_middles, hold_middles = self._floor_lanes()
        floor = self._floor_holds(hold_middles)
        slides, guides = self._slides(floor), self._guides()
        notes, meta = self._all_notes(tap_middles, floor), self._metadata()
        timing, speeds = self._timelines(notes, slides, guides)
        warnings, counts = self._warnings.listed(), self._figures()
        return Chart(
            ARCAEA, meta, timing, speeds, notes, slides, guides, warnings=warnings, counts=counts
        )


def read(data: bytes) -> Chart:
    """The chart in some UTF-8."""
    return _Reader(Document(data)).chart()
