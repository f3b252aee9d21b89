"""The holdcurve command."""

import io
import signal
import sys
import warnings

from .._signals import INTERRUPTED, exit_status
from .._text import printable
from .parser import build_parser
from .streams import warn

_SIGPIPE = 13  # which Windows does not define


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can show a title
    given = build_parser().parse_args(arguments)
    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            return int(given.run(given))
    except BrokenPipeError:  # as in `holdcurve info song.sus | head -1`
        return exit_status(_SIGPIPE)
    except KeyboardInterrupt:
        print(INTERRUPTED, file=sys.stderr)
        return exit_status(signal.SIGINT)
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        print(f"holdcurve: {printable(_cause(error))}", file=sys.stderr)
        return 1
