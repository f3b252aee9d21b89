"""Finds and loads the picture in a sheet's footer."""

import contextlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from .. import limits
from .._arrays import Pixels

_USUAL_NAMES = ("jacket.png", "jacket.jpg", "jacket.jpeg", "jacket.webp")
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")


def own_jacket(chart_file: Path | None, name: str) -> Path | None:
    """The jacket that a chart names, or one of a usual name, if it lies within its folder."""
    if chart_file is None:
        return None
    folder = chart_file.parent.resolve()
    for candidate in (name.replace("\\", "/"), *_USUAL_NAMES):
        # A name from a stranger may be too long, hold a NUL, or be a loop of links.
        with contextlib.suppress(OSError, RuntimeError, ValueError):
            if Path(candidate).anchor:
                continue
            path = (folder / candidate).resolve()
            if path.is_relative_to(folder) and path.is_file():
                return path if path.stat().st_size <= limits.MAX_FILE_BYTES else None
    return None


def load_jacket(path: str | Path, side: int) -> Pixels:
    """The picture cropped to a square, as premultiplied RGBA."""
    try:
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > limits.MAX_JACKET_PIXELS:
                raise ValueError(f"it is past the limit of {limits.MAX_JACKET_PIXELS:,} pixels")
            image.draft("RGB", (2 * side, 2 * side))
            upright = ImageOps.exif_transpose(image).convert("RGBA").convert("RGBa")
            return np.asarray(ImageOps.fit(upright, (side, side)))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"the jacket {path} cannot be used: {error}") from None
