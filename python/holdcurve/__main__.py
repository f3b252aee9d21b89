"""The `holdcurve` program, which `python -m holdcurve` runs too."""

import gc
import sys

from .cli import main


def launch() -> None:
    """Run one command, and exit."""
    status = main()
    gc.freeze()  # a last search for garbage would take half as long as drawing a sheet
    sys.exit(status)


if __name__ == "__main__":
    launch()
