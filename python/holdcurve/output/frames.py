"""render_frame and frames."""

import numbers
from collections.abc import Iterator

import numpy as np
from PIL import Image

from .. import limits
from .._arrays import Floats, Pixels
from .._checks import finite
from .._keywords import takes
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..gl import draw
from ..gl.changes import Patch
from ..options import DEFAULT_FPS, ClipOptions, FrameOptions
from ..picture.fonts import fonts_of
from ..picture.view import Size
from ..playback.budget import check_paint
from ..playback.scene import Scene
from ..playback.times import frame_times, from_zero
from .beside import OwnFile, own_jacket
from .containers import PICTURES
from .destinations import Destination, deliver, kind_for
from .inputs import ChartSource, chart_of, guard_of
from .notices import announce, font_warnings
from .photos import blurred_jacket, given_or_own, load_background
from .pictures import as_image, encode


def _behind_the_stage(
    options: FrameOptions, own: OwnFile
) -> tuple[Pixels | None, list[ChartWarning]]:
    size = Size(*options.size)
    if options.background is None:
        return given_or_own(options.jacket, own, lambda f: blurred_jacket(f, size, options.theme))
    return load_background(options.background, size) if options.background else None, []


class Film:
    """The frames of a chart at some sorted times. They are within the limits, but not yet drawn."""

    def __init__(self, chart: Chart, options: FrameOptions, times: Floats, jacket: OwnFile) -> None:
        behind, self.warnings = _behind_the_stage(options, jacket)
        self.scene, self.times = Scene(chart, options, fonts_of(options.font), behind), times
        self.warnings += font_warnings(self.scene.backdrop)
        check_paint(self.scene, times)

    def changes(self) -> Iterator[list[Patch]]:
        """Draw what each frame changes."""
        return draw.changes(self.scene.backdrop, map(self.scene.moving, map(float, self.times)))

    def frames(self) -> Iterator[Pixels]:
        """Draw each frame in turn."""
        return draw.frames(self.scene.camera.size, self.changes())


@takes(ClipOptions)
def frames(chart: ChartSource, **options: object) -> Iterator[Pixels]:
    """The frames of a clip, one at a time, as opaque (height, width, 4) uint8 arrays.

    >>> clip = hc.frames(hc.demo_chart(), start=13, end=14, fps=4, size=(320, 180))
    >>> [frame.shape for frame in clip]
    [(180, 320, 4), (180, 320, 4), (180, 320, 4), (180, 320, 4)]
    """
    settings = ClipOptions.of(options)
    chart = chart_of(chart, settings)
    times = frame_times(chart, settings, settings.fps or DEFAULT_FPS, from_zero(chart))
    film = Film(chart, settings, times, own_jacket(chart))
    announce(chart, film.warnings)
    return film.frames()


def _checked_time(seconds: object) -> float:
    if seconds is None:
        raise TypeError("render_frame needs a time, as seconds=")
    if abs(time := finite("seconds", seconds)) > limits.MAX_SECONDS:
        raise ValueError(f"seconds must be a time within ±{limits.MAX_SECONDS:,.0f}, not {seconds}")
    return time


@takes(FrameOptions)
def render_frame(
    chart: ChartSource,
    out: Destination = None,
    seconds: float | None = None,
    *,
    to: str | None = None,
    **options: object,
) -> Image.Image | bytes | None:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)
    """
    if isinstance(out, numbers.Real):
        out, seconds = seconds, out
    time, settings = _checked_time(seconds), FrameOptions.of(options)
    kind, chart = kind_for(out, to, PICTURES), chart_of(chart, settings)
    film = Film(chart, settings, np.array([time]), own_jacket(chart))
    announce(chart, film.warnings)
    size = film.scene.camera.size
    if kind is None:
        return as_image(size, film.frames())
    return deliver(
        out, lambda: encode(kind, size, film.frames()), lambda: guard_of(settings, chart)
    )
