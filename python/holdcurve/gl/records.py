"""The records that the hold shader reads: packed where all fit, and wide where not."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays import Ints
from ..curves.ease import Ease
from ..holds import record
from ..holds.holds import Holds
from ..holds.lanes import DEFAULT_GRID, STEPS, Grid, Lanes, LaneTable, lanes_for
from ..holds.ranges import Window
from .layer import Stream, Uniforms

_PACKED = (("a_record", 4),)
_WIDE = (("a_lanes", 4), ("a_ends", 4), ("a_slots", 2))


class Records(NamedTuple):
    """Visible holds, packed (four floats each) or wide (ten), and their source rows."""

    data: NDArray[np.float32]
    source: Ints
    eases: tuple[Ease, ...]
    grid: Lanes | None  # None for wide records

    @property
    def is_wide(self) -> bool:
        """Whether these are wide records."""
        return self.grid is None

    def stream(self) -> Stream:
        """The records as vertex attributes."""
        return Stream(self.data, _WIDE if self.is_wide else _PACKED)

    def ends(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each head and tail, as a fraction of its window."""
        head, tail = self.data.T[4:6] if self.is_wide else self.data.T[2:]
        return np.maximum(head - 2, 0), np.where(tail > 1, tail - 2, np.float32(1))

    def slots(self) -> NDArray[Any]:
        """Those of the left easings, and of the right."""
        return self.data.T[8:] if self.is_wide else self.data.T[:2].astype(np.int32) // STEPS**2

    def are_twins(self) -> bool:
        """Whether every hold has one easing for both edges."""
        left, right = self.slots()
        return bool((left == right).all())

    def furthest_lane(self) -> float:
        """No lane of any hold is larger than this, either way from 0."""
        if isinstance(self.grid, Grid):
            return max(abs(self.grid.origin), abs(self.grid.origin + STEPS * self.grid.step))
        lanes = self.data[:, :4] if self.grid is None else self.grid.lanes
        return float(np.abs(lanes).max(initial=0))

    def lane_uniforms(self) -> Uniforms:
        """The uniforms of shaders/lanes.glsl."""
        if not isinstance(self.grid, LaneTable):
            return {"u_grid": self.grid}
        lanes = np.zeros(STEPS, np.float32)
        lanes[: len(self.grid)] = self.grid.lanes
        return {"u_lane_table": lanes.tobytes()}


def cut(holds: Holds, window: Window) -> Records:
    """The records of the holds in a window: on the default grid, or by a table, or else wide."""
    data, rows, misfits = record.pack(holds._arrays, window, DEFAULT_GRID)
    if misfits is None:
        return Records(data, rows, holds._eases, DEFAULT_GRID)
    only_lanes_misfit = np.bitwise_or.reduce(misfits) == _core.OFF_GRID
    if only_lanes_misfit and (table := lanes_for(holds._arrays)):
        return Records(record.pack(holds._arrays, window, table).data, rows, holds._eases, table)
    return Records(record.pack_wide(holds._arrays, window).data, rows, holds._eases, None)
