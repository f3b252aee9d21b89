"""Tables kept as columns, and columns of enum members."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TypeVar

import numpy as np

from .._arrays import Floats
from .._checks import refuse_masked

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_Member = TypeVar("_Member", bound=enum.IntEnum)


class Named(enum.IntEnum):
    """An enum whose members also equal their names, in any case."""

    def __eq__(self, other: object) -> bool:
        return other.upper() == self.name if isinstance(other, str) else int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return other.upper() != self.name if isinstance(other, str) else int.__ne__(self, other)

    __hash__ = int.__hash__


def member(name: str, value: _Member | str, choices: Iterable[_Member]) -> _Member:
    """One of the choices, from itself or its name in any case."""
    for choice in choices:
        if value is choice or (isinstance(value, str) and value.upper() == choice.name):
            return choice
    names = ", ".join(choice.name.lower() for choice in choices)
    raise ValueError(f"{name} must be one of {names}; not {value!r:.60}")


def sort_keys(first: ArrayLike, second: Floats) -> NDArray[np.complex128]:
    """One key for each row, which NumPy sorts and searches by `first`, and then by `second`."""
    return np.add(first, 1j * second)


class Rows:
    """A dataclass whose fields are columns of one length. `vars` gives them as a dict."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: ArrayLike | slice) -> Self:
        """The rows that a row number, slice, mask or array of rows selects."""
        refuse_masked("the index", rows)
        return type(self)(*(np.atleast_1d(column[rows]) for column in vars(self).values()))
