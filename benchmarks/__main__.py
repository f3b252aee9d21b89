"""Runs the benchmarks and prints one Markdown table."""

import argparse
import importlib
import os
from pathlib import Path

from holdcurve.cli import main as holdcurve

from .measure import HEADER

GROUPS = ("curves", "analysis", "holds", "drawing", "sheets", "video", "endurance")

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument(
    "groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)} (default: all)"
)
parser.add_argument(
    "--charts", type=Path, help="a folder of SEKAI SUS files (default: generated charts)"
)
given = parser.parse_args()
if given.charts:
    os.environ["HOLDCURVE_BENCHMARK_CHARTS"] = str(given.charts)

holdcurve(["doctor"])
print(f"\n{HEADER}")
for group in given.groups or GROUPS:
    for row in importlib.import_module(f"benchmarks.{group}").run():
        print(row, flush=True)
