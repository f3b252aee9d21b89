"""Writes the records of docs/reference/record.md, and says why a hold does not fit."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import _core
from .._arrays import Ints
from ..curves.ease import Ease
from ..curves.names import ease
from .columns import COLUMNS, Arrays, Eases
from .lanes import Lanes, LaneTable, lanes_for
from .ranges import Window

if TYPE_CHECKING:
    from numpy.typing import NDArray

SLOTS = _core.SLOTS
PACKED_FLOATS, WIDE_FLOATS = 4, 10
NO_SLOT = 2**30  # of an easing that a table lacks

_LANES = ("left1", "left2", "right1", "right2")
_GO_WIDE = "pack_wide takes any hold, and fits tells which need it"


class Packing(NamedTuple):
    """The records of the visible holds, and their rows."""

    data: NDArray[np.float32]
    rows: Ints
    misfits: NDArray[np.uint8] | None = None  # why each does not fit, unless all do


def pack(holds: Arrays, window: Window, grid: Lanes) -> Packing:
    """Four floats for each visible hold."""
    lanes = grid._handle if isinstance(grid, LaneTable) else grid
    return Packing._make(_core.pack(holds, *window, lanes))


def pack_wide(holds: Arrays, window: Window) -> Packing:
    """Ten floats for each visible hold."""
    return Packing(*_core.pack_wide(holds, *window))


def check_table(eases: Eases, *, wide: bool = False) -> tuple[Ease, ...]:
    """A slot table, from easings or their names."""
    table = tuple(map(ease, [eases] if isinstance(eases, str | Ease) else eases))
    if len(table) > SLOTS and not wide:
        raise ValueError(
            f"the record has {SLOTS} slots, not {len(table)}; the wide one has no limit"
        )
    return table


def in_table(holds: Arrays, own: tuple[Ease, ...], table: tuple[Ease, ...]) -> Arrays:
    """The holds with the slots of another table in place of their own."""
    if own == table[: len(own)]:
        return holds
    first_slot = {curve: slot for slot, curve in reversed(list(enumerate(table)))}
    new_slot = np.array([first_slot.get(curve, NO_SLOT) for curve in own], np.int32)
    *columns, left, right = holds
    return (*columns, new_slot.take(left), new_slot.take(right))


def _refusal(count: int, fault: str, row: int, details: str, cure: str) -> ValueError:
    holds = "1 hold is" if count == 1 else f"{count} holds are"
    return ValueError(f"{holds} {fault}; the first is row {row}, {details}. {cure}")


def check_slots(holds: Arrays, rows: Ints, own: Arrays, eases: tuple[Ease, ...]) -> None:
    """Refuse visible holds whose easing `in_table` did not find. `own` has slots in `eases`."""
    lacking = np.array([slots[rows] == NO_SLOT for slots in holds[-2:]])
    if len(misfits := np.flatnonzero(lacking.any(axis=0))):
        row, side = rows[misfits[0]], lacking[:, misfits[0]].argmax()
        name = eases[own[-2:][side][row]].spec
        fault = "eased by a curve that eases= lacks"
        raise _refusal(len(misfits), fault, row, f"with {name}", "Add it to eases=")


def _off_grid(holds: Arrays, value: dict[str, float], grid: Lanes) -> tuple[str, str]:
    """Which of a hold's lanes is furthest from any that the grid has, and the way on."""
    lanes = grid.lanes
    name = max(_LANES, key=lambda name: np.abs(lanes - value[name]).min())
    if isinstance(grid, LaneTable):
        known = f"a table of {len(grid)} other lanes"
    else:
        known = f"lanes {lanes[0]:g} to {lanes[-1]:g} in steps of {grid.step:g}"
    cure = "Pass grid=holds.grid(), which has every lane of these holds"
    if lanes_for(holds) is None:
        cure = f"These holds have more lanes than a LaneTable can; {_GO_WIDE}"
    return f"{name} = {value[name]}, where grid= gives {known}", cure


def misfit_error(holds: Arrays, rows: Ints, misfits: NDArray[np.uint8], grid: Lanes) -> ValueError:
    """Say how many visible holds share the first one's fault, what it is, and what to do."""
    first = np.flatnonzero(misfits)[0]
    row, bits = rows[first], misfits[first]
    value = {name: column[row] for name, column in zip(COLUMNS, holds, strict=False)}
    details, cure = f"y1 = {value['y1']}, y2 = {value['y2']}", _GO_WIDE
    if bits & _core.OFF_GRID:
        bit, fault = _core.OFF_GRID, "off the lane grid"
        details, cure = _off_grid(holds, value, grid)
    elif bits & _core.REVERSED:
        bit, fault = _core.REVERSED, "reversed (y2 < y1)"
    elif bits & _core.CUT_INSIDE:
        bit, fault = _core.CUT_INSIDE, "cut in mid-screen"
        details += f", ratio1 = {value['ratio1']}, ratio2 = {value['ratio2']}"
    else:
        bit = _core.NO_SLOT
        fault = f"eased by a {SLOTS + 1}th or later easing, where the record has {SLOTS} slots"
    return _refusal(int(np.count_nonzero(misfits & bit)), fault, row, details, cure)
