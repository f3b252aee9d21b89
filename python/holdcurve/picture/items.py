"""Picture, and the kinds of item in one.

Each item is a named set of columns, and a column may be one value for all its rows. Pixels count
from the picture's bottom left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arrays import Flags, Floats, Ints, Numbers, Pixels, some_of
from ..holds.holds import Holds
from ..holds.ranges import Span
from ..shapes import Shape
from ..themes import Color
from .fonts import Typeface
from .view import Size, View

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # the share of a text that lies to the left of its x
SPARKS = 6

# How a mark is painted: a shapes.Mark as numbers, and its opacity.
PAINT = np.dtype(
    [
        ("fill", np.float32, 3),
        ("opacity", np.float32),
        ("rim", np.float32, 3),
        ("height", np.float32),
        ("pattern", np.float32),
        ("turn", np.float32),
        ("lift", np.float32),
    ]
)


@dataclass(frozen=True, eq=False, repr=False)
class Boxes:
    """Rectangles of one colour, each rounded to whole pixels."""

    name: str
    left: Numbers
    bottom: Numbers
    width: Numbers
    height: Numbers
    color: Color
    opacity: float = 1.0


@dataclass(frozen=True, eq=False, repr=False)
class Text:
    """Labels in one typeface and colour. `y` is the baseline."""

    name: str
    texts: Sequence[str]
    x: Numbers
    y: Numbers
    face: Typeface
    color: Color
    align: float = LEFT
    choice: Ints | None = None  # which of `texts` each label shows; by default, each in turn
    is_turned: bool = False  # to read upward from `y`; then `x` is the baseline


@dataclass(frozen=True, eq=False, repr=False)
class Photo:
    """An image at its own size."""

    name: str
    left: float
    bottom: float
    pixels: Pixels  # premultiplied RGBA, with row 0 at the top


class MarkStyle(NamedTuple):
    """What all the marks of one view share."""

    view: View
    tap_height: float  # in pixels at full scale
    rim_width: float  # as a share of that
    halo: Color  # around each mark, to lift it off what lies behind
    thickness: float = 0.0  # of a bar, below its face, as a share of a tap's height


@dataclass(frozen=True, eq=False, repr=False)
class Marks:
    """Shapes of notes, each between two lanes at a depth."""

    name: str
    style: MarkStyle
    shape: Shape
    paint: NDArray[np.void]  # a PAINT for each
    x: Numbers  # of the view's origin lane
    left: Floats
    right: Floats
    depth: Floats

    def paint_table(self) -> NDArray[np.float32]:
        """The numbers of each paint as one row."""
        return self.paint.view(np.float32).reshape(len(self.paint), -1)


@dataclass(frozen=True, eq=False, repr=False)
class Ribbons:
    """Holds whose y is a depth. Each shows only between its `near` and `far` depth."""

    name: str
    view: View
    holds: Holds
    x: Numbers  # of the view's origin lane
    near: Numbers
    far: Numbers
    color: Floats  # straight RGBA: shape (4,), or (n, 4)
    fade: Floats | None = None  # the opacity at ratios 0 and 1: shape (2,), or (n, 2)
    outline: float = 0.0  # in pixels
    lanes: Span | None = None  # beyond which nothing is drawn
    path: Ints | None = None  # those of one path that meet may be drawn as one shape
    are_trapezoids: bool = False  # on whole rows, whose edges never cross; they draw faster

    def take(self, rows: Ints) -> Self:
        """Some of the ribbons."""
        return replace(
            self,
            holds=self.holds._take(rows),
            x=some_of(self.x, rows),
            near=some_of(self.near, rows),
            far=some_of(self.far, rows),
            color=self.color if self.color.ndim == 1 else self.color[rows],
            fade=self.fade if self.fade is None or self.fade.ndim == 1 else self.fade[rows],
            path=None if self.path is None else self.path[rows],
        )

    def in_unit_window(self) -> Holds:
        """The holds, with a y that runs from 0 at each one's `near` to 1 at its `far`."""
        holds, near, length = self.holds, self.near, self.far - self.near
        return holds.replace(y1=(holds.y1 - near) / length, y2=(holds.y2 - near) / length)


class Nib(NamedTuple):
    """A round one, at level 0 and at level 1."""

    widths: tuple[float, float]  # in pixels
    opacities: tuple[float, float]


@dataclass(frozen=True, eq=False, repr=False)
class Strokes:
    """Lines along the middles of holds that are seen flat, as thick whichever way they run.

    A hold of no height is a sideways bar. Rows of one path that meet are one line.
    """

    name: str
    view: View
    holds: Holds
    levels: Holds  # whose middles, from 0 to 1, set the nib at the same ratios
    nib: Nib
    x: Numbers  # as in Ribbons
    near: Numbers
    far: Numbers
    color: Floats  # straight RGBA, (4,)
    path: Ints
    lanes: Span | None = None


def rows_of_ends(item: Ribbons | Strokes) -> Floats:
    """The rows of each hold's head and tail, once it is cut to its `near` and `far`."""
    return item.view.row(np.clip([item.holds.y1, item.holds.y2], item.near, item.far))


class BurstStyle(NamedTuple):
    """What all the bursts of one view share. Heights and sizes are shares of `tap_height`."""

    view: View
    tap_height: float  # in pixels
    light_height: float
    light_opacity: float
    glow_height: float
    spark_size: float
    held_opacity: float


@dataclass(frozen=True, eq=False, repr=False)
class Bursts:
    """Hits: each a light on its lanes, a glow that rises, and SPARKS sparks."""

    name: str
    style: BurstStyle
    x: float  # of the view's origin lane
    left: Floats
    right: Floats
    depth: float
    fill: Floats  # RGB for each, where it is brightest
    rim: Floats  # and where it is faint
    age: Floats  # from 0 to 1
    is_held: Flags  # such a one has no light and does not fade, and its age goes round


Item: TypeAlias = Boxes | Text | Photo | Marks | Ribbons | Strokes | Bursts


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """Items from back to front, on an opaque background."""

    size: Size
    background: Color
    items: Sequence[Item]

    def named(self, name: str) -> list[Item]:
        """The items of one name."""
        return [item for item in self.items if item.name == name]

    def missing_characters(self) -> list[str]:
        """Those of its text that no font has."""
        texts = (item for item in self.items if isinstance(item, Text))
        return sorted({c for text in texts for c in text.face.fonts.lack("".join(text.texts))})
