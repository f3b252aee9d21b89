"""What the notes and speed groups of all SEKAI engines for Sonolus have in common."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints
from ..charts.games import SEKAI
from ..charts.problems import UNDEFINED_GROUP
from ..charts.speeds import Speeds
from ..charts.timing import Timing
from .assembly import Assembled, Points
from .chains import NOWHERE
from .origin import Codes
from .sonolus_entities import Entities
from .timelines import seconds_of


class Role(NamedTuple):
    """What the name of a note's archetype says of it."""

    kind: int  # or NO_NOTE
    critical: bool = False
    flicks: bool = False
    fake: bool = False
    is_free: bool = False  # as in Points


class Engine(NamedTuple):
    """How to read the levels of one engine."""

    roles: Mapping[str, Role]  # of its notes, by archetype
    knows: Callable[[str], bool]  # whether it reads an archetype, or can do without it
    speeds: Callable[[Entities, Timing], Speeds]
    parts: Callable[[Entities, Timing], Assembled]


def lanes_of(centre: Floats, half_width: Floats) -> tuple[Floats, Floats]:
    """Left and right. Sonolus counts from the middle of the stage."""
    with np.errstate(over="ignore"):  # past the limit, either way
        return centre + SEKAI.lanes / 2 - half_width, centre + SEKAI.lanes / 2 + half_width


def groups_of(entities: Entities, groups: Ints, field: str, rows: Ints) -> Ints:
    """The speed group of some entities. One that is in none scrolls at speed 1."""
    group = entities.among(groups, field, rows)
    if (is_in_none := group == NOWHERE).any():
        names_one = entities.targets(field, rows) != NOWHERE
        entities.origin[rows].warn(is_in_none & names_one, UNDEFINED_GROUP)
    return group


def points_of(
    entities: Entities,
    rows: Ints,
    roles: Mapping[str, Role],
    directions: Codes,
    timing: Timing,
    group: Ints,
) -> Points:
    """Some entities, whose archetypes all have roles."""
    origin = entities.origin[rows]
    table = entities.by_archetype(roles.get(name, Role(0)) for name in entities.archetypes)
    kind, *flags = table[rows].reshape(-1, len(Role._fields)).T
    critical, flicks, fake, is_free = (flag > 0 for flag in flags)
    direction = origin.meanings(directions, entities.values("direction", rows) * flicks) * flicks
    seconds = seconds_of(origin, entities.values("#BEAT", rows), timing)
    lanes = lanes_of(entities.values("lane", rows), entities.values("size", rows))
    return Points(origin, seconds, *lanes, group, kind, critical, direction, fake, is_free)
