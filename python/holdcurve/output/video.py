"""Encodes frames, and music, through PyAV."""

import contextlib
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import av.filter
import numpy as np

from .. import _core
from .._arrays import Pixels
from ..options import VideoOptions
from .audio import RATE, Music
from .containers import Container

_BT709, _LIMITED_RANGE = 1, 1  # FFmpeg's numbers


def _yuv_converter(size: tuple[int, int]) -> Callable[[Pixels], av.VideoFrame]:
    """Converts in our C, and not by swscale, which is slower and assumes BT.601."""
    frame = av.VideoFrame(*size, "yuv420p")

    def convert(rgba: Pixels) -> av.VideoFrame:
        frame.make_writable()  # a copy only if the encoder still holds the last one
        planes: Any = frame.planes
        _core.to_yuv420(
            rgba, *(np.frombuffer(p, np.uint8).reshape(-1, p.line_size) for p in planes)
        )
        return frame

    return convert


def _gif_converter(size: tuple[int, int]) -> Callable[[Pixels], av.VideoFrame]:
    """Gives each frame its own palette, so that memory does not grow with the clip."""
    graph = av.filter.Graph()
    source = graph.add_buffer(
        width=size[0], height=size[1], format=av.VideoFormat("rgba"), time_base=Fraction(1)
    )
    split = graph.add("split")
    choose = graph.add("palettegen", "stats_mode=single")
    apply = graph.add("paletteuse", "new=1:dither=none")
    graph.link_nodes(source, split, apply, graph.add("buffersink"))
    split.link_to(choose, 1, 0)
    choose.link_to(apply, 0, 1)
    graph.configure()
    numbers = iter(range(2**31))

    def convert(rgba: Pixels) -> av.VideoFrame:
        frame = av.VideoFrame.from_ndarray(rgba, format="rgba")
        frame.pts = next(numbers)
        graph.vpush(frame)
        return graph.vpull()

    return convert


def _video_stream(output: Any, container: Container, options: VideoOptions, rate: Fraction) -> Any:
    stream = output.add_stream(
        container.video_codec, rate, dict(container.qualities.get(options.quality, {}))
    )
    codec = stream.codec_context
    codec.width, codec.height = options.size
    codec.thread_type = "FRAME"  # the encoder then works while the next frames are drawn
    if container.format == "gif":
        codec.pix_fmt = "pal8"
    else:
        codec.pix_fmt, codec.color_range = "yuv420p", _LIMITED_RANGE
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
    return stream


def write_video(
    path: Path,
    container: Container,
    frames: Iterable[Pixels],
    options: VideoOptions,
    fps: float,
    music_start: float,
) -> None:
    """Write the frames. The first one sounds `music_start` seconds into the audio file, if any."""
    rate = Fraction(fps).limit_denominator(1001)
    convert = (_gif_converter if container.format == "gif" else _yuv_converter)(options.size)
    with contextlib.ExitStack() as stack:
        audio_file = options.audio and stack.enter_context(Path(options.audio).open("rb"))
        music = Music(audio_file, music_start) if audio_file else None
        flags = {"movflags": "+faststart"} if container.format == "mp4" else {}
        # With its scheme, a name such as "http:x" is still a file's name.
        output: Any = stack.enter_context(av.open(f"file:{path}", "w", container.format, flags))
        video = _video_stream(output, container, options, rate)
        audio: Any = music and output.add_stream(
            container.audio_codec, RATE, layout="stereo", bit_rate=192_000
        )

        for number, rgba in enumerate(frames):
            frame = convert(rgba)
            frame.pts, frame.time_base = number, 1 / rate
            output.mux(video.encode(frame))
            if music:
                first, last = (round(n * RATE / rate) for n in (number, number + 1))
                sound = av.AudioFrame.from_ndarray(music.read(last - first), "fltp", "stereo")
                sound.sample_rate, sound.pts, sound.time_base = RATE, first, Fraction(1, RATE)
                output.mux(audio.encode(sound))
        for stream in output.streams:
            output.mux(stream.encode(None))
