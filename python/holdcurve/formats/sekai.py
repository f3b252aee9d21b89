"""The Project SEKAI dialect of SUS. csrc/support/sekai.c has its rules."""

import numpy as np

from .. import _core, limits
from .._arrays import Flags, Floats, firsts
from ..charts.chart import Event
from ..charts.games import SEKAI
from ..charts.notes import Notes
from ..charts.paths import OPAQUE, Fade, Joints, Paths, Style, lanes_on, link
from ..charts.problems import Warnings
from ..curves.names import ease
from .sus_cells import Cells, Parts, Tap, add_objections
from .sus_commands import Lanes

_FIRST_LANE = 2
_MARKERS = {Tap.PLAIN: "fever_chance", Tap.CRITICAL: "fever_start", Tap.DAMAGE: "skill"}
_EASES = tuple(map(ease, ("linear", "in_quad", "out_quad")))


def _paths(joints: Floats, plain: Style, critical: Style, fade: Fade = OPAQUE) -> Paths:
    """From the fields of hc_sekai_joint."""
    seconds, left, right = joints[:3]
    path, slot, group, is_critical = joints[3:].astype(np.int64)
    style = plain + (critical - plain) * is_critical[firsts(path)]
    return link(Joints(path, seconds, left, right, slot, group), _EASES, style, fade)


def _notes(fields: Floats, slides: Paths) -> Notes:
    """From the fields of hc_sekai_note."""
    seconds, left, right = fields[:3]
    kind, critical, direction, group, path, segment = fields[3:].astype(np.int64)
    if len(riding := (segment >= 0).nonzero()[0]):
        left[riding], right[riding] = lanes_on(slides, segment[riding], seconds[riding])
    others = direction, group, path, segment, np.zeros(len(kind), bool), np.zeros(len(kind))
    return Notes(seconds, left, right, kind, critical > 0, *others)


def read(cells: Cells, lanes: Lanes, warnings: Warnings) -> Parts:
    """The notes, slides, guides and events that the cells describe."""
    settings = lanes.offset, SEKAI.lanes_beside, limits.MAX_BARS, lanes.has_side_lanes
    notes, of_slides, of_guides, markers, tallies = _core.read_sekai(
        cells.scanned, cells.bar, cells.seconds, cells.group, *settings
    )
    add_objections(tallies, SEKAI, warnings)
    slides = _paths(of_slides, Style.SLIDE, Style.CRITICAL)
    guides = _paths(of_guides, Style.GREEN, Style.YELLOW, Fade(1, 0))
    events = (Event(seconds, _MARKERS[type_]) for seconds, type_ in markers.T.tolist())
    return Parts(_notes(notes, slides), slides, guides, tuple(sorted(events)))


def are_on_stage(cells: Cells) -> Flags:
    """Whether each cell lies within the twelve lanes."""
    return (cells.lane >= _FIRST_LANE) & (cells.lane + cells.width <= _FIRST_LANE + SEKAI.lanes)
