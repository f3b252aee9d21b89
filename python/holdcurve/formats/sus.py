"""SUS: scans the text, tells the dialect, and hands its cells to that dialect."""

import re
from typing import Any

import numpy as np

from .. import _core, limits
from ..charts.chart import Chart
from ..charts.problems import ChartError, Warnings
from . import chunithm, sekai
from .sus_cells import CONTROL, Cells, Track
from .sus_commands import Commands

_SEKAI_BANNER = re.compile("MikuMikuWorld|PaletteWorks", re.IGNORECASE)


def _split(text: str) -> tuple[Any, ...]:
    try:
        return _core.scan_sus(text, limits.MAX_CELLS, limits.MAX_COMMANDS)
    except _core.Refusal:
        raise ChartError(
            f"there are more than the limit of {limits.MAX_CELLS:,} notes, or of "
            f"{limits.MAX_COMMANDS:,} commands"
        ) from None
    except UnicodeEncodeError:
        raise ChartError("the text holds half of a surrogate pair") from None


def _scan(text: str, warnings: Warnings) -> tuple[np.typing.NDArray[np.int32], Commands] | None:
    rows, lines, data_lines, bad_line, speeds, speed_line = _split(text)
    commands = Commands(lines, warnings)
    if not data_lines and not commands.understood:
        return None
    if bad_line:
        raise ChartError("expected '#mmmKx:' and then pairs of letters or digits", bad_line)
    warnings.add("ignored a speed written inside a cell", speed_line, speeds)
    return rows, commands


def _dialect(text: str, cells: Cells, commands: Commands) -> str:
    """Nothing in a file declares its dialect, so this goes by what only one of them writes."""
    track = cells.track
    is_control = (track == Track.SLIDE) & (cells.type == CONTROL)
    only_chunithm = (track == Track.HOLD) | (track == Track.AIR_ACTION) | is_control
    if commands.marks_chunithm or only_chunithm.any():
        return "chunithm"
    only_sekai = (track == Track.GUIDE) | ((track == Track.TAP) & (cells.type >= 7))
    if commands.marks_sekai or only_sekai.any() or _SEKAI_BANNER.search(text, 0, 1000):
        return "sekai"
    left = cells.lane - sekai.FIRST_LANE
    inside = (left >= 0) & (left + cells.width <= sekai.WIDTH)
    return "sekai" if (inside | sekai.is_marker(cells, left)).all() else "chunithm"


def read(text: str, format: str | None) -> Chart | None:
    """The chart, or None if the text has no SUS line."""
    warnings = Warnings()
    if (scanned := _scan(text, warnings)) is None:
        return None
    rows, commands = scanned
    cells, timing = commands.place(rows)
    stage = format if format in ("sekai", "chunithm") else _dialect(text, cells, commands)
    if stage == "sekai":
        parts = sekai.read(cells, commands.lane_offset, warnings)
    else:
        parts = chunithm.read(cells, warnings)
    speeds = commands.speeds(timing)
    return Chart(stage, commands.metadata(stage), timing, speeds, *parts, warnings.listed())


def jacket_name(text: str) -> str:
    """The jacket that the text names, found without reading the rest of it."""
    lines = [(at, line) for at, line in _split(text)[1] if line[:6].lower() == "jacket"]
    return Commands(lines, Warnings()).metadata("sekai").jacket
