"""What slides and guides look like."""

from typing import Any, NamedTuple

import numpy as np

from .._arrays import Floats, Ints
from ..charts.chart import Chart
from ..charts.paths import Paths, Style
from ..holds.holds import Holds
from ..themes import Theme, rgb

_COLORS = {  # on a dark theme, on a light one, and opacity
    Style.SLIDE: (0x74F5C2, 0x18C487, 0.36),
    Style.CRITICAL: (0xFFE9A0, 0xF5B01F, 0.38),
    Style.HOLD: (0xFFA63D, 0xF58A1F, 0.42),
    Style.AIR_ACTION: (0x52F052, 0x1FA81F, 1.0),
    Style.NEUTRAL: (0xE6E8F0, 0x8A8FA3, 0.3),
    Style.RED: (0xFF6B6B, 0xE83A3A, 0.3),
    Style.GREEN: (0x5CF099, 0x1FB862, 0.3),
    Style.BLUE: (0x6B94FF, 0x3A66E8, 0.3),
    Style.YELLOW: (0xFFE066, 0xE0B000, 0.3),
    Style.PURPLE: (0xD27DFF, 0xA13AE8, 0.3),
    Style.CYAN: (0x5CE6F5, 0x12AFC4, 0.3),
    Style.BLACK: (0x000000, 0x000000, 0.5),
}
_CHUNITHM_SLIDE = 0x45B8FF, 0x1A8CF0, 0.38
_LINE_LANES = 0.125  # the width of a centre line


class Stroke(NamedTuple):
    """Segments that are drawn together: `holds` is the shape of these `rows` of `paths`."""

    paths: Paths
    rows: Ints
    holds: Holds
    color: Floats
    fade: Floats | None
    outlined: bool

    def paint(self, rows: Ints) -> dict[str, Any]:
        """The colour and fade of some of the holds, as `ribbon_layers` takes them."""
        return {"color": self.color[rows], "fade": None if self.fade is None else self.fade[rows]}


def _centre_lines(holds: Holds, width: float) -> Holds:
    head, tail = (holds.left1 + holds.right1) / 2, (holds.left2 + holds.right2) / 2
    half = width / 2
    return holds.replace(
        left1=head - half, right1=head + half, left2=tail - half, right2=tail + half
    )


def strokes(chart: Chart, theme: Theme) -> list[Stroke]:
    """A chart's bodies from back to front: guides, then slides by style."""
    is_chunithm = chart.stage == "chunithm"
    looks = _COLORS | ({Style.SLIDE: _CHUNITHM_SLIDE} if is_chunithm else {})
    palette = np.array([(*rgb(int(look[theme.is_light])), look[2]) for look in looks.values()])

    def stroke(paths: Paths, rows: Ints, *, outlined: bool) -> Stroke:
        fade = np.column_stack([paths.fade1[rows], paths.fade2[rows]])
        color = palette[paths.style[rows]]
        return Stroke(
            paths, rows, paths.holds[rows], color, fade if fade.min() < 1 else None, outlined
        )

    def line(body: Stroke, width: float) -> Stroke:
        solid = np.maximum(body.color, (0, 0, 0, 1))
        return body._replace(holds=_centre_lines(body.holds, width), color=solid, outlined=False)

    guides, slides = chart.guides, chart.slides
    found = [stroke(guides, np.arange(len(guides.path)), outlined=False)] if len(guides) else []
    for style in np.flatnonzero(np.bincount(slides.style)):
        body = stroke(slides, np.flatnonzero(slides.style == style), outlined=True)
        found.append(line(body, 2 * _LINE_LANES) if style == Style.AIR_ACTION else body)
        if is_chunithm and style == Style.SLIDE:
            found.append(line(body, _LINE_LANES))
    return found
