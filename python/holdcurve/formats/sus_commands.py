"""The SUS lines that are not notes: metadata, tempo, metre and speed."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import limits
from .._arrays import Floats, Ints
from ..charts.problems import UNDEFINED_GROUP, ChartError, Warnings
from ..charts.speeds import NO_GROUP, Speeds
from ..charts.timing import Timing
from .sus_header import TEXTS, Header
from .sus_speeds import Timelines
from .sus_values import SMALLEST, Ids, number, unquoted

_UNUSED = {"measurehs", "attribute", "noattribute"}  # they change nothing that is drawn
_UNUSED_REQUESTS = {"", "enable_priority", "segments_per_second"}
_NAMES = TEXTS | _UNUSED | {"hispeed", "nospeed", "measurebs", "waveoffset", "request", "volume"}

# What follows the # of a line that means something.
OPENINGS = rf"(?:BPM|TIL|ATR|[0-9]{{3}})[^\s:]{{1,6}}\s*:|(?:{'|'.join(sorted(_NAMES))})(?![a-z])"

_DEFINITION = re.compile(r"(BPM|TIL|ATR|[0-9]{3})([^\s:]{1,2})\s*:(.*)", re.IGNORECASE | re.DOTALL)
_COMMAND = re.compile(r"([A-Za-z_]*)\s*:?(.*)", re.DOTALL)
_SPACED_OUT = re.compile(rf"\s++(?:{OPENINGS})", re.IGNORECASE)
_LONGER_WORD = re.compile(r"[A-Za-z_]+\d++\s++[^\s/]")  # such as TITLE2, before its own value
_SWITCHES = {"": True, "true": True, "1": True, "false": False, "0": False}
_NO_CHANGES = np.zeros((0, 2), np.int64)


class Tempo(NamedTuple):
    """A tempo, and the line that defines it."""

    line: int
    bpm: float


class Lanes(NamedTuple):
    """What a SEKAI file requests of its lanes."""

    offset: float = 0.0
    has_side_lanes: bool = False


class Setting:
    """A number that holds from the line which sets it until the next such line."""

    def __init__(self, usual: int, changes: Ints = _NO_CHANGES) -> None:
        """Each of the changes so far is a line and the value that it sets."""
        self._usual, self._sorted = usual, changes
        self._others: list[tuple[int, int]] = []

    def change(self, line: int, value: int) -> None:
        """Set the value on one more line."""
        self._others.append((line, value))

    @property
    def changes(self) -> Ints:
        """All, in order."""
        if self._others:
            both, self._others = np.vstack([self._sorted, self._others]), []
            self._sorted = both[both[:, 0].argsort()]
        return self._sorted

    def on(self, lines: NDArray[np.int32]) -> Ints:
        """The value in force on each of some lines."""
        if not len(changes := self.changes):
            return np.full(len(lines), self._usual)
        set_at, values = changes.T
        return np.concatenate([[self._usual], values])[set_at.searchsorted(lines)]


class Commands:
    """Reads (line number, text after the #) pairs in order, with what the scanner has read."""

    def __init__(
        self,
        lines: list[tuple[int, str]],
        group_lines: Ints,
        speed_keys: Floats,
        warnings: Warnings,
    ) -> None:
        self.understood = len(lines) + len(group_lines)
        self.marks_sekai = self.marks_chunithm = False
        self.header, self.lanes = Header(), Lanes()
        self.tempos: dict[int, Tempo] = {}
        self.bar_lengths: dict[float, float] = {}
        defines = group_lines[:, 2] > 0
        self.measure_base = Setting(0)
        self.speed_group = Setting(NO_GROUP, group_lines[~defines, :2])
        self._warnings = warnings
        self._stated: dict[tuple[str, int], object] = {}
        self._ticks_per_beat = 480.0
        self._ids = Ids(group_lines)
        self._latest_base = 0
        self._timelines = Timelines(speed_keys, group_lines[defines, :2], self._ids, warnings)
        for line, text in lines:
            self._read(text, line)
        set_at, groups = self.speed_group.changes.T
        if undefined := self._timelines.lacking(groups.tolist()) - {NO_GROUP, 0}:
            warnings.add_lines(UNDEFINED_GROUP, set_at[np.isin(groups, [*undefined])])
        self.marks_chunithm |= self.header.is_worlds_end

    def _read(self, text: str, line: int) -> None:
        if definition := _DEFINITION.match(text):
            what, id_, value = definition.groups()
            self._define(what.upper(), self._ids.of(id_, line), value, line)
        elif (
            (command := _COMMAND.match(text))
            and command[1].lower() in _NAMES
            and not _LONGER_WORD.match(text)
        ):
            self._obey(command[1].lower(), command[2], line)
        else:
            self.understood -= 1
            if text[:1].isalnum():  # as a line of prose or dashes is not
                self._warnings.add("skipped an unknown command", line)
            elif _SPACED_OUT.match(text):
                self._warnings.add("skipped a line that has a space after its #", line)

    def _state(self, what: str, value: object, line: int, which: int = 0) -> None:
        """Note something that a file should say only once."""
        if self._stated.get((what, which), value) != value:
            self._warnings.add(f"{what} is given again, and the later one holds", line)
        self._stated[what, which] = value

    def _define(self, what: str, id_: int, value: str, line: int) -> None:
        if what == "BPM":
            bpm = number(value, "a tempo", line, limits.MAX_TEMPO)
            if abs(bpm) < SMALLEST:
                raise ChartError(f"a tempo must be positive, not {bpm:g}", line)
            self._state("a #BPM", bpm, line, id_)
            self.tempos[id_] = Tempo(line, bpm)
        elif what == "TIL":
            self._timelines.define(id_, unquoted(value), line)
        elif what == "ATR":
            self.marks_chunithm = True
        else:
            beats = number(value, "a bar's length", line, limits.MAX_BAR_BEATS)
            if beats < SMALLEST:
                raise ChartError(f"a bar's length must be positive, not {beats:g}", line)
            bar = int(what) + self._latest_base
            self._state("a bar's length", beats, line, bar)
            self.bar_lengths[bar] = beats

    def _obey(self, name: str, value: str, line: int) -> None:
        if name == "hispeed":
            self.speed_group.change(line, self._ids.of(value, line))
        elif name == "nospeed":
            self.speed_group.change(line, NO_GROUP)
        elif name in TEXTS:
            self._state(f"#{name.upper()}", self.header.keep(name, value, line), line)
        elif name == "measurebs":
            if (bars := number(value, "MEASUREBS", line, limits.MAX_BARS)) % 1:
                raise ChartError(f"MEASUREBS must be a whole number, not {bars:g}", line)
            self._latest_base = int(bars)
            self.measure_base.change(line, int(bars))
        elif name == "waveoffset":
            text = unquoted(value) or "0"
            self.header.audio_offset = number(text, "WAVEOFFSET", line, limits.MAX_SECONDS)
            self._state("#WAVEOFFSET", self.header.audio_offset, line)
        elif name == "request":
            request, argument, *_ = *unquoted(value).lower().split(maxsplit=2), "", ""
            self._request(request, argument, line)
        elif name == "volume":
            self.marks_sekai = True

    def _request(self, name: str, value: str, line: int) -> None:
        if name == "ticks_per_beat":
            self._ticks_per_beat = number(value, name, line, 1e9)
            if self._ticks_per_beat < 1:
                raise ChartError(f"ticks_per_beat must be 1 or more, not {value}", line)
            self._state(name, self._ticks_per_beat, line)
        elif name == "lane_offset":
            self.lanes = self.lanes._replace(offset=number(value, name, line, limits.MAX_LANE))
            self.marks_sekai |= self.lanes.offset != 0
            self._state(name, self.lanes.offset, line)
        elif name == "side_lane" and value in _SWITCHES:
            self.lanes = self.lanes._replace(has_side_lanes=_SWITCHES[value])
            self.marks_sekai = True
            self._state(name, self.lanes.has_side_lanes, line)
        elif name not in _UNUSED_REQUESTS:
            self._warnings.add("skipped an unknown #REQUEST", line)

    def speeds(self, timing: Timing) -> Speeds:
        """Every timeline's keys."""
        base = self.header.base_tempo(timing, self._warnings)
        return self._timelines.speeds(timing, self._ticks_per_beat, base)
