"""The stage as it never moves: its floor, its lanes and the judgement line."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..charts.chart import Chart
from ..charts.extent import wings
from ..charts.stage import Stage
from ..holds.holds import Holds
from ..picture.items import Ribbons
from ..themes import Color, Theme, rgb
from .camera import Camera

_LINE = 0.016  # half a lane line's width, in lanes
_GLOWS = (0.9, 0.6, 0.3)  # widths in lanes, of the bands that light each side of the stage
_BEYOND_NOTES = 0.04  # the distance by which the stage is longer than its notes' way


class _Patch(NamedTuple):
    """A rectangle on the stage, between two lanes and two distances."""

    lanes: tuple[float, float]
    distances: tuple[float, float]
    color: Color
    opacities: tuple[float, float]  # at those distances


def _floor(stage: Stage, spare: int, length: tuple[float, float], theme: Theme) -> Iterator[_Patch]:
    """Widths are measured in lanes of the usual size."""
    lanes, unit = stage.lanes, Stage.lane_pixels / stage.lane_pixels
    left, right, line = -spare, lanes + spare, _LINE * unit
    for side, outward in ((left, -unit), (right, unit)):
        for width in _GLOWS:
            yield _Patch((side, side + outward * width), length, theme.accent, (0.09, 0.02))
    yield _Patch((left, right), length, theme.panel, (1, 0.6))
    for lane in (*stage.lane_lines(), *range(left + 1, 1), *range(lanes, right)):
        yield _Patch((lane - line, lane + line), length, theme.line, (0.5, 0.3))
    for side in (left, right):
        yield _Patch((side - 3 * line, side + 3 * line), length, theme.accent, (1, 0.7))


def _judgement_line(lanes: tuple[int, int], camera: Camera, theme: Theme) -> list[_Patch]:
    """A tinted band with bright borders and a thin centre, measured in taps' heights."""
    tap = camera.tap_height / camera.rows_per_distance

    def band(centre: float, height: float, color: Color, opacity: float) -> _Patch:
        distances = (centre - height / 2) * tap, (centre + height / 2) * tap
        return _Patch(lanes, distances, color, (opacity, opacity))

    return [
        band(0, 1.5, theme.accent, 0.22),
        band(-0.75, 0.1, theme.accent, 1),
        band(0.75, 0.1, theme.accent, 1),
        band(0, 0.05, theme.text, 0.6),
    ]


def stage_ribbons(chart: Chart, camera: Camera, theme: Theme) -> Ribbons:
    """The stage is made of straight holds, so it shares the holds' projection."""
    near, far = camera.near, camera.far + _BEYOND_NOTES
    spare = int(wings(chart).left.max(initial=0))
    line = _judgement_line((-spare, chart.lanes + spare), camera, theme)
    patches = [*_floor(chart.stage, spare, (near, far), theme), *line]
    left, right = np.transpose([patch.lanes for patch in patches])
    y1, y2 = camera.depth(np.transpose([patch.distances for patch in patches]))
    return Ribbons(
        "stage",
        camera.view,
        Holds(y1=y1, y2=y2, left1=left, left2=left, right1=right, right2=right),
        camera.x,
        camera.depth(near),
        camera.depth(far),
        color=np.array([(*rgb(patch.color), 1) for patch in patches]),
        fade=np.array([patch.opacities for patch in patches]),
    )
