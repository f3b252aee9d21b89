"""The files beside a chart that it names. A name is a stranger's, and reaches only its folder."""

import contextlib
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from .. import limits
from .._files import InputFile
from ..charts.chart import Chart
from ..charts.problems import ChartWarning

_OTHER_FILES = ("wave", "movie", "background", "jacket")
_LONGEST_NAME = 4096


class OwnFile(NamedTuple):
    """A chart's jacket or music, and why it is not the one that the chart names, if it is not."""

    file: InputFile | None = None
    warnings: tuple[ChartWarning, ...] = ()
    line: int | None = None  # that names this file


def _existing(folder: Path, name: str) -> Path | None:
    """A name from a stranger may be too long, hold a NUL, or be a loop of links."""
    with contextlib.suppress(OSError, RuntimeError, ValueError):
        path = folder / name[:_LONGEST_NAME].replace("\\", "/")
        if path.is_file():
            return path.resolve()
    return None


def _usable(chart: Chart, name: str, limit: int, option: str) -> InputFile:
    """Raises ValueError with the reason."""
    if chart.source is None:
        raise ValueError(f"the chart came from no file; give it with {option}=")
    if name.startswith(("/", "\\")) or Path(name[:_LONGEST_NAME]).anchor:
        raise ValueError("it lies outside the chart's folder")
    if (path := _existing(chart.source.parent, name)) is None:
        raise ValueError("there is no such file")
    if not path.is_relative_to(chart.source.parent.resolve()):
        raise ValueError("it lies outside the chart's folder")
    if path.stat().st_size > limit:
        raise ValueError(f"it is larger than the limit of {limit >> 20} MiB")
    return InputFile(path)


def _first_usable(chart: Chart, names: Iterable[str], limit: int) -> InputFile | None:
    for name in names:
        with contextlib.suppress(ValueError):
            return _usable(chart, name, limit, "")
    return None


def own_jacket(chart: Chart) -> OwnFile:
    """The jacket that a chart holds or names, or else one of a usual name."""
    if chart.meta.cover is not None:
        return OwnFile(InputFile(chart.source or Path("in the collection"), chart.meta.cover))
    name, line, warnings = chart.meta.jacket, chart.meta.jacket_line, []
    try:
        if name:
            return OwnFile(_usable(chart, name, limits.MAX_FILE_BYTES, "jacket"), line=line)
    except ValueError as error:
        warnings.append(ChartWarning(f"the jacket {name[:80]!r} is not drawn: {error}", line=line))
    usual = chart.stage.usual_jackets(chart.source) if chart.source else ()
    return OwnFile(_first_usable(chart, usual, limits.MAX_FILE_BYTES), tuple(warnings))


def own_music(chart: Chart) -> OwnFile:
    """The music that a chart's collection holds, or that it names, or of a usual name.

    An editor writes a whole path on its author's machine. Of that, only the last part counts.
    """
    name, member = chart.meta.other.get("wave", ""), chart.meta.music_member
    try:
        if member and chart.source:
            from ..formats.scp import member_bytes

            return OwnFile(InputFile(chart.source, member_bytes(chart.source, member)))
        if name:
            path = PureWindowsPath(name[:_LONGEST_NAME])
            local = path.name if path.anchor else name
            return OwnFile(_usable(chart, local, limits.MAX_MUSIC_BYTES, "audio"))
    except (OSError, ValueError) as error:
        text = f"the music {(name or member)[:80]!r} is not played: {error}"
        return OwnFile(None, (ChartWarning(text),))
    usual = chart.stage.usual_music(chart.source) if chart.source else ()
    return OwnFile(_first_usable(chart, usual, limits.MAX_MUSIC_BYTES))


def files_of(chart: Chart) -> list[Path | None]:
    """The jacket that is drawn, and whatever files a chart names, used here or not."""
    if chart.source is None:
        return []
    names = [chart.meta.jacket, *(chart.meta.other.get(key, "") for key in _OTHER_FILES)]
    names += [PureWindowsPath(name[:_LONGEST_NAME]).name for name in names if name]
    names += chart.stage.usual_music(chart.source)
    local = {name for name in names if name and name[:2].strip("/\\")}  # not another machine's
    folders = {chart.source.parent, chart.source.resolve().parent}
    drawn = own_jacket(chart).file
    named = (_existing(folder, name) for folder in folders for name in local)
    return [drawn.path if drawn else None, *named]
