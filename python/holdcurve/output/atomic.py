"""The one way to write a file: whole, or not at all."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path

from .._files import FilePath
from .._signals import unwinding
from .guard import Guard


@contextlib.contextmanager
def blamed_on(output: FilePath) -> Iterator[None]:
    """An error of the system within this names the output, whichever file it really met."""
    try:
        yield
    except OSError as error:
        if not error.errno:
            raise
        raise OSError(error.errno, os.strerror(error.errno), os.fspath(output)) from None


def check_folder(output: Path) -> None:
    """Refuse an output whose folder is missing, or closed to this user."""
    if not output.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", str(output))
    if not os.access(output.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder cannot be written to", str(output))


def _move(draft: Path, target: Path) -> None:
    """Windows will not replace a file that is open, as in a player. The work is kept even so."""
    try:
        with blamed_on(target):
            draft.replace(target)
    except PermissionError as error:
        kept = draft.rename(target.with_stem(f"{target.stem:.40}-{os.urandom(4).hex()}"))
        cause = (
            "it cannot be replaced, perhaps because a program has it open. "
            f"The finished file was kept as {kept}"
        )
        raise PermissionError(error.errno, cause, error.filename) from None


@contextlib.contextmanager
def replacing(path: FilePath, guard: Guard) -> Iterator[Path]:
    """A new file beside `path` that takes its place if the block succeeds, and vanishes if not.

    A link at `path` is replaced, and not followed.
    """
    target = Path(path)
    guard.check(target)
    check_folder(target)
    draft = target.with_name(f".holdcurve-{os.urandom(6).hex()}.part")
    with unwinding():
        try:
            with blamed_on(target):
                draft.touch(exist_ok=False)
                if target.is_file():  # a private file stays private
                    draft.chmod(target.stat().st_mode & 0o777 | 0o200)
                yield draft
            _move(draft, target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
