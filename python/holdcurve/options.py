"""Every rendering option, defined once for the Python functions and the command line."""

import functools
import operator
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from . import limits
from ._checks import finite
from .themes import THEMES

DEFAULT_FPS, GIF_FPS = 60, 25

_Check = Callable[[str, Any], Any]


def _between(low: float, high: float, name: str, value: float) -> float:
    if not low <= finite(name, value) <= high:
        raise ValueError(f"{name} must lie between {low:g} and {high:g}, not {value!r}")
    return float(value)


def _whole(low: int, high: int, name: str, value: int) -> int:
    if _between(low, high, name, value) != int(value):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    return int(value)


def _pair(name: str, value: str | tuple[int, int], form: str) -> tuple[int, int]:
    try:
        if isinstance(value, str):
            first, second = map(int, re.split("[xX×:-]", value))
        else:
            first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be two whole numbers, as in {form}; not {value!r}") from None
    return first, second


def _bars(name: str, value: str | tuple[int, int] | range) -> tuple[int, int]:
    if isinstance(value, range):
        value = value.start, value.stop
    start, stop = (_whole(0, limits.MAX_BARS, name, bar) for bar in _pair(name, value, "8:16"))
    if start >= stop:
        raise ValueError(f"the range of bars is empty: from {start} up to {stop}")
    return start, stop


def _size(name: str, value: str | tuple[int, int]) -> tuple[int, int]:
    width, height = (
        _whole(16, limits.MAX_FRAME_SIDE, name, n) for n in _pair(name, value, "1280x720")
    )
    return width, height


def _option(default: Any, help: str, check: _Check, **argument: Any) -> Any:
    """A dataclass field. `argument` is what argparse needs to know of it."""
    return field(default=default, metadata={"check": check, "argument": {"help": help, **argument}})


def _number(default: float | None, help: str, low: float, high: float, unit: str = "N") -> Any:
    return _option(default, help, functools.partial(_between, low, high), type=float, metavar=unit)


def _flag(name: str, value: bool) -> bool:
    if value not in (False, True):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _choice(default: str | None, help: str, *choices: str) -> Any:
    def check(name: str, value: str) -> str:
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}; not {value!r}")
        return value

    return _option(default, help, check, choices=choices)


def _existing(name: str, value: str | os.PathLike[str]) -> str:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be the path of a file, not {type(value).__name__}")
    if not Path(value).is_file():
        raise FileNotFoundError(f"the {name} file does not exist: {os.fspath(value)}")
    return os.fspath(value)


def _file(help: str) -> Any:
    return _option(None, help, _existing, metavar="FILE")


@dataclass(frozen=True)
class Options:
    """Each field checks its own value, and knows its flag."""

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if value is not None or option.default is not None:
                object.__setattr__(self, option.name, option.metadata["check"](option.name, value))

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        """The options from keyword arguments."""
        names = [option.name for option in fields(cls)]
        if unknown := given.keys() - names:
            raise TypeError(f"there is no option {min(unknown)!r}; there are {', '.join(names)}")
        return cls(**given)

    def files(self) -> dict[str, str]:
        """The options that name a file, and are set."""
        names = [option.name for option in fields(self) if option.metadata["check"] is _existing]
        return {name: path for name in names if (path := getattr(self, name))}


@dataclass(frozen=True)
class ReadOptions(Options):
    """Options for reading a chart. The readers check the format's name."""

    format: str | None = _option(
        None,
        "read it as usc, sus, or the SUS dialect sekai or chunithm (default: by its content)",
        lambda _, value: value,
    )


@dataclass(frozen=True)
class LookOptions(Options):
    """Options of every picture."""

    theme: str = _choice("dark", "the colours", *THEMES)
    mirror: bool = _option(False, "exchange left and right", _flag, action="store_true")
    font: str | None = _file("a TrueType or OpenType font (default: Noto Sans CJK)")


@dataclass(frozen=True)
class SheetOptions(LookOptions, ReadOptions):
    """Options of `render_sheet`."""

    scale: float = _number(1.0, "the size of everything; at 1 a lane is 16 px", 0.25, 8)
    spacing: float = _number(1.0, "stretches time alone; at 1 a second is 360 px", 0.001, 100)
    bars: tuple[int, int] | None = _option(
        None, "only from bar A up to bar B", _bars, metavar="A:B"
    )
    bars_per_column: int | None = _option(
        None,
        "bars in each column (default: columns of about equal height)",
        functools.partial(_whole, 1, limits.MAX_BARS),
        type=int,
        metavar="N",
    )
    jacket: str | None = _file("the picture in the footer (default: the chart's own)")


@dataclass(frozen=True)
class FrameOptions(LookOptions, ReadOptions):
    """Options of `render_frame`."""

    size: tuple[int, int] = _option((1920, 1080), "width and height", _size, metavar="WxH")
    view: str = _choice("perspective", "how the stage is seen", "perspective", "flat")
    note_speed: float = _number(10.0, "as in the game, from 1 to 12", 1, 12)


@dataclass(frozen=True)
class ClipOptions(FrameOptions):
    """Options of `frames`."""

    fps: float | None = _number(
        None, f"frames a second (default: {DEFAULT_FPS}, or {GIF_FPS} for GIF)", 1, 240
    )
    start: float | None = _number(
        None, "the first second (default: 0)", -3600, limits.MAX_SECONDS, "SECONDS"
    )
    end: float | None = _number(
        None,
        "the last second (default: just after the last note)",
        -3600,
        limits.MAX_SECONDS,
        "SECONDS",
    )
    bars: tuple[int, int] | None = _option(None, "from bar A up to bar B", _bars, metavar="A:B")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bars and (self.start, self.end) != (None, None):
            raise ValueError("give the range as bars, or as start and end, but not both")
        if self.end is not None and self.end <= (self.start or 0):
            raise ValueError(f"the range is empty: from {self.start or 0:g} s to {self.end:g} s")


@dataclass(frozen=True)
class VideoOptions(ClipOptions):
    """Options of `render_video`."""

    quality: str = _choice(
        "fast", "slower settings give smaller, finer files", "fast", "good", "best"
    )
    audio: str | None = _file("the music; the chart's own offset is applied")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size[0] % 2 or self.size[1] % 2:
            raise ValueError("a video's size must be even both ways, not {}x{}".format(*self.size))
