"""A chart's notes and bodies as its stage paints them, for sheets and playback alike."""

import functools
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints
from ..holds.holds import Holds
from ..shapes import Mark
from ..themes import BodyColor, Theme, rgb
from .chart import Chart
from .notes import LOOKS, Notes
from .paths import Paths, Style
from .stage import Stage, Stroke


@functools.lru_cache(16, typed=True)
def marks_of_looks(stage: Stage, theme: Theme) -> tuple[tuple[Mark, ...], ...]:
    """The marks of each look in LOOKS."""
    return tuple(tuple(stage.marks(look, theme)) for look in LOOKS)


class Body(NamedTuple):
    """Segments that are drawn together: `holds` is the shape of these `rows` of `paths`."""

    name: str
    paths: Paths
    rows: Ints
    holds: Holds
    color: Floats  # RGBA: one for all, or one for each
    fade: Floats | None = None  # the opacity of each head and tail
    outline: float = 0.0  # in pixels on a sheet at scale 1

    def color_of(self, rows: Ints) -> Floats:
        """The colour of some of the holds."""
        return self.color if self.color.ndim == 1 else self.color[rows]

    def fade_of(self, rows: Ints) -> Floats | None:
        """The fade of some of the holds."""
        return None if self.fade is None else self.fade[rows]


def back_to_front(notes: Notes) -> Ints:
    """The rows in order of time. At one moment, those of slides lie beneath, then wider ones."""
    return np.lexsort((notes.left, notes.left - notes.right, notes.path < 0, notes.seconds))


def _rgba(body: BodyColor) -> Floats:
    return np.array([*rgb(body.color), body.opacity])


def _centre_lines(holds: Holds, width: float) -> Holds:
    head, tail = (holds.left1 + holds.right1) / 2, (holds.left2 + holds.right2) / 2
    half = width / 2
    return holds.replace(
        left1=head - half, right1=head + half, left2=tail - half, right2=tail + half
    )


def _guides(chart: Chart, theme: Theme) -> Body:
    guides = chart.guides
    palette = np.array([_rgba(chart.stage.body_color(style, theme)) for style in Style])
    fade = np.column_stack([guides.fade1, guides.fade2])
    rows, color = np.arange(len(fade)), palette[guides.style]
    return Body("guides", guides, rows, guides.holds, color, fade if (fade != 1).any() else None)


def _slides(slides: Paths, style: Style, stroke: Stroke, theme: Theme) -> Body:
    """In order of place, so that where outlines overlap, the order in a file does not show."""
    rows, whole = np.flatnonzero(slides.style == style), slides.holds
    places = whole.right2, whole.left2, whole.y2, whole.right1, whole.left1, whole.y1
    rows = rows[np.lexsort([column[rows] for column in places])]
    name, holds, color = style.name.lower(), slides.holds[rows], _rgba(stroke.color)
    if stroke.line_width is None:
        return Body(f"{name} bodies", slides, rows, holds, color, outline=theme.outline_width)
    return Body(f"{name} lines", slides, rows, _centre_lines(holds, stroke.line_width), color)


def bodies(chart: Chart, theme: Theme) -> list[Body]:
    """A chart's bodies from back to front: guides, then slides by style."""
    found = [_guides(chart, theme)] if len(chart.guides) else []
    for style in map(Style, np.flatnonzero(np.bincount(chart.slides.style)).tolist()):
        for stroke in chart.stage.strokes(style, theme):
            found.append(_slides(chart.slides, style, stroke, theme))
    return found
