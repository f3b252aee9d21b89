"""Numbers as the short texts that fit beside a column."""

import math
import re

import numpy as np

TICKS = 1920  # in a whole note

_DIGITS = (5, 4, 3, 2, 1)
_SQUEEZED = 2  # further places that fit in small type


def _places(text: str) -> float:
    """A sign or a point takes half a digit's place."""
    return len(text) - (text.count(".") + text.count("-")) / 2


def _plain(value: float, digits: int) -> str:
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def _with_exponent(value: float, digits: int) -> str:
    return re.sub(r"\.?0*e\+?(-?)0?", r"e\1", f"{value:.{digits - 1}e}")


def number(value: float, room: int = 5) -> str:
    """As many digits as fit `room` places. Small type is better than an exponent."""
    value += 0.0  # or -0.0 would keep its sign
    for spell, places in ((_plain, room), (_plain, room + _SQUEEZED), (_with_exponent, room)):
        for digits in _DIGITS:
            if _places(text := spell(value, digits)) <= places:
                return text
    return text


def bar(count: float) -> str:
    """A bar's number."""
    return f"#{count:.0f}"


def speed(factor: float) -> str:
    """A scroll speed."""
    return f"{number(factor, 4)}x"


def metre(beats: float) -> str:
    """A bar of this many beats, over the largest unit that divides it."""
    for unit in (4, 8, 16, 32, 64, 192):
        count = beats * unit / 4
        if 0.5 < count < 100 and abs(count - round(count)) < 1e-6:
            return f"{round(count)}/{unit}"
    return f"{number(beats, 4)}/4"


def gap(ticks: float) -> str:
    """A share of a whole note, without a numerator of 1."""
    common = math.gcd(int(ticks), TICKS)
    numerator, denominator = int(ticks) // common, TICKS // common
    return f"/{denominator}" if numerator == 1 else f"{numerator}/{denominator}"
