"""Origin: checks whole columns, and says where in the file the first fault lies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..charts.problems import ChartError, Warnings

_UNKNOWN = np.iinfo(np.int64).min


class Codes:
    """What the numbers in one field of a format stand for."""

    def __init__(self, name: str, meanings: Mapping[int, int]) -> None:
        self.name, self.lowest = name, min(meanings)
        self.table = np.full(max(meanings) - self.lowest + 1, _UNKNOWN)
        self.table[np.array(list(meanings)) - self.lowest] = list(meanings.values())

    @classmethod
    def below(cls, name: str, stop: int) -> Codes:
        """The numbers from 0 up to `stop`, which stand for themselves."""
        return cls(name, {number: number for number in range(stop)})


@dataclass(frozen=True)
class Origin:
    """Where each row of a table lies in its file. All those of one file share their `warnings`."""

    places: Ints
    describe: Callable[[int], str]  # a place, as in "entity 12"
    warnings: Warnings

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, rows: Ints | Flags) -> Origin:
        return Origin(self.places[rows], self.describe, self.warnings)

    def fail(self, row: int, problem: str) -> NoReturn:
        """Refuse the file because of one row."""
        raise ChartError(f"{self.describe(int(self.places[row]))}: {problem}")

    def require(self, is_fine: Flags, name: str, values: Floats | Ints, rule: str) -> None:
        """Refuse the file unless every value is fine."""
        if not is_fine.all():
            row = int(is_fine.argmin())
            self.fail(row, f"{name} is {values[row]:g}, {rule}")

    def within(self, name: str, values: Floats | Ints, limit: float) -> Floats:
        """The values, if all lie within ±limit."""
        numbers = np.asarray(values, np.float64)
        if not np.abs(numbers).max(initial=0) <= limit:
            self.require(
                np.abs(numbers) <= limit, name, numbers, f"past the limit of ±{limit:,.0f}"
            )
        return numbers

    def meanings(self, codes: Codes, values: Floats | Ints) -> Ints:
        """What each value stands for, if all are known."""
        place = (
            (values.clip(-1e9, 1e9) - codes.lowest).astype(np.int64).clip(0, len(codes.table) - 1)
        )
        found = codes.table[place]
        is_known = (place + codes.lowest == values) & (found != _UNKNOWN)
        self.require(is_known, codes.name, values, "which this version does not know")
        return found

    def warn(self, is_affected: Flags, text: str) -> None:
        """Add one warning for all the affected rows, if there are any."""
        if times := int(np.count_nonzero(is_affected)):
            first = int(self.places[is_affected].min())
            self.warnings.add(f"{self.describe(first)}: {text}", times=times)


def check_count(count: int, what: str, limit: int) -> None:
    """Refuse too many of something, before the work that they would cause."""
    if count > limit:
        raise ChartError(f"there are {count:,} {what}, more than the limit of {limit:,}")
