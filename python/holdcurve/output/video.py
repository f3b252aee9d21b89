"""render_video."""

import base64
import os
import tempfile
from fractions import Fraction
from pathlib import Path
from typing import IO

from .._arrays import Floats
from .._keywords import takes
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..options import VideoOptions
from ..playback.times import around, frame_times
from .atomic import replacing
from .beside import OwnFile, own_jacket, own_music
from .containers import CONTAINERS, Container, container_for, wants_own_music
from .destinations import Destination, kind_for, write_all
from .frames import Film
from .inputs import ChartSource, chart_of, guard_of
from .notices import announce
from .progress import counted

_MOST_EMBEDDED_BYTES = 50 * 2**20


class Clip:
    """A written video, with its `path`, its count of `frames`, and the chart's time at its `start`.

    It is itself a path to `open` and its like, and a notebook plays it.
    """

    def __init__(self, path: Path, container: Container, times: Floats) -> None:
        self.path, self._media_type = path, container.media_type
        self.frames, self.start = len(times), float(times[0])
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"<Clip {self.path.name!r}: {self.frames} frames>"

    def _repr_html_(self) -> str | None:
        if self.path.stat().st_size > _MOST_EMBEDDED_BYTES:
            return None
        content = base64.b64encode(self.path.read_bytes()).decode()
        source = f"data:{self._media_type};base64,{content}"
        if self._media_type.startswith("image"):
            return f'<img src="{source}">'
        return f'<video controls loop style="max-width:100%" src="{source}"></video>'


class Video:
    """A Film and its sound, which are within the limits but not yet encoded."""

    def __init__(
        self,
        chart: Chart,
        options: VideoOptions,
        container: Container,
        jacket: OwnFile,
        music: OwnFile,
    ) -> None:
        from .soundtrack import Soundtrack  # container_for has checked that PyAV is there

        self._options, self._container = options, container
        self._fps = Fraction(options.fps or container.usual_fps).limit_denominator(1001)
        self._sound = Soundtrack(chart, options, music) if container.audio_codec else None
        usual = around(chart, options, self._sound.music_span if self._sound else None)
        self.times = frame_times(chart, options, float(self._fps), usual)
        self._film = Film(chart, options, self.times, jacket)

    @property
    def warnings(self) -> list[ChartWarning]:
        """What it lacks. Damage late in the chart's own music shows only as it is written."""
        return self._film.warnings + (self._sound.warnings if self._sound else [])

    def write(self, path: Path, progress: bool | None) -> None:
        """Draw and encode every frame."""
        from .encoder import write_video

        seconds = len(self.times) / float(self._fps)
        samples = None
        if self._sound and not self._sound.is_silent:
            samples = self._sound.blocks(float(self.times[0]), seconds)
        with counted(self._film.changes(), len(self.times), "frame", progress) as frames:
            write_video(path, self._container, self._options, self._fps, frames, samples)


def _copy(path: Path, out: IO[bytes]) -> None:
    with path.open("rb") as file:
        while part := file.read(2**20):
            write_all(out, part)


@takes(VideoOptions)
def render_video(
    chart: ChartSource,
    out: Destination = None,
    *,
    to: str | None = None,
    progress: bool | None = None,
    **options: object,
) -> Clip:
    """Write a clip of the chart as it plays, with its music and hit sounds.

    `out` is a path or a binary file. `to`, or else the ending of its name, picks `mp4`, `webm` or
    `gif`. Unless `out` is a path, the returned Clip has a temporary file that lasts as long as it
    does. The progress bar shows on a terminal, unless `progress` says otherwise.

    >>> hc.render_video(hc.demo_chart(), bars=(8, 9), size=(320, 180), fps=30).frames
    48
    """
    settings = VideoOptions.of(options)
    suffix = kind_for(out, to, {ending: ending for ending in CONTAINERS}, "video") or ".mp4"
    container, chart = container_for(suffix, settings), chart_of(chart, settings)
    music = own_music(chart) if wants_own_music(settings, container) else OwnFile()
    video = Video(chart, settings, container, own_jacket(chart), music)
    announce(chart, early := video.warnings)

    if isinstance(out, str | os.PathLike):
        clip = Clip(Path(out), container, video.times)
    else:  # an MP4 gets its index moved to the front, which takes a real file
        folder = tempfile.TemporaryDirectory(prefix="holdcurve-")
        clip = Clip(Path(folder.name, f"clip{suffix}"), container, video.times)
        clip._folder = folder
    with replacing(clip.path, guard_of(settings, chart)) as draft:
        video.write(draft, progress)
    if out is not None and not isinstance(out, str | os.PathLike):
        _copy(clip.path, out)
    announce(chart, video.warnings[len(early) :])
    return clip
