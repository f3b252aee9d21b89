"""The progress bar of long jobs."""

import contextlib
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

from .._signals import deferred

_Item = TypeVar("_Item")


def counted(
    items: Iterable[_Item], total: int, unit: str, shown: bool | None
) -> contextlib.AbstractContextManager[Iterable[_Item]]:
    """The items, with a bar that by default shows only on a terminal."""
    if shown not in (None, False, True):
        raise TypeError(f"progress must be True, False or None, not {shown!r}")
    if shown is False:  # even a hidden bar takes a semaphore, which a killed worker would leak
        return contextlib.nullcontext(items)
    with deferred():  # a bar that is half made complains as it is freed
        return tqdm(items, total=total, unit=unit, disable=False if shown else None)
