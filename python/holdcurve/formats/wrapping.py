"""Undoes what files are wrapped in for transport: base64, and then gzip."""

import base64
import binascii
import codecs
import gzip
import io
import re
import zlib

from .. import limits
from ..charts.problems import ChartError

_BASE64 = re.compile(rb"\s*+[\w+/-]{16}[\w+/\s-]*+[=\s]*+")
_GZIP = b"\x1f\x8b"


def _check_size(data: bytes, what: str) -> bytes:
    if len(data) > limits.MAX_FILE_BYTES:
        raise ChartError(f"{what} is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    return data


def _from_base64(data: bytes) -> bytes:
    try:
        return base64.urlsafe_b64decode(data + b"==")  # either alphabet, padded or not
    except binascii.Error:
        raise ChartError("the base64 is cut short") from None


def _from_gzip(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return _check_size(file.read(limits.MAX_FILE_BYTES + 1), "unpacked, the file")
    except (EOFError, OSError, zlib.error) as error:
        raise ChartError(f"the gzip is damaged or cut short: {error}") from None


def unwrap(data: bytes) -> bytes:
    """The chart inside. Each wrapping is undone once, so that the limit on size bounds the work."""
    if _BASE64.fullmatch(unmarked := _check_size(data, "the file").removeprefix(codecs.BOM_UTF8)):
        data = _from_base64(unmarked)
    return _from_gzip(data) if data.startswith(_GZIP) else data
