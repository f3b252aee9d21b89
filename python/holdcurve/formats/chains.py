"""Follows references, and carries values, from one row to the next."""

from typing import TypeVar

import numpy as np

from .._arrays import Flags, Floats, Ints
from .origin import Origin

NOWHERE = -1

_Column = TypeVar("_Column", Ints, Flags)

_LOOP = "its references lead round in a loop"


def find(keys: Ints | Floats, wanted: Ints | Floats) -> Ints:
    """The first row with each wanted key, or NOWHERE."""
    if not len(keys):
        return np.full(len(wanted), NOWHERE)
    order = keys.argsort(kind="stable")
    rows = order.take(keys[order].searchsorted(wanted), mode="clip")
    return np.where(keys[rows] == wanted, rows, NOWHERE)


def chains(following: Ints, origin: Origin) -> tuple[Ints, Flags]:
    """Every row, chain by chain, and whether each opens its chain. A loop is an error.

    Where two chains lead to one row, the first goes on and the second ends.
    """
    is_led_to = np.zeros(len(following), bool)
    is_led_to[following[following != NOWHERE]] = True
    next_of, chain_of, rows = following.tolist(), [NOWHERE] * len(following), []
    for start in np.flatnonzero(~is_led_to).tolist():
        row = start
        while row != NOWHERE and chain_of[row] == NOWHERE:
            chain_of[row] = start
            rows.append(row)
            row = next_of[row]
        if row != NOWHERE and chain_of[row] == start:
            origin.fail(row, _LOOP)
    if len(rows) < len(following):  # nothing leads into this loop
        origin.fail(chain_of.index(NOWHERE), _LOOP)
    order = np.array(rows, np.int64)
    return order, ~is_led_to[order]


def closes(opens: Flags) -> Flags:
    """Whether each row is the last of its chain."""
    return np.concatenate([opens[1:], opens[:1]])


def latest_marked(values: _Column, is_marked: Flags) -> _Column:
    """For each row, the value of the last marked one at or before it. The first is marked."""
    return values[is_marked][is_marked.cumsum() - 1]


def carried_on(values: Floats) -> Floats:
    """Each NaN replaced by the last number before it."""
    own_row = np.where(np.isnan(values), 0, np.arange(len(values)))
    return values[np.maximum.accumulate(own_row)]
