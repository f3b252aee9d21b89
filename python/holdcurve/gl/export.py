"""The shader that game developers can take away."""

import textwrap
from collections.abc import Iterable

import numpy as np

from ..curves.ease import Ease
from ..curves.names import ease
from ..holds.columns import Eases
from ..holds.lanes import DEFAULT_GRID, Lanes, LanesLike, LaneTable, check_grid
from ..holds.record import check_table
from .precision import TOLERANCE, shader_error
from .source import as_floats, easing_source, families_of, read

_HEADER = """\
// holdcurve's records, for GLSL 3.30 and GLSL ES 3.00. Paste it after #version.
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


def _lane_function(grid: Lanes | None) -> str:
    """Wide records need none, but the decoder of packed ones must still compile."""
    if not isinstance(grid, LaneTable):
        origin, step = grid or DEFAULT_GRID
        return f"float hc_lane(int index) {{ return {origin} + {step} * float(index); }}\n"
    if np.abs(grid.lanes).max() > np.finfo(np.float32).max:
        raise ValueError("the table has a lane that is too large for float32")
    lanes = textwrap.indent(textwrap.fill(_vector(grid.lanes.astype(np.float32)), 96), "    ")
    return (
        f"const float HC_LANES[{len(grid)}] = float[{len(grid)}](\n{lanes});\n"
        "float hc_lane(int index) { return HC_LANES[index]; }\n"
    )


def _slot_function(table: tuple[Ease, ...]) -> str:
    """It has one return. Early ones would nest, and some drivers go wrong past 32 levels."""
    lines = ["HcEase hc_slot(int slot) {"]
    for slot, curve in enumerate(table):
        (family, mode, *_), parameters, piece = as_floats(curve)
        target = f"if (slot == {slot}) e" if slot else "HcEase e"
        fields = f"{family:.0f}, {mode:.0f}, vec4({_vector(parameters)}), vec4({_vector(piece)})"
        lines += [f"    // {curve.spec}", f"    {target} = HcEase({fields});"]
    return "\n".join([*lines, "    return e;\n}\n"])


def glsl(eases: Eases, grid: LanesLike | None = DEFAULT_GRID, *, wide: bool = False) -> str:
    """Self-contained GLSL that decodes and evaluates records packed with this table and grid.

    It has no #version line, and defines `hc_ease(slot, ratio)`, `hc_decode(record)` and
    `hc_edges(record, height)`; see docs/engines.md. With `wide`, or with the grid of a wide Packed,
    it serves wide records and takes any number of easings. Raises ValueError for a piece that is
    rescaled further than float32 can follow.

    >>> "vec2 hc_edges(vec4 record, float height)" in hc.glsl(["linear", "out_sine"])
    True
    """
    lanes = None if grid is None else check_grid(grid)
    table = check_table(eases, wide=wide or grid is None) or (ease("linear"),)
    for curve in table:
        _check_exact(curve)
    curves = easing_source(families_of(table)), _slot_function(table)
    records = _lane_function(lanes), read("record.glsl"), read("exported.glsl")
    return "\n".join([_HEADER, *curves, *records])
