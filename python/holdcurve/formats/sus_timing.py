"""Places SUS cells in time."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .. import limits
from .._arrays import Floats
from ..charts.problems import TWO_TEMPOS, ChartError, Warnings
from ..charts.timing import Metre, Timing
from .sus_cells import Cells
from .sus_commands import Commands, Tempo


def _placed_tempos(
    beats: list[float], cells: list[list[int]], defined: dict[int, Tempo], warnings: Warnings
) -> dict[float, Tempo]:
    placed: dict[float, Tempo] = {}
    for beat, (line, *_, high, low) in zip(beats, cells, strict=True):
        if (id_ := 36 * high + low) not in defined:
            raise ChartError(f"BPM{np.base_repr(id_, 36):0>2} is never defined", line)
        if beat in placed and placed[beat].bpm != defined[id_].bpm:
            warnings.add(TWO_TEMPOS, line)
        placed[beat] = defined[id_]
    if not placed:
        warnings.add("no tempo is placed, so it is taken as 120")
    return placed


def _with_rewinds(
    placed: dict[float, Tempo], defined: Iterable[Tempo], warnings: Warnings
) -> dict[float, float]:
    """The tempo from each beat on.

    One trick may use a negative tempo: to play a stretch, and then rewind it at the same rate.
    Both stretches then take no time.
    """
    tempos = {beat: tempo.bpm for beat, tempo in placed.items()}
    refused = {tempo for tempo in defined if tempo.bpm < 0}
    beats = sorted(placed)
    for before, beat, after in zip(beats, beats[1:], beats[2:], strict=False):
        tempo, back_to = placed[beat], 2 * beat - after
        reverses = tempo.bpm < 0 and tempo.bpm == -placed[before].bpm
        if reverses and placed[after].bpm > 0 and back_to > before - 1e-9:
            warnings.add("a negative tempo rewinds; the rewound stretch takes no time", tempo.line)
            tempos[max(back_to, before)] = tempos[beat] = math.inf
            refused.discard(tempo)
    refused |= {placed[beat] for beat, bpm in tempos.items() if bpm < 0}
    if refused:
        line, bpm = min(refused)
        raise ChartError(f"a tempo must be positive, not {bpm:g}", line)
    return tempos


def _bars(rows: NDArray[np.int32], commands: Commands) -> Floats:
    """The bar of each hc_cell, with its fraction."""
    line, measure, _, _, _, index, count, *_ = rows.T
    bar = measure + commands.measure_base.on(line) + index / count
    if not len(commands.measure_base.changes):  # three digits alone cannot pass the limit
        return bar
    if len(outside := line[(bar < 0) | (bar >= limits.MAX_BARS)]):
        problem = f"a note lies outside the limit of {limits.MAX_BARS:,} bars"
        raise ChartError(problem, int(outside[0]))
    return bar


def place(
    rows: NDArray[np.int32], tempo_rows: NDArray[np.int32], commands: Commands, warnings: Warnings
) -> tuple[Cells, Timing]:
    """The scanner's rows as cells in time."""
    metre, bar = Metre(commands.bar_lengths), _bars(rows, commands)
    beats = metre.beats(_bars(tempo_rows, commands)).tolist()
    placed = _placed_tempos(beats, tempo_rows.tolist(), commands.tempos, warnings)
    timing = Timing(_with_rewinds(placed, commands.tempos.values(), warnings), metre)
    seconds, group = timing.seconds(metre.beats(bar)), commands.speed_group.on(rows[:, 0])
    return Cells(rows, bar, seconds, group), timing
