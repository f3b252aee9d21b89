"""How far beside the stage a flat picture reaches."""

from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Numbers
from ..holds.ranges import Span
from .chart import Chart
from .stage import Stage

_SLACK = 1e-6  # lanes

CROPPED_NOTE = (
    f"a note reaches more than {limits.MAX_LANES_OUTSIDE} lanes beside the stage, so a sheet crops "
    "it at the border of its column"
)


def is_cropped(stage: Stage, left: Numbers, right: Numbers) -> Flags | bool:
    """Whether notes reach beyond the widest picture."""
    return (left < -limits.MAX_LANES_OUTSIDE) | (right > stage.lanes + limits.MAX_LANES_OUTSIDE)


class Overhangs(NamedTuple):
    """What lies beside the stage: from when to when, and by how many whole lanes on each side."""

    start: Floats
    end: Floats
    left: Floats
    right: Floats


def lane_limits(stage: Stage, *, of_guides: bool = False) -> Span:
    """The lanes beyond which a flat picture crops things."""
    most = limits.MAX_GUIDE_LANES_OUTSIDE if of_guides else limits.MAX_LANES_OUTSIDE
    return Span(-most, stage.lanes + most)


def overhangs(chart: Chart) -> Overhangs:
    """Each note and segment that widens a flat picture."""
    notes, parts = chart.notes, []
    everything = [(notes.seconds, notes.seconds, notes.left, notes.right, False)]
    for paths in (chart.slides, chart.guides):
        if len(holds := paths.holds):
            everything.append((holds.y1, holds.y2, *holds._reach(), paths is chart.guides))
    for start, end, left, right, of_guides in everything:
        low, high = lane_limits(chart.stage, of_guides=of_guides)
        rows = np.flatnonzero((left < -_SLACK) | (right > chart.lanes + _SLACK))
        beside = -left[rows].clip(low, 0), right[rows].clip(chart.lanes, high) - chart.lanes
        parts.append((start[rows], end[rows], *np.ceil(np.subtract(beside, _SLACK))))
    return Overhangs._make(map(np.concatenate, zip(*parts, strict=True)))
