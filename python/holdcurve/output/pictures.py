"""Encodes a picture, and sends it to a path, a file object or memory."""

import errno
import io
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import IO, TypeAlias

from PIL import Image

from .._arrays import Pixels
from .._files import FilePath
from ..picture.view import Size
from .atomic import replacing
from .containers import suffix_of
from .guard import Guard
from .png import write_png

Destination: TypeAlias = FilePath | IO[bytes] | None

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


def write_all(file: IO[bytes], content: bytes) -> None:
    """An unbuffered file may take only a part at a time."""
    if not isinstance(file, io.RawIOBase):
        file.write(content)
        return
    rest = memoryview(content)
    while rest:
        if not (written := file.write(rest)):
            raise BlockingIOError(errno.EAGAIN, "the output takes no more bytes")
        rest = rest[written:]


def kind_for(
    out: Destination, to: str | None, kinds: Mapping[str, str], what: str = "picture"
) -> str | None:
    """The kind that `to` names, or else `out`'s ending; for a file with no name, the first kind.

    With neither `out` nor `to`, it is None.
    """
    asked = None if to is None else kinds[suffix_of(to, kinds)]
    if out is None:
        return asked
    is_path = isinstance(out, str | os.PathLike)
    if not is_path and not hasattr(out, "write"):
        raise TypeError(f"out must be a path or a binary file, not {out!r}")
    name = os.fspath(out) if isinstance(out, str | os.PathLike) else str(getattr(out, "name", ""))
    named = kinds.get(Path(name).suffix.lower())
    if asked and named and asked != named:
        raise ValueError(f"to={to!r} does not agree with the ending of {name}")
    if is_path and not (asked or named):
        raise ValueError(f"a {what}'s name must end in {', '.join(kinds)}: {name}")
    return asked or named or next(iter(kinds.values()))


def deliver(
    out: Destination, make: Callable[[], bytes], guard: Callable[[], Guard]
) -> bytes | None:
    """Write a file's content, which is made once its place is known to be free; or return it."""
    if out is None:
        return make()
    if isinstance(out, str | os.PathLike):
        with replacing(out, guard()) as draft:
            draft.write_bytes(make())
    else:
        write_all(out, make())
    return None
