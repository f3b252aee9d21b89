"""The one check that stands between every output and the files that must survive it."""

import errno
import os
from collections.abc import Hashable, Iterable
from pathlib import Path

from .._files import FilePath


def _identities(path: FilePath) -> set[Hashable]:
    """What all the names of one file share, and what two names of a future file do."""
    identities: set[Hashable] = {os.path.normcase(os.path.realpath(path))}
    try:
        status = Path(path).stat()
    except OSError:
        return identities
    return identities | {(status.st_dev, status.st_ino)} if status.st_ino else identities


class Guard:
    """Files that no output may replace, under any name or link."""

    def __init__(self) -> None:
        self._protected: dict[Hashable, str] = {}

    def protect(self, paths: Iterable[FilePath | None], what: str = "its own input") -> None:
        """Add files, and what to call them in a refusal."""
        for path in filter(None, paths):
            self._protected |= dict.fromkeys(_identities(path), what)

    def check(self, output: FilePath) -> None:
        """Refuse an output that is a protected file, or anything but a regular file."""
        if clashes := _identities(output) & self._protected.keys():
            raise ValueError(
                f"the output would overwrite {self._protected[clashes.pop()]}, {output}"
            )
        target = Path(output)
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, "the output is a folder", str(target))
        if target.exists() and not target.is_file():
            raise ValueError(f"the output would replace a device, pipe or socket, {output}")
