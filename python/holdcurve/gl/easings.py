"""What the hold shader needs to evaluate a table of easings: a program's form, and a texture."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..curves.ease import Ease
from .source import Defines, as_floats, families_of

_EASES_IN_A_ROW = 256
_STEPS = 12  # in which a strip is sampled, unless every curve is monotone
_SMOOTH = ("linear", "sine", "quad", "cubic", "quart", "quint", "back")  # and of few bends
_IN, _OUT = 0, 1  # as shaders/modes.glsl numbers them


class Needs(NamedTuple):
    """What a program needs for some easings."""

    families: frozenset[int]
    defines: Defines
    steps: int


def _is_smooth(ease: Ease) -> bool:
    return _core.FAMILIES[ease._struct.family] in _SMOOTH


def _is_piece(ease: Ease) -> bool:
    return (ease.m, ease.n, ease.offset, ease.scale) != (0, 1, 0, 1)


def _mode(eases: tuple[Ease, ...]) -> int | str:
    modes = {ease._struct.mode for ease in eases}
    if len(modes) == 1:
        return modes.pop()
    return "IN_OR_OUT" if modes == {_IN, _OUT} else "ANY_MODE"


def _how_many_smooth(eases: tuple[Ease, ...]) -> str:
    if all(map(_is_smooth, eases)):
        return "ALL"
    return "SOME" if any(map(_is_smooth, eases)) else "NONE"


@functools.lru_cache(maxsize=64)
def needs_of(eases: tuple[Ease, ...]) -> Needs:
    """No more than these easings use, since a software rasteriser runs every branch."""
    defines = (
        ("MODE", _mode(eases)),
        ("PIECES", int(any(map(_is_piece, eases)))),
        ("SMOOTH", _how_many_smooth(eases)),
    )
    any_turns = any(ease._survey().swing for ease in eases)
    return Needs(families_of(eases), defines, _STEPS if any_turns else 1)


@functools.lru_cache(maxsize=16)
def ease_texture(eases: tuple[Ease, ...]) -> NDArray[np.float32]:
    """What shaders/hold.vert reads easings from: four texels for each."""
    across = min(len(eases), _EASES_IN_A_ROW)
    down = -(-len(eases) // across)
    texels = np.zeros((down * across, 4, 4), np.float32)
    for slot, ease in enumerate(eases):
        (family, mode, *_), parameters, piece = as_floats(ease)
        survey = ease._survey()
        kind = family, mode, _is_smooth(ease), 0
        shape = survey.low, survey.high, survey.swing, survey.leap
        texels[slot] = kind, parameters, piece, shape
    return texels.reshape(down, 4 * across, 4)
