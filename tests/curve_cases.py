"""The curves and pieces on which each kind of analysis is tried."""

import zlib

import numpy as np
import pytest

import holdcurve as hc

import reference

# The other cocos, rhythm and arcaea names are the same curves again.
DISTINCT = {hc.ease(name): (name, {}) for name in reversed(hc.ease_names())}
CURVES = [case for case in DISTINCT.values() if "step" not in case[0]] + reference.VARIANTS
STEPS = [
    "step-start",
    "step-end",
    "steps(4)",
    "steps(3, jump-start)",
    "steps(5, jump-none)",
    "steps(7, jump-both)",
    "steps(49, end)",
]

every_curve = pytest.mark.parametrize(("name", "parameters"), CURVES, ids=str)
every_curve_and_steps = pytest.mark.parametrize(
    ("name", "parameters"), CURVES + [(name, {}) for name in STEPS], ids=str
)


def pieces(name, parameters):
    """The whole curve and a seeded piece, each with its reference."""
    rng = np.random.default_rng(zlib.crc32(f"{name}{parameters}".encode()))
    for m, n in [(0.0, 1.0), rng.random(2).tolist()]:
        yield hc.ease(name, **parameters).sub(m, n), reference.curve(name, m, n, **parameters), rng
