"""Encodes frames, and sound, through PyAV."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import av.container
import av.filter
import numpy as np

from .. import _core
from ..gl.changes import Patch
from ..options import VideoOptions
from ..sound.streams import RATE, Samples, as_frame
from .containers import Container

_BT709, _LIMITED_RANGE = 1, 1  # FFmpeg's numbers
_AUDIO_BITS_A_SECOND = 192_000

_Converter = Callable[[list[Patch]], av.VideoFrame]


def _yuv_converter(width: int, height: int) -> _Converter:
    """Converts what has changed in our C. swscale is slower, and assumes BT.601."""
    frame = av.VideoFrame(width, height, "yuv420p")

    def convert(patches: list[Patch]) -> av.VideoFrame:
        frame.make_writable()  # a copy only if the encoder still holds the last one
        planes = [np.asarray(memoryview(p)).reshape(-1, p.line_size) for p in frame.planes]
        for left, top, rgba in patches:
            _core.to_yuv420(rgba, planes[0], planes[1], planes[2], left, top)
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
    numbers, rgba = itertools.count(), np.empty((height, width, 4), np.uint8)

    def convert(patches: list[Patch]) -> av.VideoFrame:
        for patch in patches:
            patch.paste_into(rgba)
        frame = av.VideoFrame.from_ndarray(rgba.copy(), format="rgba")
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

    def frame(self, number: int, patches: list[Patch]) -> av.VideoFrame:
        frame = self._convert(patches)
        frame.pts, frame.time_base = number, 1 / self._rate
        return frame


class _Sound:
    """The audio stream of a file."""

    def __init__(
        self,
        output: av.container.OutputContainer,
        container: Container,
        blocks: Iterator[Samples],
        quality: str,
    ) -> None:
        settings = (
            {"aac_coder": "fast"} if (container.audio_codec, quality) == ("aac", "fast") else {}
        )
        stream = output.add_stream(
            str(container.audio_codec),
            RATE,
            settings,
            layout="stereo",
            bit_rate=_AUDIO_BITS_A_SECOND,
        )
        self._stream, self._output, self._blocks = cast(av.AudioStream, stream), output, blocks
        self._written = 0  # samples

    def write_up_to(self, seconds: float) -> None:
        """Keep pace with the pictures."""
        while self._written < seconds * RATE and (block := next(self._blocks, None)) is not None:
            self._output.mux(self._stream.encode(as_frame(block, self._written)))
            self._written += block.shape[1]

    def finish(self) -> None:
        """Write the rest."""
        self.write_up_to(math.inf)
        self._output.mux(self._stream.encode(None))


def write_video(
    path: Path,
    container: Container,
    options: VideoOptions,
    fps: Fraction,
    frames: Iterable[list[Patch]],
    samples: Iterator[Samples] | None,
) -> None:
    """Write the frames, and the sound if there is any."""
    flags = {"movflags": "+faststart"} if container.format == "mp4" else {}
    # With its scheme, a name such as "http:x" is still a file's name.
    with av.open(f"file:{path}", "w", container.format, flags) as output:
        pictures = _Pictures(output, container, options, fps)
        sound = _Sound(output, container, samples, options.quality) if samples else None
        for number, patches in enumerate(frames):
            output.mux(pictures.stream.encode(pictures.frame(number, patches)))
            if sound:
                sound.write_up_to((number + 1) / float(fps))
        output.mux(pictures.stream.encode(None))
        if sound:
            sound.finish()
