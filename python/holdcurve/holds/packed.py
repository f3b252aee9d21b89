"""The four-float record, which docs/record.md specifies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._arrays import Floats, Ints
from .._checks import finite, positive
from ..curves.ease import Ease
from .columns import COLUMNS

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .holds import Holds

DEFAULT_GRID = (-8.0, 1 / 16)
STEPS, SLOTS = _core.GRID_STEPS, _core.SLOTS

_MISFITS = {
    _core.OFF_GRID: "off the lane grid",
    _core.REVERSED: "reversed (y2 < y1)",
    _core.CUT_INSIDE: "cut in mid-screen",
    _core.NO_SLOT: f"eased by a {SLOTS + 1}th or later easing, where the record has {SLOTS} slots",
}


def check_grid(grid: tuple[float, float]) -> tuple[float, float]:
    """The grid as (first lane, step), if float64 can tell its lines apart."""
    if grid is DEFAULT_GRID:
        return grid
    try:
        origin, step = grid
    except (TypeError, ValueError):
        raise ValueError(f"grid must be (first lane, step), not {grid!r}") from None
    origin, step = finite("the grid's first lane", origin), positive("the grid's step", step)
    if not max(1e-30, 1e-9 * abs(origin)) <= step <= 1e30:
        raise ValueError(f"the grid's step is out of proportion to its first lane in {grid!r}")
    return origin, step


def misfit_error(
    block: Floats, index: Ints, misfits: NDArray[np.uint8], grid: tuple[float, float]
) -> ValueError:
    """Say how many visible holds share the first one's fault, and what it is."""
    first = np.flatnonzero(misfits)[0]
    bit = next(bit for bit in _MISFITS if misfits[first] & bit)
    row, count = index[first], np.count_nonzero(misfits & bit)
    steps = (block[2:6, row] - grid[0]) / grid[1]
    furthest = 2 + int(np.argmax(np.abs(steps - np.rint(steps.clip(0, STEPS - 1)))))
    shown = {_core.OFF_GRID: [furthest], _core.CUT_INSIDE: [0, 1, 6, 7]}.get(bit, [0, 1])
    values = ", ".join(f"{COLUMNS[column]} = {block[column, row]}" for column in shown)
    if bit == _core.OFF_GRID:
        last = grid[0] + (STEPS - 1) * grid[1]
        values += f", where grid= gives lanes {grid[0]:g} to {last:g} in steps of {grid[1]:g}"
    return ValueError(
        f"{count} {'hold is' if count == 1 else 'holds are'} {_MISFITS[bit]}; the first is row "
        f"{row}, {values}. Renderer.draw takes such holds unpacked"
    )


class Packed:
    """The visible holds of one window, as `Holds.pack` returns them.

    `data` is the (visible, 4) float32 records, ready for a vertex buffer. `index` has their source
    rows, `eases` the slot table, `grid` the (first lane, step) and `window` the (bottom, top).
    Build one from those five to read stored records; `data` may then be their bytes.
    """

    __slots__ = ("data", "eases", "grid", "index", "window")

    def __init__(
        self,
        data: NDArray[np.float32] | bytes,
        index: Ints,
        eases: tuple[Ease, ...],
        grid: tuple[float, float],
        window: tuple[float, float],
    ) -> None:
        if isinstance(data, bytes):
            data = np.frombuffer(data, "<f4").reshape(-1, 4)
        self.data, self.index, self.eases, self.grid, self.window = data, index, eases, grid, window

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<Packed: {len(self)} in {self.data.nbytes} bytes, window {self.window}>"

    def _checked(self) -> NDArray[np.float32]:
        """The records, which may have been stored or edited, if they are valid."""
        data = np.ascontiguousarray(self.data, np.float32)
        limits = [len(self.eases) * STEPS**2 - 1] * 2 + [3, 3]
        if data.ndim != 2 or data.shape[1] != 4 or not ((data >= 0) & (data <= limits)).all():
            raise ValueError(f"data is not (n, 4) records for a table of {len(self.eases)} easings")
        return data

    def unpack(self) -> Holds:
        """The records as Holds again.

        >>> holds = hc.Holds(y1=-1, y2=3, left1=0, left2=8, right1=2, right2=10)
        >>> piece = holds.pack(0, 4).unpack()
        >>> piece.y1, piece.ratio1
        (array([0.]), array([0.25]))
        """
        from .holds import Holds  # which imports this module

        data = self._checked().astype(np.float64)
        words, ends = data.T[:2].astype(np.int64), data.T[2:]
        x1, x2 = self.grid[0] + self.grid[1] * np.array([words % STEPS, words // STEPS % STEPS])
        own = np.array([[0.0], [1.0]])  # the ratio of a curve's own end, and the side of a cut one
        fraction, ratio = np.where(ends > 1, ends - 2, own), np.where(ends > 1, own, ends)
        bottom, top = self.window
        y = np.where(fraction == 1, top, bottom + (top - bottom) * fraction)
        return Holds._slotted(
            (*y, x1[0], x2[0], x1[1], x2[1], *ratio), words // STEPS**2, self.eases
        )
