"""The `holdcurve` program, which `python -m holdcurve` runs too."""

import contextlib
import gc
import signal
import sys

from ._signals import exit_at_once


def launch() -> None:
    """Run one command, and exit."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, exit_at_once)
    from .cli import main  # this takes long enough for a Ctrl-C to fall into it

    try:
        sys.exit(main())
    finally:
        with contextlib.suppress(OSError):  # main has reported it; Python would do so again
            sys.stdout.close()
        gc.freeze()  # a last search for garbage would take half as long as drawing a sheet


if __name__ == "__main__":
    launch()
