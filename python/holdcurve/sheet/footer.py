"""A sheet's footer: jacket, title, figures, a graph of note density and a legend.

Its measures are in pixels at the footer's own scale of 1.
"""

import numpy as np

from .._arrays import Pixels
from ..charts.chart import Chart
from ..charts.looks import marks_of_looks
from ..charts.notes import LOOKS
from ..charts.summary import clock, tempo_text, title_of
from ..options import SheetOptions
from ..picture.fonts import Fonts
from ..picture.items import CENTRE, RIGHT, Boxes, Item, Photo, Text
from ..picture.lines import fitted
from ..picture.notes import NoteArt, Places
from ..picture.view import View
from .layout import Layout

_PADDING, _JACKET = 20, 110
_SMALL_TEXT = 12
_WIDEST_GRAPH, _GRAPH_BOTTOM, _GRAPH_HEIGHT, _GRAPH_CAPTION = 900, 74, 44, 126
_MOST_BINS, _NARROWEST_BIN = 120, 4
_KEY_WIDTH, _KEY_LANE, _KEY_HEIGHT, _KEY_ROW, _KEY_CAPTION = 56, 14, 9, 42, 16


def jacket_side(layout: Layout) -> int:
    """The width and height of the jacket."""
    return round(_JACKET * layout.footer_scale)


def _joined(*parts: str) -> str:
    return "  ·  ".join(part for part in parts if part)


class Footer:
    """The heading lies on the left. The graph lies above the legend, from `left` to `right`."""

    def __init__(self, chart: Chart, layout: Layout, options: SheetOptions, fonts: Fonts) -> None:
        self._chart, self._layout, self._fonts = chart, layout, fonts
        self._theme, self._is_mirrored = options.theme, options.mirror
        self._scale = scale = layout.footer_scale
        self._small = fonts.at(_SMALL_TEXT * scale)
        legend_width = len(chart.stage.legend) * _KEY_WIDTH * scale
        graph_width = min(0.35 * layout.size.width, _WIDEST_GRAPH * scale)
        self._right = layout.size.width - _PADDING * scale
        self._left = self._right - max(legend_width, graph_width)

    def _heading(self, x: float) -> list[Text]:
        chart, meta, theme, scale = self._chart, self._chart.meta, self._theme, self._scale
        title = title_of(chart) or "Untitled"
        credits = _joined(meta.artist, meta.designer and f"chart by {meta.designer}")
        facts = _joined(
            meta.rating,
            tempo_text(chart),
            f"{chart.combo} combo",
            clock(chart.time_range().high),
            "mirrored" if self._is_mirrored else "",
        )
        large, medium = self._fonts.at(36 * scale), self._fonts.at(20 * scale)
        lines = (
            Text("title", [title], x, 92 * scale, large, theme.text),
            Text("credits", [credits], x, 58 * scale, medium, theme.quiet),
            Text("facts", [facts], x, 26 * scale, medium, theme.tempo),
        )
        room = self._left - _PADDING * scale - x
        return [fitted(line, room) for line in lines if line.texts[0]]

    def _graph(self) -> list[Item]:
        """Judged notes per second, in bins of a second or more."""
        left, right, scale, theme = self._left, self._right, self._scale, self._theme
        start = self._layout.starts[0]
        duration = max(self._layout.ends[-1] - start, 1e-3)
        bins = max(int(min(duration, (right - left) / _NARROWEST_BIN, _MOST_BINS)), 1)
        borders = np.linspace(start, start + duration, bins + 1)
        density = np.diff(self._chart._combo.notes.seconds.searchsorted(borders)) * bins / duration

        posts = np.rint(np.linspace(left, right, bins + 1))
        heights = _GRAPH_HEIGHT * scale * density / max(density.max(), 1e-9)
        bottom, caption = _GRAPH_BOTTOM * scale, _GRAPH_CAPTION * scale
        peak = f"peak {density.max():.0f}"
        return [
            Boxes("density", posts[:-1], bottom, np.diff(posts) - 1, heights, theme.accent),
            Boxes("density axis", left, bottom - 1, right - left, 1, theme.line),
            Text("density title", ["Notes per second"], left, caption, self._small, theme.quiet),
            Text("density peak", [peak], right, caption, self._small, theme.quiet, RIGHT),
        ]

    def _legend(self) -> list[Item]:
        """Each kind of note, three lanes wide, above its name."""
        stage, theme, scale = self._chart.stage, self._theme, self._scale
        names, count = list(stage.legend), len(stage.legend)
        centres = self._left + (self._right - self._left) * (np.arange(count) + 0.5) / count
        looks = np.array([LOOKS.index(look) for look in stage.legend.values()], np.int64)
        half_width, row = np.full(count, 1.5), np.full(count, float(round(_KEY_ROW * scale)))
        view = View(0, _KEY_LANE * scale)
        art = NoteArt(marks_of_looks(stage, theme), theme, view, _KEY_HEIGHT * scale)
        baseline = _KEY_CAPTION * scale
        return [
            Text("legend names", names, centres, baseline, self._small, theme.quiet, CENTRE),
            *art.marks("legend", looks, Places(centres, -half_width, half_width, row)),
        ]

    def items(self, jacket: Pixels | None) -> list[Item]:
        """All of the footer. A jacket is a square of `jacket_side`."""
        layout, padding = self._layout, _PADDING * self._scale
        panel = Boxes("footer", 0, 0, layout.size.width, layout.footer, self._theme.panel)
        items: list[Item] = [panel, *self._graph(), *self._legend()]
        if jacket is None:
            return [*items, *self._heading(padding)]
        photo = Photo("jacket", padding, padding, jacket)
        return [*items, photo, *self._heading(2 * padding + jacket_side(layout))]
