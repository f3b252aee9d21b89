"""Assembles GLSL from the files in shaders/."""

import functools
import re
from collections.abc import Iterable
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..curves.ease import Ease

_MAX_FREQUENCY = 2.0**22  # float32 ratios resolve no more waves than this
_STEPS = _core.FAMILIES.index("steps")

Defines = tuple[tuple[str, int | str], ...]


class Shader(NamedTuple):
    """What identifies a program: its files' stem, its #defines and its easing families."""

    name: str
    defines: Defines
    families: frozenset[int] = frozenset()

    @property
    def is_instanced(self) -> bool:
        """Marks and stamps have one quad each, and an instance costs more than four copies."""
        return self.name not in ("mark", "stamp")


@functools.cache
def read(name: str) -> str:
    """The text of one file in shaders/."""
    return resources.files("holdcurve.shaders").joinpath(name).read_text(encoding="utf-8")


def families_of(eases: Iterable[Ease]) -> frozenset[int]:
    """The numbers of the families that these easings belong to."""
    return frozenset(ease._struct.family for ease in eases)


def as_floats(ease: Ease) -> NDArray[np.float32]:
    """The fields of an HcEase, as three vec4: (family, mode), parameters, piece."""
    family, mode, parameters, *_ = ease._struct
    if _core.FAMILIES[family] == "elastic":
        frequency = min(parameters[0], _MAX_FREQUENCY)
        parameters = frequency, frequency - float(np.float32(frequency)), 0, 0
    piece = np.clip([ease.m, ease.n, ease.offset, ease.scale], -1e38, 1e38)
    return np.array([(family, mode, 0, 0), parameters, piece], np.float32)


def easing_source(families: frozenset[int]) -> str:
    """GLSL that evaluates these families alone: a software rasteriser runs them all."""
    calls = {f: f"hc_{_core.FAMILIES[f]}(t, rest, p)" for f in sorted(families or {0})}
    last = calls.popitem()[1]
    dispatch = [
        "float hc_family(int family, float t, float rest, vec4 p) {",
        *(f"    if (family == {family}) return {call};" for family, call in calls.items()),
        f"    return {last};\n}}\n",
    ]
    before = map(read, ("prelude.glsl", "math.glsl", "families.glsl"))
    after = map(read, ("modes.glsl", "piece.glsl"))
    return re.sub(r"\breal\b", "float", "\n".join([*before, *dispatch, *after]))


def stage_source(shader: Shader, *, vertex: bool) -> str:
    """The whole source of one stage of a program."""
    steps = _STEPS if _STEPS in shader.families else -1
    defines = {
        "PERSPECTIVE": 0,
        "FAR_FADE": 0,
        "VERTEX": int(vertex),
        "STEPS": steps,
        **dict(shader.defines),
    }
    holds = easing_source(shader.families), read("lanes.glsl"), read("record.glsl")
    return "\n".join(
        [
            "#version 330 core",
            *(f"#define {name} {value}" for name, value in defines.items()),
            *(holds if shader.families else ()),
            read("view.glsl"),
            read(f"{shader.name}.glsl"),
            read(f"{shader.name}.{'vert' if vertex else 'frag'}"),
        ]
    )
