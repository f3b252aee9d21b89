"""Renderer: draws holds into a picture of its own, or into a caller's framebuffer."""

import operator
from collections.abc import Callable, Iterator
from typing import Self, TypeVar

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._arrays import Floats, Ints, Pixels
from .._checks import floats, pair
from ..holds.holds import Holds, Packed
from ..holds.ranges import Window, check_window
from ..picture.items import Ribbons
from ..picture.view import View
from . import context, transfers
from .layer import Layer, Region, Tile
from .painter import Painter
from .precision import are_exact, are_near, come_from_afar, have_coarse_easings
from .records import Records, cut
from .ribbons import Looks, record_layers, sliced_layers

_Result = TypeVar("_Result")


def _fractions(name: str, values: ArrayLike, *sizes: int) -> Floats:
    array = floats(name, values)
    if array.ndim not in (1, 2) or array.shape[-1] not in sizes:
        raise ValueError(
            f"{name} must have shape ({sizes[0]},) or (n, {sizes[0]}), not {array.shape}"
        )
    if array.size and not (array.min() >= 0 and array.max() <= 1):
        raise ValueError(f"{name} must lie in [0, 1], not in [{array.min()}, {array.max()}]")
    return array


def _rgba(color: ArrayLike) -> Floats:
    array = _fractions("color", color, 4, 3)
    return array if array.shape[-1] == 4 else np.insert(array, 3, 1, axis=-1)


def _for_rows(name: str, values: Floats, index: Ints, count: int | None) -> Floats:
    """One value for all, or the visible holds' values. A Packed does not know its source's size."""
    if values.ndim == 1 or (count is None and len(values) == len(index)):
        return values
    if len(values) != count and (count is not None or len(values) <= index.max(initial=-1)):
        raise ValueError(f"{name} has {len(values)} rows, but needs one for each hold")
    return values.take(index, axis=0)


def _window(holds: Holds | Packed, y: tuple[float, float] | None) -> Window:
    if isinstance(holds, Packed):
        if y is not None and pair("y", y) != holds.window:
            raise ValueError(f"these holds were packed for y={tuple(holds.window)}, not y={y}")
        return holds.window
    if not isinstance(holds, Holds):
        raise TypeError(f"draw takes a Holds or a Packed, not {type(holds).__name__}")
    if y is None:
        raise TypeError("draw needs the window, as y=(bottom, top)")
    return check_window(*pair("y", y))


def _in_float64(holds: Holds | Packed, window: Window, looks: Looks, width: int) -> Iterator[Layer]:
    """The layers of the visible holds, by way of Ribbons."""
    visible = holds.unpack() if isinstance(holds, Packed) else holds[holds.visible(*window)]
    fractions = (np.array([visible.y1, visible.y2]) - window.bottom) / (window.top - window.bottom)
    y1, y2 = fractions * looks.length
    in_rows = visible.replace(y1=y1, y2=y2)
    ribbons = Ribbons("holds", looks.view, in_rows, 0, 0, looks.length, looks.color, looks.fade)
    is_sliced = have_coarse_easings(visible) | come_from_afar(visible, looks.view, width)
    return sliced_layers(ribbons, is_sliced)


class Renderer:
    """Draws holds with exact-area antialiasing, headless unless it is given a context.

    With `ctx`, it draws into the viewport of that moderngl context's bound framebuffer, with
    premultiplied alpha, and leaves the blend function at moderngl's default.

    >>> holds = hc.Holds(y1=0, y2=1, left1=0, left2=8, right1=4, right2=12, left_ease="in_sine")
    >>> with hc.Renderer(120, 200) as r:
    ...     r.draw(holds, x=(0, 12), y=(0, 1), color=(1, 0, 0, 1))
    ...     r.read()[-1, 20].tolist()
    [255, 0, 0, 255]
    """

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        *,
        ctx: moderngl.Context | None = None,
    ) -> None:
        self._closed = False
        self._guest: Painter | None = None
        self._own: moderngl.Framebuffer | None = None
        if ctx is not None:
            ctx.__enter__()
            self._guest = Painter(ctx)
            return
        if width is None or height is None:
            raise TypeError("Renderer needs a width and a height, or ctx=")
        size = operator.index(width), operator.index(height)
        if min(size) < 1:
            raise ValueError(f"width and height must be positive, not {width}x{height}")
        self._own = context.run(lambda painter: painter.target(*size))
        self.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the picture. Closing again does nothing."""
        was_open, self._closed, self._own = not self._closed, True, None
        if was_open and self._guest:
            self._guest.context.__enter__()
            self._guest.release()
        elif was_open:
            context.run(lambda painter: painter.context.gc())

    def _target(self) -> moderngl.Framebuffer:
        if self._closed:
            raise ValueError("this Renderer is closed")
        target = self._guest.context.fbo if self._guest else self._own
        if target is None:
            raise ValueError("ctx has no framebuffer bound; call use() on one first")
        return target

    def _run(self, job: Callable[[Painter], _Result]) -> _Result:
        if self._guest is None:
            return context.run(job)
        self._guest.context.__enter__()
        return job(self._guest)

    def clear(self, color: ArrayLike = (0, 0, 0, 0)) -> None:
        """Fill the picture with one RGB or RGBA colour; by default, with nothing."""
        target, rgba = self._target(), _rgba(color)
        if rgba.ndim != 1:
            raise ValueError(f"color must be one colour, not shape {rgba.shape}")
        red, green, blue = rgba[:3] * rgba[3]
        self._run(lambda _: target.clear(red, green, blue, rgba[3]))

    def draw(
        self,
        holds: Holds | Packed,
        x: tuple[float, float] = (0, 12),
        y: tuple[float, float] | None = None,
        color: ArrayLike = (1, 1, 1, 1),
        *,
        fade: ArrayLike | None = None,
    ) -> None:
        """Draw holds over the picture, in row order.

        `x` is the lanes at the left and right border, and `y` the (bottom, top) window, which a
        Packed brings with it. `color` is straight RGB or RGBA in [0, 1], and `fade` the opacity
        at ratios 0 and 1; each is one for all, or one for each hold.
        """
        target = self._target()
        left, right = pair("x", x)
        if left == right:
            raise ValueError(f"x is empty: both borders are at lane {left}")
        window = _window(holds, y)
        if isinstance(holds, Packed):
            records, count = Records(holds.data, holds.index, holds.eases, holds.grid), None
        else:
            records, count = cut(holds, window), len(holds)

        _, _, width, height = target.viewport
        colors = _for_rows("color", _rgba(color), records.source, count)
        looks = Looks(View(left, width / (right - left)), colors, x=0, near=0, length=height)
        if fade is not None:
            fades = _for_rows("fade", _fractions("fade", fade, 2), records.source, count)
            looks = looks._replace(fade=fades)
        if are_near(records, looks.view) and are_exact(records.eases):
            layers = iter(record_layers(records, looks))
        else:
            layers = _in_float64(holds, window, looks, width)
        tile = Tile(0, 0, width, height)
        self._run(lambda painter: painter.paint(target, layers, tile, top_first=not self._guest))

    def read(self) -> Pixels:
        """The picture as (height, width, 4) uint8 with straight alpha, row 0 at the top."""
        target = self._target()
        pixels = self._run(
            lambda _: transfers.read(target, Region(*target.viewport), ours=not self._guest)
        )
        _core.unpremultiply(pixels)
        return pixels[::-1].copy() if self._guest else pixels
