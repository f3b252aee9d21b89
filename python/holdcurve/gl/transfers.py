"""Moves pixels within our own context.

moderngl holds the GIL while a software rasteriser finishes and copies, which would stall the thread
that encodes. So on Linux these calls go straight to OpenGL.
"""

import ctypes
import functools
from collections.abc import Iterable

import moderngl
import numpy as np

from .._arrays import Pixels
from .context import IS_NATIVE, LIBGL
from .layer import Region

# OpenGL's numbers.
_READ_FRAMEBUFFER, _DRAW_FRAMEBUFFER = 0x8CA8, 0x8CA9
_COLOR_BUFFER_BIT, _NEAREST, _RGBA, _UNSIGNED_BYTE = 0x4000, 0x2600, 0x1908, 0x1401


@functools.cache
def _gl() -> ctypes.CDLL:
    return ctypes.CDLL(LIBGL)


def copy(
    source: moderngl.Framebuffer, target: moderngl.Framebuffer, regions: Iterable[Region]
) -> None:
    """Copy at least these regions of one framebuffer to another of its size."""
    if IS_NATIVE:
        target.ctx.copy_framebuffer(target, source)
        return
    _gl().glBindFramebuffer(_READ_FRAMEBUFFER, source.glo)
    _gl().glBindFramebuffer(_DRAW_FRAMEBUFFER, target.glo)
    for left, row, width, height in regions:
        corners = left, row, left + width, row + height
        _gl().glBlitFramebuffer(*corners, *corners, _COLOR_BUFFER_BIT, _NEAREST)


def read(source: moderngl.Framebuffer, region: Region, *, ours: bool = True) -> Pixels:
    """A region as RGBA, in OpenGL's order of rows. A caller's context keeps its bindings."""
    pixels = np.empty((region.height, region.width, 4), np.uint8)
    if IS_NATIVE or not ours:
        source.read_into(pixels, region, components=4)
    else:
        _gl().glBindFramebuffer(_READ_FRAMEBUFFER, source.glo)
        _gl().glReadPixels(*region, _RGBA, _UNSIGNED_BYTE, ctypes.c_void_p(pixels.ctypes.data))
    return pixels
