"""The layers that draw holds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Numbers
from ..holds.lanes import LaneTable
from ..holds.ranges import Span, Window
from ..picture.items import Ribbons
from ..picture.view import View
from .easings import Needs, ease_texture, needs_of
from .layer import Layer, Rows, Stream, Uniforms, view_defines, view_uniforms
from .precision import are_exact, have_coarse_easings
from .records import Records, cut
from .slices import sliced
from .source import Shader

_STYLE = (("a_color", 4), ("a_fade", 2), ("a_place", 3))
_CROWD, _MOST_PROGRAMS = 2000, 8
_STRIP_ROWS = 32
_MAX_STRIPS = 64
_NO_CLIP = (-(2**15), 2**15)  # pixels from the stage's origin, which is beyond any picture
_UNIT_WINDOW = Window(0.0, 1.0)


class Looks(NamedTuple):
    """How and where records are drawn: as in Ribbons, with a window that is `length` deep."""

    view: View
    color: Floats
    x: Numbers
    near: Numbers
    length: Numbers
    fade: Floats | None = None
    outline: float = 0.0
    lanes: Span | None = None
    are_trapezoids: bool = False

    def vary(self) -> bool:
        """Whether they need a vertex stream, or else can be uniforms."""
        places = any(isinstance(v, np.ndarray) for v in (self.x, self.near, self.length))
        return places or self.color.ndim > 1 or self.fade is not None or self.outline > 0

    def stream(self, count: int) -> Stream:
        """The looks of each of `count` records."""
        rows = np.empty((count, 9), np.float32)
        rows[:, :4] = self.color
        rows[:, 4:6] = 1 if self.fade is None else self.fade
        rows[:, 6], rows[:, 7], rows[:, 8] = self.x, self.near, self.length
        return Stream(rows, _STYLE)

    def have_one_hue(self) -> bool:
        """If so, the order in which overlapping pixels are blended does not show."""
        return self.color.ndim == 1 or bool((self.color[:, :3] == self.color[0, :3]).all())


def _depths(records: Records, looks: Looks) -> Rows:
    """The nearest and furthest depth of each record. Seen flat, these are rows."""
    head, tail = (looks.near + looks.length * end for end in records.ends())
    return Rows(np.minimum(head, tail), np.maximum(head, tail))


def record_layers(records: Records, looks: Looks) -> list[Layer]:
    """A crowd in one colour goes an easing at a time, since a program runs all that it has."""
    is_crowd = len(records.data) >= _CROWD and 1 < len(records.eases) <= _MOST_PROGRAMS
    if not is_crowd or looks.vary() or not records.are_twins():
        return _layers(records, looks, needs_of(records.eases))
    slots, layers = records.slots()[0], []
    for slot, ease in enumerate(records.eases):
        some = records._replace(data=records.data.compress(slots == slot, axis=0))
        layers += _layers(some, looks, needs_of((ease,)))
    return layers


def _layers(records: Records, looks: Looks, needs: Needs) -> list[Layer]:
    """Tall holds go in strips, and if their order cannot show, insides apart from edges."""
    if not len(records.data):
        return []
    view, depths, texture = looks.view, _depths(records, looks), ease_texture(records.eases)
    mean_depth = (depths.top - depths.bottom).sum() / len(records.data)
    mean_rows = mean_depth * view.perspective.rows if view.perspective else mean_depth
    strips = min(max(int(mean_rows / _STRIP_ROWS), 1), _MAX_STRIPS)
    reach = None if view.perspective else depths
    clip = looks.lanes and tuple(map(round, view.span_across(looks.lanes)))
    uniforms: Uniforms = {
        **view_uniforms(view),
        **records.lane_uniforms(),
        "u_outline": looks.outline,
        "u_clip": clip or _NO_CLIP,
        "u_strips": strips,
        "u_steps": needs.steps,
    }
    streams = [records.stream()]
    if looks.vary():
        streams.append(looks.stream(len(records.data)))
    else:
        uniforms |= {"a_color": tuple(looks.color), "a_place": (looks.x, looks.near, looks.length)}
    defines = (
        *view_defines(view),
        *needs.defines,
        ("WIDE", int(records.is_wide)),
        ("LANE_TABLE", int(isinstance(records.grid, LaneTable))),
        ("STYLED", int(len(streams) > 1)),
        ("OUTLINED", int(looks.outline > 0)),
        ("TRAPEZOIDS", int(looks.are_trapezoids)),
        ("FADES", int(looks.fade is not None)),
        ("TWINS", int(records.are_twins())),
    )

    def layer(part: str, quads_in_a_strip: int) -> Layer:
        shader = Shader("hold", (*defines, ("PART", part)), needs.families)
        return Layer(shader, streams, uniforms, quads_in_a_strip * strips, texture, reach)

    if strips > 1 and looks.have_one_hue():
        return [layer("INSIDE", 1), layer("EDGES", 2)]
    return [layer("WHOLE", 1)]


def _packed(ribbons: Ribbons) -> tuple[Records, Looks]:
    """Each hold has its own window, so all are moved into one and packed at once."""
    records = cut(ribbons.in_unit_window(), _UNIT_WINDOW)
    all_show = len(records.source) == len(ribbons.holds)
    visible = ribbons if all_show else ribbons.take(records.source)
    return records, Looks(
        visible.view,
        visible.color,
        visible.x,
        visible.near,
        visible.far - visible.near,
        visible.fade,
        visible.outline,
        visible.lanes,
        visible.are_trapezoids,
    )


def sliced_layers(ribbons: Ribbons, is_sliced: Flags) -> Iterator[Layer]:
    """The layers that draw some ribbons, some of them the slow and exact way."""
    for slices in sliced(ribbons, is_sliced):
        yield from record_layers(*_packed(slices))


def ribbon_layers(ribbons: Ribbons) -> Iterable[Layer]:
    """The layers that draw some ribbons. A chart's lanes are never too far out for float32."""
    if are_exact(ribbons.holds._eases):
        return record_layers(*_packed(ribbons))
    return sliced_layers(ribbons, have_coarse_easings(ribbons.holds))
