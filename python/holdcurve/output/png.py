"""A PNG writer for pictures that arrive in bands.

Most rows of a sheet equal the row above, so the Up filter and a light deflate are both several
times faster than a general encoder, at much the same size.
"""

import struct
from collections.abc import Iterable
from typing import IO

import numpy as np
from zlib_ng import zlib_ng

from .. import _core
from .._checks import Pixels

_LEVEL = 2


def _chunk(file: IO[bytes], name: bytes, data: bytes) -> None:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(name))
    file.write(struct.pack(">I4s", len(data), name) + data + struct.pack(">I", checksum))


def write_png(file: IO[bytes], size: tuple[int, int], bands: Iterable[Pixels]) -> None:
    """Write opaque RGBA bands, top first, as an RGB picture."""
    file.write(b"\x89PNG\r\n\x1a\n")
    _chunk(file, b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    deflate = zlib_ng.compressobj(_LEVEL)
    above = np.zeros((1, size[0], 4), np.uint8)
    for band in bands:
        for rows in (np.concatenate([above, band[:1]]), band):
            if data := deflate.compress(_core.filter_up(rows).data):
                _chunk(file, b"IDAT", data)
        above = band[-1:].copy()
    _chunk(file, b"IDAT", deflate.flush())
    _chunk(file, b"IEND", b"")
