"""Encodes frames, and music, through PyAV."""

import contextlib
import itertools
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import av.container
import av.filter
import numpy as np

from .. import _core
from .._arrays import Pixels
from ..options import VideoOptions
from .audio import RATE, Music
from .containers import Container

_BT709, _LIMITED_RANGE = 1, 1  # FFmpeg's numbers
_AUDIO_BITS_A_SECOND = 192_000

_Converter = Callable[[Pixels], av.VideoFrame]


def _yuv_converter(width: int, height: int) -> _Converter:
    """Converts in our C, and not by swscale, which is slower and assumes BT.601."""
    frame = av.VideoFrame(width, height, "yuv420p")

    def convert(rgba: Pixels) -> av.VideoFrame:
        frame.make_writable()  # a copy only if the encoder still holds the last one
        planes = (np.asarray(memoryview(p)).reshape(-1, p.line_size) for p in frame.planes)
        _core.to_yuv420(rgba, *planes)
        return frame

    return convert


def _gif_converter(width: int, height: int) -> _Converter:
    """Gives each frame its own palette, so that memory does not grow with the clip."""
    graph = av.filter.Graph()
    source = graph.add_buffer(
        width=width, height=height, format=av.VideoFormat("rgba"), time_base=Fraction(1)
    )
    split = graph.add("split")
    choose = graph.add("palettegen", "stats_mode=single")
    apply = graph.add("paletteuse", "new=1:dither=none")
    graph.link_nodes(source, split, apply, graph.add("buffersink"))
    split.link_to(choose, 1, 0)
    choose.link_to(apply, 0, 1)
    graph.configure()
    numbers = itertools.count()

    def convert(rgba: Pixels) -> av.VideoFrame:
        frame = av.VideoFrame.from_ndarray(rgba, format="rgba")
        frame.pts = next(numbers)
        graph.vpush(frame)
        return graph.vpull()

    return convert


class _Pictures:
    """The video stream of a file."""

    def __init__(
        self,
        output: av.container.OutputContainer,
        container: Container,
        options: VideoOptions,
        rate: Fraction,
    ) -> None:
        settings = dict(container.qualities.get(options.quality, {}))
        self.stream = cast(av.VideoStream, output.add_stream(container.video_codec, rate, settings))
        self._rate = rate
        codec = self.stream.codec_context
        codec.width, codec.height = options.size
        codec.thread_type = "FRAME"  # the encoder then works while the next frames are drawn
        if container.format == "gif":
            codec.pix_fmt = "pal8"
            self._convert = _gif_converter(*options.size)
        else:
            codec.pix_fmt, codec.color_range = "yuv420p", _LIMITED_RANGE
            codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
            self._convert = _yuv_converter(*options.size)

    def frame(self, number: int, rgba: Pixels) -> av.VideoFrame:
        frame = self._convert(rgba)
        frame.pts, frame.time_base = number, 1 / self._rate
        return frame


class _Sound:
    """The audio stream of a file."""

    def __init__(
        self, output: av.container.OutputContainer, codec: str, music: Music, rate: Fraction
    ) -> None:
        stream = output.add_stream(codec, RATE, layout="stereo", bit_rate=_AUDIO_BITS_A_SECOND)
        self.stream, self._music, self._rate = cast(av.AudioStream, stream), music, rate

    def frame(self, number: int) -> av.AudioFrame:
        """What is heard while a picture shows."""
        first, stop = (round(n * RATE / self._rate) for n in (number, number + 1))
        frame = av.AudioFrame.from_ndarray(self._music.read(stop - first), "fltp", "stereo")
        frame.sample_rate, frame.pts, frame.time_base = RATE, first, Fraction(1, RATE)
        return frame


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
    flags = {"movflags": "+faststart"} if container.format == "mp4" else {}
    with contextlib.ExitStack() as stack:
        music = options.audio and stack.enter_context(Music(options.audio, music_start))
        # With its scheme, a name such as "http:x" is still a file's name.
        output = stack.enter_context(av.open(f"file:{path}", "w", container.format, flags))
        pictures, sound = _Pictures(output, container, options, rate), None
        if music and container.audio_codec:
            sound = _Sound(output, container.audio_codec, music, rate)

        for number, rgba in enumerate(frames):
            output.mux(pictures.stream.encode(pictures.frame(number, rgba)))
            if sound:
                output.mux(sound.stream.encode(sound.frame(number)))
        output.mux(pictures.stream.encode(None))
        if sound:
            output.mux(sound.stream.encode(None))
