"""The layer that draws the shapes of notes."""

import numpy as np

from ..picture.items import Marks
from ..shapes import Pattern
from ..themes import rgb
from .layer import Layer, Rows, Stream, table, view_defines, view_uniforms
from .source import Shader

_PAINT = (("a_fill", 4), ("a_rim", 3), ("a_form", 4))  # the fields of items.PAINT
_PLACE = (("a_place", 4),)
_SPREAD = 1.2  # times a mark's height, beyond which even a tilted arrow has no pixel
_HALO = 2  # pixels


def _reach(marks: Marks) -> Rows:
    """Of marks that are seen flat."""
    tap, rim = marks.style.tap_height, marks.style.rim_width
    centre = marks.depth + marks.paint["lift"] * tap
    spread = (_SPREAD * marks.paint["height"] + rim) * tap + _HALO
    return Rows(centre - spread, centre + spread)


def mark_layer(marks: Marks) -> Layer:
    """The layer of some marks."""
    view, tap_height, rim_width, halo = marks.style
    paint = marks.paint.view(np.float32).reshape(len(marks.paint), -1)
    place = table(marks.x, marks.left, marks.right, marks.depth)
    uniforms = {"u_tap_height": tap_height, "u_rim_width": rim_width, "u_halo": rgb(halo)}
    has_stripes = int(marks.paint["pattern"].max() >= Pattern.HAZARD)
    return Layer(
        Shader(
            "mark", (*view_defines(view), ("SHAPE", marks.shape.name), ("STRIPES", has_stripes))
        ),
        [Stream(paint, _PAINT), Stream(place, _PLACE)],
        view_uniforms(view) | uniforms,
        reach=None if view.perspective else _reach(marks),
    )
