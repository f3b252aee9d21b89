"""Sonolus level data: tells the engine by its archetypes, and reads what all engines share."""

import numpy as np

from .. import limits
from ..charts.chart import Chart
from ..charts.games import SEKAI
from ..charts.metadata import Metadata
from ..charts.points import within
from ..charts.problems import ChartError
from ..charts.timing import Metre, Timing
from .sonolus_classic import CLASSIC
from .sonolus_entities import Entities
from .sonolus_next import NEXT
from .sonolus_notes import Engine
from .timelines import events_of, timing_of

_EVENTS = {"Skill": "skill", "FeverChance": "fever_chance", "FeverStart": "fever_start"}
_SHARED = {"#BPM_CHANGE", "#TIMESCALE_CHANGE", *_EVENTS}
_UNSEEN = {"Initialization", "InputManager", "Stage", "SimLine"}


def _engine(entities: Entities) -> Engine:
    is_next = "#TIMESCALE_GROUP" in entities.archetypes or "Connector" in entities.archetypes
    return NEXT if is_next else CLASSIC


def _check_archetypes(entities: Entities, engine: Engine) -> None:
    """Other games' engines write the same JSON, and share some of the names."""
    others = set(entities.archetypes) - _SHARED - _UNSEEN
    if unknown := {name for name in others if not engine.knows(name)}:
        known_notes = np.count_nonzero(entities.are(engine.roles))
        is_foreign = entities.are({name for name in unknown if "Note" in name or not known_notes})
        if np.count_nonzero(is_foreign) > known_notes:
            entities.origin.fail(
                int(is_foreign.argmax()),
                "most notes are of unknown archetypes such as this, so this Sonolus level is not "
                "for a SEKAI engine",
            )
        entities.origin.warn(entities.are(unknown), "skipped an entity of an unknown archetype")
    if not others and "#BPM_CHANGE" not in entities.archetypes:
        raise ChartError('this is not a Sonolus level: its "entities" hold no note and no tempo')


def _timing(entities: Entities) -> Timing:
    rows = entities.of("#BPM_CHANGE")
    beats, bpms = entities.values("#BEAT", rows), entities.values("#BPM", rows)
    return timing_of(entities.origin[rows], beats, bpms, Metre({}))


def read(data: bytes) -> Chart:
    """A level for Next SEKAI, or for the extended or the original engine."""
    entities = Entities(data)
    engine = _engine(entities)
    _check_archetypes(entities, engine)
    meta = Metadata(audio_offset=0.0 - within("bgmOffset", entities.bgm_offset, limits.MAX_SECONDS))
    timing = _timing(entities)
    speeds, parts = engine.speeds(entities, timing), engine.parts(entities, timing)
    rows = entities.of(*_EVENTS)
    names = [_EVENTS[entities.archetype_of(row)] for row in rows.tolist()]
    events = events_of(entities.origin[rows], entities.values("#BEAT", rows), names, timing)
    return Chart(SEKAI, meta, timing, speeds, *parts, events, entities.origin.warnings.listed())
