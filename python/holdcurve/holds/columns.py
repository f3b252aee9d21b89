"""Turns what callers pass to Holds into the ten columns that the C core reads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import _core
from .._arrays import Floats
from .._checks import floats
from .._columns import NamedColumn
from ..curves.ease import Ease
from ..curves.names import ease

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Eases: TypeAlias = str | Ease | Iterable[str | Ease]
Arrays: TypeAlias = "tuple[NDArray[Any], ...]"  # the COLUMNS, then the left and right slots

COLUMNS = ("y1", "y2", "left1", "left2", "right1", "right2", "ratio1", "ratio2")
NUMBERS, SLOT_COLUMNS = slice(len(COLUMNS)), slice(len(COLUMNS), None)  # parts of Arrays
RATIOS_AND_SLOTS = slice(COLUMNS.index("ratio1"), None)
MAX_COORDINATE = 1e300  # so that no difference of two overflows


class EaseColumn(NamedColumn):
    """A column of Ease objects, which compares with their names too."""

    @staticmethod
    def value_of(name: str) -> Ease:
        """The easing with this name."""
        return ease(name)


def slots_of(name: str, eases: Eases, table: dict[Ease, int]) -> NDArray[np.int32]:
    """Each easing's slot in `table`, which gains the new ones."""
    if isinstance(eases, np.ndarray):
        eases = eases.tolist()
    if isinstance(eases, str | Ease):
        return np.array(table.setdefault(ease(eases), len(table)), np.int32)
    try:
        codes, distinct = _core.number(eases)
        slots = [table.setdefault(ease(each), len(table)) for each in distinct]
    except TypeError as error:
        raise TypeError(f"{name} must be a name, an Ease, or one per hold: {error}") from None
    return codes if slots == list(range(len(slots))) else np.array(slots, np.int32).take(codes)


def _count(arrays: list[NDArray[np.generic]]) -> int:
    """The n to which all the arrays broadcast."""
    shapes = {array.shape for array in arrays} - {(), (1,)} or {(1,)}
    if len(shapes) > 1 or len(shape := shapes.pop()) > 1:
        named = zip((*COLUMNS, "left_ease", "right_ease"), arrays, strict=True)
        found = ", ".join(f"{name} {array.shape}" for name, array in named if array.ndim)
        raise ValueError(f"columns must broadcast to one shape (n,), but have shapes {found}")
    return int(shape[0])


def check_one_or_each(name: str, array: NDArray[np.generic], count: int) -> None:
    """Refuse what is neither one value for all of `count` holds, nor one for each."""
    if array.shape not in ((count,), (), (1,)):
        raise ValueError(f"{name} must be one value or {count}, not shape {array.shape}")


def checked_column(name: str, values: Floats, count: int) -> Floats:
    """A copy of one value or `count` of them, if all are in range."""
    low, high = (0, 1) if name.startswith("ratio") else (-MAX_COORDINATE, MAX_COORDINATE)
    column, valid = _core.column(values, count, low, high)
    if not valid:
        row = np.argmin((column >= low) & (column <= high))
        rule = "lie in [0, 1]" if high == 1 else f"be finite, within ±{high:g}"
        raise ValueError(f"{name} must {rule}, but is {column[row]} in row {row}")
    return column


def gather(
    values: tuple[ArrayLike, ...], left_ease: Eases, right_ease: Eases | None
) -> tuple[Arrays, tuple[Ease, ...]]:
    """Checked, broadcast copies of the eight columns and two easings, with the slot table."""
    table: dict[Ease, int] = {}
    left = slots_of("left_ease", left_ease, table)
    right = left if right_ease is None else slots_of("right_ease", right_ease, table)
    arrays = list(map(floats, COLUMNS, values))
    count = _count([*arrays, left, right])
    slots = (side if side.shape == (count,) else side.repeat(count) for side in (left, right))
    return (*map(checked_column, COLUMNS, arrays, [count] * 8), *slots), tuple(table)


def reslotted(
    name: str, new: Eases, eases: tuple[Ease, ...], count: int
) -> tuple[NDArray[np.int32], tuple[Ease, ...]]:
    """The slots of some new easings, and the table with those added."""
    table: dict[Ease, int] = {}
    slots = slots_of(name, new, table)
    check_one_or_each(name, slots, count)
    known = {curve: slot for slot, curve in enumerate(eases)}
    longer = (*eases, *(curve for curve in table if curve not in known))
    known = {curve: slot for slot, curve in enumerate(longer)}
    return np.array([known[curve] for curve in table], np.int32)[np.resize(slots, count)], longer


def joined(parts: Iterable[tuple[Arrays, tuple[Ease, ...]]]) -> tuple[Arrays, tuple[Ease, ...]]:
    """The columns of several holds end to end, with one table for all."""
    table: dict[Ease, int] = {}
    arrays = []
    for (*columns, left, right), eases in parts:
        slots = np.array([table.setdefault(curve, len(table)) for curve in eases], np.int32)
        arrays.append((*columns, slots[left], slots[right]))
    return tuple(map(np.concatenate, zip(*arrays, strict=True))), tuple(table)
