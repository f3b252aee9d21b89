"""The easings of SEKAI's editors, as Next SEKAI numbers them. Other formats have a few of these."""

import numpy as np

from .._arrays import Ints
from ..curves.ease import Ease
from ..curves.names import ease

STAY, LINEAR, IN, OUT, IN_OUT, OUT_IN = range(6)

_FAMILIES = ("quad", "sine", "cubic", "quart", "quint", "expo", "circ", "back", "elastic")
NAMES = (
    "step-end",
    "linear",
    *(f"{mode}_{family}" for family in _FAMILIES for mode in ("in", "out", "in_out", "out_in")),
    # These hold 0; hold 1; jump halfway; and hold a half.
    *("step-end", "step-start", "steps(2, jump-none)", "steps(1, jump-both)"),
)


def table_of(numbers: Ints) -> tuple[Ints, list[Ease]]:
    """A slot for each number, in a table of only the easings that are used."""
    is_used = np.bincount(numbers, minlength=1) > 0
    eases = [ease(NAMES[number]) for number in np.flatnonzero(is_used).tolist()]
    return (is_used.cumsum() - 1)[numbers], eases
