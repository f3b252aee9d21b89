"""Links the points of SUS slides and guides into paths.

Points of one strand, which is usually a channel, run in order of time, and each end closes a path.
"""

from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Ints, firsts
from ..charts.problems import Warnings
from .sus_cells import Cells, Point


class Ordered(NamedTuple):
    """Rows of cells by strand and then by time, and whether each is the first of its strand."""

    rows: Ints
    opens: Flags


class Linked(NamedTuple):
    """Rows of cells, each path from a joint to its end, and the number of each one's path."""

    rows: Ints
    path: Ints


def in_order(cells: Cells, rows: Ints, strand: Ints, late: Flags | None = None) -> Ordered:
    """Strands come as the file first uses them. Ties in time keep file order, but `late` rows."""
    _, first_use, number = np.unique(strand, return_index=True, return_inverse=True)
    rank = first_use[number]
    keys = (cells.bar[rows], rank) if late is None else (late, cells.bar[rows], rank)
    order = np.lexsort(keys)
    return Ordered(rows[order], firsts(rank[order]))


def with_empty_slides_mended(cells: Cells, points: Ordered) -> Ordered:
    """Put a lone end after the start on its own tick, where that start has no end of its own.

    Editors write a slide of no length in order of lanes, so its end may come first.
    """
    rows, opens = points  # rolling wraps around only at the very first row, which opens a strand
    is_start, is_end = cells.type[rows] == Point.START, cells.type[rows] == Point.END
    is_lone_end = is_end & (opens | np.roll(is_end, 1))
    is_open_start = is_start & np.roll(opens | is_start, -1)
    shares_tick = ~opens & (cells.bar[rows] == np.roll(cells.bar[rows], 1))
    starts = np.flatnonzero(is_open_start & shares_tick & np.roll(is_lone_end, 1))
    mended = rows.copy()
    mended[starts - 1], mended[starts] = rows[starts], rows[starts - 1]
    return Ordered(mended, opens)


def link_points(cells: Cells, points: Ordered, bends: Flags, warnings: Warnings) -> Linked:
    """The whole paths among some points. `bends` tells which of all the cells can be joints."""
    rows = points.rows
    is_end, is_joint = cells.type[rows] == Point.END, bends[rows]
    opens_run = points.opens | np.roll(is_end, 1)
    run, first_of_run = opens_run.cumsum() - 1, np.flatnonzero(opens_run)

    has_end = np.bincount(run, is_end) > 0
    is_whole = has_end & (np.bincount(run, is_joint) > 1)
    opens_with_relay = cells.type[rows[first_of_run]] != Point.START
    lines = cells.line[rows[first_of_run]]
    for text, runs in (
        ("skipped a slide or guide that has no end", ~has_end),
        ("skipped the end of a slide or guide that has no start", has_end & ~is_whole),
        (
            "a relay lies before any start, and joins the next slide or guide",
            is_whole & opens_with_relay,
        ),
    ):
        warnings.add_lines(text, lines[runs])

    joints_so_far = is_joint.cumsum()
    joints_before_run = (joints_so_far - is_joint)[first_of_run]
    kept = is_whole[run] & (joints_so_far > joints_before_run[run])
    path_of_run = is_whole.cumsum() - 1
    return Linked(rows[kept], path_of_run[run[kept]])
