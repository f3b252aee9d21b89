"""A video's whole soundtrack, a block at a time."""

from collections.abc import Iterable, Iterator

import numpy as np

from .hits import HitSounds
from .streams import RATE, Samples, exactly, filtered, from_sample

_MUSIC_UNDER_HITS = np.float32(0.6)
# The ceiling leaves room for a lossy codec's overshoot. `latency` takes the look-ahead out again.
_LIMITER = "alimiter", "limit=0.7:attack=2:release=40:level=false:latency=true"
_SLOWEST_TEMPO = 0.5  # of one atempo filter


def music_from(blocks: Iterable[Samples], seconds: float, rate: float) -> Iterator[Samples]:
    """Music from some seconds into it, at `rate` times its speed and its own pitch."""
    played = from_sample(blocks, round(seconds * RATE))
    if rate == 1:
        return played
    tempos = [rate] if rate >= _SLOWEST_TEMPO else [_SLOWEST_TEMPO, rate / _SLOWEST_TEMPO]
    return filtered(played, *(("atempo", repr(tempo)) for tempo in tempos))


def soundtrack(music: Iterable[Samples], hits: HitSounds | None, count: int) -> Iterator[Samples]:
    """`count` samples. Without hit sounds, the music is left as it is."""

    def mixed(hits: HitSounds) -> Iterator[Samples]:
        first = 0
        for block in exactly(music, count):
            quieter = block * _MUSIC_UNDER_HITS
            hits.add_to(quieter, first)
            first += block.shape[1]
            yield quieter

    return exactly(filtered(mixed(hits), _LIMITER) if hits else music, count)
