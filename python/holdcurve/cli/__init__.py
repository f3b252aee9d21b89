"""The holdcurve command."""

import io
import sys

from ..charts.problems import printable
from .parser import build_parser

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as shells report those signals


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can show a title
    given = build_parser().parse_args(arguments)
    try:
        return int(given.run(given))
    except BrokenPipeError:  # as in `holdcurve info song.sus | head -1`
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        print("holdcurve: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        named = isinstance(error, OSError) and error.filename
        cause = f"{error.filename}: {error.strerror}" if named else str(error)  # type: ignore[union-attr]
        print(f"holdcurve: {printable(cause)}", file=sys.stderr)
        return 1
