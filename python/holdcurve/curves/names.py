"""Easings by name. csrc/core/names.c has the names; this words what goes wrong with them."""

import functools

from .. import _core
from .._checks import finite, nearest
from . import spec
from .ease import Ease, Struct

_ALIASES = {alias: name for name, alias, _ in _core.names() if alias}
_TRAPS = {"insine": "rhythm.in_sine", "outsine": "arcaea.so or rhythm.out_sine"}


def _unknown(name: str) -> str:
    if name.lstrip()[:7].lower() == "linear(":
        return "CSS's linear(...) is no single easing; holdcurve.Track.from_css reads it"
    trap = _TRAPS.get(name.lower())
    return (
        f"no easing is named {name[:100]!r}; {nearest(name, (*spec.PARAMETERS, *_ALIASES))}. "
        "holdcurve.ease_names() lists them all"
        + (f". Rhythm-game authors usually mean {trap}" if trap else "")
    )


def _explanation(refusal: _core.Refusal, name: str, parameter: str | None, value: float) -> str:
    status, fault = refusal.args
    if status == _core.UNKNOWN_NAME:
        return _unknown(name)
    if status == _core.NO_SUCH_PARAMETER:
        return f"{name} has no {parameter}; it takes {spec.PARAMETERS.get(name) or 'no parameter'}"
    if name in spec.PARAMETERS:
        return f"{parameter} {fault}, not {value!r}"
    numbers = {_core.NOT_A_RATIO: "x1 and x2", _core.TOO_LARGE: "y1 and y2"}.get(status)
    return f"{numbers} {fault} in {name!r}" if numbers else f"{name!r:.100} {fault}"


@functools.lru_cache(maxsize=1024)
def _named(name: str, parameter: str | None = None, value: float = 0.0) -> Ease:
    name = _ALIASES.get(name, name)
    try:
        fields = _core.named(name, parameter, value) if parameter else _core.named(name)
    except _core.Refusal as refusal:
        raise ValueError(_explanation(refusal, name, parameter, value)) from None
    except ValueError:  # C cannot take a NUL, or half of a surrogate pair
        raise ValueError(_unknown(name)) from None
    if name not in spec.PARAMETERS:  # CSS, in some other letter case or with spaces around it
        name = name.strip().lower()
    return Ease(f"{name}({parameter}={value:.6g})" if parameter else name, Struct(*fields))


@functools.lru_cache(maxsize=1024)
def _read(text: str) -> Ease:
    """A name, or a whole spec."""
    if (parts := spec.parse(text)) is None:
        return _named(text)
    curve = _named(parts.name, parts.parameter, parts.value)
    if parts.cut:
        curve = curve.sub(*parts.cut)
    if parts.levels:
        zero, one = parts.levels
        if not 1e-300 < abs(one - zero) < 1e300:
            raise ValueError(f"the two values after the / must be finite and differ in {text!r}")
        curve = curve._with(curve._struct._replace(zero=zero, one=one))
    return curve


def ease(
    name: str | Ease,
    *,
    period: float | None = None,
    overshoot: float | None = None,
    rate: float | None = None,
) -> Ease:
    """The easing with this name, or with this `Ease.spec`. An Ease passes through unchanged.

    Elastic curves take `period`, back curves `overshoot`, and cocos rates `rate`.

    >>> hc.ease("cocos.elastic_out", period=0.5)
    <Ease cocos.elastic_out(period=0.5)>
    >>> hc.ease("easeOutSine") == hc.ease("rhythm.in_sine")
    True
    """
    has_parameter = not (period is None and overshoot is None and rate is None)
    if isinstance(name, Ease) and not has_parameter:
        return name
    if isinstance(name, Ease):
        raise TypeError(f"{name!r} is made already, so it takes no further parameter")
    if not isinstance(name, str):
        raise TypeError(f"an easing is a name or an Ease, not {name!r}")
    if not has_parameter:
        return _read(str(name))
    if spec.parse(name):
        raise ValueError(f"{name!r:.100} is a whole spec, so it takes no further parameter")
    options = {"period": period, "overshoot": overshoot, "rate": rate}
    # An easing takes one parameter at most, so the others are refused here.
    made = [_named(str(name), k, finite(k, v)) for k, v in options.items() if v is not None]
    return made[0]


def ease_names() -> list[str]:
    """Every name that needs no argument.

    >>> hc.ease_names()[:3]
    ['linear', 'in_sine', 'out_sine']
    """
    return list(spec.PARAMETERS)
