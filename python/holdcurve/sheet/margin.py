"""Places labels beside a sheet's columns. Where two would collide, the lesser is left out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Flags, Floats, Ints, expand
from ..picture.fonts import Fonts
from ..picture.items import LEFT, RIGHT, Boxes, Text
from ..themes import Color
from .layout import LEFT_MARGIN, RIGHT_MARGIN, Layout, Placed
from .markers import Captions
from .turned import TurnedLine, set_upward

# Pixels at scale 1.
TEXT_SIZE, _SMALL_TEXT_SIZE = 12, 9
_LINE = 13  # the room that a label takes
_GAP = 4  # between a column and its labels


class Labels(NamedTuple):
    """Values that belong to sorted times, and how to show them."""

    name: str
    seconds: Floats
    values: Floats | Ints
    wording: Callable[[float], str]
    color: Color
    lines: Sequence[int]  # on which one may stand, best first: 0 is just above its time, -1 below
    has_ticks: bool = False  # that mark each time, even where its label does not fit


class Margin:
    """One side of every column, each at its own lane. Labels are added in order of importance."""

    def __init__(self, layout: Layout, fonts: Fonts, lanes: Floats, *, is_left: bool) -> None:
        self.ticks: list[Boxes] = []
        self.texts: list[Text] = []
        self._layout, self._fonts, self._scale = layout, fonts, layout.scales.text
        self._edges = layout.lane_x(lanes)
        self._outward, self._align = (-1, RIGHT) if is_left else (1, LEFT)
        self._width = ((LEFT_MARGIN if is_left else RIGHT_MARGIN) - _GAP) * self._scale
        self._line = max(round(_LINE * self._scale), 5)
        self._taken = np.array([-np.inf, np.inf])  # sorted places

    def _place(self, column: Ints, row: Floats) -> Floats:
        """Along one axis that runs up each column in turn, with a gap between columns."""
        return column * 2.0 * self._layout.size.height + row

    def _take(self, places: Floats) -> None:
        self._taken = np.sort(np.append(self._taken, places))

    def _claim(self, column: Ints, row: Floats, *, downward: bool) -> Flags:
        """Take as many of some sorted places as clear those taken, and each other."""
        place = self._place(column, row)
        above = self._taken.searchsorted(place)
        clearance = np.minimum(place - self._taken[above - 1], self._taken[above] - place)
        is_free = clearance >= self._line
        step = -1 if downward else 1
        in_turn = np.flatnonzero(is_free)[::step]
        is_free[in_turn] = _core.keep_apart(step * place[in_turn], self._line)
        self._take(place[is_free])
        return is_free

    def _write(self, labels: Labels, at: Placed) -> None:
        """Add some of the labels. One that is wider than the margin goes in small type."""
        scale = self._scale
        x = self._edges[at.column] + self._outward * _GAP * scale
        y = at.row + 2 * scale
        distinct, choice = np.unique(labels.values[at.which], return_inverse=True)
        texts = [labels.wording(value) for value in distinct.tolist()]
        usual = self._fonts.at(TEXT_SIZE * scale)
        is_wide = np.array([usual.width(text) > self._width for text in texts])[choice]
        for size, some in ((TEXT_SIZE, ~is_wide), (_SMALL_TEXT_SIZE, is_wide)):
            if some.any():
                style = self._fonts.at(size * scale), labels.color, self._align
                self.texts.append(Text(labels.name, texts, x[some], y[some], *style, choice[some]))

    def _mark(self, name: str, at: Placed, color: Color) -> None:
        left = self._edges[at.column] + self._scale * (2 * self._outward - 1.5)
        self.ticks.append(Boxes(f"{name} ticks", left, at.row - 1, 3 * self._scale, 2, color))

    def underline(self, name: str, starts: Floats, ends: Floats, color: Color) -> None:
        """Run a line beside the columns, through some stretches of time."""
        column, bottom, height = self._layout.stretches(starts, ends)
        left = self._edges[column] + self._scale * (2 * self._outward - 0.5)
        self.ticks.append(Boxes(name, left, bottom, max(self._scale, 1), height, color))

    def add_turned(
        self, lines: list[TurnedLine], name: str, captions: Captions, color: Color
    ) -> None:
        """Captions that read upward, on one of some lines. Later labels keep out of their rows."""
        at = self._layout.place(captions.seconds)
        self._mark(name, at, color)
        face = self._fonts.at(TEXT_SIZE * self._scale)
        if shown := set_upward(lines, at, captions.texts, face):
            self.texts.append(shown.as_text(name, self._edges, color))
            # Each takes a place for every line's height of its length, the last flush with its end.
            label, step = expand((shown.length // self._line).astype(np.int64) + 1)
            along = np.minimum(step * self._line, shown.length[label] - self._line)
            self._take(self._place(shown.column[label], shown.row[label] + along))

    def add(self, labels: Labels) -> None:
        """Put each label on the first of its lines that is free, if any is.

        Where there is a lower line to fall back on, later labels choose first. Two that crowd each
        other then still read upward in order of time.
        """
        at = self._layout.place(labels.seconds)
        if labels.has_ticks:
            self._mark(labels.name, at, labels.color)
        rows = np.full(len(at.row), np.nan)  # of those that have a place
        for line in labels.lines:
            if len(waiting := np.flatnonzero(np.isnan(rows))):
                wanted = at.row[waiting] + line * self._line
                fits = self._claim(at.column[waiting], wanted, downward=len(labels.lines) > 1)
                rows[waiting[fits]] = wanted[fits]
        if len(placed := np.flatnonzero(~np.isnan(rows))):
            self._write(labels, Placed(at.which[placed], at.column[placed], rows[placed]))
