"""What shows on the judgement line: a burst where a note was hit, and a glow where one is held."""

import numpy as np

from .._arrays import Floats, Ints
from ..charts.chart import Chart
from ..charts.notes import LOOKS, look_numbers
from ..charts.paths import Style
from ..picture.items import Bursts, BurstStyle
from ..themes import NoteColors, Theme, rgb
from .camera import Camera

BURST_SECONDS = 0.25
_HELD_SECONDS = 0.4  # in which the sparks of a held slide come round


def burst_style(camera: Camera, theme: Theme) -> BurstStyle:
    """A theme's effects, as a camera sees them."""
    return BurstStyle(
        camera.view,
        camera.tap_height,
        theme.lane_light_height,
        theme.lane_light_opacity,
        theme.burst_height,
        theme.spark_size,
        theme.held_opacity,
    )


class Hits:
    """The notes that a player strikes, and the segments that are held."""

    def __init__(self, chart: Chart, camera: Camera, theme: Theme, head_looks: Ints) -> None:
        self._notes, self._camera = chart.notes[chart.stage.struck(chart.notes)], camera
        self._style = burst_style(camera, theme)
        # The fill and rim of each look, and then of each style for a segment that has no head.
        colors = [chart.stage.colors(look, theme) for look in LOOKS]
        colors += [NoteColors(*[chart.stage.body_color(style, theme).color] * 2) for style in Style]
        self._colors = np.array([[*map(rgb, pair)] for pair in colors])
        self._looks = look_numbers(self._notes.kind, self._notes.critical, self._notes.direction)
        self._is_held = chart.stage.held(chart.slides)
        headless = len(LOOKS) + np.asarray(chart.slides.style)
        self._held_looks = np.where(head_looks >= 0, head_looks, headless)

    def at(self, now: float, segments: Ints, left: Floats, right: Floats) -> list[Bursts]:
        """`segments` are those that cross the line, each between two lanes."""
        notes, held = self._notes, self._is_held[segments]
        hit = slice(*notes.seconds.searchsorted([now - BURST_SECONDS, now]))
        ages = (now - notes.seconds[hit]) / BURST_SECONDS
        looks = np.concatenate([self._held_looks[segments[held]], self._looks[hit]])
        if not len(looks):
            return []
        held_count = len(looks) - len(ages)
        bursts = Bursts(
            "bursts",
            self._style,
            self._camera.x,
            left=np.concatenate([left[held], notes.left[hit]]),
            right=np.concatenate([right[held], notes.right[hit]]),
            depth=self._camera.depth(0.0),
            fill=self._colors[looks, 0],
            rim=self._colors[looks, 1],
            age=np.concatenate([np.full(held_count, now / _HELD_SECONDS % 1), ages]),
            is_held=np.arange(len(looks)) < held_count,
        )
        return [bursts]
