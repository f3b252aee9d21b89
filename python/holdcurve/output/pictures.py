"""Sends a picture to a path, a file object or memory."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from PIL import Image

from .._arrays import Pixels
from .atomic import replacing
from .containers import PICTURES
from .png import write_png

Destination = str | os.PathLike[str] | IO[bytes] | None

_SETTINGS: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 90, "subsampling": 0},
    "WEBP": {"lossless": True, "quality": 20, "method": 1},
}
_LONGEST_SIDE = {"PNG": 2**31 - 1, "JPEG": 65500, "WEBP": 16383}


def _image(size: tuple[int, int], bands: Iterable[Pixels]) -> Image.Image:
    image, top = Image.new("RGB", size, None), 0
    for band in bands:
        image.paste(Image.frombytes("RGB", (size[0], len(band)), band, "raw", "RGBX"), (0, top))
        top += len(band)
    return image


def _write(file: IO[bytes], kind: str, size: tuple[int, int], bands: Iterable[Pixels]) -> None:
    if max(size) > _LONGEST_SIDE[kind]:
        raise ValueError(
            f"{kind} holds at most {_LONGEST_SIDE[kind]} px a side, not {size[0]}x{size[1]}; "
            "write a PNG, or lower the scale"
        )
    if kind == "PNG":
        write_png(file, size, bands)
    else:
        _image(size, bands).save(file, kind, **_SETTINGS[kind])


def deliver(
    out: Destination, size: tuple[int, int], bands: Iterable[Pixels], *inputs: str | Path | None
) -> Image.Image | None:
    """Write opaque bands in the format that `out`'s name ends in; with no `out`, return them."""
    if out is None:
        return _image(size, bands)
    if not isinstance(out, str | os.PathLike):
        if not hasattr(out, "write"):
            raise TypeError(f"out must be a path or a binary file, not {out!r}")
        suffix = Path(str(getattr(out, "name", ""))).suffix.lower()
        _write(out, PICTURES.get(suffix, "PNG"), size, bands)
    elif kind := PICTURES.get(Path(out).suffix.lower()):
        with replacing(out, *inputs) as draft, draft.open("wb") as file:
            _write(file, kind, size, bands)
    else:
        raise ValueError(f"a picture's name must end in {', '.join(PICTURES)}: {os.fspath(out)}")
    return None
