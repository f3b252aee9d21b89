"""Sets texts that read upward beside a sheet's columns, so that none lies on another."""

import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints
from ..picture.fonts import Typeface
from ..picture.items import Text
from ..picture.lines import cut_to_fit
from ..themes import Color
from .layout import Placed

_LONGEST = 30  # times its type's size that a text may be


class TurnedLine:
    """A baseline, `offset` pixels right of each column, and the stretches of it that are taken."""

    def __init__(self, offset: float, top: float) -> None:
        self.offset, self.top = offset, top
        self._taken: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)

    def first_free(self, column: int, row: float, length: float) -> float:
        """The lowest row from this one on at which a text has room, though perhaps past the top."""
        taken = self._taken[column]
        for start, end in taken[max(bisect.bisect(taken, (row, row)) - 1, 0) :]:
            if start >= row + length:
                break
            row = max(row, end)
        return row

    def take(self, column: int, row: float, length: float) -> None:
        """Note a text."""
        bisect.insort(self._taken[column], (row, row + length))


class SetTexts(NamedTuple):
    """Texts that have a place."""

    texts: list[str]
    face: Typeface
    column: Ints
    offset: Floats
    row: Floats
    length: Floats

    def as_text(self, name: str, edges: Floats, color: Color) -> Text:
        """From the right edge of each column."""
        x = edges[self.column] + self.offset
        return Text(name, self.texts, x, self.row, self.face, color, is_turned=True)


def set_upward(
    lines: Sequence[TurnedLine], at: Placed, texts: Sequence[str], face: Typeface
) -> SetTexts | None:
    """Each text starts at its row, on the first line that is free; or else as soon after as it can.

    One that would only repeat the text that is in its way is left out.
    """
    shown: list[str] = []
    places: list[tuple[float, ...]] = []
    full_columns = set()
    for which, column, wanted in zip(*(each.tolist() for each in at), strict=True):
        if column in full_columns:
            continue
        text = cut_to_fit(texts[which], face, min(_LONGEST * face.size, lines[0].top / 2))
        length = face.width(text) + face.size / 3
        wanted = min(wanted, lines[0].top - length)
        rows = [line.first_free(column, wanted, length) for line in lines]
        row = min(rows)
        line = lines[rows.index(row)]
        only_repeats = len(lines) > 1 and row != wanted and text in shown[-len(lines) :]
        if row + length > line.top + 1e-6:
            full_columns.add(column)
        elif not only_repeats:
            line.take(column, row, length)
            shown.append(text)
            places.append((column, line.offset, row, length))
    if not shown:
        return None
    columns, *others = np.array(places).T
    return SetTexts(shown, face, columns.astype(np.int64), *others)
