"""Holds: ribbons between two eased edges, as columns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._arrays import Floats, Ints
from .._checks import finite, floats
from ..curves.ease import Ease
from ..curves.svg import thumbnail
from .columns import COLUMNS, MAX_COORDINATE, Arrays, Eases, checked_column, gather, one_or_each
from .packed import DEFAULT_GRID, SLOTS, Packed, check_grid, misfit_error

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_SHOWN = 100  # holds in a notebook's picture


def check_window(bottom: float, top: float) -> tuple[float, float]:
    """The window as two floats, if it is finite and not empty."""
    if not finite("the window's bottom", bottom) < finite("the window's top", top):
        raise ValueError(f"the window is empty: its bottom, {bottom}, is not below its top, {top}")
    if bottom < -MAX_COORDINATE or top > MAX_COORDINATE:
        raise ValueError(f"the window must lie within ±{MAX_COORDINATE:g}")
    return float(bottom), float(top)


class _Column:
    """A read-only view of one of the eight columns."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._row = COLUMNS.index(name)

    def __get__(self, holds: Holds | None, owner: type | None = None) -> Floats:
        if holds is None:
            return self  # type: ignore[return-value]
        column: Floats = holds._arrays[self._row].view()
        column.flags.writeable = False
        return column


class Holds:
    """Any number of holds, each with ten parameters, which all read back as one value per hold.

    At height y, ratio = ratio1 + (ratio2 - ratio1) (y - y1) / (y2 - y1), and the left edge is at
    left1 + (left2 - left1) left_ease(ratio); likewise the right. Numbers broadcast to (n,). An
    easing is a name, an Ease, or one per hold; `right_ease` defaults to `left_ease`.

    >>> holds = hc.Holds(y1=0, y2=[2, 4], left1=0, left2=8, right1=2, right2=10,
    ...                  left_ease="in_quad")
    >>> holds.edges(2.0)
    (array([8., 2.]), array([10.,  4.]))
    """

    __slots__ = ("_arrays", "_eases")
    _arrays: Arrays
    _eases: tuple[Ease, ...]

    y1, y2, left1, left2, right1, right2, ratio1, ratio2 = (_Column() for _ in COLUMNS)

    def __init__(
        self,
        *,
        y1: ArrayLike,
        y2: ArrayLike,
        left1: ArrayLike,
        left2: ArrayLike,
        right1: ArrayLike,
        right2: ArrayLike,
        left_ease: Eases = "linear",
        right_ease: Eases | None = None,
        ratio1: ArrayLike = 0.0,
        ratio2: ArrayLike = 1.0,
    ) -> None:
        values = y1, y2, left1, left2, right1, right2, ratio1, ratio2
        self._arrays, self._eases = gather(values, left_ease, right_ease)

    @classmethod
    def _of(cls, arrays: Arrays, eases: tuple[Ease, ...]) -> Holds:
        holds = cls.__new__(cls)
        holds._arrays, holds._eases = arrays, eases
        return holds

    @classmethod
    def _slotted(
        cls, values: Iterable[ArrayLike], slots: Iterable[Ints], eases: Iterable[Ease]
    ) -> Holds:
        """From the eight columns in order, and the slots of the left and right easings."""
        left, right = (side.astype(np.int32) for side in slots)
        columns = map(checked_column, COLUMNS, map(floats, COLUMNS, values), [len(left)] * 8)
        return cls._of((*columns, left, right), tuple(eases))

    def replace(self, **columns: ArrayLike) -> Holds:
        """A copy with new values in some of the eight number columns.

        >>> holds = hc.Holds(y1=0, y2=1, left1=0, left2=1, right1=2, right2=3)
        >>> holds.replace(y2=holds.y2 * 5).y2
        array([5.])
        """
        arrays = list(self._arrays)
        for name, values in columns.items():
            if name not in COLUMNS:
                raise TypeError(f"replace takes only {', '.join(COLUMNS)}; not {name}")
            column = one_or_each(name, values, len(self))
            arrays[COLUMNS.index(name)] = checked_column(name, column, len(self))
        return Holds._of(tuple(arrays), self._eases)

    @property
    def _slots(self) -> NDArray[np.int32]:
        """The (2, n) slots of the left and right easings."""
        return np.array(self._arrays[8:])

    def _eases_of(self, side: int) -> NDArray[np.object_]:
        return np.array(self._eases, object).take(self._arrays[8 + side])

    @property
    def left_ease(self) -> NDArray[np.object_]:
        """The Ease of each left edge."""
        return self._eases_of(0)

    @property
    def right_ease(self) -> NDArray[np.object_]:
        """The Ease of each right edge."""
        return self._eases_of(1)

    def __len__(self) -> int:
        return len(self._arrays[0])

    def _take(self, rows: Ints) -> Holds:
        """Some rows, with the whole table of easings."""
        return Holds._of(tuple(column.take(rows) for column in self._arrays), self._eases)

    def _reach(self) -> tuple[float, float]:
        """The lowest and highest lane of any whole edge, overshoot included; of none, 0."""
        if not len(self):
            return 0, 0
        progress = np.array([ease.bounds() for ease in self._eases]).T[:, self._slots]
        first, second = np.array([(self.left1, self.right1), (self.left2, self.right2)])
        lanes = first + (second - first) * progress
        return lanes.min(), lanes.max()

    def _mirrored(self, width: float) -> Holds:
        """These holds flipped on a stage of this many lanes."""
        y1, y2, *lanes, ratio1, ratio2, left, right = self._arrays
        left1, left2, right1, right2 = (width - column for column in lanes)
        columns = y1, y2, right1, right2, left1, left2, ratio1, ratio2, right, left
        return Holds._of(columns, self._eases)

    def __getitem__(self, key: Any) -> Holds:
        """The holds that a row number, slice, mask or array of rows selects."""
        rows = np.atleast_1d(np.arange(len(self))[key])
        if rows.ndim != 1:
            raise IndexError(f"an index must select shape (n,), not {rows.shape}")
        some = self._take(rows)
        if len(self._eases) <= SLOTS:
            return some
        # Easings that the selection does not use must not keep it from packing.
        used, slots = np.unique(some._slots, return_inverse=True)
        return Holds._slotted(some._arrays[:8], slots, (self._eases[slot] for slot in used))

    def __repr__(self) -> str:
        if not len(self):
            return "<Holds: none>"
        y, x = np.array(self._arrays[:2]), np.array(self._arrays[2:6])
        names = [str(self._eases[slot]) for slot in np.unique(self._slots)[:5]]
        return (
            f"<Holds: {len(self)} over y {y.min():.6g} to {y.max():.6g}, x {x.min():.6g} to "
            f"{x.max():.6g}; {', '.join(names[:4])}{', ...' * (len(names) > 4)}>"
        )

    def _repr_svg_(self) -> str:
        some = self[:_SHOWN]
        y = np.linspace(some.y1, some.y2, max(16, 400 // max(len(some), 1)))
        left, right = some.edges(y)
        x, y = np.vstack([left, right[::-1], left[:1]]), np.vstack([y, y[::-1], y[:1]])
        caption = f"{len(self)} hold{'s' * (len(self) != 1)}"
        caption += f", the first {_SHOWN} shown" * (len(self) > _SHOWN)
        return thumbnail(list(zip(x.T, y.T, strict=True)), caption, filled=True)

    def edges(self, y: ArrayLike) -> tuple[Floats, Floats]:
        """(left, right) at height y, which broadcasts against (n,). NaN where y is off a hold.

        A hold of no height gives its head's edges.
        """
        heights, shape = floats("y", y), self._arrays[0].shape
        count = shape[0]
        if heights.ndim and heights.shape != shape:
            try:
                shape = np.broadcast_shapes(heights.shape, shape)
            except ValueError:
                raise ValueError(
                    f"y of shape {heights.shape} does not broadcast against {len(self)} holds; "
                    "for every hold at every height, pass y[:, None]"
                ) from None
            heights = np.ascontiguousarray(np.broadcast_to(heights, shape))
            count = heights.size
        both = _core.edges(self._arrays, self._eases, heights, count).reshape(2, *shape)
        return both[0], both[1]

    def split(self, y: ArrayLike) -> tuple[Holds, Holds]:
        """(heads, tails): every hold cut at y, one for all or one each, with no loss.

        A hold of no height stays whole in its tail, and its head is a point.

        >>> head, tail = hc.Holds(y1=0, y2=4, left1=0, left2=8, right1=2, right2=10).split(1)
        >>> tail.y1, tail.ratio1, tail.left1
        (array([1.]), array([0.25]), array([0.]))
        """
        y1, y2, l1, l2, r1, r2, ratio1, ratio2, left, right = self._arrays
        heights = one_or_each("y", y, len(y1))
        cut, ratio, inside = _core.split(self._arrays, heights)
        if not inside:
            outside = np.flatnonzero(np.isnan(ratio))
            row = outside[0]
            raise ValueError(
                f"y is outside {len(outside)} of the holds; the first is row {row}, which runs "
                f"from {y1[row]} to {y2[row]}, cut at {cut[row]}"
            )
        return (
            Holds._of((y1, cut, l1, l2, r1, r2, ratio1, ratio, left, right), self._eases),
            Holds._of((cut, y2, l1, l2, r1, r2, ratio, ratio2, left, right), self._eases),
        )

    def visible(self, bottom: float, top: float) -> Ints:
        """The numbers of the rows that have a body in the window."""
        return _core.visible(self._arrays, *check_window(bottom, top))

    def clip(self, bottom: float, top: float) -> Holds:
        """The visible pieces, in order: an end outside the window moves onto its border."""
        return Holds._of(_core.clip(self._arrays, *check_window(bottom, top)), self._eases)

    def pack(self, bottom: float, top: float, grid: tuple[float, float] = DEFAULT_GRID) -> Packed:
        """Clip, and write each visible hold as four floats. `grid` is (first lane, step).

        Raises ValueError, naming the row and the cause, for a hold that does not fit.

        >>> hc.Holds(y1=-1, y2=3, left1=0, left2=8, right1=2, right2=10).pack(0, 4).data.tolist()
        [[131200.0, 147616.0, 0.25, 2.75]]
        """
        window, grid = check_window(bottom, top), check_grid(grid)
        data, index, misfits = _core.pack(self._arrays, *window, *grid)
        if misfits is not None:
            raise misfit_error(np.array(self._arrays[:8]), index, misfits, grid)
        return Packed(data, index, self._eases[:SLOTS], grid, window)
