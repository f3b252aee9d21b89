"""Remembers, in a file beside the outputs, what each was made from."""

import contextlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from ..output.atomic import blamed_on
from ..output.guard import Guard
from .plan import Item

NAME = ".holdcurve-ledger"


class _Entry(NamedTuple):
    """The chart has two names, so that the outputs can move with it or without it."""

    output: str  # relative to the ledger's folder
    sources: list[str]  # the same, and absolute
    fingerprint: str
    stamp: list[int]  # the output's size and time of change
    warnings: list[str]


def _stamp(output: Path) -> list[int]:
    status = output.stat()
    return [status.st_size, status.st_mtime_ns]


class _File:
    """One folder's ledger. A line is added after each output, so a crash loses nothing done."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / NAME
        self._entries: dict[str, _Entry] = {}
        self._bytes_read = 0

    def _catch_up(self) -> None:
        """Another batch may be adding lines at the same time."""
        with contextlib.suppress(OSError):
            if self._path.is_file() and self._path.stat().st_size > self._bytes_read:
                with self._path.open("rb") as file:
                    file.seek(self._bytes_read)
                    for line in file:
                        with contextlib.suppress(
                            TypeError, ValueError
                        ):  # unfinished, or never will be
                            entry = _Entry(**json.loads(line))
                            self._entries[entry.output] = entry
                            self._bytes_read = file.tell()

    def relative(self, path: Path) -> str:
        try:
            return Path(os.path.relpath(path, self.folder)).as_posix()
        except ValueError:  # it is on another drive
            return path.as_posix()

    def entry(self, output: Path) -> _Entry | None:
        self._catch_up()
        return self._entries.get(self.relative(output))

    def add(self, entry: _Entry) -> None:
        with blamed_on(self._path), self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps(entry._asdict()))


def _real(path: Path) -> Path:
    """With links followed, but for one that is the file itself."""
    return path.parent.resolve() / path.name


class Ledger:
    """The ledger of an output folder, and those that other batches left above or below it."""

    def __init__(self, out_dir: Path, guard: Guard) -> None:
        if (out_dir / NAME).is_symlink():  # lines are added to it, so it would not be replaced
            raise ValueError(f"the output would overwrite a file through the link {out_dir / NAME}")
        guard.check(out_dir / NAME)
        self._own = _File(out_dir.resolve())
        self._files = {self._own.folder: self._own}

    def _entry_if_unchanged(self, output: Path) -> _Entry | None:
        entry = self._own.entry(_real(output))
        return entry if entry and output.is_file() and entry.stamp == _stamp(output) else None

    def is_own_work(self, output: Path) -> bool:
        """Whether a batch wrote this very file."""
        return self._entry_if_unchanged(output) is not None

    def warnings_if_current(self, output: Path, fingerprint: str) -> tuple[str, ...] | None:
        """The chart's warnings, if this very file was made from the same input and options."""
        entry = self._entry_if_unchanged(output)
        return tuple(entry.warnings) if entry and entry.fingerprint == fingerprint else None

    def check_source(self, item: Item) -> None:
        """Refuse to replace the output of another chart, for as long as that chart exists."""
        if not item.output.exists():
            return
        output = _real(item.output)
        for folder in dict.fromkeys((self._own.folder, *output.parents)):
            if entry := self._files.setdefault(folder, _File(folder)).entry(output):
                names = (Path(os.path.normpath(folder / source)) for source in entry.sources)
                other = next((name for name in names if name.is_file()), item.source)
                if not other.samefile(item.source):
                    raise ValueError(
                        f"its output {item.output} was made from another chart, {other}. Render "
                        "both in one batch, or choose another folder"
                    )

    def add(self, item: Item, fingerprint: str, warnings: tuple[str, ...]) -> None:
        """Note a finished output."""
        output, source = _real(item.output), _real(item.source)
        sources = [self._own.relative(source), str(source)]
        stamp = _stamp(item.output)
        self._own.add(_Entry(self._own.relative(output), sources, fingerprint, stamp, [*warnings]))
