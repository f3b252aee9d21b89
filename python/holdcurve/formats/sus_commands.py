"""The SUS lines that are not notes: metadata, tempo, metre and speed."""

import math
import re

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
_DIFFICULTIES = {
    "sekai": ("Easy", "Normal", "Hard", "Expert", "Master"),
    "chunithm": ("Basic", "Advanced", "Expert", "Master", "World's End"),
}
_TEMPO_LANE = 8
_SMALLEST = 1e-6  # tempo or bar length


def _state_at(changes: list[tuple[int, int]], lines: Ints) -> Ints:
    """The value in force on each line, from (line, value) changes."""
    at, values = np.array(changes).T
    return values[at.searchsorted(lines) - 1]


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
        self._bpms: dict[int, tuple[float, int]] = {}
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
                self._obey(command[1].lower(), command[2], line)

    def _define(self, what: str, id_: int, value: str, line: int) -> None:
        if what == "BPM":
            bpm = number(value, "a tempo", line, limits.MAX_SPEED)
            if abs(bpm) < _SMALLEST:
                raise ChartError(f"a tempo must be positive, not {bpm:g}", line)
            self._bpms[id_] = bpm, line
        elif what == "TIL":
            self._timelines.define(id_, unquoted(value), line)
        elif what == "ATR":
            self.marks_chunithm = True
        else:
            beats = number(value, "a bar's length", line, limits.MAX_BAR_BEATS)
            if beats < _SMALLEST:
                raise ChartError(f"a bar's length must be positive, not {beats:g}", line)
            self._bar_lengths[int(what) + self._bases[-1][1]] = beats

    def _obey(self, name: str, value: str, line: int) -> None:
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
            self._warnings.add("skipped an unknown command", line, times=int(bool(name)))

    def _request(self, name: str, value: str, *, line: int) -> None:
        if name == "ticks_per_beat":
            self._ticks_per_beat = number(value, name, line, 1e9)
            if self._ticks_per_beat < 1:
                raise ChartError(f"ticks_per_beat must be 1 or more, not {value}", line)
        elif name == "lane_offset":
            self.lane_offset = number(value, name, line, limits.MAX_LANE)
        self.marks_sekai |= name == "side_lane"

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
        tempos = {beat: bpm for beat, (bpm, _) in changes.items()}
        refused = {line: bpm for bpm, line in self._bpms.values() if bpm < 0}
        order = sorted(changes)
        # One trick needs a negative tempo: play a stretch, then rewind it at the same rate.
        for before, beat, after in zip(order, order[1:], order[2:], strict=False):
            (bpm, line), back_to = changes[beat], 2 * beat - after
            if bpm == -changes[before][0] < 0 < changes[after][0] and back_to > before - 1e-9:
                self._warnings.add(
                    "a negative tempo rewinds; the rewound stretch takes no time", line
                )
                tempos[max(back_to, before)] = tempos[beat] = math.inf
                refused.pop(line, None)
        refused |= {changes[beat][1]: bpm for beat, bpm in tempos.items() if bpm < 0}
        if refused:
            raise ChartError(
                f"a tempo must be positive, not {refused[min(refused)]:g}", min(refused)
            )
        return tempos

    def place(self, rows: NDArray[np.int32]) -> tuple[Cells, Timing]:
        """The scanner's rows as cells in time, without those that change the tempo."""
        line, measure, kind, lane, channel, index, count, type_, width = rows.T.astype(
            np.int64, "C"
        )
        bar = measure + _state_at(self._bases, line) + index / count
        if len(outside := line[(bar < 0) | (bar >= limits.MAX_BARS)]):
            raise ChartError(
                f"a note lies outside the limit of {limits.MAX_BARS:,} bars", int(outside[0])
            )
        metre = Metre(self._bar_lengths)
        beat, is_tempo = metre.beats(bar), (kind == 0) & (lane == _TEMPO_LANE)
        tempo_cells = (column[is_tempo].tolist() for column in (beat, 36 * type_ + width, line))
        timing = Timing(self._tempos(*tempo_cells), metre)
        group = _state_at(self._groups, line)
        cells = Cells(line, kind, lane, channel, type_, width, group, bar, timing.seconds(beat))
        return cells.take(np.flatnonzero(~is_tempo)), timing

    def speeds(self, timing: Timing) -> Speeds:
        """Every timeline's keys."""
        return self._timelines.speeds(timing, self._ticks_per_beat)
