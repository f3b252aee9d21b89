"""Encodes a picture that arrives in bands."""

import io
from collections.abc import Iterable

from PIL import Image

from .._arrays import Pixels
from ..picture.view import Size
from .png import write_png

_USUAL_JPEG_QUALITY = 90
_LONGEST_SIDE = {"PNG": 2**31 - 1, "JPEG": 65500, "WEBP": 16383}


def as_image(size: Size, bands: Iterable[Pixels]) -> Image.Image:
    """Opaque bands as an RGB image."""
    image, top = Image.new("RGB", size, None), 0
    for band in bands:
        rows = Image.frombytes("RGB", (size.width, len(band)), band, "raw", "RGBX")
        image.paste(rows, (0, top))
        top += len(band)
    return image


def _webp_settings(quality: int | None) -> dict[str, int]:
    if quality is None:
        return {"lossless": True, "quality": 0, "method": 1}
    return {"quality": quality, "method": 1}


def encode(kind: str, size: Size, bands: Iterable[Pixels], quality: int | None = None) -> bytes:
    """A whole file, in memory: given a real one, Pillow overlooks a write that falls short."""
    if max(size) > _LONGEST_SIDE[kind]:
        raise ValueError(
            f"{kind} holds at most {_LONGEST_SIDE[kind]} px a side, not {size.width}x"
            f"{size.height}; write a PNG, or lower the scale"
        )
    file = io.BytesIO()
    if kind == "PNG":
        write_png(file, size, bands)
    elif kind == "JPEG":
        from .jpeg import write_jpeg

        write_jpeg(file, size, bands, quality or _USUAL_JPEG_QUALITY)
    else:
        as_image(size, bands).save(file, kind, **_webp_settings(quality))
    return file.getvalue()
