"""The Chunithm dialect of SUS: sixteen lanes, holds, Bezier slides, air and air-actions."""

import sys
from typing import NamedTuple

import numpy as np

from .. import _core, limits
from .._arrays import Floats, Ints, firsts
from ..charts.extent import cropped_note, is_cropped
from ..charts.games import CHUNITHM
from ..charts.notes import Direction, Kind, SomeNotes, merge_notes
from ..charts.paths import Joints, Paths, Style, link, share
from ..charts.problems import ChartError, Warnings
from ..charts.rows import sort_keys
from ..curves.names import ease
from .bezier import flatten
from .sus_cells import UNKNOWN_CELL, Cells, Parts, Point, Track, add_objections


def _table(values: dict[int, int]) -> Ints:
    """An array that maps a column of keys."""
    return np.array([values.get(key, 0) for key in range(max(values) + 1)])


_PATH_TRACKS = (Track.HOLD, Track.SLIDE, Track.AIR_ACTION)
_DIGITS, _CHANNELS = 36, sys.maxunicode + 1  # how many there are

# By track.
_TYPES = _table(  # how many it has; later tracks have none
    {Track.TAP: 6, Track.DIRECTIONAL: 9, Track.DIRECTIONAL + 1: 0}
    | dict.fromkeys(_PATH_TRACKS, Point.HIDDEN_RELAY)
)
_STYLES = _table(
    {Track.HOLD: Style.HOLD, Track.SLIDE: Style.SLIDE, Track.AIR_ACTION: Style.AIR_ACTION}
)
_KINDS = _table({Track.HOLD: Kind.HOLD, Track.SLIDE: Kind.SLIDE, Track.AIR_ACTION: Kind.ACTION})
# By type.
_TAPS = _table({1: Kind.TAP, 2: Kind.TAP, 3: Kind.SWIPE, 4: Kind.DAMAGE, 5: Kind.TAP, 6: Kind.TAP})
_CRITICAL_TAPS = (2, 5, 6)
_AIR_NAMES = "NONE UP DOWN UP_LEFT UP_RIGHT DOWN_LEFT DOWN_RIGHT UP UP_LEFT UP_RIGHT"
_AIRS = np.array([Direction[name] for name in _AIR_NAMES.split()])
_FIRST_AIR_WITH_FOOT = 7


class _Corners(NamedTuple):
    """Corners of the straight pieces that stand for some spans."""

    anchor: Ints  # the point at which the span starts
    parameter: Floats  # along the span's Bezier curve; 0 at the anchor itself
    seconds: Floats
    centre: Floats
    width: Floats | Ints


def _centres(points: Cells) -> Floats:
    return points.lane + points.width / 2


def _inner_corners(points: Cells, anchors: Ints, controls: int, room: int) -> _Corners:
    """Flatten the spans that start at these anchors, each of which has so many control points."""
    rows = anchors[:, None] + np.arange(controls + 2)
    inner = flatten(points.seconds[rows], _centres(points)[rows], room)
    start = anchors[inner.curve]
    end = start + controls + 1
    progress = share(inner.seconds, points.seconds[start], points.seconds[end])
    width = points.width[start] + (points.width[end] - points.width[start]) * progress
    return _Corners(start, inner.parameter, inner.seconds, inner.lane, width)


def _corners(points: Cells) -> _Corners:
    """The anchors among some linked points, with corners between them in place of controls."""
    anchors = np.flatnonzero(points.type != Point.CONTROL)
    starts, controls = anchors[:-1], np.diff(anchors) - 1
    if len(too_long := starts[controls > limits.MAX_CONTROL_POINTS]):
        raise ChartError(
            f"a curve has more than the limit of {limits.MAX_CONTROL_POINTS} control points",
            int(points.line[too_long[0]]),
        )
    place = points.seconds[anchors], _centres(points)[anchors], points.width[anchors]
    found = [_Corners(anchors, np.zeros(len(anchors)), *place)]
    is_curve = (controls > 0) & (np.diff(points.seconds[anchors]) > 0)
    for count in np.unique(controls[is_curve]):
        room = limits.MAX_BEZIER_POINTS - sum(len(corners.anchor) for corners in found)
        found.append(_inner_corners(points, starts[is_curve & (controls == count)], count, room))
    corners = _Corners._make(map(np.concatenate, zip(*found, strict=True)))
    order = np.lexsort((corners.parameter, corners.anchor))
    return _Corners._make(column[order] for column in corners)


def _slides(points: Cells, path: Ints) -> Paths:
    corners = _corners(points)
    joints = Joints(
        path=path[corners.anchor],
        seconds=corners.seconds,
        left=corners.centre - corners.width / 2,
        right=corners.centre + corners.width / 2,
        slot=np.zeros_like(corners.anchor),
        group=points.group[corners.anchor],
        is_anchor=corners.parameter == 0,
    )
    return link(joints, [ease("linear")], _STYLES[points.track[firsts(path)]])


def _strands(points: Cells) -> Floats:
    """One number for the points that share a track and a channel.

    A hold does not move, so its lane and width tell it from another on its channel.
    """
    place = np.where(points.track == Track.HOLD, _DIGITS * points.lane + points.width, 0)
    return (float(_DIGITS) * place + points.track) * _CHANNELS + points.channel


def _linked(cells: Cells, warnings: Warnings) -> tuple[Ints, Ints]:
    """The rows of the points of holds, slides and air-actions, and the path of each."""
    rows = np.flatnonzero(np.isin(cells.track, _PATH_TRACKS))
    points = cells.take(rows)
    strand = _strands(points)
    # A strand may start again on the very beat on which it ends.
    moment = sort_keys(strand, points.bar)
    late = (points.type == Point.START) & np.isin(moment, moment[points.type == Point.END])
    columns = strand, points.bar, points.type, points.type != Point.CONTROL, late, points.line
    linked, tallies = _core.link_points(np.column_stack(columns))
    add_objections(tallies, CHUNITHM, warnings)
    return rows[linked[:, 0]], linked[:, 1].copy()


def _known_only(cells: Cells, warnings: Warnings) -> Cells:
    is_known = (cells.type >= 1) & (cells.type <= _TYPES.take(cells.track, mode="clip"))
    warnings.add_lines(UNKNOWN_CELL, cells.line[~is_known])
    return cells.take(is_known)


def _notes(cells: Cells, kind: Ints | Kind) -> SomeNotes:
    return SomeNotes(cells.seconds, cells.lane, cells.lane + cells.width, kind, group=cells.group)


def read(cells: Cells, warnings: Warnings) -> Parts:
    """The notes and slides that the cells describe. Holds and air-actions count as slides."""
    cells = _known_only(cells, warnings)
    taps, airs = cells.take(cells.track == Track.TAP), cells.take(cells.track == Track.DIRECTIONAL)
    rows, path = _linked(cells, warnings)
    points = cells.take(rows)
    # An air-action starts from its air note, and has no note of its own there.
    starts_in_air = (points.track == Track.AIR_ACTION) & (points.type == Point.START)
    is_shown = (points.type <= Point.RELAY) & ~starts_in_air
    shown = points.take(is_shown)
    for some in (shown, taps, airs):
        cropped = is_cropped(CHUNITHM, some.lane, some.lane + some.width)
        warnings.add_lines(cropped_note(CHUNITHM), some.line[cropped])

    notes = merge_notes(
        _notes(shown, _KINDS[shown.track])._replace(path=path[is_shown]),
        _notes(taps, _TAPS[taps.type])._replace(critical=np.isin(taps.type, _CRITICAL_TAPS)),
        _notes(airs.take(airs.type >= _FIRST_AIR_WITH_FOOT), Kind.ACTION),
        _notes(airs, Kind.AIR)._replace(direction=_AIRS[airs.type]),
    )
    no_guides = _slides(points.take(slice(0)), path[:0])
    return Parts(notes, _slides(points, path), no_guides)
