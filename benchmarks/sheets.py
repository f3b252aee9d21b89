"""Reading and sheets beside pjsekai-scores-rs, Pillow and zlib-ng."""

import io
import shutil
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pjsekai_scores_rs
import psutil
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image
from zlib_ng import zlib_ng

import holdcurve as hc
from holdcurve.output.png import write_png

from .charts import charts
from .measure import python, race, row, speedup

PEER = "pjsekai-scores-rs"
# It draws as it is given local paths only. Its note sprites are the game's, so it has none here.
PEER_SCRIPT = """
import pathlib, sys, pjsekai_scores_rs
font, out, *charts = sys.argv[1:]
def render(chart):
    png = pjsekai_scores_rs.score_to_png(chart, note_host=out, font_paths=[font])
    pathlib.Path(out, pathlib.Path(chart).name + ".png").write_bytes(png)
if len(charts) == 1:
    render(charts[0])
else:
    import multiprocessing
    multiprocessing.get_context("fork").Pool().map(render, charts, 1)
"""
PEAK_SCRIPT = """
import re, sys, holdcurve as hc
hc.render_sheet(*sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def pixels(picture: bytes) -> int:
    """A PNG's or JPEG's area."""
    with Image.open(io.BytesIO(picture)) as image:
        return image.width * image.height


def one_chart(chart: Path, scratch: Path) -> Iterator[str]:
    """Warm, with skills shaded, and our time axis stretched to give as many pixels as theirs."""
    given = {"score_path": str(chart), "note_host": str(scratch), "skill": True}
    given["font_paths"] = [str(FONT_PATH)]
    area, spacing = pixels(pjsekai_scores_rs.score_to_png(**given)), 1.0
    for _ in range(4):
        spacing *= area / pixels(hc.render_sheet(chart, to="png", spacing=spacing))
    ours = partial(hc.render_sheet, chart, spacing=spacing, skills=True)
    shortfall = max(area / pixels(ours(to="png")), 1)
    for kind, target in (("png", 5), ("jpeg", 3), ("svg", 1)):
        theirs = partial(getattr(pjsekai_scores_rs, f"score_to_{kind}"), **given)
        mine, other = race(partial(ours, to=kind), theirs, rounds=5)
        sizes = f"{area / 1e6:.0f} MP, file {len(ours(to=kind)) / len(theirs()):.2f}× theirs"
        work = f"{chart.stem} to {kind.upper()}, warm ({sizes})"
        yield speedup(work, mine * (1 if kind == "svg" else shortfall), PEER, other, target)


def beside_pillow(chart: Path, scratch: Path) -> Iterator[str]:
    """File to PNG, against Pillow merely saving the same pixels."""
    ours, theirs, image = scratch / "ours.png", io.BytesIO(), hc.render_sheet(chart)
    mine, other = race(
        partial(hc.render_sheet, chart, ours), lambda: (theirs.seek(0), image.save(theirs, "PNG"))
    )
    peak = int(python("-c", PEAK_SCRIPT, chart, ours)) / 1024
    sizes = f"file {ours.stat().st_size / theirs.tell():.2f}× Pillow's, peak {peak:.0f} MB"
    yield speedup(f"{chart.stem} to PNG, default scale ({sizes})", mine, "Pillow's save", other, 3)


def beside_zlib_ng(chart: Path) -> str:
    """Compression alone. The peer's rows are already filtered, and its level is the quickest that
    gives a file at most a tenth larger."""
    image, file = hc.render_sheet(chart), io.BytesIO()
    rgba, rows = np.asarray(image.convert("RGBA")), np.asarray(image).reshape(image.height, -1)
    filtered = np.insert(np.diff(rows, axis=0, prepend=np.uint8(0)), 0, 2, axis=1).tobytes()
    write_png(file, image.size, [rgba])
    level = next(
        (n for n in range(1, 9) if len(zlib_ng.compress(filtered, n)) <= 1.1 * file.tell()), 9
    )
    mine, other = race(
        lambda: write_png(io.BytesIO(), image.size, [rgba]),
        partial(zlib_ng.compress, filtered, level),
    )
    return speedup(f"{chart.stem}, PNG compression alone", mine, f"zlib-ng {level}", other)


def processes(alone: list[Path], some: list[Path], scratch: Path) -> Iterator[str]:
    """Whole processes at each program's default scale: one chart, then 200 on every core."""
    peer = partial(python, "-c", PEER_SCRIPT, FONT_PATH, scratch)
    for chart in alone:
        ours = partial(python, "-m", "holdcurve", "sheet", chart, "-o", scratch / "ours.png")
        mine, other = race(ours, partial(peer, chart), rounds=3)
        yield speedup(f"{chart.stem} to PNG, whole process", mine, PEER, other, 1.3)

    (many := scratch / "many").mkdir()
    files = [shutil.copy(some[i % len(some)], many / f"{i}.sus") for i in range(200)]
    psutil.cpu_percent()
    began = time.perf_counter()
    python("-m", "holdcurve", "sheet", many, "-o", scratch / "out")
    middle, busy = time.perf_counter(), psutil.cpu_percent()
    peer(*files)
    yield speedup("200 charts to PNG", middle - began, PEER, time.perf_counter() - middle, 4)
    yield row("200 charts: cores busy", f"{busy:.0f}%", "", busy / 100, "≥ 0.85", met=busy >= 85)


def run() -> Iterator[str]:
    """The rows."""
    with tempfile.TemporaryDirectory() as name:
        some = charts(scratch := Path(name), shortest=30)
        usual = [chart for chart in some if chart.stem in ("cyanine", "stargazer")] or some[:2]
        for chart in some:
            mine, other = race(
                partial(hc.load, chart), partial(pjsekai_scores_rs.Score.open, str(chart))
            )
            yield speedup(
                f"Read {chart.name} ({chart.stat().st_size // 1000} kB)", mine, PEER, other, 2
            )
        for chart in some:
            yield from one_chart(chart, scratch)
        yield from beside_pillow(usual[-1], scratch)
        yield from map(beside_zlib_ng, usual)
        yield from processes(usual, some, scratch)
