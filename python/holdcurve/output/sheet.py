"""render_sheet."""

from typing import NamedTuple

from PIL import Image

from .._keywords import takes
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..gl.draw import bands
from ..options import SheetOptions
from ..picture.fonts import fonts_of
from ..picture.items import Picture
from ..sheet.compose import sheet_picture
from ..sheet.footer import jacket_side
from ..sheet.layout import Layout
from .inputs import ChartSource, chart_of, guard_of
from .jacket import OwnJacket, load_jacket, own_jacket
from .notices import announce, font_warnings
from .pictures import Destination, deliver


class Sheet(NamedTuple):
    """A sheet that is ready to be drawn, and what it lacks."""

    picture: Picture
    warnings: list[ChartWarning]


def sheet_of(chart: Chart, options: SheetOptions, own: OwnJacket) -> Sheet:
    """Lay a chart out. A broken jacket of its own does not cost it its sheet."""
    layout, jacket = Layout(chart, options), None
    warnings: list[ChartWarning] = []
    if options.jacket:
        jacket = load_jacket(options.jacket, jacket_side(layout))
    else:
        warnings += own.warnings
        try:
            jacket = load_jacket(own.file, jacket_side(layout)) if own.file else None
        except ValueError as error:
            warnings.append(ChartWarning(str(error), line=own.line))
    picture = sheet_picture(chart, layout, options, fonts_of(options.font), jacket)
    return Sheet(picture, warnings + font_warnings(picture))


@takes(SheetOptions)
def render_sheet(
    chart: ChartSource, out: Destination = None, **options: object
) -> Image.Image | None:
    """Draw a whole chart, or a chart file, in columns.

    `out` is a path or a binary file, whose name's ending picks PNG, JPEG or WebP. Without it the
    picture is returned as a Pillow image.

    >>> hc.render_sheet(hc.demo_chart(), bars=(8, 12), theme="light").size
    (1000, 2576)
    """
    settings = SheetOptions.of(options)
    chart = chart_of(chart, settings)
    picture, warnings = sheet_of(chart, settings, own_jacket(chart))
    announce(chart, warnings)
    return deliver(out, picture.size, bands(picture), guard_of(settings, chart))
