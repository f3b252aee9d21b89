"""render_sheet."""

from typing import Any

import numpy as np
from PIL import Image

from ..art.bodies import strokes
from ..art.notes import NoteArt, looks_of
from ..charts.chart import Chart
from ..formats.load import ChartSource, as_chart
from ..gl.layer import Layer
from ..gl.ribbons import cut, ribbon_layers
from ..gl.tiles import bands
from ..options import SheetOptions
from ..output.pictures import Destination, deliver
from ..themes import THEMES, Theme
from .footer import footer_layers
from .grid import grid_layers
from .jacket import own_jacket
from .labels import label_layers
from .layout import Layout

_ECHO_OPACITY = 0.45  # of a note that belongs to the next or the previous column


def _body_layers(chart: Chart, layout: Layout, theme: Theme) -> list[Layer]:
    """Slides and guides, clipped and packed once for each column."""
    bottoms = layout.starts - layout.overlap / layout.rate
    windows = list(
        zip(bottoms.tolist(), (bottoms + layout.heights / layout.rate).tolist(), strict=True)
    )
    places = np.column_stack([layout.x, np.full(len(windows), layout.bottom), layout.heights])
    layers = []
    for stroke in strokes(chart, theme):
        records, counts = cut([(stroke.holds, *window) for window in windows])
        layers += ribbon_layers(
            records,
            layout.view,
            **stroke.paint(records.source),
            place=places.repeat(counts, axis=0),
            outline=layout.scale * stroke.outlined,
            column=layout.lanes,
        )
    return layers


def _note_layers(chart: Chart, layout: Layout, theme: Theme) -> list[Layer]:
    notes = chart.notes
    note, column, rows = layout.place(notes.seconds, layout.overlap - 4 * layout.scale)
    seconds = notes.seconds[note]
    beyond = np.maximum(layout.starts[column] - seconds, seconds - layout.ends[column]) > 1e-9
    left, right = (lanes[note].clip(*layout.lanes) for lanes in (notes.left, notes.right))
    art = NoteArt(chart.stage, theme, layout.view, 4 * layout.scale)
    opacity = np.where(beyond, _ECHO_OPACITY, 1)
    return art.layers(looks_of(notes)[note], layout.x[column], left, right, rows, opacity)


def sheet_layers(chart: Chart, layout: Layout, options: SheetOptions) -> tuple[Layer, list[Layer]]:
    """The lane lines, and all that lies over them from back to front."""
    theme = THEMES[options.theme]
    stripes, grid = grid_layers(chart, layout, theme)
    return stripes, [
        grid,
        *_body_layers(chart, layout, theme),
        *_note_layers(chart, layout, theme),
        *label_layers(chart, layout, theme, options.font),
        *footer_layers(chart, layout, theme, options),
    ]


def render_sheet(chart: ChartSource, out: Destination = None, **options: Any) -> Image.Image | None:
    """Draw a whole chart, or a chart file, in columns.

    `out` is a path or a binary file, whose name's ending picks PNG, JPEG or WebP. Without it the
    picture is returned as a Pillow image. docs/rendering.md lists the options.

    >>> hc.render_sheet(hc.demo_chart(), bars=(8, 12), theme="light").size
    (1000, 2576)
    """
    settings = SheetOptions.of(options)
    chart = as_chart(chart, settings.format, mirror=settings.mirror)
    layout = Layout(chart, settings)
    picture = bands(
        layout.size, THEMES[settings.theme].background, *sheet_layers(chart, layout, settings)
    )
    inputs = chart.source, own_jacket(chart.source, chart.meta.jacket), *settings.files().values()
    return deliver(out, layout.size, picture, *inputs)
