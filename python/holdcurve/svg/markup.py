"""What the writers of all items share."""

import hashlib
from collections.abc import Sequence

import numpy as np

from .._arrays import Floats, Numbers


def hex_of(color: Floats | Sequence[float]) -> str:
    """The #rrggbb of red, green and blue from 0 to 1."""
    return "#" + bytes(round(255 * float(part)) for part in color[:3]).hex()


def filled_in(template: str, *columns: Numbers | list[str]) -> str:
    """A %-template once for each row, in one step. A column of numbers may be one for all."""
    listed = [c if isinstance(c, list) else np.asarray(c).tolist() for c in columns]
    count = min((len(column) for column in listed if isinstance(column, list)), default=1)
    values: list[object] = [None] * (count * len(listed))
    for place, column in enumerate(listed):
        values[place :: len(listed)] = column if isinstance(column, list) else [column] * count
    return template * count % tuple(values)


def whole(numbers: Numbers) -> Numbers:
    """Rounded to whole pixels, which are also the quickest to write."""
    return np.rint(numbers).astype(np.int64)


class Definitions:
    """Shapes and paints that are written once and used often.

    An id comes from what it defines. So where several sheets share a page, a clash does no harm.
    """

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], str] = {}

    def id_of(self, tag: str, rest: str) -> str:
        """Define `<tag id="..."rest</tag>`, if it is new."""
        if (tag, rest) not in self._ids:
            digest = hashlib.blake2s(rest.encode(), digest_size=5).hexdigest()
            self._ids[tag, rest] = f"h{digest}"
        return self._ids[tag, rest]

    def __str__(self) -> str:
        parts = (f'<{tag} id="{id_}"{rest}</{tag}>' for (tag, rest), id_ in self._ids.items())
        return f"<defs>{''.join(parts)}</defs>"
