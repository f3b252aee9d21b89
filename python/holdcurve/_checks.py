"""Argument checks that every layer words the same way."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ._arrays import Floats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_FLOAT64 = np.dtype(np.float64)


def finite(name: str, value: object) -> float:
    """`value` as a float, if it is one finite real number."""
    try:
        is_finite = math.isfinite(value)  # type: ignore[arg-type]
    except TypeError:
        raise TypeError(f"{name} must be one real number, not {value!r}") from None
    except OverflowError:
        is_finite = False
    if not is_finite:
        raise ValueError(f"{name} must be finite, not {value!r}")
    return float(value)  # type: ignore[arg-type]


def positive(name: str, value: float) -> float:
    """`value` as a float, if it is positive and finite."""
    if finite(name, value) <= 0:
        raise ValueError(f"{name} must be positive, not {value!r}")
    return float(value)


def pair(name: str, values: ArrayLike) -> tuple[float, float]:
    """Two finite numbers."""
    try:
        first, second = values  # type: ignore[misc, str-unpack]
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a pair of numbers, not {values!r:.60}") from None
    return finite(name, first), finite(name, second)


def refuse_masked(name: str, values: object) -> None:
    """NumPy's conversions drop a mask, and so would use the values that it hides."""
    if hasattr(values, "mask") and isinstance(values, np.ndarray) and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; select the others first, or fill them")


def floats(name: str, values: ArrayLike) -> Floats:
    """Real numbers as an aligned, contiguous float64 array, copied only if they must be."""
    if type(values) is not np.ndarray:
        refuse_masked(name, values)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype is _FLOAT64 and (flags := array.flags).c_contiguous and flags.aligned:
        return array
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not dtype {array.dtype}")
    return array.astype(_FLOAT64, order="C")


def nearest(name: str, known: Iterable[str]) -> str:
    """What to say of a name that is none of the known ones."""
    import difflib  # only a mistake pays for it

    by_lower = {other.lower(): other for other in known}
    close = difflib.get_close_matches(name[:100].lower(), by_lower, n=4, cutoff=0)
    return f"the nearest are {', '.join(by_lower[other] for other in close)}"
