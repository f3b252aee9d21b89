"""Painter: draws layers in one moderngl context, and keeps what is worth reusing."""

from collections.abc import Iterable, Sequence
from typing import Any

import moderngl
import numpy as np

from .layer import Layer, Region, Stream, Texels, Tile, Uniforms
from .source import Shader, stage_source
from .stamps import in_pages

_MAX_PROGRAMS = 128
_MAX_TEXTURES = 16
_QUAD = np.array([0, 1, 2, 2, 1, 3], np.uint32)

_Releasable = moderngl.Buffer | moderngl.Program | moderngl.Texture | moderngl.VertexArray


def _check_size(what: str, width: int, height: int, limit: int) -> None:
    if max(width, height) > limit:
        raise ValueError(f"{what}{width}x{height} is past this OpenGL's limit of {limit} px")


class Painter:
    """The context must be current whenever a method runs."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        info = context.info
        self.max_size: int = min(info["GL_MAX_RENDERBUFFER_SIZE"], *info["GL_MAX_VIEWPORT_DIMS"])
        self.max_texture_size: int = info["GL_MAX_TEXTURE_SIZE"]
        self._buffers = [context.buffer(reserve=16, dynamic=True) for _ in range(2)]
        self._corners = context.buffer(reserve=16)
        self._arrays: dict[Shader, moderngl.VertexArray] = {}
        self._textures: dict[tuple[int, Region | None], tuple[Texels, moderngl.Texture]] = {}

    def release(self) -> None:
        """Free everything that this painter made."""
        for array in self._arrays.values():
            self._discard(array.program, array)
        for _, texture in self._textures.values():
            self._discard(texture)
        self._discard(*self._buffers, self._corners)
        self._arrays, self._buffers, self._textures = {}, [], {}

    def _discard(self, *objects: _Releasable) -> None:
        """A context that collects garbage fails on an object that was released by hand."""
        if self.context.gc_mode != "context_gc":
            for unwanted in objects:
                unwanted.release()

    def target(self, width: int, height: int) -> moderngl.Framebuffer:
        """A new RGBA framebuffer."""
        _check_size("", width, height, self.max_size)
        return self.context.framebuffer(self.context.renderbuffer((width, height)))

    def paint(
        self, target: moderngl.Framebuffer, layers: Iterable[Layer], tile: Tile, *, top_first: bool
    ) -> None:
        """Blend layers into the target's viewport, which shows `tile`.

        With `top_first` the picture is upside down, so that reading it back gives its top first.
        """
        x, y, *_ = port = target.viewport
        flip = -1 if top_first else 1
        origin = tile.left - x, tile.bottom + tile.height * top_first - y * flip
        placement: Uniforms = {"u_tile": (*origin, flip), "u_port": port}
        context: Any = self.context  # its stubs mistype the blend settings
        with context.scope(target, enable_only=moderngl.BLEND):
            context.blend_equation = moderngl.FUNC_ADD
            context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            for layer in layers:
                if len(layer):
                    context.enable_only(moderngl.NOTHING if layer.is_opaque else moderngl.BLEND)
                    for part in in_pages(layer, self.max_texture_size):
                        self._draw(part, placement)
            context.blend_func = moderngl.DEFAULT_BLENDING

    def _set_uniforms(self, program: moderngl.Program, uniforms: Uniforms) -> None:
        """A program remembers what it was last given, since most frames repeat that."""
        given: Uniforms = program.extra
        for name, value in uniforms.items():
            if given.get(name) != value and isinstance(
                uniform := program.get(name, None), moderngl.Uniform
            ):
                if isinstance(value, bytes):
                    uniform.write(value)
                else:
                    uniform.value = value
            given[name] = value

    def _draw(self, layer: Layer, placement: Uniforms) -> None:
        array = self._vertex_array(layer.shader, layer.streams)
        self._set_uniforms(array.program, placement | layer.uniforms)
        if layer.texture is not None:
            self._texture(layer.texture, layer.page).use(self.context.default_texture_unit)
        copies, quads, instances = 1, layer.quads, len(layer)
        if not layer.shader.is_instanced:
            copies, quads, instances = 4, len(layer), 1
        for buffer, (rows, _) in zip(self._buffers, layer.streams, strict=False):
            buffer.orphan(rows.nbytes * copies)
            buffer.write(rows if copies == 1 else rows.repeat(copies, axis=0))
        if self._corners.size < quads * _QUAD.nbytes:
            self._corners.orphan(quads * _QUAD.nbytes)
            self._corners.write(4 * np.arange(quads, dtype=np.uint32)[:, None] + _QUAD)
        array.render(moderngl.TRIANGLES, 6 * quads, instances=instances)

    def _vertex_array(self, shader: Shader, streams: Sequence[Stream]) -> moderngl.VertexArray:
        if shader not in self._arrays:
            if len(self._arrays) == _MAX_PROGRAMS:
                oldest = self._arrays.pop(next(iter(self._arrays)))
                self._discard(oldest.program, oldest)
            program = self.context.program(
                stage_source(shader, vertex=True), stage_source(shader, vertex=False)
            )
            program.extra = {}
            # The last unit is moderngl's scratch unit, so no caller's texture lives there.
            self._set_uniforms(program, {"u_texture": self.context.default_texture_unit})
            content = []
            for buffer, (_, layout) in zip(self._buffers, streams, strict=False):
                # The compiler drops attributes that a variant does not read.
                formats = (f"{n}f" if name in program else f"{n}x4" for name, n in layout)
                names = [name for name, _ in layout if name in program]
                content.append((buffer, " ".join(formats) + "/i" * shader.is_instanced, *names))
            self._arrays[shader] = self.context.vertex_array(program, content, self._corners)
        return self._arrays[shader]

    def _new_texture(self, texels: Texels, page: Region | None) -> moderngl.Texture:
        if page:
            texels = texels[page.row :, page.left :][: page.height, : page.width].copy()
        height, width, _ = texels.shape
        _check_size("a texture of ", width, height, self.max_texture_size)
        dtype = "f1" if texels.dtype == np.uint8 else "f4"
        texture = self.context.texture((width, height), 4, texels, dtype=dtype)
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def _texture(self, texels: Texels, page: Region | None) -> moderngl.Texture:
        """The texture of an array that never changes. Keeping the array keeps its id unique."""
        key = id(texels), page
        entry = self._textures.pop(key, None) or (texels, self._new_texture(texels, page))
        if len(self._textures) == _MAX_TEXTURES:
            _, least_recent = self._textures.pop(next(iter(self._textures)))
            self._discard(least_recent)
        self._textures[key] = entry
        return entry[1]
