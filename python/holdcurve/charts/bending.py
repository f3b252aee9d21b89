"""Cuts segments wherever their speed changes, for stages on which speed bends a body."""

from dataclasses import replace

import numpy as np

from .. import limits
from .._arrays import Floats, Ints, members
from ..holds.holds import Holds
from .paths import Paths, share
from .speeds import Speeds


def _pieces(holds: Holds, rows: Ints, start: Floats, end: Floats) -> Holds:
    """The parts of some rows between two times each. One of no duration stays whole."""
    whole = holds._take(rows)
    first, last = share(np.array([start, end]), whole.y1, whole.y2)
    last[whole.y1 == whole.y2] = 1
    ratio1, ratio2 = whole.ratio1 + (whole.ratio2 - whole.ratio1) * np.array([first, last])
    return whole.replace(y1=start, y2=end, ratio1=ratio1.clip(0, 1), ratio2=ratio2.clip(0, 1))


def cut_at_speed_changes(paths: Paths, speeds: Speeds) -> Paths:
    """The same bodies, in pieces that each scroll by their own two ends."""
    holds = paths.holds
    first, stop = speeds.changes_between(holds.y1, holds.y2, paths.group1)
    if (count := int(np.sum(stop - first))) > limits.MAX_BENDS:
        raise ValueError(
            f"speed changes bend this chart's bodies {count:,} times, past the limit of "
            f"{limits.MAX_BENDS:,}"
        )
    if not count:
        return paths
    row, change = members(first, stop + 1)  # the change at which each piece ends, or one past them
    times = np.append(speeds.seconds, 0)
    start = np.where(change == first[row], holds.y1[row], times[change - 1])
    end = np.where(change == stop[row], holds.y2[row], times[change])
    columns = {name: c[row] for name, c in vars(paths).items() if isinstance(c, np.ndarray)}
    return replace(
        paths,
        **columns | {"anchor1": start, "anchor2": end},
        holds=_pieces(holds, row, start, end),
        heights=None if paths.heights is None else _pieces(paths.heights, row, start, end),
        pace=None,
    )
