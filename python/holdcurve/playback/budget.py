"""Holds a clip to the budget of painted area, before any frame is drawn.

Laying every frame out twice would slow all clips down. So each frame first gets a quick upper
bound, and only frames whose bound is too high are measured.
"""

from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Floats, Ints
from ..charts.looks import Body, marks_of_looks
from ..charts.paths import Paths
from ..picture.paint import boxes_area, check_area, lane_ranges, painted_area
from .notes import FLASH_SECONDS
from .scene import Scene

_CURE = "lower --size, raise --note-speed, or choose another time"
_USUAL_FRAME = 1920 * 1080  # a smaller frame is allowed as much paint as this one
_FLASH_HEIGHT = 5  # in taps' heights, at most


class _Stays(NamedTuple):
    """The times between which things may be in view, and the most that each can cover."""

    appears: Floats
    goes: Floats
    area: Floats


class _Bounds:
    """Upper bounds, which take everything to be as large as at the bottom of the frame."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._chart, self._camera = scene, scene.chart, scene.camera
        view, nearest = scene.camera.view, np.array(scene.camera.depth(scene.camera.near))
        self._scale = float(view.scale(view.row(nearest)))

    def _appears(self, position: Floats, group: Ints) -> Floats:
        """When each scroll position first comes into view."""
        ahead = 1.001 * self._camera.far * self._camera.seconds
        return self._chart.speeds.arrival(position - ahead, group)

    def _segments_appear(self, paths: Paths) -> Floats:
        anchors = self._scene.scroll.anchors[paths]
        return self._appears(anchors.positions, anchors.groups).min(axis=0)

    def _width(self, left: Floats, right: Floats) -> Floats:
        camera = self._camera
        return np.minimum((right - left) * camera.view.lane_width * self._scale, camera.size.width)

    def _marks_area(self, left: Floats, right: Floats) -> Floats:
        """The area of any note's marks, or of its flash."""
        theme = self._scene.theme
        looks = marks_of_looks(self._chart.stage, theme)
        most_marks = max(map(len, looks))
        tallest = max(_FLASH_HEIGHT, *(mark.height for marks in looks for mark in marks))
        height = tallest * self._camera.tap_height * theme.note_size * self._scale
        return most_marks * boxes_area(self._width(left, right), np.array(height))

    def of_body(self, body: Body) -> _Stays:
        """Each segment, with the head that may ride it."""
        camera, anchors = self._camera, self._scene.scroll.anchors[body.paths]
        length = np.abs(anchors.positions[1] - anchors.positions[0]) / camera.seconds
        length[anchors.groups[0] != anchors.groups[1]] = np.inf
        rows = np.minimum(length * camera.rows_per_distance * self._scale, camera.size.height)
        lanes = lane_ranges(body.holds)
        area = boxes_area(self._width(*lanes), rows[body.rows])
        if body.paths is self._chart.slides:
            area += self._marks_area(*lanes)
        appears = np.minimum(self._segments_appear(body.paths)[body.rows], body.holds.y1)
        return _Stays(appears, body.holds.y2, area)

    def of_notes(self) -> _Stays:
        """Each note, until its flash has faded. A tick may lie anywhere on its segment."""
        notes, slides, scroll = self._chart.notes, self._chart.slides, self._scene.scroll
        appears = self._appears(scroll.note_positions, notes.group)
        left, right = notes.left.copy(), notes.right.copy()
        rides = notes.segment >= 0
        segment = notes.segment[rides]
        appears[rides] = self._segments_appear(slides)[segment]
        left[rides], right[rides] = lane_ranges(slides.holds._take(segment))
        appears = np.minimum(appears, notes.seconds)
        return _Stays(appears, notes.seconds + FLASH_SECONDS, self._marks_area(left, right))


def upper_bounds(scene: Scene, times: Floats) -> Floats:
    """The most that the frame at each of some sorted times can paint."""
    bounds, changes = _Bounds(scene), np.zeros(len(times) + 1)
    for stays in (bounds.of_notes(), *map(bounds.of_body, scene.bodies)):
        first, stop = times.searchsorted(stays.appears), times.searchsorted(stays.goes, "right")
        changes += np.bincount(first, stays.area, len(changes))
        changes -= np.bincount(stop, stays.area, len(changes))
    return changes[:-1].cumsum()


def check_paint(scene: Scene, times: Floats) -> None:
    """Raise ValueError if one of the frames, or all together, would take too long to draw."""
    size = scene.camera.size
    per_frame = limits.MAX_CLIP_OVERDRAW * max(size.width * size.height, _USUAL_FRAME)
    allowed = limits.MAX_PAINTED_PIXELS + per_frame * len(times)
    bounds = upper_bounds(scene, times)
    measured, unmeasured = 0.0, bounds.sum()
    for frame in (-bounds).argsort():
        if bounds[frame] <= limits.MAX_PAINTED_PIXELS and measured + unmeasured <= allowed:
            return
        area = painted_area(scene.moving(float(times[frame])), size)
        check_area(area, f"the frame at {times[frame]:g} s", _CURE)
        measured, unmeasured = measured + area, unmeasured - bounds[frame]
        check_area(measured, "this clip's fullest frames", _CURE, allowed)
