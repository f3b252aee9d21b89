"""The kinds of video file, and the encoder settings of each quality."""

from pathlib import Path
from typing import NamedTuple

from .._extras import optional_module
from ..options import VideoOptions

_FASTEST_GIF = 50  # browsers slow down anything faster


class Container(NamedTuple):
    """A file format with its codecs, in FFmpeg's names."""

    format: str
    media_type: str
    video_codec: str
    audio_codec: str | None
    usual_fps: float
    qualities: dict[str, dict[str, str]]


def _x264(preset: str, crf: int) -> dict[str, str]:
    return {"preset": preset, "crf": str(crf)}


def _vp9(deadline: str, speed: int, crf: int) -> dict[str, str]:
    return {"deadline": deadline, "cpu-used": str(speed), "crf": str(crf), "b": "0", "row-mt": "1"}


CONTAINERS = {
    ".mp4": Container(
        *("mp4", "video/mp4", "libx264", "aac", 60),
        {"fast": _x264("ultrafast", 23), "good": _x264("veryfast", 20), "best": _x264("slow", 16)},
    ),
    ".webm": Container(
        *("webm", "video/webm", "libvpx-vp9", "libopus", 60),
        {"fast": _vp9("realtime", 8, 34), "good": _vp9("good", 5, 30), "best": _vp9("good", 2, 22)},
    ),
    ".gif": Container("gif", "image/gif", "gif", None, 25, {}),
}


def container_for(path: Path, options: VideoOptions) -> Container:
    """The container that a name ends in, if it can be written here with these options."""
    container = CONTAINERS.get(path.suffix.lower())
    if container is None:
        raise ValueError(f"a video's name must end in {', '.join(CONTAINERS)}: {path}")
    if options.audio and not container.audio_codec:
        raise ValueError("a GIF has no sound; write an MP4 or a WebM, or leave out the audio")
    if container.format == "gif" and (options.fps or 0) > _FASTEST_GIF:
        raise ValueError(f"a GIF plays at most {_FASTEST_GIF} frames a second, not {options.fps:g}")
    optional_module("av", "video")
    return container
