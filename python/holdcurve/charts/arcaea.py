"""Arcaea's stage."""

from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

import numpy as np

from .._arrays import Flags, Floats, firsts
from ..themes import BodyColor, NoteColors, Theme
from .metadata import Metadata
from .notes import Kind, Look, Notes
from .paths import Pace, Paths, Style
from .stage import Runs, Stage
from .timing import Timing

_HALF_STEPS_BELOW = 255  # the tempo from which a step is a whole beat
_MOST_STEPS = 1e12  # of one segment
_FLOOR_KINDS = (Kind.TAP, Kind.HOLD)


def _pace_of(slides: Paths, timing: Timing) -> Pace:
    """That of a file, or else what the chart's own tempo and paths give."""
    if slides.pace is not None:
        return slides.pace
    change = timing.change_beats[1:].searchsorted(timing.beats(slides.holds.y1) + 1e-9)
    return Pace(timing.bpms[change], 1.0, ~firsts(slides.path))


class Arcaea(Stage):
    """Arcaea, from above. A file's x is lane 2x + 1, and its sky line is height 1."""

    lanes = 4
    lane_pixels = 48
    spare_lanes = 1
    lanes_beside, guide_lanes_beside = 2, 1
    difficulties = ("Past", "Present", "Future", "Beyond", "Eternal")
    legend = MappingProxyType({"Tap": Look(Kind.TAP), "Arctap": Look(Kind.SKY_TAP)})
    mirrored_styles = MappingProxyType(
        {Style.BLUE_ARC: Style.RED_ARC, Style.RED_ARC: Style.BLUE_ARC}
    )
    is_always_flat = bends_with_speed = ends_with_its_combo = dims_fakes = True
    time_grain = 0.001

    def lane_lines(self) -> range:
        """Between all lanes."""
        return range(1, self.lanes)

    def named_by(self, file: Path, meta: Metadata) -> Metadata:
        """A song is a folder, in which `2.aff` is Future."""
        number = file.name.partition(".")[0]
        if (difficulty := self.difficulty_name(number)) == number:
            return meta
        return replace(meta, title=file.absolute().parent.name, difficulty=difficulty)

    def usual_jackets(self, file: Path) -> list[str]:
        """That of one difficulty, or of the song."""
        stems = file.name.partition(".")[0], "base"
        own = [f"{prefix}{stem}.jpg" for stem in stems for prefix in ("1080_", "")]
        return [*own, *super().usual_jackets(file)]

    def usual_music(self, file: Path) -> list[str]:
        """That of one difficulty, or of the song."""
        return [f"{file.name.partition('.')[0]}.ogg", "base.ogg"]

    def is_on_floor(self, notes: Notes) -> Flags:
        """All but arctaps."""
        return notes.kind != Kind.SKY_TAP

    def judged(self, notes: Notes) -> Flags:
        """A hold's head is no step of its own."""
        return self.struck(notes) & (notes.path < 0)

    def struck(self, notes: Notes) -> Flags:
        """But it is heard."""
        return super().judged(notes)

    def runs(self, slides: Paths, timing: Timing) -> Runs:
        """Each segment counts by the tempo at its start, in float32 as the game does."""
        holds, (bpm, density, is_linked) = slides.holds, _pace_of(slides, timing)
        tempo = np.abs(bpm).astype(np.float32)
        milliseconds = np.round(1000 * (holds.y2 - holds.y1), 6).astype(np.float32)
        with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
            beat = np.where(tempo >= _HALF_STEPS_BELOW, np.float32(60000), np.float32(30000))
            step: Floats = beat / tempo / np.float32(density)
            whole = np.minimum(np.trunc(milliseconds / step), _MOST_STEPS).astype(np.float64)
        is_short = whole <= 1  # and so judged once, midway
        step = np.where(is_short, 1, step.astype(np.float64) / 1000)
        first = np.where(is_short, (holds.y1 + holds.y2) / 2, holds.y1 + step * ~is_linked)
        count = np.where(is_short, 1, whole - ~is_linked)
        rows = np.flatnonzero(self.held(slides) & (milliseconds > 0))
        return Runs(first[rows], step[rows], count[rows], slides.path[rows], in_seconds=True)

    def plain_colors(self, kind: Kind, theme: Theme) -> NoteColors:
        """Notes on the floor are teal."""
        return theme.arcaea_tap if kind in _FLOOR_KINDS else super().plain_colors(kind, theme)

    def body_color(self, style: Style, theme: Theme) -> BodyColor:
        """And so are holds."""
        return theme.arcaea_hold_body if style == Style.HOLD else super().body_color(style, theme)
