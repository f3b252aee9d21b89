"""Remembers which outputs are up to date, in a file beside them."""

import contextlib
import json
from pathlib import Path

NAME = ".holdcurve-ledger"


class Ledger:
    """A line is added after each output, so an interrupted run loses nothing that it finished."""

    def __init__(self, out_dir: Path) -> None:
        self._folder, self._path = out_dir, out_dir / NAME
        self._entries: dict[str, list[object]] = {}
        for line in self._path.read_bytes().splitlines() if self._path.is_file() else ():
            with contextlib.suppress(TypeError, ValueError):  # cut short by a crash
                name, *entry = json.loads(line)
                self._entries[name] = entry

    def _entry(self, output: Path, fingerprint: str) -> tuple[str, list[object]]:
        status = output.stat()
        name = output.relative_to(self._folder).as_posix()
        return name, [fingerprint, status.st_size, status.st_mtime_ns]

    def warnings_if_current(self, output: Path, fingerprint: str) -> tuple[str, ...] | None:
        """The chart's warnings, if this very file was made from the same input and options."""
        if not output.is_file():
            return None
        name, entry = self._entry(output, fingerprint)
        known = self._entries.get(name, [])
        return tuple(map(str, known[len(entry) :])) if known[: len(entry)] == entry else None

    def add(self, output: Path, fingerprint: str, warnings: list[str]) -> None:
        """Note a finished output."""
        name, entry = self._entry(output, fingerprint)
        with self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps([name, *entry, *warnings]))
