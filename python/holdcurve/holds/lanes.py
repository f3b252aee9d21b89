"""The lanes that a record's nine bits can name: a grid, or a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from .. import _core
from .._arrays import Floats, Ints
from .._checks import finite, floats, positive
from .columns import MAX_COORDINATE, Arrays

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

STEPS = _core.GRID_STEPS


class Grid(NamedTuple):
    """The 512 evenly spaced lanes that a record can name."""

    origin: float
    step: float

    @property
    def lanes(self) -> Floats:
        """The lane that each index names."""
        return self.origin + self.step * np.arange(STEPS)


class LaneTable:
    """Up to 512 lanes for records to name by their places. It is taken wherever a grid is.

    A hold's lanes must equal the table's exactly, and unpack to the same.

    >>> holds = hc.Holds(y1=0, y2=1, left1=0.1, left2=5, right1=1 / 3, right2=5)
    >>> holds.grid()
    LaneTable([0.1, 0.3333333333333333, 5.0])
    """

    __slots__ = ("_bytes", "_handle")

    def __init__(self, lanes: ArrayLike) -> None:
        values = floats("lanes", lanes)
        if values.ndim != 1 or not 1 <= len(values) <= STEPS:
            raise ValueError(f"a table is a list of 1 to {STEPS} lanes, not shape {values.shape}")
        if not (np.abs(values) <= MAX_COORDINATE).all():
            raise ValueError(f"a table's lanes must be finite, within ±{MAX_COORDINATE:g}")
        self._bytes, self._handle = (values + 0.0).tobytes(), _core.lane_table(values)

    @property
    def lanes(self) -> Floats:
        """The lane that each index names. It is read-only."""
        return np.frombuffer(self._bytes)

    def __len__(self) -> int:
        return len(self.lanes)

    def __eq__(self, other: object) -> bool:
        return self._bytes == other._bytes if isinstance(other, LaneTable) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[type[LaneTable], tuple[list[float]]]:
        return LaneTable, (self.lanes.tolist(),)

    def __repr__(self) -> str:
        if len(self) <= 8:
            return f"LaneTable({self.lanes.tolist()})"
        return f"<LaneTable: {len(self)} lanes from {self.lanes.min():g} to {self.lanes.max():g}>"


Lanes: TypeAlias = Grid | LaneTable
LanesLike: TypeAlias = tuple[float, float] | LaneTable

DEFAULT_GRID = Grid(*_core.DEFAULT_GRID)


def check_grid(grid: LanesLike) -> Lanes:
    """A table; or a grid, if float64 can tell its lines apart."""
    if grid is DEFAULT_GRID or isinstance(grid, LaneTable):
        return grid
    try:
        origin, step = grid
    except (TypeError, ValueError):
        raise ValueError(
            f"grid must be (first lane, step) or a LaneTable, not {grid!r:.60}"
        ) from None
    origin, step = finite("the grid's first lane", origin), positive("the grid's step", step)
    if not max(1e-30, 1e-9 * abs(origin)) <= step <= 1e30:
        raise ValueError(f"the grid's step is out of proportion to its first lane in {grid!r}")
    return Grid(origin, step)


def lanes_for(holds: Arrays) -> Lanes | None:
    """The default grid if every lane lies exactly on it, or else a table, if one can hold them."""
    if (lanes := _core.list_lanes(holds)) is None:
        return None
    steps: Ints = np.rint((lanes - DEFAULT_GRID.origin) / DEFAULT_GRID.step).clip(0, STEPS - 1)
    is_on_grid = (DEFAULT_GRID.origin + DEFAULT_GRID.step * steps == lanes).all()
    return DEFAULT_GRID if is_on_grid else LaneTable(lanes)
