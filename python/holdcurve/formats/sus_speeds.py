"""SUS speed timelines: `#TILzz: "bar'tick:speed, ..."`. The scanner reads the plain ones."""

import bisect
import functools
import math
from collections.abc import Iterable

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints, firsts
from ..charts.problems import UNDEFINED_GROUP, ChartError, Warnings
from ..charts.speeds import BaseTempo, Speeds
from ..charts.timing import Timing
from .chains import carried_on
from .sus_values import Ids, number

_VISIBILITY = {"v": True, "visible": True, "i": False, "invisible": False}


def _key(text: str, line: int) -> list[float]:
    """Its bar, tick, speed and whether notes show. Either of the last two is NaN if it is kept."""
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


def _seconds(bar: Floats, beats_after: Floats, timing: Timing) -> Floats:
    return timing.seconds(timing.metre.beats(bar) + beats_after)


def _carried(values: Floats, opens: Flags) -> Floats:
    """Each NaN replaced by the value before it; where a group opens, by 1."""
    return carried_on(np.where(opens & np.isnan(values), 1, values))


class Timelines:
    """Every speed group's keys. Defining a group again adds to them."""

    def __init__(self, plain_keys: Floats, definitions: Ints, ids: Ids, warnings: Warnings) -> None:
        """From the scanner's rows of hc_speed_key, and the line and group of its TIL lines."""
        self._ids, self._warnings, self._count = ids, warnings, len(plain_keys)
        lines, groups = definitions[::-1].T.tolist()
        self._plain, self._defined_at = plain_keys, dict(zip(groups, lines, strict=True))
        self._others: dict[int, list[list[float]]] = {}  # keys without their group, by group

    def _make_room(self, keys: int, line: int) -> None:
        self._count += keys
        if self._count > limits.MAX_SPEED_KEYS:
            limit = limits.MAX_SPEED_KEYS
            raise ChartError(f"there are more than the limit of {limit:,} speeds", line)

    @functools.cached_property
    def _plain_by_group(self) -> dict[int, list[list[float]]]:
        by_group: dict[int, list[list[float]]] = {}
        for line, group, *key in self._plain.tolist():
            by_group.setdefault(int(group), []).append([line, *key, math.nan])
        return by_group

    def _so_far(self, group: int, line: int) -> list[list[float]]:
        """A group's keys up to a line, in order."""
        plain = self._plain_by_group.get(group, [])
        earlier = plain[: bisect.bisect(plain, float(line), key=lambda key: key[0])]
        return sorted(earlier + self._others.get(group, []), key=lambda key: key[0])

    def define(self, group: int, keys: str, line: int) -> None:
        """Read one TIL line that the scanner did not."""
        self._defined_at[group] = min(self._defined_at.get(group, line), line)
        timeline = self._others.setdefault(group, [])
        self._make_room(max(keys.count(",") + 1, keys.count(":") // 2), line)
        for key in filter(str.strip, keys.lower().replace("’", "'").split(",")):
            word, _, name = key.partition(":")
            if word.strip() != "inherit":
                timeline.append([line, *_key(key, line)])
            elif self._defined_at.get(parent := self._ids.of(name, line), math.inf) > line:
                self._warnings.add(UNDEFINED_GROUP, line)
            else:
                self._make_room(len(inherited := self._so_far(parent, line)), line)
                timeline += [[line, *values] for _, *values in inherited]

    def lacking(self, groups: Iterable[int]) -> set[int]:
        """Those of some groups that no line defines."""
        return set(groups) - self._defined_at.keys()

    def speeds(self, timing: Timing, ticks_per_beat: float, base: BaseTempo | None) -> Speeds:
        """The keys in time."""
        others = [[key[0], group, *key[1:]] for group, keys in self._others.items() for key in keys]
        if not others:  # so every key has a speed, and none hides its notes
            _, group, bar, tick, speed = self._plain.T
            seconds = _seconds(bar, tick / ticks_per_beat, timing)
            return Speeds(group.astype(np.int64), seconds, speed, np.ones(len(bar), bool), base)
        plain = np.column_stack([self._plain, np.full(len(self._plain), np.nan)])
        line, group, bar, tick, speed, shown = np.vstack([plain, others]).T
        seconds = _seconds(bar, tick / ticks_per_beat, timing)
        order = np.lexsort((line, seconds, group))
        opens = firsts(group[order])
        speeds, shows = _carried(speed[order], opens), _carried(shown[order], opens) > 0
        return Speeds(group[order].astype(np.int64), seconds[order], speeds, shows, base)
