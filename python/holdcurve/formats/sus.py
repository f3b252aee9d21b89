"""SUS: scans the text, tells the dialect, and hands its cells to that dialect."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core, limits
from .._arrays import Floats, Ints
from ..charts.chart import Chart
from ..charts.games import CHUNITHM, SEKAI
from ..charts.problems import ChartError, Warnings
from ..charts.stage import Stage
from . import chunithm, sekai
from .format import Format
from .sus_cells import Cells, Parts, Point, Tap, Track
from .sus_commands import OPENINGS, Commands
from .sus_timing import place

_TOO_MANY = (
    f"there are more than the limit of {limits.MAX_CELLS:,} notes, or of "
    f"{limits.MAX_COMMANDS:,} commands"
)
_AIR_TYPES = 9  # of a directional in Chunithm, where each is a note of its own
_LINE = re.compile(f"(?:#|＃)(?:{OPENINGS})".encode(), re.IGNORECASE)
_SEKAI_BANNER = re.compile(b"MikuMikuWorld|PaletteWorks", re.IGNORECASE)


def _recognises(data: bytes) -> bool:
    return bool(_LINE.search(data))


class _Scanned(NamedTuple):
    """The fields of hc_sus."""

    cells: NDArray[np.int32]
    tempo_cells: NDArray[np.int32]
    commands: list[tuple[int, str]]
    group_lines: Ints
    speed_keys: Floats
    data_lines: int
    bad_line: int
    cell_speeds: int
    first_cell_speed: int


def _scan(data: bytes, warnings: Warnings) -> tuple[NDArray[np.int32], NDArray[np.int32], Commands]:
    """The cells of notes and of tempos, as rows of an hc_cell; and all the other lines."""
    try:
        found = _Scanned(
            *_core.scan_sus(data, limits.MAX_CELLS, limits.MAX_COMMANDS, limits.MAX_SPEED_KEYS)
        )
    except _core.Refusal:
        raise ChartError(_TOO_MANY) from None
    if (
        len(found.cells) + len(found.tempo_cells) > limits.MAX_CELLS
        or len(found.commands) + len(found.group_lines) > limits.MAX_COMMANDS
    ):
        raise ChartError(_TOO_MANY)
    commands = Commands(found.commands, found.group_lines, found.speed_keys, warnings)
    if not found.data_lines and not commands.understood:
        raise ChartError("this is not a SUS chart: no line holds notes or a known command")
    if found.bad_line:
        raise ChartError("expected '#mmmKx:' and then pairs of letters or digits", found.bad_line)
    warnings.add("ignored a speed written inside a cell", found.first_cell_speed, found.cell_speeds)
    return found.cells, found.tempo_cells, commands


def _evident_stage(data: bytes, cells: Cells, commands: Commands) -> Stage | None:
    """Nothing in a file declares its dialect, so this goes by what only one of them writes."""
    has = np.zeros((36, 36), bool)  # a cell of each track and type
    has[cells.track, cells.type] = True
    tracks = has.sum(axis=1)
    only_chunithm = (
        tracks[Track.HOLD] or tracks[Track.AIR_ACTION] or has[Track.SLIDE, Point.CONTROL]
    )
    if commands.marks_chunithm or only_chunithm:
        return CHUNITHM
    if commands.marks_sekai or tracks[Track.GUIDE] or has[Track.TAP, Tap.HIDDEN :].any():
        return SEKAI
    return SEKAI if _SEKAI_BANNER.search(data, 0, 3000) else None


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


def _are_all_markers(cells: Cells, commands: Commands) -> bool:
    """Whether SEKAI takes each cell for a skill or a fever."""
    return len(sekai.read(cells, commands.lanes, Warnings()).events) == len(cells.bar)


def _read_by_lanes(cells: Cells, commands: Commands, warnings: Warnings) -> tuple[Stage, Parts]:
    """Read a file that shows no sign of either dialect, and warn if the choice matters."""
    beside = cells.take(~sekai.are_on_stage(cells))
    fits = not len(beside.bar) or _are_all_markers(beside, commands)
    stage, other = (SEKAI, CHUNITHM) if fits else (CHUNITHM, SEKAI)
    parts = _parts(stage, cells, commands, warnings)
    if fits and (beside.width == 1).any():  # the game's own markers settle it
        return stage, parts
    has_air = ((cells.track == Track.DIRECTIONAL) & (cells.type <= _AIR_TYPES)).any()
    if has_air or not _have_the_same_notes(parts, _parts(other, cells, commands, Warnings())):
        warnings.add(
            f"only its lanes say that this is {stage}, and as {other} it has other notes. Settle "
            "it with format= or --format"
        )
    return stage, parts


def _read(data: bytes, stage: Stage | None = None) -> Chart:
    warnings = Warnings()
    rows, tempo_rows, commands = _scan(data, warnings)
    cells, timing = place(rows, tempo_rows, commands, warnings)
    if stage := stage or _evident_stage(data, cells, commands):
        parts = _parts(stage, cells, commands, warnings)
    else:
        stage, parts = _read_by_lanes(cells, commands, warnings)
    meta, speeds = commands.header.metadata(stage), commands.speeds(timing)
    return Chart(stage, meta, timing, speeds, *parts, warnings.listed())


SUS = Format("sus", (".sus",), _recognises, _read, is_text=True)
SEKAI_SUS = SUS._replace(name="sekai", endings=(), read=partial(_read, stage=SEKAI))
CHUNITHM_SUS = SUS._replace(name="chunithm", endings=(), read=partial(_read, stage=CHUNITHM))
