"""Reads a CSS `linear(...)` easing function."""

import math
import re

import numpy as np

from .._arrays import Floats

_NUMBER = r"[-+]?+(?:\d++(?:\.\d++)?+|\.\d++)(?:[eE][-+]?+\d++)?+"
_FUNCTION = re.compile(r"\s*+linear\((.*)\)\s*+;?\s*+", re.IGNORECASE | re.DOTALL)
_TOKEN = re.compile(rf"({_NUMBER})(%?)", re.ASCII)


def _stop(text: str) -> list[tuple[float, float]]:
    """A value with up to two percentages, as (input, output) points. A missing input is NaN."""
    tokens = [_TOKEN.fullmatch(word) for word in text.split()]
    values = [float(token[1]) for token in tokens if token and not token[2]]
    inputs = [float(token[1]) / 100 for token in tokens if token and token[2]]
    if (
        not all(tokens)
        or len(values) != 1
        or len(inputs) > 2
        or math.inf in map(abs, values + inputs)
    ):
        raise ValueError(f"a stop is a number and up to two percentages, not {text.strip()!r:.60}")
    return [(at, values[0]) for at in inputs or [math.nan]]


def _extended(inputs: Floats, outputs: Floats, to: float) -> float:
    """The output at an input beyond the first of two points, on the line through them."""
    (near, far), (here, there) = inputs, outputs
    return here if near == far else here + (there - here) * (to - near) / (far - near)


def read_linear(text: str) -> tuple[Floats, Floats]:
    """The inputs and outputs of its points, by the rules of CSS, and reaching from 0 to 1."""
    if not (function := _FUNCTION.fullmatch(text)) or "," not in function[1]:
        raise ValueError(f"expected linear(...) with two stops or more, not {text!r:.60}")
    inputs, outputs = np.array(
        [point for stop in function[1].split(",") for point in _stop(stop)]
    ).T
    inputs[0] = np.nan_to_num(inputs[0], nan=0)
    inputs[-1] = np.nan_to_num(inputs[-1], nan=1)
    given = np.flatnonzero(~np.isnan(inputs))
    inputs = np.interp(np.arange(len(inputs)), given, np.maximum.accumulate(inputs[given]))
    if inputs[0] > 0:
        inputs, outputs = (
            np.append(0, inputs),
            np.append(_extended(inputs[:2], outputs[:2], 0), outputs),
        )
    if inputs[-1] < 1:
        last = _extended(inputs[:-3:-1], outputs[:-3:-1], 1)
        inputs, outputs = np.append(inputs, 1), np.append(outputs, last)
    return inputs, outputs
