"""A polyline as a CSS `linear(...)` easing function."""

import math
from collections.abc import Callable

import numpy as np

from .._arrays import Floats

# Of stops at one place CSS takes the last, so none may round onto the first. Browsers may keep a
# place in float32, which still holds this.
_EARLIEST = 1e-32


def _rounded(value: float, error: float) -> str:
    """The shortest decimal that is sure to lie within `error` of `value`."""
    digits = max(0, math.ceil(-math.log10(2 * error)))
    return np.format_float_positional(round(float(value), digits) + 0.0, trim="-")


def _percent(t: float, room: float) -> str:
    """A stop's place. A tiny one is far shorter with an exponent."""
    text = _rounded(100 * t, 100 * room)
    return f"{float(text)!r}%" if 0 < t < 1e-10 else f"{text}%"


def linear_function(curve: Callable[[float], float], t: Floats, y: Floats, slack: float) -> str:
    """The stops of a curve's polyline, in so few digits that rounding moves it by up to `slack`."""
    if t[1] < _EARLIEST:
        later = t > _EARLIEST
        t = np.concatenate([[0, _EARLIEST], t[later]])
        y = np.concatenate([[y[0], curve(_EARLIEST)], y[later]])
    # A stop may move sideways only as far as its steeper, or shorter, neighbour allows.
    room = np.diff(t) * np.minimum(0.25, slack / 2 / np.maximum(np.abs(np.diff(y)), slack))
    room = np.minimum(np.append(room, 1), np.append(1, room))
    values = [_rounded(value, slack / 2) for value in y.tolist()]
    stops = (
        f"{value} {_percent(t[i], room[i])}"
        for i, value in enumerate(values)
        if i == 0 or values[i - 1 : i + 2] != [value] * 3  # between its equals, a stop says nothing
    )
    return f"linear({', '.join(stops)})"
