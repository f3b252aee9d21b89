"""An Ease as exact text, which is a stored format. docs/reference/record.md specifies it."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import _core
from .identity import Fields

_NUMBER = r"[-+]?+[0-9.]++(?:[eE][-+]?+[0-9]++)?+"
_SPEC = re.compile(
    r"(?P<name>(?:cubic-bezier|steps)\([^)]*+\)|[\w.-]++)"
    rf"(?:\((?P<parameter>\w++)=(?P<value>{_NUMBER})\))?+"
    rf"(?:\[(?P<m>{_NUMBER}):(?P<n>{_NUMBER})\])?+"
    rf"(?:/\[(?P<zero>{_NUMBER}):(?P<one>{_NUMBER})\])?+",
    re.ASCII,
)
_PARAMETER = re.compile(r"\((\w+)=")
PARAMETERS = {name: parameter for name, _, parameter in _core.names()}
# By whether steps jump at their start, and how many more jumps than steps they have.
_POSITIONS: dict[tuple[float, float], str] = {
    (0, 0): "jump-end",
    (1, 0): "jump-start",
    (0, -1): "jump-none",
    (1, 1): "jump-both",
}
_WHOLE = (0.0, 1.0)
_OWN_FORMULAS = (0.5, 1.0, 2.0, 3.0, 4.0, 5.0)  # powers, which a struct then does not hold
_IN_OUT_OVERSHOOT = 1.525


class Spec(NamedTuple):
    """The parts of a spec."""

    name: str
    parameter: str | None
    value: float
    cut: tuple[float, float] | None  # m and n
    levels: tuple[float, float] | None  # the whole curve's values that become 0 and 1


def parse(text: str) -> Spec | None:
    """The parts of a text, if it is a spec that says more than a name."""
    if not (found := _SPEC.fullmatch(text)) or found["name"] == text:
        return None
    try:
        cut = (float(found["m"]), float(found["n"])) if found["m"] else None
        levels = (float(found["zero"]), float(found["one"])) if found["zero"] else None
        return Spec(found["name"], found["parameter"], float(found["value"] or 0), cut, levels)
    except ValueError:
        return None


def _possible_values(held: float) -> Iterator[float]:
    """What a period, overshoot or rate may have been, for a struct to hold this."""
    for number in (held, *_OWN_FORMULAS):
        for value in (number, number / _IN_OUT_OVERSHOOT, 1 / number if number else 0):
            yield from (value + steps * math.ulp(value) for steps in range(-4, 5))


def exact_value(name: str, parameter: str, fields: Fields) -> float:
    """The shortest number that gives this very curve. A stored pickle has only six digits of it."""
    _, _, (held, *_), *_ = fields
    for value in sorted(_possible_values(held), key=lambda value: len(repr(value))):
        try:
            if _core.named(name, parameter, value)[:3] == fields[:3]:
                return value
        except _core.Refusal:
            continue
    raise ValueError(f"no {parameter} of {name} gives this struct")


def name_of(label: str, fields: Fields) -> str:
    """The name of an Ease's whole curve, from the label that it shows and its struct."""
    name, (_, _, numbers, *_) = label.partition("(")[0], fields
    if name == "cubic-bezier":
        return f"{name}({', '.join(map(repr, numbers))})"
    if name == "steps":
        steps, at_start, jumps, _ = numbers
        return f"{name}({steps:.0f}, {_POSITIONS[at_start, jumps - steps]})"
    return name


def write(label: str, fields: Fields) -> str:
    """The spec of an Ease, from the same."""
    _, _, _, m, n, zero, one = fields
    text, named_cut = name_of(label, fields), _WHOLE
    if found := _PARAMETER.search(label):
        text += f"({found[1]}={exact_value(text, found[1], fields)!r})"
    elif text == "rhythm.out_sine":  # the one name for a piece
        text, named_cut = (text, (m, n)) if (m, n) == (1, 0) else ("in_sine", _WHOLE)
    if (m, n) != named_cut:
        text += f"[{m!r}:{n!r}]"
    if (zero, one) != _WHOLE:
        text += f"/[{zero!r}:{one!r}]"
    return text
