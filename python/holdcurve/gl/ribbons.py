"""Layers that draw holds: packed records where all fit, and wide records where not."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays import Floats, Ints
from ..curves.ease import Ease
from ..holds.holds import Holds
from ..holds.ranges import DEFAULT_GRID
from ..holds.record import STEPS
from .layer import Layer, Stream, View
from .source import Shader, as_floats, families_of

_PACKED = (("a_record", 4),)
_WIDE = (("a_lanes", 4), ("a_ends", 4), ("a_slots", 2))
_STYLE = (("a_color", 4), ("a_fade", 2), ("a_place", 3))
_EASES_IN_A_ROW = 256
_STRIP_ROWS = 32
_MAX_STRIPS = 64
_STEPS = 12
_ALL = (-1e30, 1e30)


class Records(NamedTuple):
    """Visible holds, packed (four floats each) or wide (ten), and their source rows."""

    data: NDArray[np.float32]
    source: Ints
    eases: tuple[Ease, ...]
    grid: tuple[float, float] = DEFAULT_GRID

    @property
    def is_wide(self) -> bool:
        """Whether these are wide records."""
        return bool(self.data.shape[1] > 4)

    def ends(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each head and tail, as a fraction of its window."""
        head, tail = self.data.T[4:6] if self.is_wide else self.data.T[2:]
        return np.maximum(head - 2, 0), np.where(tail > 1, tail - 2, np.float32(1))

    def are_twins(self) -> bool:
        """Whether every hold has one easing for both edges."""
        slots = self.data.T[8:] if self.is_wide else self.data.T[:2].astype(np.int32) // STEPS**2
        return bool((slots[0] == slots[1]).all())


def cut(views: Sequence[tuple[Holds, float, float]]) -> tuple[Records, list[int]]:
    """The records of each (holds, bottom, top) in turn, and how many each gave.

    The holds share one table of easings.
    """
    packed = [_core.pack(h._arrays, bottom, top, *DEFAULT_GRID) for h, bottom, top in views]
    parts = [part[:2] for part in packed]
    if any(misfits is not None for *_, misfits in packed):
        parts = [_core.pack_wide(holds._arrays, bottom, top) for holds, bottom, top in views]
    data, index = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
    return Records(data, index, views[0][0]._eases), [len(rows) for _, rows in parts]


class _EaseTable(NamedTuple):
    """The texture that shaders/hold.vert reads easings from, and what a program needs for them."""

    texture: NDArray[np.float32]
    families: frozenset[int]
    defines: tuple[tuple[str, int], ...]
    steps: int


@functools.lru_cache(maxsize=16)
def _ease_table(eases: tuple[Ease, ...]) -> _EaseTable:
    width = min(len(eases), _EASES_IN_A_ROW)
    texels = np.zeros((-(-len(eases) // width) * width, 4, 4), np.float32)
    for slot, ease in enumerate(eases):
        survey = ease._survey()
        texels[slot] = (*as_floats(ease), (survey.low, survey.high, survey.swing, survey.leap))
    kinds, _, pieces, reaches = texels[: len(eases)].swapaxes(0, 1)
    modes = sum(1 << int(mode) for mode in set(kinds[:, 1]))
    defines = ("MODES", modes if modes < 4 else 15), ("PIECES", int((pieces != (0, 1, 0, 1)).any()))
    steps = _STEPS if reaches[:, 2].any() else 1
    return _EaseTable(texels.reshape(-1, 4 * width, 4), families_of(eases), defines, steps)


def ribbon_layers(
    records: Records,
    view: View,
    *,
    color: Floats,
    place: Floats,
    fade: Floats | None = None,
    outline: float = 0.0,
    rows_per_depth: float = 1.0,
    column: tuple[float, float] | None = None,
) -> list[Layer]:
    """The layers that draw some records.

    `color` is RGBA; `place` is the stage's x with the depth and length of the window; `fade` is
    the opacity at ratios 0 and 1. Each is one for all, or one for each record. On a sheet, `column`
    is the lanes that there is room for, and tiles skip the records that they do not touch.
    """
    if not len(records.data):
        return []
    table = _ease_table(records.eases)
    streams: tuple[Stream, ...] = (Stream(records.data, _WIDE if records.is_wide else _PACKED),)
    uniforms: dict[str, Any] = {**view.uniforms, "u_grid": records.grid, "u_outline": outline}
    uniforms["u_clip"] = tuple(round(view.lane_width * lane) for lane in column) if column else _ALL
    styled = color.ndim > 1 or place.ndim > 1 or fade is not None or outline > 0
    if styled:
        style = np.empty((len(records.data), 9), np.float32)
        style[:, :4], style[:, 4:6], style[:, 6:] = color, 1 if fade is None else fade, place
        streams += (Stream(style, _STYLE),)
    else:
        uniforms |= {"a_color": tuple(color), "a_place": tuple(place)}

    head, tail = (place[..., 1] + place[..., 2] * end for end in records.ends())
    spans = (np.minimum(head, tail) - 1, np.maximum(head, tail) + 1) if column else None
    heights = np.abs(tail - head) * rows_per_depth
    strips = int(np.clip(heights.mean() / _STRIP_ROWS, 1, _MAX_STRIPS))
    # Two passes reorder the holds' pixels, which is invisible only if all have one hue.
    one_hue = color.ndim == 1 or bool((color[:, :3] == color[0, :3]).all())
    parts = (("INSIDE", 1), ("EDGES", 2)) if strips > 1 and one_hue else (("WHOLE", 1),)
    switches = {
        "WIDE": records.is_wide,
        "STYLED": styled,
        "FADES": fade is not None,
        "TWINS": records.are_twins(),
    }
    defines = (*view.defines, *table.defines, *((name, int(on)) for name, on in switches.items()))
    uniforms |= {"u_strips": strips, "u_steps": table.steps}
    return [
        Layer(
            Shader("hold", (*defines, ("PART", part)), table.families),
            streams,
            uniforms,
            quads * strips,
            table.texture,
            spans,
        )
        for part, quads in parts
    ]
