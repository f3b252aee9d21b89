"""Chart: what every reader produces and every picture starts from."""

from __future__ import annotations

import functools
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import limits
from .._arrays import Floats, Ints
from .._checks import finite
from .notes import Kind, Notes
from .paths import Paths
from .problems import ChartError, ChartWarning
from .speeds import Speeds
from .timing import Timing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

LANES = {"sekai": 12, "chunithm": 16}

_MIRRORED = np.array([0, 1, 3, 2, 4, 6, 5])  # each Direction with left and right exchanged


@dataclass(frozen=True)
class Metadata:
    """What a chart says of itself."""

    title: str = ""
    artist: str = ""
    designer: str = ""
    difficulty: str = ""
    level: str = ""
    jacket: str = ""  # a file name, relative to the chart's folder
    audio_offset: float = 0.0  # the chart's time, in seconds, at which its music starts
    other: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        finite("audio_offset", self.audio_offset)
        for name in ("title", "artist", "designer", "difficulty", "level", "jacket"):
            if not isinstance(text := getattr(self, name), str | int):
                raise TypeError(f"{name} must be text, not {text!r}")
            object.__setattr__(self, name, str(text))


class Event(NamedTuple):
    """A marker that is not a note: `skill`, `fever_chance` or `fever_start`."""

    seconds: float
    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """A chart as NumPy columns. Get one from `load`, `loads` or `ChartBuilder`.

    Times are in seconds from beat 0, and places in lanes from the stage's left edge.

    >>> chart = hc.ChartBuilder(bpm=120).tap(1, 0, 3).slide([(2, 0, 3), (4, 9, 12)]).build()
    >>> chart.notes.seconds, len(chart.slides), chart.combo
    (array([0.5, 1. , 2. ]), 1, 6)
    """

    stage: str
    meta: Metadata
    timing: Timing
    speeds: Speeds
    notes: Notes
    slides: Paths
    guides: Paths
    events: tuple[Event, ...] = ()
    warnings: tuple[ChartWarning, ...] = ()
    source: Path | None = None

    def __post_init__(self) -> None:
        first, last = self.time_range()
        if not max(-first, last) <= limits.MAX_SECONDS:
            raise ChartError(
                f"notes lie from {first:g} s to {last:g} s; the limit is {limits.MAX_SECONDS:,.0f}"
            )

    def __repr__(self) -> str:
        return (
            f"<Chart {self.meta.title!r}, {self.stage}: {len(self.singles)} singles, "
            f"{len(self.slides)} slides, {len(self.guides)} guides, {self.time_range()[1]:.1f} s>"
        )

    @property
    def lanes(self) -> int:
        """The stage's width."""
        return LANES[self.stage]

    @property
    def singles(self) -> Notes:
        """The stand-alone taps, flicks and traces."""
        notes = self.notes
        return notes[(notes.path < 0) & np.isin(notes.kind, (Kind.TAP, Kind.TRACE, Kind.SWIPE))]

    @property
    def last_note_seconds(self) -> float:
        """The time of the latest single, slide point or guide point; 0 if there is none."""
        times = np.concatenate([self.singles.seconds, self.slides.holds.y2, self.guides.holds.y2])
        return float(times.max()) if len(times) else 0.0

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to draw."""
        return not (len(self.notes) or len(self.slides) or len(self.guides))

    def time_range(self) -> tuple[float, float]:
        """The earliest and latest time of anything drawn."""
        ends = (y for p in (self.slides, self.guides) for y in (p.holds.y1, p.holds.y2))
        times = np.concatenate([self.notes.seconds, *ends])
        return (float(times.min()), float(times.max())) if len(times) else (0.0, 0.0)

    def _half_beats(self, seconds: ArrayLike) -> Floats:
        return (2 * self.timing.beats(seconds)).round(6)

    @functools.cached_property
    def _combo_steps(self) -> tuple[Floats, Floats, Floats]:
        """The judged notes' times; and half-beats, with what slides have added by each."""
        start, end = map(self._half_beats, self.slides.spans())
        before = np.floor(start)
        marks = np.concatenate(
            [[before.min(initial=0)], before, np.maximum(np.ceil(end) - 1, before)]
        )
        order = marks.argsort(kind="stable")
        held = np.repeat([0, 1, -1], [1, len(start), len(start)])[order].cumsum()
        added = np.append(0, (np.diff(marks[order]) * held[:-1]).cumsum())
        return self.notes.seconds[self.notes.kind != Kind.DAMAGE], marks[order], added

    def combo_at(self, seconds: ArrayLike) -> Ints:
        """The combo reached by each time.

        Every note counts but damage notes, and so does each half-beat strictly inside a slide.
        """
        judged, marks, added = self._combo_steps
        inside = np.interp(np.floor(self._half_beats(seconds)), marks, added)
        return judged.searchsorted(seconds, "right") + np.rint(inside).astype(np.int64)

    @property
    def combo(self) -> int:
        """The full combo."""
        return int(self.combo_at(self.time_range()[1]))

    def mirrored(self) -> Chart:
        """The chart with left and right exchanged."""
        left, right = self.lanes - self.notes.right, self.lanes - self.notes.left
        notes = replace(
            self.notes, left=left, right=right, direction=_MIRRORED[self.notes.direction]
        )
        slides, guides = (
            replace(paths, holds=paths.holds._mirrored(self.lanes))
            for paths in (self.slides, self.guides)
        )
        return replace(self, notes=notes, slides=slides, guides=guides)
