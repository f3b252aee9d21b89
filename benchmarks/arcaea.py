"""Arcaea: reading against a fixed budget, and sheets beside Pillow merely saving the same pixels.

It needs real charts: the `.aff` files in the folders beside that of `--charts`.
"""

import io
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image

import holdcurve as hc

from .measure import cost, race, speedup

_SECONDS_A_BYTE = 0.01 / 100_000


def _save(image: Image.Image) -> None:
    image.save(io.BytesIO(), "PNG")


def run() -> Iterator[str]:
    """The rows."""
    if not (given := os.environ.get("HOLDCURVE_BENCHMARK_CHARTS")):
        return
    for path in sorted(Path(given).parent.glob("*/*.aff")):
        (reading,), size = race(partial(hc.load, path)), path.stat().st_size
        work = f"Read {path.name} ({size // 1000} kB)"
        yield cost(work, reading, "10 ms for each 100 kB:", size * _SECONDS_A_BYTE, 1)
        image = hc.render_sheet(path)
        mine, other = race(
            partial(hc.render_sheet, path, to="png"), partial(_save, image), rounds=5
        )
        work = f"{path.stem} to PNG, warm ({image.width * image.height / 1e6:.0f} MP)"
        yield speedup(work, mine, "Pillow's save", other, 4)
