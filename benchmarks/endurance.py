"""Memory that stays flat, time that grows with the job, and quick refusals. Linux only."""

import io
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import psutil

import holdcurve as hc
from holdcurve import limits

from .charts import generate
from .measure import cost, python, race, row

TEMPO = "#BPM01: 120\n#00008: 01\n"
OVER_THE_LIMITS = {
    "file size": lambda: "0" * (limits.MAX_FILE_BYTES + 1),
    "notes": lambda: TEMPO + "#00012: " + "13" * 16_000_000,
    "commands": lambda: TEMPO + "#A\n" * 10_000_000,
    "speeds": lambda: TEMPO + '#TIL00: "' + "0'0:1," * 5_000_000 + '"',
    "bars": lambda: TEMPO + "#MEASUREBS 19999\n#99912: 13",
    "JSON nesting": lambda: '{"usc":' + "[" * 1_000_000,
    "JSON values": lambda: '{"usc":[' + "[]," * 10_000_000,
    "pixels": lambda: TEMPO + "#00012: 13\n#99912: 13",
}
SOUND_SCRIPT = """
import re, sys, holdcurve as hc
chart = hc.ChartBuilder().slide([(0, 0, 3), (7200, 0, 3)]).build()
hc.render_video(chart, start=0, end=float(sys.argv[1]), size=(32, 18), fps=1)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
REFUSAL_SCRIPT = """
import resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
began = time.perf_counter()
import holdcurve as hc
try:
    hc.render_sheet(sys.argv[1])
except ValueError as error:
    assert "limit" in str(error), error
    print(time.perf_counter() - began)
"""
VIDEO_SCRIPT = """
import re, sys, holdcurve as hc
hc.render_video(sys.argv[1], end=float(sys.argv[2]), size=(1280, 720))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def growth(work: str, call: Callable[[int], object]) -> str:
    """Memory and file descriptors after 1,000 more calls than the first 100."""
    process, marks = psutil.Process(), []
    for calls in (range(100), range(100, 1100)):
        for number in calls:
            call(number)
        marks.append((process.memory_info().rss / 2**20, process.num_fds()))
    (before, after), (fds, fds_after) = zip(*marks, strict=True)
    met = after <= 1.1 * before and fds == fds_after
    return row(
        work,
        f"{after:.0f} MB, {fds_after} fds",
        f"before: {before:.0f} MB, {fds} fds",
        after / before,
        "≤ 1.1",
        met=met,
    )


def play(chart: hc.Chart) -> None:
    """Frames so small that laying them out is most of the work."""
    for _ in hc.frames(chart, start=60, end=70, size=(320, 180)):
        pass


def open_and_close(number: int) -> None:
    """One renderer's life."""
    with hc.Renderer(300 + number % 7, 300) as r:
        ease = hc.ease("out_elastic", period=0.2 + number / 1000)
        r.draw(hc.Holds(y1=0, y2=1, left1=0, left2=5, right1=2, right2=7, left_ease=ease), y=(0, 1))


def run() -> Iterator[str]:
    """The rows."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        short = [generate(scratch / f"{bars}.sus", bars) for bars in range(4, 24)]
        yield growth("1,000 sheets", lambda i: hc.render_sheet(short[i % len(short)], io.BytesIO()))
        yield growth("1,000 renderers", open_and_close)

        usual, long = (generate(scratch / f"{bars}.sus", bars) for bars in (80, 800))
        a, b = race(
            *(partial(hc.render_sheet, chart, scratch / "out.png") for chart in (long, usual)),
            rounds=3,
        )
        yield cost("A sheet of 800 bars", a, "80 bars", b, 12)
        charts = (hc.load(generate(scratch / "long.sus", bars)) for bars in (8000, 80))
        a, b = race(*(partial(play, chart) for chart in charts), rounds=3)
        yield cost("600 small frames from a chart of 8,000 bars", a, "80 bars", b, 1.25)
        a, b = (int(python("-c", SOUND_SCRIPT, end)) / 1024 for end in (3600, 60))
        hour = f"{a:.0f} MB", f"a minute: {b:.0f} MB", a / b, "≤ 1.1"
        yield row("Peak memory, an hour of video with hit sounds", *hour, met=a <= 1.1 * b)
        a, b = (int(python("-c", VIDEO_SCRIPT, usual, end)) / 1024 for end in (60, 6))
        yield row(
            "Peak memory, 60 s of 720p",
            f"{a:.0f} MB",
            f"6 s: {b:.0f} MB",
            a / b,
            "≤ 1.1",
            met=a <= 1.1 * b,
        )

        times = {}
        for limit, text in OVER_THE_LIMITS.items():
            (scratch / "over").write_text(text(), encoding="ascii")
            times[limit] = float(python("-c", REFUSAL_SCRIPT, scratch / "over"))
        slowest = max(times, key=times.__getitem__)
        yield cost(
            f"Slowest refusal under a 1 GB cap, import included: {slowest}",
            times[slowest],
            "limit",
            1,
            1,
        )
