"""Files that appear whole or not at all."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str], *inputs: str | Path | None) -> Iterator[Path]:
    """A new file beside `path` that takes its place if the block succeeds, and vanishes if not.

    None of `inputs` is ever overwritten. A link at `path` is replaced, and not followed.
    """
    target = Path(path)
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "the output is a folder", str(target))
    if target.exists() and any(i and Path(i).exists() and target.samefile(i) for i in inputs):
        raise ValueError(f"the output would overwrite its own input, {target}")
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", str(target))
    draft = target.with_name(f".holdcurve-{os.urandom(6).hex()}.part")
    try:
        try:
            draft.touch(exist_ok=False)
        except OSError as error:
            raise type(error)(error.errno, error.strerror, str(target)) from None
        if target.is_file():
            draft.chmod(target.stat().st_mode & 0o777 | 0o200)  # a private file stays private
        yield draft
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
