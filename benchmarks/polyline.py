"""The honest baseline: holds as straight pieces, with the same exact-area edges as ours.

Each hold is flattened once, ahead of time, into as few pieces as keep it within 0.05 px. A frame
then only picks the pieces in view, uploads them and draws them.
"""

import moderngl
import numpy as np

import holdcurve as hc

ERROR = 0.05  # pixels

VERTEX = """#version 330
uniform vec2 size;
in vec4 sides; // left and right at the bottom, then at the top
in vec2 rows;
flat out vec4 line; // both edges at row 0, and their slopes
void main() {
    vec2 slopes = (sides.zw - sides.xy) / (rows.y - rows.x), whole = ceil(rows - 0.5);
    line = vec4(sides.xy - slopes * rows.x, slopes);
    float y = (gl_VertexID & 2) == 0 ? whole.x : whole.y;
    vec2 x = line.xy + slopes * y + vec2(-1, 1) * (0.5 + 0.5 * abs(slopes));
    gl_Position = vec4(vec2((gl_VertexID & 1) == 0 ? x.x : x.y, y) / size * 2.0 - 1.0, 0, 1);
}"""
FRAGMENT = """#version 330
uniform vec4 color;
flat in vec4 line;
out vec4 result;
void main() {
    vec2 middle = line.xy + line.zw * gl_FragCoord.y - gl_FragCoord.x + 0.5;
    vec2 run = max(abs(line.zw), 1e-3), low = middle - 0.5 * run, high = middle + 0.5 * run;
    vec2 a = clamp(low, 0.0, 1.0), b = clamp(high, 0.0, 1.0);
    vec2 area = (0.5 * (b - a) * (b + a) + max(high - max(low, 1.0), 0.0)) / run;
    result = color * (area.y - area.x);
}"""


class PolylineRenderer:
    """Draws one Holds, whose x is in pixels times `lane`, into the bound framebuffer."""

    def __init__(self, ctx: moderngl.Context, holds: hc.Holds, lane: float) -> None:
        travel = lane * np.maximum(abs(holds.left2 - holds.left1), abs(holds.right2 - holds.right1))
        pieces = []
        for i, ease in enumerate(holds.left_ease):
            t, eased = ease.flatten(ERROR / max(travel[i], ERROR))
            ends = ((holds.left1, holds.left2), (holds.right1, holds.right2))
            left, right = (lane * (a[i] + (b[i] - a[i]) * eased) for a, b in ends)
            y = holds.y1[i] + (holds.y2[i] - holds.y1[i]) * t
            pieces.append(
                np.column_stack([left[:-1], right[:-1], left[1:], right[1:], y[:-1], y[1:]])
            )
        table = np.concatenate(pieces)
        self._sides, self._y = table[:, :4].astype(np.float32), table[:, 4:].T.copy()
        self._ctx, self._buffer = ctx, ctx.buffer(reserve=4, dynamic=True)
        self._program = ctx.program(VERTEX, FRAGMENT)
        self._array = ctx.vertex_array(self._program, [(self._buffer, "4f 2f/i", "sides", "rows")])
        self.uploaded = 0

    def draw(self, bottom: float, top: float, color: tuple[float, float, float, float]) -> None:
        """Draw the window."""
        size = self._ctx.viewport[2:]
        seen = np.flatnonzero((self._y[1] > bottom) & (self._y[0] < top))
        data = np.empty((len(seen), 6), np.float32)
        data[:, :4] = self._sides.take(seen, axis=0)
        data[:, 4:] = (self._y.take(seen, axis=1).T - bottom) * (size[1] / (top - bottom))
        self._buffer.orphan(data.nbytes)
        self._buffer.write(data)
        self._program["size"] = size
        self._program["color"] = (*(channel * color[3] for channel in color[:3]), color[3])
        self._ctx.enable(moderngl.BLEND)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._array.render(moderngl.TRIANGLE_STRIP, 4, instances=len(data))
        self.uploaded = data.nbytes
