"""What the note and hold records of a save mean."""

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints
from ..charts.notes import Direction, Kind
from ..charts.paths import GUIDE_COLORS, GUIDE_FADES, Style
from ..charts.timing import Timing
from .assembly import NO_NOTE, Assembled, Links, Points, assemble, faded_along
from .chains import closes, latest_marked
from .mmws_bytes import TICKS_PER_BEAT
from .mmws_records import DAMAGE, TAP, TICK, NoteFlag, NoteRecords, PathFlag, PathRecords, has
from .origin import Codes, Origin
from .point_lists import PointLists, curves_of, in_time, links_of
from .sekai_eases import IN, IN_OUT, LINEAR, OUT, OUT_IN, STAY
from .timelines import seconds_of

_KINDS = Codes("a note's type", {TAP: Kind.TAP, TICK: Kind.TICK, DAMAGE: Kind.DAMAGE})
_DIRECTIONS = Codes("a flick", dict(enumerate(Direction)))
_EASES = Codes("an ease", dict(enumerate((LINEAR, IN, OUT, IN_OUT, OUT_IN, STAY))))
_COLORS = Codes("a guide's colour", dict(enumerate(GUIDE_COLORS)))
_FADES = Codes.below("a guide's fade", 5)
_NO_FADE, _BY_NOTES = 1, 3
# The last two are by each note's alpha, and as in the game.
_OPACITIES = np.array([GUIDE_FADES[name] for name in ("out", "none", "in", "none", "out")])


def _points(notes: NoteRecords, timing: Timing) -> Points:
    origin = notes.origin
    kind = origin.meanings(_KINDS, notes.type)
    is_tap = kind == Kind.TAP.value
    kind[is_tap & has(notes.flags, NoteFlag.TRACE)] = Kind.TRACE.value
    is_free = kind != Kind.TICK.value
    kind[has(notes.flags, NoteFlag.HIDDEN)] = NO_NOTE
    origin.within("a layer", notes.layer, limits.MAX_GROUP)
    left = origin.within("a lane", notes.lane, limits.MAX_LANE)
    return Points(
        origin,
        seconds=seconds_of(origin, notes.tick / TICKS_PER_BEAT, timing),
        left=left,
        right=left + notes.width,
        group=notes.layer,
        kind=kind,
        critical=has(notes.flags, NoteFlag.CRITICAL),
        direction=origin.meanings(_DIRECTIONS, notes.flick * is_tap),
        fake=has(notes.flags, NoteFlag.FAKE),
        is_free=is_free,
    )


def _with_separators_carried_on(paths: PathRecords, lists: PointLists) -> PathRecords:
    """Each point takes the flags and colour of the last separator at or before it."""
    rows, source = lists.rows, np.arange(len(paths.flags))
    source[rows] = latest_marked(rows, paths.is_separator[rows])
    return paths._replace(flags=paths.flags[source], color=paths.color[source])


def _styles(origin: Origin, flags: Ints, color: Ints, is_guide: Flags) -> Ints:
    slide_style = np.where(has(flags, PathFlag.CRITICAL), Style.CRITICAL.value, Style.SLIDE.value)
    return np.where(is_guide, origin.meanings(_COLORS, color * is_guide), slide_style)


def _links(
    points: Points,
    lists: PointLists,
    is_joint: Flags,
    paths: PathRecords,
    ease: Ints,
    alpha: Floats,
) -> Links:
    """A hold is cut wherever it turns from slide to guide, or back."""
    head, tail, opens = ends = links_of(lists, is_joint)
    origin, flags = points.origin[head], paths.flags[head]
    is_guide = has(flags, PathFlag.GUIDE)
    opens[1:] |= is_guide[1:] != is_guide[:-1]

    fade = np.where(is_guide, origin.meanings(_FADES, paths.fade[head] * is_guide), _NO_FADE)
    fades = faded_along(points, ends, (_OPACITIES[fade, 0], _OPACITIES[fade, 1]))
    if (by_notes := fade == _BY_NOTES).any():
        for values, end in zip(fades, (head[by_notes], tail[by_notes]), strict=True):
            values[by_notes] = points.origin[end].within("an alpha", alpha[end], 1e6).clip(0, 2)
    style = _styles(origin, flags, paths.color[head], is_guide)
    is_fake = has(flags, PathFlag.FAKE) & ~is_guide
    return Links(head, tail, opens, ease[head], style, is_fake, *fades)


def parts(notes: NoteRecords, paths: PathRecords, timing: Timing) -> Assembled:
    """The notes, slides and guides."""
    points, held = _points(notes, timing), len(paths.opens)
    given = PointLists(np.arange(held), paths.opens)
    lists, left_out = in_time(given, points.seconds, points.origin)
    paths = _with_separators_carried_on(paths, lists)

    # A point shows a note only if a slide leaves it or reaches it.
    leaves = ~has(paths.flags[lists.rows], PathFlag.GUIDE) & ~closes(lists.opens)
    points.kind[lists.rows[~leaves & ~np.roll(leaves, 1)]] = points.kind[left_out] = NO_NOTE

    ease = notes.origin.meanings(_EASES, notes.ease)
    curves = curves_of(lists, has(notes.flags, NoteFlag.ATTACHED), ease)
    is_joint = (curves.start[:held] == np.arange(held)) | paths.is_separator
    links = _links(points, lists, is_joint, paths, curves.ease, notes.alpha)
    return assemble(points, curves, links)
