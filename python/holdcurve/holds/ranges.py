"""Pairs of numbers with names: a span and a window."""

from typing import NamedTuple

from .._checks import finite
from .columns import MAX_COORDINATE


class Span(NamedTuple):
    """A range of lanes or of times."""

    low: float
    high: float


class Window(NamedTuple):
    """The heights in view."""

    bottom: float
    top: float


def check_window(bottom: float, top: float) -> Window:
    """The window, if it is finite and not empty."""
    if not finite("the window's bottom", bottom) < finite("the window's top", top):
        raise ValueError(f"the window is empty: its bottom, {bottom}, is not below its top, {top}")
    if bottom < -MAX_COORDINATE or top > MAX_COORDINATE:
        raise ValueError(f"the window must lie within ±{MAX_COORDINATE:g}")
    return Window(float(bottom), float(top))
