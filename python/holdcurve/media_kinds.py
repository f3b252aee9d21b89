"""The kinds of option that bring a picture or a sound."""

import io
import os
from pathlib import Path
from typing import Any, Literal

from PIL import Image

from . import limits
from ._files import FilePath, FileSource, InputFile, input_file
from .option_kinds import define
from .sounds import Sound

_LARGEST_JACKET = 1760  # pixels a side, in the footer of a sheet at the largest scale
_SAMPLE_ENDINGS = (".wav", ".mp3", ".ogg", ".opus", ".flac", ".m4a")


def _off_flag(flag: str, help: str) -> dict[str, dict[str, object]]:
    return {flag: {"action": "store_const", "const": False, "help": help}}


def _as_png(name: str, image: Image.Image, side: int) -> InputFile:
    """So that it can travel and be told from others, like any file."""
    from PIL import ImageOps

    try:
        if not 0 < image.width * image.height <= limits.MAX_JACKET_PIXELS:
            raise ValueError(f"it must have 1 to {limits.MAX_JACKET_PIXELS:,} pixels")
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        upright = upright.reduce(max(min(upright.size) // side, 1))
        upright.save(file := io.BytesIO(), "PNG", compress_level=0)
    except (OSError, ValueError) as error:
        raise ValueError(f"the {name} given as an image cannot be used: {error}") from None
    return InputFile(Path("given as an image"), file.getvalue())


def _picture(name: str, value: FileSource | Image.Image, side: int) -> InputFile:
    if isinstance(value, Image.Image):
        return _as_png(name, value, side)
    return input_file(name, value, limits.MAX_FILE_BYTES)


def jacket(help: str) -> Any:
    """A picture in any form but a URL."""

    def check(name: str, value: FileSource | Image.Image) -> InputFile:
        return _picture(name, value, _LARGEST_JACKET)

    return define(None, help, FileSource | Image.Image, check, metavar="FILE")


def background(help: str) -> Any:
    """Such a picture, or False for none."""

    def check(name: str, value: FileSource | Image.Image | bool) -> InputFile | bool | None:
        if isinstance(value, bool):
            return None if value else False
        return _picture(name, value, limits.MAX_FRAME_SIDE)

    off = _off_flag("--no-background", "only the theme's colour")
    return define(None, help, FileSource | Image.Image | Literal[False], check, off, metavar="FILE")


def audio(help: str) -> Any:
    """An audio file in any form but a URL, or False for none."""

    def check(name: str, value: FileSource | bool) -> InputFile | bool | None:
        if isinstance(value, bool):
            return None if value else False
        return input_file(name, value, limits.MAX_MUSIC_BYTES)

    off = _off_flag("--no-audio", "no music, not even the chart's own")
    return define(None, help, FileSource | Literal[False], check, off, metavar="FILE")


def samples_in(folder: FilePath) -> tuple[InputFile, ...]:
    """The files in a folder that are named for a hit sound."""
    if not os.path.isdir(folder):  # noqa: PTH112 - Path's own raises for a name that is too long
        raise FileNotFoundError(f"the folder of hit sounds does not exist: {folder!s:.1000}")
    found: dict[str, Path] = {}
    for path in sorted(Path(folder).iterdir()):
        if (name := path.stem.lower()) in [*Sound] and path.suffix.lower() in _SAMPLE_ENDINGS:
            if name in found:
                raise ValueError(f"two hit sounds have one name: {found[name]} and {path}")
            found[name] = path
    if not found:
        names, endings = ", ".join(Sound), ", ".join(_SAMPLE_ENDINGS)
        raise ValueError(f"{folder} has no hit sound named {names}, and ending in {endings}")
    return tuple(input_file("hit sound", path, limits.MAX_FILE_BYTES) for path in found.values())


def hit_sounds(help: str) -> Any:
    """On, off, or a folder of samples."""

    def check(name: str, value: object) -> bool | tuple[InputFile, ...]:
        if isinstance(value, str | os.PathLike):
            return samples_in(value)
        if isinstance(value, tuple) and value and isinstance(value[0], InputFile):  # checked before
            return value
        if value not in (False, True):
            raise TypeError(f"{name} must be True, False or a folder, not {value!r:.60}")
        return bool(value)

    off = _off_flag("--no-hit-sounds", "leave them out")
    return define(True, help, bool | FilePath, check, off, metavar="FOLDER")
