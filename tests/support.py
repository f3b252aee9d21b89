"""Small helpers that several test modules share."""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numpy as np
import psutil

import holdcurve as hc
from holdcurve.cli import main
from holdcurve.options import FrameOptions, SheetOptions
from holdcurve.output.inputs import as_drawn
from holdcurve.output.photos import load_jacket
from holdcurve.picture.fonts import fonts_of
from holdcurve.playback.scene import Scene
from holdcurve.sheet.compose import sheet_picture
from holdcurve.sheet.footer import jacket_side
from holdcurve.sheet.lyrics import read_lyrics
from holdcurve.sheet.sizing import layout_of

ROOT = Path(__file__).parent.parent
SUS, USC = ROOT / "tests/data/sample.sus", ROOT / "tests/data/sample.usc"
TEMPO = "#BPM01: 120\n#00008: 01\n"


def sus(*lines, format=None):
    """A chart at 120 BPM, whose own lines start at line 3."""
    return hc.loads(TEMPO + "\n".join(lines), format)


def usc(*objects, version=2):
    """A chart at 60 BPM."""
    tempo = {"type": "bpm", "beat": 0, "bpm": 60}
    document = {"version": version, "usc": {"objects": [tempo, *objects]}}
    return hc.loads(json.dumps(document, indent=1))


def aff(*lines, header="AudioOffset:0", first="timing(0,120.00,4.00);"):
    """An Arcaea chart at 120 BPM, whose own lines start at line 4."""
    return hc.loads("\n".join([header, "-", first, *lines]))


def arc(start, end, x=(0, 0), y=(1, 1), ease="s", color=0, kind="false", taps=()):
    """A statement of AFF."""
    brackets = f"[{','.join(f'arctap({tap})' for tap in taps)}]" if taps else ""
    return f"arc({start},{end},{x[0]},{x[1]},{ease},{y[0]},{y[1]},{color},none,{kind}){brackets};"


def point(beat, **more):
    """A USC object between lanes 5 and 7."""
    return {"beat": beat, "lane": 0, "size": 1, **more}


def hold(ease="linear", **given):
    usual = {"y1": 0, "y2": 1, "left1": 0, "left2": 8, "right1": 3, "right2": 12}
    return hc.Holds(**(usual | given), left_ease=ease)


def python(script, *arguments, **environment):
    """Run a script in a new interpreter."""
    command = [sys.executable, "-c", textwrap.dedent(script), *map(str, arguments)]
    env = os.environ | environment
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, cwd=ROOT)


def long_batch(folder, prelude=""):
    """A batch whose one job takes many minutes, once that has begun; and its child processes."""
    (scratch := folder / "tmp").mkdir()
    script = f"{textwrap.dedent(prelude)}\nfrom holdcurve.__main__ import launch\nlaunch()"
    process = psutil.Popen(
        [sys.executable, "-c", script, "video", SUS, "-o", "out", "--end", "3000"],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        text=True,
    )
    while not list(scratch.glob("*/*/video")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process, process.children(recursive=True)


def link(path, target):
    """A symbolic link. Windows keeps those for administrators, so there it is left out."""
    if os.name == "posix":
        path.symlink_to(target)


def difference(a, b):
    """The largest difference between two pictures, out of 255."""
    return np.abs(np.asarray(a, np.int16) - np.asarray(b, np.int16)).max()


def run_examples(text, folder):
    """Run a page's Python blocks as one program, then its commands, in the current folder."""
    for name in ("tests/data", "tests/song", "docs/engine"):
        shutil.copytree(ROOT / name, folder / name)
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    run = python("\n".join([f"import os; os.chdir({str(folder)!r})", *blocks]))
    assert run.returncode == 0, run.stderr
    for line in re.findall(r"^holdcurve (.* -o .*)", text, re.MULTILINE):
        assert main(shlex.split(line)) == 0, line


def labels(picture, name):
    """The (text, x, y) of each label of one name, from left to right and then upward."""
    found = []
    for item in picture.named(name):
        texts = item.texts if item.choice is None else [item.texts[i] for i in item.choice]
        x, y = (np.broadcast_to(values, len(texts)).tolist() for values in (item.x, item.y))
        found += zip(texts, x, y, strict=True)
    return sorted(found, key=lambda label: label[1:])


def texts(picture, name):
    return [text for text, _, _ in labels(picture, name)]


def code(color):
    """The #rrggbb of red, green and blue, as bytes or as fractions."""
    color = np.asarray(color)[:3]
    return (
        "#" + bytes(color if color.dtype == np.uint8 else (255 * color).round().astype("u1")).hex()
    )


def frame_picture(chart, seconds, **options):
    return Scene(chart, FrameOptions(**options), fonts_of(None)).picture(seconds)


class Sheet:
    """A sheet's Picture and pixels. At scale 1 a second is 360 px, and a lane 16."""

    def __init__(self, chart, **options):
        self.chart, self.options = chart, options
        settings = SheetOptions(**options)
        drawn = as_drawn(chart, settings)
        self.layout = layout_of(drawn, settings)
        lyrics = read_lyrics(settings.lyrics) if settings.lyrics else None
        jacket = settings.jacket and load_jacket(settings.jacket, jacket_side(self.layout))
        self.picture = sheet_picture(
            drawn, self.layout, settings, fonts_of(settings.font), jacket, lyrics
        )

    @functools.cached_property
    def pixels(self):
        return np.asarray(hc.render_sheet(self.chart, **self.options))

    def row(self, seconds, column=0):
        """From the picture's bottom."""
        return self.layout.bottom + 32 + round(360 * (seconds - self.layout.starts[column]))

    def at(self, seconds, lane, column=0):
        x = int(self.layout.x[column] + 16 * lane)
        return tuple(self.pixels[-1 - self.row(seconds, column), x].tolist())
