"""Array types, and ways to walk groups of rows without a loop."""

from typing import Any, TypeAlias, TypeVar

import numpy as np

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.floating[Any]]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Flags: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
Pixels: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]
Numbers: TypeAlias = float | Floats | Ints  # one for all rows, or one for each

_Array = TypeVar("_Array", bound=np.ndarray[Any, Any])


def read_only(array: _Array) -> _Array:
    """A view that cannot be written to."""
    view = array.view()
    view.setflags(write=False)
    return view


def some_of(values: Numbers, rows: Ints | Flags) -> Numbers:
    """The values of some rows, or the one value that all rows have."""
    return values[rows] if isinstance(values, np.ndarray) else values


def expand(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes, each member's group and its place within that group."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts)[group]


def members(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """For ranges of whole numbers, each member's range and the member itself."""
    group, place = expand(np.maximum(stop - first, 0))
    return group, first[group] + place


def firsts(ids: Ints | Floats) -> Flags:
    """Whether each of these sorted ids is the first of its value."""
    first = np.ones(len(ids), bool)
    first[1:] = ids[1:] != ids[:-1]
    return first


def merged(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Stretches of time in order of their starts, with those that meet as one."""
    ends, opens = np.maximum.accumulate(ends), np.ones(len(starts), bool)
    opens[1:] = starts[1:] > ends[:-1]
    return starts[opens], ends[np.roll(opens, -1)]
