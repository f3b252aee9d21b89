"""Turns what callers pass to Holds into the two arrays that the C core reads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from .. import _core
from .._checks import Floats, floats
from ..curves.ease import Ease
from ..curves.names import ease

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Eases: TypeAlias = str | Ease | Iterable[str | Ease]
Arrays: TypeAlias = "tuple[Floats, NDArray[np.int32]]"  # (8, n) columns and (2, n) slots

COLUMNS = ("y1", "y2", "left1", "left2", "right1", "right2", "ratio1", "ratio2")
MAX_COORDINATE = 1e300  # so that no difference of two overflows


def _slots(name: str, eases: Eases, table: dict[Ease, int]) -> NDArray[np.int32]:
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


def _out_of_range(block: Floats) -> ValueError:
    valid = np.abs(block) <= MAX_COORDINATE
    valid[6:] = (block[6:] >= 0) & (block[6:] <= 1)
    column, row = np.argwhere(~valid)[0]
    rule = "lie in [0, 1]" if column >= 6 else f"be finite, within ±{MAX_COORDINATE:g}"
    return ValueError(f"{COLUMNS[column]} must {rule}, but is {block[column, row]} in row {row}")


def block_of(arrays: list[Floats], count: int) -> Floats:
    """The eight columns as one checked (8, count) array."""
    block, valid = _core.columns(*arrays, count, MAX_COORDINATE)
    if not valid:
        raise _out_of_range(block)
    return block


def gather(
    values: tuple[ArrayLike, ...], left_ease: Eases, right_ease: Eases | None
) -> tuple[Arrays, tuple[Ease, ...]]:
    """Checked, broadcast copies of the eight columns and two easings, with the slot table."""
    table: dict[Ease, int] = {}
    left = _slots("left_ease", left_ease, table)
    right = left if right_ease is None else _slots("right_ease", right_ease, table)
    arrays = list(map(floats, COLUMNS, values))
    count = _count([*arrays, left, right])
    slots = np.empty((2, count), np.int32)
    slots[0], slots[1] = left, right
    return (block_of(arrays, count), slots), tuple(table)
