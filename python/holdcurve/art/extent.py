"""How far beside the stage a flat picture reaches."""

import numpy as np

from .. import limits
from ..charts.chart import Chart


def shown_lanes(chart: Chart) -> tuple[int, int]:
    """The whole lanes that a flat picture shows: the stage, widened for what lies beside it."""
    notes = chart.notes.left.min(initial=0), chart.notes.right.max(initial=0)
    ranges = np.array([notes, chart.slides.holds._reach(), chart.guides.holds._reach()])
    most = [limits.MAX_LANES_OUTSIDE, limits.MAX_LANES_OUTSIDE, limits.MAX_GUIDE_LANES_OUTSIDE]
    outside = -ranges[:, 0], ranges[:, 1] - chart.lanes
    left, right = (np.ceil(lanes.clip(0, most).max() - 1e-6) for lanes in outside)
    return -int(left), chart.lanes + int(right)
