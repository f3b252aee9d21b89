"""Stage: all that differs from one game to the next."""

import math
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints, firsts
from ..shapes import Mark, Pattern, Shape
from ..sounds import Sound
from ..themes import BodyColor, NoteColors, Theme
from .metadata import Metadata
from .notes import Direction, Kind, Look, Notes
from .paths import Paths, Style
from .timing import Timing

_STEP = 0.5  # beats between the steps of the combo inside a slide
_TILT = 0.7  # of a slanted arrow, in radians
_TURNS = {
    Direction.UP: 0.0,
    Direction.UP_LEFT: -_TILT,
    Direction.UP_RIGHT: _TILT,
    Direction.DOWN: math.pi,
    Direction.DOWN_LEFT: math.pi + _TILT,
    Direction.DOWN_RIGHT: math.pi - _TILT,
}


class Runs(NamedTuple):
    """What holding each slide adds to the combo: `count` steps, `step` beats apart from `first`.

    A slide at a huge tempo holds millions of steps, so they are stated and not listed.
    """

    first: Floats
    step: Floats
    count: Floats  # type: ignore[assignment]
    slide: Ints | None = None  # that each run lies in; by default each slide has one
    in_seconds: bool = False  # and not in beats


class Stroke(NamedTuple):
    """One layer of a slide's body: its whole outlined width, or a line along its middle."""

    color: BodyColor
    line_width: float | None = None  # in lanes
    nib_width: float | None = None  # in lanes, of a line that is as thick whichever way it runs


class Stage(str):
    """A game: its lanes, what its notes look like, and what its combo counts. It equals its name.

    A new game is a subclass that sets `lanes` and overrides whatever else differs.

    >>> stage = hc.demo_chart().stage
    >>> stage == "sekai", stage.lanes
    (True, 12)
    """

    lanes: int
    difficulties: tuple[str, ...] = ()  # by the number that a file gives
    legend: Mapping[str, Look] = MappingProxyType(
        {"Tap": Look(Kind.TAP), "Slide": Look(Kind.SLIDE)}
    )
    # The note that rides a held slide is its start, unless its style is listed here.
    heads: Mapping[Style, Look] = MappingProxyType({Style.AIR_ACTION: Look(Kind.ACTION)})
    mirrored_styles: Mapping[Style, Style] = MappingProxyType({})  # those that a mirror changes

    lane_pixels = 16  # a lane's width on a sheet at scale 1
    spare_lanes = 0  # that the floor gains on each side where notes lie on them
    lanes_beside, guide_lanes_beside = 32, 4  # beyond which a flat picture crops things
    time_grain = 0.0  # in seconds, if its files round their times

    is_always_flat = False  # whatever view is asked for
    bends_with_speed = False  # a speed change inside a segment bends it, and does not stretch it
    ends_with_its_combo = False  # pictures stop there, however long its guides go on
    dims_fakes = False

    def lane_lines(self) -> range:
        """The lanes with a line on their left: every second one, if that divides the stage."""
        step = 2 if self.lanes % 2 == 0 else 1
        return range(step, self.lanes, step)

    def difficulty_name(self, given: str | int) -> str:
        """What the game calls a numbered difficulty. Anything else stays as it is."""
        names = {str(number): name for number, name in enumerate(self.difficulties)}
        return names.get(str(given), str(given))

    def named_by(self, file: Path, meta: Metadata) -> Metadata:
        """A chart's header, with what the name of its file adds."""
        return meta

    def usual_jackets(self, file: Path) -> list[str]:
        """The names to look for beside a chart that names no jacket."""
        return ["jacket.png", "jacket.jpg", "jacket.jpeg", "jacket.webp"]

    def usual_music(self, file: Path) -> list[str]:
        """The same for music."""
        return []

    def is_on_floor(self, notes: Notes) -> Flags:
        """If a note is not, its height shows."""
        return np.ones(len(notes), bool)

    def judged(self, notes: Notes) -> Flags:
        """Whether each note is a step of the combo."""
        return (notes.kind != Kind.DAMAGE) & ~notes.fake

    def struck(self, notes: Notes) -> Flags:
        """Whether each note sounds and bursts."""
        return self.judged(notes)

    def timed(self, notes: Notes) -> Flags:
        """Whether each note makes the rhythm: it is struck, and is no tick."""
        return self.struck(notes) & (notes.kind != Kind.TICK)

    def held(self, slides: Paths) -> Flags:
        """Whether a player must hold each segment."""
        return (slides.style != Style.DAMAGE) & ~slides.fake

    def runs(self, slides: Paths, timing: Timing) -> Runs:
        """A step on every half-beat strictly inside each stretch that a player must hold."""
        held = np.flatnonzero(self.held(slides))
        opens = firsts(held - np.arange(len(held))) | firsts(slides.path[held])
        first_rows, last_rows = held[opens], held[np.roll(opens, -1)]
        beats = timing.beats([slides.holds.y1[first_rows], slides.holds.y2[last_rows]])
        start, end = (beats / _STEP).round(6)  # so that an end on a step is exactly on it
        first, last = np.floor(start) + 1, np.ceil(end) - 1
        count = np.maximum(last - first + 1, 0)
        return Runs(first * _STEP, np.full(len(first), _STEP), count, slides.path[first_rows])

    def sound(self, look: Look) -> Sound:
        """What is heard when a note is hit."""
        if look.kind == Kind.TICK:
            return Sound.TICK
        if look.has_arrow or look.kind in (Kind.SWIPE, Kind.ACTION):
            return Sound.FLICK
        if look.kind == Kind.TRACE:
            return Sound.TRACE
        return Sound.CRITICAL if look.critical else Sound.TAP

    def plain_colors(self, kind: Kind, theme: Theme) -> NoteColors:
        """The colours of a note that is neither critical nor a flick."""
        return getattr(theme, kind.name.lower())

    def colors(self, look: Look, theme: Theme) -> NoteColors:
        """The colours of any note."""
        if look.kind == Kind.AIR:
            return theme.air_down if look.direction.is_downward else theme.air
        if look.kind != Kind.DAMAGE and (look.critical or look.has_arrow):
            return theme.critical if look.critical else theme.flick
        return self.plain_colors(look.kind, theme)

    def marks(self, look: Look, theme: Theme) -> list[Mark]:
        """The shapes that make up a note: one of each Shape at most."""
        colors = self.colors(look, theme)
        ends = Pattern.POINTED if look.critical else Pattern.ROUND
        match look.kind:
            case Kind.TRACE:
                marks = [
                    Mark(Shape.BAR, colors, theme.trace_height, ends),
                    Mark(Shape.DIAMOND, colors, theme.trace_diamond_height),
                ]
            case Kind.TICK:
                marks = [Mark(Shape.DIAMOND, colors, theme.tick_height)]
            case Kind.DAMAGE:
                marks = [Mark(Shape.BAR, colors, pattern=Pattern.HAZARD)]
            case Kind.SWIPE:
                marks = [Mark(Shape.BAR, colors, pattern=Pattern.STRIPED)]
            case Kind.ACTION:
                marks = [Mark(Shape.BAR, colors, theme.action_height)]
            case Kind.AIR:
                marks = []
            case _:
                marks = [Mark(Shape.BAR, colors, pattern=ends)]
        if look.has_arrow:
            turn, lift = _TURNS[look.direction], theme.arrow_lift
            marks.append(Mark(Shape.ARROW, colors, theme.arrow_height, turn=turn, lift=lift))
        return marks

    def body_color(self, style: Style, theme: Theme) -> BodyColor:
        """The colour of a slide or guide."""
        name = style.name.lower()
        return getattr(theme, f"{name}_guide" if style.is_guide else f"{name}_body")

    def strokes(self, style: Style, theme: Theme) -> list[Stroke]:
        """The layers of a slide's body, from back to front."""
        if style.is_in_sky:
            width = theme.sky_trace_width if style >= Style.TRACE else theme.arc_width
            return [Stroke(self.body_color(style, theme), nib_width=width)]
        line_width = theme.air_action_width if style == Style.AIR_ACTION else None
        return [Stroke(self.body_color(style, theme), line_width)]
