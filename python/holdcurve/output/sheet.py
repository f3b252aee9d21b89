"""render_sheet."""

from collections.abc import Iterator
from functools import partial

from PIL import Image

from .._arrays import Pixels
from .._keywords import takes
from ..charts.chart import Chart
from ..options import SheetOptions
from ..picture.fonts import fonts_of
from ..sheet.compose import sheet_picture
from ..sheet.footer import jacket_side
from ..sheet.lyrics import read_lyrics
from ..sheet.markers import label_warnings
from ..sheet.sizing import layout_of
from .beside import OwnFile, own_jacket
from .containers import SHEETS
from .destinations import Destination, deliver, kind_for
from .inputs import ChartSource, chart_of, guard_of
from .notices import announce, font_warnings
from .photos import given_or_own, load_jacket
from .pictures import as_image, encode


class Sheet:
    """A sheet that is laid out for one kind of file, and `warnings` of what it lacks."""

    def __init__(self, chart: Chart, options: SheetOptions, own: OwnFile, kind: str | None) -> None:
        self._kind, self._quality = kind, options.quality
        self.warnings = label_warnings(chart, options)
        lyrics = read_lyrics(options.lyrics) if options.lyrics else None
        layout = layout_of(chart, options)
        jacket = None
        if options.footer:
            load = partial(load_jacket, side=jacket_side(layout))
            jacket, warnings = given_or_own(options.jacket, own, load)
            self.warnings += warnings
        self._picture = sheet_picture(
            chart, layout, options, fonts_of(options.font), jacket, lyrics
        )
        if kind != "SVG":  # whose reader has fonts of its own
            self.warnings += font_warnings(self._picture)

    def _bands(self) -> Iterator[Pixels]:
        from ..gl.draw import bands  # an SVG needs no OpenGL

        return bands(self._picture)

    def image(self) -> Image.Image:
        """Draw it."""
        return as_image(self._picture.size, self._bands())

    def content(self) -> bytes:
        """Draw it, and give its file's bytes."""
        if self._kind == "SVG":
            from ..svg.document import document

            return document(self._picture)
        return encode(self._kind or "PNG", self._picture.size, self._bands(), self._quality)


@takes(SheetOptions)
def render_sheet(
    chart: ChartSource, out: Destination = None, *, to: str | None = None, **options: object
) -> Image.Image | bytes | None:
    """Draw a whole chart in columns. It may be a Chart, a path, bytes or a binary file.

    `out` is a path or a binary file. `to`, or else the ending of its name, picks `png`, `jpg`,
    `webp` or `svg`. Without `out`, that file's bytes are returned; with neither, a Pillow image.

    >>> hc.render_sheet(hc.demo_chart(), bars=(8, 12), theme="light").size
    (1000, 2576)
    >>> hc.render_sheet(hc.demo_chart(), to="svg", title="Mine")[:4]
    b'<svg'
    """
    settings, kind = SheetOptions.of(options), kind_for(out, to, SHEETS)
    chart = chart_of(chart, settings)
    sheet = Sheet(chart, settings, own_jacket(chart), kind)
    announce(chart, sheet.warnings)
    if kind is None:
        return sheet.image()
    return deliver(out, sheet.content, lambda: guard_of(settings, chart))
