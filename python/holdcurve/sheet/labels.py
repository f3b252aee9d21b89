"""The text beside a sheet's columns. Where two labels would collide, the lesser is left out."""

import math
import re
from collections.abc import Callable

import numpy as np

from .._arrays import Floats
from ..art.text import LEFT, RIGHT, Labels, typeface
from ..charts.chart import Chart
from ..charts.notes import Kind
from ..charts.summary import clock
from ..gl.layer import Layer
from ..gl.stamps import Stamps, boxes, stamp_layer
from ..themes import Color, Theme
from .layout import Layout

_SIZE, _LINE = 12, 13  # pixels at scale 1: the font, and the room that a label takes
_FURTHEST = 2  # lanes from the stage; any further, a label seems to belong to the next column
_TICKS = 1920  # in a whole note
_FINEST = 192  # a gap that needs a larger denominator has no label


def _number(value: float, room: int = 5) -> str:
    """As many digits as fit the room, in which a sign or a point takes half a place."""
    for digits in (5, 4, 3, 2, 1):
        text = re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.{digits}g}")
        if len(text) - (text.count(".") + text.count("-")) / 2 <= room:
            break
    return text


def _metre(beats: float) -> str:
    for unit in (4, 8, 16, 32, 64, 192):
        count = beats * unit / 4
        if 0.5 < count < 100 and abs(count - round(count)) < 1e-6:
            return f"{round(count)}/{unit}"
    return f"{_number(beats, 4)}/4"


def _gap(ticks: float) -> str:
    common = math.gcd(int(ticks), _TICKS)
    return f"{int(ticks) // common if ticks > common else ''}/{_TICKS // common}"


def _gaps(chart: Chart) -> tuple[Floats, Floats]:
    """The rows that a player taps, and the ticks from each to the next."""
    notes = chart.notes
    rows = notes.seconds[(notes.kind != Kind.TICK) & (notes.kind != Kind.DAMAGE)]
    exact = np.diff(chart.timing.beats(rows)) * (_TICKS / 4)
    ticks = np.rint(np.minimum(exact, 2 * _TICKS)).astype(np.int64)
    plain = (np.abs(exact - ticks) < 0.01) & (ticks > 0) & (ticks <= _TICKS)
    plain &= _TICKS // np.gcd(ticks, _TICKS) <= _FINEST
    return rows[:-1][plain], ticks[plain].astype(np.float64)


def _changes(seconds: Floats, values: Floats, before: float) -> tuple[Floats, Floats]:
    changed = (values != np.append(before, values[:-1])) & np.isfinite(values)
    return seconds[changed], values[changed]


class _Margin:
    """One side of every column. Labels are added in order of importance."""

    def __init__(self, layout: Layout, lane: int) -> None:
        self._layout, self._lane, self._side = layout, lane, 1 if lane > 0 else -1
        self._taken = np.array([-np.inf, np.inf])
        self.labels: list[Labels] = []
        self.ticks: list[Stamps] = []

    def add(
        self,
        seconds: Floats,
        values: Floats,
        wording: Callable[[float], str],
        color: Color,
        slots: tuple[int, ...],
        *,
        ticked: bool = False,
    ) -> None:
        """Label each time in the first free one of `slots`: 0 is just above it, -1 just below."""
        layout, line = self._layout, max(round(_LINE * self._layout.scale), 5)
        item, column, rows = layout.place(seconds, 0)
        edge = layout.lane_x(column, self._lane)
        if ticked:
            left = edge + layout.scale * (2 * self._side - 1.5)
            self.ticks.append(boxes(left, rows - 1, 3 * layout.scale, 2, color))
        waiting = np.arange(len(item))
        for slot in slots:
            # One axis runs up each column in turn.
            key = column[waiting] * 2.0 * layout.size[1] + rows[waiting] + slot * line
            after = self._taken.searchsorted(key)
            free = np.flatnonzero(
                np.minimum(key - self._taken[after - 1], self._taken[after] - key) >= line
            )
            free = free[np.diff(key[free] // line, prepend=-1) > 0]
            free = free[np.diff(key[free], prepend=-np.inf) >= line]
            self._taken = np.sort(np.append(self._taken, key[free]))
            put, waiting = waiting[free], np.delete(waiting, free)
            if len(put):
                distinct, choice = np.unique(values[item[put]], return_inverse=True)
                x = edge[put] + self._side * 4 * layout.scale
                y = rows[put] + slot * line + 2 * layout.scale
                texts = list(map(wording, distinct.tolist()))
                self.labels.append(
                    Labels(texts, x, y, color, RIGHT if self._side < 0 else LEFT, choice)
                )


def label_layers(chart: Chart, layout: Layout, theme: Theme, font: str | None) -> list[Layer]:
    """Bars, tempo, metre and gaps on the left; speeds on the right; clock and combo below."""
    timing, speeds, start = chart.timing, chart.speeds, layout.starts[0]

    def in_force(seconds: Floats, values: Floats) -> tuple[Floats, Floats]:
        """The changes, with the one that holds when the sheet starts moved to its start."""
        first = max(int(seconds.searchsorted(start + 1e-9)) - 1, 0)
        return _changes(np.append(start, seconds[first + 1 :]), values[first:], np.nan)

    left = _Margin(layout, max(layout.lanes[0], -_FURTHEST))
    right = _Margin(layout, min(layout.lanes[1], chart.lanes + _FURTHEST))
    left.add(layout.bar_times, layout.bars * 1.0, "#{:.0f}".format, theme.text, (-1,))
    tempos = in_force(timing.seconds(timing.change_beats), timing.bpms)
    left.add(*tempos, _number, theme.tempo, (-1, -2), ticked=True)
    metres = in_force(timing.bar_seconds(timing.metre.change_bars), timing.metre.lengths)
    left.add(*metres, _metre, theme.accent, (-2, -3))
    left.add(*_gaps(chart), _gap, theme.quiet, (0,))

    before = np.where(np.diff(speeds.group, prepend=np.inf) == 0, np.roll(speeds.speed, 1), 1)
    changed = np.flatnonzero(speeds.speed != before)
    changed = changed[speeds.seconds[changed].argsort(kind="stable")]
    changes = speeds.seconds[changed], speeds.speed[changed]
    right.add(*changes, lambda speed: f"{_number(speed, 4)}x", theme.speed, (0, -1), ticked=True)

    baseline = layout.footer + 10 * layout.scale
    combos = [f"{combo} combo" for combo in chart.combo_at(layout.starts - 1e-6).tolist()]
    captions = (
        Labels(list(map(clock, layout.starts.tolist())), layout.x, baseline, theme.text),
        Labels(combos, layout.lane_x(..., chart.lanes), baseline, theme.quiet, RIGHT),
    )
    face = typeface(font, _SIZE * layout.scale)
    return [
        stamp_layer(left.ticks + right.ticks),
        face.layer(*left.labels, *right.labels, *captions),
    ]
