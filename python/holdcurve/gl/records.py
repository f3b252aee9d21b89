"""The records that the hold shader reads: packed where all fit, and wide where not."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Ints
from ..curves.ease import Ease
from ..holds import record
from ..holds.holds import Holds
from ..holds.ranges import DEFAULT_GRID, Grid, Window
from .layer import Stream

_PACKED = (("a_record", 4),)
_WIDE = (("a_lanes", 4), ("a_ends", 4), ("a_slots", 2))


class Records(NamedTuple):
    """Visible holds, packed (four floats each) or wide (ten), and their source rows."""

    data: NDArray[np.float32]
    source: Ints
    eases: tuple[Ease, ...]
    grid: Grid = DEFAULT_GRID

    @property
    def is_wide(self) -> bool:
        """Whether these are wide records."""
        return bool(self.data.shape[1] > 4)

    def stream(self) -> Stream:
        """The records as vertex attributes."""
        return Stream(self.data, _WIDE if self.is_wide else _PACKED)

    def ends(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each head and tail, as a fraction of its window."""
        head, tail = self.data.T[4:6] if self.is_wide else self.data.T[2:]
        return np.maximum(head - 2, 0), np.where(tail > 1, tail - 2, np.float32(1))

    def are_twins(self) -> bool:
        """Whether every hold has one easing for both edges."""
        if self.is_wide:
            left, right = self.data.T[8:]
        else:
            left, right = self.data.T[:2].astype(np.int32) // record.STEPS**2
        return bool((left == right).all())

    def furthest_lane(self) -> float:
        """No lane of any hold is larger than this, either way from 0."""
        if self.is_wide:
            return float(np.abs(self.data[:, :4]).max(initial=0))
        origin, step = self.grid
        return max(abs(origin), abs(origin + record.STEPS * step))


def cut(holds: Holds, window: Window) -> Records:
    """The records of the holds in a window."""
    packing = record.pack(holds._arrays, window, DEFAULT_GRID)
    if packing.misfits is not None:
        packing = record.pack_wide(holds._arrays, window)
    return Records(packing.data, packing.rows, holds._eases)
