"""The `holdcurve` program, which `python -m holdcurve` runs too."""

import atexit
import contextlib
import gc
import os
import signal
import sys

from ._signals import exit_at_once


def _exit_without_teardown(status: list[int]) -> None:
    """Unloading NumPy and OpenGL would take as long as drawing a sheet."""
    if status:
        with contextlib.suppress(OSError):
            sys.stderr.flush()
        os._exit(status[0])


def launch() -> None:
    """Run one command, and exit."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, exit_at_once)
    status: list[int] = []
    atexit.register(_exit_without_teardown, status)  # first, so that it runs after all others
    gc.disable()  # imports make many objects and no garbage
    from .cli import main  # this takes long enough for a Ctrl-C to fall into it

    gc.freeze()
    gc.enable()
    try:
        status.append(main())
    finally:
        with contextlib.suppress(OSError):  # main has reported it; Python would do so again
            sys.stdout.close()
    sys.exit(status[0])


if __name__ == "__main__":
    launch()
