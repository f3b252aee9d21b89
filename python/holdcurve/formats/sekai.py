"""The Project SEKAI dialect of SUS, in which cells that share a beat and lane modify each other."""

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints, firsts
from ..charts.chart import Event
from ..charts.extent import cropped_note, is_cropped
from ..charts.games import SEKAI
from ..charts.notes import Direction, Kind, SomeNotes, merge_notes
from ..charts.paths import OPAQUE, Fade, Joints, Paths, Style, attach, link
from ..charts.problems import Warnings
from ..curves.names import ease
from .sus_cells import Cells, Parts, Point, Tap, Track, known_only
from .sus_commands import Lanes
from .sus_links import Linked, in_order, link_points, with_empty_slides_mended

_FIRST_LANE = 2
_FEVER_LANE = SEKAI.lanes + 1
_PATH_TYPES = (Point.START, Point.END, Point.RELAY, Point.HIDDEN_RELAY)
_TYPES = {
    Track.TAP: range(1, 9),
    Track.DIRECTIONAL: range(1, 7),
    Track.SLIDE: _PATH_TYPES,
    Track.GUIDE: _PATH_TYPES,
}
_MARKERS = {Tap.PLAIN: "fever_chance", Tap.CRITICAL: "fever_start", Tap.DAMAGE: "skill"}
_EASES = tuple(map(ease, ("linear", "in_quad", "out_quad")))
# By the type of a directional: the slot in _EASES that it gives a joint, or else its flick.
_SLOTS = np.array([0, 0, 1, 0, 0, 2, 2])
_FLICKS = np.array([0, Direction.UP, 0, Direction.UP_LEFT, Direction.UP_RIGHT, 0, 0])


def _left(cells: Cells, lanes: Lanes) -> Floats:
    return cells.lane + float(lanes.offset - _FIRST_LANE)


def are_on_stage(cells: Cells) -> Flags:
    """Whether each cell lies within the twelve lanes."""
    return (cells.lane >= _FIRST_LANE) & (cells.lane + cells.width <= _FIRST_LANE + SEKAI.lanes)


def are_markers(cells: Cells, lanes: Lanes) -> Flags:
    """Whether each cell is a skill or fever marker. They stand where side lanes would be."""
    left = _left(cells, lanes)
    is_skill = (cells.type == Tap.DAMAGE) & ((left < 0) | (left >= SEKAI.lanes))
    is_fever = (cells.type <= Tap.CRITICAL) & (left == _FEVER_LANE) & (cells.width == 1)
    return (cells.track == Track.TAP) & (is_skill | is_fever) & (not lanes.has_side_lanes)


class _Spots:
    """Tells each cell what else lies on its spot: the same beat and left lane."""

    def __init__(self, cells: Cells, is_tap: Flags) -> None:
        spots, self.number = np.unique(
            cells.lane * limits.MAX_BARS + cells.bar, return_inverse=True
        )
        self._count = len(spots)
        tap_bits = np.zeros(self._count, np.int64)
        np.bitwise_or.at(tap_bits, self.number[is_tap], 1 << cells.type[is_tap])
        self._tap_bits = tap_bits[self.number]

    def have_tap(self, *types: int) -> Flags:
        """Whether a tap of one of these types lies there."""
        return self._tap_bits & sum(1 << type_ for type_ in types) != 0

    def last(self, values: Ints | Flags) -> Ints:
        """The last of the values there that is not 0; or 0."""
        rows, by_spot = np.flatnonzero(values), np.zeros(self._count, np.int64)
        by_spot[self.number[rows]] = values[rows]
        return by_spot[self.number]

    def have(self, flags: Flags) -> Flags:
        """Whether one of the flagged cells lies there."""
        return self.last(flags) > 0


class _Reader:
    """Each array here has a value for every cell."""

    def __init__(self, cells: Cells, lanes: Lanes, warnings: Warnings) -> None:
        self.cells, self.warnings = cells, warnings
        self.left = _left(cells, lanes)
        self.right = self.left + cells.width
        self.is_marker = are_markers(cells, lanes)
        self.is_tap = (cells.track == Track.TAP) & ~self.is_marker
        self.spots = spots = _Spots(cells, self.is_tap)

        self.directional = np.where(cells.track == Track.DIRECTIONAL, cells.type, 0)
        self.flick = spots.last(_FLICKS[self.directional])
        self.slot = spots.last(_SLOTS[self.directional])
        self.is_critical = spots.have_tap(Tap.CRITICAL, Tap.CRITICAL_TRACE, Tap.CRITICAL_HIDDEN)
        self.is_trace = spots.have_tap(Tap.TRACE, Tap.CRITICAL_TRACE)
        self.bends = (cells.type <= Point.END) | ~spots.have_tap(Tap.IGNORED)

    def notes_at(self, rows: Ints, kind: Ints) -> SomeNotes:
        """Notes with the time, lanes and speed group of some cells."""
        place = self.cells.seconds[rows], self.left[rows], self.right[rows]
        return SomeNotes(*place, kind, group=self.cells.group[rows])

    def warn(self, text: str, rows: Ints | Flags) -> None:
        self.warnings.add_lines(text, self.cells.line[rows])

    def warn_if_cropped(self, rows: Ints) -> None:
        self.warn(cropped_note(SEKAI), rows[is_cropped(SEKAI, self.left[rows], self.right[rows])])

    def is_old_fan_dialect(self) -> bool:
        """Before the game had traces, fans wrote one as a lone tap 3."""
        has_fever = (self.is_marker & (self.cells.type != Tap.DAMAGE)).any()
        return not has_fever and not self.is_trace.any()

    def warn_of_stray_directionals(self, can_flick: Flags) -> None:
        """A flick needs a single note or a slide's end, and an easing a point of a path."""
        cells, spots = self.cells, self.spots
        ends_slide = (cells.track == Track.SLIDE) & (cells.type == Point.END)
        is_stray = (_FLICKS[self.directional] > 0) & ~spots.have(can_flick | ends_slide)
        self.warn("skipped a flick that lies on no note that can have one", is_stray)
        is_point = (cells.track == Track.SLIDE) | (cells.track == Track.GUIDE)
        is_stray = (_SLOTS[self.directional] > 0) & ~spots.have(is_point)
        self.warn("skipped an easing that lies on no point", is_stray)

    def singles(self) -> SomeNotes:
        """One note for each spot that has a tap and no slide point."""
        cells, spots = self.cells, self.spots
        has_slide_point = spots.have(cells.track == Track.SLIDE)
        is_single = self.is_tap & (cells.type < Tap.HIDDEN) & ~has_slide_point
        if not self.is_old_fan_dialect():
            is_single &= cells.type != Tap.IGNORED
        is_damage = cells.type == Tap.DAMAGE
        self.warn_of_stray_directionals(is_single & ~is_damage)

        taps = np.flatnonzero(is_single)
        _, first, spot = np.unique(spots.number[taps], return_index=True, return_inverse=True)
        rows = taps[first]
        is_other_width = cells.width[taps] != cells.width[rows][spot]
        is_outranked = (is_damage & spots.have(is_single & ~is_damage))[taps]
        self.warn(
            "merged notes that start on one beat and lane", taps[is_other_width | is_outranked]
        )
        self.warn_if_cropped(rows)

        kind = np.full(len(rows), Kind.DAMAGE)  # each of the other types outranks the last
        kind[spots.have(is_single & (cells.type == Tap.IGNORED))[rows]] = Kind.TRACE
        kind[spots.have_tap(Tap.PLAIN, Tap.CRITICAL)[rows]] = Kind.TAP
        kind[self.is_trace[rows]] = Kind.TRACE
        is_harmless = kind != Kind.DAMAGE
        return self.notes_at(rows, kind)._replace(
            critical=self.is_critical[rows] & is_harmless, direction=self.flick[rows] * is_harmless
        )

    def linked(self, track: int) -> Linked:
        """The points of the slides, or of the guides."""
        cells = self.cells
        if not len(rows := np.flatnonzero(cells.track == track)):
            return Linked(rows, rows)
        points = with_empty_slides_mended(cells, in_order(cells, rows, cells.channel[rows]))
        return link_points(cells, points, self.bends, self.warnings)

    def paths(self, points: Linked, plain: Style, critical: Style, fade: Fade = OPAQUE) -> Paths:
        """The segments between the joints among some points. A path's start gives its style."""
        style = np.where(self.is_critical[points.rows[firsts(points.path)]], critical, plain)
        rows, path = (column[self.bends[points.rows]] for column in points)
        place = self.cells.seconds[rows], self.left[rows], self.right[rows]
        joints = Joints(path, *place, self.slot[rows], self.cells.group[rows])
        return link(joints, _EASES, style, fade)

    def without_duplicates(self, slides: Linked) -> Linked:
        """Of slides that start on one spot, only the last."""
        starts = slides.rows[firsts(slides.path)]
        spot = self.spots.number[starts]
        last_start = np.zeros(spot.max(initial=0) + 1, np.int64)
        last_start[spot] = starts
        wins = last_start[spot] == starts
        self.warn("skipped a slide that starts where a later one does", starts[~wins])
        kept, new_number = wins[slides.path], wins.cumsum() - 1
        return Linked(slides.rows[kept], new_number[slides.path[kept]])

    def slide_notes(self, points: Linked, slides: Paths) -> tuple[SomeNotes, SomeNotes]:
        """The notes on the slides' joints, and the ticks that ride their curves."""
        rows, path = points
        type_, bends = self.cells.type[rows], self.bends[rows]
        is_tick, is_end = type_ == Point.RELAY, type_ == Point.END
        is_hidden = self.spots.have_tap(Tap.HIDDEN, Tap.CRITICAL_HIDDEN)[rows]
        is_shown = is_tick | ((type_ <= Point.END) & ~is_hidden)
        self.warn_if_cropped(rows[is_shown & bends])

        kind = np.full(len(rows), Kind.SLIDE)
        kind[self.is_trace[rows]] = Kind.TRACE
        kind[is_tick] = Kind.TICK
        starts_critical = self.is_critical[rows[firsts(path)]][path]
        latest_segment = bends.cumsum() - 1 - path  # a path has one segment fewer than joints
        notes = self.notes_at(rows, kind)._replace(
            critical=starts_critical | (self.is_critical[rows] & is_end),
            direction=self.flick[rows] * is_end,
            path=path,
            segment=np.where(bends, -1, latest_segment),
        )
        fixed, riding = np.flatnonzero(is_shown & bends), np.flatnonzero(is_shown & ~bends)
        return notes.take(fixed), attach(notes.take(riding), slides)

    def events(self) -> tuple[Event, ...]:
        """The skill and fever markers."""
        times, types = self.cells.seconds[self.is_marker], self.cells.type[self.is_marker]
        return tuple(sorted(map(Event, times.tolist(), [_MARKERS[type_] for type_ in types])))


def read(cells: Cells, lanes: Lanes, warnings: Warnings) -> Parts:
    """The notes, slides, guides and events that the cells describe."""
    reader = _Reader(known_only(cells, _TYPES, warnings), lanes, warnings)
    points = reader.without_duplicates(reader.linked(Track.SLIDE))
    slides = reader.paths(points, Style.SLIDE, Style.CRITICAL)
    notes = merge_notes(*reader.slide_notes(points, slides), reader.singles())
    guides = reader.paths(reader.linked(Track.GUIDE), Style.GREEN, Style.YELLOW, Fade(1, 0))
    return Parts(notes, slides, guides, reader.events())
