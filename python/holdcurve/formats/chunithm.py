"""The Chunithm dialect of SUS: sixteen lanes, holds, Bezier slides, air and air-actions."""

from typing import Any

import numpy as np

from .. import limits
from .._arrays import Ints, firsts
from ..charts.notes import Direction, Kind, merge_notes
from ..charts.paths import Joints, Paths, Style, link
from ..charts.problems import ChartError, Warnings
from ..curves.names import ease
from .bezier import flatten
from .sus_cells import (
    CONTROL,
    END,
    HIDDEN_RELAY,
    RELAY,
    START,
    Cells,
    Parts,
    Track,
    known_only,
    link_runs,
)

_PATH_TYPES = (START, END, RELAY, CONTROL, HIDDEN_RELAY)
_LOOKS = {  # a path's style, and the kind of its notes
    Track.HOLD: (Style.HOLD, Kind.HOLD),
    Track.SLIDE: (Style.SLIDE, Kind.SLIDE),
    Track.AIR_ACTION: (Style.AIR_ACTION, Kind.ACTION),
}
_TYPES = {
    Track.TAP: tuple(range(1, 7)),
    Track.DIRECTIONAL: tuple(range(1, 10)),
    **dict.fromkeys(_LOOKS, _PATH_TYPES),
}
_BY_TRACK = np.array([_LOOKS.get(track, (0, 0)) for track in range(max(_LOOKS) + 1)])
# By a cell's type, from 1.
_TAPS = np.array([Kind.TAP, Kind.TAP, Kind.SWIPE, Kind.DAMAGE, Kind.TAP, Kind.TAP])
_AIR_NAMES = "UP DOWN UP_LEFT UP_RIGHT DOWN_LEFT DOWN_RIGHT UP UP_LEFT UP_RIGHT"
_AIRS = np.array([Direction[name] for name in _AIR_NAMES.split()])
_FIRST_WITH_FOOT = 7


def _columns(cells: Cells, **more: Any) -> dict[str, Any]:
    place = {"left": cells.lane, "right": cells.lane + cells.width}
    return {"seconds": cells.seconds, "group": cells.group, **place, **more}


def _slides(points: Cells, path: Ints) -> Paths:
    """The paths through some cells, with each Bezier span flattened into straight pieces."""
    anchors = np.flatnonzero(points.type != CONTROL)
    controls = np.diff(anchors) - 1
    if len(long := anchors[:-1][controls > limits.MAX_CONTROL_POINTS]):
        raise ChartError(
            f"a curve has more than the limit of {limits.MAX_CONTROL_POINTS} control points",
            int(points.line[long[0]]),
        )
    seconds, centre = points.seconds, points.lane + points.width / 2
    # Each part is (the anchor at or before it, the Bezier parameter, seconds, centre, width).
    parts: list[tuple[Any, ...]] = [
        (anchors, np.zeros(len(anchors)), seconds[anchors], centre[anchors], points.width[anchors])
    ]
    lasts = seconds[anchors[1:]] > seconds[anchors[:-1]]
    for count in np.unique(controls[(controls > 0) & lasts]):
        first = anchors[:-1][(controls == count) & lasts]
        rows = first[:, None] + np.arange(count + 2)
        room = limits.MAX_BEZIER_POINTS - sum(len(part[0]) for part in parts)
        span, parameter, time, middle = flatten(seconds[rows], centre[rows], room)
        a, b = first[span], first[span] + count + 1
        share = (time - seconds[a]) / (seconds[b] - seconds[a])  # width is linear in time
        width = points.width[a] + (points.width[b] - points.width[a]) * share
        parts.append((a, parameter, time, middle, width))

    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.lexsort((columns[1], columns[0]))
    anchor, parameter, time, middle, width = (column[order] for column in columns)
    edges = middle - width / 2, middle + width / 2
    joints = Joints(path[anchor], time, *edges, 0 * anchor, points.group[anchor], parameter == 0)
    return link(joints, [ease("linear")], _BY_TRACK[points.track[firsts(path)], 0])


def read(cells: Cells, warnings: Warnings) -> Parts:
    """The notes and slides that the cells describe. Holds and air-actions count as slides."""
    cells = known_only(cells, _TYPES, warnings)
    taps, airs = cells.take(cells.track == Track.TAP), cells.take(cells.track == Track.DIRECTIONAL)

    # A channel may start again on the very beat on which it ends.
    moment = cells.strands() + 1j * cells.bar
    late = (cells.type == START) & np.isin(moment, moment[cells.type == END])
    long = np.flatnonzero(np.isin(cells.track, list(_LOOKS)))
    rows, path = link_runs(cells, long, cells.type != CONTROL, warnings, late)
    points = cells.take(rows)
    # An air-action starts from its air note, and has no note of its own there.
    shown = (points.type <= RELAY) & ((points.track != Track.AIR_ACTION) | (points.type != START))

    notes = merge_notes(
        _columns(points.take(shown), kind=_BY_TRACK[points.track[shown], 1], path=path[shown]),
        _columns(taps, kind=_TAPS[taps.type - 1], critical=np.isin(taps.type, (2, 5, 6))),
        _columns(airs.take(airs.type >= _FIRST_WITH_FOOT), kind=Kind.ACTION),
        _columns(airs, kind=Kind.AIR, direction=_AIRS[airs.type - 1]),
    )
    return notes, _slides(points, path), _slides(points.take(slice(0)), path[:0]), ()
