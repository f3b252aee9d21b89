"""ChartBuilder: a chart from a script, one note or path at a time."""

import enum
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from .. import limits
from .._checks import finite, positive
from ..curves.ease import Ease
from ..curves.names import ease
from .chart import LANES, Chart, Event, Metadata
from .notes import Direction, Kind, merge_notes
from .paths import Joints, Paths, Style, attach, link
from .speeds import Speeds
from .timing import DEFAULT_BPM, Metre, Timing

_Member = TypeVar("_Member", bound=enum.IntEnum)

GUIDE_COLORS = [style for style in Style if style >= Style.NEUTRAL]
_SLIDE_STYLES = [style for style in Style if style < Style.NEUTRAL]
_KINDS, _DIRECTIONS = list(Kind), list(Direction)
_FADES = {"none": (1.0, 1.0), "out": (1.0, 0.0), "in": (0.0, 1.0)}
_MAX_BEAT = 4 * limits.MAX_BARS


class Point(NamedTuple):
    """A point of a slide or guide. `ease` belongs to the segment that leaves it.

    A point with no `left` and `right` does not bend the path: its tick rides the curve. `note` is
    what a slide shows there: a Kind or its name, None for nothing, or by default an end or a tick.
    """

    beat: float
    left: float | None = None
    right: float | None = None
    ease: str | Ease = "linear"
    note: Kind | str | None = "default"
    direction: Direction | str = Direction.NONE
    critical: bool | None = None  # by default, as its slide
    group: int = 0


def _member(name: str, value: _Member | str, choices: Collection[_Member]) -> _Member:
    for choice in choices:
        if value is choice or (isinstance(value, str) and value.upper() == choice.name):
            return choice
    names = ", ".join(choice.name.lower() for choice in choices)
    raise ValueError(f"{name} must be one of {names}; not {value!r:.60}")


def _points(points: Iterable[tuple[Any, ...]]) -> list[Point]:
    try:
        return [Point(*point) for point in points]
    except TypeError:
        raise TypeError("a path is a list of Points, or of tuples (beat, left, right)") from None


def _within(name: str, value: Any, limit: float) -> float:
    if abs(finite(name, value)) > limit:
        raise ValueError(f"{name} is {value:g}, past the limit of ±{limit:,.0f}")
    return float(value)


def _place(beat: float, left: Any, right: Any) -> tuple[float, float, float]:
    lanes = _within("a lane", left, limits.MAX_LANE), _within("a lane", right, limits.MAX_LANE)
    return _within("beat", beat, _MAX_BEAT), min(lanes), max(lanes)


def _whole(name: str, value: int, limit: int) -> int:
    if _within(name, value, limit) != int(value):
        raise ValueError(f"{name} must be a whole number, not {value}")
    return int(value)


def _group(group: int) -> int:
    return _whole("the speed group", group, limits.MAX_GROUP)


def _columns(rows: list[tuple[float, ...]], width: int) -> np.typing.NDArray[np.float64]:
    return np.array(rows, np.float64).reshape(-1, width).T


class _PathRows:
    """The joints of the slides, or of the guides, so far."""

    def __init__(self) -> None:
        self.joints: list[tuple[float, ...]] = []
        self.looks: list[tuple[float, ...]] = []
        self.slots: dict[Ease, int] = {}

    def add(self, points: list[Point], style: Style, fade: tuple[float, float]) -> None:
        joints = [p for p in points if p.left is not None or p.right is not None]
        if len(joints) < 2 or joints[0] is not points[0] or joints[-1] is not points[-1]:
            raise ValueError("a path needs two or more points, and lanes at its first and last")
        beats = [_within("beat", point.beat, _MAX_BEAT) for point in points]
        if beats != sorted(beats):
            raise ValueError("a path's points must be in order of beat")
        slots, path = self.slots, len(self.looks)
        self.joints += [
            (path, *_place(*p[:3]), slots.setdefault(ease(p.ease), len(slots)), _group(p.group))
            for p in joints
        ]
        self.looks.append((style, *fade))

    def build(self, timing: Timing) -> Paths:
        path, beat, left, right, slot, group = _columns(self.joints, 6)
        path, slot, group = (column.astype(np.int64) for column in (path, slot, group))
        looks = _columns(self.looks, 3)
        joints = Joints(path, timing.seconds(beat), left, right, slot, group)
        return link(joints, list(self.slots), looks[0].astype(np.int64), looks[1:].T)


class ChartBuilder:
    """Builds a Chart. Times are in beats, and every method but `build` returns the builder.

    Further keywords are those of `Metadata`, such as `title`.

    >>> builder = hc.ChartBuilder(bpm=150, title="Wobble").tap(0, 4, 8, direction="up")
    >>> builder.slide([(1, 0, 3, "cocos.elastic_out"), hc.Point(2), (5, 8, 11)]).build()
    <Chart 'Wobble', sekai: 1 singles, 1 slides, 0 guides, 2.0 s>
    """

    def __init__(self, bpm: float | None = DEFAULT_BPM, stage: str = "sekai", **meta: Any) -> None:
        if stage not in LANES:
            raise ValueError(f"stage must be one of {', '.join(LANES)}; not {stage!r}")
        self._stage, self._meta = stage, Metadata(**meta)
        self._tempos: dict[float, float] = {}
        self._bar_lengths: dict[float, float] = {}
        self._speeds: list[tuple[float, ...]] = []
        self._notes: list[tuple[float, ...]] = []
        self._events: list[tuple[float, str]] = []
        self._slides, self._guides = _PathRows(), _PathRows()
        if bpm is not None:
            self.tempo(0, bpm)

    def tempo(self, beat: float, bpm: float) -> Self:
        """Change the tempo."""
        _within("the seconds in a beat", 60 / positive("bpm", bpm), limits.MAX_SECONDS)
        self._tempos[_within("beat", beat, _MAX_BEAT)] = _within("bpm", bpm, limits.MAX_TEMPO)
        return self

    def metre(self, bar: int, beats: float) -> Self:
        """From this bar on, a bar has this many beats."""
        length = _within("a bar's beats", positive("a bar's beats", beats), limits.MAX_BAR_BEATS)
        self._bar_lengths[_whole("bar", bar, limits.MAX_BARS)] = length
        return self

    def speed(self, beat: float, speed: float, group: int = 0, *, shown: bool = True) -> Self:
        """Change a group's scroll speed, and whether its notes are visible."""
        change = _within("beat", beat, _MAX_BEAT), _within("speed", speed, limits.MAX_SPEED)
        self._speeds.append((_group(group), *change, bool(shown)))
        return self

    def event(self, beat: float, name: str) -> Self:
        """Add a marker that is not a note."""
        self._events.append((_within("beat", beat, _MAX_BEAT), name))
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
        look = (
            _member("kind", kind, _KINDS),
            bool(critical),
            _member("direction", direction, _DIRECTIONS),
        )
        self._notes.append((*_place(beat, left, right), *look, _group(group), -1, -1))
        return self

    def slide(self, points: Iterable[tuple[Any, ...]], style: Style | str = Style.SLIDE) -> Self:
        """Add a slide through Points, or tuples of their fields. Its style may be `critical`."""
        path, style = _points(points), _member("style", style, _SLIDE_STYLES)
        end = Kind.HOLD if style == Style.HOLD else Kind.SLIDE
        number, notes = len(self._slides.looks), []
        segment = len(self._slides.joints) - number - 1
        for i, p in enumerate(path):
            rides = p.left is None and p.right is None
            segment += not rides
            if p.note is None:
                continue
            usual = Kind.TICK if 0 < i < len(path) - 1 else end
            kind = usual if p.note == "default" else _member("note", p.note, _KINDS)
            critical = style == Style.CRITICAL if p.critical is None else bool(p.critical)
            place = (p.beat, 0, 0) if rides else _place(*p[:3])
            look = kind, critical, _member("direction", p.direction, _DIRECTIONS), _group(p.group)
            notes.append((*place, *look, number, segment if rides else -1))
        self._slides.add(path, style, _FADES["none"])
        self._notes += notes
        return self

    def guide(
        self, points: Iterable[tuple[Any, ...]], color: Style | str = "green", fade: str = "out"
    ) -> Self:
        """Add a guide, which fades `out`, `in` or (`none`) not at all."""
        if not isinstance(fade, str) or fade not in _FADES:
            raise ValueError(f"fade must be one of {', '.join(_FADES)}; not {fade!r:.60}")
        self._guides.add(_points(points), _member("color", color, GUIDE_COLORS), _FADES[fade])
        return self

    def build(self) -> Chart:
        """The chart so far."""
        timing = Timing(self._tempos, Metre(self._bar_lengths))
        slides = self._slides.build(timing)
        group, beat, speed, shown = _columns(self._speeds, 4)
        speeds = Speeds(group.astype(np.int64), timing.seconds(beat), speed, shown > 0)

        names = "seconds", "left", "right", "kind", "critical", "direction", "group", "path"
        rows = _columns(self._notes, 9)
        rows[0] = timing.seconds(rows[0])
        rides = rows[8] >= 0
        fixed, ticks = (dict(zip(names, rows[:8, some], strict=True)) for some in (~rides, rides))
        notes = merge_notes(fixed, attach(ticks | {"segment": rows[8, rides].astype(int)}, slides))
        events = tuple(Event(float(timing.seconds(b)), name) for b, name in sorted(self._events))
        guides = self._guides.build(timing)
        return Chart(self._stage, self._meta, timing, speeds, notes, slides, guides, events)
