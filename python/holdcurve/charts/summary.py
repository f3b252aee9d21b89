"""A chart's figures, for `holdcurve info`."""

from pathlib import Path

import numpy as np

from .._text import printable
from ..holds.ranges import Span
from .chart import Chart
from .notes import Kind


def clock(seconds: float) -> str:
    """A time as m:ss.s."""
    minutes, tenths = divmod(round(abs(seconds) * 10), 600)
    return f"{'-' * (seconds <= -0.05)}{minutes}:{tenths / 10:04.1f}"


def title_of(chart: Chart) -> str:
    """Its title, or else the name of its file, if it has either."""
    file = chart.source
    return chart.meta.title or (Path(file.name.removesuffix(".gz")).stem if file else "")


def tempo_range(chart: Chart) -> Span:
    """The slowest and fastest tempo."""
    bpms = chart.timing.bpms[np.isfinite(chart.timing.bpms)]
    return Span(float(bpms.min()), float(bpms.max()))


def tempo_text(chart: Chart) -> str:
    """The tempo, or its range."""
    return "-".join(dict.fromkeys(f"{bpm:.5g}" for bpm in tempo_range(chart))) + " BPM"


def figures(chart: Chart) -> dict[str, object]:
    """The summary as data for JSON."""
    texts = ("title", "artist", "designer", "difficulty", "level")
    return {
        **{name: getattr(chart.meta, name) for name in texts},
        "stage": chart.stage,
        "bpm": tempo_range(chart),
        "singles": len(chart.singles),
        "damage": int(np.count_nonzero(chart.notes.kind == Kind.DAMAGE)),
        "slides": len(chart.slides),
        "guides": len(chart.guides),
        "combo": chart.combo,
        "speed_changes": len(chart.speeds),
        "audio_offset": chart.meta.audio_offset,
        "last_note_seconds": chart.last_note_seconds,
        **chart.counts,
        "warnings": [str(warning) for warning in chart.warnings],
    }


def summary(chart: Chart) -> str:
    """The summary as lines for a terminal."""
    shown = figures(chart) | {"bpm": tempo_text(chart), "last_note": clock(chart.last_note_seconds)}
    del shown["warnings"], shown["last_note_seconds"]
    shown = {name: value for name, value in shown.items() if not name.endswith("checksum")}
    rows = [(name, value) for name, value in shown.items() if value != ""]
    rows += [("warning", warning) for warning in chart.warnings]
    return "\n".join(f"{name.replace('_', ' '):14}{printable(str(value))}" for name, value in rows)
