"""Argument checks that every layer words the same way."""

from __future__ import annotations

import importlib
import math
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.floating[Any]]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Flags: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
Pixels: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]

_FLOAT64 = np.dtype(np.float64)


def finite(name: str, value: float) -> float:
    """`value` as a float, if it is one finite real number."""
    try:
        is_finite = math.isfinite(value)
    except TypeError:
        raise TypeError(f"{name} must be one real number, not {value!r}") from None
    except OverflowError:
        is_finite = False
    if not is_finite:
        raise ValueError(f"{name} must be finite, not {value!r}")
    return float(value)


def positive(name: str, value: float) -> float:
    """`value` as a float, if it is positive and finite."""
    if finite(name, value) <= 0:
        raise ValueError(f"{name} must be positive, not {value!r}")
    return float(value)


def floats(name: str, values: ArrayLike) -> Floats:
    """Real numbers as an aligned, contiguous float64 array, copied only if they must be."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype is _FLOAT64 and (flags := array.flags).c_contiguous and flags.aligned:
        return array
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not dtype {array.dtype}")
    return array.astype(_FLOAT64, order="C")


def optional_module(name: str, extra: str) -> ModuleType:
    """Import a module that one of holdcurve's extras provides, or say how to get it."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {name.partition('.')[0]}, from holdcurve's {extra!r} extra. In "
            f'holdcurve\'s source folder, run: pip install ".[{extra}]"'
        ) from error
