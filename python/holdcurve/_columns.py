"""Columns whose values have names."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np


class _NamedNumber(np.int64):
    """One value of a NamedColumn, which compares with names as the column does."""

    value_of: Callable[[str], object]

    def __eq__(self, other: object) -> Any:
        return np.int64(int(self)) == (self.value_of(other) if isinstance(other, str) else other)

    def __ne__(self, other: object) -> Any:
        return np.logical_not(self == other)

    def __hash__(self) -> int:
        return hash(int(self))

    def __repr__(self) -> str:
        return repr(np.int64(int(self)))


class NamedColumn(np.ndarray[Any, np.dtype[Any]]):
    """An array that `==`, `!=`, `in` and `np.isin` also compare with names.

    A plain array would find that no value equals a name, and say so without complaint.
    """

    @staticmethod
    def value_of(name: str) -> object:
        """What a name stands for. Raises ValueError for one that stands for nothing."""
        raise NotImplementedError

    def _comparable(self, operand: object) -> object:
        """An operand with values in place of its names."""
        if isinstance(operand, str):
            return self.value_of(operand)
        if type(operand) is np.ndarray and operand.dtype.kind in "UTO":
            return self._comparable(operand.tolist())
        if isinstance(operand, list | tuple):
            return [self._comparable(item) for item in operand]
        return _plain(operand)

    def __getitem__(self, key: Any) -> Any:
        selected = super().__getitem__(key)
        if not isinstance(selected, np.int64):
            return selected
        number = _NamedNumber(selected)
        number.value_of = self.value_of
        return number

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: object, **options: Any) -> Any:
        convert = self._comparable if ufunc in (np.equal, np.not_equal) else _plain
        if "out" in options:
            options["out"] = tuple(map(_plain, options["out"]))
        return getattr(ufunc, method)(*map(convert, inputs), **options)

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: Iterable[Any],
        kwargs: Mapping[str, Any],
    ) -> Any:
        if func is np.isin:
            args = tuple(map(self._comparable, args))
            kwargs = {k: self._comparable(v) if "element" in k else v for k, v in kwargs.items()}
        result = super().__array_function__(func, types, args, kwargs)
        is_joined = func in (np.concatenate, np.append, np.hstack) and result.dtype == self.dtype
        return result.view(type(self)) if is_joined else result

    def __repr__(self) -> str:
        return repr(_plain(self))


def _plain(operand: object) -> object:
    return operand.view(np.ndarray) if isinstance(operand, NamedColumn) else operand
