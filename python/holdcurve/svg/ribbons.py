"""Ribbons as paths of cubics. csrc/support/outline.c traces them."""

from collections import defaultdict

import numpy as np

from .. import _core
from .._arrays import Flags, Floats, Ints
from ..holds.columns import RATIOS_AND_SLOTS
from ..holds.holds import Holds
from ..picture.items import Ribbons
from .markup import Definitions, hex_of

_TOLERANCE = 0.04  # pixels, which leaves room for writing each number to a hundredth
_TOO_MANY = "a slide has too many waves for SVG; write a PNG"


class _Pieces:
    """The visible parts of some ribbons, in the SVG's own pixels and in order of shape."""

    def __init__(self, ribbons: Ribbons, height: int) -> None:
        holds, in_one_window = ribbons.holds, ribbons.in_unit_window()
        rows = in_one_window.visible(0, 1)
        x = np.broadcast_to(ribbons.x, len(holds))[rows]
        self.path: Ints = rows if ribbons.path is None else ribbons.path[rows]
        order = np.lexsort((holds.y1[rows], x, self.path))
        self.path, self.x = self.path[order], x[order]
        self.ribbons = ribbons = ribbons.take(rows[order])

        cut = in_one_window._take(rows[order]).clip(0, 1)
        near, length = ribbons.near, ribbons.far - ribbons.near
        y = (height - (near + length * end) for end in (cut.y1, cut.y2))
        lanes = cut.left1, cut.left2, cut.right1, cut.right2
        pixels = (self.x + ribbons.view.across(lane) for lane in lanes)
        self.holds = Holds._of((*y, *pixels, *cut._arrays[RATIOS_AND_SLOTS]), cut._eases)

        # The colour of each, and its opacity at the head and at the tail.
        color = np.broadcast_to(ribbons.color, (len(rows), 4))
        fade = np.broadcast_to(1.0 if ribbons.fade is None else ribbons.fade, (len(rows), 2))
        at_ends = fade[:, :1] + np.diff(fade) * np.column_stack([cut.ratio1, cut.ratio2])
        self.color: Floats = color[:, :3]
        self.opacity: Floats = color[:, 3:] * at_ends

    def opens(self) -> Flags:
        """Whether each starts a shape: it does not carry on the last one's path and paint."""
        y1, y2, opacity = self.holds.y1, self.holds.y2, self.opacity
        with np.errstate(all="ignore"):
            slope = (opacity[:, 1] - opacity[:, 0]) / (y2 - y1)
            carries_on = (
                (np.diff(self.path) == 0)
                & (np.diff(self.x) == 0)
                & (np.abs(y1[1:] - y2[:-1]) < 1e-6)
                & (self.color[1:] == self.color[:-1]).all(axis=1)
                & (np.abs(opacity[1:, 0] - opacity[:-1, 1]) < 1e-6)
                & (np.abs(np.diff(slope)) <= 1e-4 * np.abs(slope[1:]) + 1e-12)
            )
        return np.append(True, ~carries_on)


def _paint(color: str, head: float, tail: float, definitions: Definitions) -> str:
    """The attributes of a shape whose head is at its bottom."""
    if abs(head - tail) < 0.002:
        return f'fill="{color}" fill-opacity="{min(head, 1):.3g}"'
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{color}" stop-opacity="{min(opacity, 1):.3f}"/>'
        for offset, opacity in enumerate((tail, head))
    )
    return 'fill="url(#{})"'.format(definitions.id_of("linearGradient", f' x2="0" y2="1">{stops}'))


def _outlines(edges: list[str], crops: list[str], ribbons: Ribbons) -> str:
    """Over the body, it gives what shaders/hold.frag does: a darker hue, three times as opaque."""
    *hue, body = ribbons.color.tolist()
    if (both := min(3 * body, 1)) == 0:
        return ""
    opacity = (both - body) / (1 - body) if body < 1 else 1
    darker = np.multiply(hue, hue) * 0.8
    color = np.clip((both * darker - (both - opacity) * np.array(hue)) / opacity, 0, 1)
    stroke = f'stroke="{hex_of(color)}" stroke-opacity="{opacity:.3g}"'
    stroke += f' stroke-width="{ribbons.outline:.3g}"'
    by_crop = defaultdict(list)
    for path, crop in zip(edges, crops, strict=True):
        by_crop[crop].append(path)
    return "".join(
        f'<path d="{"".join(paths)}" fill="none" {stroke} stroke-linejoin="bevel"{crop}/>'
        for crop, paths in by_crop.items()
    )


def _crops(pieces: _Pieces, firsts: Ints, height: int, definitions: Definitions) -> list[str]:
    """The attribute that crops each shape at its lanes, if it reaches them."""
    crops = [""] * len(firsts)
    if (lanes := pieces.ribbons.lanes) is None:
        return crops
    low, high = map(round, pieces.ribbons.view.span_across(lanes))
    left, right = pieces.holds._reach()
    reaches = np.logical_or.reduceat((left < pieces.x + low) | (right > pieces.x + high), firsts)
    for shape in np.flatnonzero(reaches).tolist():
        x = pieces.x[firsts[shape]] + low
        box = f'><rect x="{x:.0f}" width="{high - low}" height="{height}"/>'
        crops[shape] = f' clip-path="url(#{definitions.id_of("clipPath", box)})"'
    return crops


def ribbons(item: Ribbons, height: int, definitions: Definitions) -> str:
    """A path for each shape, and then their outlines."""
    pieces = _Pieces(item, height)
    if not len(holds := pieces.holds):
        return ""
    opens = pieces.opens()
    try:
        traced = _core.trace(holds._arrays, holds._eases, opens, _TOLERANCE, item.outline / 2)
    except _core.Refusal:
        raise ValueError(_TOO_MANY) from None
    lines = traced.tobytes().decode().splitlines()
    paths, edges = lines[::2], lines[1::2]

    firsts, lasts = np.flatnonzero(opens), np.flatnonzero(np.roll(opens, -1))
    looks = np.column_stack(
        [pieces.color[firsts], pieces.opacity[firsts, 0], pieces.opacity[lasts, 1]]
    )
    number, distinct = _core.number(map(tuple, looks.round(3).tolist()))
    paints = [_paint(hex_of(look), look[3], look[4], definitions) for look in distinct]
    crops = _crops(pieces, firsts, height, definitions)
    shapes = (
        f'<path d="{path}" {paints[paint]}{crop}/>'
        for path, paint, crop in zip(paths, number.tolist(), crops, strict=True)
    )
    return "".join(shapes) + (_outlines(edges, crops, item) if item.outline else "")
