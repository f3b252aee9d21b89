"""Where an output goes, be it a path, a file object or memory, and what kind of file it is."""

import errno
import io
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, TypeAlias

from .._files import FilePath
from .atomic import replacing
from .containers import suffix_of
from .guard import Guard

Destination: TypeAlias = FilePath | IO[bytes] | None


def write_all(file: IO[bytes], content: bytes) -> None:
    """An unbuffered file may take only a part at a time."""
    if not isinstance(file, io.RawIOBase):
        file.write(content)
        return
    rest = memoryview(content)
    while rest:
        if not (written := file.write(rest)):
            raise BlockingIOError(errno.EAGAIN, "the output takes no more bytes")
        rest = rest[written:]


def kind_for(
    out: Destination, to: str | None, kinds: Mapping[str, str], what: str = "picture"
) -> str | None:
    """The kind that `to` names, or else `out`'s ending; for a file with no name, the first kind.

    With neither `out` nor `to`, it is None.
    """
    asked = None if to is None else kinds[suffix_of(to, kinds)]
    if out is None:
        return asked
    if isinstance(out, str | os.PathLike):
        name, is_path = os.fspath(out), True
    elif hasattr(out, "write"):
        name, is_path = str(getattr(out, "name", "")), False
    else:
        raise TypeError(f"out must be a path or a binary file, not {out!r}")
    named = kinds.get(Path(name).suffix.lower())
    if asked and named and asked != named:
        raise ValueError(f"to={to!r} does not agree with the ending of {name}")
    if is_path and not (asked or named):
        raise ValueError(f"a {what}'s name must end in {', '.join(kinds)}: {name}")
    return asked or named or next(iter(kinds.values()))


def deliver(
    out: Destination, make: Callable[[], bytes], guard: Callable[[], Guard]
) -> bytes | None:
    """Write a file's content, which is made once its place is known to be free; or return it."""
    if out is None:
        return make()
    if isinstance(out, str | os.PathLike):
        with replacing(out, guard()) as draft:
            draft.write_bytes(make())
    else:
        write_all(out, make())
    return None
