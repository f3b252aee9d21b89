"""What can show during a stretch of time, so that a frame need not look at the rest of a chart."""

from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Ints
from ..charts.chart import Chart
from ..charts.looks import Body
from ..charts.scroll import Reach, Scroll
from .camera import Camera

_SLACK = 1e-6


class InSight(NamedTuple):
    """Rows, in order."""

    notes: Ints  # that may be on their way
    played: Ints  # of the slides' segments, at the judgement line
    bodies: list[Ints]  # of each body's own holds


def in_sight(
    chart: Chart, bodies: list[Body], scroll: Scroll, camera: Camera, start: float, end: float
) -> InSight:
    """All that any frame between two times shows, and perhaps more."""

    def meets_view(reach: Reach) -> Flags:
        return (reach.nearest <= camera.far + _SLACK) & (reach.furthest >= camera.near - _SLACK)

    of_notes, of_segments = scroll.during(start, end)
    in_view = {paths: meets_view(reach) for paths, reach in of_segments.items()}
    notes, slides = chart.notes, chart.slides.holds
    may_show, ticks = meets_view(of_notes), np.flatnonzero(notes.segment >= 0)
    may_show[ticks] = in_view[chart.slides][notes.segment[ticks]]
    return InSight(
        np.flatnonzero(may_show & (notes.seconds >= start)),
        np.flatnonzero((slides.y1 <= end) & (slides.y2 > start)),
        [np.flatnonzero(in_view[b.paths][b.rows] & (b.holds.y2 > start)) for b in bodies],
    )
