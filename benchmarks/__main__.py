"""Runs the benchmarks and prints one Markdown table."""

import argparse
import compileall
import os
import subprocess
import sys
from pathlib import Path

import holdcurve as hc
from holdcurve.cli import main as holdcurve

from .measure import HEADER

GROUPS = (
    "curves",
    "avx2",
    "analysis",
    "holds",
    "reading",
    "drawing",
    "sheets",
    "arcaea",
    "video",
    "endurance",
)

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument(
    "groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)} (default: all)"
)
parser.add_argument(
    "--charts",
    type=Path,
    help="a folder of SEKAI SUS files, beside those of other formats (default: generated ones)",
)
given = parser.parse_args()
if given.charts:
    os.environ["HOLDCURVE_BENCHMARK_CHARTS"] = str(given.charts.resolve())

# An installed package has its bytecode, so a new process must not be timed compiling ours.
compileall.compile_dir(Path(hc.__file__).parent, quiet=1)
holdcurve(["doctor"])
print(f"\n{HEADER}", flush=True)
for group in given.groups or GROUPS:  # a process each, so that none inherits another's heap
    script = f"from benchmarks.{group} import run\nfor row in run(): print(row, flush=True)"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parent.parent)
