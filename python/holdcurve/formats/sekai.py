"""The Project SEKAI dialect of SUS, in which cells that share a beat and lane modify each other."""

from typing import Any

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints, firsts
from ..charts.chart import LANES, Event
from ..charts.notes import Direction, Kind, merge_notes
from ..charts.paths import Joints, Paths, Style, attach, link
from ..charts.problems import Warnings
from ..curves.names import ease
from .sus_cells import (
    END,
    HIDDEN_RELAY,
    RELAY,
    START,
    Cells,
    Parts,
    Track,
    known_only,
    link_runs,
)

FIRST_LANE, WIDTH = 2, LANES["sekai"]

_PATH_TYPES = (START, END, RELAY, HIDDEN_RELAY)
_TYPES = {
    Track.TAP: (1, 2, 3, 4, 5, 6, 7, 8),
    Track.DIRECTIONAL: (1, 2, 3, 4, 5, 6),
    Track.SLIDE: _PATH_TYPES,
    Track.GUIDE: _PATH_TYPES,
}
# Sets of tap types, as bits.
_PLAIN, _IGNORED, _CRITICAL, _TRACE, _HIDDEN = (
    sum(1 << tap for tap in taps) for taps in ((1, 2), (3,), (2, 6, 8), (5, 6), (7, 8))
)
_EASES = tuple(map(ease, ("linear", "in_quad", "out_quad")))
# By the type of a directional.
_SLOTS = np.array([0, 0, 1, 0, 0, 2, 2])
_FLICKS = np.array([0, Direction.UP, 0, Direction.UP_LEFT, Direction.UP_RIGHT, 0, 0])
_MARKERS = {1: "fever_chance", 2: "fever_start", 4: "skill"}


def is_marker(cells: Cells, left: Ints | Floats) -> Flags:
    """Whether each cell is a skill or fever marker, which stand beside the stage."""
    skill = (cells.type == 4) & ((left < 0) | (left >= WIDTH))
    fever = (cells.type <= 2) & (left == WIDTH + 1) & (cells.width == 1)
    return (cells.track == Track.TAP) & (skill | fever)


class _Overlays:
    """The cells, each with all that lies on its beat and lane."""

    def __init__(self, cells: Cells, lane_offset: float, warnings: Warnings) -> None:
        self.cells, self.warnings = cells, warnings
        self.left = cells.lane + (lane_offset - FIRST_LANE)
        self.right = self.left + cells.width
        spots, self.spot = np.unique(cells.lane * limits.MAX_BARS + cells.bar, return_inverse=True)
        self._spots = len(spots)
        self.markers = is_marker(cells, self.left)
        self.is_tap = (cells.track == Track.TAP) & ~self.markers
        taps = np.zeros(len(spots), np.int64)
        np.bitwise_or.at(taps, self.spot[self.is_tap], 1 << cells.type[self.is_tap])
        self.taps = taps[self.spot]
        self.critical = self.taps & _CRITICAL > 0
        directional = np.where(cells.track == Track.DIRECTIONAL, cells.type, 0)
        self.own_flick = _FLICKS[directional]
        self.flick, self.slot = self.shared(self.own_flick), self.shared(_SLOTS[directional])
        self.bends = (cells.type <= END) | (self.taps & _IGNORED == 0)

    def shared(self, values: Ints | Flags) -> Ints:
        """For each cell, the last non-zero value on its spot."""
        rows, by_spot = np.flatnonzero(values), np.zeros(self._spots, np.int64)
        by_spot[self.spot[rows]] = values[rows]
        return by_spot[self.spot]

    def columns(self, rows: Ints) -> dict[str, Any]:
        """The note columns that every kind of note takes from its cell."""
        place = {"left": self.left[rows], "right": self.right[rows]}
        return {"seconds": self.cells.seconds[rows], "group": self.cells.group[rows], **place}

    def singles(self) -> dict[str, Any]:
        """One note for each spot that has a tap and no slide point."""
        cells = self.cells
        free = self.shared(cells.track == Track.SLIDE) == 0
        is_note = self.is_tap & (cells.type <= 6) & free
        rows = np.flatnonzero(is_note)
        _, first, spot = np.unique(self.spot[rows], return_index=True, return_inverse=True)
        lost = rows[cells.width[rows] != cells.width[rows[first]][spot]]
        self.warnings.add_lines("merged notes that start on one beat and lane", cells.line[lost])
        rows = rows[first]
        stray = (self.own_flick > 0) & free & (self.shared(is_note) == 0)
        self.warnings.add_lines("skipped a flick that lies on no note", cells.line[stray])

        taps = self.taps[rows]
        is_trace = (taps & _TRACE > 0) | (taps & (_PLAIN | _IGNORED) == _IGNORED)
        hurts = ~is_trace & (taps & _PLAIN == 0)
        kind = np.full(len(rows), int(Kind.TAP))
        kind[is_trace], kind[hurts] = Kind.TRACE, Kind.DAMAGE
        look = {"critical": self.critical[rows] & ~hurts, "direction": self.flick[rows] * ~hurts}
        return {**self.columns(rows), "kind": kind, **look}

    def runs(self, track: int) -> tuple[Ints, Ints]:
        """The rows of the slides or the guides, with their path numbers."""
        rows = np.flatnonzero(self.cells.track == track)
        return link_runs(self.cells, rows, self.bends, self.warnings) if len(rows) else (rows, rows)

    def paths(
        self, rows: Ints, path: Ints, styles: tuple[Style, Style], fade: Floats | None
    ) -> Paths:
        """The segments of some runs. `styles` are for plain and for critical starts."""
        style = np.array(styles)[self.critical[rows[firsts(path)]].astype(np.int64)]
        path, rows = path[self.bends[rows]], rows[self.bends[rows]]
        place = self.cells.seconds[rows], self.left[rows], self.right[rows]
        return link(
            Joints(path, *place, self.slot[rows], self.cells.group[rows]), _EASES, style, fade
        )

    def guides(self) -> Paths:
        """The guides, which all fade toward their end."""
        rows, path = self.runs(Track.GUIDE)
        fade = np.broadcast_to([1.0, 0.0], (len(rows), 2))
        return self.paths(rows, path, (Style.GREEN, Style.YELLOW), fade)

    def slides(self) -> tuple[Paths, dict[str, Any], dict[str, Any]]:
        """The slides, the notes on their joints, and the ticks that ride their curves."""
        rows, path = self.runs(Track.SLIDE)
        starts = rows[firsts(path)]
        latest = np.zeros(self._spots, np.int64)
        latest[self.spot[starts]] = starts
        wins = latest[self.spot[starts]] == starts
        self.warnings.add_lines(
            "skipped a slide that starts where a later one does", self.cells.line[starts[~wins]]
        )
        rows, path = rows[wins[path]], (wins.cumsum() - 1)[path[wins[path]]]
        slides = self.paths(rows, path, (Style.SLIDE, Style.CRITICAL), None)

        type_, taps, bends = self.cells.type[rows], self.taps[rows], self.bends[rows]
        is_tick = type_ == RELAY
        end_kind = np.where(taps & _TRACE > 0, int(Kind.TRACE), int(Kind.SLIDE))
        notes = self.columns(rows) | {
            "kind": np.where(is_tick, int(Kind.TICK), end_kind),
            "critical": self.critical[starts[wins]][path] | (self.critical[rows] & (type_ == END)),
            "direction": self.flick[rows] * (type_ == END),
            "path": path,
            "segment": np.where(bends, -1, bends.cumsum() - 1 - path),
        }
        shown = is_tick | ((type_ <= END) & (taps & _HIDDEN == 0))
        fixed, riding = (
            {name: column[some] for name, column in notes.items()}
            for some in (np.flatnonzero(shown & bends), np.flatnonzero(shown & ~bends))
        )
        return slides, fixed, attach(riding, slides)

    def events(self) -> tuple[Event, ...]:
        """The skill and fever markers."""
        times, types = (c[self.markers].tolist() for c in (self.cells.seconds, self.cells.type))
        return tuple(sorted(map(Event, times, map(_MARKERS.__getitem__, types))))


def read(cells: Cells, lane_offset: float, warnings: Warnings) -> Parts:
    """The notes, slides, guides and events that the cells describe."""
    overlays = _Overlays(known_only(cells, _TYPES, warnings), lane_offset, warnings)
    slides, *slide_notes = overlays.slides()
    return (
        merge_notes(*slide_notes, overlays.singles()),
        slides,
        overlays.guides(),
        overlays.events(),
    )
