"""The shader that game developers can take away."""

import re
from collections.abc import Iterable

from ..curves.ease import Ease
from ..curves.names import ease
from ..holds.ranges import DEFAULT_GRID, check_grid
from ..holds.record import SLOTS
from .source import as_floats, easing_source, families_of, read

_HEADER = """\
// holdcurve's four-float record, for GLSL 3.30 and GLSL ES 3.00. Paste it after #version.
#ifdef GL_ES
precision highp float;
precision highp int;
#endif
"""


def _vector(values: Iterable[float]) -> str:
    return ", ".join(str(value) for value in values)


def glsl(eases: Iterable[str | Ease] | str | Ease, grid: tuple[float, float] = DEFAULT_GRID) -> str:
    """Self-contained GLSL that decodes and evaluates records packed with this table and grid.

    It has no #version line, and defines `hc_ease(slot, ratio)`, `hc_decode(record)` and
    `hc_edges(record, height)`; see docs/record.md.

    >>> "vec2 hc_edges(vec4 record, float height)" in hc.glsl(["linear", "out_sine"])
    True
    """
    table = [ease(e) for e in ([eases] if isinstance(eases, str | Ease) else eases)]
    if len(table) > SLOTS:
        raise ValueError(f"the record has {SLOTS} slots, not {len(table)}")
    table = table or [ease("linear")]
    lines = [
        f"const vec2 HC_GRID = vec2({_vector(check_grid(grid))});\n",
        "HcEase hc_slot(int slot) {",
    ]
    for slot, curve in enumerate(table):
        kind, parameters, piece = as_floats(curve)
        condition = f"if (slot == {slot}) " * (slot < len(table) - 1)
        lines += [
            "    // " + re.sub(r"[^\w(),.=+ -]", " ", str(curve), flags=re.ASCII),
            f"    {condition}return HcEase({int(kind[0])}, {int(kind[1])}, "
            f"vec4({_vector(parameters)}), vec4({_vector(piece)}));",
        ]
    parts = _HEADER, easing_source(families_of(table)), *lines, "}\n", read("exported.glsl")
    return "\n".join([*parts, "#undef real\n"])
