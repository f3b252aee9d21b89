"""SUS speed timelines: `#TILzz: "bar'tick:speed, ..."`."""

import re

import numpy as np

from .. import limits
from ..charts.problems import ChartError
from ..charts.speeds import Speeds
from ..charts.timing import Timing
from .sus_values import Ids, number

_VISIBILITY = {"v": True, "visible": True, "i": False, "invisible": False}
# Keys as editors write them, with too few digits to pass a limit. A chart may have thousands.
_PLAIN_KEYS = re.compile(r"(?:\d{1,4}+'\d{1,9}+:-?\d{1,12}+(?:\.\d*+)?+(?:, ?|\Z))*+", re.ASCII)
_SEPARATORS = str.maketrans("':,", "   ")


class _Timeline:
    """The bar, tick and speed of each key in turn, and whether notes show from it on."""

    def __init__(self) -> None:
        self.numbers: list[float] = []
        self.shown: list[bool] = []

    def latest(self) -> tuple[float, bool]:
        return (self.numbers[-1], self.shown[-1]) if self.shown else (1.0, True)

    def add_plain(self, keys: str) -> None:
        words = keys.translate(_SEPARATORS).split()
        self.shown += self.latest()[1:] * (len(words) // 3)
        self.numbers += map(float, words)

    def add(self, key: str, line: int) -> None:
        when, *values = key.split(":")
        bar, apostrophe, tick = when.partition("'")
        if not apostrophe or not values:
            raise ChartError(f"expected a speed as bar'tick:speed, not {key.strip()!r:.40}", line)
        speed, shown = self.latest()
        for word in map(str.strip, values):
            if word in _VISIBILITY:
                shown = _VISIBILITY[word]
            else:
                speed = number(word, "a speed", line, limits.MAX_SPEED)
        at = number(bar, "a bar", line, limits.MAX_BARS), number(tick, "a tick", line, 1e9)
        self.numbers += *at, speed
        self.shown.append(shown)


class Timelines:
    """Every speed group's keys. Defining a group again adds to them."""

    def __init__(self, ids: Ids) -> None:
        self._ids, self._count = ids, 0
        self._groups: dict[int, _Timeline] = {}

    def _make_room(self, keys: int, line: int) -> None:
        self._count += keys
        if self._count > limits.MAX_COMMANDS:
            limit = limits.MAX_COMMANDS
            raise ChartError(f"there are more than the limit of {limit:,} speeds", line)

    def define(self, group: int, keys: str, line: int) -> None:
        """Read one TIL line."""
        timeline = self._groups.setdefault(group, _Timeline())
        self._make_room(keys.count(",") + 1, line)
        if _PLAIN_KEYS.fullmatch(keys):
            timeline.add_plain(keys)
            return
        for key in filter(str.strip, keys.lower().replace("’", "'").split(",")):
            word, _, parent = key.partition(":")
            if word.strip() != "inherit":
                timeline.add(key, line)
            elif inherited := self._groups.get(self._ids.of(parent, line)):
                self._make_room(len(inherited.shown), line)
                timeline.numbers += inherited.numbers
                timeline.shown += inherited.shown

    def speeds(self, timing: Timing, ticks_per_beat: float) -> Speeds:
        """The keys in time."""
        numbers, shown, sizes = [], [], []
        for timeline in self._groups.values():
            numbers += timeline.numbers
            shown += timeline.shown
            sizes.append(len(timeline.shown))
        bar, tick, speed = np.array(numbers, np.float64).reshape(-1, 3).T
        seconds = timing.seconds(timing.metre.beats(bar) + tick / ticks_per_beat)
        group = np.array(list(self._groups), np.int64).repeat(sizes)
        return Speeds(group, seconds, speed, np.array(shown, bool))
