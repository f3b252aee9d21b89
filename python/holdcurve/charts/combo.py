"""Counts and lists the steps of the combo, as a stage states them."""

from dataclasses import dataclass

import numpy as np

from .. import _core, limits
from .._arrays import Flags, Floats, Ints, expand
from .notes import Kind, KindColumn, Notes
from .paths import Paths, Style, first_and_last, lanes_on
from .rows import Rows, sort_keys
from .stage import Stage
from .timing import Timing


@dataclass(frozen=True, eq=False, repr=False)
class Judgements(Rows):
    """One row for each step of the combo, in order of time. A step inside a slide is a TICK."""

    seconds: Floats
    left: Floats
    right: Floats
    kind: Ints
    critical: Flags

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", self.kind.view(KindColumn))

    def __repr__(self) -> str:
        return f"<Judgements: {len(self)}>"


class Combo:
    """The judged notes of a chart, and the runs of steps inside its slides."""

    def __init__(self, stage: Stage, notes: Notes, slides: Paths, timing: Timing) -> None:
        self.notes = notes[stage.judged(notes)]
        self._slides, self._timing = slides, timing
        self._runs = runs = stage.runs(slides, timing)
        self._run_table = np.column_stack([runs.first, runs.step, runs.count]).astype(np.float64)
        self.full = len(self.notes) + int(self._runs.count.sum())

    def at(self, seconds: Floats) -> Ints:
        """The steps at or before each time."""
        times = seconds.ravel().clip(-2 * limits.MAX_SECONDS, 2 * limits.MAX_SECONDS)
        order = times.argsort()
        steps = self.notes.seconds.searchsorted(times, "right")
        clock = times[order] if self._runs.in_seconds else self._timing.beats(times[order])
        held = _core.count_steps(self._run_table, clock)
        steps[order] += held.astype(np.int64)
        return steps.reshape(seconds.shape)[()]

    def inside_slides(self) -> Judgements:
        """The steps that are no notes, slide by slide."""
        runs, slides = self._runs, self._slides
        run, number = expand(runs.count.astype(np.int64))
        slide = run if runs.slide is None else runs.slide[run]
        clock = runs.first[run] + number * runs.step[run]
        seconds = clock if runs.in_seconds else self._timing.seconds(clock)
        starts = sort_keys(slides.path, slides.holds.y1)
        latest = starts.searchsorted(sort_keys(slide, seconds), "right") - 1
        segment = latest.clip(*first_and_last(slides.path, slide))
        left, right = lanes_on(slides, segment, seconds)
        critical = slides.style[segment] == Style.CRITICAL
        return Judgements(seconds, left, right, np.full(len(slide), Kind.TICK), critical)

    def listed(self) -> Judgements:
        """Every step."""
        if self.full > limits.MAX_JUDGEMENTS:
            raise ValueError(
                f"the combo is {self.full:,}, past the limit of {limits.MAX_JUDGEMENTS:,} "
                "judgements; combo_at counts them without a list"
            )
        steps = Judgements(
            *(
                np.concatenate([getattr(self.notes, name), column])
                for name, column in vars(self.inside_slides()).items()
            )
        )
        return steps[steps.seconds.argsort(kind="stable")]
