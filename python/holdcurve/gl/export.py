"""The shader that game developers can take away."""

import re
from collections.abc import Iterable

from ..curves.ease import Ease
from ..curves.names import ease
from ..holds.ranges import DEFAULT_GRID, check_grid
from ..holds.record import check_table
from .precision import TOLERANCE, shader_error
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


def _check_exact(curve: Ease) -> None:
    if (error := shader_error(curve)) > TOLERANCE:
        raise ValueError(
            f"float32 cannot evaluate {curve}: so much rescaling would put it about {error:.1g} "
            "off. Use the piece without normalized() and with the whole curve's lanes, or draw it "
            "with Renderer, which is exact for any easing"
        )


def glsl(eases: Iterable[str | Ease] | str | Ease, grid: tuple[float, float] = DEFAULT_GRID) -> str:
    """Self-contained GLSL that decodes and evaluates records packed with this table and grid.

    It has no #version line, and defines `hc_ease(slot, ratio)`, `hc_decode(record)` and
    `hc_edges(record, height)`; see docs/record.md. Raises ValueError for a piece that is rescaled
    further than float32 can follow.

    >>> "vec2 hc_edges(vec4 record, float height)" in hc.glsl(["linear", "out_sine"])
    True
    """
    table = check_table(eases) or (ease("linear"),)
    for curve in table:
        _check_exact(curve)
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
    return "\n".join(parts)
