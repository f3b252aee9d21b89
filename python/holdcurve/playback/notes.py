"""The notes of a frame: those on their way, the heads of held slides, and hits."""

import math
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints
from ..charts.chart import Chart
from ..charts.looks import emphasis, marks_of_looks
from ..charts.notes import LOOKS, Kind, look_numbers
from ..charts.scroll import Moment
from ..picture.items import Item
from ..picture.notes import NoteArt, Places
from ..themes import Theme
from .camera import Camera
from .hits import Hits
from .sight import InSight
from .sync import sync_lanes

_BOB_SECONDS = 0.5
_NO_HEAD = -1


class _Shown(NamedTuple):
    look: Ints
    distance: Floats
    left: Floats
    right: Floats


_NOTHING = _Shown(np.zeros(0, np.int64), *np.zeros((3, 0)))


def _head_looks(chart: Chart) -> Ints:
    """The look that rides each segment while it is held: its slide's start, without an arrow."""
    slides, notes = chart.slides, chart.notes[chart.notes.path >= 0]
    start_times, _ = slides.spans()
    is_start = (notes.seconds == start_times[notes.path]) & (notes.kind != Kind.TICK)
    starts = notes[is_start & (notes.segment < 0)][::-1]  # so that the first of several wins
    of_slides = np.full(len(slides), _NO_HEAD)
    of_slides[starts.path] = look_numbers(starts.kind, starts.critical)
    of_segments = of_slides[slides.path]
    of_segments[slides.fake & chart.stage.dims_fakes] = _NO_HEAD
    for style, look in chart.stage.heads.items():
        of_segments[slides.style == style] = LOOKS.index(look)
    return of_segments


class MovingNotes:
    """A chart's notes, prepared for playback."""

    def __init__(self, chart: Chart, camera: Camera, theme: Theme) -> None:
        self._notes, self._slides, self._camera = chart.notes, chart.slides, camera
        self._looks = look_numbers(chart.notes.kind, chart.notes.critical, chart.notes.direction)
        self._emphasis = np.array(emphasis(chart.stage, chart.notes, theme))
        self._sync_left, self._sync_right = sync_lanes(chart)
        self._head_looks = _head_looks(chart)
        self._hits, self._bob = Hits(chart, camera, theme, self._head_looks), theme.arrow_bob
        tap_height = camera.tap_height * theme.note_size
        self._art = NoteArt(
            marks_of_looks(chart.stage, theme), theme, camera.view, tap_height, theme.note_depth
        )

    def _on_curve(
        self, moment: Moment, look: Ints, segment: Ints, distance: Floats, seconds: Floats
    ) -> _Shown:
        """Notes on some slide segments as they are drawn, nearest to these distances.

        On a segment that zero speed has squashed flat, they go by their `seconds` instead.
        """
        if not len(segment):
            return _NOTHING
        holds = self._slides.holds._take(segment)
        head, tail, _ = moment.segments(self._slides, segment)
        distance = distance.clip(np.minimum(head, tail), np.maximum(head, tail))
        by_distance = holds.replace(y1=head, y2=tail).edges(distance)
        by_time = holds.edges(seconds.clip(holds.y1, holds.y2))
        return _Shown(look, distance, *np.where(head == tail, by_time, by_distance))

    def _crossing(self, moment: Moment, rows: Ints) -> tuple[Ints, _Shown]:
        """Those of some segments that are being played, and their heads on the judgement line."""
        holds, now = self._slides.holds, moment.now
        held = rows[(holds.y1[rows] <= now) & (now < holds.y2[rows])]
        held = held[moment.segments(self._slides, held).shown] if len(held) else held
        line = np.zeros(len(held))
        heads = self._on_curve(moment, self._head_looks[held], held, line, line + now)
        return held, heads._replace(distance=line)

    def _coming(self, moment: Moment, rows: Ints) -> tuple[Ints, _Shown]:
        """Those of some rows that are in view, and their notes, from far to near."""
        notes, camera = self._notes, self._camera
        rows = rows[notes.seconds[rows] >= moment.now]
        distance, is_shown = moment.notes(rows)
        look, left, right = self._looks[rows], notes.left[rows], notes.right[rows]

        ticks = np.flatnonzero(notes.segment[rows] >= 0)
        segment, seconds = notes.segment[rows[ticks]], notes.seconds[rows[ticks]]
        moved = self._on_curve(moment, look[ticks], segment, distance[ticks], seconds)
        distance[ticks], left[ticks], right[ticks] = moved.distance, moved.left, moved.right

        seen = np.flatnonzero(is_shown & (distance >= camera.near) & (distance <= camera.far))
        seen = seen[(-distance[seen]).argsort(kind="stable")]
        return rows[seen], _Shown(look[seen], distance[seen], left[seen], right[seen])

    def _sync_lines(self, rows: Ints, distance: Floats) -> list[Item]:
        left, right, camera = self._sync_left[rows], self._sync_right[rows], self._camera
        if not (has := left < right).any():
            return []
        places = Places(camera.x, left[has], right[has], camera.depth(distance[has]))
        return [self._art.lines("sync lines", places)]

    def at(self, moment: Moment, sight: InSight) -> list[Item]:
        """From back to front."""
        segments, heads = self._crossing(moment, sight.played)
        rows, coming = self._coming(moment, sight.notes)
        has_head = heads.look != _NO_HEAD
        both = zip((column[has_head] for column in heads), coming, strict=True)
        look, distance, left, right = _Shown._make(map(np.concatenate, both))
        places = Places(self._camera.x, left, right, self._camera.depth(distance))
        of_heads = np.ones((2, np.count_nonzero(has_head)))
        opacity, size = np.hstack([of_heads, self._emphasis[:, rows]])
        bob = self._bob * math.sin(2 * math.pi * moment.now / _BOB_SECONDS)
        return [
            *self._sync_lines(rows, coming.distance),
            *self._art.marks("notes", look, places, opacity, size, bob),
            *self._hits.at(moment.now, segments, heads.left, heads.right),
        ]
