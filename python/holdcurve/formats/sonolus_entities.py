"""The entities of a Sonolus level, as columns."""

import itertools
import re
from collections.abc import Collection, Iterable

import msgspec
import numpy as np

from .. import _core, limits
from .._arrays import Flags, Floats, Ints
from ..charts.problems import ChartError, Warnings
from .chains import NOWHERE
from .origin import Origin, check_count
from .typed_json import parse

DANGLING = -2  # a reference to a name that no entity has

_NUMBERED_ARCHETYPE = re.compile(rb'"archetype"\s*:\s*\d')


class _Field(msgspec.Struct, gc=False):
    name: str
    value: float | bool | None = 0.0
    ref: str | int | None = None


class _Entity(msgspec.Struct, gc=False):
    archetype: str
    data: tuple[_Field, ...] = ()
    name: str | int | None = None
    ref: str | int | None = None  # its name, in older files


class _Level(msgspec.Struct, rename="camel"):
    entities: list[_Entity]
    bgm_offset: float | None = None


_DECODER = msgspec.json.Decoder(_Level)


def _level(data: bytes) -> _Level:
    try:
        return parse(data, _DECODER)
    except ChartError:
        if _NUMBERED_ARCHETYPE.search(data):
            raise ChartError(
                "this Sonolus level numbers its archetypes, as those before 2023 did, and only "
                "its engine knows what they mean"
            ) from None
        raise


class Entities:
    """A row for each entity. A field that one lacks is 0, or refers to NOWHERE."""

    def __init__(self, data: bytes) -> None:
        level = _level(data)
        entities, self.bgm_offset = level.entities, level.bgm_offset or 0.0
        check_count(len(entities), "entities", limits.MAX_CELLS)
        self._archetype, self.archetypes = _core.number([e.archetype for e in entities])
        self.origin = Origin(np.arange(len(entities)), self._describe, Warnings())

        lists = [entity.data for entity in entities]
        fields = list(itertools.chain.from_iterable(lists))
        self._owner = self.origin.places.repeat(np.fromiter(map(len, lists), int, len(lists)))
        name, names = _core.number([field.name for field in fields])
        self._values = np.array([field.value or 0.0 for field in fields], np.float64)
        self._targets = self._resolved(entities, [field.ref for field in fields])

        # The fields of each name lie together in `_by_name`.
        self._by_name = name.astype(np.min_scalar_type(len(names))).argsort(kind="stable")
        stops = np.bincount(name).cumsum().tolist()
        self._ranges = dict(zip(names, map(slice, [0, *stops], stops), strict=True))

    @staticmethod
    def _resolved(entities: list[_Entity], refs: list[str | int | None]) -> Ints:
        names = [entity.ref if entity.name is None else entity.name for entity in entities]
        rows = dict(zip(names, itertools.count())) | {None: NOWHERE}
        number, distinct = _core.number(refs)
        return np.array([rows.get(ref, DANGLING) for ref in distinct], np.int64)[number]

    def __len__(self) -> int:
        return len(self._archetype)

    def archetype_of(self, row: int) -> str:
        """That of one entity."""
        return self.archetypes[self._archetype[row]]

    def _describe(self, row: int) -> str:
        return f"entity {row} ({self.archetype_of(row):.60})"

    def has_field(self, name: str) -> bool:
        """Whether any entity has it."""
        return name in self._ranges

    def _fields_named(self, name: str) -> Ints:
        return self._by_name[self._ranges.get(name, slice(0))]

    def values(self, name: str, rows: Ints) -> Floats:
        """One field of some entities."""
        column, fields = np.zeros(len(self)), self._fields_named(name)
        column[self._owner[fields]] = self._values[fields]
        return column[rows]

    def targets(self, name: str, rows: Ints) -> Ints:
        """The entity that one field of each refers to; or NOWHERE, or DANGLING."""
        column, fields = np.full(len(self), NOWHERE), self._fields_named(name)
        column[self._owner[fields]] = self._targets[fields]
        return column[rows]

    def among(self, chosen: Ints, name: str, rows: Ints) -> Ints:
        """The place among the chosen entities of the one that a field refers to, or NOWHERE."""
        places = np.full(len(self) - DANGLING, NOWHERE)  # with room for both negative targets
        places[chosen] = np.arange(len(chosen))
        return places[self.targets(name, rows)]

    def by_archetype(self, values: Iterable[object]) -> Ints:
        """For each entity its archetype's value, from one value or row for each of `archetypes`."""
        return np.array(list(values), np.int64)[self._archetype]

    def are(self, archetypes: Collection[str]) -> Flags:
        """Whether each entity is of one of these."""
        return np.array([name in archetypes for name in self.archetypes], bool)[self._archetype]

    def of(self, *archetypes: str) -> Ints:
        """The entities of some archetypes."""
        return np.flatnonzero(self.are(archetypes))
