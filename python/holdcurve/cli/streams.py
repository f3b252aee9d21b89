"""Standard output and standard error."""

import contextlib
import errno
import os
import sys
from collections.abc import Iterator

from .._text import printable
from ..output.atomic import blamed_on


@contextlib.contextmanager
def _writing_out() -> Iterator[None]:
    """It ends with a flush, so that a full disk is an error."""
    try:
        with blamed_on("standard output"):
            yield
            sys.stdout.flush()
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from None
        raise


def show(text: str) -> None:
    """Print a command's answer."""
    with _writing_out():
        print(text)


def send(content: bytes | memoryview) -> None:
    """Write a whole file to standard output."""
    with _writing_out():
        sys.stdout.buffer.write(content)


def warn(text: str) -> None:
    """Print a warning."""
    print(printable(f"holdcurve: warning: {text}"), file=sys.stderr)
