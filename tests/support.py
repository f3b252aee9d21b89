"""Small helpers that several test modules share."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

import holdcurve as hc

ROOT = Path(__file__).parent.parent
SUS, USC = ROOT / "tests/data/sample.sus", ROOT / "tests/data/sample.usc"
TEMPO = "#BPM01: 120\n#00008: 01\n"


def sus(*lines, format=None):
    """A chart at 120 BPM, whose own lines start at line 3."""
    return hc.loads(TEMPO + "\n".join(lines), format)


def hold(ease="linear", **given):
    usual = {"y1": 0, "y2": 1, "left1": 0, "left2": 8, "right1": 3, "right2": 12}
    return hc.Holds(**(usual | given), left_ease=ease)


def python(script, *arguments, **environment):
    """Run a script in a new interpreter."""
    command = [sys.executable, "-c", textwrap.dedent(script), *map(str, arguments)]
    env = os.environ | environment
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, cwd=ROOT)


def difference(a, b):
    """The largest difference between two pictures, out of 255."""
    return np.abs(np.asarray(a, np.int16) - np.asarray(b, np.int16)).max()
