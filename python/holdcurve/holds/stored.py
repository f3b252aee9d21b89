"""Checks and reads stored records, packed or wide."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from .._checks import floats
from .lanes import STEPS, Lanes
from .ranges import Window
from .record import PACKED_FLOATS, WIDE_FLOATS

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from numpy.typing import ArrayLike, NDArray


class Decoded(NamedTuple):
    """The eight columns of some records, and the (2, n) slots of their edges."""

    columns: list[Floats]
    slots: Ints


def _numbers(data: ArrayLike | ReadableBuffer, width: int) -> Floats:
    """The floats in an array, a list or a buffer of bytes."""
    try:
        buffer = memoryview(data)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return floats("data", data)
    if buffer.itemsize > 1:
        return floats("data", data)
    if buffer.nbytes % (4 * width):
        raise ValueError(f"data has {buffer.nbytes} bytes, where a record takes {4 * width}")
    with np.errstate(invalid="ignore"):  # stray bytes may spell a signalling NaN
        return np.frombuffer(buffer.tobytes(), "<f4").astype(np.float64)


def _are_counts(numbers: Floats) -> Flags:
    return (numbers == np.abs(numbers).round()) & (numbers < 2**53)


def _packed_rules(records: Floats, slots: int, lanes: int) -> dict[str, Flags]:
    words, ends = records.T[:2], records.T[2:]
    steps = np.nan_to_num(words).clip(0, 2**24) // np.array([1, STEPS])[:, None, None] % STEPS
    on_screen, is_ratio = (ends >= 2) & (ends <= 3), (ends >= 0) & (ends <= 1)
    is_reversed = on_screen.all(axis=0) & (ends[0] > ends[1])
    return {
        "its first two floats must be whole and not negative": _are_counts(words),
        f"its slots must lie in the table of {slots} easings": words < slots * STEPS**2,
        f"its lanes must lie in the table of {lanes}": (steps < lanes).all(axis=0),
        "its last two floats must lie in [0, 1] or [2, 3]": on_screen | is_ratio,
        "its tail must not lie below its head": ~is_reversed[None],
    }


def _wide_rules(records: Floats, slots: int) -> dict[str, Flags]:
    ends, numbers = records.T[4:6], records.T[8:]
    return {
        "its floats must be finite": np.abs(records.T) <= np.finfo(np.float32).max,
        "its fifth and sixth floats must lie in [2, 3]": (ends >= 2) & (ends <= 3),
        f"its last two must be slots among {slots} easings": _are_counts(numbers)
        & (numbers < slots),
    }


def check_records(
    data: ArrayLike | ReadableBuffer, slots: int, grid: Lanes | None
) -> NDArray[np.float32]:
    """A copy of records, if they could have been packed with these tables. With no grid, wide."""
    width = WIDE_FLOATS if grid is None else PACKED_FLOATS
    records = _numbers(data, width)
    if records.ndim == 1 and len(records) % width == 0:
        records = records.reshape(-1, width)
    if records.ndim != 2 or records.shape[1] != width:
        raise ValueError(
            f"data must have shape (n, {PACKED_FLOATS}) with a grid, or (n, {WIDE_FLOATS}) with "
            f"grid=None; not {records.shape}"
        )
    if grid is None:
        rules = _wide_rules(records, slots)
    else:
        rules = _packed_rules(records, slots, len(grid.lanes))
    for rule, obeyed in rules.items():
        if not obeyed.all():
            row = np.argmin(obeyed.all(axis=0))
            raise ValueError(f"row {row} of data, {records[row].tolist()}, is no record: {rule}")
    return records.astype(np.float32)


def check_index(index: ArrayLike, count: int) -> Ints:
    """A copy of the source rows of `count` records."""
    rows = floats("index", index)
    if rows.shape != (count,):
        raise ValueError(f"index must have a row for each of {count} records, not {rows.shape}")
    if not _are_counts(rows).all():
        raise ValueError("index must hold row numbers: whole, and not negative")
    return rows.astype(np.int64)


def _heights(fraction: Floats, window: Window) -> Floats:
    between = window.bottom + (window.top - window.bottom) * fraction
    return np.where(fraction == 1, window.top, between)


def decode(data: NDArray[np.float32], grid: Lanes, window: Window) -> Decoded:
    """Four-float records."""
    words, ends = data.T[:2].astype(np.int64), data.T[2:].astype(np.float64)
    left1, right1 = grid.lanes[words % STEPS]
    left2, right2 = grid.lanes[words // STEPS % STEPS]
    on_screen = ends > 1
    head_and_tail = np.array([[0.0], [1.0]])  # a curve's own ratios, and the borders that cut it
    y1, y2 = _heights(np.where(on_screen, ends - 2, head_and_tail), window)
    ratio1, ratio2 = np.where(on_screen, head_and_tail, ends)
    return Decoded([y1, y2, left1, left2, right1, right2, ratio1, ratio2], words // STEPS**2)


def decode_wide(data: NDArray[np.float32], window: Window) -> Decoded:
    """Ten-float records. Rounding an end may have carried its ratio just past 0 or 1."""
    *lanes, head, tail, ratio, sweep, left_slot, right_slot = data.T.astype(np.float64)
    y1, y2 = _heights(np.array([head, tail]) - 2, window)
    ratio1, ratio2 = np.clip([ratio, ratio + sweep], 0, 1)
    slots = np.array([left_slot, right_slot], np.int64)
    return Decoded([y1, y2, *lanes, ratio1, ratio2], slots)
