"""An AFF file's arcs and traces, their arctaps, and how they link into paths."""

from typing import NamedTuple

import numpy as np

from .. import _core, limits
from .._arrays import Flags, Floats, Ints
from ..charts.rows import sort_keys
from ..curves.names import ease
from ..holds.holds import Holds
from .aff_statements import ARC_KINDS, CURVES, Document
from .origin import check_count

EASES = tuple(ease(f"arcaea.{name}") for name in ("s", "b", "si", "so"))
FURTHEST = 1e6  # of x and y; charters hide things far away

# For each of CURVES, the places in EASES of its easings across and upward.
_SLOTS = np.array([(0, 0), (1, 1), (2, 0), (3, 0), (2, 2), (2, 3), (3, 2), (3, 3)])
_LINK_MILLISECONDS = 10
_WIDEST_TAP = 100  # times the usual


def lane_of(x: Floats) -> Floats:
    """The lane of a file's x."""
    return 2 * x + 1


class Arctaps(NamedTuple):
    """Those in the brackets of arcs."""

    arc: Ints
    milliseconds: Floats
    width: Floats  # times the usual


class Links(NamedTuple):
    """Of some arcs in order of time."""

    has_predecessor: Flags
    following: Ints  # the one that continues each in its path, or NOWHERE


class Arcs:
    """Every `arc` statement, as columns."""

    def __init__(self, document: Document) -> None:
        table = document.table("arc", "an arc").require_values(10, 11)
        self.lines, self.group = table.lines, table.group
        self.start, self.end = table.milliseconds(0), table.milliseconds(1)
        self.x1, self.x2 = (table.numbers(place, "x", FURTHEST) for place in (2, 3))
        self.y1, self.y2 = (table.numbers(place, "y", FURTHEST) for place in (5, 6))
        self.slots = _SLOTS[table.choices(4, "easing", CURVES)].T
        self.color = table.numbers(7, "colour", FURTHEST)
        kind = table.choices(9, "kind", ARC_KINDS)
        taps = document.table("arctap", "an arctap").require_values(1, 2)
        width = np.where(taps.counts > 1, taps.numbers(1, "width", _WIDEST_TAP), 1)
        self.taps = Arctaps(taps.parent, taps.milliseconds(0), width)
        self.is_designant = kind == ARC_KINDS.index("designant")
        self.is_trace = kind != ARC_KINDS.index("false")
        self.is_trace[self.taps.arc] = True
        is_level_bar = (self.start == self.end) & (self.y1 == self.y2)
        self.is_wide_tap = ~self.is_trace & is_level_bar & (self.color == 3)

    def centres(self, rows: Ints, width: float = 0) -> Holds:
        """Some arcs in seconds and lanes."""
        head, tail = lane_of(self.x1[rows]), lane_of(self.x2[rows])
        lanes = head - width / 2, tail - width / 2, head + width / 2, tail + width / 2
        return self._holds(rows, lanes, self.slots[0, rows])

    def heights(self, rows: Ints) -> Holds:
        """Some arcs in seconds and heights."""
        return self._holds(rows, (self.y1[rows], self.y2[rows]) * 2, self.slots[1, rows])

    def _holds(self, rows: Ints, edges: tuple[Floats, ...], slots: Ints) -> Holds:
        times = self.start[rows] / 1000, self.end[rows] / 1000
        return Holds._slotted((*times, *edges, 0.0, 1.0), (slots, slots), EASES)

    def links(self, rows: Ints) -> Links:
        """Of some arcs in order of time."""
        start, end = self.start[rows], self.end[rows]
        y1, y2 = (column[rows].astype(np.float32) for column in (self.y1, self.y2))
        ends = sort_keys(y2, end)
        by_end = ends.argsort(kind="stable")
        first = ends[by_end].searchsorted(sort_keys(y1, start - _LINK_MILLISECONDS), "right")
        stop = ends[by_end].searchsorted(sort_keys(y1, start + _LINK_MILLISECONDS))
        check_count(int(np.sum(stop - first)), "pairs of arcs that meet", limits.MAX_ARC_PAIRS)
        own = (column[rows] for column in (self.x1, self.x2, self.color, self.group))
        return Links(*_core.link_arcs(np.column_stack([start, end, *own, first, stop, by_end])))
