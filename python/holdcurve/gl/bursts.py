"""The layer that draws hits."""

from ..picture.items import SPARKS, Bursts
from .layer import Layer, Stream, table, view_defines, view_uniforms
from .source import Shader

_LAYOUT = (("a_place", 4), ("a_fill", 4), ("a_rim", 4))


def burst_layer(bursts: Bursts) -> Layer:
    """The layer of some bursts."""
    style = bursts.style
    place = bursts.x, bursts.left, bursts.right, bursts.depth
    rows = table(*place, *bursts.fill.T, bursts.age, *bursts.rim.T, bursts.is_held)
    uniforms = {
        "u_tap_height": style.tap_height,
        "u_sizes": (style.light_height, style.glow_height, style.spark_size, style.light_opacity),
        "u_held_opacity": style.held_opacity,
    }
    return Layer(
        Shader("burst", (*view_defines(style.view), ("SPARKS", SPARKS))),
        [Stream(rows, _LAYOUT)],
        view_uniforms(style.view) | uniforms,
        quads=2 + SPARKS,
    )
