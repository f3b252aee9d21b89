"""The SUS lines that are not notes: metadata, tempo, metre and speed."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import limits
from .._arrays import Ints
from ..charts.chart import Metadata
from ..charts.problems import ChartError, Warnings
from ..charts.speeds import NO_GROUP, Speeds
from ..charts.timing import Metre, Timing
from .sus_cells import Cells
from .sus_speeds import Timelines
from .sus_values import Ids, number, unquoted

_DEFINITION = re.compile(r"(BPM|TIL|ATR|[0-9]{3})([^\s:]{1,2})\s*:(.*)", re.IGNORECASE | re.DOTALL)
_COMMAND = re.compile(r"([A-Za-z_]*)\s*:?(.*)", re.DOTALL)
_TEXTS = {
    *("title", "subtitle", "artist", "genre", "designer", "songid", "difficulty", "playlevel"),
    *("wave", "jacket", "background", "movie", "movieoffset", "basebpm", "copyright"),
}
_UNUSED = {"measurehs", "attribute", "noattribute"}  # they change nothing that is drawn
_UNUSED_REQUESTS = {"", "side_lane", "enable_priority", "segments_per_second"}
_DIFFICULTIES = {
    "sekai": ("Easy", "Normal", "Hard", "Expert", "Master"),
    "chunithm": ("Basic", "Advanced", "Expert", "Master", "World's End"),
}
_TEMPO_LANE = 8
_SMALLEST = 1e-6  # tempo or bar length


class _Tempo(NamedTuple):
    line: int
    bpm: float


def _state_at(changes: list[tuple[int, int]], lines: Ints) -> Ints:
    """The value in force on each line, from (line, value) changes."""
    at, values = np.array(changes).T
    return values[at.searchsorted(lines) - 1]


def _with_rewinds(
    placed: dict[float, _Tempo], defined: Iterable[_Tempo], warnings: Warnings
) -> dict[float, float]:
    """The tempo from each beat on.

    One trick may use a negative tempo: to play a stretch, and then rewind it at the same rate.
    Both stretches then take no time.
    """
    tempos = {beat: tempo.bpm for beat, tempo in placed.items()}
    refused = {tempo for tempo in defined if tempo.bpm < 0}
    beats = sorted(placed)
    for before, beat, after in zip(beats, beats[1:], beats[2:], strict=False):
        tempo, back_to = placed[beat], 2 * beat - after
        reverses = tempo.bpm < 0 and tempo.bpm == -placed[before].bpm
        if reverses and placed[after].bpm > 0 and back_to > before - 1e-9:
            warnings.add("a negative tempo rewinds; the rewound stretch takes no time", tempo.line)
            tempos[max(back_to, before)] = tempos[beat] = math.inf
            refused.discard(tempo)
    refused |= {placed[beat] for beat, bpm in tempos.items() if bpm < 0}
    if refused:
        line, bpm = min(refused)
        raise ChartError(f"a tempo must be positive, not {bpm:g}", line)
    return tempos


class Commands:
    """Reads (line number, text after the #) pairs, in order."""

    def __init__(self, lines: list[tuple[int, str]], warnings: Warnings) -> None:
        self.understood = len(lines)
        self.marks_sekai = self.marks_chunithm = False
        self.lane_offset = 0.0
        self._warnings = warnings
        self._texts: dict[str, str] = {}
        self._audio_offset = 0.0
        self._ticks_per_beat = 480.0
        self._bpms: dict[int, _Tempo] = {}
        self._bar_lengths: dict[float, float] = {}
        self._ids = Ids()
        self._timelines = Timelines(self._ids)
        self._bases, self._groups = [(0, 0)], [(0, NO_GROUP)]
        for line, text in lines:
            if definition := _DEFINITION.match(text):
                self._define(
                    definition[1].upper(), self._ids.of(definition[2], line), definition[3], line
                )
            elif command := _COMMAND.match(text):
                self._obey(command[1].lower(), command[2], line, is_word=text[:1].isalnum())

    def _define(self, what: str, id_: int, value: str, line: int) -> None:
        if what == "BPM":
            bpm = number(value, "a tempo", line, limits.MAX_TEMPO)
            if abs(bpm) < _SMALLEST:
                raise ChartError(f"a tempo must be positive, not {bpm:g}", line)
            self._bpms[id_] = _Tempo(line, bpm)
        elif what == "TIL":
            self._timelines.define(id_, unquoted(value), line)
        elif what == "ATR":
            self.marks_chunithm = True
        else:
            beats = number(value, "a bar's length", line, limits.MAX_BAR_BEATS)
            if beats < _SMALLEST:
                raise ChartError(f"a bar's length must be positive, not {beats:g}", line)
            self._bar_lengths[int(what) + self._bases[-1][1]] = beats

    def _obey(self, name: str, value: str, line: int, *, is_word: bool) -> None:
        if name == "hispeed":
            self._groups.append((line, self._ids.of(value, line)))
        elif name == "nospeed":
            self._groups.append((line, NO_GROUP))
        elif name in _TEXTS:
            self._texts[name] = unquoted(value)
        elif name == "measurebs":
            self._bases.append((line, int(number(value, "MEASUREBS", line, limits.MAX_BARS))))
        elif name == "waveoffset":
            self._audio_offset = number(
                unquoted(value) or "0", "WAVEOFFSET", line, limits.MAX_SECONDS
            )
        elif name == "request":
            self._request(*[*unquoted(value).lower().split(), "", ""][:2], line=line)
        elif name == "volume":
            self.marks_sekai = True
        elif name not in _UNUSED:
            self.understood -= 1
            if is_word:  # as a line of prose or dashes is not
                self._warnings.add("skipped an unknown command", line)

    def _request(self, name: str, value: str, *, line: int) -> None:
        if name == "ticks_per_beat":
            self._ticks_per_beat = number(value, name, line, 1e9)
            if self._ticks_per_beat < 1:
                raise ChartError(f"ticks_per_beat must be 1 or more, not {value}", line)
        elif name == "lane_offset":
            self.lane_offset = number(value, name, line, limits.MAX_LANE)
        elif name not in _UNUSED_REQUESTS:
            self._warnings.add("skipped an unknown request", line)
        self.marks_sekai |= name == "side_lane" or self.lane_offset != 0

    def metadata(self, stage: str) -> Metadata:
        """The header. The stage decides what a numbered difficulty is called."""
        other = dict(self._texts)
        names = "title", "artist", "designer", "difficulty", "playlevel", "jacket"
        title, artist, designer, difficulty, level, jacket = (other.pop(n, "") for n in names)
        if re.match(r"[0-4](:|$)", difficulty):
            difficulty = f"{_DIFFICULTIES[stage][int(difficulty[0])]} {difficulty[2:]}".strip()
        return Metadata(
            title, artist, designer, difficulty, level, jacket, self._audio_offset, other
        )

    def _tempos(self, beats: list[float], ids: list[int], lines: list[int]) -> dict[float, float]:
        changes = {}
        for beat, id_, line in zip(beats, ids, lines, strict=True):
            if id_ not in self._bpms:
                raise ChartError(f"BPM{np.base_repr(id_, 36):0>2} is never defined", line)
            changes[beat] = self._bpms[id_]
        if not changes:
            self._warnings.add("no tempo is placed, so it is taken as 120")
        return _with_rewinds(changes, self._bpms.values(), self._warnings)

    def place(self, rows: NDArray[np.int32]) -> tuple[Cells, Timing]:
        """The scanner's rows as cells in time, without those that change the tempo."""
        line, measure, track, lane, channel, index, count, type_, width = rows.T.astype(
            np.int64, "C"
        )
        bar = measure + _state_at(self._bases, line) + index / count
        if len(outside := line[(bar < 0) | (bar >= limits.MAX_BARS)]):
            raise ChartError(
                f"a note lies outside the limit of {limits.MAX_BARS:,} bars", int(outside[0])
            )
        metre = Metre(self._bar_lengths)
        beat, is_tempo = metre.beats(bar), (track == 0) & (lane == _TEMPO_LANE)
        tempo_cells = (column[is_tempo].tolist() for column in (beat, 36 * type_ + width, line))
        timing = Timing(self._tempos(*tempo_cells), metre)
        group = _state_at(self._groups, line)
        cells = Cells(line, track, lane, channel, type_, width, group, bar, timing.seconds(beat))
        return cells.take(np.flatnonzero(~is_tempo)), timing

    def speeds(self, timing: Timing) -> Speeds:
        """Every timeline's keys."""
        return self._timelines.speeds(timing, self._ticks_per_beat)
