"""render_frame and frames."""

import math
import numbers
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from PIL import Image

from .. import limits
from .._arrays import Floats, Pixels
from .._checks import finite
from ..charts.chart import Chart
from ..formats.load import ChartSource, as_chart
from ..gl.layer import Tile
from ..gl.tiles import still, stream
from ..options import DEFAULT_FPS, ClipOptions, FrameOptions
from ..output.pictures import deliver
from ..themes import THEMES
from .camera import Camera
from .scene import Scene
from .stage import stage_layers

_AFTER_LAST_NOTE = 1.5  # seconds


def draw_frames(chart: Chart, times: Iterable[float], options: FrameOptions) -> Iterator[Pixels]:
    """The frame at each time. The stage is drawn once, and copied under each."""
    camera, theme = Camera(chart, options), THEMES[options.theme]
    scene, whole = Scene(chart, camera, theme, options.font), Tile(0, 0, *options.size)
    stage = stage_layers(chart, camera, theme, options.font)

    backdrop = still(whole, theme.background, stage)
    yield from stream(options.size, ((backdrop, whole, scene.layers(float(now))) for now in times))


def frame_times(chart: Chart, options: ClipOptions, fps: float) -> Floats:
    """The time of each frame of a clip."""
    start = options.start or 0.0
    end = max(chart.time_range()[1], 0) + _AFTER_LAST_NOTE if options.end is None else options.end
    if options.bars:
        start, end = chart.timing.bar_seconds(options.bars)
    if not start < end:
        raise ValueError(f"the range is empty: it starts at {start:g} s and ends at {end:g} s")
    if end - start > limits.MAX_VIDEO_SECONDS:
        raise ValueError(
            f"the clip lasts {end - start:,.0f} s, past the limit of {limits.MAX_VIDEO_SECONDS}; "
            "choose a part with --start and --end"
        )
    return start + np.arange(max(math.ceil((end - start) * fps - 1e-6), 1)) / fps


def frames(chart: ChartSource, **options: Any) -> Iterator[Pixels]:
    """The frames of a clip, one at a time, as opaque (height, width, 4) uint8 arrays.

    >>> clip = hc.frames(hc.demo_chart(), start=13, end=14, fps=4, size=(320, 180))
    >>> [frame.shape for frame in clip]
    [(180, 320, 4), (180, 320, 4), (180, 320, 4), (180, 320, 4)]
    """
    settings = ClipOptions.of(options)
    chart = as_chart(chart, settings.format, mirror=settings.mirror)
    return draw_frames(chart, frame_times(chart, settings, settings.fps or DEFAULT_FPS), settings)


def render_frame(
    chart: ChartSource, out: Any = None, seconds: Any = None, **options: Any
) -> Image.Image | None:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` is as for `render_sheet`. The time may also come before it.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)
    """
    if isinstance(out, numbers.Real):
        out, seconds = seconds, out
    if seconds is None:
        raise TypeError("render_frame needs a time, as seconds=")
    if abs(finite("seconds", seconds)) > limits.MAX_SECONDS:
        raise ValueError(f"seconds must be a time within ±{limits.MAX_SECONDS:,.0f}, not {seconds}")
    settings = FrameOptions.of(options)
    chart = as_chart(chart, settings.format, mirror=settings.mirror)
    picture = draw_frames(chart, [seconds], settings)
    return deliver(out, settings.size, picture, chart.source, settings.font)
