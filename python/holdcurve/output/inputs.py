"""What a picture is made from."""

from dataclasses import replace
from typing import TypeAlias

from ..charts.chart import Chart
from ..charts.speeds import BaseTempo
from ..formats.load import ChartFile, load, loads
from ..options import LookOptions, PictureOptions
from .beside import files_of
from .guard import Guard

ChartSource: TypeAlias = Chart | ChartFile | bytes


def as_drawn(chart: Chart, options: LookOptions) -> Chart:
    """A chart with the header and base tempo that options give it, and mirrored if they say so."""
    chart = chart.with_meta(
        title=options.title,
        artist=options.artist,
        difficulty=options.difficulty,
        level=options.level,
    )
    if options.base_bpm is not None:
        speeds = chart.speeds.with_base(BaseTempo(options.base_bpm, chart.timing))
        chart = replace(chart, speeds=speeds)
    return chart.mirrored() if options.mirror else chart


def chart_of(source: ChartSource, options: PictureOptions) -> Chart:
    """The chart that a function was given, or given the file of, as it is to be drawn."""
    if isinstance(source, bytes | bytearray | memoryview):
        source = loads(source, options.format, entry=options.entry, encoding=options.encoding)
    elif not isinstance(source, Chart):
        source = load(source, options.format, entry=options.entry, encoding=options.encoding)
    elif options.format is not None:
        raise ValueError(
            "format says how to read a chart's file, and this Chart is read already. `to`, or the "
            "ending of the output's name, picks the kind of picture"
        )
    elif (options.entry, options.encoding) != (None, None):
        name = "encoding" if options.entry is None else "entry"
        raise ValueError(f"{name} says how to read a chart's file, and this Chart is read already")
    return as_drawn(source, options)


def guard_of(options: LookOptions, chart: Chart | None = None) -> Guard:
    """Protects the files that options name; and a chart with those that it names."""
    guard = Guard()
    guard.protect([options.theme_file, *(file.path for file in options.files())])
    if chart is not None:
        guard.protect([chart.source, *files_of(chart)])
    return guard
