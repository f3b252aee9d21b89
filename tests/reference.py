"""Slow easings from the textbook formulas, in mpmath. They share nothing with the C core."""

import functools
import itertools
import re

import mpmath as mp

mp.mp.dps = 48
HALF = mp.mpf(1) / 2
KEYWORDS = {
    "ease": (0.25, 0.1, 0.25, 1),
    "ease-in": (0.42, 0, 1, 1),
    "ease-out": (0, 0, 0.58, 1),
    "ease-in-out": (0.42, 0, 0.58, 1),
}
OTHERS = {
    "linear": lambda t: t,
    "rhythm.linear": lambda t: t,
    "rhythm.in_sine": lambda t: mp.sinpi(t / 2),
    "rhythm.out_sine": lambda t: 1 - mp.sinpi(t / 2),
    "arcaea.s": lambda t: t,
    "arcaea.si": lambda t: mp.sinpi(t / 2),
    "arcaea.so": lambda t: 1 - mp.cospi(t / 2),
    "arcaea.b": lambda t: 3 * t**2 - 2 * t**3,
    "cocos.expo_in": lambda t: 2 ** (10 * (t - 1)) - mp.mpf("0.001") if t else t,
}


def out_bounce(t):
    for end, centre, floor in (
        (1, 0, 0),
        (2, 1.5, 0.75),
        (2.5, 2.25, 0.9375),
        (3, 2.625, 0.984375),
    ):
        if t < mp.mpf(end) / 2.75:
            return 7.5625 * (t - mp.mpf(centre) / 2.75) ** 2 + floor
    raise AssertionError


def ease_in(family, s, p):
    def elastic(t):
        return -(2 ** (10 * (t - 1))) * mp.sin((t - 1 - p / 4) * 2 * mp.pi / p) if t else t

    return {
        "sine": lambda t: 1 - mp.cospi(t / 2),
        "quad": lambda t: t**2,
        "cubic": lambda t: t**3,
        "quart": lambda t: t**4,
        "quint": lambda t: t**5,
        "expo": lambda t: 2 ** (10 * t - 10) if t else t,
        "circ": lambda t: 1 - mp.sqrt(1 - t**2),
        "back": lambda t: (s + 1) * t**3 - s * t**2,
        "elastic": elastic,
        "bounce": lambda t: 1 - out_bounce(1 - t),
    }[family]


def in_mode(mode, f):
    def out(t):
        return 1 - f(1 - t)

    def halves(first, second):
        return lambda t: first(2 * t) / 2 if t < HALF else HALF + second(2 * t - 1) / 2

    return {"in": f, "out": out, "in_out": halves(f, out), "out_in": halves(out, f)}[mode]


def _cubic(a, b, s):
    return 3 * (1 - s) ** 2 * s * a + 3 * (1 - s) * s**2 * b + s**3


def _bezier_parameter(x1, x2, t):
    low, high = mp.mpf(0), mp.mpf(1)
    for _ in range(mp.mp.prec):
        middle = (low + high) / 2
        low, high = (middle, high) if _cubic(x1, x2, middle) < t else (low, middle)
    return low


def bezier(x1, y1, x2, y2):
    return lambda t: _cubic(y1, y2, _bezier_parameter(x1, x2, t)) if 0 < t < 1 else t


def control_points(name):
    """x1, y1, x2 and y2, if the name is that of a Bezier."""
    if name.startswith("cubic-bezier"):
        return tuple(map(float, name[13:-1].split(",")))
    return KEYWORDS.get(name)


def steps_of(name):
    """The count and the position, if the name is that of steps."""
    name = {"step-start": "steps(1, start)", "step-end": "steps(1)"}.get(name, name)
    found = re.fullmatch(r"steps\((\d+)(?:, (?:jump-)?(\w+))?\)", name)
    return found and (int(found[1]), found[2] or "end")


def steps(count, position):
    """By the rules of CSS Easing Functions Level 1."""
    jumps = count + {"none": -1, "both": 1}.get(position, 0)
    return lambda t: (
        min(mp.floor(t * count) + (position in ("start", "both")), jumps) / mp.mpf(jumps)
    )


def whole(name, period=None, overshoot=1.70158, rate=2):
    if name in OTHERS:
        return OTHERS[name]
    if control_points(name):
        return bezier(*control_points(name))
    if steps_of(name):
        return steps(*steps_of(name))
    if cocos := re.fullmatch(r"cocos\.([a-z]+)_(\w+)", name):
        family, mode = cocos.groups()
    else:
        mode, family = name.rsplit("_", 1)
    if family == "rate":
        power = 1 / mp.mpf(rate) if mode == "out" else mp.mpf(rate)
        return in_mode("in_out" if mode == "in_out" else "in", lambda t: t**power)
    period = period or (0.45 if mode == "in_out" and (not cocos or period == 0) else 0.3)
    overshoot = mp.mpf(overshoot) * (mp.mpf("1.525") if mode == "in_out" else 1)
    return in_mode(mode, ease_in(family, overshoot, mp.mpf(period)))


@functools.cache
def curve(name, m=0.0, n=1.0, **parameters):
    """The piece from m to n, as a function from a number to an mpf."""
    f = whole(name, **parameters)
    return lambda x: f(min(max(m + (mp.mpf(n) - m) * x, mp.mpf(0)), mp.mpf(1)))


def slope(f, x):
    step = mp.mpf(2) ** -50
    return (f(mp.mpf(x) + step) - f(mp.mpf(x) - step)) / (2 * step)


def bend(f, x):
    step = mp.mpf(2) ** -40
    return (f(mp.mpf(x) + step) - 2 * f(mp.mpf(x)) + f(mp.mpf(x) - step)) / step**2


def _joints(name, period=None, **_):
    """Ratios between which a whole curve is smooth, with two waves at most."""
    joints = [HALF]
    if "bounce" in name:
        joints += [mp.mpf(k) / 22 for k in range(22)]
    if "elastic" in name or steps_of(name):
        count = steps_of(name)[0] if steps_of(name) else int(1 / (period or 0.3)) + 1
        joints += [mp.mpf(k) / count for k in range(count)]
    return joints


def area(name, start, stop, **parameters):
    """The integral of a whole curve between two ratios, by quadrature."""
    if start > stop:
        return -area(name, stop, start, **parameters)
    if control_points(name):  # along its parameter, where it is a polynomial
        x1, y1, x2, y2 = control_points(name)
        ends = [_bezier_parameter(x1, x2, t) for t in (start, stop)]
        return mp.quad(
            lambda s: _cubic(y1, y2, s) * mp.diff(lambda u: _cubic(x1, x2, u), s),
            ends,
            method="gauss-legendre",
        )
    f = whole(name, **parameters)
    cuts = sorted({start, stop, *(t for t in _joints(name, **parameters) if start < t < stop)})
    method = "tanh-sinh" if "circ" in name or "rate" in name else "gauss-legendre"
    with mp.workdps(30):
        return mp.fsum(
            (b - a) * mp.quad(lambda u, a=a, b=b: f(a + (b - a) * u), [0, 1], method=method)
            for a, b in itertools.pairwise(cuts)
        )


def integral(name, m, n, x, **parameters):
    """That of the piece from m to n, from 0 to x."""
    width = mp.mpf(n) - m
    return area(name, mp.mpf(m), m + width * x, **parameters) / width


def vertical_tangents(name, rate=2, **_):
    if "circ" in name:
        return [0, 0.5, 1]
    if "rate" in name:
        return [0, 1] if (rate > 1) == name.endswith("rate_out") else []
    return {"cubic-bezier(1,0,0,1)": [0.5], "cubic-bezier(0,1,1,0)": [0, 1]}.get(name, [])


# Beyond the names that need no argument: (name, parameters).
VARIANTS = [
    *(
        (f"cocos.elastic_{m}", {"period": p})
        for m in ("in", "out", "in_out")
        for p in (0.02, 0.0213, 4 / 7)
    ),
    ("cocos.elastic_in_out", {"period": 0}),
    ("out_in_elastic", {"period": 4}),
    ("in_out_back", {"overshoot": 3}),
    ("out_back", {"overshoot": -0.5}),
    *(
        (f"cocos.rate_{m}", {"rate": r})
        for m in ("in", "out", "in_out")
        for r in (0.5, 0.3, 2.5, 9)
    ),
    *(
        (f"cubic-bezier({points})", {})
        for points in (
            "1,0,0,1",
            "0,1,1,0",
            "0,0,0,1",
            "0,0,1,1",
            "0.68,-0.6,0.32,1.6",
            "0.1,0.9,0.9,0.1",
            "0.9,2,0.2,-1",
        )
    ),
]
