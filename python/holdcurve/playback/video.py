"""render_video."""

import base64
import os
import tempfile
from pathlib import Path
from typing import Any

from ..formats.load import ChartSource, as_chart
from ..options import VideoOptions
from ..output.atomic import replacing
from ..output.containers import Container, container_for
from ..output.progress import counted
from .frames import draw_frames, frame_times

_MOST_EMBEDDED_BYTES = 50 * 2**20


class Clip:
    """A written video. It is a path to `open` and its like, and a notebook plays it."""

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
        source = (
            f"data:{self._media_type};base64,{base64.b64encode(self.path.read_bytes()).decode()}"
        )
        if self._media_type.startswith("image"):
            return f'<img src="{source}">'
        return f'<video controls loop style="max-width:100%" src="{source}"></video>'


def render_video(
    chart: ChartSource,
    out: str | os.PathLike[str] | None = None,
    *,
    progress: bool | None = None,
    **options: Any,
) -> Clip:
    """Write a clip of the chart as it plays: MP4, WebM or GIF, by the ending of `out`.

    Without `out` it is a temporary MP4 that lasts as long as the returned Clip. The progress bar
    shows on a terminal, unless `progress` says otherwise. docs/rendering.md lists the options.

    >>> hc.render_video(hc.demo_chart(), bars=(8, 9), size=(320, 180), fps=30).frames
    48
    """
    settings = VideoOptions.of(options)
    folder = tempfile.TemporaryDirectory() if out is None else None
    path = Path(folder.name, "clip.mp4") if folder else Path(out or "")
    container = container_for(path, settings)
    chart = as_chart(chart, settings.format, mirror=settings.mirror)
    fps = settings.fps or container.usual_fps
    times = frame_times(chart, settings, fps)
    from ..output.video import write_video  # container_for has checked that PyAV is there

    with (
        replacing(path, chart.source, *settings.files().values()) as draft,
        counted(draw_frames(chart, times, settings), len(times), "frame", progress) as bar,
    ):
        write_video(draft, container, bar, settings, fps, times[0] - chart.meta.audio_offset)
    clip = Clip(path, container, len(times))
    clip._folder = folder
    return clip
