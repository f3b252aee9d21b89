"""Holds and Packed: the same ribbons as ten columns and as records, each giving the other."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from .. import _core
from .._arrays import Floats, Ints
from .._checks import floats, pair, refuse_masked
from ..curves.ease import Ease
from ..curves.svg import thumbnail
from . import record
from .columns import (
    COLUMNS,
    Arrays,
    EaseColumn,
    Eases,
    check_one_or_each,
    checked_column,
    gather,
    slots_of,
)
from .ranges import DEFAULT_GRID, Grid, Span, Window, check_grid, check_window
from .record import SLOTS

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from numpy.typing import ArrayLike, NDArray

_SIDES = ("left_ease", "right_ease")
_SHOWN = 100  # holds in a notebook's picture


def _reslotted(
    name: str, new: Eases, eases: tuple[Ease, ...], count: int
) -> tuple[NDArray[np.int32], tuple[Ease, ...]]:
    """The slots of some new easings, and the table with those added."""
    table: dict[Ease, int] = {}
    slots = slots_of(name, new, table)
    check_one_or_each(name, slots, count)
    known = {ease: slot for slot, ease in enumerate(eases)}
    longer = (*eases, *(ease for ease in table if ease not in known))
    known = {ease: slot for slot, ease in enumerate(longer)}
    return np.array([known[ease] for ease in table], np.int32)[np.resize(slots, count)], longer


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

    def replace(self, **columns: ArrayLike | Eases) -> Holds:
        """A copy with new values for some of the ten parameters.

        >>> holds = hc.Holds(y1=0, y2=1, left1=0, left2=1, right1=2, right2=3)
        >>> holds.replace(y2=holds.y2 * 5, left_ease="in_quad").edges(2.5)
        (array([0.25]), array([2.5]))
        """
        arrays, eases = list(self._arrays), self._eases
        for name, values in columns.items():
            if name in COLUMNS:
                column = floats(name, values)  # type: ignore[arg-type]
                check_one_or_each(name, column, len(self))
                arrays[COLUMNS.index(name)] = checked_column(name, column, len(self))
            elif name in _SIDES:
                arrays[8 + _SIDES.index(name)], eases = _reslotted(name, values, eases, len(self))  # type: ignore[arg-type]
            else:
                raise TypeError(f"replace takes only {', '.join(COLUMNS + _SIDES)}; not {name}")
        changed = Holds._of(tuple(arrays), eases)
        return changed if eases is self._eases else changed._packable()

    def _packable(self) -> Holds:
        """The same holds, without the unused easings that could keep them from packing."""
        if len(self._eases) <= SLOTS:
            return self
        used, slots = np.unique(self._slots, return_inverse=True)
        return Holds._slotted(self._arrays[:8], slots, (self._eases[slot] for slot in used))

    @property
    def _slots(self) -> NDArray[np.int32]:
        """The (2, n) slots of the left and right easings."""
        return np.array(self._arrays[8:])

    def _eases_of(self, side: int) -> NDArray[np.object_]:
        return np.array(self._eases, object).take(self._arrays[8 + side]).view(EaseColumn)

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

    def _reach(self) -> Span:
        """The lowest and highest lane of any whole edge, overshoot included; of none, 0."""
        if not len(self):
            return Span(0, 0)
        progress = np.array([ease.bounds() for ease in self._eases]).T[:, self._slots]
        first, second = np.array([(self.left1, self.right1), (self.left2, self.right2)])
        lanes = first + (second - first) * progress
        return Span(lanes.min(), lanes.max())

    def _mirrored(self, width: float) -> Holds:
        """These holds flipped on a stage of this many lanes."""
        y1, y2, *lanes, ratio1, ratio2, left, right = self._arrays
        left1, left2, right1, right2 = (width - column for column in lanes)
        columns = y1, y2, right1, right2, left1, left2, ratio1, ratio2, right, left
        return Holds._of(columns, self._eases)

    def __getitem__(self, key: ArrayLike | slice) -> Holds:
        """The holds that a row number, slice, mask or array of rows selects."""
        refuse_masked("the index", key)
        rows = np.atleast_1d(np.arange(len(self))[key])  # type: ignore[index]
        if rows.ndim != 1:
            raise IndexError(f"an index must select shape (n,), not {rows.shape}")
        return self._take(rows)._packable()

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
        heights = floats("y", y)
        check_one_or_each("y", heights, len(y1))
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
        packing = record.pack(self._arrays, window, grid)
        if packing.misfits is not None:
            raise record.misfit_error(self._arrays, packing.rows, packing.misfits, grid)
        packed = Packed.__new__(Packed)
        packed._keep(packing.data, packing.rows, self._eases[:SLOTS], grid, window)
        return packed


class Packed:
    """The visible holds of one window, as `Holds.pack` returns them. It is immutable.

    `data` is the (visible, 4) float32 records, ready for a vertex buffer. `index` has their source
    rows, `eases` the slot table, `grid` the (first lane, step) and `window` the (bottom, top).

    Build one from those five to read stored records. `data` may then be their little-endian bytes
    in any buffer, and `eases` may be names. All five are checked and copied.
    """

    __slots__ = ("data", "eases", "grid", "index", "window")
    data: NDArray[np.float32]
    index: Ints
    eases: tuple[Ease, ...]
    grid: Grid
    window: Window

    def __init__(
        self,
        data: ArrayLike | ReadableBuffer,
        index: ArrayLike,
        eases: Eases,
        grid: tuple[float, float],
        window: tuple[float, float],
    ) -> None:
        table = record.check_table(eases)
        records = record.check_records(data, len(table))
        rows = record.check_index(index, len(records))
        self._keep(records, rows, table, check_grid(grid), check_window(*pair("window", window)))

    def _keep(
        self,
        data: NDArray[np.float32],
        index: Ints,
        eases: tuple[Ease, ...],
        grid: Grid,
        window: Window,
    ) -> None:
        data.setflags(write=False)
        index.setflags(write=False)
        for name, value in zip(self.__slots__, (data, eases, grid, index, window), strict=True):
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Packed is immutable; build another from changed parts")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[type[Packed], tuple[object, ...]]:
        return Packed, (self.data, self.index, self.eases, tuple(self.grid), tuple(self.window))

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<Packed: {len(self)} in {self.data.nbytes} bytes, window {tuple(self.window)}>"

    def unpack(self) -> Holds:
        """The records as Holds again.

        >>> holds = hc.Holds(y1=-1, y2=3, left1=0, left2=8, right1=2, right2=10)
        >>> piece = holds.pack(0, 4).unpack()
        >>> piece.y1, piece.ratio1
        (array([0.]), array([0.25]))
        """
        columns, slots = record.decode(self.data, self.grid, self.window)
        return Holds._slotted(columns, slots, self.eases)
