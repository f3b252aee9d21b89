"""Many easings in one matplotlib figure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._extras import optional_module
from .ease import Ease
from .names import ease, ease_names

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def gallery(eases: Iterable[str | Ease] | None = None, columns: int = 8) -> Figure:
    """A figure with a small plot of each easing; by default, of all that have a name."""
    names = ease_names()
    curves = list([*names[1:], names[0]] if eases is None else eases)
    columns = max(1, min(columns, len(curves)))
    rows = max(1, -(-len(curves) // columns))
    figure: Figure = optional_module("matplotlib.pyplot", "plot").figure(
        figsize=(1.5 * columns, 1.3 * rows)
    )
    figure.subplots_adjust(0.01, 0.01, 0.99, 1 - 0.2 / rows, wspace=0.15, hspace=0.3)
    for place, name in enumerate(curves, 1):
        curve, axes = ease(name), figure.add_subplot(rows, columns, place)
        axes.fill([0, 1, 1, 0], [0, 0, 1, 1], color="0.93")
        curve.plot(axes, color="#0b8566", linewidth=1.4)
        low, high = curve.bounds()
        axes.set_ylim(min(low, -0.4), max(high + 0.1, 1.4))
        axes.set_title(str(name), fontsize=8, pad=0)
        axes.set_axis_off()
    return figure
