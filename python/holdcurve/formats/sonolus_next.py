"""Levels for the Next SEKAI engine."""

import itertools

import numpy as np

from .._arrays import Ints
from ..charts.notes import Direction, Kind
from ..charts.paths import GUIDE_COLORS, Style
from ..charts.speeds import Speeds
from ..charts.timing import Timing
from . import sekai_eases
from .assembly import NO_NOTE, Assembled, Curves, Links, Points, are_guides, assemble, faded
from .chains import NOWHERE, chains, find
from .origin import Codes
from .sonolus_entities import Entities
from .sonolus_notes import Engine, Role, groups_of, points_of
from .timelines import SpeedKeys, speeds_of

_GROUP = "#TIMESCALE_GROUP"
_MOVERS = {"Zoom", "CameraChange"}  # and each Stage...Change
_UNDRAWN = -1
_FAKE = 50  # added to the kind of a segment
_LARGEST_ALPHA = 2

_HITS = {
    "Tap": Role(Kind.TAP, is_free=True),
    "Flick": Role(Kind.TAP, flicks=True, is_free=True),
    "Trace": Role(Kind.TRACE, is_free=True),
    "TraceFlick": Role(Kind.TRACE, flicks=True, is_free=True),
    "Release": Role(Kind.SLIDE),
}
_COLOURED = {"Tick": Role(Kind.TICK)} | {
    place + hit: role for place in ("", "Head", "Tail") for hit, role in _HITS.items()
}
_REAL = {"Anchor": Role(NO_NOTE), "Damage": Role(Kind.DAMAGE, is_free=True)} | {
    colour + name: role._replace(critical=colour == "Critical")
    for colour in ("Normal", "Critical")
    for name, role in _COLOURED.items()
}
_ROLES = {
    f"{fake}{name}Note": role._replace(fake=bool(fake))
    for fake in ("", "Fake")
    for name, role in _REAL.items()
}

_SLIDE_STYLES = {1: Style.SLIDE, 2: Style.CRITICAL, 3: Style.DAMAGE}
_SLIDE_KINDS = _SLIDE_STYLES | {  # the same in eight colours
    10 * kind + colour: style
    for (kind, style), colour in itertools.product(_SLIDE_STYLES.items(), range(1, 9))
}
_STYLES = Codes(
    "segmentKind",
    {0: _UNDRAWN}
    | _SLIDE_KINDS
    | {kind + _FAKE: style for kind, style in _SLIDE_KINDS.items()}
    | dict(enumerate(GUIDE_COLORS, 101)),
)
_DIRECTIONS = Codes("direction", dict(enumerate(list(Direction)[1:])))
_CONNECTOR_EASES = Codes.below("connectorEase", len(sekai_eases.NAMES))
_SPEED_EASES = Codes.below("#TIMESCALE_EASE", len(sekai_eases.NAMES))


def _moves_the_stage(archetype: str) -> bool:
    return archetype in _MOVERS or (archetype.startswith("Stage") and archetype.endswith("Change"))


def _knows(archetype: str) -> bool:
    return (
        archetype in _ROLES
        or archetype in (_GROUP, "Connector")
        or archetype.startswith("Transient")  # the steps of the combo, which the stage works out
        or _moves_the_stage(archetype)
    )


def _speeds(entities: Entities, timing: Timing) -> Speeds:
    """Each group's changes, with their ramps, skips and hidden stretches."""
    groups, rows = entities.of(_GROUP), entities.of("#TIMESCALE_CHANGE")
    group = entities.among(groups, _GROUP, rows)
    entities.origin[rows].warn(group == NOWHERE, "skipped a speed change that is in no group")
    rows, group = rows[group != NOWHERE], group[group != NOWHERE]
    origin = entities.origin[rows]
    keys = SpeedKeys(
        origin,
        group,
        beat=entities.values("#BEAT", rows),
        speed=entities.values("#TIMESCALE", rows),
        ease=origin.meanings(_SPEED_EASES, entities.values("#TIMESCALE_EASE", rows)),
        skip=entities.values("#TIMESCALE_SKIP", rows),
        hides=entities.values("hideNotes", rows) != 0,
    )
    return speeds_of(keys, timing)


def _warn_of_the_undrawn(entities: Entities) -> None:
    """Of what changes a level's look in the engine, but not here."""
    origin, everything = entities.origin, entities.origin.places
    moves = entities.are(set(filter(_moves_the_stage, entities.archetypes)))
    if entities.has_field("stage"):
        moves |= entities.targets("stage", everything) != NOWHERE
    origin.warn(moves, "moving stages and cameras are not drawn, so lanes are as written")
    for field, text in (
        ("forceNoteSpeed", "a group's own note speed is not applied"),
        ("transitionStyle", "a speed's transition style is not applied"),
        ("style", "a note's own colour is not drawn"),
    ):
        if entities.has_field(field):
            origin.warn(entities.values(field, everything) != 0, text)


def _notes(entities: Entities) -> Ints:
    """All but those that are attached to nothing, and so have no lanes."""
    rows = np.flatnonzero(entities.are(_ROLES))
    ends = (entities.among(rows, field, rows) for field in ("attachHead", "attachTail"))
    is_adrift = (entities.values("isAttached", rows) != 0) & (np.minimum(*ends) == NOWHERE)
    entities.origin[rows].warn(is_adrift, "skipped a note that is attached to no other")
    return rows[~is_adrift]


def _curves(entities: Entities, notes: Ints) -> Curves:
    origin, own = entities.origin[notes], np.arange(len(notes))
    is_attached = entities.values("isAttached", notes) != 0
    start, end = (
        np.where(is_attached, entities.among(notes, field, notes), own)
        for field in ("attachHead", "attachTail")
    )
    if (is_loop := is_attached & ((start == own) | (np.minimum(start, end) == NOWHERE))).any():
        origin.fail(int(is_loop.argmax()), "its attachment leads round in a loop, or nowhere")
    ease = origin.meanings(_CONNECTOR_EASES, entities.values("connectorEase", notes))
    return Curves(start, end, ease[start])


def _links(entities: Entities, notes: Ints, points: Points, curves: Curves) -> Links:
    """Connectors, chained tail to head for as long as they are slides, guides or damage."""
    rows = entities.of("Connector")
    fields = ("head", "tail", "segmentHead", "segmentTail")
    ends = np.array([entities.among(notes, field, rows) for field in fields])
    is_dangling = (ends == NOWHERE).any(axis=0)
    entities.origin[rows].warn(is_dangling, "skipped a connector whose notes are missing")
    rows, (head, tail, first, last) = rows[~is_dangling], ends[:, ~is_dangling]

    kind = entities.values("segmentKind", notes[first])
    style = points.origin[first].meanings(_STYLES, kind)
    is_guide = are_guides(style)
    is_coloured = ~is_guide & (kind % _FAKE > max(_SLIDE_STYLES))
    points.origin[first].warn(is_coloured, "a slide's own colour is not drawn")

    class_ = np.select([is_guide, style == Style.DAMAGE.value, style == _UNDRAWN], [1, 2, 3])
    order, opens = chains(find(4 * head + class_, 4 * tail + class_), entities.origin[rows])
    alpha = entities.values("segmentAlpha", notes).clip(0, _LARGEST_ALPHA)
    seconds = points.seconds
    opacities = np.where(is_guide, alpha[first], 1), np.where(is_guide, alpha[last], 1)
    fade1, fade2 = faded((seconds[head], seconds[tail]), (seconds[first], seconds[last]), opacities)
    is_fake = (kind > _FAKE) & ~is_guide
    links = Links(head, tail, opens, curves.ease[head], style, is_fake, fade1, fade2)
    return links.take(order)._replace(opens=opens).take(style[order] != _UNDRAWN)


def _parts(entities: Entities, timing: Timing) -> Assembled:
    _warn_of_the_undrawn(entities)
    notes = _notes(entities)
    group = groups_of(entities, entities.of(_GROUP), _GROUP, notes)
    points = points_of(entities, notes, _ROLES, _DIRECTIONS, timing, group)
    curves = _curves(entities, notes)
    return assemble(points, curves, _links(entities, notes, points, curves))


NEXT = Engine(_ROLES, _knows, _speeds, _parts)
