"""What each command does. They reach the library through its lazy names, to load no more."""

import contextlib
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
from ..output.atomic import blamed_on
from ..output.containers import CONTAINERS, PICTURES


def warn(text: str) -> None:
    """Print a warning."""
    print(printable(f"holdcurve: warning: {text}"), file=sys.stderr)


def show(text: str) -> None:
    """Print a command's answer. It is flushed here, so that a full disk is an error."""
    with blamed_on("standard output"):
        print(text, flush=True)


def _all_options(given: Namespace) -> dict[str, Any]:
    return {name: getattr(given, name) for name in given.option_names}


def _drawing_options(given: Namespace) -> dict[str, Any]:
    """The options for a chart that has been read."""
    reading = ReadOptions.definitions()
    return {name: value for name, value in _all_options(given).items() if name not in reading}


def _load(path: str, given: Namespace) -> "hc.Chart":
    chart = hc.load(path, given.format, entry=given.entry, encoding=given.encoding)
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
            **_all_options(given),
        )
    print(report, file=sys.stderr)
    return int(bool(report.failed))


def _one_or_many(given: Namespace, render: Callable[..., object]) -> int:
    if given.out == "-":
        raise ValueError("-o takes a file or a folder, not standard output")
    out = Path(given.out)
    to_folder = out.is_dir() or given.out.endswith(("/", os.sep)) or not out.suffix
    if len(given.inputs) == 1 and not (to_folder or Path(given.inputs[0]).is_dir()):
        for name in ("to", "workers", "report", "scheduler"):
            if getattr(given, name) is not None:
                raise ValueError(f"--{name} needs a folder after -o")
        render(_load(given.inputs[0], given), out, **_drawing_options(given))
        return 0
    if not to_folder and out.suffix.lower() in (*PICTURES, *CONTAINERS):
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
    hc.render_frame(_load(given.input, given), given.out, given.at, **_drawing_options(given))
    return 0


def info(given: Namespace) -> int:
    """Print a chart's metadata, figures and warnings."""
    from ..charts.summary import figures, summary  # --help need not load the charts

    chart = hc.load(given.input, given.format, entry=given.entry, encoding=given.encoding)
    show(json.dumps(figures(chart), indent=1) if given.json else summary(chart))
    return 0


def demo(given: Namespace) -> int:
    """Draw the bundled chart, as a sheet or a video."""
    render = hc.render_video if Path(given.out).suffix.lower() in CONTAINERS else hc.render_sheet
    render(hc.demo_chart(), given.out, **_drawing_options(given))
    show(printable(f"wrote {given.out}"))
    return 0
