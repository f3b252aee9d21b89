"""The extended engine's guides. Each entity is one segment, which names no notes."""

from typing import TypeAlias

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..charts.paths import GUIDE_COLORS, GUIDE_FADES
from ..charts.timing import Timing
from .assembly import NO_NOTE, Curves, Links, Points, faded
from .origin import Codes
from .sonolus_entities import Entities
from .sonolus_notes import groups_of, lanes_of
from .timelines import seconds_of

Tables: TypeAlias = tuple[Points, Curves, Links]

_COLORS = Codes("color", dict(enumerate(GUIDE_COLORS)))
_FADES = Codes.below("fade", 3)
_OPACITIES = np.array([GUIDE_FADES[name] for name in ("out", "none", "in")])


def _places(entities: Entities, rows: Ints, prefix: str) -> Floats:
    """The beat, lane, size and group of one of the four points of each, as four rows."""
    numbers = [entities.values(prefix + field, rows) for field in ("Beat", "Lane", "Size")]
    return np.array([*numbers, entities.targets(f"{prefix}TimeScaleGroup", rows)])


def _opens(
    rows: Ints, looks: Ints, start: Floats, head: Floats, tail: Floats, end: Floats
) -> Flags:
    """A guide goes on from the entity just before it if all agrees, unless it starts it again."""
    whole = np.vstack([start, end, looks])
    agrees = (np.diff(rows) == 1) & (whole[:, 1:] == whole[:, :-1]).all(axis=0)
    joins = (head[:, 1:] == tail[:, :-1]).all(axis=0)
    repeats = (head == start).all(axis=0)[1:] & (tail == end).all(axis=0)[:-1]
    return np.append(True, ~(agrees & joins) | repeats)


def _joints(entities: Entities, rows: Ints, seconds: Floats, places: Floats, group: Ints) -> Points:
    _, lane, size, _ = places
    left, right = lanes_of(lane, size)
    no = np.zeros(len(rows), bool)
    return Points(
        entities.origin[rows],
        seconds,
        left,
        right,
        group,
        kind=np.full(len(rows), NO_NOTE),
        critical=no,
        direction=np.zeros(len(rows), np.int64),
        fake=no,
        is_free=no,
    )


def _joined(entities: Entities, *parts: Points) -> Points:
    origins, *columns = zip(*parts, strict=True)
    places = np.concatenate([origin.places for origin in origins])
    return Points(entities.origin[places], *map(np.concatenate, columns))


def with_guides(
    entities: Entities, groups: Ints, eases: Codes, timing: Timing, tables: Tables
) -> Tables:
    """The tables with two more points, and one more link, for each Guide."""
    if not len(rows := entities.of("Guide")):
        return tables
    origin, (points, curves, links) = entities.origin[rows], tables
    places = [_places(entities, rows, prefix) for prefix in ("start", "head", "tail", "end")]
    start, head, tail, end = (seconds_of(origin, place[0], timing) for place in places)
    _, head_places, tail_places, _ = places
    head_group = groups_of(entities, groups, "headTimeScaleGroup", rows)
    tail_group = groups_of(entities, groups, "tailTimeScaleGroup", rows)
    heads = _joints(entities, rows, head, head_places, head_group)
    tails = _joints(entities, rows, tail, tail_places, tail_group)

    style = origin.meanings(_COLORS, entities.values("color", rows))
    fade = origin.meanings(_FADES, entities.values("fade", rows))
    fade1, fade2 = faded((head, tail), (start, end), (_OPACITIES[fade, 0], _OPACITIES[fade, 1]))
    new_rows = len(points.seconds) + np.arange(2 * len(rows))
    guides = Links(
        head=new_rows[: len(rows)],
        tail=new_rows[len(rows) :],
        opens=_opens(rows, np.array([style, fade]), *places),
        ease=origin.meanings(eases, entities.values("ease", rows)),
        style=style,
        fake=np.zeros(len(rows), bool),
        fade1=fade1,
        fade2=fade2,
    )
    return (
        _joined(entities, points, heads, tails),
        Curves._make(map(np.append, curves, (new_rows, new_rows, np.zeros_like(new_rows)))),
        Links._make(map(np.append, links, guides)),
    )
