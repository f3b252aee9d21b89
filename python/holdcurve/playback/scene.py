"""Scene: a chart prepared for playback.

A frame is a function of its time alone, never of the frames before it.
"""

import itertools
from dataclasses import replace

import numpy as np

from .._arrays import Ints, Pixels
from ..charts.bending import cut_at_speed_changes
from ..charts.chart import Chart
from ..charts.looks import Body, bodies
from ..charts.paths import share
from ..charts.scroll import Moment, Scroll, Segments
from ..options import FrameOptions
from ..picture.fonts import Fonts
from ..picture.items import Item, Photo, Picture, Ribbons, Strokes
from ..picture.notes import nib_of
from .camera import camera_for
from .floor import stage_ribbons
from .hud import Hud
from .notes import MovingNotes
from .sight import InSight, in_sight

_SIGHT_SECONDS = 2
_ROWS_PER_OUTLINE = 540  # the height of a frame in which an outline is as wide as on a sheet


def _as_scrolled(chart: Chart) -> Chart:
    """With the segments that each scroll as one. Only for drawing: it has another combo."""
    if not chart.stage.bends_with_speed:
        return chart
    slides, guides = (cut_at_speed_changes(p, chart.speeds) for p in (chart.slides, chart.guides))
    notes = replace(chart.notes, segment=np.full(len(chart.notes), -1))  # each is on its curve
    return replace(chart, notes=notes, slides=slides, guides=guides)


class Scene:
    """Each frame is the `backdrop`, under what is `moving` at its time."""

    def __init__(
        self, chart: Chart, options: FrameOptions, fonts: Fonts, behind: Pixels | None = None
    ) -> None:
        """`behind` is a photo that fills the frame."""
        self.chart, self.theme = _as_scrolled(chart), options.theme
        self.bodies = bodies(self.chart, self.theme)
        has_lines = any(body.nib_width is not None for body in self.bodies)
        self.camera = camera_for(chart, options, has_lines=has_lines)
        self.scroll = Scroll(
            chart.speeds, chart.notes, (self.chart.slides, self.chart.guides), self.camera.seconds
        )
        self._sight: InSight | None = None
        self._sight_from = 0.0
        self._notes = MovingNotes(self.chart, self.camera, self.theme)
        size, has_plates = self.camera.size, bool(options.background)
        self._hud: Hud | None = None
        if options.hud:
            self._hud = Hud(chart, size, self.theme, fonts, has_plates=has_plates)
        still: list[Item] = [] if behind is None else [Photo("background", 0, 0, behind)]
        still.append(stage_ribbons(chart, self.camera, self.theme))
        still += self._hud.still() if self._hud else []
        self.backdrop = Picture(size, self.theme.background, still)

    def _strokes(self, body: Body, rows: Ints, ends: Segments, now: float) -> Strokes:
        """Of a line that has begun, only what is still to come is left."""
        camera, holds = self.camera, body.holds._take(rows)
        done = share(np.full(len(rows), now), holds.y1, holds.y2).clip(0, 1)
        ratio1 = holds.ratio1 + (holds.ratio2 - holds.ratio1) * done
        head = ends.head + (ends.tail - ends.head) * done
        pixels = (body.nib_width or 0) * camera.view.lane_width
        return Strokes(
            body.name,
            camera.view,
            holds.replace(y1=camera.depth(head), y2=camera.depth(ends.tail), ratio1=ratio1),
            body.heights_of(rows).replace(ratio1=ratio1),
            nib_of(pixels, self.theme),
            camera.x,
            camera.depth(camera.near),
            camera.depth(camera.far),
            body.color,
            body.paths.path[body.rows[rows]],
        )

    def _ribbons(self, body: Body, rows: Ints, ends: Segments, now: float) -> Ribbons:
        """Once a segment has begun, only its tail's side of the judgement line is left."""
        camera, holds = self.camera, body.holds._take(rows)
        has_begun = holds.y1 <= now
        near = np.where(has_begun & (ends.tail >= 0), 0, camera.near)
        far = np.where(has_begun & (ends.tail < 0), 0, camera.far)
        return Ribbons(
            body.name,
            camera.view,
            holds.replace(y1=camera.depth(ends.head), y2=camera.depth(ends.tail)),
            camera.x,
            camera.depth(near),
            camera.depth(far),
            color=body.color_of(rows),
            fade=body.fade_of(rows),
            outline=body.outline * camera.size.height / _ROWS_PER_OUTLINE,
        )

    def _body(self, body: Body, rows: Ints, moment: Moment) -> Ribbons | Strokes | None:
        """What shows of some of its rows."""
        if not len(rows):
            return None
        camera, ends = self.camera, moment.segments(body.paths, body.rows[rows])
        nearest, furthest = np.minimum(ends.head, ends.tail), np.maximum(ends.head, ends.tail)
        in_view = (nearest < camera.far) & (furthest > camera.near) & ends.shown
        seen = np.flatnonzero(in_view & (body.holds.y2[rows] > moment.now))
        if not len(seen):
            return None
        rows, ends = rows[seen], ends.take(seen)
        if body.nib_width is not None:
            return self._strokes(body, rows, ends, moment.now)
        return self._ribbons(body, rows, ends, moment.now)

    def in_sight(self, start: float, end: float) -> InSight:
        """What may show between two times."""
        return in_sight(self.chart, self.bodies, self.scroll, self.camera, start, end)

    def _sight_at(self, now: float) -> InSight:
        """One serves many frames in a row."""
        if self._sight is None or not self._sight_from <= now <= self._sight_from + _SIGHT_SECONDS:
            self._sight, self._sight_from = self.in_sight(now, now + _SIGHT_SECONDS), now
        return self._sight

    def moving(self, now: float) -> list[Item]:
        """Bodies, notes and the score, from back to front."""
        moment, sight = self.scroll.at(now), self._sight_at(now)
        ribbons = map(self._body, self.bodies, sight.bodies, itertools.repeat(moment))
        score = self._hud.at(now) if self._hud else []
        return [*filter(None, ribbons), *self._notes.at(moment, sight), *score]

    def picture(self, now: float) -> Picture:
        """A whole frame."""
        return replace(self.backdrop, items=[*self.backdrop.items, *self.moving(now)])
