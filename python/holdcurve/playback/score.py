"""The combo and the progress bar."""

import functools

from ..charts.chart import Chart
from ..picture.fonts import Fonts
from ..picture.items import CENTRE, Boxes, Item, Text
from ..picture.view import Size
from ..themes import Color, Theme


def progress_bar(name: str, size: Size, done: float, color: Color) -> Boxes:
    """A share of the bar along the frame's top."""
    thickness = max(round(size.height / 160), 1)
    return Boxes(name, 0, size.height - thickness, size.width * done, thickness, color)


class Score:
    """Frames with the same combo share its items, which are then prepared for drawing once."""

    def __init__(self, chart: Chart, size: Size, theme: Theme, fonts: Fonts) -> None:
        self._chart, self._size, self._theme, self._fonts = chart, size, theme, fonts
        self._length = max(chart.time_range().high, 1e-3)
        self._counter = functools.lru_cache(1)(self._new_counter)

    def _new_counter(self, combo: int) -> list[Text]:
        fonts, theme, size = self._fonts, self._theme, min(self._size) / 11
        x, y = 0.875 * self._size.width, 0.62 * self._size.height
        count = Text("combo", [str(combo)], x, y, fonts.at(size), theme.text, CENTRE)
        word = Text("combo word", ["COMBO"], x, y + size, fonts.at(0.3 * size), theme.quiet, CENTRE)
        return [count, word] if combo else []

    def at(self, now: float) -> list[Item]:
        """The score at a time."""
        done = min(max(now / self._length, 0), 1)
        bar = progress_bar("progress", self._size, done, self._theme.accent)
        return [bar, *self._counter(int(self._chart.combo_at(now)))]
