"""render_video."""

import base64
import tempfile
from pathlib import Path

from .._files import FilePath
from .._keywords import takes
from ..charts.chart import Chart
from ..options import VideoOptions
from ..playback.times import frame_times
from .atomic import replacing
from .containers import Container, container_for
from .frames import Film
from .inputs import ChartSource, chart_of, guard_of
from .notices import announce
from .progress import counted

_MOST_EMBEDDED_BYTES = 50 * 2**20


class Clip:
    """A written video, with its `path` and its count of `frames`.

    It is itself a path to `open` and its like, and a notebook plays it.
    """

    def __init__(self, path: Path, container: Container, frames: int) -> None:
        self.path, self.frames, self._media_type = path, frames, container.media_type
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


class Video(Film):
    """A Film that is to be encoded."""

    def __init__(self, chart: Chart, options: VideoOptions, container: Container) -> None:
        from .encoder import write_video  # container_for has checked that PyAV is there

        self._encode, self._options, self._container = write_video, options, container
        self._fps = options.fps or container.usual_fps
        super().__init__(chart, options, frame_times(chart, options, self._fps))

    def write(self, path: Path, progress: bool | None) -> None:
        """Draw and encode every frame."""
        music_start = self.times[0] - self.scene.chart.meta.audio_offset
        with counted(self.frames(), len(self.times), "frame", progress) as frames:
            self._encode(path, self._container, frames, self._options, self._fps, music_start)


@takes(VideoOptions)
def render_video(
    chart: ChartSource,
    out: FilePath | None = None,
    *,
    progress: bool | None = None,
    **options: object,
) -> Clip:
    """Write a clip of the chart as it plays: MP4, WebM or GIF, by the ending of `out`.

    Without `out` it is a temporary MP4 that lasts as long as the returned Clip. The progress bar
    shows on a terminal, unless `progress` says otherwise.

    >>> hc.render_video(hc.demo_chart(), bars=(8, 9), size=(320, 180), fps=30).frames
    48
    """
    settings = VideoOptions.of(options)
    folder = tempfile.TemporaryDirectory() if out is None else None
    path = Path(folder.name, "clip.mp4") if folder else Path(out or "")
    container = container_for(path, settings)
    chart = chart_of(chart, settings)
    video = Video(chart, settings, container)
    announce(chart, video.warnings)
    with replacing(path, guard_of(settings, chart)) as draft:
        video.write(draft, progress)
    clip = Clip(path, container, len(video.times))
    clip._folder = folder
    return clip
