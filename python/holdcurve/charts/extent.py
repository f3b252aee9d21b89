"""How far beside the stage a flat picture reaches."""

import math

from .. import limits
from .._arrays import Flags, Numbers
from ..holds.ranges import Span
from .chart import Chart
from .stage import Stage

CROPPED_NOTE = (
    f"a note reaches more than {limits.MAX_LANES_OUTSIDE} lanes beside the stage, so a sheet crops "
    "it at the border of its column"
)


def is_cropped(stage: Stage, left: Numbers, right: Numbers) -> Flags | bool:
    """Whether notes reach beyond the widest picture."""
    return (left < -limits.MAX_LANES_OUTSIDE) | (right > stage.lanes + limits.MAX_LANES_OUTSIDE)


def shown_lanes(chart: Chart) -> Span:
    """The whole lanes that a flat picture shows: the stage, widened for what lies beside it."""
    notes = Span(chart.notes.left.min(initial=0), chart.notes.right.max(initial=0))
    to_the_left = to_the_right = 0.0
    for reach, most in (
        (notes, limits.MAX_LANES_OUTSIDE),
        (chart.slides.holds._reach(), limits.MAX_LANES_OUTSIDE),
        (chart.guides.holds._reach(), limits.MAX_GUIDE_LANES_OUTSIDE),
    ):
        to_the_left = max(to_the_left, min(-reach.low, most))
        to_the_right = max(to_the_right, min(reach.high - chart.lanes, most))
    return Span(-math.ceil(to_the_left - 1e-6), chart.lanes + math.ceil(to_the_right - 1e-6))
