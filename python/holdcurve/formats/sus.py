"""SUS: scans the text, tells the dialect, and hands its cells to that dialect."""

import re
from functools import partial

import numpy as np

from .. import _core, limits
from ..charts.chart import Chart
from ..charts.games import CHUNITHM, SEKAI
from ..charts.problems import ChartError, Warnings
from ..charts.stage import Stage
from . import chunithm, sekai
from .format import Format
from .sus_cells import Cells, Parts, Point, Tap, Track
from .sus_commands import OPENINGS, Commands
from .sus_timing import place

_LINE = re.compile(f"(?:#|＃)(?:{OPENINGS})".encode(), re.IGNORECASE)
_SEKAI_BANNER = re.compile("MikuMikuWorld|PaletteWorks", re.IGNORECASE)


def _recognises(data: bytes) -> bool:
    return bool(_LINE.search(data))


def _scan(text: str, warnings: Warnings) -> tuple[np.typing.NDArray[np.int32], Commands]:
    """The non-empty cells as rows of an hc_cell, and all the other lines."""
    try:
        rows, lines, data_lines, bad_line, cell_speeds, first_cell_speed = _core.scan_sus(
            text, limits.MAX_CELLS, limits.MAX_COMMANDS
        )
    except _core.Refusal:
        raise ChartError(
            f"there are more than the limit of {limits.MAX_CELLS:,} notes, or of "
            f"{limits.MAX_COMMANDS:,} commands"
        ) from None
    commands = Commands(lines, warnings)
    if not data_lines and not commands.understood:
        raise ChartError("this is not a SUS chart: no line holds notes or a known command")
    if bad_line:
        raise ChartError("expected '#mmmKx:' and then pairs of letters or digits", bad_line)
    warnings.add("ignored a speed written inside a cell", first_cell_speed, cell_speeds)
    return rows, commands


def _evident_stage(text: str, cells: Cells, commands: Commands) -> Stage | None:
    """Nothing in a file declares its dialect, so this goes by what only one of them writes."""
    track = cells.track
    is_control = (track == Track.SLIDE) & (cells.type == Point.CONTROL)
    only_chunithm = (track == Track.HOLD) | (track == Track.AIR_ACTION) | is_control
    if commands.marks_chunithm or only_chunithm.any():
        return CHUNITHM
    only_sekai = (track == Track.GUIDE) | ((track == Track.TAP) & (cells.type >= Tap.HIDDEN))
    if commands.marks_sekai or only_sekai.any() or _SEKAI_BANNER.search(text, 0, 1000):
        return SEKAI
    return None


def _parts(stage: Stage, cells: Cells, commands: Commands, warnings: Warnings) -> Parts:
    if stage is SEKAI:
        return sekai.read(cells, commands.lanes, warnings)
    return chunithm.read(cells, warnings)


def _have_the_same_notes(one: Parts, other: Parts) -> bool:
    """But for their lanes, which the two dialects always count differently."""
    return len(one.notes) == len(other.notes) and all(
        np.array_equal(getattr(one.notes, column), getattr(other.notes, column))
        for column in ("seconds", "kind", "critical", "direction")
    )


def _read_by_lanes(cells: Cells, commands: Commands, warnings: Warnings) -> tuple[Stage, Parts]:
    """Read a file that shows no sign of either dialect, and warn if the choice matters."""
    markers = sekai.are_markers(cells, commands.lanes)
    fits = (sekai.are_on_stage(cells) | markers).all()
    stage, other = (SEKAI, CHUNITHM) if fits else (CHUNITHM, SEKAI)
    parts = _parts(stage, cells, commands, warnings)
    has_game_markers = fits and (markers & (cells.width == 1)).any()
    if not has_game_markers and not _have_the_same_notes(
        parts, _parts(other, cells, commands, Warnings())
    ):
        warnings.add(
            f"only its lanes say that this is {stage}, and as {other} it has other notes. Settle "
            "it with format= or --format"
        )
    return stage, parts


def _read(data: bytes, stage: Stage | None = None) -> Chart:
    text, warnings = data.decode(), Warnings()
    rows, commands = _scan(text, warnings)
    cells, timing = place(rows, commands, warnings)
    if stage := stage or _evident_stage(text, cells, commands):
        parts = _parts(stage, cells, commands, warnings)
    else:
        stage, parts = _read_by_lanes(cells, commands, warnings)
    meta, speeds = commands.metadata(stage), commands.speeds(timing)
    return Chart(stage, meta, timing, speeds, *parts, warnings.listed())


SUS = Format("sus", (".sus",), _recognises, _read, is_text=True)
SEKAI_SUS = SUS._replace(name="sekai", endings=(), read=partial(_read, stage=SEKAI))
CHUNITHM_SUS = SUS._replace(name="chunithm", endings=(), read=partial(_read, stage=CHUNITHM))
