"""A sheet's footer: jacket, title, figures, a graph of note density and a legend."""

import contextlib

import numpy as np

from .._arrays import Pixels
from ..art.notes import NoteArt, look_of
from ..art.text import CENTRE, RIGHT, Labels, fitted_line, typeface
from ..charts.chart import Chart
from ..charts.notes import Direction, Kind
from ..charts.summary import clock, tempo_text
from ..gl.layer import Layer, View
from ..gl.stamps import boxes, stamp_layer
from ..options import SheetOptions
from ..themes import Theme
from .jacket import load_jacket, own_jacket
from .layout import Layout

_LEGENDS = {
    "sekai": {
        "Tap": look_of(Kind.TAP),
        "Critical": look_of(Kind.TAP, True),
        "Flick": look_of(Kind.TAP, False, Direction.UP),
        "Slide": look_of(Kind.SLIDE),
        "Tick": look_of(Kind.TICK),
        "Trace": look_of(Kind.TRACE),
        "Damage": look_of(Kind.DAMAGE),
    },
    "chunithm": {
        "Tap": look_of(Kind.TAP),
        "ExTap": look_of(Kind.TAP, True),
        "Flick": look_of(Kind.SWIPE),
        "Hold": look_of(Kind.HOLD),
        "Slide": look_of(Kind.SLIDE),
        "Air": look_of(Kind.AIR, False, Direction.UP),
        "Down": look_of(Kind.AIR, False, Direction.DOWN),
        "Action": look_of(Kind.ACTION),
        "Damage": look_of(Kind.DAMAGE),
    },
}
# In units of the footer's scale.
_PADDING, _JACKET, _KEY_WIDTH = 20, 110, 56
_MOST_BINS = 120


def _jacket(chart: Chart, options: SheetOptions, side: int) -> Pixels | None:
    if options.jacket:
        return load_jacket(options.jacket, side)
    if own := own_jacket(chart.source, chart.meta.jacket):
        with contextlib.suppress(ValueError):  # a broken jacket does not cost the chart its sheet
            return load_jacket(own, side)
    return None


def _heading(
    chart: Chart, layout: Layout, theme: Theme, options: SheetOptions, right: float
) -> list[Layer]:
    k, meta, layers = layout.footer_scale, chart.meta, []
    x, side = _PADDING * k, round(_JACKET * k)
    if (jacket := _jacket(chart, options, side)) is not None:
        layers.append(stamp_layer([boxes(x, x, side, side, (1, 1, 1))], jacket))
        x += side + _PADDING * k
    facts = (
        f"{meta.difficulty} {meta.level}".strip(),
        tempo_text(chart),
        f"{chart.combo} combo",
        clock(chart.time_range()[1]),
        "mirrored" * options.mirror,
    )
    credits = meta.artist, meta.designer and f"chart by {meta.designer}"
    lines = (
        (meta.title or (chart.source.stem if chart.source else "Untitled"), 36, 92, theme.text),
        ("  ·  ".join(filter(None, credits)), 20, 58, theme.quiet),
        ("  ·  ".join(filter(None, facts)), 20, 26, theme.tempo),
    )
    return layers + [
        fitted_line(options.font, size * k, right - x, Labels([text], x, y * k, color))
        for text, size, y, color in lines
        if text
    ]


def footer_layers(chart: Chart, layout: Layout, theme: Theme, options: SheetOptions) -> list[Layer]:
    """The heading on the left; the graph above the legend on the right."""
    k, width, legend = layout.footer_scale, layout.size[0], _LEGENDS[chart.stage]
    right = width - _PADDING * k
    left = right - max(len(legend) * _KEY_WIDTH * k, min(0.35 * width, 900 * k))

    start, end = layout.starts[0], max(layout.ends[-1], layout.starts[0] + 1e-3)
    bins = int(np.clip(min(end - start, (right - left) / 4), 1, _MOST_BINS))
    judged = chart.notes.seconds[chart.notes.kind != Kind.DAMAGE]
    density = np.diff(judged.searchsorted(np.linspace(start, end, bins + 1))) * bins / (end - start)
    posts = np.rint(np.linspace(left, right, bins + 1))
    heights = 44 * k * density / max(density.max(), 1e-9)
    panel = [
        boxes(0, 0, width, layout.footer, theme.panel),
        boxes(posts[:-1], 74 * k, np.diff(posts) - 1, heights, theme.accent),
        boxes(left, 74 * k - 1, right - left, 1, theme.line),
    ]

    centres = left + (right - left) * (np.arange(len(legend)) + 0.5) / len(legend)
    art = NoteArt(chart.stage, theme, View(0, 14 * k), 4.5 * k)
    rows = np.full(len(legend), round(42.0 * k))
    texts = (
        Labels(list(legend), centres, 16 * k, theme.quiet, CENTRE),
        Labels(["Notes per second"], left, 126 * k, theme.quiet),
        Labels([f"peak {density.max():.0f}"], right, 126 * k, theme.quiet, RIGHT),
    )
    return [
        stamp_layer(panel),
        *_heading(chart, layout, theme, options, left - _PADDING * k),
        *art.layers(np.array(list(legend.values())), centres, -1.5, 1.5, rows),
        typeface(options.font, 12 * k).layer(*texts),
    ]
