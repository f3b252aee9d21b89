"""Encodes a picture, and sends it to a path, a file object or memory."""

import errno
import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TypeAlias

from PIL import Image

from .._arrays import Pixels
from .._files import FilePath
from ..picture.view import Size
from .atomic import replacing
from .containers import PICTURES
from .guard import Guard
from .png import write_png

Destination: TypeAlias = FilePath | IO[bytes] | None

_SETTINGS = {
    "JPEG": {"quality": 90, "subsampling": 0},
    "WEBP": {"lossless": True, "quality": 20, "method": 1},
}
_LONGEST_SIDE = {"PNG": 2**31 - 1, "JPEG": 65500, "WEBP": 16383}


def _image(size: Size, bands: Iterable[Pixels]) -> Image.Image:
    image, top = Image.new("RGB", size, None), 0
    for band in bands:
        rows = Image.frombytes("RGB", (size.width, len(band)), band, "raw", "RGBX")
        image.paste(rows, (0, top))
        top += len(band)
    return image


def encode(kind: str, size: Size, bands: Iterable[Pixels]) -> bytes:
    """A whole file, in memory: given a real one, Pillow overlooks a write that falls short."""
    if max(size) > _LONGEST_SIDE[kind]:
        raise ValueError(
            f"{kind} holds at most {_LONGEST_SIDE[kind]} px a side, not {size.width}x"
            f"{size.height}; write a PNG, or lower the scale"
        )
    file = io.BytesIO()
    if kind == "PNG":
        write_png(file, size, bands)
    else:
        _image(size, bands).save(file, kind, **_SETTINGS[kind])
    return file.getvalue()


def _write_all(file: IO[bytes], content: bytes) -> None:
    """An unbuffered file may take only a part at a time."""
    if not isinstance(file, io.RawIOBase):
        file.write(content)
        return
    rest = memoryview(content)
    while rest:
        if not (written := file.write(rest)):
            raise BlockingIOError(errno.EAGAIN, "the output takes no more bytes")
        rest = rest[written:]


def deliver(
    out: Destination, size: Size, bands: Iterable[Pixels], guard: Guard
) -> Image.Image | None:
    """Write opaque bands in the format that `out`'s name ends in; with no `out`, return them."""
    if out is None:
        return _image(size, bands)
    if isinstance(out, str | os.PathLike):
        if not (kind := PICTURES.get(Path(out).suffix.lower())):
            raise ValueError(
                f"a picture's name must end in {', '.join(PICTURES)}: {os.fspath(out)}"
            )
        with replacing(out, guard) as draft:
            draft.write_bytes(encode(kind, size, bands))
    elif hasattr(out, "write"):
        suffix = Path(str(getattr(out, "name", ""))).suffix.lower()
        _write_all(out, encode(PICTURES.get(suffix, "PNG"), size, bands))
    else:
        raise TypeError(f"out must be a path or a binary file, not {out!r}")
    return None
