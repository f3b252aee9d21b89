"""Chooses a video's music and hit sounds."""

from collections.abc import Iterator

from .. import limits
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..holds.ranges import Span
from ..options import VideoOptions
from ..sound.hits import HitSounds, lists_every_step
from ..sound.mix import music_from, soundtrack
from ..sound.recordings import Recording
from ..sound.streams import RATE, Samples
from ..sound.voices import voices
from .beside import OwnFile


def _music_to_measure(options: VideoOptions, offset: float) -> float:
    """The seconds of music in which its end could decide the clip's. 0, if the options do."""
    if options.end is not None or options.bars:
        return 0.0
    before = 0 if options.start is None else max(options.start - offset, 0)
    return before + limits.MAX_VIDEO_SECONDS * options.rate


class Soundtrack:
    """A fault in a file that an option names is an error. One in the chart's own is a warning."""

    def __init__(self, chart: Chart, options: VideoOptions, own: OwnFile) -> None:
        self._chart, self._rate, self.warnings = chart, options.rate, [*own.warnings]
        offset = chart.meta.audio_offset if options.audio_offset is None else options.audio_offset
        samples = options.hit_sounds if isinstance(options.hit_sounds, tuple) else ()
        self._voices = voices(samples) if options.hit_sounds else None
        if self._voices and not lists_every_step(chart):
            self.warnings.append(ChartWarning("the combo is too high for steps in slides to sound"))

        self._music, self._offset = None, offset
        self.music_span: Span | None = None  # whose end is known only if the clip needs it
        if options.audio:
            self._music = Recording(options.audio)
        elif own.file:
            self._music = Recording(own.file, is_a_strangers=True)
        try:
            if self._music:
                length = self._music.seconds(_music_to_measure(options, offset))
                self.music_span = Span(offset, offset + length)
        except ValueError as error:
            self._do_without_music(error)

    def _do_without_music(self, error: ValueError) -> None:
        if not (self._music and self._music.is_a_strangers):
            raise error
        self.warnings.append(ChartWarning(f"the music is not played: {error}"))
        self._music = None

    @property
    def is_silent(self) -> bool:
        """Whether it has neither music nor hit sounds."""
        return not (self._music or self._voices)

    def _music_blocks(self) -> Iterator[Samples]:
        try:
            yield from self._music.blocks() if self._music else ()
        except ValueError as error:
            self._do_without_music(error)

    def blocks(self, start: float, seconds: float) -> Iterator[Samples]:
        """So many seconds of sound, from a time of the chart."""
        music = music_from(self._music_blocks(), start - self._offset, self._rate)
        hits = HitSounds(self._chart, self._voices, start, self._rate) if self._voices else None
        return soundtrack(music if self._music else (), hits, round(seconds * RATE))
