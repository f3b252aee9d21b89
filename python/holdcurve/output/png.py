"""A PNG writer for pictures that arrive in bands. csrc/support/png.c compresses them."""

import struct
import zlib
from collections.abc import Iterable
from typing import IO

import numpy as np

from .. import _core
from .._arrays import Pixels

_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"  # an empty one


def _chunk(file: IO[bytes], name: bytes, data: bytes) -> None:
    checksum = zlib.crc32(data, zlib.crc32(name))
    file.write(struct.pack(">I4s", len(data), name) + data + struct.pack(">I", checksum))


def write_png(file: IO[bytes], size: tuple[int, int], bands: Iterable[Pixels]) -> None:
    """Write opaque RGBA bands, top first, as an RGB picture."""
    file.write(b"\x89PNG\r\n\x1a\n")
    _chunk(file, b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    _chunk(file, b"IDAT", _ZLIB_HEADER)
    above, adler = np.zeros((1, size[0], 4), np.uint8), 1
    for band in bands:
        blocks, adler = _core.compress_rows(band, above, adler)
        _chunk(file, b"IDAT", blocks.tobytes())
        above = band[-1:].copy()
    _chunk(file, b"IDAT", _LAST_BLOCK + struct.pack(">I", adler))
    _chunk(file, b"IEND", b"")
