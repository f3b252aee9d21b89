"""SUS: scans the text, tells the dialect, and hands its cells to that dialect."""

import re

import numpy as np

from .. import _core, limits
from ..charts.chart import Chart
from ..charts.problems import ChartError, Warnings
from . import chunithm, sekai
from .sus_cells import Cells, Line
from .sus_commands import Commands

_SEKAI_BANNER = re.compile("MikuMikuWorld|PaletteWorks", re.IGNORECASE)
_JACKET = re.compile(r"#(JACKET\b[^\r\n]*)", re.IGNORECASE)


def _scan(text: str, warnings: Warnings) -> tuple[np.typing.NDArray[np.int32], Commands] | None:
    try:
        rows, lines, data_lines, bad_line, speeds, speed_line = _core.scan_sus(
            text, limits.MAX_POINTS, limits.MAX_COMMANDS
        )
    except OverflowError:
        raise ChartError(
            f"there are more than the limit of {limits.MAX_POINTS:,} notes, or of "
            f"{limits.MAX_COMMANDS:,} commands"
        ) from None
    except UnicodeEncodeError:
        raise ChartError("the text holds half of a surrogate pair") from None
    commands = Commands(lines, warnings)
    if not data_lines and not commands.understood:
        return None
    if bad_line:
        raise ChartError("expected '#mmmKx:' and then pairs of letters or digits", bad_line)
    warnings.add("ignored a speed written inside a cell", speed_line, speeds)
    return rows, commands


def _dialect(text: str, cells: Cells, commands: Commands) -> str:
    """Nothing in a file declares its dialect, so this goes by what only one of them writes."""
    line, kind = cells.kind, cells.type
    if (
        commands.marks_chunithm
        or (
            (line == Line.HOLD) | (line == Line.AIR_ACTION) | ((line == Line.SLIDE) & (kind == 4))
        ).any()
    ):
        return "chunithm"
    if (
        commands.marks_sekai
        or _SEKAI_BANNER.search(text, 0, 1000)
        or ((line == Line.GUIDE) | ((line == Line.TAP) & (kind >= 7))).any()
    ):
        return "sekai"
    left = cells.lane - sekai.FIRST_LANE
    inside = (left >= 0) & (left + cells.width <= 12)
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
    lines = list(enumerate(_JACKET.findall(text)[-1:]))
    return Commands(lines, Warnings()).metadata("sekai").jacket
