"""Decodes audio files."""

import contextlib
import itertools
from collections.abc import Generator, Iterator
from typing import NamedTuple

import av
import av.container
import numpy as np

from .._files import InputFile
from .streams import RATE, Samples, as_samples

_PLAIN_FORMATS = "wav,mp3,ogg,flac,mov"  # FFmpeg reads M4A as mov
_LOWEST_RATE = 4000
_MOST_BAD_PACKETS = 8


class Recording(NamedTuple):
    """An audio file. One that a stranger chose may only be of a plain kind."""

    file: InputFile
    is_a_strangers: bool = False

    @contextlib.contextmanager
    def opened(self) -> Iterator[av.container.InputContainer]:
        """Raises ValueError if it is no audio file. A playlist can open no file or address."""
        options, kind = {"protocol_whitelist": "none"}, "an audio file"
        if self.is_a_strangers:
            options["format_whitelist"], kind = _PLAIN_FORMATS, "WAV, MP3, Ogg, FLAC or M4A"
        with contextlib.ExitStack() as stack:
            try:
                content = stack.enter_context(self.file.open())
                source = av.open(content, "r", options=options)
            except (av.FFmpegError, OSError) as error:
                raise ValueError(f"{self.file} is not {kind}: {error.strerror}") from None
            with source:
                if not source.streams.audio:
                    raise ValueError(f"{self.file} has no sound")
                yield source

    def _checked(self, frame: av.AudioFrame) -> av.AudioFrame:
        if frame.sample_rate < _LOWEST_RATE:  # each frame would grow a thousandfold
            raise ValueError(f"{self.file} has only {frame.sample_rate} samples a second")
        return frame

    def _frames(self) -> Iterator[av.AudioFrame]:
        """A few bad packets are passed over, as players do: tags and cuts leave them."""
        with self.opened() as source:
            failure, good, bad = None, 0, 0
            try:
                for packet in source.demux(audio=0):
                    try:
                        yield from map(self._checked, packet.decode())
                        good += bool(packet.size)
                    except av.FFmpegError as error:
                        failure, bad = error, bad + 1
                        if bad > _MOST_BAD_PACKETS:
                            raise
                if failure and not good:
                    raise failure
            except (av.FFmpegError, OSError) as error:
                raise ValueError(f"{self.file} is damaged: {error.strerror}") from None

    def blocks(self) -> Generator[Samples, None, None]:
        """The whole of it, in stereo at our rate. Raises ValueError where it is damaged."""

        def form(frame: av.AudioFrame) -> tuple[object, ...]:
            return frame.format.name, frame.layout.name, frame.sample_rate

        for _, frames in itertools.groupby(self._frames(), form):
            resampler = av.AudioResampler("fltp", "stereo", RATE)
            try:
                for frame in itertools.chain(frames, [None]):
                    for samples in map(as_samples, resampler.resample(frame)):
                        yield samples if np.isfinite(samples.sum()) else np.zeros_like(samples)
            except av.FFmpegError as error:
                raise ValueError(f"{self.file} cannot be resampled: {error.strerror}") from None

    def seconds(self, most: float) -> float:
        """Its length, or a little more than `most`. A header may only guess, so it is decoded."""
        total = 0.0
        for frame in self._frames():
            if (total := total + frame.samples / frame.sample_rate) > most:
                break
        return total
