"""Which charts a batch renders, and where each output goes."""

import contextlib
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from .._files import FilePath
from ..formats.entries import entries_of, pick
from ..formats.known import formats_for, is_chart_name, is_claimed
from ..formats.wrapping import PEEKED_BYTES, peek
from ..options import ReadOptions

Inputs: TypeAlias = FilePath | Iterable[FilePath]

_LONGEST_ENTRY = 40  # characters of its name that go into an output's


class Item(NamedTuple):
    """One chart. `problem` is why it cannot be rendered, if that is known at once."""

    source: Path
    output: Path
    problem: str | None = None
    entry: str | None = None  # its name, if the source is a collection


class _Found(NamedTuple):
    path: Path
    problem: str | None = None


def _is_linked(folder: Path) -> bool:
    """By a symbolic link, or on Windows by a junction, which os.walk would follow."""
    return folder.resolve() != folder.parent.resolve() / folder.name


def _leads_out_of(folder: Path, path: Path) -> bool:
    return path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(folder.resolve())


def _is_chart(folder: Path, path: Path) -> bool:
    """By its name; or else by its content, since servers name levels by their hashes."""
    if path.name.startswith("._"):  # macOS leaves such a twin beside each file that it copies
        return False
    if is_chart_name(path.name):
        return True
    with contextlib.suppress(OSError):
        if path.is_file() and not _leads_out_of(folder, path):
            with path.open("rb") as file:
                return is_claimed(peek(file.read(PEEKED_BYTES)))
    return False


def _found_in(folder: Path) -> Iterator[_Found]:
    """Chart files, and the folders that cannot be searched."""
    failures: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        linked = {name for name in folders if _is_linked(Path(parent, name))}
        folders[:] = sorted(set(folders) - linked)
        for path in sorted(path for name in names if _is_chart(folder, path := Path(parent, name))):
            escapes = _leads_out_of(folder, path)
            yield _Found(path, "it is a link that leads out of the folder" if escapes else None)
        for path in (Path(parent, name) for name in sorted(linked)):
            yield _Found(path, "it is a link to a folder, and is searched only as an input")
    for failure in failures:
        yield _Found(Path(failure.filename), failure.strerror)


def _entry_names(source: Path, options: ReadOptions) -> list[str] | None:
    """The charts to render of a collection. None for any other file, and for a faulty one."""
    with contextlib.suppress(OSError, ValueError):  # it fails when its turn comes
        if source.is_file():
            with source.open("rb") as file:
                entries = entries_of(file, formats_for(options.format))
            if entries and options.entry is not None:
                pick(entries, options.entry)
                return [options.entry]
            return list(entries) if entries else None
    return None


def _with_entry(item: Item, entry: str, taken: set[str]) -> Item:
    """A name is a stranger's text. Unless it is plain and unique, a digest tells it apart."""
    plain = re.sub(r"[^\w-]", "_", entry[:_LONGEST_ENTRY])
    output = item.output.with_suffix(f".{plain}{item.output.suffix}")
    if plain != entry or str(output).casefold() in taken:
        digest = hashlib.sha256(entry.encode()).hexdigest()[:12]
        output = item.output.with_suffix(f".{plain}.{digest}{item.output.suffix}")
    taken.add(str(output).casefold())
    return item._replace(output=output, entry=entry)


def _with_collections_opened(files: list[Item], options: ReadOptions) -> list[Item]:
    taken, items = {str(item.output).casefold() for item in files}, []
    for item in files:
        names = None if item.problem else _entry_names(item.source, options)
        items += [_with_entry(item, name, taken) for name in names] if names else [item]
    return items


def _drive_folder(drive: str) -> Path:
    """`C` for `C:`, and `UNC/server/share` for a share."""
    names = re.findall(r"[^\\:?]+", drive.upper())
    return Path(*names) if drive.endswith(":") else Path("UNC", *names)


def _mirrored(sources: Iterable[Path], inputs: list[Path]) -> Iterator[Path]:
    """Each source's place below the inputs' common folder. Each of several drives has its own."""
    on_drive: dict[str, list[Path]] = {}
    for path in inputs:
        on_drive.setdefault(path.drive.upper(), []).append(path if path.is_dir() else path.parent)
    roots = {drive: os.path.commonpath(folders) for drive, folders in on_drive.items()}
    for source in sources:
        below = source.relative_to(roots[source.drive.upper()])
        yield below if len(roots) == 1 else _drive_folder(source.drive) / below


def _sources(inputs: list[Path]) -> dict[Path, str | None]:
    """Each source once, in order, with its problem. A link that is itself an input is followed."""
    problems: dict[Path, str | None] = {}
    for path in inputs:
        problems.update(_found_in(path) if path.is_dir() else [_Found(path)])
    for path in inputs:
        if not path.is_dir():
            problems[path] = None
        elif _is_linked(path):
            problems.pop(path, None)
    return problems


def plan(inputs: Inputs, out_dir: Path, suffix: str, options: ReadOptions) -> list[Item]:
    """Outputs mirror the tree below the inputs' common folder, and add `suffix` to whole names.

    So no two charts of a batch share an output. Those of a collection add their own names too.
    """
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    if not isinstance(given, Iterable):
        raise TypeError(f"a batch takes paths of charts or folders, not a {type(given).__name__}")
    paths = [Path(os.path.abspath(path)) for path in given]  # noqa: PTH100 - links stay links
    problems = _sources(paths)
    if not problems:
        raise ValueError("there are no chart files to render")
    files = [
        Item(source, out_dir / f"{place}{suffix}", problems[source])
        for source, place in zip(problems, _mirrored(problems, paths), strict=True)
    ]
    return _with_collections_opened(files, options)
