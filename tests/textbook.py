"""Easings as people write them, in one float type. They share nothing with the C core."""

import numpy as np


def in_curve(family, real, overshoot, period):
    one, pi = real(1), real(np.pi)
    s, p = real(overshoot), real(period)

    def out_bounce(t):
        for end, centre, floor in (
            (1, 0, 0),
            (2, 1.5, 0.75),
            (2.5, 2.25, 0.9375),
            (9, 2.625, 0.984375),
        ):
            if t < real(end / 2.75):
                return real(7.5625) * (t - real(centre / 2.75)) ** 2 + real(floor)
        raise AssertionError

    def elastic(t):
        return -(2 ** (10 * t - 10)) * np.sin((t - one - p / 4) * 2 * pi / p) if t > 0 else t

    return {
        "sine": lambda t: one - np.cos(t * pi / 2),
        "quad": lambda t: t * t,
        "cubic": lambda t: t**3,
        "quart": lambda t: t**4,
        "quint": lambda t: t**5,
        "expo": lambda t: 2 ** (10 * t - 10) if t > 0 else t,
        "circ": lambda t: one - np.sqrt(max(one - t * t, real(0))),
        "back": lambda t: (s + 1) * t**3 - s * t**2,
        "elastic": elastic,
        "bounce": lambda t: one - out_bounce(one - t),
    }[family]


def curve(name, real=np.float64):
    """One of the forty of easings.net's pattern."""
    mode, family = name.rsplit("_", 1)
    is_in_out = mode == "in_out"
    f = in_curve(family, real, 1.70158 * (1.525 if is_in_out else 1), 0.45 if is_in_out else 0.3)
    modes = {
        "in": f,
        "out": lambda t: 1 - f(1 - t),
        "in_out": lambda t: f(2 * t) / 2 if t < 0.5 else 1 - f(2 - 2 * t) / 2,
        "out_in": lambda t: (1 - f(1 - 2 * t)) / 2 if t < 0.5 else (1 + f(2 * t - 1)) / 2,
    }
    return lambda t: modes[mode](real(min(max(t, 0), 1)))
