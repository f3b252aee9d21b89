"""A stretch of a music file, as stereo samples."""

import contextlib
import itertools
from collections.abc import Iterator
from typing import Self

import av
import numpy as np
from numpy.typing import NDArray

from .._files import InputFile

RATE = 48000

Samples = NDArray[np.float32]

_NO_SAMPLES = np.zeros((2, 0), np.float32)


class Music:
    """Reads on from `start` seconds into a file. Before and after the file there is silence."""

    def __init__(self, file: InputFile, start: float) -> None:
        self._file = file
        with contextlib.ExitStack() as stack:
            try:
                content = stack.enter_context(file.open())
                # A playlist in disguise must not make FFmpeg open other files or addresses.
                source = av.open(content, "r", options={"protocol_whitelist": "none"})
            except (av.FFmpegError, OSError) as error:
                raise ValueError(f"{file} is not an audio file: {error.strerror}") from None
            self._source = stack.enter_context(source)
            if not source.streams.audio:
                raise ValueError(f"{file} has no sound")
            self._open_files = stack.pop_all()
        self._silence = max(round(-start * RATE), 0)  # samples still to come before the file's
        self._chunks = self._decode(skipped=max(round(start * RATE), 0))
        self._rest = _NO_SAMPLES

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._open_files.close()

    def _decode(self, skipped: int) -> Iterator[Samples]:
        """The file's samples in chunks, without the first `skipped`."""
        resampler = av.AudioResampler("fltp", "stereo", RATE)
        try:
            for frame in itertools.chain(self._source.decode(audio=0), [None]):
                for converted in resampler.resample(frame):
                    if skipped < converted.samples:
                        yield np.asarray(converted.to_ndarray(), np.float32)[:, skipped:]
                    skipped = max(skipped - converted.samples, 0)
        except (av.FFmpegError, OSError) as error:
            raise ValueError(f"{self._file} is damaged: {error.strerror}") from None

    def read(self, count: int) -> Samples:
        """The next (2, count) samples."""
        samples = np.zeros((2, count), np.float32)
        filled = min(self._silence, count)
        self._silence -= filled
        while filled < count:
            chunk = self._rest if self._rest.size else next(self._chunks, _NO_SAMPLES)
            if not chunk.size:
                break
            part, self._rest = chunk[:, : count - filled], chunk[:, count - filled :]
            samples[:, filled : filled + part.shape[1]] = part
            filled += part.shape[1]
        return samples
