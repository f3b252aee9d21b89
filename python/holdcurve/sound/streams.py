"""Sound as a stream of blocks, and FFmpeg's filters on one."""

import itertools
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TypeAlias

import av
import av.filter
import numpy as np
from numpy.typing import NDArray

RATE = 48000  # samples a second
BLOCK = RATE // 4

Samples: TypeAlias = NDArray[np.float32]  # (2, count)


def silence(count: int) -> Samples:
    """So many samples of it."""
    return np.zeros((2, count), np.float32)


def as_frame(samples: Samples, first: int) -> av.AudioFrame:
    """A block that starts at a sample of its stream."""
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "fltp", "stereo")
    frame.sample_rate, frame.pts, frame.time_base = RATE, first, Fraction(1, RATE)
    return frame


def as_samples(frame: av.AudioFrame) -> Samples:
    """Of a frame that is planar stereo."""
    return np.asarray(frame.to_ndarray(), np.float32)


def from_sample(blocks: Iterable[Samples], first: int) -> Iterator[Samples]:
    """A stream from one of its samples on. Before its start there is silence."""
    for done in range(first, 0, BLOCK):
        yield silence(min(BLOCK, -done))
    for block in blocks:
        if first < block.shape[1]:
            yield block[:, max(first, 0) :]
        first -= block.shape[1]


def exactly(blocks: Iterable[Samples], count: int) -> Iterator[Samples]:
    """So many samples of a stream, in blocks of BLOCK. After its end there is silence."""
    source, rest = itertools.chain(blocks, itertools.repeat(silence(BLOCK))), silence(0)
    for first in range(0, count, BLOCK):
        wanted, parts, gathered = min(BLOCK, count - first), [rest], rest.shape[1]
        while gathered < wanted:
            parts.append(next(source))
            gathered += parts[-1].shape[1]
        joined = np.hstack(parts)
        rest = joined[:, wanted:]
        yield joined[:, :wanted]


def _drained(graph: av.filter.Graph) -> Iterator[Samples]:
    while True:
        try:
            yield as_samples(graph.pull())  # type: ignore[arg-type]
        except (BlockingIOError, EOFError):
            return


def filtered(blocks: Iterable[Samples], *filters: tuple[str, str]) -> Iterator[Samples]:
    """A stream through some filters, each a name and its arguments."""
    graph, first = av.filter.Graph(), 0
    graph.link_nodes(
        graph.add_abuffer(None, RATE, "fltp", "stereo", time_base=Fraction(1, RATE)),
        *itertools.starmap(graph.add, filters),
        graph.add("aformat", "sample_fmts=fltp"),
        graph.add("abuffersink"),
    ).configure()
    for block in blocks:
        graph.push(as_frame(block, first))
        first += block.shape[1]
        yield from _drained(graph)
    graph.push(None)
    yield from _drained(graph)
