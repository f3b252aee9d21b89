"""How holds show at a prompt and in a notebook."""

import numpy as np

from .._arrays import Floats
from ..curves.ease import Ease
from ..curves.svg import thumbnail
from .columns import Arrays

SHOWN = 100  # holds in a notebook's picture

_NAMED = 4  # easings in a summary


def summary(holds: Arrays, eases: tuple[Ease, ...]) -> str:
    """Their count, their ranges and their easings."""
    y, x, slots = np.array(holds[:2]), np.array(holds[2:6]), np.unique(holds[8:])
    if not y.size:
        return "<Holds: none>"
    names = [str(eases[slot]) for slot in slots[:_NAMED]] + ["..."] * (len(slots) > _NAMED)
    return (
        f"<Holds: {y.shape[1]} over y {y.min():.6g} to {y.max():.6g}, x {x.min():.6g} to "
        f"{x.max():.6g}; {', '.join(names)}>"
    )


def picture(y: Floats, left: Floats, right: Floats, count: int) -> str:
    """An SVG of the first of `count` holds, from a column of heights and edges for each."""
    outline_x, outline_y = np.vstack([left, right[::-1], left[:1]]), np.vstack([y, y[::-1], y[:1]])
    caption = "1 hold" if count == 1 else f"{count} holds"
    if count > SHOWN:
        caption += f", the first {SHOWN} shown"
    return thumbnail(
        list(zip(outline_x.T, outline_y.T, strict=True)), caption, filled=True, square=not count
    )
