"""How far beside the stage a flat picture reaches."""

from typing import NamedTuple, TypeAlias

import numpy as np

from .._arrays import Flags, Floats, Numbers
from ..holds.ranges import Span
from .chart import Chart
from .stage import Stage

_Pair: TypeAlias = tuple[Floats, Floats]

_SLACK = 1e-6  # lanes
_STEP_PIXELS = 16  # by which a sheet widens


def cropped_note(stage: Stage) -> str:
    """The warning of a note that `is_cropped`."""
    return (
        f"a note reaches more than {stage.lanes_beside} lanes beside the stage, so a sheet crops "
        "it at the border of its column"
    )


def is_cropped(stage: Stage, left: Numbers, right: Numbers) -> Flags | bool:
    """Whether notes reach beyond the widest picture."""
    return (left < -stage.lanes_beside) | (right > stage.lanes + stage.lanes_beside)


class Overhangs(NamedTuple):
    """What lies beside the stage: from when to when, and by how many lanes on each side."""

    start: Floats
    end: Floats
    left: Floats
    right: Floats


def lane_limits(stage: Stage, *, of_guides: bool = False) -> Span:
    """The lanes beyond which a flat picture crops things."""
    most = stage.guide_lanes_beside if of_guides else stage.lanes_beside
    return Span(-most, stage.lanes + most)


def wings(chart: Chart) -> Overhangs:
    """Each note on the floor, with its hold, that lies on one of the stage's spare lanes."""
    notes, stage, middles = chart.notes, chart.stage, (chart.notes.left + chart.notes.right) / 2
    is_beside = ((middles < 0) | (middles > stage.lanes)) if stage.spare_lanes else False
    rows = np.flatnonzero(is_beside & stage.is_on_floor(notes) & ~notes.fake)
    end = notes.seconds[rows]
    if (is_held := notes.path[rows] >= 0).any():
        end[is_held] = chart.slides.spans()[1][notes.path[rows[is_held]]]
    lanes = np.full(len(rows), float(stage.spare_lanes))
    return Overhangs(notes.seconds[rows], end, lanes, lanes)


def _beside(stage: Stage, times: _Pair, lanes: _Pair, limits: Span) -> Overhangs:
    """Those of some things that leave the stage: cropped, then rounded up to whole steps."""
    (start, end), (left, right) = times, lanes
    rows = np.flatnonzero((left < -_SLACK) | (right > stage.lanes + _SLACK))
    on_left = -left[rows].clip(limits.low, 0)
    on_right = right[rows].clip(stage.lanes, limits.high) - stage.lanes
    steps = stage.lane_pixels / _STEP_PIXELS  # in a lane
    rounded = np.ceil(steps * np.subtract((on_left, on_right), _SLACK)) / steps
    return Overhangs(start[rows], end[rows], *rounded)


def overhangs(chart: Chart) -> Overhangs:
    """Each note and segment that widens a flat picture."""
    stage, notes = chart.stage, chart.notes
    times, lanes = (notes.seconds, notes.seconds), (notes.left, notes.right)
    parts = [wings(chart), _beside(stage, times, lanes, lane_limits(stage))]
    for paths in (chart.slides, chart.guides):
        if len(holds := paths.holds):
            limits = lane_limits(stage, of_guides=paths is chart.guides)
            parts.append(_beside(stage, (holds.y1, holds.y2), holds._reach(), limits))
    return Overhangs._make(map(np.concatenate, zip(*parts, strict=True)))
