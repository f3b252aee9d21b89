"""Moves whole pictures within our own context.

moderngl holds the GIL while a software rasteriser finishes and copies, which would stall the thread
that encodes. So on Linux these calls go straight to OpenGL.
"""

import ctypes
import functools

import moderngl
import numpy as np

from .._arrays import Pixels
from .context import IS_NATIVE, LIBGL

# OpenGL's numbers.
_READ_FRAMEBUFFER, _DRAW_FRAMEBUFFER = 0x8CA8, 0x8CA9
_COLOR_BUFFER_BIT, _NEAREST, _RGBA, _UNSIGNED_BYTE = 0x4000, 0x2600, 0x1908, 0x1401


@functools.cache
def _gl() -> ctypes.CDLL:
    return ctypes.CDLL(LIBGL)


def copy(source: moderngl.Framebuffer, target: moderngl.Framebuffer) -> None:
    """Copy one framebuffer to another of its size."""
    if IS_NATIVE:
        target.ctx.copy_framebuffer(target, source)
        return
    whole = 0, 0, *source.size
    _gl().glBindFramebuffer(_READ_FRAMEBUFFER, source.glo)
    _gl().glBindFramebuffer(_DRAW_FRAMEBUFFER, target.glo)
    _gl().glBlitFramebuffer(*whole, *whole, _COLOR_BUFFER_BIT, _NEAREST)


def read(source: moderngl.Framebuffer, *, ours: bool = True) -> Pixels:
    """The viewport as RGBA, in OpenGL's order of rows. A caller's context keeps its bindings."""
    port = source.viewport
    pixels = np.empty((port[3], port[2], 4), np.uint8)
    if IS_NATIVE or not ours:
        source.read_into(pixels, port, components=4)
    else:
        _gl().glBindFramebuffer(_READ_FRAMEBUFFER, source.glo)
        _gl().glReadPixels(*port, _RGBA, _UNSIGNED_BYTE, ctypes.c_void_p(pixels.ctypes.data))
    return pixels
