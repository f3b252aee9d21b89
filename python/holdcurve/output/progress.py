"""The progress bar of long jobs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

_Item = TypeVar("_Item")


def counted(items: Iterable[_Item], total: int, unit: str, shown: bool | None) -> tqdm[_Item]:
    """The items, with a bar that by default shows only on a terminal."""
    if shown not in (None, False, True):
        raise TypeError(f"progress must be True, False or None, not {shown!r}")
    return tqdm(items, total=total, unit=unit, disable=None if shown is None else not shown)
