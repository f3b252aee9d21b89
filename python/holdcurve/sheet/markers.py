"""Skill and fever markers, and highlights: their shading, and what their labels say."""

from typing import NamedTuple

import numpy as np

from .._arrays import Floats, merged
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..options import SheetOptions
from ..picture.items import Boxes
from ..themes import BodyColor
from .layout import Layout

_SKILL_SECONDS = 5
# A note that is hit a little late or early still falls within a skill: this far, if it is perfect,
# and twice as far if it is great.
_PERFECT_SECONDS = 2.5 / 60
_NAMES = {"skill": "Skill", "fever_chance": "Fever chance", "fever_start": "Fever"}


class Captions(NamedTuple):
    """Texts that belong to sorted times."""

    seconds: Floats
    texts: list[str]


def _captions(timed: list[tuple[float, str]]) -> Captions:
    timed.sort(key=lambda caption: caption[0])
    return Captions(np.array([seconds for seconds, _ in timed]), [text for _, text in timed])


def _skill_times(chart: Chart) -> Floats:
    return np.sort([event.seconds for event in chart.events if event.name == "skill"])


def label_warnings(chart: Chart, options: SheetOptions) -> list[ChartWarning]:
    """If some skills have no label, or some labels no skill."""
    if isinstance(options.skills, bool) or len(options.skills) == len(_skill_times(chart)):
        return []
    text = f"there are {len(options.skills)} labels for {len(_skill_times(chart))} skills"
    return [ChartWarning(text)]


def marker_captions(chart: Chart, options: SheetOptions) -> Captions:
    """The name of each marker, and after that of a skill its own label."""
    labels, timed = iter(() if isinstance(options.skills, bool) else options.skills), []
    for seconds, name in sorted(chart.events):
        label = next(labels, "") if name == "skill" else ""
        timed.append((seconds, f"{_NAMES.get(name, name)} {label}".strip()))
    return _captions(timed)


def highlight_captions(options: SheetOptions, layout: Layout) -> Captions:
    """One that began before the sheet does is labelled at the sheet's start."""
    first = float(layout.starts[0])
    shown = (each for each in options.highlight or () if each.end >= first)
    return _captions([(max(each.start, first), each.label) for each in shown if each.label])


def shading(chart: Chart, layout: Layout, options: SheetOptions) -> list[Boxes]:
    """Translucent bands across the stage: highlights, and then skills with their fringes."""
    theme, width = options.theme, chart.lanes * layout.view.lane_width

    def band(name: str, starts: Floats, ends: Floats, color: BodyColor) -> Boxes:
        column, bottom, height = layout.stretches(starts, ends, layout.overlap)
        return Boxes(name, layout.x[column], bottom, width, height, *color)

    bands = []
    for highlight in options.highlight or ():
        tint = theme.highlight._replace(color=highlight.color or theme.highlight.color)
        start, end = np.array([highlight.start]), np.array([highlight.end])
        bands.append(band("highlights", start, end, tint))
    if options.skills and len(starts := _skill_times(chart)):
        ends, (color, opacity) = starts + _SKILL_SECONDS, theme.skill
        bands.append(band("skills", *merged(starts, ends), theme.skill))
        for steps, share in ((1, 2 / 3), (2, 1 / 3)):
            outer, inner = steps * _PERFECT_SECONDS, (steps - 1) * _PERFECT_SECONDS
            fringes = np.sort(np.append(starts - outer, ends + inner))
            paler = BodyColor(color, share * opacity)
            bands.append(band("skill fringes", *merged(fringes, fringes + _PERFECT_SECONDS), paler))
    return bands
