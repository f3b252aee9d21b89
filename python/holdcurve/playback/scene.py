"""Scene: a chart prepared for playback.

A frame is a function of its time alone, never of the frames before it.
"""

from dataclasses import replace

import numpy as np

from .._arrays import Pixels
from ..charts.chart import Chart
from ..charts.looks import Body, bodies
from ..charts.scroll import Moment, Scroll
from ..options import FrameOptions
from ..picture.fonts import Fonts
from ..picture.items import Item, Photo, Picture, Ribbons
from .camera import camera_for
from .floor import stage_ribbons
from .hud import Hud
from .notes import MovingNotes

_ROWS_PER_OUTLINE = 540  # the height of a frame in which an outline is as wide as on a sheet


class Scene:
    """Each frame is the `backdrop`, under what is `moving` at its time."""

    def __init__(
        self, chart: Chart, options: FrameOptions, fonts: Fonts, behind: Pixels | None = None
    ) -> None:
        """`behind` is a photo that fills the frame."""
        self.chart, self.theme = chart, options.theme
        self.camera = camera_for(chart, options)
        self.bodies = bodies(chart, self.theme)
        self.scroll = Scroll(
            chart.speeds, chart.notes, (chart.slides, chart.guides), self.camera.seconds
        )
        self._notes = MovingNotes(chart, self.camera, self.theme)
        size, has_plates = self.camera.size, bool(options.background)
        self._hud = (
            Hud(chart, size, self.theme, fonts, has_plates=has_plates) if options.hud else None
        )
        still: list[Item] = [] if behind is None else [Photo("background", 0, 0, behind)]
        still.append(stage_ribbons(chart.stage, self.camera, self.theme))
        still += self._hud.still() if self._hud else []
        self.backdrop = Picture(size, self.theme.background, still)

    def _ribbons(self, body: Body, moment: Moment) -> Ribbons | None:
        camera = self.camera
        head, tail, shown = moment.segments[body.paths].take(body.rows)
        in_view = (np.minimum(head, tail) < camera.far) & (np.maximum(head, tail) > camera.near)
        rows = np.flatnonzero(in_view & shown & (body.holds.y2 > moment.now))
        if not len(rows):
            return None
        holds, head, tail = body.holds._take(rows), head[rows], tail[rows]
        # Once a segment has begun, only its tail's side of the judgement line is left.
        has_begun = holds.y1 <= moment.now
        near = np.where(has_begun & (tail >= 0), 0, camera.near)
        far = np.where(has_begun & (tail < 0), 0, camera.far)
        return Ribbons(
            body.name,
            camera.view,
            holds.replace(y1=camera.depth(head), y2=camera.depth(tail)),
            camera.x,
            camera.depth(near),
            camera.depth(far),
            color=body.color_of(rows),
            fade=body.fade_of(rows),
            outline=body.outline * camera.size.height / _ROWS_PER_OUTLINE,
        )

    def moving(self, now: float) -> list[Item]:
        """Bodies, notes and the score, from back to front."""
        moment = self.scroll.at(now)
        ribbons = (self._ribbons(body, moment) for body in self.bodies)
        score = self._hud.at(now) if self._hud else []
        return [*filter(None, ribbons), *self._notes.at(moment), *score]

    def picture(self, now: float) -> Picture:
        """A whole frame."""
        return replace(self.backdrop, items=[*self.backdrop.items, *self.moving(now)])
