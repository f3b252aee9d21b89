"""Expands `*.sus` on Windows, whose shells leave that to each program."""

import errno
import glob
import os
from collections.abc import Iterable


def _matches(name: str) -> list[str]:
    """No name on Windows has `*` or `?` after its drive, but many a song's has brackets."""
    _, path = os.path.splitdrive(name)
    if os.name != "nt" or not {"*", "?"} & set(path):
        return [name]
    if found := sorted(glob.glob(name.replace("[", "[[]"))):  # noqa: PTH207 - it may be absolute
        return found
    raise FileNotFoundError(errno.ENOENT, "no file matches this", name)


def expanded(names: Iterable[str]) -> list[str]:
    """The names, with each pattern's files in its place."""
    return [match for name in names for match in _matches(name)]


def only_match(name: str) -> str:
    """The name, or the one file that it matches."""
    first, *others = _matches(name)
    if others:
        raise ValueError(f"{name} matches {1 + len(others)} files, and this command takes one")
    return first
