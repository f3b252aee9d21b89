"""The layer that draws the shapes of notes."""

from ..picture.footprints import rows_of_marks
from ..picture.items import Marks
from ..shapes import Pattern, Shape
from ..themes import rgb
from .layer import Layer, Rows, Stream, table, view_defines, view_uniforms
from .source import Shader

_PAINT = (("a_fill", 4), ("a_rim", 3), ("a_form", 4))  # the fields of items.PAINT
_PLACE = (("a_place", 4),)


def mark_layer(marks: Marks) -> Layer:
    """The layer of some marks."""
    view, tap_height, rim_width, halo, thickness = marks.style
    place = table(marks.x, marks.left, marks.right, marks.depth)
    uniforms = {
        "u_tap_height": tap_height,
        "u_rim_width": rim_width,
        "u_halo": rgb(halo),
        "u_thickness": thickness,
    }
    defines = (
        *view_defines(view),
        ("SHAPE", marks.shape.name),
        ("STRIPES", int(marks.paint["pattern"].max() >= Pattern.HAZARD)),
        ("RAISED", int(thickness > 0 and marks.shape == Shape.BAR)),
    )
    return Layer(
        Shader("mark", defines),
        [Stream(marks.paint_table(), _PAINT), Stream(place, _PLACE)],
        view_uniforms(view) | uniforms,
        reach=None if view.perspective else Rows(*rows_of_marks(marks)),
    )
