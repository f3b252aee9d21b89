"""A chart's notes and bodies as its stage paints them, for sheets and playback alike."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..holds.holds import Holds
from ..shapes import Mark
from ..themes import BodyColor, Theme, rgb
from .chart import Chart
from .notes import LOOKS, Notes
from .paths import Paths, Style
from .stage import Stage, Stroke

_IS_IN_SKY = np.array([style.is_in_sky for style in Style])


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
    nib_width: float | None = None  # in lanes, if it is a line in the sky

    def heights_of(self, rows: Ints) -> Holds:
        """The heights of some of the holds; 1 in a chart that has none."""
        if self.paths.heights is None:
            return self.holds._take(rows).replace(left1=1, left2=1, right1=1, right2=1)
        return self.paths.heights._take(self.rows[rows])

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


def _guides(chart: Chart, rows: Ints, theme: Theme) -> Body:
    guides = chart.guides
    palette = np.array([_rgba(chart.stage.body_color(style, theme)) for style in Style])
    fade, color = np.column_stack([guides.fade1, guides.fade2])[rows], palette[guides.style[rows]]
    holds = guides.holds._take(rows)
    return Body("guides", guides, rows, holds, color, fade if (fade != 1).any() else None)


def _styled(paths: Paths, rows: Ints, style: Style, stroke: Stroke, theme: Theme) -> Body:
    """In order of place, so that where outlines overlap, the order in a file does not show."""
    name, whole, color = style.name.lower().replace("_", " "), paths.holds, _rgba(stroke.color)
    if stroke.nib_width is not None:  # which needs its paths in order
        return Body(f"{name}s", paths, rows, whole[rows], color, nib_width=stroke.nib_width)
    places = whole.right2, whole.left2, whole.y2, whole.right1, whole.left1, whole.y1
    rows = rows[np.lexsort([column[rows] for column in places])]
    name, holds = style.name.lower(), whole[rows]
    if stroke.line_width is None:
        return Body(f"{name} bodies", paths, rows, holds, color, outline=theme.outline_width)
    return Body(f"{name} lines", paths, rows, _centre_lines(holds, stroke.line_width), color)


def _by_style(chart: Chart, paths: Paths, is_chosen: Flags, theme: Theme) -> Iterator[Body]:
    """Those that are dimmed lie beneath."""
    is_dimmed = paths.fake & chart.stage.dims_fakes
    for dimmed, opacity in ((True, theme.fake_opacity), (False, 1)):
        rows = np.flatnonzero(is_chosen & (is_dimmed == dimmed))
        for style in map(Style, np.flatnonzero(np.bincount(paths.style[rows])).tolist()):
            for stroke in chart.stage.strokes(style, theme):
                body = _styled(paths, rows[paths.style[rows] == style], style, stroke, theme)
                yield body._replace(color=body.color * (1, 1, 1, opacity))


def bodies(chart: Chart, theme: Theme) -> list[Body]:
    """A chart's bodies from back to front: guides, lines among them, then slides by style."""
    is_in_sky = _IS_IN_SKY[chart.guides.style]
    found = [] if is_in_sky.all() else [_guides(chart, np.flatnonzero(~is_in_sky), theme)]
    if is_in_sky.any():
        found += _by_style(chart, chart.guides, is_in_sky, theme)
    return [*found, *_by_style(chart, chart.slides, np.ones(len(chart.slides.path), bool), theme)]


class Emphasis(NamedTuple):
    """Times their usual opacity and size that some notes have."""

    opacity: Floats
    size: Floats


def emphasis(stage: Stage, notes: Notes, theme: Theme) -> Emphasis:
    """A note in the sky grows with its height, and one that is never judged may be dimmed."""
    level = np.where(stage.is_on_floor(notes), 1, notes.height.clip(0, 1))
    opacity, size = (low + (1 - low) * level for low in (theme.low_opacity, theme.low_size))
    return Emphasis(np.where(notes.fake & stage.dims_fakes, theme.fake_opacity, 1) * opacity, size)
