"""SUS speed timelines: `#TILzz: "bar'tick:speed, ..."`."""

import itertools
import math
import re

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, firsts
from ..charts.problems import UNDEFINED_GROUP, ChartError, Warnings
from ..charts.speeds import BaseTempo, Speeds
from ..charts.timing import Timing
from .sus_values import Ids, number

_KEY_SIZE = 4  # its bar, tick, speed and whether notes show; NaN leaves either as it was
_VISIBILITY = {"v": True, "visible": True, "i": False, "invisible": False}
# Keys as editors write them, with too few digits to pass a limit. A chart may have thousands.
_PLAIN_KEYS = re.compile(r"(?:\d{1,4}+'\d{1,9}+:-?\d{1,12}+(?:\.\d*+)?+(?:, ?|\Z))*+", re.ASCII)
_SEPARATORS = str.maketrans("':,", "   ")


def _plain_keys(text: str) -> list[float]:
    numbers = list(map(float, text.translate(_SEPARATORS).split()))
    keys = [math.nan] * (len(numbers) // 3 * _KEY_SIZE)
    for place in range(3):
        keys[place::_KEY_SIZE] = numbers[place::3]
    return keys


def _key(text: str, line: int) -> list[float]:
    when, *values = text.split(":")
    bar, apostrophe, tick = when.partition("'")
    if not apostrophe or not values:
        raise ChartError(f"expected a speed as bar'tick:speed, not {text.strip()!r:.40}", line)
    speed = shown = math.nan
    for word in map(str.strip, values):
        if word in _VISIBILITY:
            shown = _VISIBILITY[word]
        else:
            speed = number(word, "a speed", line, limits.MAX_SPEED)
    at = number(bar, "a bar", line, limits.MAX_BARS), number(tick, "a tick", line, 1e9)
    return [*at, speed, shown]


def _carried(values: Floats, opens: Flags) -> Floats:
    """Each NaN replaced by the value before it; where a group opens, by 1."""
    values = np.where(opens & np.isnan(values), 1, values)
    own_row = np.where(np.isnan(values), 0, np.arange(len(values)))
    return values[np.maximum.accumulate(own_row)]


class Timelines:
    """Every speed group's keys. Defining a group again adds to them."""

    def __init__(self, ids: Ids, warnings: Warnings) -> None:
        self._ids, self._warnings, self._count = ids, warnings, 0
        self._groups: dict[int, list[float]] = {}

    def _make_room(self, keys: int, line: int) -> None:
        self._count += keys
        if self._count > limits.MAX_SPEED_KEYS:
            limit = limits.MAX_SPEED_KEYS
            raise ChartError(f"there are more than the limit of {limit:,} speeds", line)

    def define(self, group: int, keys: str, line: int) -> None:
        """Read one TIL line."""
        timeline = self._groups.setdefault(group, [])
        self._make_room(max(keys.count(",") + 1, keys.count(":") // 2), line)
        if _PLAIN_KEYS.fullmatch(keys):
            timeline += _plain_keys(keys)
            return
        for key in filter(str.strip, keys.lower().replace("’", "'").split(",")):
            word, _, parent = key.partition(":")
            if word.strip() != "inherit":
                timeline += _key(key, line)
            elif (inherited := self._groups.get(self._ids.of(parent, line))) is None:
                self._warnings.add(UNDEFINED_GROUP, line)
            else:
                self._make_room(len(inherited) // _KEY_SIZE, line)
                timeline += inherited

    def __contains__(self, group: int) -> bool:
        return group in self._groups

    def speeds(self, timing: Timing, ticks_per_beat: float, base: BaseTempo | None) -> Speeds:
        """The keys in time."""
        timelines = self._groups.values()
        keys = np.fromiter(itertools.chain.from_iterable(timelines), np.float64)
        bar, tick, speed, shown = keys.reshape(-1, _KEY_SIZE).T
        seconds = timing.seconds(timing.metre.beats(bar) + tick / ticks_per_beat)
        sizes = [len(timeline) // _KEY_SIZE for timeline in timelines]
        group = np.array(list(self._groups), np.int64).repeat(sizes)
        order = np.lexsort((seconds, group))
        group, seconds, opens = group[order], seconds[order], firsts(group[order])
        speeds, shows = _carried(speed[order], opens), _carried(shown[order], opens) > 0
        return Speeds(group, seconds, speeds, shows, base)
