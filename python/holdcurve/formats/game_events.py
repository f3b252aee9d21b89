"""The events of the game's own charts: tempo, metre and scroll speed."""

import math

import msgspec
import numpy as np

from .. import limits
from .._arrays import Floats
from ..charts.problems import Warnings
from ..charts.speeds import Speeds
from ..charts.timing import Metre, Timing
from .origin import Origin, check_count
from .timelines import SpeedKeys, check_bar_lengths, speeds_of, timing_of

_TEMPO, _SPEED, _VOLUME, _METRE = range(4)  # the types of event


class GameEvent(msgspec.Struct, rename="camel", gc=False):
    """One item of a chart's MusicScoreEventDataList."""

    event_type: float
    ticks: float = 0
    change_value: float | str | None = None


def _number(value: float | str | None) -> float:
    """That of an event, where a metre such as "3/4" stands for its beats. NaN if it is none."""
    try:
        if isinstance(value, str) and "/" in value:
            count, unit = map(float, value.split("/"))
            return 4 * count / unit
        return math.nan if value is None else float(value)
    except (ValueError, ZeroDivisionError):
        return math.nan


def _metre(origin: Origin, beats: Floats, lengths: Floats) -> Metre:
    """A change starts a new bar, so one that comes early leaves a short bar before it."""
    check_bar_lengths(origin, lengths)
    origin.within("the beat", beats, limits.MAX_BEAT)
    changes: dict[float, float] = {}
    bar, start, length = 0, 0.0, 4.0
    for row in beats.argsort(kind="stable").tolist():
        beat = max(float(beats[row]), 0)
        if (beat - start) / length > limits.MAX_BARS:
            origin.fail(row, f"it lies past the limit of {limits.MAX_BARS:,} bars")
        whole_bars = math.floor((beat - start) / length + 1e-9)
        bar += whole_bars
        if (rest := beat - start - whole_bars * length) > 1e-9:
            changes[bar] = rest
            bar += 1
        start, length = beat, float(lengths[row])
        changes[bar] = length
    return Metre(changes)


def timelines_of(
    events: list[GameEvent], ticks_per_beat: float, warnings: Warnings
) -> tuple[Timing, Speeds]:
    """What the events say. All speeds are of group 0."""
    check_count(len(events), "events", limits.MAX_SPEED_KEYS)
    origin = Origin(np.arange(len(events)), "event {}".format, warnings)
    types = np.array([event.event_type for event in events])
    beats = np.array([event.ticks / ticks_per_beat for event in events])
    values = np.array([_number(event.change_value) for event in events])
    origin.warn(
        ~np.isin(types, (_TEMPO, _SPEED, _VOLUME, _METRE)), "skipped an event of an unknown type"
    )
    is_tempo, is_speed, is_metre = types == _TEMPO, types == _SPEED, types == _METRE
    metre = _metre(origin[is_metre], beats[is_metre], values[is_metre])
    timing = timing_of(origin[is_tempo], beats[is_tempo], values[is_tempo], metre)
    of_speeds = origin[is_speed]
    group = np.zeros(len(of_speeds), np.int64)
    return timing, speeds_of(SpeedKeys(of_speeds, group, beats[is_speed], values[is_speed]), timing)
