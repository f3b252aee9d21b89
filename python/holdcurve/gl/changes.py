"""Which parts of a frame can differ from the last one."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Flags, Pixels
from ..picture.footprints import footprints
from ..picture.items import Item
from ..picture.view import Size
from .layer import Region, table

_CELL = Size(64, 40)  # even both ways, as video's colour planes need


class Patch(NamedTuple):
    """New pixels for a part of a frame, placed from its top left."""

    left: int
    top: int
    pixels: Pixels

    def paste_into(self, frame: Pixels) -> None:
        """Into a whole frame of RGBA."""
        height, width, _ = self.pixels.shape
        frame[self.top : self.top + height, self.left : self.left + width] = self.pixels


class Changes:
    """Follows the items of one frame after another, on a grid of cells."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._shape = -(-size.height // _CELL.height), -(-size.width // _CELL.width)
        below = self._shape[0] * _CELL.height - size.height  # the cells count from the top
        self._origin = np.array([-below, -below, 0, 0, 0, 0], np.float32)
        self._unit = np.array([_CELL.height] * 2 + [_CELL.width] * 4, np.float32)
        self._last: Flags | None = None

    def _regions(self, cells: Flags) -> list[Region]:
        """Each run of cells in a row. Equal runs in rows that follow each other are one."""
        steps = np.diff(cells, prepend=False, append=False)
        rows, columns = (places.tolist() for places in steps.nonzero())
        stacks: dict[tuple[int, int, int], int] = {}  # the first row, by columns and next row
        for row, first, stop in zip(rows[::2], columns[::2], columns[1::2], strict=True):
            stacks[first, stop, row + 1] = stacks.pop((first, stop, row), row)
        regions = []
        for (first, stop, stop_row), first_row in stacks.items():
            left, right = first * _CELL.width, min(stop * _CELL.width, self._size.width)
            top, bottom = first_row * _CELL.height, min(stop_row * _CELL.height, self._size.height)
            regions.append(Region(left, top, right - left, bottom - top))
        return regions

    def next(self, items: Iterable[Item]) -> list[Region]:
        """What these items or the last ones touch; for the first frame, all of it."""
        cells = np.zeros(self._shape, bool)
        if shapes := [table(*footprints(item)) for item in items]:
            _core.touch_cells((np.concatenate(shapes) - self._origin) / self._unit, cells)
        last, self._last = self._last, cells
        return [Region(0, 0, *self._size)] if last is None else self._regions((cells | last)[::-1])
