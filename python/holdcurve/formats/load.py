"""load and loads: unwrap the bytes, find their format, and let it read them."""

import codecs
import contextlib
import io
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, TypeAlias

from .. import limits
from .._files import FilePath, read_at_most
from .._text import Decoded, decode
from ..charts.chart import Chart
from ..charts.problems import ChartError, ChartWarning
from . import known
from .entries import entries_of, pick
from .format import Entry, Format
from .wrapping import unwrap

ChartFile: TypeAlias = FilePath | IO[bytes]

_NAME_IT = "name its encoding with encoding= or --encoding"
_GUESSED = ChartWarning(
    f"the text is not UTF-8, and was read as Shift-JIS. If that is wrong, {_NAME_IT}"
)
_NO_TEXT = (
    "this is not a chart in UTF-8, Shift-JIS, or UTF-16 with a byte-order mark. If it is text, "
    f"{_NAME_IT}: for example cp1252, gbk, cp949 or utf-16-le"
)


def check_encoding(encoding: str) -> str:
    """The usual name of a text encoding."""
    try:
        "".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise ValueError(
            f"encoding must name a text encoding, such as cp1252 or gbk; not {encoding!r:.60}"
        ) from None
    return codecs.lookup(encoding).name


def _text_of(data: bytes, encoding: str | None) -> Decoded:
    try:
        decoded = decode(data, encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ChartError(f"the text is not in the encoding {encoding}", line) from None
    if decoded is None:
        raise ChartError(_NO_TEXT)
    return decoded


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise ChartError("the text holds half of a surrogate pair", line) from None


def _first_to_recognise(formats: Iterable[Format], data: bytes) -> Format | None:
    return next((format for format in formats if format.recognises(data)), None)


def _refusal(text: str, formats: Sequence[Format]) -> ChartError:
    """Why no format knows a file."""
    if not text.strip():
        return ChartError("this is not a chart: it is empty")
    if "\0" in text:
        return ChartError(_NO_TEXT)
    if len(formats) == 1:
        return ChartError(f"this is not a {formats[0].name.upper()} chart")
    names = ", ".join(format.name for format in formats if format.endings)
    return ChartError(f"this is not a chart in any known format ({names})")


def _warned(chart: Chart, warning: ChartWarning) -> Chart:
    return replace(chart, warnings=(*chart.warnings, warning))


def _read(data: bytes, formats: Sequence[Format], encoding: str | None) -> Chart:
    if binary := _first_to_recognise((f for f in formats if not f.is_text), data):
        return binary.read(data)
    if not any(format.is_text for format in formats):
        raise ChartError(f"this is not a {formats[0].name.upper()} chart")
    text, is_guessed = _text_of(data, encoding)
    utf8 = _utf8(text)
    if not (textual := _first_to_recognise((f for f in formats if f.is_text), utf8)):
        raise _refusal(text, formats)
    chart = textual.read(utf8)
    return _warned(chart, _GUESSED) if is_guessed else chart


def _checked(read: Callable[[], Chart]) -> Chart:
    try:
        chart = read()
    except ChartError:
        raise
    except ValueError as error:  # from the builder that a reader uses
        raise ChartError(str(error)) from error
    return _warned(chart, ChartWarning("there are no notes")) if chart.is_empty else chart


def read_entry(entries: dict[str, Entry], name: str | None) -> Chart:
    """One chart of a collection: that of this name, or its only one."""
    return _checked(pick(entries, name).read)


def loads(
    data: bytes | str,
    format: str | None = None,
    *,
    entry: str | None = None,
    encoding: str | None = None,
) -> Chart:
    """Read a chart from bytes or text, which may be wrapped in gzip, base64 or both.

    The content tells the format, unless `format` names one, such as `usc`, or a SUS dialect:
    `sekai` or `chunithm`. `entry` names one chart of a collection. `encoding` is for bytes in a
    code page, such as `cp1252`. Raises ChartError, a ValueError, for what is not a chart.

    >>> hc.loads("#BPM01: 120\\n#00008: 01\\n#00012: 0013").notes.seconds
    array([1.])
    """
    formats = known.formats_for(format)
    encoding = None if encoding is None else check_encoding(encoding)
    if isinstance(data, str):
        given = _utf8(data[: limits.MAX_FILE_BYTES + 1])
        content = unwrap(given)
        encoding = "utf-8" if content is given else encoding
    elif isinstance(data, bytes | bytearray | memoryview):
        content = bytes(data)
        if not _first_to_recognise((f for f in formats if f.entries), content):
            content = unwrap(content)
    else:
        raise TypeError(f"loads takes bytes or text, not {type(data).__name__}; load takes a path")
    if (entries := entries_of(io.BytesIO(content), formats)) is not None:
        return read_entry(entries, entry)
    if entry is not None:
        raise ChartError("entry names one chart of a collection, and this is no collection")
    return _checked(lambda: _read(content, formats, encoding))


def read_bytes(file: IO[bytes]) -> bytes:
    """The rest of a chart's file; of one past the limit, only enough to tell."""
    return read_at_most(file, limits.MAX_FILE_BYTES)


def _path_of(file: IO[bytes]) -> Path | None:
    """Where an open file lies, unless its name is no path here, as in an archive."""
    with contextlib.suppress(AttributeError, OSError, TypeError, ValueError):
        if os.path.samestat(os.fstat(file.fileno()), (path := Path(file.name)).stat()):
            return path.absolute()
    return None


def load(
    source: ChartFile,
    format: str | None = None,
    *,
    entry: str | None = None,
    encoding: str | None = None,
) -> Chart:
    """Read a chart from a path or a binary file, as `loads` reads its bytes."""
    if isinstance(source, str) and "\n#" in source:
        raise ValueError("load takes a path; for the text of a chart, use loads")
    if isinstance(source, str | os.PathLike):
        with open(os.fspath(source), "rb") as file:  # noqa: PTH123 - errors keep the name as given
            return load(file, format, entry=entry, encoding=encoding)
    if not hasattr(source, "read"):
        raise TypeError(
            f"expected a Chart, its path or a binary file, not {type(source).__name__}; "
            "loads takes bytes"
        )
    try:
        if (entries := entries_of(source, known.formats_for(format))) is not None:
            chart = read_entry(entries, entry)
        else:
            chart = loads(read_bytes(source), format, entry=entry, encoding=encoding)
    except ChartError as error:
        name = getattr(source, "name", None)
        raise ChartError(error.cause, error.line, name if isinstance(name, str) else None) from None
    return chart.from_file(_path_of(source))
