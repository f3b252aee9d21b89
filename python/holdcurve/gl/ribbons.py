"""The layers that draw holds."""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays import Flags, Floats, Numbers
from ..curves.ease import Ease
from ..holds.lanes import LaneTable
from ..holds.ranges import Span, Window
from ..picture.items import Ribbons
from ..picture.view import View
from .layer import Layer, Rows, Stream, Uniforms, view_defines, view_uniforms
from .precision import are_exact, have_coarse_easings
from .records import Records, cut
from .slices import sliced
from .source import Defines, Shader, as_floats, families_of

_STYLE = (("a_color", 4), ("a_fade", 2), ("a_place", 3))
_EASES_IN_A_ROW = 256
_CROWD, _MOST_PROGRAMS = 2000, 8
_STRIP_ROWS = 32
_MAX_STRIPS = 64
_STEPS = 12  # in which a strip is sampled, unless every curve is monotone
_SMOOTH = ("linear", "sine", "quad", "cubic", "quart", "quint", "back")  # and of few bends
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


class _Needs(NamedTuple):
    """What a program needs for some easings."""

    families: frozenset[int]
    defines: Defines
    steps: int


def _is_smooth(ease: Ease) -> bool:
    return _core.FAMILIES[ease._struct.family] in _SMOOTH


@functools.lru_cache(maxsize=16)
def _ease_texture(eases: tuple[Ease, ...]) -> NDArray[np.float32]:
    """What shaders/hold.vert reads easings from."""
    across = min(len(eases), _EASES_IN_A_ROW)
    down = -(-len(eases) // across)
    texels = np.zeros((down * across, 4, 4), np.float32)
    for slot, ease in enumerate(eases):
        survey = ease._survey()
        texels[slot] = (*as_floats(ease), (survey.low, survey.high, survey.swing, survey.leap))
        texels[slot, 0, 2] = _is_smooth(ease)
    return texels.reshape(down, 4 * across, 4)


@functools.lru_cache(maxsize=64)
def _needs_of(eases: tuple[Ease, ...]) -> _Needs:
    modes, are_smooth = {ease._struct.mode for ease in eases}, list(map(_is_smooth, eases))
    several_modes = "IN_OR_OUT" if modes == {0, 1} else "ANY_MODE"
    defines = (
        ("MODE", min(modes) if len(modes) == 1 else several_modes),
        ("PIECES", int(any((e.m, e.n, e.offset, e.scale) != (0, 1, 0, 1) for e in eases))),
        ("SMOOTH", "ALL" if all(are_smooth) else "SOME" if any(are_smooth) else "NONE"),
    )
    return _Needs(
        families_of(eases), defines, _STEPS if any(e._survey().swing for e in eases) else 1
    )


def _depths(records: Records, looks: Looks) -> Rows:
    """Which, seen flat, are rows."""
    head, tail = (looks.near + looks.length * end for end in records.ends())
    return Rows(np.minimum(head, tail), np.maximum(head, tail))


def record_layers(records: Records, looks: Looks) -> list[Layer]:
    """A crowd in one colour goes an easing at a time, since a program runs all that it has."""
    is_crowd = len(records.data) >= _CROWD and 1 < len(records.eases) <= _MOST_PROGRAMS
    if not (is_crowd and not looks.vary() and records.are_twins()):
        return _layers(records, looks, _needs_of(records.eases))
    slots, layers = records.slots()[0], []
    for slot, ease in enumerate(records.eases):
        some = records._replace(data=records.data.compress(slots == slot, axis=0))
        layers += _layers(some, looks, _needs_of((ease,)))
    return layers


def _layers(records: Records, looks: Looks, needs: _Needs) -> list[Layer]:
    """Tall holds go in strips, and if their order cannot show, insides apart from edges."""
    if not len(records.data):
        return []
    view, depths, texture = looks.view, _depths(records, looks), _ease_texture(records.eases)
    mean_depth = (depths.top - depths.bottom).sum() / len(records.data)
    mean_rows = mean_depth * view.perspective.rows if view.perspective else mean_depth
    strips = min(max(int(mean_rows / _STRIP_ROWS), 1), _MAX_STRIPS)
    reach = None if view.perspective else depths
    clip = looks.lanes and tuple(round(view.lane_width * lane) for lane in looks.lanes)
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
    holds, near, length = ribbons.holds, ribbons.near, ribbons.far - ribbons.near
    in_one_window = holds.replace(y1=(holds.y1 - near) / length, y2=(holds.y2 - near) / length)
    records = cut(in_one_window, _UNIT_WINDOW)
    visible = ribbons if len(records.source) == len(holds) else ribbons.take(records.source)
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
