"""Options for single charts of a batch: a title, a jacket, and whatever else differs."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from .. import limits
from .._files import FilePath, read_text
from .._text import printable
from ..option_kinds import theme_path
from ..options import Options, ReadOptions
from ..output.notices import PictureWarning
from .plan import Item

Settings: TypeAlias = Mapping[str, object]
Metadata: TypeAlias = Mapping[str, Settings] | Mapping[Path, Settings] | FilePath

_FILE_OPTIONS = ("jacket", "lyrics", "theme", "audio", "font", "background", "hit_sounds")
_NO_PATH = re.compile(r"data:|\w\w+://|\d+: |$|.*\n", re.IGNORECASE)
_MOST_NAMED = 3


def _is_path(name: str, value: object) -> bool:
    """Whether the value of an option names a file."""
    if name not in _FILE_OPTIONS or (name == "theme" and theme_path(value) is None):
        return False
    return isinstance(value, os.PathLike) or (isinstance(value, str) and not _NO_PATH.match(value))


def _paths_in(settings: Settings) -> Iterator[FilePath]:
    for name, value in settings.items():
        values: Any = value if isinstance(value, list | tuple) else [value]
        yield from (each for each in values if _is_path(name, each))


def _counted_from(folder: Path, name: str, value: Any) -> object:
    """An option's value, with its paths counted from a folder."""
    if isinstance(value, list):
        return [_counted_from(folder, name, each) for each in value]
    return folder / value if _is_path(name, value) else value


def _read(path: Path) -> object:
    try:
        return json.loads(read_text(path, limits.MAX_FILE_BYTES))
    except (RecursionError, ValueError) as error:
        raise ValueError(f"the metadata {path} is not JSON: {error}") from None


class PerChart:
    """Each chart's own options, by its path or its name."""

    def __init__(self, given: Metadata | None, kind: type[Options]) -> None:
        self._file = Path(given) if isinstance(given, str | os.PathLike) else None
        self._what = f"the metadata {self._file}" if self._file else "metadata"
        listed = _read(self._file) if self._file else given or {}
        if not isinstance(listed, Mapping):
            raise ValueError(f"{self._what} must map each chart's path to its options")
        allowed = kind.definitions().keys() - ReadOptions.definitions().keys()
        self._settings = {
            os.fspath(key).replace("\\", "/"): self._checked(key, settings, allowed)
            for key, settings in listed.items()
        }
        self._keys = {os.path.abspath(key): key for key in self._settings}  # noqa: PTH100

    def _checked(self, key: object, settings: object, allowed: set[str]) -> Settings:
        """Paths in a file count from that file's folder."""
        if not isinstance(settings, Mapping):
            raise ValueError(f"{self._what} must give {key!s:.100} a mapping of options")
        if unknown := settings.keys() - allowed:
            raise ValueError(
                f"{self._what} gives {key!s:.100} the option {unknown.pop()!r:.60}; there are "
                f"{', '.join(sorted(allowed))}"
            )
        kept = {name: value for name, value in settings.items() if value is not None}
        if self._file:
            return {name: _counted_from(self._file.parent, name, v) for name, v in kept.items()}
        return kept

    def files(self) -> list[FilePath | None]:
        """The files that it is read from, or names."""
        named = (path for settings in self._settings.values() for path in _paths_in(settings))
        return [self._file, *named]

    def _keys_of(self, item: Item) -> Iterator[str]:
        """Those that name a chart, from the vaguest on: its name, its path, and its level."""
        parts = item.source.parts
        tails = ["/".join(parts[-count:]) for count in range(1, len(parts))]
        for entry in ("", f"#{item.entry}") if item.entry is not None else ("",):
            yield from (tail + entry for tail in tails if tail + entry in self._settings)
            if key := self._keys.get(f"{item.source}{entry}"):
                yield key

    def of(self, item: Item) -> Settings:
        """One chart's options."""
        return {
            name: value
            for key in self._keys_of(item)
            for name, value in self._settings[key].items()
        }

    def warn_of_strangers(self, items: Iterable[Item]) -> None:
        """A key that names no chart may be a mistake, or a song that this batch leaves out."""
        used = {key for item in items for key in self._keys_of(item)} if self._settings else set()
        if unused := [key for key in self._settings if key not in used]:
            more = f" and {len(unused) - _MOST_NAMED} more" * (len(unused) > _MOST_NAMED)
            text = f"{self._what} names no chart of this batch by {', '.join(unused[:_MOST_NAMED])}"
            warnings.warn(printable(text + more), PictureWarning, stacklevel=3)
