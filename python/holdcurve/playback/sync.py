"""The lines that join notes which are hit together."""

import numpy as np

from .._arrays import Floats, Ints, firsts
from ..charts.chart import Chart


def sync_lanes(chart: Chart) -> tuple[Floats, Floats]:
    """The lanes between which each note carries a line; NaN for most.

    Of the notes of one moment and speed group, the first carries it from the leftmost middle to the
    rightmost. Ticks take no part.
    """
    notes = chart.notes
    rows: Ints = np.flatnonzero(chart.stage.timed(notes))
    rows = rows[np.lexsort((notes.group[rows], notes.seconds[rows]))]
    left, right = np.full((2, len(notes)), np.nan)
    opens = np.flatnonzero(firsts(notes.seconds[rows]) | firsts(notes.group[rows]))
    if len(opens):
        middles = (notes.left[rows] + notes.right[rows]) / 2
        low, high = np.minimum.reduceat(middles, opens), np.maximum.reduceat(middles, opens)
        carriers = rows[opens[low < high]]
        left[carriers], right[carriers] = low[low < high], high[low < high]
    return left, right
