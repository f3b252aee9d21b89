"""What each command does. They reach the library through its lazy names, to load no more."""

import contextlib
import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import holdcurve as hc

from .._extras import optional_module
from .._text import printable
from ..options import ReadOptions
from ..output.containers import CONTAINERS, SHEETS
from .streams import send, show, warn
from .wildcards import expanded, only_match


def _all_options(given: Namespace) -> dict[str, Any]:
    return {name: getattr(given, name) for name in given.option_names}


def _drawing_options(given: Namespace) -> dict[str, Any]:
    """The options for a chart that has been read."""
    reading = ReadOptions.definitions()
    return {name: value for name, value in _all_options(given).items() if name not in reading}


def _chart(path: str, given: Namespace) -> "hc.Chart":
    source = sys.stdin.buffer if path == "-" else path
    return hc.load(source, given.format, entry=given.entry, encoding=given.encoding)


def _load(path: str, given: Namespace) -> "hc.Chart":
    chart = _chart(path, given)
    for warning in chart.warnings:
        warn(f"{path}: {warning}")
    return chart


def _batch(given: Namespace) -> int:
    with contextlib.ExitStack() as stack:
        executor = None
        if given.scheduler:
            client = optional_module("distributed", "dask").Client(given.scheduler)
            executor = stack.enter_context(client).get_executor(pure=False)
        report = hc.render_batch(
            given.inputs,
            given.out,
            executor,
            to=given.to or given.usual_kind,
            workers=given.workers,
            report=given.report,
            metadata=given.metadata,
            **_all_options(given),
        )
    print(report, file=sys.stderr)
    return int(bool(report.failed))


def _one(given: Namespace, render: Callable[..., object]) -> int:
    for name in ("workers", "report", "scheduler", "metadata"):
        if getattr(given, name) is not None:
            raise ValueError(f"--{name} needs a folder after -o")
    if given.out != "-":
        if given.to is not None:
            raise ValueError("--to needs a folder after -o, or - for standard output")
        render(_load(given.inputs[0], given), Path(given.out), **_drawing_options(given))
        return 0
    if given.to is None or len(given.inputs) > 1 or sys.stdout.isatty():
        raise ValueError(
            "-o takes a file or a folder, not standard output; unless that is a pipe or a file, "
            "there is one chart, and --to names the kind"
        )
    output = io.BytesIO()
    render(_load(given.inputs[0], given), output, to=given.to, **_drawing_options(given))
    send(output.getbuffer())
    return 0


def _one_or_many(given: Namespace, render: Callable[..., object]) -> int:
    out, given.inputs = Path(given.out), expanded(given.inputs)
    to_folder = out.is_dir() or given.out.endswith(("/", os.sep)) or not out.suffix
    is_one_file = len(given.inputs) == 1 and not Path(given.inputs[0]).is_dir()
    if given.out == "-" or (is_one_file and not to_folder):
        return _one(given, render)
    if not to_folder and out.suffix.lower() in (*SHEETS, *CONTAINERS):
        raise ValueError(f"many charts need a folder after -o, not {out}; --to sets their kind")
    return _batch(given)


def sheet(given: Namespace) -> int:
    """Draw charts as overview sheets."""
    return _one_or_many(given, hc.render_sheet)


def video(given: Namespace) -> int:
    """Write videos of charts as they play."""
    return _one_or_many(given, hc.render_video)


def frame(given: Namespace) -> int:
    """Draw one moment of a chart as it plays."""
    chart = _load(only_match(given.input), given)
    hc.render_frame(chart, given.out, given.at, **_drawing_options(given))
    return 0


def info(given: Namespace) -> int:
    """Print a chart's metadata, figures and warnings."""
    from ..charts.summary import figures, summary  # --help need not load the charts

    chart = _chart(only_match(given.input), given)
    show(json.dumps(figures(chart), indent=1) if given.json else summary(chart))
    return 0


def demo(given: Namespace) -> int:
    """Draw the bundled chart, as a sheet or a video."""
    render = hc.render_video if Path(given.out).suffix.lower() in CONTAINERS else hc.render_sheet
    render(hc.demo_chart(), given.out, **_drawing_options(given))
    show(printable(f"wrote {given.out}"))
    return 0
