"""Every easing's name, and the family, mode and parameters that it stands for."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from .. import _core
from .._checks import finite, positive
from .ease import Ease, Struct

MODES = ("in", "out", "in_out", "out_in")
FAMILIES = ("sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce")

_MAX_PARAMETER = 1e6  # of an overshoot, a rate or its inverse, and a Bezier's y
_MAX_FREQUENCY = 2.0**48  # float64 ratios resolve no more waves than this
_POWERS = {0.5: "root", 1: "linear", 2: "quad", 3: "cubic", 4: "quart", 5: "quint"}
_CSS_KEYWORDS = {
    "ease": (0.25, 0.1, 0.25, 1.0),
    "ease-in": (0.42, 0.0, 1.0, 1.0),
    "ease-out": (0.0, 0.0, 0.58, 1.0),
    "ease-in-out": (0.42, 0.0, 0.58, 1.0),
}


class _Shape(NamedTuple):
    family: str
    mode: str = "in"
    parameters: tuple[float, ...] = ()
    m: float = 0.0
    n: float = 1.0


class _Adjustable(NamedTuple):
    keyword: str
    default: float
    shape: Callable[[float], _Shape]


def _bounded(name: str, value: float) -> float:
    if abs(finite(name, value)) > _MAX_PARAMETER:
        raise ValueError(f"{name} must lie within ±{_MAX_PARAMETER:g}, not {value!r}")
    return float(value)


def _back(mode: str, overshoot: float) -> _Shape:
    factor = 1.525 if mode == "in_out" else 1
    return _Shape("back", mode, (_bounded("overshoot", overshoot) * factor,))


def _elastic(mode: str, period: float) -> _Shape:
    if mode == "in_out" and finite("period", period) == 0:
        period = 0.45
    period = max(positive("period", period), 1 / _MAX_FREQUENCY)
    # The frequency goes to the formula as a rounded value, and what that rounding lost.
    (a, b), (c, d) = period.as_integer_ratio(), (1 / period).as_integer_ratio()
    return _Shape("elastic", mode, (1 / period, (b * d - a * c) / (a * d)))


def _rate(mode: str, rate: float) -> _Shape:
    inverse = _bounded("1 / rate", 1 / _bounded("rate", positive("rate", rate)))
    mode, power = ("in", inverse) if mode == "out" else (mode, float(rate))
    return _Shape(_POWERS[power], mode) if power in _POWERS else _Shape("power", mode, (power,))


def _classic(family: str, mode: str, period: float) -> _Shape | _Adjustable:
    if family == "back":
        return _Adjustable("overshoot", 1.70158, functools.partial(_back, mode))
    if family == "elastic":
        return _Adjustable("period", period, functools.partial(_elastic, mode))
    return _Shape(family, mode)


_TABLE: dict[str, _Shape | _Adjustable] = {
    "linear": _Shape("linear"),
    **{
        f"{mode}_{family}": _classic(family, mode, 0.45 if mode == "in_out" else 0.3)
        for family in FAMILIES
        for mode in MODES
    },
    **{f"cocos.{f}_{mode}": _classic(f, mode, 0.3) for f in FAMILIES for mode in MODES[:3]},
    "cocos.expo_in": _Shape("expo", "in", (0.001,)),
    **{f"cocos.rate_{m}": _Adjustable("rate", 2, functools.partial(_rate, m)) for m in MODES[:3]},
    "rhythm.linear": _Shape("linear"),
    "rhythm.in_sine": _Shape("sine", "out"),
    "rhythm.out_sine": _Shape("sine", "in", m=1.0, n=0.0),
    "arcaea.s": _Shape("linear"),
    "arcaea.si": _Shape("sine", "out"),
    "arcaea.so": _Shape("sine", "in"),
    "arcaea.b": _back("in", -3),  # (s + 1) t^3 - s t^2 is then 3 t^2 - 2 t^3
    **{name: _Shape("bezier", "in", points) for name, points in _CSS_KEYWORDS.items()},
}
_SPELLINGS = {
    "ease" + f"{mode}_{family}".title().replace("_", ""): f"{mode}_{family}"
    for family in FAMILIES
    for mode in MODES
}


def _cubic_bezier(name: str) -> _Shape:
    try:
        x1, y1, x2, y2 = map(float, name[name.index("(") + 1 : -1].split(","))
    except ValueError:
        raise ValueError(f"{name!r} needs four numbers: cubic-bezier(x1, y1, x2, y2)") from None
    if not (0 <= x1 <= 1 and 0 <= x2 <= 1):
        raise ValueError(f"x1 and x2 must lie in [0, 1] in {name!r}")
    return _Shape("bezier", "in", (x1, _bounded("y1", y1), x2, _bounded("y2", y2)))


def _unknown(name: str) -> ValueError:
    import difflib  # only a mistake pays for it

    known = {other.lower(): other for other in (*_TABLE, *_SPELLINGS)}
    nearest = difflib.get_close_matches(name[:100].lower(), known, n=4, cutoff=0)
    trap = {"insine": "rhythm.in_sine", "outsine": "arcaea.so or rhythm.out_sine"}.get(name.lower())
    return ValueError(
        f"no easing is named {name[:100]!r}; the nearest are "
        f"{', '.join(known[other] for other in nearest)}. holdcurve.ease_names() lists them all"
        + (f". Rhythm-game authors usually mean {trap}" if trap else "")
    )


@functools.lru_cache(maxsize=1024)
def _named(name: str, **given: float) -> Ease:
    if name.startswith("cubic-bezier(") and name.endswith(")"):
        entry: _Shape | _Adjustable = _cubic_bezier(name)
    elif (name := _SPELLINGS.get(name, name)) in _TABLE:
        entry = _TABLE[name]
    else:
        raise _unknown(name)

    keyword = entry.keyword if isinstance(entry, _Adjustable) else None
    if extra := given.keys() - {keyword}:
        raise ValueError(f"{name} has no {min(extra)}; it takes {keyword or 'no parameter'}")
    if isinstance(entry, _Adjustable):
        value = given.get(entry.keyword, entry.default)
        name += f"({keyword}={value:.6g})" if given else ""
        entry = entry.shape(value)
    kind = _core.FAMILIES.index(entry.family), MODES.index(entry.mode)
    parameters = tuple(map(float, (*entry.parameters, 0, 0, 0, 0)[:4]))
    return Ease(name, Struct(*kind, parameters, float(entry.m), float(entry.n), 0.0, 1.0))


def ease(
    name: str | Ease,
    *,
    period: float | None = None,
    overshoot: float | None = None,
    rate: float | None = None,
) -> Ease:
    """The easing with this name. An Ease passes through unchanged.

    Elastic curves take `period`, back curves `overshoot`, and cocos rates `rate`.

    >>> hc.ease("cocos.elastic_out", period=0.5)
    <Ease cocos.elastic_out(period=0.5)>
    >>> hc.ease("easeOutSine") == hc.ease("rhythm.in_sine")
    True
    """
    given = {}
    if not (period is None and overshoot is None and rate is None):
        options = {"period": period, "overshoot": overshoot, "rate": rate}
        given = {key: finite(key, value) for key, value in options.items() if value is not None}
    if isinstance(name, str):
        return _named(str(name), **given)
    if isinstance(name, Ease) and not given:
        return name
    raise TypeError(f"an easing is a name, or an Ease with no further parameter; not {name!r}")


def ease_names() -> list[str]:
    """Every name that needs no argument.

    >>> hc.ease_names()[:3]
    ['linear', 'in_sine', 'out_sine']
    """
    return list(_TABLE)
