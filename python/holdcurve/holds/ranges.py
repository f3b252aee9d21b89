"""Pairs of numbers with names: a span, a window and a lane grid."""

from typing import NamedTuple

from .. import _core
from .._checks import finite, positive
from .columns import MAX_COORDINATE


class Span(NamedTuple):
    """A range of lanes or of times."""

    low: float
    high: float


class Window(NamedTuple):
    """The heights in view."""

    bottom: float
    top: float


class Grid(NamedTuple):
    """The evenly spaced lanes that a record can name."""

    origin: float
    step: float


DEFAULT_GRID = Grid(*_core.DEFAULT_GRID)


def check_window(bottom: float, top: float) -> Window:
    """The window, if it is finite and not empty."""
    if not finite("the window's bottom", bottom) < finite("the window's top", top):
        raise ValueError(f"the window is empty: its bottom, {bottom}, is not below its top, {top}")
    if bottom < -MAX_COORDINATE or top > MAX_COORDINATE:
        raise ValueError(f"the window must lie within ±{MAX_COORDINATE:g}")
    return Window(float(bottom), float(top))


def check_grid(grid: tuple[float, float]) -> Grid:
    """The grid, if float64 can tell its lines apart."""
    if grid is DEFAULT_GRID:
        return DEFAULT_GRID
    try:
        origin, step = grid
    except (TypeError, ValueError):
        raise ValueError(f"grid must be (first lane, step), not {grid!r}") from None
    origin, step = finite("the grid's first lane", origin), positive("the grid's step", step)
    if not max(1e-30, 1e-9 * abs(origin)) <= step <= 1e30:
        raise ValueError(f"the grid's step is out of proportion to its first lane in {grid!r}")
    return Grid(origin, step)
