"""What stands around the stage: the title, the combo and the progress bar."""

import functools

from ..charts.chart import Chart
from ..charts.summary import title_of
from ..picture.fonts import Fonts
from ..picture.items import CENTRE, Boxes, Item, Text
from ..picture.lines import fitted
from ..picture.view import Size
from ..themes import Color, Theme

_HEADING_WIDTH = 0.22  # of the frame's
_PLATE_OPACITY = 0.8


class Hud:
    """With `has_plates`, text lies on the theme's colour, so that it reads on any picture."""

    def __init__(
        self, chart: Chart, size: Size, theme: Theme, fonts: Fonts, *, has_plates: bool
    ) -> None:
        self._chart, self._size, self._theme, self._fonts = chart, size, theme, fonts
        self._has_plates = has_plates
        self._length = max(chart.time_range().high, 1e-3)
        # Frames with the same combo share its items, which are then prepared for drawing once.
        self._counter = functools.lru_cache(1)(self._new_counter)

    def _bar(self, name: str, done: float, color: Color) -> Boxes:
        width, height = self._size
        thickness = max(round(height / 160), 1)
        return Boxes(name, 0, height - thickness, width * done, thickness, color)

    def _on_a_plate(self, lines: list[Text], padding: float) -> list[Item]:
        """Lines of one alignment, from the top down."""
        if not (lines and self._has_plates):
            return [*lines]
        first, last = lines[0], lines[-1]
        width = max(line.face.width(line.texts[0]) for line in lines)
        left, bottom = first.x - first.align * width - padding, last.y - padding
        box = left, bottom, width + 2 * padding, first.y + 0.8 * first.face.size + padding - bottom
        return [Boxes("plate", *box, self._theme.background, _PLATE_OPACITY), *lines]

    def _heading(self) -> list[Item]:
        meta, theme, size = self._chart.meta, self._theme, min(self._size) / 32
        lines, y = [], self._size.height - 2 * size
        for name, text, share, color in (
            ("title", title_of(self._chart), 1.0, theme.text),
            ("artist", meta.artist, 0.7, theme.quiet),
            ("rating", meta.rating, 0.7, theme.tempo),
        ):
            if text:
                line = Text(name, [text], size, y, self._fonts.at(share * size), color)
                lines.append(fitted(line, _HEADING_WIDTH * self._size.width))
                y -= 1.15 * size
        return self._on_a_plate(lines, size / 2)

    def _new_counter(self, combo: int) -> list[Item]:
        fonts, theme, size = self._fonts, self._theme, min(self._size) / 11
        x, y = 0.875 * self._size.width, 0.62 * self._size.height
        word = Text("combo word", ["COMBO"], x, y + size, fonts.at(0.3 * size), theme.quiet, CENTRE)
        count = Text("combo", [str(combo)], x, y, fonts.at(size), theme.text, CENTRE)
        return self._on_a_plate([word, count], size / 5) if combo else []

    def still(self) -> list[Item]:
        """What never changes."""
        return [self._bar("progress track", 1.0, self._theme.faint), *self._heading()]

    def at(self, now: float) -> list[Item]:
        """The progress and the combo at a time."""
        bar = self._bar("progress", min(max(now / self._length, 0), 1), self._theme.accent)
        return [bar, *self._counter(int(self._chart.combo_at(now)))]
