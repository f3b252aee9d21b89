"""Lays hit sounds over a stretch of a chart."""

from collections.abc import Mapping

import numpy as np

from .. import _core, limits
from .._arrays import Floats, Ints, firsts, merged
from ..charts.chart import Chart
from ..charts.notes import LOOKS, Kind, Look, look_numbers
from ..sounds import Sound
from .streams import RATE, Samples

_INSTANT = RATE // 2000  # samples; sounds of one kind within one such slot are one
_FADE = 0.008 * RATE  # of the loop, at both ends of a slide


def lists_every_step(chart: Chart) -> bool:
    """If not, the steps inside its slides are silent."""
    return chart.combo <= limits.MAX_JUDGEMENTS


def _judgements(chart: Chart) -> tuple[Floats, Ints]:
    """The time and look of each."""
    notes = chart.notes[chart.stage.struck(chart.notes)]
    steps = chart._combo.inside_slides().seconds if lists_every_step(chart) else np.zeros(0)
    looks = look_numbers(notes.kind, notes.critical, notes.direction)
    of_steps = np.full(len(steps), LOOKS.index(Look(Kind.TICK)))
    return np.append(notes.seconds, steps), np.append(looks, of_steps)


class HitSounds:
    """Sample 0 is at the chart's time `start`, and the chart plays at `rate` times its speed."""

    def __init__(
        self, chart: Chart, voices: Mapping[Sound, Samples], start: float, rate: float
    ) -> None:
        def sample_at(seconds: Floats) -> Floats:
            return (seconds - start) * (RATE / rate)

        self._voices, self._starts = voices, {}
        seconds, looks = _judgements(chart)
        sounds = [chart.stage.sound(look) for look in LOOKS]
        for sound in Sound:
            is_this = np.array([each == sound for each in sounds])[looks]
            starts = np.sort(np.rint(sample_at(seconds[is_this])).astype(np.int64))
            self._starts[sound] = starts[firsts(starts // _INSTANT)]

        held = chart.slides.holds[chart.stage.held(chart.slides)]
        order = held.y1.argsort()
        first, last = merged(sample_at(held.y1[order]), sample_at(held.y2[order]))
        fade = np.minimum(_FADE, (last - first) / 2)
        self._loop_knots = np.column_stack([first, first + fade, last - fade, last]).ravel()
        self._loop_gains = np.tile([0.0, 1, 1, 0], len(first))

    def add_to(self, block: Samples, first: int) -> None:
        """Add what sounds in a block that starts at a sample."""
        stop = first + block.shape[1]
        for sound, starts in self._starts.items():
            voice = self._voices[sound]
            sounding = starts[slice(*starts.searchsorted([first - voice.shape[1], stop]))]
            _core.add_sound(block, voice, sounding - first)
        if len(self._loop_knots):
            samples = np.arange(first, stop)
            gain = np.interp(samples, self._loop_knots, self._loop_gains).astype(np.float32)
            block += gain * self._voices[Sound.HOLD].take(samples, axis=1, mode="wrap")
