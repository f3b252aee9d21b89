"""Writes, checks and reads the records that docs/record.md specifies."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import _core
from .._arrays import Flags, Floats, Ints
from .._checks import floats
from ..curves.ease import Ease
from ..curves.names import ease
from .columns import COLUMNS, Arrays, Eases
from .ranges import Grid, Window

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from numpy.typing import ArrayLike, NDArray

STEPS, SLOTS = _core.GRID_STEPS, _core.SLOTS

_RECORD_BYTES = 16
_MISFITS = {
    _core.OFF_GRID: "off the lane grid",
    _core.REVERSED: "reversed (y2 < y1)",
    _core.CUT_INSIDE: "cut in mid-screen",
    _core.NO_SLOT: f"eased by a {SLOTS + 1}th or later easing, where the record has {SLOTS} slots",
}


class Packing(NamedTuple):
    """The records of the visible holds, and their rows."""

    data: NDArray[np.float32]
    rows: Ints
    misfits: NDArray[np.uint8] | None = None  # why each does not fit, unless all do


def pack(holds: Arrays, window: Window, grid: Grid) -> Packing:
    """Four floats for each visible hold."""
    return Packing._make(_core.pack(holds, *window, *grid))


def pack_wide(holds: Arrays, window: Window) -> Packing:
    """Ten floats for each visible hold."""
    return Packing(*_core.pack_wide(holds, *window))


def misfit_error(holds: Arrays, rows: Ints, misfits: NDArray[np.uint8], grid: Grid) -> ValueError:
    """Say how many visible holds share the first one's fault, and what it is."""
    first = np.flatnonzero(misfits)[0]
    fault = next(bit for bit in _MISFITS if misfits[first] & bit)
    row, count = rows[first], np.count_nonzero(misfits & fault)
    value = {name: column[row] for name, column in zip(COLUMNS, holds, strict=False)}

    def distance_from_grid(name: str) -> float:
        steps = (value[name] - grid.origin) / grid.step
        return abs(steps - np.rint(np.clip(steps, 0, STEPS - 1)))

    shown, remark = ["y1", "y2"], ""
    if fault == _core.CUT_INSIDE:
        shown += ["ratio1", "ratio2"]
    elif fault == _core.OFF_GRID:
        shown = [max(("left1", "left2", "right1", "right2"), key=distance_from_grid)]
        last = grid.origin + (STEPS - 1) * grid.step
        remark = f", where grid= gives lanes {grid.origin:g} to {last:g} in steps of {grid.step:g}"
    values = ", ".join(f"{name} = {value[name]}" for name in shown)
    return ValueError(
        f"{count} {'hold is' if count == 1 else 'holds are'} {_MISFITS[fault]}; the first is row "
        f"{row}, {values}{remark}. Renderer.draw takes such holds unpacked"
    )


def check_table(eases: Eases) -> tuple[Ease, ...]:
    """A slot table, from easings or their names."""
    table = tuple(map(ease, [eases] if isinstance(eases, str | Ease) else eases))
    if len(table) > SLOTS:
        raise ValueError(f"the record has {SLOTS} slots, not {len(table)}")
    return table


def _numbers(data: ArrayLike | ReadableBuffer) -> Floats:
    """The floats in an array, a list or a buffer of bytes."""
    try:
        buffer = memoryview(data)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return floats("data", data)
    if buffer.itemsize > 1:
        return floats("data", data)
    if buffer.nbytes % _RECORD_BYTES:
        raise ValueError(f"data has {buffer.nbytes} bytes, where a record takes {_RECORD_BYTES}")
    with np.errstate(invalid="ignore"):  # stray bytes may spell a signalling NaN
        return np.frombuffer(buffer.tobytes(), "<f4").astype(np.float64)


def check_records(data: ArrayLike | ReadableBuffer, slots: int) -> NDArray[np.float32]:
    """A copy of stored records, if `pack` could have written them with a table of this size."""
    records = _numbers(data)
    if records.ndim == 1 and len(records) % 4 == 0:
        records = records.reshape(-1, 4)
    if records.ndim != 2 or records.shape[1] != 4:
        raise ValueError(f"data must have shape (n, 4), not {records.shape}")
    words, ends = records.T[:2], records.T[2:]
    on_screen = (ends >= 2) & (ends <= 3)
    rules: dict[str, Flags] = {
        "its first two floats must be whole and not negative": (words == np.abs(words).round()),
        f"its slots must lie in the table of {slots} easings": words < slots * STEPS**2,
        "its last two floats must lie in [0, 1] or [2, 3]": on_screen | ((ends >= 0) & (ends <= 1)),
        "its tail must not lie below its head": ~on_screen
        | ~on_screen[::-1]
        | (ends[0] <= ends[1]),
    }
    for rule, holds in rules.items():
        if not holds.all():
            row = np.argmin(holds.all(axis=0))
            raise ValueError(f"row {row} of data, {records[row].tolist()}, is no record: {rule}")
    return records.astype(np.float32)


def check_index(index: ArrayLike, count: int) -> Ints:
    """A copy of the source rows of `count` records."""
    rows = floats("index", index)
    if rows.shape != (count,):
        raise ValueError(f"index must have a row for each of {count} records, not {rows.shape}")
    if not ((rows == np.abs(rows).round()) & (rows < 2**53)).all():
        raise ValueError("index must hold row numbers: whole, and not negative")
    return rows.astype(np.int64)


def decode(data: NDArray[np.float32], grid: Grid, window: Window) -> tuple[list[Floats], Ints]:
    """The eight columns of some records, and the (2, n) slots of their edges."""
    words, ends = data.T[:2].astype(np.int64), data.T[2:].astype(np.float64)
    left1, right1 = grid.origin + grid.step * (words % STEPS)
    left2, right2 = grid.origin + grid.step * (words // STEPS % STEPS)
    on_screen = ends > 1
    head_and_tail = np.array([[0.0], [1.0]])  # a curve's own ratios, and the borders that cut it
    fraction = np.where(on_screen, ends - 2, head_and_tail)
    ratio1, ratio2 = np.where(on_screen, head_and_tail, ends)
    between = window.bottom + (window.top - window.bottom) * fraction
    y1, y2 = np.where(fraction == 1, window.top, between)
    return [y1, y2, left1, left2, right1, right2, ratio1, ratio2], words // STEPS**2
