"""The `holdcurve` program, which `python -m holdcurve` runs too."""

import contextlib
import gc
import sys

from .cli import main


def launch() -> None:
    """Run one command, and exit."""
    try:
        sys.exit(main())
    finally:
        with contextlib.suppress(BrokenPipeError):  # or Python would complain as it exits
            sys.stdout.close()
        gc.freeze()  # a last search for garbage would take half as long as drawing a sheet


if __name__ == "__main__":
    launch()
