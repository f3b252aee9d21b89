"""When two structs describe one curve."""

from .. import _core

Fields = tuple[int, int, tuple[float, ...], float, float, float, float]  # of an hc_ease

_IN, _OUT = 0, 1
_LINEAR, _BACK, _BEZIER = map(_core.FAMILIES.index, ("linear", "back", "bezier"))
_SMOOTHSTEP = -3  # the overshoot at which back is its own mirror
_DIGITS = 15


def _opposites(*numbers: float) -> list[float] | None:
    """1 - x for each, as one would write it: 0.58 for 0.42. None unless all are short decimals."""
    opposites = [round(1 - x, _DIGITS) for x in numbers]
    return opposites if tuple(round(1 - x, _DIGITS) for x in opposites) == numbers else None


def identity(fields: Fields) -> Fields:
    """The fields of the same curve with a positive scale, so that a mirrored `in` is an `out`.

    With F(t) = 1 - f(1 - t), the piece (m, n, zero, one) of f is the piece (1 - m, 1 - n,
    1 - zero, 1 - one) of F.
    """
    family, mode, parameters, m, n, zero, one = fields
    is_symmetric = family == _LINEAR or (family == _BACK and parameters[0] == _SMOOTHSTEP)
    if family == _LINEAR or (is_symmetric and mode == _OUT):
        mode = _IN
    points = parameters if family == _BEZIER else ()
    if one < zero and (opposites := _opposites(m, n, zero, one, *points)):
        m, n, zero, one, *opposite_points = opposites
        if family == _BEZIER:
            x1, y1, x2, y2 = opposite_points
            parameters = x2, y2, x1, y1
        elif mode in (_IN, _OUT) and not is_symmetric:
            mode = _OUT if mode == _IN else _IN
    return family, mode, parameters, m, n, zero, one


def identity_of_name(name: str) -> Fields | None:
    """That of the easing with this name, if there is one."""
    try:
        return identity(_core.named(name))
    except ValueError:
        return None
