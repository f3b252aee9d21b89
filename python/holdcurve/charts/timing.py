"""Bars to beats to seconds, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._arrays import Floats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

DEFAULT_BPM = 120.0


class _Steps:
    """The integral from 0 of a rate that changes at sorted points, and its inverse.

    The first rate also holds before its own point.
    """

    def __init__(self, points: Floats, rates: Floats) -> None:
        self._table = np.zeros((3, len(points)))
        self.points, self.rates, self.totals = self._table
        self.points[:], self.rates[:] = points, rates
        if len(points) > 1:
            np.add.accumulate((points[1:] - points[:-1]) * rates[:-1], out=self.totals[1:])
        if points[0] != 0:
            self.totals -= self.total(0.0)

    def total(self, at: ArrayLike) -> Floats:
        return _core.integrate_steps(self._table, np.asarray(at, np.float64, "C"))[()]

    def point(self, total: ArrayLike) -> Floats:
        step = self.totals[1:].searchsorted(total, "right")
        rates = np.where(self.rates > 0, self.rates, np.inf)  # a rewind's rate is 0
        with np.errstate(over="ignore"):  # which callers refuse as past the limit of bars
            return self.points[step] + np.subtract(total, self.totals[step]) / rates[step]


def _columns(changes: dict[float, float]) -> tuple[Floats, Floats]:
    points, values = np.array(sorted(changes.items()), np.float64).T.copy()
    return points, values


class Metre:
    """Bar lengths: from bar `change_bars[i]` on, a bar has `lengths[i]` beats. Before that, 4."""

    def __init__(self, changes: dict[float, float]) -> None:
        self.change_bars, self.lengths = _columns({0: 4.0} | changes)
        self._steps = _Steps(self.change_bars, self.lengths)

    def beats(self, bars: ArrayLike) -> Floats:
        """The beat at which each bar, or fraction of a bar, lies."""
        return self._steps.total(bars)

    def bars(self, beats: ArrayLike) -> Floats:
        """The bar, with its fraction, at each beat."""
        return self._steps.point(beats)


class Timing:
    """Tempo and metre: from beat `change_beats[i]` on, the tempo is `bpms[i]`.

    >>> timing = hc.ChartBuilder(bpm=120).tempo(4, 60).build().timing
    >>> timing.seconds([2, 6]), timing.bar_seconds([0, 1, 2])
    (array([1., 4.]), array([0., 2., 6.]))
    """

    def __init__(self, tempos: dict[float, float], metre: Metre) -> None:
        self.change_beats, self.bpms = _columns(tempos or {0: DEFAULT_BPM})
        self.metre = metre
        self._steps = _Steps(self.change_beats, 60 / self.bpms)

    def seconds(self, beats: ArrayLike) -> Floats:
        """The time of each beat, from beat 0."""
        return self._steps.total(beats)

    def beats(self, seconds: ArrayLike) -> Floats:
        """The beat at each time."""
        return self._steps.point(seconds)

    def bar_seconds(self, bars: ArrayLike) -> Floats:
        """The time at which each bar starts."""
        return self.seconds(self.metre.beats(bars))

    def bars(self, seconds: ArrayLike) -> Floats:
        """The bar, with its fraction, at each time."""
        return self.metre.bars(self.beats(seconds))
