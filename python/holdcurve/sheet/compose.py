"""A sheet's notes and bodies, and the whole Picture."""

import numpy as np

from .._arrays import Ints, Pixels, members
from ..charts.chart import Chart
from ..charts.extent import lane_limits
from ..charts.looks import Body, back_to_front, bodies, emphasis, marks_of_looks
from ..charts.notes import look_numbers
from ..holds.holds import Holds
from ..holds.ranges import Span
from ..options import SheetOptions
from ..picture.fonts import Fonts
from ..picture.items import Item, Marks, Picture, Ribbons, Strokes
from ..picture.notes import NoteArt, Places, nib_of
from ..picture.paint import EMPTY_SHAPE, check_area, painted_area
from ..themes import Theme
from .footer import Footer
from .grid import grid
from .labels import labels, lyric_labels
from .layout import CURE, Layout
from .lyrics import Lyrics
from .markers import shading

_TAP_HEIGHT = 11  # pixels at scale 1


def _check_paint(area: float) -> None:
    check_area(area, "this sheet", CURE)


def _columns_crossed(holds: Holds, layout: Layout) -> tuple[Ints, Ints]:
    """The first column in which each hold shows, and the one after its last."""
    bottoms = layout.starts - layout.overlap / layout.rate
    tops = np.maximum.accumulate(bottoms + layout.heights / layout.rate)
    return tops.searchsorted(holds.y1, "right"), bottoms.searchsorted(holds.y2)


def _body(body: Body, layout: Layout, lanes: Span, theme: Theme) -> Ribbons | Strokes:
    """A piece of each segment for each column that it crosses."""
    first, stop = _columns_crossed(body.holds, layout)
    _check_paint(EMPTY_SHAPE * float(np.sum(stop - first)))  # before they are listed
    row, column = members(first, stop)
    if body.nib_width is not None:  # a line goes on from segment to segment within its column
        order = column.argsort(kind="stable")
        row, column = row[order], column[order]
    pieces = body.holds._take(row)
    y1, y2 = layout.height_of(pieces.y1, column), layout.height_of(pieces.y2, column)
    holds, path = pieces.replace(y1=y1, y2=y2), body.paths.path[body.rows[row]]
    place = layout.x[column], layout.bottom, layout.bottom + layout.heights[column]
    if body.nib_width is not None:
        width = body.nib_width * layout.view.lane_width * layout.scales.notes / layout.scales.grid
        levels, nib = body.heights_of(row), nib_of(width, theme)
        return Strokes(body.name, layout.view, holds, levels, nib, *place, body.color, path, lanes)
    return Ribbons(
        body.name,
        layout.view,
        holds,
        *place,
        color=body.color_of(row),
        fade=body.fade_of(row),
        outline=body.outline * layout.scales.notes,
        lanes=lanes,
        path=path,
    )


def _notes(chart: Chart, layout: Layout, theme: Theme) -> list[Marks]:
    """Each note in its own column, and dimmed in the overlap of a neighbour."""
    tap_height = _TAP_HEIGHT * layout.scales.notes
    reach = layout.overlap - tap_height / 2
    _check_paint(EMPTY_SHAPE * float(layout.count(chart.notes.seconds, reach)))
    which, column, row = layout.place(chart.notes.seconds, reach)
    notes = chart.notes[back_to_front(chart.notes)[which]]
    beyond = np.maximum(layout.starts[column] - notes.seconds, notes.seconds - layout.ends[column])
    opacity, size = emphasis(chart.stage, notes, theme)
    opacity = opacity * np.where(beyond > 1e-9, theme.echo_opacity, 1)
    left, right = (side.clip(*lane_limits(chart.stage)) for side in (notes.left, notes.right))
    looks = look_numbers(notes.kind, notes.critical, notes.direction)
    art = NoteArt(
        marks_of_looks(chart.stage, theme), theme, layout.view, tap_height * theme.note_size
    )
    return art.marks("notes", looks, Places(layout.x[column], left, right, row), opacity, size)


def sheet_picture(
    chart: Chart,
    layout: Layout,
    options: SheetOptions,
    fonts: Fonts,
    jacket: Pixels | None = None,
    lyrics: Lyrics | None = None,
) -> Picture:
    """The whole sheet. Raises ValueError if it would take too long to draw."""
    theme = options.theme
    played: list[Item] = [*shading(chart, layout, options)]
    for body in bodies(chart, theme):
        lanes = lane_limits(chart.stage, of_guides=body.paths is chart.guides)
        played.append(_body(body, layout, lanes, theme))
    played += _notes(chart, layout, theme)
    _check_paint(painted_area(played, layout.size))
    items = [*grid(chart, layout, theme), *played, *labels(chart, layout, options, fonts)]
    if lyrics:
        items += lyric_labels(chart, layout, lyrics, theme, fonts)
    if options.footer:
        items += Footer(chart, layout, options, fonts).items(jacket)
    return Picture(layout.size, theme.background, items)
