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
from ..charts.problems import printable
from ..charts.summary import figures, summary
from ..output.atomic import replacing
from ..output.containers import CONTAINERS, PICTURES


def _options(given: Namespace) -> dict[str, Any]:
    """The options for drawing a chart that has been read."""
    return {name: getattr(given, name) for name in given.option_names if name != "format"}


def _load(path: str, given: Namespace) -> hc.Chart:
    chart = hc.load(path, given.format)
    for warning in chart.warnings:
        print(printable(f"holdcurve: warning: {path}: {warning}"), file=sys.stderr)
    return chart


def _report_path(name: str, out: Path) -> Path:
    """A report may go into a new output folder, but never over a chart or a jacket."""
    from ..formats.load import SUFFIXES  # --help need not load the readers

    path = Path(name)
    if path.suffix.lower() in (*SUFFIXES, *PICTURES):
        raise ValueError(f"the report is JSON, so it cannot be named {name}")
    if path.parent.resolve() == out.resolve():
        out.mkdir(parents=True, exist_ok=True)
    return path


def _batch(given: Namespace) -> int:
    options = _options(given) | {"format": given.format, "workers": given.workers}
    with contextlib.ExitStack() as stack:
        draft = executor = None
        if given.report:
            path = _report_path(given.report, Path(given.out))
            draft = stack.enter_context(replacing(path, *given.inputs))
        if given.scheduler:
            client = optional_module("distributed", "dask").Client(given.scheduler)
            executor = stack.enter_context(client).get_executor(pure=False)
        kind = given.to or given.usual_kind
        report = hc.render_batch(given.inputs, given.out, executor, to=kind, **options)
        if draft:
            draft.write_text(report.to_json(), encoding="ascii")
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
        render(_load(given.inputs[0], given), out, **_options(given))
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
    hc.render_frame(_load(given.input, given), given.out, given.at, **_options(given))
    return 0


def info(given: Namespace) -> int:
    """Print a chart's metadata, figures and warnings."""
    chart = hc.load(given.input, given.format)
    print(json.dumps(figures(chart), indent=1) if given.json else summary(chart))
    return 0


def demo(given: Namespace) -> int:
    """Draw the bundled chart, as a sheet or a video."""
    render = hc.render_video if Path(given.out).suffix.lower() in CONTAINERS else hc.render_sheet
    render(hc.demo_chart(), given.out, **_options(given))
    print(printable(f"wrote {given.out}"))
    return 0
