"""Levels for the original SEKAI engine, and for the extended one, which has speed groups."""

import numpy as np

from .. import limits
from .._arrays import Flags, Ints, members
from ..charts.notes import Direction, Kind
from ..charts.speeds import Speeds
from ..charts.timing import Timing
from .assembly import NO_NOTE, Assembled, Curves, Ends, Links, Points, assemble, game_links
from .chains import NOWHERE, chains, closes, find
from .origin import Codes, check_count
from .sekai_eases import IN, IN_OUT, LINEAR, OUT, OUT_IN
from .sonolus_entities import Entities
from .sonolus_guides import with_guides
from .sonolus_notes import Engine, Role, groups_of, points_of
from .timelines import SpeedKeys, speeds_of

_GROUP = "TimeScaleGroup"
_STORED_ZERO = 1e-6  # the extended engine cannot take a speed of 0

_COLOURED = {
    "Tap": Role(Kind.TAP),
    "Flick": Role(Kind.TAP, flicks=True),
    "TraceFlick": Role(Kind.TRACE, flicks=True),
    "SlideEndFlick": Role(Kind.SLIDE, flicks=True),
    **dict.fromkeys(("SlideStart", "SlideEnd"), Role(Kind.SLIDE)),
    **dict.fromkeys(("SlideTick", "AttachedSlideTick"), Role(Kind.TICK)),
    **dict.fromkeys(
        ("Trace", "SlideTrace", "SlideEndTrace", "TraceSlideStart", "TraceSlideEnd"),
        Role(Kind.TRACE),
    ),
}
# Unless a connector names them, the two unseen ticks are steps of the combo, and play no part here.
_UNSEEN = ("HiddenSlideStartNote", "HiddenSlideTickNote", "IgnoredSlideTickNote")
_ROLES = {
    "DamageNote": Role(Kind.DAMAGE),
    "NonDirectionalTraceFlickNote": Role(Kind.TRACE, flicks=True),
    **dict.fromkeys(_UNSEEN, Role(NO_NOTE)),
    **{
        f"{colour}{name}Note": role._replace(critical=colour == "Critical")
        for colour in ("Normal", "Critical")
        for name, role in _COLOURED.items()
    },
}
_ATTACHED = ("NormalAttachedSlideTickNote", "CriticalAttachedSlideTickNote")
_ACTIVE = ("NormalActiveSlideConnector", "CriticalActiveSlideConnector")
_PLAIN = ("NormalSlideConnector", "CriticalSlideConnector")
_CRITICAL = (_ACTIVE[1], _PLAIN[1])
_OTHERS = {*_ACTIVE, *_PLAIN, _GROUP, "TimeScaleChange", "Guide"}

_DIRECTIONS = Codes("direction", {-1: Direction.UP_LEFT, 0: Direction.UP, 1: Direction.UP_RIGHT})
_EASES = Codes("ease", {-2: OUT_IN, -1: OUT, 0: LINEAR, 1: IN, 2: IN_OUT})


def _knows(archetype: str) -> bool:
    return archetype in _ROLES or archetype in _OTHERS


def _is_extended(entities: Entities) -> bool:
    return _GROUP in entities.archetypes


def _grouped_changes(entities: Entities) -> tuple[Ints, Ints]:
    """The changes that each group's chain runs through: their groups, and their entities."""
    changes = entities.of("TimeScaleChange")
    order, opens = chains(entities.among(changes, "next", changes), entities.origin[changes])
    first = entities.among(changes[order], "first", entities.of(_GROUP))
    groups = np.flatnonzero(first != NOWHERE)  # an empty group's `first` dangles
    stop = (np.flatnonzero(closes(opens)) + 1)[(opens.cumsum() - 1)[first[groups]]]
    check_count(int(np.sum(stop - first[groups])), "speed changes", limits.MAX_SPEED_KEYS)
    which, place = members(first[groups], stop)
    return groups[which], changes[order[place]]


def _speeds(entities: Entities, timing: Timing) -> Speeds:
    """One timeline, or one for each group."""
    if _is_extended(entities):
        group, rows = _grouped_changes(entities)
        speed = entities.values("timeScale", rows)
        speed[speed == _STORED_ZERO] = 0
    else:
        rows = entities.of("#TIMESCALE_CHANGE")
        group, speed = np.zeros(len(rows), np.int64), entities.values("#TIMESCALE", rows)
    keys = SpeedKeys(entities.origin[rows], group, entities.values("#BEAT", rows), speed)
    return speeds_of(keys, timing)


def _are_guides(entities: Entities, connectors: Ints) -> Flags:
    """The original engine's plain connectors were its slides, until it gained guides."""
    has_active = any(name in entities.archetypes for name in _ACTIVE)
    has_starts = any("SlideStart" in name for name in entities.archetypes)
    are_guides = not _is_extended(entities) and (has_active or not has_starts)
    return entities.are(_PLAIN)[connectors] & are_guides


def _connectors(entities: Entities) -> Ints:
    """Those with both of their notes."""
    rows, notes = entities.of(*_ACTIVE, *_PLAIN), np.flatnonzero(entities.are(_ROLES))
    ends = (entities.among(notes, field, rows) for field in ("head", "tail"))
    is_dangling = np.minimum(*ends) == NOWHERE
    entities.origin[rows].warn(is_dangling, "skipped a connector whose notes are missing")
    return rows[~is_dangling]


def _notes(entities: Entities, connectors: Ints) -> Ints:
    """The joints, and whatever else is seen and has lanes."""
    is_note = entities.are(_ROLES) & ~entities.are(_UNSEEN)
    attached = entities.of(*_ATTACHED)
    is_adrift = entities.among(connectors, "attach", attached) == NOWHERE
    entities.origin[attached].warn(is_adrift, "skipped a tick that is attached to no connector")
    is_note[attached[is_adrift]] = False
    for field in ("head", "tail"):
        is_note[entities.targets(field, connectors)] = True
    return np.flatnonzero(is_note)


def _links(entities: Entities, connectors: Ints, notes: Ints, points: Points) -> tuple[Links, Ints]:
    """Connectors that share a start, chained tail to head; and those entities in that order."""
    head, tail = (entities.among(notes, field, connectors) for field in ("head", "tail"))
    is_guide = _are_guides(entities, connectors)
    family = (2 * entities.targets("start", connectors) + is_guide) * len(notes)
    order, opens = chains(find(family + head, family + tail), entities.origin[connectors])
    rows, ends = connectors[order], Ends(head[order], tail[order], opens)
    ease = entities.origin[rows].meanings(_EASES, entities.values("ease", rows))
    return game_links(points, ends, ease, is_guide[order], entities.are(_CRITICAL)[rows]), rows


def _curves(entities: Entities, connectors: Ints, notes: Ints, links: Links) -> Curves:
    start, end, ease = np.arange(len(notes)), np.arange(len(notes)), np.zeros(len(notes), np.int64)
    link = entities.among(connectors, "attach", notes)
    ticks = np.flatnonzero(entities.are(_ATTACHED)[notes] & (link != NOWHERE))
    start[ticks], end[ticks], ease[ticks] = (
        column[link[ticks]] for column in (links.head, links.tail, links.ease)
    )
    return Curves(start, end, ease)


def _parts(entities: Entities, timing: Timing) -> Assembled:
    connectors, groups = _connectors(entities), entities.of(_GROUP)
    notes = _notes(entities, connectors)
    if _is_extended(entities):
        group = groups_of(entities, groups, "timeScaleGroup", notes)
    else:
        group = np.zeros(len(notes), np.int64)
    points = points_of(entities, notes, _ROLES, _DIRECTIONS, timing, group)
    links, connectors = _links(entities, connectors, notes, points)
    curves = _curves(entities, connectors, notes, links)
    return assemble(*with_guides(entities, groups, _EASES, timing, (points, curves, links)))


CLASSIC = Engine(_ROLES, _knows, _speeds, _parts)
