"""Reads a theme from a TOML file. docs/themes.md specifies the format."""

import re
import tomllib
from pathlib import Path

from . import limits
from ._text import decode
from .themes import FILE_VERSION, Theme


def _document(path: Path) -> tuple[str, dict[str, object]]:
    """The file's text, and what it sets."""
    with path.open("rb") as file:
        data = file.read(limits.MAX_THEME_BYTES + 1)
    if len(data) > limits.MAX_THEME_BYTES:
        raise ValueError(f"it is larger than the limit of {limits.MAX_THEME_BYTES >> 10} KiB")
    if (decoded := decode(data)) is None:
        raise ValueError("it is not UTF-8 text")
    text = re.sub("\r\n?", "\n", decoded.text)
    return text, tomllib.loads(text)


def _place(path: Path, text: str, key: str) -> str:
    """The file, and the line on which a key is first set."""
    found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", text)
    line = found and text.count("\n", 0, found.start()) + 1
    return f"{path}, line {line}" if line else str(path)


def _applied(theme: Theme, key: str, value: object) -> Theme:
    if key == "base":
        return Theme.named(str(value))
    if key != "version":
        return theme.replace(**{key: value})
    if value != FILE_VERSION:
        raise ValueError(f"this release reads version {FILE_VERSION}, not {value!r:.60}")
    return theme


def read_theme(path: Path) -> Theme:
    """The file's base theme, with the fields that the file sets."""
    try:
        text, settings = _document(path)
    except (RecursionError, ValueError) as error:
        raise ValueError(f"{path} is not a theme in TOML: {error}") from None
    theme = Theme()
    for key in sorted(settings, key=lambda key: (key != "version", key != "base")):
        try:
            theme = _applied(theme, key, settings[key])
        except (TypeError, ValueError) as error:
            raise ValueError(f"{_place(path, text, key)}: {error}") from None
    return theme
