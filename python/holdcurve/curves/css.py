"""A polyline as a CSS `linear(...)` easing function."""

import math

import numpy as np

from .._arrays import Floats


def _rounded(value: float, error: float) -> str:
    """The shortest decimal that is sure to lie within `error` of `value`."""
    digits = max(0, math.ceil(-math.log10(2 * max(error, 1e-17))))
    return np.format_float_positional(round(float(value), digits) + 0.0, trim="-")


def linear_function(t: Floats, y: Floats, slack: float) -> str:
    """The stops, with just enough digits that rounding moves the line by at most `slack`."""
    # A stop may move sideways only as far as its steeper, or shorter, neighbour allows.
    room = np.diff(t) * np.minimum(0.25, slack / 2 / np.maximum(np.abs(np.diff(y)), slack))
    room = np.minimum(np.append(room, 1), np.append(1, room))
    values = [_rounded(value, slack / 2) for value in y.tolist()]
    stops = (
        f"{value} {_rounded(100 * t[i], 100 * room[i])}%"
        for i, value in enumerate(values)
        if i == 0 or values[i - 1 : i + 2] != [value] * 3  # between its equals, a stop says nothing
    )
    return f"linear({', '.join(stops)})"
