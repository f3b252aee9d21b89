"""What never moves in a frame: the stage, its lanes and the judgement line."""

import numpy as np

from ..art.text import Labels, fitted_line
from ..charts.chart import Chart
from ..gl.layer import Layer
from ..gl.ribbons import cut, ribbon_layers
from ..gl.stamps import Stamps, boxes, stamp_layer
from ..holds.holds import Holds
from ..themes import Color, Theme
from .camera import Camera

_LINE = 0.016  # half a line's width, in lanes


def progress_bar(camera: Camera, done: float, color: Color) -> Stamps:
    """A share of the bar along the frame's top."""
    width, height = camera.size
    thick = max(round(height / 160), 1)
    return boxes(0, height - thick, width * done, thick, color)


def stage_layers(chart: Chart, camera: Camera, theme: Theme, font: str | None) -> list[Layer]:
    """The stage is made of straight holds, so it shares the holds' projection."""
    lanes, near, far = chart.lanes, camera.near, camera.far + 0.04
    # The distance that half a note covers on the line.
    perspective = camera.view.perspective
    half = camera.unit / (
        perspective[1] * perspective[2] * np.log(2) if perspective else camera.per_distance
    )
    rows: list[tuple[float, ...]] = []

    def add(
        across: tuple[float, float], along: tuple[float, float], color: Color, *fade: float
    ) -> None:
        rows.append((*across, *along, *color, 1, *fade))

    for side, outward in ((0, -1), (lanes, 1)):
        for width in (0.9, 0.6, 0.3):
            add((side, side + outward * width), (near, far), theme.accent, 0.09, 0.02)
    add((0, lanes), (near, far), theme.panel, 1, 0.6)
    for lane in range(2, lanes, 2):
        add((lane - _LINE, lane + _LINE), (near, far), theme.line, 0.5, 0.3)
    for side in (0, lanes):
        add((side - 3 * _LINE, side + 3 * _LINE), (near, far), theme.accent, 1, 0.7)
    add((0, lanes), (-1.5 * half, 1.5 * half), theme.accent, 0.22, 0.22)
    for at in (-1.5 * half, 1.5 * half):
        add((0, lanes), (at - 0.1 * half, at + 0.1 * half), theme.accent, 1, 1)
    add((0, lanes), (-0.05 * half, 0.05 * half), theme.text, 0.6, 0.6)

    table = np.array(rows)
    left, right, y1, y2 = table.T[:4]
    holds = Holds(y1=y1, y2=y2, left1=left, left2=left, right1=right, right2=right)
    records, _ = cut([(holds, near, far)])
    look, place = table[records.source], np.array(camera.place(near, far))
    layers = ribbon_layers(records, camera.view, color=look[:, 4:8], fade=look[:, 8:], place=place)

    (width, height), meta = camera.size, chart.meta
    size = min(height, width) / 32
    lines = (
        (meta.title, 1, theme.text),
        (f"{meta.difficulty} {meta.level}".strip(), 0.7, theme.quiet),
    )
    track = stamp_layer([progress_bar(camera, 1.0, theme.faint)])
    return [*layers, track] + [
        fitted_line(
            font,
            size * share,
            0.22 * width,
            Labels([text], size, height - (2 + 1.2 * i) * size, color),
        )
        for i, (text, share, color) in enumerate(lines)
        if text
    ]
