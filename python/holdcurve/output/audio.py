"""A stretch of a music file, as stereo samples."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

RATE = 48000

Samples = NDArray[np.float32]

_SILENCE: Samples = np.zeros((2, 4096), np.float32)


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
        self._chunks = itertools.chain(self._decode(), itertools.repeat(_SILENCE))
        self._rest = _SILENCE[:, :0]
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
        silent = min(max(self._wait, 0), count)
        self._wait -= silent
        parts, missing = [np.zeros((2, silent), np.float32)], count - silent
        while missing:
            if not self._rest.size:
                self._rest = next(self._chunks)
            skipped = min(-self._wait, self._rest.shape[1])
            self._wait += skipped
            parts.append(self._rest[:, skipped : skipped + missing])
            self._rest = self._rest[:, skipped + missing :]
            missing -= parts[-1].shape[1]
        return np.concatenate(parts, axis=1)
