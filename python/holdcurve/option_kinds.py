"""The kinds of option: what each accepts, how it is checked, and its form on the command line."""

import argparse
import numbers
import operator
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import limits
from ._checks import finite
from ._files import FilePath, InputFile, existing
from .themes import THEMES, Theme


class Option(NamedTuple):
    """One keyword and flag. `check` takes its name and a value, and returns the value to keep."""

    default: object
    help: str
    accepts: object  # the type that a signature shows
    check: Callable[[str, Any], object]
    flag: Mapping[str, Any]  # what else argparse needs to know
    other_flags: Mapping[str, Mapping[str, Any]]  # further ways to give it, by their names


def define(
    default: object,
    help: str,
    accepts: Any,
    check: Callable[[str, Any], object],
    other_flags: Mapping[str, Mapping[str, Any]] | None = None,
    **flag: object,
) -> Any:
    """A dataclass field, which stands for a value of any type."""
    accepts = accepts | None if default is None else accepts
    option = Option(default, help, accepts, check, flag, other_flags or {})
    return field(default=default, metadata={"option": option})


def _between(low: float, high: float, name: str, value: float) -> float:
    if not low <= finite(name, value) <= high:
        raise ValueError(f"{name} must lie between {low:g} and {high:g}, not {value!r}")
    return float(value)


def _whole(low: int, high: int, name: str, value: int) -> int:
    if _between(low, high, name, value) != int(value):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    return int(value)


def _two_whole(name: str, value: str | Sequence[int], example: str) -> tuple[int, int]:
    try:
        if isinstance(value, str):
            first, second = map(int, re.split("[xX×:-]", value))
        else:
            first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be two whole numbers, as in {example}; not {value!r}"
        ) from None
    return first, second


def number(default: float | None, help: str, low: float, high: float, unit: str = "N") -> Any:
    """A number from low to high."""
    return define(default, help, float, partial(_between, low, high), type=float, metavar=unit)


def seconds(text: str) -> float:
    """A time from the command line: seconds, or as a sheet prints it, as in 1:30.5."""
    if clock := re.fullmatch(r"(\d+):([0-5]\d(?:\.\d*)?)", text):
        return 60 * float(clock[1]) + float(clock[2])
    return float(text)


def time(help: str) -> Any:
    """A time in a chart."""
    check = partial(_between, -3600, limits.MAX_SECONDS)
    return define(None, help, float, check, type=seconds, metavar="SECONDS")


def count(help: str, most: int, fewest: int = 1) -> Any:
    """A whole number."""
    return define(None, help, int, partial(_whole, fewest, most), type=int, metavar="N")


def switch(help: str, *, default: bool = False) -> Any:
    """On or off."""

    def check(name: str, value: bool) -> bool:
        if value not in (False, True):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return bool(value)

    action = argparse.BooleanOptionalAction if default else "store_true"
    return define(default, help, bool, check, action=action)


def choice(help: str, *choices: str) -> Any:
    """One of some words; by default, the first."""

    def check(name: str, value: str) -> str:
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}; not {value!r}")
        return value

    return define(choices[0], help, Literal[choices], check, choices=choices)


def text(help: str, accepts: object = str) -> Any:
    """Anyone's text, or a number."""

    def check(name: str, value: object) -> str:
        if isinstance(value, float):
            return f"{finite(name, value):g}"
        if not isinstance(value, str | numbers.Integral):
            raise TypeError(f"{name} must be text, not {value!r:.60}")
        return str(value)

    return define(None, help, accepts, check, metavar="TEXT")


def word(help: str) -> Any:
    """A name that its user checks."""
    return define(None, help, str, lambda _, value: value, metavar="NAME")


def bars(help: str) -> Any:
    """A range of bars."""

    def check(name: str, value: str | Sequence[int] | range) -> range:
        if isinstance(value, range):
            if value.step != 1:
                raise ValueError(f"{name} must be one stretch, with no step; not {value!r}")
            value = value.start, value.stop
        start, stop = (_whole(0, limits.MAX_BARS, name, n) for n in _two_whole(name, value, "8:16"))
        if start >= stop:
            raise ValueError(
                f"the range of bars is empty: from {start} up to {stop}, which is left out"
            )
        return range(start, stop)

    return define(None, help, tuple[int, int] | range | str, check, metavar="A:B")


def size(default: tuple[int, int], help: str) -> Any:
    """A frame's width and height."""

    def check(name: str, value: str | Sequence[int]) -> tuple[int, ...]:
        sides = _two_whole(name, value, "1280x720")
        return tuple(_whole(16, limits.MAX_FRAME_SIDE, name, side) for side in sides)

    return define(default, help, tuple[int, int] | str, check, metavar="WxH")


def files(help: str) -> Any:
    """One file that exists, or several."""

    def check(name: str, value: FilePath | Sequence[FilePath]) -> tuple[InputFile, ...]:
        paths = value if isinstance(value, list | tuple) else [value]
        return tuple(existing(name, path) for path in paths)  # type: ignore[arg-type]

    accepts = FilePath | Sequence[FilePath]
    return define(None, help, accepts, check, metavar="FILE", action="append")


def theme_path(value: object) -> Path | None:
    """The file that a value of `theme` names, if it is no Theme and no theme's name."""
    is_path = isinstance(value, os.PathLike) or (isinstance(value, str) and value not in THEMES)
    return Path(value) if is_path else None  # type: ignore[arg-type]


def theme(help: str) -> Any:
    """A Theme, its name, or its file."""

    def check(name: str, value: Theme | FilePath) -> Theme:
        if isinstance(value, Theme):
            return value
        if (path := theme_path(value)) is None and isinstance(value, str):
            return THEMES[value]
        if path is None or not path.is_file():
            known = f"{', '.join(THEMES)}, a Theme or a TOML file"
            raise ValueError(f"{name} must be one of {known}; not {value!r}")
        from .theme_file import read_theme  # most pictures need no TOML parser

        return read_theme(path)

    return define("dark", help, Theme | FilePath, check, metavar="NAME|FILE")
