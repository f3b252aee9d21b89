"""Finds and loads the picture in a sheet's footer."""

import contextlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from .. import limits
from .._arrays import Pixels
from .._files import InputFile
from ..charts.chart import Chart
from ..charts.problems import ChartWarning

_USUAL_NAMES = ("jacket.png", "jacket.jpg", "jacket.jpeg", "jacket.webp")
_OTHER_FILES = ("wave", "movie", "background", "jacket")
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_LONGEST_NAME = 4096


class OwnJacket(NamedTuple):
    """The jacket beside a chart, and why it is not the one that the chart names, if it is not."""

    file: InputFile | None = None
    warnings: tuple[ChartWarning, ...] = ()
    line: int | None = None  # that names this file


def _existing(folder: Path, name: str) -> Path | None:
    """A name from a stranger may be too long, hold a NUL, or be a loop of links."""
    with contextlib.suppress(OSError, RuntimeError, ValueError):
        path = folder / name[:_LONGEST_NAME].replace("\\", "/")
        if path.is_file():
            return path.resolve()
    return None


def _usable(folder: Path, name: str) -> InputFile:
    """A chart may show only a file from its own folder. Raises ValueError with the reason."""
    if name.startswith(("/", "\\")) or Path(name[:_LONGEST_NAME]).anchor:
        raise ValueError("it lies outside the chart's folder")
    if (path := _existing(folder, name)) is None:
        raise ValueError("there is no such file")
    if not path.is_relative_to(folder.resolve()):
        raise ValueError("it lies outside the chart's folder")
    if path.stat().st_size > limits.MAX_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    return InputFile(path)


def _of_usual_name(folder: Path) -> InputFile | None:
    for name in _USUAL_NAMES:
        with contextlib.suppress(ValueError):
            return _usable(folder, name)
    return None


def own_jacket(chart: Chart) -> OwnJacket:
    """The jacket that a chart holds or names, or else one of a usual name."""
    if chart.meta.cover is not None:
        return OwnJacket(InputFile(chart.source or Path("in the collection"), chart.meta.cover))
    name, line = chart.meta.jacket, chart.meta.jacket_line
    folder = chart.source and chart.source.parent
    if not name:
        return OwnJacket(_of_usual_name(folder) if folder else None)
    try:
        if folder is None:
            raise ValueError("the chart came from no file; give it with jacket=")
        return OwnJacket(_usable(folder, name), line=line)
    except ValueError as error:
        warning = ChartWarning(f"the jacket {name[:80]!r} is not drawn: {error}", line=line)
        return OwnJacket(_of_usual_name(folder) if folder else None, (warning,))


def files_of(chart: Chart) -> list[Path | None]:
    """The jacket that is drawn, and whatever files a chart names, used here or not."""
    if chart.source is None:
        return []
    names = [chart.meta.jacket, *(chart.meta.other.get(key, "") for key in _OTHER_FILES)]
    local = [name for name in names if name and name[:2].strip("/\\")]  # not another machine's
    folders = {chart.source.parent, chart.source.resolve().parent}
    drawn = own_jacket(chart).file
    named = (_existing(folder, name) for folder in folders for name in local)
    return [drawn.path if drawn else None, *named]


def load_jacket(file: InputFile, side: int) -> Pixels:
    """The picture cropped to a square, as premultiplied RGBA."""
    try:
        with file.open() as content, Image.open(content, formats=_FORMATS) as image:
            if image.width * image.height > limits.MAX_JACKET_PIXELS:
                raise ValueError(f"it is past the limit of {limits.MAX_JACKET_PIXELS:,} pixels")
            image.draft("RGB", (2 * side, 2 * side))
            upright = ImageOps.exif_transpose(image).convert("RGBA").convert("RGBa")
            return np.asarray(ImageOps.fit(upright, (side, side)))
    except UnidentifiedImageError:
        cause = "it is not a PNG, JPEG, WebP, BMP or GIF picture"
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        cause = str(error)
    raise ValueError(f"the jacket {file} cannot be used: {cause}")
