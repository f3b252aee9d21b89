"""Holds a clip to the budget of painted area, before any frame is drawn.

Laying every frame out twice would slow all clips down. So each stretch of frames first gets a quick
upper bound, and only frames whose bound is too high are measured.
"""

import numpy as np

from .. import limits
from .._arrays import Floats
from ..charts.looks import Body, marks_of_looks
from ..picture.notes import nib_of
from ..picture.paint import (
    BOX_WIDTHS,
    boxes_area,
    bursts_area,
    check_area,
    lane_ranges,
    painted_area,
    strokes_area,
)
from .hits import BURST_SECONDS, burst_style
from .scene import Scene

_CURE = "lower --size, raise --note-speed, or choose another time"
_USUAL_FRAME = 1920 * 1080  # a smaller frame is allowed as much paint as this one
_FRAMES_IN_A_STRETCH = 24


class _Bounds:
    """Takes whatever may be in view to be as large as it would be at the bottom of the frame."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._camera = scene, scene.camera
        view, nearest = scene.camera.view, np.array(scene.camera.depth(scene.camera.near))
        self._scale = float(view.scale(view.row(nearest)))

        notes, slides = scene.chart.notes, scene.chart.slides
        self._ticks = np.flatnonzero(notes.segment >= 0)
        self._head_areas = self._marks_area(*lane_ranges(slides.holds))
        self._note_areas = self._marks_area(notes.left, notes.right)
        self._note_areas[self._ticks] = self._head_areas[notes.segment[self._ticks]]
        self._body_areas = [self._body_area(body) for body in scene.bodies]

    def _width(self, left: Floats, right: Floats) -> Floats:
        camera = self._camera
        return np.minimum((right - left) * camera.view.lane_width * self._scale, camera.size.width)

    def _marks_area(self, left: Floats, right: Floats) -> Floats:
        """Of any note between these lanes, with a sync line and a burst."""
        theme = self._scene.theme
        looks = marks_of_looks(self._scene.chart.stage, theme)
        tap = self._camera.tap_height * theme.note_size * self._scale
        of_marks = max(mark.height for marks in looks for mark in marks) * max(theme.low_size, 1)
        tallest = np.array(tap * (of_marks + theme.note_depth))
        width, line = self._width(left, right), tap * (theme.sync_line_height + theme.note_depth)
        return (
            boxes_area(width, tallest)
            + boxes_area(np.array([*BOX_WIDTHS.values()]) * tallest, tallest).sum()
            + boxes_area(np.array(self._camera.size.width), np.array(line))
            + bursts_area(burst_style(self._camera, theme), width)
        )

    def _body_area(self, body: Body) -> Floats:
        camera, anchors = self._camera, self._scene.scroll.anchors[body.paths]
        length = np.abs(anchors.positions[1] - anchors.positions[0]) / camera.seconds
        length[anchors.groups[0] != anchors.groups[1]] = np.inf
        rows = np.minimum(length * camera.rows_per_distance * self._scale, camera.size.height)
        width = self._width(*lane_ranges(body.holds))
        if body.nib_width is None:
            return boxes_area(width, rows[body.rows])
        nib = nib_of(body.nib_width * camera.view.lane_width, self._scene.theme)
        return strokes_area(rows[body.rows], width, max(nib.widths))

    def during(self, start: float, end: float) -> float:
        """The most that a frame between two times can paint."""
        sight, seconds = self._scene.in_sight(start, end), self._scene.chart.notes.seconds
        first_hit, stop = seconds.searchsorted([start - BURST_SECONDS, end])
        area = self._note_areas[first_hit:stop].sum() + self._head_areas[sight.played].sum()
        area += self._note_areas[sight.notes[sight.notes >= stop]].sum()
        for rows, areas in zip(sight.bodies, self._body_areas, strict=True):
            area += areas[rows].sum()
        of_plates = self._camera.size.width * self._camera.size.height
        return float(area) + of_plates


def upper_bounds(scene: Scene, times: Floats, in_a_stretch: int = _FRAMES_IN_A_STRETCH) -> Floats:
    """The most that the frame at each of some sorted times can paint."""
    bounds, most = _Bounds(scene), np.empty(len(times))
    for first in range(0, len(times), in_a_stretch):
        stretch = slice(first, first + in_a_stretch)
        most[stretch] = bounds.during(times[stretch][0], times[stretch][-1])
    return most


def check_paint(scene: Scene, times: Floats) -> None:
    """Raise ValueError if one of the frames, or all together, would take too long to draw."""
    size = scene.camera.size
    pixels = max(size.width * size.height, _USUAL_FRAME)
    for_a_frame = max(limits.MAX_PAINTED_PIXELS, limits.MAX_FRAME_OVERDRAW * pixels)
    for_the_clip = for_a_frame + limits.MAX_CLIP_OVERDRAW * pixels * len(times)
    bounds = upper_bounds(scene, times, 5 * _FRAMES_IN_A_STRETCH)
    if bounds.max() > for_a_frame or bounds.sum() > for_the_clip:
        bounds = upper_bounds(scene, times)
    measured, unmeasured = 0.0, bounds.sum()  # the two together bound the whole clip
    for frame in (-bounds).argsort():
        if bounds[frame] <= for_a_frame and measured + unmeasured <= for_the_clip:
            return  # the bounds of all the remaining frames are low enough as they stand
        area = painted_area(scene.moving(float(times[frame])), size)
        check_area(area, f"the frame at {times[frame]:g} s", _CURE, for_a_frame)
        measured += area
        unmeasured -= bounds[frame]
        check_area(measured, "this clip's fullest frames", _CURE, for_the_clip)
