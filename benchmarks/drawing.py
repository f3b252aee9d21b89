"""A 1080p frame of holds (clip, pack, upload, draw) beside a polyline renderer."""

from collections.abc import Callable, Iterator
from functools import partial

import moderngl
import numpy as np

import holdcurve as hc

from .measure import race, speedup
from .polyline import PolylineRenderer

SIZE, LANES, COLOR = (1920, 1080), 24, (0.4, 1.0, 0.7, 0.5)
SCENES = (  # label, holds, height in screens, width and furthest travel in lanes, targets
    ("20 large holds", 20, (0.6, 2.0), 2.5, 6, (1, 1)),
    ("10,000 small holds", 10_000, (0.02, 0.04), 0.125, 0.375, (1.3, 1.8)),
)
EASES = {
    "sine and quad": ["in_sine", "out_sine", "in_quad", "in_out_quad"],
    "elastic": ["cocos.elastic_out"],
}


def run() -> Iterator[str]:
    """The rows."""
    ctx = moderngl.create_context(
        standalone=True, backend="egl", libgl="libGL.so.1", libegl="libEGL.so.1"
    )
    target = ctx.simple_framebuffer(SIZE)
    target.use()

    def frame(draw: Callable[[], None]) -> None:
        target.clear()
        draw()
        ctx.finish()

    with hc.Renderer(ctx=ctx) as renderer:
        for label, n, heights, width, travel, goals in SCENES:
            for (kind, names), goal in zip(EASES.items(), goals, strict=True):
                rng = np.random.default_rng(n)
                height, x1 = (
                    rng.uniform(*heights, n),
                    np.rint(rng.uniform(travel, 21 - travel, n) * 16) / 16,
                )
                x2 = x1 + np.rint(rng.uniform(-travel, travel, n) * 16) / 16
                y1 = rng.random(n) - height / 2
                sides = {"left1": x1, "left2": x2, "right1": x1 + width, "right2": x2 + width}
                holds = hc.Holds(y1=y1, y2=y1 + height, **sides, left_ease=rng.choice(names, n))
                peer = PolylineRenderer(ctx, holds, SIZE[0] / LANES)
                calls = [
                    partial(frame, partial(renderer.draw, holds, (0, LANES), (0, 1), COLOR)),
                    partial(frame, partial(peer.draw, 0, 1, COLOR)),
                ]
                a, b = (call() or renderer.read()[..., 3].astype(float) for call in calls)
                if np.abs(a - b).mean() > 3:
                    raise AssertionError("the two renderers drew different pictures")
                mine, theirs = race(*calls, rounds=15)
                uploads = f"{holds.pack(0, 1).data.nbytes:,} B against {peer.uploaded:,}"
                yield speedup(f"{label}, {kind} ({uploads})", mine, "polyline", theirs, goal)
    ctx.__exit__(None, None, None)
