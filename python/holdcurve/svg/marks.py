"""The shapes of notes, as shaders/mark.vert sizes them and shaders/mark.frag draws them."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Floats, Ints
from ..picture.items import Marks, MarkStyle
from ..shapes import Pattern, Shape
from .markup import Definitions, filled_in, hex_of

_HALO, _HALO_OPACITY = 0.6, 0.8  # its width is a share of the rim's


class _Size(NamedTuple):
    """Half a shape's width and height."""

    x: float
    y: float


def _polygon(points: Iterable[tuple[float, float]]) -> str:
    """From points whose y runs upward."""
    return "M" + "L".join(f"{x:.2f} {-y:.2f}" for x, y in points) + "Z"


def _mirrored(right_half: list[tuple[float, float]]) -> list[tuple[float, float]]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _bar(size: _Size, pattern: Pattern, grown: float) -> str:
    x, y = size.x + grown, size.y + grown
    if pattern in (Pattern.POINTED, Pattern.HAZARD):
        tip = size.x + math.sqrt(2) * grown
        y = min(y, tip)
        return _polygon(_mirrored([(tip - y, y), (tip, 0), (tip - y, -y)])) if y > 0 else ""
    if min(x, y) <= 0:
        return ""
    r = max(min(0.7 * size.y, size.x) + grown, 0)
    across, down, arc = 2 * (x - r), 2 * (y - r), f"a{r:.2f} {r:.2f} 0 0 1"
    return (
        f"M{r - x:.2f} {-y:.2f}h{across:.2f}{arc} {r:.2f} {r:.2f}v{down:.2f}{arc} {-r:.2f} {r:.2f}"
        f"h{-across:.2f}{arc} {-r:.2f} {-r:.2f}v{-down:.2f}{arc} {r:.2f} {-r:.2f}Z"
    )


def _diamond(size: _Size, grown: float) -> str:
    factor = max(1 + grown * math.hypot(*size) / (size.x * size.y), 0)
    x, y = factor * size.x, factor * size.y
    return _polygon([(0, y), (x, 0), (0, -y), (-x, 0)])


def _arrow(size: _Size, grown: float, *, is_aslant: bool) -> str:
    slope, x = size.y / size.x, size.x + grown
    thicker = grown * math.hypot(1, slope)
    top, bottom = size.y + thicker, -thicker
    half = [(0, top), (x, top - slope * x), (x, bottom - slope * x), (0, bottom)]
    chevron = _polygon(_mirrored(half)) if top > bottom else ""
    if not is_aslant or (side := 0.36 * size.y + grown) <= 0:
        return chevron
    return chevron + _polygon(
        _mirrored([(side, 0.65 * size.y + grown), (side, -1.35 * size.y - grown)])
    )


def _size(shape: Shape, half_width: float, height: float, tap: float, turn: float) -> _Size:
    y = height * tap / 2
    if shape == Shape.BAR:
        return _Size(max(half_width - 0.06 * tap, 0.2 * tap), y)
    if shape == Shape.DIAMOND:
        return _Size(0.9 * y, y)
    return _Size(min(max(0.75 * half_width, 1.3 * y), 1.7 * y) if turn == 0 else 1.3 * y, y)


def _stripes(pattern: Pattern, size: _Size, fill: str, rim: str) -> str:
    """A gradient with hard stops, in which a band has the rim's colour."""
    if pattern == Pattern.HAZARD:
        line, band = f'x1="0" y1="0" x2="{size.y:.2f}" y2="{-size.y:.2f}"', (0.3, 0.7)
    else:
        line, band = f'x1="0" y1="{-size.y:.2f}" x2="0" y2="{size.y:.2f}"', (0.42, 0.58)
    stops = zip((band[0], band[0], band[1], band[1]), (fill, rim, rim, fill), strict=True)
    listed = "".join(f'<stop offset="{at}" stop-color="{color}"/>' for at, color in stops)
    return f' gradientUnits="userSpaceOnUse" spreadMethod="repeat" {line}>{listed}'


@functools.lru_cache(4096)
def _drawing(style: MarkStyle, shape: Shape, numbers: bytes) -> tuple[str, str | None]:
    """One look at one width, about its note's centre; and the stripes that its `%s` stands for.

    `numbers` are a PAINT and then half the width, as float32.
    """
    *paint, half_width = np.frombuffer(numbers, np.float32).tolist()
    fill_color, opacity, rim_color = paint[:3], paint[3], paint[4:7]
    height, pattern_number, turn, lift = paint[7:]
    tap, pattern = style.tap_height, Pattern(int(pattern_number))
    size = _size(shape, half_width, height, tap, turn)
    rim_width = max(style.rim_width * tap, 0.6)
    if size.y <= 0:
        return ">", None
    outline = {
        Shape.BAR: functools.partial(_bar, size, pattern),
        Shape.DIAMOND: functools.partial(_diamond, size),
        Shape.ARROW: functools.partial(_arrow, size, is_aslant=abs(math.sin(turn)) > 0.01),
    }[shape]
    inside, rim, stripes = hex_of(fill_color), hex_of(rim_color), None
    if shape == Shape.BAR and pattern in (Pattern.HAZARD, Pattern.STRIPED):
        inside, stripes = "url(#%s)", _stripes(pattern, size, inside, rim)
    place = f"translate({1.2 * size.y * math.sin(turn):.2f} {-lift * tap:.2f})"
    attributes = f' transform="{place}rotate({math.degrees(turn):.1f})"' if lift or turn else ""
    attributes += f' opacity="{opacity:.3g}"' if opacity < 1 else ""
    halo = f'fill="{style.halo}" fill-opacity="{_HALO_OPACITY}"'
    return (
        f'{attributes}><path d="{outline(_HALO * rim_width)}" {halo}/>'
        f'<path d="{outline(0)}" fill="{rim}"/><path d="{outline(-rim_width)}" fill="{inside}"/>'
    ), stripes


def marks(item: Marks, height: int, definitions: Definitions) -> str:
    """Each distinct look and width is defined once."""
    view = item.style.view
    left, right = view.across(item.left), view.across(item.right)
    half_widths = np.round((right - left) / 2, 2) * (item.shape != Shape.DIAMOND)
    rows = np.column_stack([item.paint_table(), half_widths.astype(np.float32)])
    number, distinct = _core.number(rows.view(f"V{rows[0].nbytes}").ravel().tolist())
    ids = []
    for numbers in distinct:
        drawing, stripes = _drawing(item.style, item.shape, numbers)
        drawing = drawing % definitions.id_of("linearGradient", stripes) if stripes else drawing
        ids.append(definitions.id_of("g", drawing))
    x, y = np.round(item.x + (left + right) / 2, 2), np.round(height - item.depth, 2)
    chosen = list(map(ids.__getitem__, number.tolist()))
    return filled_in('<use href="#%s" x="%s" y="%s"/>', chosen, _short(x), _short(y))


def _short(numbers: Floats) -> Floats | Ints:
    """As integers if all are whole, since those are quicker to write."""
    as_integers = numbers.astype(np.int64)
    return as_integers if (as_integers == numbers).all() else numbers
