"""The kinds of option that only sheets have: lyrics, skills and highlights."""

import numbers
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from . import limits
from ._checks import finite
from ._files import FileSource, InputFile, input_file
from .option_kinds import define
from .themes import Color, color_of

_LYRIC_LINE = re.compile(r"\d+: ")
_TYPED_HIGHLIGHT = re.compile(r"([^,]+),([^,]+)(?:,(.*?))??(?:,(#\w+))?", re.DOTALL)


class Highlight(NamedTuple):
    """A stretch of a sheet to shade, in seconds. Its colour is the theme's by default."""

    start: float
    end: float
    label: str | None = None
    color: Color | None = None


def lyrics(help: str) -> Any:
    """A file of them, or their text."""

    def check(name: str, value: FileSource) -> InputFile:
        if isinstance(value, str) and (not value or "\n" in value or _LYRIC_LINE.match(value)):
            return InputFile(Path("given as text"), value.encode(errors="replace"))
        return input_file(name, value, limits.MAX_LYRICS_BYTES)

    return define(None, help, FileSource, check, metavar="FILE")


def skills(help: str) -> Any:
    """Off, on, or on with a label for each."""

    def check(name: str, value: bool | Iterable[object]) -> bool | tuple[str, ...]:
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            labels = tuple("" if label is None else str(label) for label in value)
            return labels or True
        if value not in (False, True):
            raise TypeError(f"{name} must be True, False or a list of labels, not {value!r:.60}")
        return bool(value)

    label = {
        "action": "append",
        "metavar": "TEXT",
        "help": "the same, with each skill's label in turn",
    }
    accepts = bool | Sequence[str | float | None]
    return define(False, help, accepts, check, {"--skill-label": label}, action="store_true")


def _color(name: str, value: object) -> Color:
    """As a theme takes it, or by its name in CSS."""
    from PIL import ImageColor

    if isinstance(value, str) and value.lower() in ImageColor.colormap:
        return "#" + bytes(ImageColor.getrgb(value)).hex()
    return color_of(name, value)


def _highlight(name: str, value: Any) -> Highlight:
    try:
        if isinstance(value, str):  # as on the command line
            start, end, *rest = _TYPED_HIGHLIGHT.fullmatch(value).groups()  # type: ignore[union-attr]
            value = float(start), float(end), *rest
        start, end, label, color = (
            Highlight(**value) if isinstance(value, dict) else Highlight(*value)
        )
    except (AttributeError, TypeError, ValueError):
        raise ValueError(
            f"{name} must be a start and an end in seconds, and perhaps a label and a colour; not "
            f"{value!r:.100}"
        ) from None
    start, end = finite(f"the start of {name}", start), finite(f"the end of {name}", end)
    if end < start:
        raise ValueError(f"{name} ends at {end:g} s, before it starts at {start:g} s")
    return Highlight(
        start,
        end,
        None if label is None else str(label),
        None if color is None else _color(f"the colour of {name}", color),
    )


def highlights(help: str) -> Any:
    """One Highlight or several, or tuples of their fields."""

    def check(name: str, value: Any) -> tuple[Highlight, ...]:
        is_list = isinstance(value, Iterable) and not isinstance(value, str | dict)
        listed = list(value) if is_list else [value]
        if is_list and listed and isinstance(listed[0], numbers.Real):
            listed = [listed]
        if len(listed) > limits.MAX_HIGHLIGHTS:
            raise ValueError(f"{name} has more than the limit of {limits.MAX_HIGHLIGHTS:,}")
        return tuple(_highlight(f"{name} {number}", one) for number, one in enumerate(listed))

    accepts = Sequence[Sequence[float | str | None]] | Sequence[float | str | None]
    return define(None, help, accepts, check, action="append", metavar="START,END[,LABEL][,#RGB]")
