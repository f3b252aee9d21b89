"""evaluate: many easings of one family in one call."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._arrays import Floats
from .._checks import floats
from .ease import Ease
from .names import ease

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def _place(values: Floats, flat_index: int) -> str:
    index = tuple(map(int, np.unravel_index(flat_index, values.shape)))
    return f" (at index {index[0] if len(index) == 1 else index})" if index else ""


def _ratios(name: str, given: ArrayLike) -> Floats:
    values = floats(name, given)
    if not (is_ratio := (values >= 0) & (values <= 1)).all():
        bad = int(is_ratio.argmin())
        raise ValueError(f"{name} must lie in [0, 1], not {values.flat[bad]}{_place(values, bad)}")
    return values


def _common_shape(arrays: dict[str, Floats]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items() if array.ndim)
        raise ValueError(f"the arguments do not broadcast together: {shapes}") from None


def _refusal(name: str, parameter: str, values: Floats) -> ValueError:
    """Name the first bad value, in the words of `ease`. Bisection finds it."""
    low, high, flat = 0, values.size, values.ravel()
    while high - low > 1:
        middle = (low + high) // 2
        nothing = np.empty((middle - low, 0))
        try:
            _core.sweep(name, parameter, flat[low:middle], nothing, nothing, nothing)
            low = middle
        except _core.Refusal:
            high = middle
    try:
        ease(name, **{parameter: float(flat[low])})
    except ValueError as error:
        return ValueError(f"{error}{_place(values, low)}")
    raise AssertionError("the core refuses in a sweep what it accepts alone")


class _Table:
    """The broadcast shape as a table. The axes along which `outer` varies make its rows."""

    def __init__(self, shape: tuple[int, ...], outer: tuple[int, ...]) -> None:
        varies = [size != 1 for size in (1,) * (len(shape) - len(outer)) + outer]
        self._shape = shape
        self._axes = sorted(range(len(shape)), key=lambda axis: not varies[axis])
        self._rows = math.prod(outer)
        self._columns = math.prod(size for size, v in zip(shape, varies, strict=True) if not v)

    def of(self, operand: Floats) -> Floats:
        """An operand as such a table."""
        moved = np.broadcast_to(operand, self._shape).transpose(self._axes)
        return moved.reshape(self._rows, self._columns)

    def restored(self, table: Floats) -> Floats:
        """A result in the broadcast shape."""
        moved = table.reshape([self._shape[axis] for axis in self._axes])
        return moved.transpose(np.argsort(self._axes))


def evaluate(
    name: str | Ease,
    t: ArrayLike,
    *,
    period: ArrayLike | None = None,
    overshoot: ArrayLike | None = None,
    rate: ArrayLike | None = None,
    m: ArrayLike = 0.0,
    n: ArrayLike = 1.0,
) -> Any:
    """`ease(name, period=...).sub(m, n)(t)` in float64, where every argument broadcasts.

    >>> hc.evaluate("in_back", [0.5, 1.0], overshoot=[[0.0], [1.0], [2.0]])
    array([[ 0.125,  1.   ],
           [ 0.   ,  1.   ],
           [-0.125,  1.   ]])
    """
    options = {"period": period, "overshoot": overshoot, "rate": rate}
    given = {key: floats(key, values) for key, values in options.items() if values is not None}
    curve = ease(name, **dict.fromkeys(given, 1.0))  # which refuses a parameter that it lacks
    operands = {"t": floats("t", t), "m": _ratios("m", m), "n": _ratios("n", n)}
    shape = _common_shape(operands | given)
    if given:
        ((parameter, values),) = given.items()
        table = _Table(shape, values.shape)
        try:
            rows = _core.sweep(
                curve.name, parameter, values.ravel(), *map(table.of, operands.values())
            )
        except _core.Refusal:
            raise _refusal(curve.name, parameter, values) from None
    else:
        # With a row for each cut, a row is one piece. Short rows would waste the vectors.
        cuts = np.broadcast_shapes(operands["m"].shape, operands["n"].shape)
        table = _Table(shape, cuts if math.prod(shape) >= 32 * math.prod(cuts) else ())
        rows = _core.pieces(curve, *map(table.of, operands.values()))
    return table.restored(rows) if shape else float(rows[0, 0])
