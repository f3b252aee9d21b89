"""Tempo, scroll speed and markers from columns, with each value checked."""

from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints
from ..charts.chart import Event
from ..charts.problems import NO_TEMPO, TWO_TEMPOS
from ..charts.speeds import NO_RAMP, Ramps, Speeds
from ..charts.timing import Metre, Timing
from .origin import Origin, check_count
from .sekai_eases import STAY, table_of


def seconds_of(origin: Origin, beats: Floats, timing: Timing) -> Floats:
    """The time of each beat."""
    return timing.seconds(origin.within("the beat", beats, limits.MAX_BEAT))


def timing_of(origin: Origin, beats: Floats, bpms: Floats, metre: Metre) -> Timing:
    """Of two tempos on one beat, the later holds."""
    origin.within("the beat", beats, limits.MAX_BEAT)
    is_tempo = (bpms >= 60 / limits.MAX_SECONDS) & (bpms <= limits.MAX_TEMPO)
    origin.require(is_tempo, "the tempo", bpms, "but must be positive and within the limits")
    tempos = dict(zip(beats.tolist(), bpms.tolist(), strict=True))
    if len(tempos) < len(beats):
        origin.warn(np.not_equal(bpms, [tempos[beat] for beat in beats.tolist()]), TWO_TEMPOS)
    if not tempos:
        origin.warnings.add(NO_TEMPO)
    return Timing(tempos, metre)


def check_bar_lengths(origin: Origin, beats: Floats) -> None:
    """Refuse a bar that has no length, or too much."""
    is_length = (beats > 0) & (beats <= limits.MAX_BAR_BEATS)
    rule = f"but must be positive, and at most {limits.MAX_BAR_BEATS:,}"
    origin.require(is_length, "a bar's length in beats", beats, rule)


class SpeedKeys(NamedTuple):
    """Changes of speed. Only newer editors write the last three columns."""

    origin: Origin
    group: Ints
    beat: Floats
    speed: Floats
    ease: Ints | None = None  # of the ramp to the next key, as sekai_eases numbers them
    skip: Floats | None = None  # in beats
    hides: Flags | None = None


def speeds_of(keys: SpeedKeys, timing: Timing) -> Speeds:
    """The keys in time."""
    origin = keys.origin
    check_count(len(origin), "speed changes", limits.MAX_SPEED_KEYS)
    seconds = seconds_of(origin, keys.beat, timing)
    speed = origin.within("the speed", keys.speed, limits.MAX_SPEED)
    shown = np.ones(len(origin), bool) if keys.hides is None else ~keys.hides
    skip = ramps = None
    if keys.skip is not None and keys.skip.any():
        bpm = timing.bpms[timing.change_beats[1:].searchsorted(keys.beat, "right")]
        skip = origin.within("the skip", keys.skip, limits.MAX_SPEED) * 60 / bpm
    if keys.ease is not None and keys.ease.any():
        slot, eases = table_of(keys.ease)
        ramps = Ramps(np.where(keys.ease == STAY, NO_RAMP, slot), eases)
    return Speeds(keys.group, seconds, speed, shown, skip=skip, ramps=ramps)


def events_of(origin: Origin, beats: Floats, names: list[str], timing: Timing) -> tuple[Event, ...]:
    """Skill and fever markers, in order of time."""
    if not names:
        return ()
    return tuple(sorted(map(Event, seconds_of(origin, beats, timing).tolist(), names)))
