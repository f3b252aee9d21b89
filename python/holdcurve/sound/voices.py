"""The hit sounds: ours, made of sines and noise, or a user's samples in their place."""

import functools
from collections.abc import Iterable, Mapping

import numpy as np

from .. import limits
from .._arrays import Floats
from .._files import InputFile
from ..sounds import Sound
from .recordings import Recording
from .streams import RATE, Samples, silence

_ATTACK = 0.0002  # seconds
_DECAYS = 7  # after so many time constants, a sound is over


def _clock(decay: float) -> Floats:
    return np.arange(round(_DECAYS * decay * RATE)) / RATE


def _ring(hertz: float, decay: float, level: float = 1) -> Floats:
    """A struck partial."""
    t = _clock(decay)
    return level * np.sin(2 * np.pi * hertz * t) * np.exp(-t / decay)


def _hiss(decay: float, level: float) -> Floats:
    """Noise without its low half."""
    t = _clock(decay)
    noise = np.diff(np.random.default_rng(0).uniform(-1, 1, len(t) + 1))
    return level * noise * np.exp(-t / decay)


def _swish(low: float, high: float, decay: float) -> Floats:
    """A tone that glides upward."""
    t = _clock(decay)
    hertz = high + (low - high) * np.exp(-t / decay)
    return np.sin(2 * np.pi * hertz.cumsum() / RATE) * np.exp(-t / decay)


def _struck(peak: float, *parts: Floats) -> Samples:
    wave = np.zeros(max(map(len, parts)))
    for part in parts:
        wave[: len(part)] += part
    wave *= np.minimum(np.arange(len(wave)) / (_ATTACK * RATE), 1)
    return np.array([wave, wave], np.float32) * np.float32(peak / np.abs(wave).max())


def _hum() -> Samples:
    """A chord whose whole numbers of hertz join up after a second. Near pairs make it shimmer."""
    partials = {784: 1, 789: 0.5, 1175: 0.6, 1181: 0.3, 1568: 0.3}
    t = np.arange(RATE) / RATE
    wave = sum(level * np.sin(2 * np.pi * hertz * t) for hertz, level in partials.items())
    return np.array([wave, wave], np.float32) * np.float32(0.008)


@functools.cache
def _our_own() -> dict[Sound, Samples]:
    bell = (_ring(hertz, 0.05, 0.5) for hertz in (2093, 3136, 4186))
    return {
        Sound.TAP: _struck(0.42, _ring(1100, 0.014), _ring(2350, 0.008, 0.6), _hiss(0.003, 0.3)),
        Sound.CRITICAL: _struck(0.48, _ring(1570, 0.01), _hiss(0.003, 0.3), *bell),
        Sound.FLICK: _struck(0.42, _swish(1500, 7000, 0.03), _hiss(0.025, 0.35)),
        Sound.TRACE: _struck(0.26, _ring(1760, 0.012), _ring(2640, 0.012, 0.4)),
        Sound.TICK: _struck(0.13, _ring(3950, 0.008), _ring(5920, 0.005, 0.5)),
        Sound.HOLD: _hum(),
    }


def _sample(file: InputFile) -> Samples:
    recording = Recording(file)
    if recording.seconds(limits.MAX_SAMPLE_SECONDS) > limits.MAX_SAMPLE_SECONDS:
        raise ValueError(f"the hit sound {file} lasts more than {limits.MAX_SAMPLE_SECONDS} s")
    blocks = list(recording.blocks())
    return np.hstack(blocks) if blocks else silence(1)


def voices(samples: Iterable[InputFile]) -> Mapping[Sound, Samples]:
    """Each sample takes the place of the sound that it is named for."""
    return _our_own() | {Sound(file.path.stem.lower()): _sample(file) for file in samples}
