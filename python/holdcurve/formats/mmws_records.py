"""The note and hold records of every version of a save, as the columns of the newest."""

import enum
from typing import NamedTuple

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints, expand, firsts
from .chains import closes
from .mmws_bytes import WORD, Cursor, Version
from .origin import Codes, Origin, check_count

TAP, TICK, DAMAGE = range(3)  # the types of note
_GREEN, _YELLOW = 2, 4
_SEPARATOR_SIZE = 4 * WORD


class NoteFlag(enum.IntEnum):
    """The bits of a note's flags."""

    CRITICAL = 1
    TRACE = 2
    FAKE = 4
    ATTACHED = 8
    HIDDEN = 16


class PathFlag(enum.IntEnum):
    """The bits of a hold's flags, and of a separator's."""

    CRITICAL = 1
    FAKE = 2
    GUIDE = 4


class _OldHoldFlag(enum.IntEnum):
    START_HIDDEN = 1
    END_HIDDEN = 2
    GUIDE = 4
    FAKE = 8


_STEP_FLAGS = Codes("a step's type", {0: 0, 1: NoteFlag.HIDDEN, 2: NoteFlag.ATTACHED})


class Holds(NamedTuple):
    """Where each hold's record lies, and the lists within it."""

    first_bytes: Ints
    steps: Ints
    separators: Ints  # where the list's records start
    separator_counts: Ints


class NoteRecords(NamedTuple):
    """The points of all holds in order, and then the other notes."""

    origin: Origin
    tick: Ints
    lane: Floats | Ints
    width: Floats | Ints
    layer: Ints
    type: Ints
    flags: Ints
    flick: Ints
    ease: Ints
    alpha: Floats


class PathRecords(NamedTuple):
    """For each point of a hold: the hold's own fields, or those of a separator that lies there."""

    opens: Flags
    is_separator: Flags
    flags: Ints
    color: Ints
    fade: Ints


class _Separators(NamedTuple):
    """The points from which holds have other flags and another colour."""

    row: Ints  # among the points of all holds
    flags: Ints
    color: Ints


class Layout:
    """The sizes of one version's records, in bytes, and where their fields lie."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self.hold_start = WORD * (version.original >= 4)  # the hold's flags come before it
        self.place = WORD * (3 + version.has_layers)  # of an older note's tick, lanes and layer
        if version.has_uniform_notes:
            self.note = self.step = 10 * WORD
            self.hold_fade = self.hold_start + self.note
            self.hold_count = self.hold_fade + 3 * WORD
        else:
            self.note, self.step = self.place + 2 * WORD, self.place + 3 * WORD
            self.hold_fade = self.hold_start + self.place + 2 * WORD
            has_fade, has_color = version.cyanvas >= 2, version.cyanvas >= 3
            self.hold_count = self.hold_fade + WORD * (has_fade + has_color)


def scan_holds(cursor: Cursor, layout: Layout) -> Holds:
    """Move past the holds. Each has its own length, so only a walk can find them."""
    found: list[int] = []
    has_separators = layout.version.has_uniform_notes
    for _ in range(cursor.count(layout.hold_count + WORD + layout.note)):
        first_byte = cursor.skip(layout.hold_count)
        steps = cursor.count(layout.step)
        cursor.skip(steps * layout.step + layout.note)
        separators = cursor.count(_SEPARATOR_SIZE) if has_separators else 0
        found += first_byte, steps, cursor.skip(separators * _SEPARATOR_SIZE), separators
    holds = Holds._make(np.array(found, np.int64).reshape(-1, len(Holds._fields)).T)
    check_count(int(np.sum(holds.steps + 2)), "points of holds", limits.MAX_CELLS)
    return holds


def has(flags: Ints, bit: enum.IntEnum) -> Flags:
    """Whether each of some flags has a bit."""
    return flags & bit.value != 0


class Records:
    """Gathers the fields of notes and holds from their places."""

    def __init__(self, cursor: Cursor, layout: Layout, holds: Holds) -> None:
        self._cursor, self._layout, self._holds = cursor, layout, holds
        self._hold, number = expand(holds.steps + 2)  # of each point, and its place in that
        self._opens = firsts(self._hold)
        self._is_end = closes(self._opens)
        self._hold_bytes = holds.first_bytes[self._hold]
        later = layout.hold_count + WORD + (number - 1) * layout.step
        self._places = self._hold_bytes + np.where(self._opens, layout.hold_start, later)
        self._hold_flags = cursor.integers_at(self._hold_bytes) * (layout.hold_start > 0)

    def _uniform_notes(self, places: Ints) -> NoteRecords:
        cursor = self._cursor
        layer, type_, flags, flick, ease = cursor.integers_at(places + WORD * np.c_[4:9])
        lane, width, alpha = cursor.numbers_at(places + WORD * np.c_[[1, 2, 9]])
        fields = cursor.integers_at(places), lane, width, layer, type_, flags, flick, ease, alpha
        return NoteRecords(cursor.origin(places), *fields)

    def _older_notes(self, places: Ints, damages: int) -> NoteRecords:
        """A start ends in its flags and ease, a step in its flags, type and ease, and any other
        note in its flick and flags."""
        cursor, version, count = self._cursor, self._layout.version, len(places)
        origin, rest = cursor.origin(places), places + self._layout.place
        starts, ends = np.flatnonzero(self._opens), np.flatnonzero(self._is_end)
        steps = np.flatnonzero(~self._opens & ~self._is_end)
        flick, second = cursor.integers_at(rest), cursor.integers_at(rest + WORD)
        flags, ease, type_ = second.copy(), np.zeros(count, np.int64), np.full(count, TAP)
        flags[starts], flags[steps] = flick[starts], flick[steps]
        flick[starts] = flick[steps] = 0
        ease[starts], ease[steps] = second[starts], cursor.integers_at(rest[steps] + 2 * WORD)
        type_[steps], type_[count - damages :] = TICK, DAMAGE

        flags &= NoteFlag.CRITICAL | NoteFlag.TRACE | NoteFlag.FAKE * (version.untitled >= 1)
        flags[steps] |= origin[steps].meanings(_STEP_FLAGS, second[steps])
        for rows, bit in ((starts, _OldHoldFlag.START_HIDDEN), (ends, _OldHoldFlag.END_HIDDEN)):
            flags[rows[has(self._hold_flags[rows], bit)]] |= NoteFlag.HIDDEN.value
        lanes_at = cursor.numbers_at if version.cyanvas >= 6 else cursor.integers_at
        lane, width = lanes_at(places + WORD), lanes_at(places + 2 * WORD)
        layer = cursor.integers_at(places + 3 * WORD) * version.has_layers
        fields = cursor.integers_at(places), lane, width, layer, type_, flags, flick, ease
        return NoteRecords(origin, *fields, np.ones(count))

    def notes(self, taps: Ints, damages: Ints) -> NoteRecords:
        """From where the taps lie, and the damage notes."""
        places = np.concatenate([self._places, taps, damages])
        if not self._layout.version.has_uniform_notes:
            return self._older_notes(places, len(damages))
        notes = self._uniform_notes(places)
        notes.type[len(places) - len(damages) :] = DAMAGE
        return notes

    def _older_paths(self, notes: NoteRecords) -> PathRecords:
        cursor, cyanvas = self._cursor, self._layout.version.cyanvas
        start_flags = notes.flags[: len(self._hold)][self._opens]
        is_critical = has(start_flags, NoteFlag.CRITICAL)[self._hold]
        flags = (
            is_critical * PathFlag.CRITICAL.value
            + has(self._hold_flags, _OldHoldFlag.FAKE) * PathFlag.FAKE.value
            + has(self._hold_flags, _OldHoldFlag.GUIDE) * PathFlag.GUIDE.value
        )
        fade_places = self._hold_bytes + self._layout.hold_fade
        color = np.where(is_critical, _YELLOW, _GREEN)
        if cyanvas >= 3:
            color = cursor.integers_at(fade_places + WORD)
        fade = cursor.integers_at(fade_places) * (cyanvas >= 2)
        return PathRecords(self._opens, self._opens, flags, color, fade)

    def _separators(self) -> _Separators:
        cursor, holds = self._cursor, self._holds
        hold, number = expand(holds.separator_counts)
        places = holds.separators[hold] + number * _SEPARATOR_SIZE
        point, flags, color = cursor.integers_at(places + WORD * np.c_[0:3])
        steps = holds.steps[hold]
        is_point = (point >= 0) & (point <= steps + 1)
        cursor.origin(places).require(
            is_point, "a separator's point", point, "which its hold lacks"
        )
        # One editor writes a blank separator on every step, even of a guide.
        is_blank = (flags == 0) & (point >= 1) & (point <= steps)
        has_only_blanks = np.bincount(hold, is_blank, len(holds.steps)) == holds.steps
        means_it = ~(has_only_blanks[hold] & is_blank)
        row = np.flatnonzero(self._opens)[hold] + point
        return _Separators(row[means_it], flags[means_it], color[means_it])

    def _uniform_paths(self) -> PathRecords:
        fade_places = self._hold_bytes + self._layout.hold_fade
        fade, color = self._cursor.integers_at(fade_places + WORD * np.c_[0:2])
        flags, is_separator = self._hold_flags.copy(), self._opens.copy()
        separators = self._separators()
        flags[separators.row] = separators.flags
        color[separators.row] = separators.color
        is_separator[separators.row] = True
        return PathRecords(self._opens, is_separator, flags, color, fade)

    def paths(self, notes: NoteRecords) -> PathRecords:
        """What each hold, and each separator within it, says of the path from there on."""
        if self._layout.version.has_uniform_notes:
            return self._uniform_paths()
        return self._older_paths(notes)
