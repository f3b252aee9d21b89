"""Reads a theme from a TOML file. docs/reference/themes.md specifies the format."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from . import limits
from ._files import read_text
from .themes import FILE_VERSION, Theme


def _document(path: Path) -> tuple[str, dict[str, object]]:
    """The file's text, and what it sets."""
    text = re.sub("\r\n?", "\n", read_text(path, limits.MAX_THEME_BYTES))
    return text, tomllib.loads(text)


def _place(path: Path, text: str, keys: list[str]) -> str:
    """The file, and the line of a key, or of a key within that one."""
    at = 0
    for key in keys:
        pattern = re.compile(rf"""(?m)(?:^|[{{,.])[ \t\["']*{re.escape(key)}\b""")
        if found := pattern.search(text, at):
            at = found.end()
    line = text.count("\n", 0, at) + 1
    return f"{path}, line {line}" if at else str(path)


def _changes(settings: dict[str, object]) -> Iterator[tuple[list[str], object]]:
    """The version, the base, and then each field; a table's parts one at a time."""
    for key in sorted(settings, key=lambda key: (key != "version", key != "base")):
        if isinstance(table := settings[key], dict) and table:
            yield from (([key, part], {part: value}) for part, value in table.items())
        else:
            yield [key], settings[key]


def _applied(theme: Theme, key: str, value: object) -> Theme:
    if key == "base":
        return Theme.named(str(value))
    if key != "version":
        return theme.replace(**{key: value})
    if value is True or value != FILE_VERSION:
        raise ValueError(f"this release reads version {FILE_VERSION}, not {value!r:.60}")
    return theme


def read_theme(path: Path) -> Theme:
    """The file's base theme, with the fields that the file sets."""
    try:
        text, settings = _document(path)
    except (RecursionError, ValueError) as error:
        raise ValueError(f"{path} is not a theme in TOML: {error}") from None
    theme = Theme()
    for keys, value in _changes(settings):
        try:
            theme = _applied(theme, keys[0], value)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{_place(path, text, keys)}: {error}") from None
    return theme
