"""Holds and Packed: the same ribbons as ten columns and as records, each giving the other."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._arrays import Flags, Floats, Ints, read_only
from .._checks import floats, pair, positive, refuse_masked
from ..curves.ease import Ease
from . import polyline, record, stored
from .columns import (
    COLUMNS,
    NUMBERS,
    SLOT_COLUMNS,
    Arrays,
    EaseColumn,
    Eases,
    check_one_or_each,
    checked_column,
    gather,
    joined,
    reslotted,
)
from .display import SHOWN, picture, summary
from .lanes import DEFAULT_GRID, STEPS, Lanes, LanesLike, check_grid, lanes_for
from .ranges import Window, check_window
from .record import SLOTS

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from numpy.typing import ArrayLike, NDArray

_SIDES = ("left_ease", "right_ease")


class _Column:
    """A read-only view of one of the eight columns."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._row = COLUMNS.index(name)

    def __get__(self, holds: Holds | None, owner: type | None = None) -> Floats:
        if holds is None:
            return self  # type: ignore[return-value]
        return read_only(holds._arrays[self._row])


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

    @classmethod
    def concatenate(cls, many: Iterable[Holds]) -> Holds:
        """The rows of each in turn.

        >>> holds = hc.Holds(y1=0, y2=4, left1=0, left2=8, right1=2, right2=10)
        >>> hc.Holds.concatenate(holds.split(1)).y2
        array([1., 4.])
        """
        parts = list(many)
        for part in parts:
            if not isinstance(part, Holds):
                raise TypeError(f"concatenate takes Holds, not {type(part).__name__}")
        if not parts:
            return cls(y1=[], y2=0, left1=0, left2=0, right1=0, right2=0)
        return cls._of(*joined((part._arrays, part._eases) for part in parts))._packable()

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Copies of the ten columns, as `Holds` and pandas take them. Each easing is its spec."""
        specs = np.array([ease.spec for ease in self._eases], object)
        numbers = {name: getattr(self, name).copy() for name in COLUMNS}
        return numbers | dict(zip(_SIDES, specs[self._slots], strict=True))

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
                arrays[8 + _SIDES.index(name)], eases = reslotted(name, values, eases, len(self))  # type: ignore[arg-type]
            else:
                raise TypeError(f"replace takes only {', '.join(COLUMNS + _SIDES)}; not {name}")
        changed = Holds._of(tuple(arrays), eases)
        return changed if eases is self._eases else changed._packable()

    def _packable(self) -> Holds:
        """The same holds, without the unused easings that could keep them from packing."""
        if len(self._eases) <= SLOTS:
            return self
        used, slots = np.unique(self._slots, return_inverse=True)
        return Holds._slotted(self._arrays[NUMBERS], slots, (self._eases[slot] for slot in used))

    @property
    def _slots(self) -> NDArray[np.int32]:
        """The (2, n) slots of the left and right easings."""
        return np.array(self._arrays[SLOT_COLUMNS])

    def _eases_of(self, side: int) -> NDArray[np.object_]:
        return np.array(self._eases, object).take(self._arrays[SLOT_COLUMNS][side]).view(EaseColumn)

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

    def _reach(self) -> tuple[Floats, Floats]:
        """The lowest and highest lane of each hold's whole edges, overshoot included."""
        bounds = np.array([ease.bounds() for ease in self._eases]).reshape(-1, 2)
        first, second = np.array([(self.left1, self.right1), (self.left2, self.right2)])
        lanes = first + (second - first) * bounds.T[:, self._slots]
        return lanes.min(axis=(0, 1)), lanes.max(axis=(0, 1))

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
        return summary(self._arrays, self._eases)

    def _repr_svg_(self) -> str:
        some = self[:SHOWN]
        y = np.linspace(some.y1, some.y2, max(16, 400 // max(len(some), 1)))
        return picture(y, *some.edges(y), len(self))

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

    def flatten(self, tolerance: float) -> Holds:
        """Linear holds within `tolerance` lanes of these, in order: the polyline that others draw.

        Their corners lie on the curves. A jump of expo or elastic is a piece of almost no height.

        >>> len(hc.Holds(y1=0, y2=1, left1=0, left2=8, right1=2, right2=10,
        ...              left_ease="in_quad").flatten(0.01))
        15
        """
        return Holds(**polyline.pieces(self._arrays, self._eases, positive("tolerance", tolerance)))

    def grid(self) -> Lanes:
        """The default grid if every lane lies on it, or else a LaneTable of exactly these lanes."""
        if (lanes := lanes_for(self._arrays)) is None:
            raise ValueError(
                f"these holds have more than the {STEPS} different lanes that a table can hold; "
                "pack_wide takes any"
            )
        return lanes

    def _with_table(self, eases: Eases | None, *, wide: bool) -> tuple[Arrays, tuple[Ease, ...]]:
        """The columns with the slots of a given table, or by default with their own."""
        if eases is None:
            return self._arrays, self._eases if wide else self._eases[:SLOTS]
        table = record.check_table(eases, wide=wide)
        return record.in_table(self._arrays, self._eases, table), table

    def fits(
        self,
        bottom: float,
        top: float,
        grid: LanesLike = DEFAULT_GRID,
        *,
        eases: Eases | None = None,
    ) -> Flags:
        """Whether `pack` takes each row of `visible(bottom, top)`."""
        arrays, _ = self._with_table(eases, wide=False)
        _, rows, misfits = record.pack(arrays, check_window(bottom, top), check_grid(grid))
        return np.ones(len(rows), bool) if misfits is None else misfits == 0

    def pack(
        self,
        bottom: float,
        top: float,
        grid: LanesLike = DEFAULT_GRID,
        *,
        eases: Eases | None = None,
    ) -> Packed:
        """Clip, and write each visible hold as four floats.

        `grid` is (first lane, step), or a LaneTable such as `self.grid()`. `eases` fixes the slot
        table, so that many charts can share one shader. Raises ValueError, naming the row, the
        cause and the way on, for a hold that does not fit.

        >>> hc.Holds(y1=-1, y2=3, left1=0, left2=8, right1=2, right2=10).pack(0, 4).data.tolist()
        [[131200.0, 147616.0, 0.25, 2.75]]
        """
        window, lanes = check_window(bottom, top), check_grid(grid)
        arrays, table = self._with_table(eases, wide=False)
        data, rows, misfits = record.pack(arrays, window, lanes)
        if misfits is not None:
            record.check_slots(arrays, rows, self._arrays, self._eases)
            raise record.misfit_error(arrays, rows, misfits, lanes)
        return Packed._of(data, rows, table, lanes, window)

    def pack_wide(self, bottom: float, top: float, *, eases: Eases | None = None) -> Packed:
        """Clip, and write each visible hold as ten floats, in which any hold fits.

        >>> hc.Holds(y1=3, y2=-1, left1=0.5, left2=8, right1=2, right2=99).pack_wide(0, 4).data
        array([[ 0.5 ,  8.  ,  2.  , 99.  ,  2.75,  2.  ,  0.  ,  0.75,  0.  ,
                 0.  ]], dtype=float32)
        """
        window = check_window(bottom, top)
        arrays, table = self._with_table(eases, wide=True)
        data, rows, _ = record.pack_wide(arrays, window)
        if arrays is not self._arrays:
            record.check_slots(arrays, rows, self._arrays, self._eases)
        return Packed._of(data, rows, table, None, window)


class Packed:
    """The visible holds of one window, as `Holds.pack` and `pack_wide` return them.

    Build one from its five parts to read stored records. `data` may then be their little-endian
    bytes in any buffer, and `eases` may be names or specs. All five are checked and copied.
    """

    __slots__ = ("_data", "_eases", "_grid", "_index", "_window")
    _data: NDArray[np.float32]
    _index: Ints
    _eases: tuple[Ease, ...]
    _grid: Lanes | None
    _window: Window

    def __init__(
        self,
        data: ArrayLike | ReadableBuffer,
        index: ArrayLike,
        eases: Eases,
        grid: LanesLike | None,
        window: tuple[float, float],
    ) -> None:
        self._grid = None if grid is None else check_grid(grid)
        self._window = check_window(*pair("window", window))
        self._eases = record.check_table(eases, wide=grid is None)
        self._data = stored.check_records(data, len(self._eases), self._grid)
        self._index = stored.check_index(index, len(self._data))

    @classmethod
    def _of(
        cls,
        data: NDArray[np.float32],
        index: Ints,
        eases: tuple[Ease, ...],
        grid: Lanes | None,
        window: Window,
    ) -> Packed:
        packed = cls.__new__(cls)
        packed._data, packed._index, packed._eases = data, index, eases
        packed._grid, packed._window = grid, window
        return packed

    @property
    def data(self) -> NDArray[np.float32]:
        """The records, ready for a vertex buffer: (visible, 4) float32, or (visible, 10)."""
        return read_only(self._data)

    @property
    def index(self) -> Ints:
        """The source row of each record."""
        return read_only(self._index)

    @property
    def eases(self) -> tuple[Ease, ...]:
        """The easing in each slot."""
        return self._eases

    @property
    def grid(self) -> Lanes | None:
        """The lanes that the records name. Wide records hold their lanes, and have None."""
        return self._grid

    @property
    def window(self) -> Window:
        """The (bottom, top) that the holds were clipped to."""
        return self._window

    def __reduce__(self) -> tuple[type[Packed], tuple[object, ...]]:
        return Packed, (self._data, self._index, self._eases, self._grid, self._window)

    def __len__(self) -> int:
        return len(self._data)

    def __repr__(self) -> str:
        return f"<Packed: {len(self)} in {self._data.nbytes} bytes, window {tuple(self._window)}>"

    def unpack(self) -> Holds:
        """The records as Holds again.

        >>> holds = hc.Holds(y1=-1, y2=3, left1=0, left2=8, right1=2, right2=10)
        >>> piece = holds.pack(0, 4).unpack()
        >>> piece.y1, piece.ratio1
        (array([0.]), array([0.25]))
        """
        if self._grid is None:
            columns, slots = stored.decode_wide(self._data, self._window)
        else:
            columns, slots = stored.decode(self._data, self._grid, self._window)
        return Holds._slotted(columns, slots, self._eases)
