"""load and loads: bytes to text, then to the first reader that knows the text."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import charset_normalizer

from .. import limits
from ..charts.chart import Chart
from ..charts.problems import ChartError, ChartWarning
from . import sus, usc

# A reader takes the text and the format that the caller insists on, if any. It returns None for
# text that is not its own.
Reader = Callable[[str, str | None], Chart | None]

READERS: dict[str, Reader] = {
    "usc": usc.read,
    "sus": sus.read,
    "sekai": sus.read,
    "chunithm": sus.read,
}
SUFFIXES = (".sus", ".usc")

ChartSource = Chart | str | os.PathLike[str]


def read_bytes(path: Path) -> bytes:
    """A chart file's bytes; of one past the limit, only enough to tell."""
    with path.open("rb") as file:
        return file.read(limits.MAX_FILE_BYTES + 1)


def to_text(data: bytes | str) -> str:
    """The text of a chart saved as UTF-8, UTF-16 or Shift-JIS."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise ChartError(f"the file is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    if isinstance(data, str):
        return data
    encodings = ["utf_8", "utf_16", "cp932"]
    match = charset_normalizer.from_bytes(
        data, steps=1, threshold=1.0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None:
        raise ChartError("this is not a chart: it is not UTF-8, UTF-16 or Shift-JIS text")
    return str(match)


def check_format(format: str | None) -> None:
    """Refuse a name that no reader has."""
    if format is not None and format not in READERS:
        raise ValueError(f"a chart's format must be one of {', '.join(READERS)}; not {format!r}")


def jacket_name(data: bytes) -> str:
    """The jacket that a chart's bytes name, if any. Only SUS can name one."""
    return sus.jacket_name(to_text(data))


def loads(data: bytes | str, format: str | None = None) -> Chart:
    """Read a chart from bytes or text.

    The content tells the format, unless `format` is `usc`, `sus`, or a SUS dialect: `sekai` or
    `chunithm`. Raises ChartError, a ValueError, for what is not a chart.

    >>> hc.loads("#BPM01: 120\\n#00008: 01\\n#00012: 0013").notes.seconds
    array([1.])
    """
    check_format(format)
    if not isinstance(data, bytes | bytearray | str):
        raise TypeError(f"loads takes bytes or text, not {type(data).__name__}; load takes a path")
    text = to_text(data).lstrip("\ufeff")
    for reader in [READERS[format]] if format else dict.fromkeys(READERS.values()):
        if (chart := reader(text, format)) is not None:
            if chart.is_empty:
                return replace(
                    chart, warnings=(*chart.warnings, ChartWarning("there are no notes"))
                )
            return chart
    if not text.strip():
        raise ChartError("this is not a chart: it is empty")
    raise ChartError(f"this is not a {format.upper() if format else 'SUS or USC'} chart")


def load(path: str | os.PathLike[str], format: str | None = None) -> Chart:
    """Read a chart file, as `loads` reads its bytes."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"expected a Chart or the path of one, not {type(path).__name__}")
    if isinstance(path, str) and "\n#" in path:
        raise ValueError("load takes a path; for the text of a chart, use loads")
    try:
        return replace(loads(read_bytes(Path(path)), format), source=Path(path).absolute())
    except ChartError as error:
        raise ChartError(error.cause, error.line, os.fspath(path)) from None


def as_chart(source: ChartSource, format: str | None, *, mirror: bool) -> Chart:
    """The chart that a render_* function was given, or given the path of."""
    if isinstance(source, Chart) and format is not None:
        raise ValueError(
            "format says how to read a chart's file, and this Chart is read already. The ending of "
            "the output's name picks the kind of picture"
        )
    chart = source if isinstance(source, Chart) else load(source, format)
    return chart.mirrored() if mirror else chart
