"""A JPEG writer for pictures that arrive in bands, so that encoding keeps pace with drawing.

libjpeg-turbo encodes each strip of rows as a file of its own, without the GIL. All use the same
tables, so their scans are the restart intervals of one picture.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np
import simplejpeg

from .._arrays import Pixels
from ..picture.view import Size

_BLOCK = 8  # pixels a side. Colour keeps its full detail, which thin rims need.
_MOST_BLOCKS = 2**16 - 1  # in a restart interval
_STRIP_PIXELS = 500_000
_FRAME, _SCAN, _INTERVAL, _RESTART, _END = (bytes([0xFF, code]) for code in b"\xc0\xda\xdd\xd0\xd9")


def _strips(bands: Iterable[Pixels], rows: int) -> Iterator[Pixels]:
    """The same pixels, `rows` at a time but for the last."""
    rest: Pixels | None = None
    for band in bands:
        first = 0 if rest is None else rows - len(rest)
        if rest is not None:
            rest = np.concatenate([rest, band[:first]])
            if len(rest) < rows:
                continue
            yield rest
        stop = first + (len(band) - first) // rows * rows
        yield from (band[top : top + rows] for top in range(first, stop, rows))
        rest = band[stop:] if stop < len(band) else None
    if rest is not None:
        yield rest


def _encoded(strip: Pixels, quality: int) -> bytes:
    return simplejpeg.encode_jpeg(strip, quality, "RGBX", "444", fastdct=False)


def _segment(data: bytes, marker: bytes) -> tuple[int, int]:
    """Where one of the segments of a file's header starts and ends."""
    start = 2
    while True:
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if data[start : start + 2] == marker:
            return start, end
        start = end


def write_jpeg(file: IO[bytes], size: Size, bands: Iterable[Pixels], quality: int) -> None:
    """Write opaque RGBA bands, top first."""
    across = -(-size.width // _BLOCK)
    down = max(min(_STRIP_PIXELS // (size.width * _BLOCK), _MOST_BLOCKS // across), 1)
    for number, strip in enumerate(_strips(bands, down * _BLOCK)):
        data = _encoded(strip, quality)
        scan, scan_data = _segment(data, _SCAN)
        if number == 0:
            height = _segment(data, _FRAME)[0] + 5
            file.write(data[:height] + struct.pack(">H", size.height) + data[height + 2 : scan])
            file.write(_INTERVAL + struct.pack(">HH", 4, across * down) + data[scan:scan_data])
        else:
            file.write(bytes([0xFF, _RESTART[1] + (number - 1) % 8]))
        file.write(data[scan_data : -len(_END)])
    file.write(_END)
