"""Paths that a file lists point by point, as editor saves and the game's charts do."""

from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from .assembly import Curves, Ends
from .chains import closes
from .origin import Origin


class PointLists(NamedTuple):
    """Rows of Points, path by path. Each path has two or more."""

    rows: Ints
    opens: Flags


def in_time(given: PointLists, seconds: Floats, origin: Origin) -> tuple[PointLists, Ints]:
    """Each path with its inner points in order of time; and those left out, beyond its ends."""
    rows, opens = given
    path, is_last, times = opens.cumsum() - 1, closes(opens), seconds[rows]
    is_inner = ~opens & ~is_last
    is_outside = is_inner & ((times < times[opens][path]) | (times > times[is_last][path]))
    origin[rows].warn(is_outside, "skipped a tick that lies outside its slide")
    order = np.lexsort((times, is_last, ~opens, path))
    order = order[~is_outside[order]]
    return PointLists(rows[order], opens[order]), rows[is_outside]


def curves_of(lists: PointLists, is_attached: Flags, ease: Ints) -> Curves:
    """The curves of all Points, from whether each is attached and the easing that leaves it.

    A path's two ends are never attached.
    """
    rows, opens = lists
    rides = is_attached[rows] & ~opens & ~closes(opens)
    joints, joints_passed = rows[~rides], (~rides).cumsum()[rides]
    start, end = np.arange(len(ease)), np.arange(len(ease))
    start[rows[rides]], end[rows[rides]] = joints[joints_passed - 1], joints[joints_passed]
    return Curves(start, end, ease[start])


def links_of(lists: PointLists, is_joint: Flags) -> Ends:
    """The links between those of the Points that are joints."""
    is_kept = is_joint[lists.rows]
    rows, opens = lists.rows[is_kept], lists.opens[is_kept]
    is_head = ~closes(opens)
    return Ends(rows[is_head], rows[~opens], opens[is_head])
