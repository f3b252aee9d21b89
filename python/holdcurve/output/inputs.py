"""What a picture is made from."""

from typing import TypeAlias

from ..charts.chart import Chart
from ..formats.load import ChartFile, load
from ..options import LookOptions, PictureOptions
from .guard import Guard
from .jacket import files_of

ChartSource: TypeAlias = Chart | ChartFile


def chart_of(source: ChartSource, options: PictureOptions) -> Chart:
    """The chart that a function was given, or given the file of, as it is to be drawn."""
    if not isinstance(source, Chart):
        source = load(source, options.format, entry=options.entry, encoding=options.encoding)
    elif options.format is not None:
        raise ValueError(
            "format says how to read a chart's file, and this Chart is read already. The ending of "
            "the output's name picks the kind of picture"
        )
    elif (options.entry, options.encoding) != (None, None):
        name = "encoding" if options.entry is None else "entry"
        raise ValueError(f"{name} says how to read a chart's file, and this Chart is read already")
    return source.mirrored() if options.mirror else source


def guard_of(options: LookOptions, chart: Chart | None = None) -> Guard:
    """Protects the files that options name; and a chart with those that it names."""
    guard = Guard()
    guard.protect([options.theme_file, *(file.path for file in options.files())])
    if chart is not None:
        guard.protect([chart.source, *files_of(chart)])
    return guard
