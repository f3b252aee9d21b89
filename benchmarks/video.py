"""1080p60 video with everything on, beside x264 alone on the same frames."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import av
import numpy as np
from PIL import Image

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


def write_music(path: Path, seconds: int) -> None:
    """An M4A of chords and noise, at 44.1 kHz as most music is."""
    t, noise = np.arange(44100 * seconds) / 44100, np.random.default_rng(0)
    chords = np.sin(2 * np.pi * np.outer([220, 277, 330, 440], t)).sum(axis=0)
    samples = 0.15 * chords + noise.normal(0, 0.1, (2, len(t))) * (1 - 2 * t % 1) ** 4
    with av.open(str(path), "w") as file:
        stream = file.add_stream("aac", 44100, bit_rate=192_000)
        for block in np.split(samples.astype(np.float32), 10 * seconds, axis=1):
            frame = av.AudioFrame.from_ndarray(block.copy(), "fltp", "stereo")
            frame.sample_rate = 44100
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))


def run() -> Iterator[str]:
    """The rows."""
    jacket = Image.effect_mandelbrot((740, 740), (-2, -1.3, 0.7, 1.3), 12)
    shown = {"start": START, "end": START + SECONDS, "jacket": jacket}
    with tempfile.TemporaryDirectory() as name:
        write_music(music := Path(name, "music.m4a"), SECONDS)
        heard = {"audio": music, "audio_offset": START}
        for chart in charts(Path(name), START + SECONDS)[::2]:
            rgba = (av.VideoFrame.from_ndarray(f, "rgba") for f in hc.frames(chart, **shown))
            frames = [frame.reformat(format="yuv420p", dst_colorspace="ITU709") for frame in rgba]
            out = Path(name, "clip.mp4")
            ours = partial(hc.render_video, chart, out, progress=False, **shown, **heard)
            mine, alone = race(ours, partial(encode, frames), rounds=3)
            work = f"{chart.stem}, {SECONDS} s of 1080p60 ({SECONDS / mine:.1f}× real time)"
            yield speedup(work, mine, "x264 alone", alone, 0.5)
