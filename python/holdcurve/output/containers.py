"""The kinds of file that can be written, by their endings."""

from collections.abc import Collection
from typing import NamedTuple

from .._extras import optional_module
from ..options import DEFAULT_FPS, GIF_FPS, VideoOptions

_FASTEST_GIF = 50  # browsers slow down anything faster


PICTURES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
SHEETS = PICTURES | {".svg": "SVG"}


def suffix_of(to: str, suffixes: Collection[str]) -> str:
    """The ending that `to=` stands for."""
    if not isinstance(to, str) or (suffix := "." + to.lower().removeprefix(".")) not in suffixes:
        kinds = ", ".join(known[1:] for known in suffixes)
        raise ValueError(f"to must be one of {kinds}; not {to!r:.60}")
    return suffix


class Container(NamedTuple):
    """A file format with its codecs, in FFmpeg's names."""

    format: str
    media_type: str
    video_codec: str
    audio_codec: str | None
    qualities: dict[str, dict[str, str]]
    usual_fps: float = DEFAULT_FPS


def _x264(preset: str, crf: int) -> dict[str, str]:
    return {"preset": preset, "crf": str(crf)}


def _vp9(deadline: str, speed: int, crf: int) -> dict[str, str]:
    return {"deadline": deadline, "cpu-used": str(speed), "crf": str(crf), "b": "0", "row-mt": "1"}


CONTAINERS = {
    ".mp4": Container(
        format="mp4",
        media_type="video/mp4",
        video_codec="libx264",
        audio_codec="aac",
        qualities={
            "fast": _x264("ultrafast", 23),
            "good": _x264("veryfast", 20),
            "best": _x264("slow", 16),
        },
    ),
    ".webm": Container(
        format="webm",
        media_type="video/webm",
        video_codec="libvpx-vp9",
        audio_codec="libopus",
        qualities={
            "fast": _vp9("realtime", 8, 34),
            "good": _vp9("good", 5, 30),
            "best": _vp9("good", 2, 22),
        },
    ),
    ".gif": Container("gif", "image/gif", "gif", None, {}, GIF_FPS),
}


def container_for(suffix: str, options: VideoOptions) -> Container:
    """The container of an ending, if it can be written here with these options."""
    container = CONTAINERS[suffix]
    if (options.audio or isinstance(options.hit_sounds, tuple)) and not container.audio_codec:
        raise ValueError("a GIF has no sound; write an MP4 or a WebM, or leave out the audio")
    if container.format == "gif" and (options.fps or 0) > _FASTEST_GIF:
        raise ValueError(f"a GIF plays at most {_FASTEST_GIF} frames a second, not {options.fps:g}")
    optional_module("av", "video")
    return container


def wants_own_music(options: VideoOptions, container: Container) -> bool:
    """Whether the music that a chart names would be played."""
    return options.audio is None and container.audio_codec is not None
