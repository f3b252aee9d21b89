"""ChartBuilder: a chart from a script, one note or path at a time."""

import bisect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from .. import limits
from .._checks import positive
from .chart import Chart, Event
from .extent import cropped_note, is_cropped
from .games import as_stage
from .metadata import Metadata
from .notes import Direction, Kind, Notes, SomeNotes, merge_notes
from .path_list import PathList, columns
from .paths import GUIDE_COLORS, GUIDE_FADES, Paths, Style, attach, lanes_on
from .points import (
    ARC_WIDTH,
    SKY_TAP_WIDTH,
    TRACE_WIDTH,
    ArcPointLike,
    Place,
    Point,
    PointLike,
    check_arc,
    check_beat,
    check_group,
    check_place,
    check_points,
    whole,
    within,
)
from .problems import ChartWarning
from .rows import member
from .speeds import Speeds
from .stage import Stage
from .timing import DEFAULT_BPM, Metre, Timing

_SLIDE_STYLES = [style for style in Style if not (style.is_guide or style.is_in_sky)]
_ARC_STYLES = {s.name.lower().removesuffix("_arc"): s for s in Style if s.is_in_sky}
_KINDS, _DIRECTIONS = list(Kind), list(Direction)
_END_KINDS = {Style.HOLD: Kind.HOLD, Style.DAMAGE: Kind.DAMAGE}


class _Note(NamedTuple):
    """A row of Notes, in beats."""

    beat: float
    left: float
    right: float
    kind: Kind
    critical: bool
    direction: Direction
    group: int
    path: int = -1
    segment: int = -1


class ChartBuilder:
    """Builds a Chart. Times are in beats, and every method but `build` returns the builder.

    The keywords are those of `Metadata`.

    >>> builder = hc.ChartBuilder(bpm=150, title="Wobble").tap(0, 4, 8, direction="up")
    >>> builder.slide([(1, 0, 3, "cocos.elastic_out"), hc.Point(2), (5, 8, 11)]).build()
    <Chart 'Wobble', sekai: 1 singles, 1 slides, 0 guides, 2.0 s>
    """

    def __init__(
        self,
        bpm: float | None = DEFAULT_BPM,
        stage: Stage | str = "sekai",
        *,
        title: str = "",
        artist: str = "",
        designer: str = "",
        difficulty: str = "",
        level: str | int = "",
        jacket: str = "",
        audio_offset: float = 0.0,
        other: Mapping[str, str] | None = None,
    ) -> None:
        self._stage = as_stage(stage)
        texts = title, artist, designer, difficulty, level, jacket
        self._meta = Metadata(*texts, audio_offset, dict(other or {}))  # type: ignore[arg-type]
        self._tempos: dict[float, float] = {}
        self._bar_lengths: dict[float, float] = {}
        self._speeds: list[tuple[int, float, float, bool]] = []  # group, beat, speed and shown
        self._notes: list[_Note] = []
        # The beat and segment of each, by whether its line is a guide.
        self._sky_taps: dict[bool, list[tuple[float, int]]] = {False: [], True: []}
        self._events: list[tuple[float, str]] = []
        self._slides, self._guides = PathList(), PathList()
        if bpm is not None:
            self.tempo(0, bpm)

    def tempo(self, beat: float, bpm: float) -> Self:
        """Change the tempo."""
        within("the seconds in a beat", 60 / positive("bpm", bpm), limits.MAX_SECONDS)
        self._tempos[check_beat(beat)] = within("bpm", bpm, limits.MAX_TEMPO)
        return self

    def metre(self, bar: int, beats: float) -> Self:
        """From this bar on, a bar has this many beats."""
        length = within("a bar's beats", positive("a bar's beats", beats), limits.MAX_BAR_BEATS)
        self._bar_lengths[whole("bar", bar, limits.MAX_BARS)] = length
        return self

    def speed(self, beat: float, speed: float, group: int = 0, *, shown: bool = True) -> Self:
        """Change a group's scroll speed, and whether its notes are visible."""
        speed = within("speed", speed, limits.MAX_SPEED)
        self._speeds.append((check_group(group), check_beat(beat), speed, bool(shown)))
        return self

    def event(self, beat: float, name: str) -> Self:
        """Add a marker that is not a note."""
        self._events.append((check_beat(beat), name))
        return self

    def tap(
        self,
        beat: float,
        left: float,
        right: float,
        kind: Kind | str = Kind.TAP,
        *,
        critical: bool = False,
        direction: Direction | str = Direction.NONE,
        group: int = 0,
    ) -> Self:
        """Add a stand-alone note between two lanes. A direction makes it a flick."""
        note = _Note(
            *check_place(beat, left, right),
            kind=member("kind", kind, _KINDS),
            critical=bool(critical),
            direction=member("direction", direction, _DIRECTIONS),
            group=check_group(group),
        )
        self._notes.append(note)
        return self

    def _notes_along(self, points: list[Point], style: Style) -> list[_Note]:
        """The notes of the slide that is added next."""
        notes, segment = [], self._slides.segments - 1
        end_kind = _END_KINDS.get(style, Kind.SLIDE)
        for number, point in enumerate(points):
            segment += point.is_joint
            if point.note is None:
                continue
            if point.note != "default":
                kind = member("note", point.note, _KINDS)
            else:
                kind = end_kind if number in (0, len(points) - 1) else Kind.TICK
            if point.is_joint:
                place = check_place(point.beat, point.left, point.right)
            else:
                place = Place(point.beat, 0, 0)  # until the slide's curve is known
            critical = style == Style.CRITICAL if point.critical is None else point.critical
            note = _Note(
                *place,
                kind=kind,
                critical=bool(critical),
                direction=member("direction", point.direction, _DIRECTIONS),
                group=check_group(point.group),
                path=len(self._slides),
                segment=-1 if point.is_joint else segment,
            )
            notes.append(note)
        return notes

    def slide(self, points: Iterable[PointLike], style: Style | str = Style.SLIDE) -> Self:
        """Add a slide through Points, or tuples of their fields. Its style may be `critical`."""
        path, style = check_points(points), member("style", style, _SLIDE_STYLES)
        notes = self._notes_along(path, style)
        self._slides.add(path, style)
        self._notes += notes
        return self

    def guide(
        self, points: Iterable[PointLike], color: Style | str = "green", fade: str = "out"
    ) -> Self:
        """Add a guide, which fades `out`, `in` or (`none`) not at all."""
        if not isinstance(fade, str) or fade not in GUIDE_FADES:
            raise ValueError(f"fade must be one of {', '.join(GUIDE_FADES)}; not {fade!r:.60}")
        path, style = check_points(points), member("color", color, GUIDE_COLORS)
        self._guides.add(path, style, GUIDE_FADES[fade])
        return self

    def arc(
        self,
        points: Iterable[ArcPointLike],
        color: str = "blue",
        *,
        taps: Iterable[float] = (),
        group: int = 0,
    ) -> Self:
        """Add a line in the sky through ArcPoints, with an arctap on it at each beat of `taps`.

        An arc that is held is `blue`, `red`, `green` or `grey`. A `trace` or a `designant` is a
        guide, and the taps of a designant are never judged.

        >>> builder = hc.ChartBuilder(120, "arcaea").arc([(0, 1, 1, "arcaea.si"), (4, 3, 0)])
        >>> builder.arc([(0, 3), (4, 1)], "trace", taps=[2]).build().combo
        8
        """
        if not isinstance(color, str) or color not in _ARC_STYLES:
            raise ValueError(f"color must be one of {', '.join(_ARC_STYLES)}; not {color!r:.60}")
        style, beats = _ARC_STYLES[color], [check_beat(beat) for beat in taps]
        is_guide = style >= Style.TRACE
        lanes, heights = check_arc(points, TRACE_WIDTH if is_guide else ARC_WIDTH, group)
        if not all(lanes[0].beat <= beat <= lanes[-1].beat for beat in beats):
            raise ValueError("an arc's taps must lie between its first and its last beat")
        paths = self._guides if is_guide else self._slides
        first_segment, joint_beats = paths.segments, [point.beat for point in lanes[1:-1]]
        paths.add(lanes, style, heights=heights)
        for beat in beats:
            segment = first_segment + bisect.bisect_right(joint_beats, beat)
            self._sky_taps[is_guide].append((beat, segment))
        return self

    def _build_sky_taps(self, timing: Timing, paths: Paths, *, of_guides: bool) -> SomeNotes:
        beat, segment = columns(self._sky_taps[of_guides], 2)
        seconds, rows = timing.seconds(beat), segment.astype(np.int64)
        middle = np.mean(lanes_on(paths, rows, seconds), axis=0)
        height, _ = lanes_on(replace(paths, holds=paths.heights or paths.holds), rows, seconds)
        lanes = middle - SKY_TAP_WIDTH / 2, middle + SKY_TAP_WIDTH / 2
        taps = SomeNotes(seconds, *lanes, Kind.SKY_TAP, group=paths.group1[rows], height=height)
        return taps._replace(fake=np.asarray(paths.style[rows] == Style.DESIGNANT))

    def _build_notes(self, timing: Timing, slides: Paths, guides: Paths) -> Notes:
        beat, left, right, *others = columns(self._notes, len(_Note._fields))
        notes = SomeNotes(timing.seconds(beat), left, right, *np.array(others, np.int64))
        rides = np.greater_equal(notes.segment, 0)
        in_sky = [
            self._build_sky_taps(timing, paths, of_guides=paths is guides)
            for paths in (slides, guides)
            if self._sky_taps[paths is guides]
        ]
        return merge_notes(notes.take(~rides), attach(notes.take(rides), slides), *in_sky)

    def _build_speeds(self, timing: Timing) -> Speeds:
        group, beat, speed, shown = columns(self._speeds, 4)
        return Speeds(group.astype(np.int64), timing.seconds(beat), speed, shown > 0)

    def build(self) -> Chart:
        """The chart so far."""
        timing = Timing(self._tempos, Metre(self._bar_lengths))
        slides, guides = self._slides.build(timing), self._guides.build(timing)
        notes = self._build_notes(timing, slides, guides)
        cropped = int(np.count_nonzero(is_cropped(self._stage, notes.left, notes.right)))
        return Chart(
            stage=self._stage,
            meta=self._meta,
            timing=timing,
            speeds=self._build_speeds(timing),
            notes=notes,
            slides=slides,
            guides=guides,
            events=tuple(Event(float(timing.seconds(b)), name) for b, name in sorted(self._events)),
            warnings=(ChartWarning(cropped_note(self._stage), cropped),) if cropped else (),
        )
