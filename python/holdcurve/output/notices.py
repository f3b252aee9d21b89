"""Warnings of what a picture could not show."""

import warnings
from collections.abc import Iterable

from .._text import printable
from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..picture.items import Picture

_MOST_NAMED = 5  # characters in one warning


class PictureWarning(UserWarning):
    """A picture was drawn, but lacks something: its jacket, or characters that no font has."""


def font_warnings(picture: Picture) -> list[ChartWarning]:
    """One warning, if some characters were drawn as boxes."""
    if not (missing := picture.missing_characters()):
        return []
    named = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:_MOST_NAMED])
    more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
    return [ChartWarning(f"no font has {named}{more}; add one that does with font= or --font")]


def announce(chart: Chart, found: Iterable[ChartWarning]) -> None:
    """Warn the caller of the public function that calls this."""
    source = f"{chart.source}: " if chart.source else ""
    for warning in found:
        warnings.warn(printable(f"{source}{warning}"), PictureWarning, stacklevel=3)
