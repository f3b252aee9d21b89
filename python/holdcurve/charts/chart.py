"""Chart: what every reader produces and every picture starts from."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import limits
from .._arrays import Ints
from .._checks import finite, floats
from ..holds.holds import Holds
from ..holds.ranges import Span
from .combo import Combo, Judgements
from .games import as_stage
from .metadata import Metadata
from .notes import Direction, Kind, Notes
from .paths import Paths, Style
from .problems import ChartError, ChartWarning
from .scroll import Scroll
from .speeds import Speeds
from .stage import Stage
from .timing import Timing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_SINGLE_KINDS = (Kind.TAP, Kind.TRACE, Kind.SWIPE, Kind.SKY_TAP)
_MIRRORED = np.array([direction.mirrored() for direction in Direction])


class Event(NamedTuple):
    """A marker that is not a note: `skill`, `fever_chance` or `fever_start`."""

    seconds: float
    name: str


def time_range(stage: Stage, notes: Notes, slides: Paths, guides: Paths) -> Span:
    """The earliest and latest time that pictures of these show."""
    ends = (y for paths in (slides, guides) for y in (paths.holds.y1, paths.holds.y2))
    if not len(times := np.concatenate([notes.seconds, *ends])):
        return Span(0.0, 0.0)
    drawn = Span(float(times.min()), float(times.max()))
    if not stage.ends_with_its_combo:
        return drawn
    held = stage.held(slides)
    ends_held = slides.holds.y1[held], slides.holds.y2[held]
    if not len(times := np.concatenate([notes.seconds[stage.judged(notes)], *ends_held])):
        return drawn
    return Span(min(max(drawn.low, 0.0), float(times.min())), float(times.max()))


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """A chart as NumPy columns. Get one from `load`, `loads` or `ChartBuilder`.

    Times are in seconds from beat 0, and places in lanes from the stage's left edge.

    >>> chart = hc.ChartBuilder(bpm=120).tap(1, 0, 3).slide([(2, 0, 3), (4, 9, 12)]).build()
    >>> chart.notes.seconds, len(chart.slides), chart.combo
    (array([0.5, 1. , 2. ]), 1, 6)
    """

    stage: Stage
    meta: Metadata
    timing: Timing
    speeds: Speeds
    notes: Notes
    slides: Paths
    guides: Paths
    events: tuple[Event, ...] = ()
    warnings: tuple[ChartWarning, ...] = ()
    source: Path | None = None
    counts: Mapping[str, float] = field(default_factory=dict)  # of its file's own statements

    def __post_init__(self) -> None:
        object.__setattr__(self, "stage", as_stage(self.stage))
        first, last = self.time_range()
        if not max(-first, last) <= limits.MAX_SECONDS:
            raise ChartError(
                f"notes lie from {first:g} s to {last:g} s; the limit is {limits.MAX_SECONDS:,.0f}"
            )

    def __repr__(self) -> str:
        return (
            f"<Chart {self.meta.title!r}, {self.stage}: {len(self.singles)} singles, "
            f"{len(self.slides)} slides, {len(self.guides)} guides, {self.time_range().high:.1f} s>"
        )

    @property
    def lanes(self) -> int:
        """The stage's width."""
        return self.stage.lanes

    @property
    def singles(self) -> Notes:
        """The stand-alone taps, flicks and traces."""
        notes = self.notes
        return notes[(notes.path < 0) & np.isin(notes.kind, _SINGLE_KINDS)]

    @property
    def last_note_seconds(self) -> float:
        """The time of the latest single, slide point or guide point; 0 if there is none."""
        times = np.concatenate([self.singles.seconds, self.slides.holds.y2, self.guides.holds.y2])
        return float(times.max()) if len(times) else 0.0

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to draw."""
        return not (len(self.notes) or len(self.slides) or len(self.guides))

    def time_range(self) -> Span:
        """The earliest and latest time of anything drawn. Arcaea's ends with its combo."""
        return time_range(self.stage, self.notes, self.slides, self.guides)

    @functools.cached_property
    def _combo(self) -> Combo:
        return Combo(self.stage, self.notes, self.slides, self.timing)

    @property
    def combo(self) -> int:
        """The full combo. The stage says what counts."""
        return self._combo.full

    def combo_at(self, seconds: ArrayLike) -> Ints:
        """The combo reached by each time."""
        times = floats("seconds", seconds)
        if np.isnan(times).any():
            raise ValueError("seconds must be times, not NaN")
        return self._combo.at(times)

    def judgements(self) -> Judgements:
        """One row for each step of the combo: `seconds`, `left`, `right`, `kind` and `critical`.

        >>> steps = hc.ChartBuilder(bpm=60).slide([(0, 0, 3), (1, 8, 11)]).build().judgements()
        >>> steps.seconds, steps.left
        (array([0. , 0.5, 1. ]), array([0., 4., 8.]))
        """
        return self._combo.listed()

    @functools.cached_property
    def _slide_scroll(self) -> Scroll:
        return Scroll(self.speeds, self.notes[:0], [self.slides])

    def slides_at(self, seconds: float) -> Holds:
        """The rows of `slides.holds`, with y as the scroll distance ahead of the judgement line.

        A distance of 1 is a second at speed 1. A segment that a player would not see there has no
        height: one that is hidden, or one that a negative speed has carried back ahead of the line.

        >>> chart = hc.ChartBuilder(bpm=60).speed(2, 3).slide([(1, 0, 3), (4, 8, 11)]).build()
        >>> holds = chart.slides_at(1.5)
        >>> holds.y1, holds.y2, len(holds.pack(0, 1, holds.grid()))
        (array([-0.5]), array([6.5]), 1)
        """
        now, holds = finite("seconds", seconds), self.slides.holds
        head, tail, shown = self._slide_scroll.at(now).segments(self.slides, slice(None))
        is_spent = (holds.y2 <= now) | ((holds.y1 <= now) & (tail < 0))
        has_come_back = is_spent & (np.maximum(head, tail) > 0)
        return holds.replace(y1=np.where(shown & ~has_come_back, head, tail), y2=tail)

    def with_meta(
        self,
        *,
        title: str | None = None,
        artist: str | None = None,
        difficulty: str | None = None,
        level: str | int | None = None,
    ) -> Chart:
        """The chart with another header. None keeps the chart's own.

        >>> hc.demo_chart().with_meta(difficulty="Master", level=31).meta.rating
        'Master 31'
        """
        given = {"title": title, "artist": artist, "difficulty": difficulty, "level": level}
        changes: dict[str, Any] = {name: text for name, text in given.items() if text is not None}
        return replace(self, meta=replace(self.meta, **changes)) if changes else self

    def from_file(self, source: Path | None) -> Chart:
        """The chart as one that was read from a path, whose name may add to its header."""
        meta = self.stage.named_by(source, self.meta) if source else self.meta
        chart = object.__new__(type(self))  # which need not be checked again
        vars(chart).update(vars(self), source=source, meta=meta)
        return chart

    def mirrored(self) -> Chart:
        """The chart with left and right exchanged."""
        notes = replace(
            self.notes,
            left=self.lanes - self.notes.right,
            right=self.lanes - self.notes.left,
            direction=_MIRRORED[self.notes.direction],
        )
        styles = np.array([self.stage.mirrored_styles.get(style, style) for style in Style])
        holds = self.slides.holds._mirrored(self.lanes)
        slides = replace(self.slides, holds=holds, style=styles[self.slides.style])
        guides = replace(self.guides, holds=self.guides.holds._mirrored(self.lanes))
        return replace(self, notes=notes, slides=slides, guides=guides)
