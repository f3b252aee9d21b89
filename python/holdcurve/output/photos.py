"""Loads jackets and backgrounds."""

from collections.abc import Callable

import numpy as np
from PIL import Image, UnidentifiedImageError

from .. import limits
from .._arrays import Pixels
from .._files import InputFile
from ..charts.problems import ChartWarning
from ..picture.view import Size
from ..themes import Theme
from .beside import OwnFile

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_BLURRED_SIDE = 256  # pixels; a blurred picture needs no more


def _cropped(file: InputFile, size: Size, what: str) -> Image.Image:
    """The middle of a picture, as premultiplied RGBA of this size."""
    from PIL import ImageOps  # most charts have no jacket

    try:
        with file.open() as content, Image.open(content, formats=_FORMATS) as image:
            if image.width * image.height > limits.MAX_JACKET_PIXELS:
                raise ValueError(f"it is past the limit of {limits.MAX_JACKET_PIXELS:,} pixels")
            image.draft("RGB", (2 * max(size), 2 * max(size)))
            upright = ImageOps.exif_transpose(image).convert("RGBA").convert("RGBa")
            return ImageOps.fit(upright, size)
    except UnidentifiedImageError:
        cause = "it is not a PNG, JPEG, WebP, BMP or GIF picture"
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        cause = str(error)
    raise ValueError(f"the {what} {file} cannot be used: {cause}")


def load_jacket(file: InputFile, side: int) -> Pixels:
    """The picture cropped to a square."""
    return np.asarray(_cropped(file, Size(side, side), "jacket"))


def load_background(file: InputFile, size: Size) -> Pixels:
    """The picture cropped to fill a frame."""
    return np.asarray(_cropped(file, size, "background"))


def blurred_jacket(file: InputFile, size: Size, theme: Theme) -> Pixels:
    """The picture cropped to fill a frame, blurred, and translucent."""
    from PIL import ImageFilter

    small = Size._make(max(round(side * _BLURRED_SIDE / max(size)), 1) for side in size)
    blur = ImageFilter.GaussianBlur(theme.jacket_blur * _BLURRED_SIDE / 100)
    blurred = _cropped(file, small, "jacket").filter(blur)
    dimmed = blurred.point(lambda value: value * theme.jacket_opacity)
    return np.asarray(dimmed.resize(size, Image.Resampling.BILINEAR))


def given_or_own(
    given: InputFile | None, own: OwnFile, load: Callable[[InputFile], Pixels]
) -> tuple[Pixels | None, list[ChartWarning]]:
    """The jacket of an option, or else the chart's own, which costs only a warning if broken."""
    if given:
        return load(given), []
    try:
        return load(own.file) if own.file else None, [*own.warnings]
    except ValueError as error:
        return None, [*own.warnings, ChartWarning(str(error), line=own.line)]
