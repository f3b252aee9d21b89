"""1080p60 video with default settings, beside x264 alone on the same frames."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import av

import holdcurve as hc

from .charts import charts
from .measure import race, speedup

START, SECONDS, FPS = 60, 6, 60


def encode(frames: list[av.VideoFrame]) -> None:
    """x264 ultrafast on every core, from frames that are already YUV, into nothing."""
    codec = av.CodecContext.create("libx264", "w")
    codec.width, codec.height, codec.pix_fmt, codec.framerate = 1920, 1080, "yuv420p", FPS
    codec.options, codec.thread_type = {"preset": "ultrafast"}, "FRAME"
    for number, frame in enumerate(frames):
        frame.pts, frame.time_base = number, 1 / codec.framerate
        codec.encode(frame)
    codec.encode(None)


def run() -> Iterator[str]:
    """The rows."""
    span = {"start": START, "end": START + SECONDS}
    with tempfile.TemporaryDirectory() as name:
        for chart in charts(Path(name), START + SECONDS)[::2]:
            rgba = (av.VideoFrame.from_ndarray(frame, "rgba") for frame in hc.frames(chart, **span))
            frames = [frame.reformat(format="yuv420p", dst_colorspace="ITU709") for frame in rgba]
            ours = partial(hc.render_video, chart, Path(name, "clip.mp4"), progress=False, **span)
            mine, alone = race(ours, partial(encode, frames), rounds=2)
            work = f"{chart.stem}, {SECONDS} s of 1080p60 ({SECONDS / mine:.1f}× real time)"
            yield speedup(work, mine, "x264 alone", alone, 0.4)
