"""A stretch of a music file, as stereo samples."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

RATE = 48000

Samples = NDArray[np.float32]


class Music:
    """Reads on from `start` seconds into a file. Before and after the file there is silence."""

    def __init__(self, file: BinaryIO, start: float) -> None:
        self._name = file.name
        try:
            # A playlist in disguise must not make FFmpeg open other files or addresses.
            self._source = av.open(file, "r", options={"protocol_whitelist": "none"})
        except (av.FFmpegError, OSError) as error:
            raise ValueError(f"{self._name} is not an audio file: {error.strerror}") from None
        if not self._source.streams.audio:
            raise ValueError(f"{self._name} has no sound")
        self._chunks = self._decode()
        self._rest = np.zeros((2, 0), np.float32)
        self._wait = round(-start * RATE)  # samples until the file's next one; below 0, to skip

    def _decode(self) -> Iterator[Samples]:
        resampler = av.AudioResampler("fltp", "stereo", RATE)
        try:
            for frame in itertools.chain(self._source.decode(audio=0), [None]):
                for converted in resampler.resample(frame):
                    yield np.asarray(converted.to_ndarray(), np.float32)
        except av.FFmpegError as error:
            raise ValueError(f"{self._name} is damaged: {error.strerror}") from None

    def read(self, count: int) -> Samples:
        """The next (2, count) samples."""
        samples = np.zeros((2, count), np.float32)
        filled = min(max(self._wait, 0), count)
        self._wait -= filled
        while filled < count:
            if not self._rest.size:
                if (chunk := next(self._chunks, None)) is None:
                    break
                self._rest = chunk
            skipped = min(-self._wait, self._rest.shape[1])
            self._wait += skipped
            part = self._rest[:, skipped : skipped + count - filled]
            self._rest = self._rest[:, skipped + part.shape[1] :]
            samples[:, filled : filled + part.shape[1]] = part
            filled += part.shape[1]
        return samples
