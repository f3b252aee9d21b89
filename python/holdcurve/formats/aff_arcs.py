"""An AFF file's arcs and traces, their arctaps, and how they link into paths."""

import re
from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints, firsts, members
from ..charts.problems import ChartError
from ..curves.names import ease
from ..holds.holds import Holds
from .aff_statements import Statement, Table
from .chains import NOWHERE
from .origin import check_count

EASES = tuple(ease(f"arcaea.{name}") for name in ("s", "b", "si", "so"))
FURTHEST = 1e6  # of x and y; charters hide things far away

# Each of the file's words, and the places in EASES of its curves across and upward.
_CURVES = {
    "s": (0, 0),
    "b": (1, 1),
    "si": (2, 0),
    "so": (3, 0),
    "sisi": (2, 2),
    "siso": (2, 3),
    "sosi": (3, 2),
    "soso": (3, 3),
}
_KINDS = ("false", "true", "designant")
_TAP = re.compile(r"\s*(?:arctap|at)\s*\(([^()]*)\)\s*(?:,|\Z)|(.+)", re.IGNORECASE)
_LINK_MILLISECONDS, _LINK_X = 10, 0.1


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

    def __init__(self, table: Table) -> None:
        self.table, self.group = table, table.group
        self.start, self.end = table.milliseconds(0), table.milliseconds(1)
        self.x1, self.x2 = (table.numbers(place, "x", FURTHEST) for place in (2, 3))
        self.y1, self.y2 = (table.numbers(place, "y", FURTHEST) for place in (5, 6))
        self.slots = np.array([*_CURVES.values()])[table.choices(4, "easing", [*_CURVES])].T
        self.color = table.numbers(7, "colour", FURTHEST)
        kind = table.choices(9, "kind", _KINDS)
        self.taps = self._taps()
        self.is_designant = kind == _KINDS.index("designant")
        self.is_trace = kind != _KINDS.index("false")
        self.is_trace[self.taps.arc] = True
        is_level_bar = (self.start == self.end) & (self.y1 == self.y2)
        self.is_wide_tap = ~self.is_trace & is_level_bar & (self.color == 3)

    def _taps(self) -> Arctaps:
        arcs, taps = [], []
        for row, (line, _, _, written) in enumerate(self.table.rows):
            for values, rest in _TAP.findall(written.strip()) if written else ():
                if rest:
                    raise ChartError(f"this is no arctap: {rest!r:.40}", line)
                arcs.append(row)
                taps.append(Statement(line, 0, [*values.split(","), "1"][:3], ""))
        table = Table("an arctap", taps, 2, 3)
        return Arctaps(
            np.array(arcs, np.int64), table.milliseconds(0), table.numbers(1, "width", 100)
        )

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

    def _pairs(self, rows: Ints) -> tuple[Ints, Ints]:
        """Each earlier and later arc, of some in order, where the one ends as the other starts."""
        start, end = self.start[rows], self.end[rows]
        x1, x2, y1, y2 = (c[rows].astype(np.float32) for c in (self.x1, self.x2, self.y1, self.y2))
        ends = y2.astype(np.float64) + 1j * end  # NumPy orders these by height, then time
        order = ends.argsort(kind="stable")
        first = ends[order].searchsorted(y1 + 1j * (start - _LINK_MILLISECONDS), "right")
        stop = ends[order].searchsorted(y1 + 1j * (start + _LINK_MILLISECONDS))
        check_count(int(np.sum(stop - first)), "pairs of arcs that meet", limits.MAX_ARC_PAIRS)
        later, place = members(first, stop)
        earlier = order[place]
        meet = (earlier < later) & (np.abs(x1[later] - x2[earlier]).astype(np.float64) < _LINK_X)
        return earlier[meet], later[meet]

    def links(self, rows: Ints) -> Links:
        """Where arcs branch or merge, a path takes the most alike."""
        earlier, later = self._pairs(rows)
        has_predecessor, following = np.zeros(len(rows), bool), np.full(len(rows), NOWHERE)
        has_predecessor[later] = True
        a, b = rows[earlier], rows[later]
        unlike = (
            4 * (self.color[a] != self.color[b])
            + 2 * (self.group[a] != self.group[b])
            + np.abs(self.x1[b] - self.x2[a])
            + np.abs(self.start[b] - self.end[a]) / 100
        )
        best = np.lexsort((unlike, later))
        best = best[firsts(later[best])]
        best = best[np.lexsort((unlike[best], earlier[best]))]
        best = best[firsts(earlier[best])]
        following[earlier[best]] = later[best]
        return Links(has_predecessor, following)
