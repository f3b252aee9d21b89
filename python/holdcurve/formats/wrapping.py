"""Undoes what files are wrapped in for transport: gzip and base64."""

import base64
import binascii
import codecs
import contextlib
import gzip
import io
import re
import zlib

from .. import limits
from ..charts.problems import ChartError

_BASE64 = re.compile(rb"\s*+[\w+/-]{16}[\w+/\s-]*+[=\s]*+")
_GZIP = b"\x1f\x8b"
PEEKED_BYTES = 2**16


def _check_size(data: bytes, what: str) -> bytes:
    if len(data) > limits.MAX_FILE_BYTES:
        raise ChartError(f"{what} is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    return data


def _without_base64(data: bytes) -> bytes:
    if not _BASE64.fullmatch(text := data.removeprefix(codecs.BOM_UTF8)):
        return data
    try:
        return base64.urlsafe_b64decode(text + b"==")  # either alphabet, padded or not
    except binascii.Error:
        raise ChartError("this is not a chart, unless it is base64 that is cut short") from None


def _without_gzip(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return _check_size(file.read(limits.MAX_FILE_BYTES + 1), "unpacked, the file")
    except (EOFError, OSError, zlib.error) as error:
        raise ChartError(f"the gzip is damaged or cut short: {error}") from None


def peek(start: bytes) -> bytes:
    """The first bytes inside a file, from its own first bytes. Damage is left for `unwrap`."""
    with contextlib.suppress(ChartError, zlib.error):
        if _BASE64.fullmatch(text := start.removeprefix(codecs.BOM_UTF8)):
            text = b"".join(text.split())
            start = _without_base64(text[: len(text) // 4 * 4])
        if start.startswith(_GZIP):
            return zlib.decompressobj(wbits=31).decompress(start, PEEKED_BYTES)
    return start


def unwrap(data: bytes) -> bytes:
    """The chart inside. Each wrapping is undone once, so that the limit on size bounds the work."""
    if _check_size(data, "the file").startswith(_GZIP):
        return _without_base64(_without_gzip(data))
    return _without_gzip(_without_base64(data))
