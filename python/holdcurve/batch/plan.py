"""Which charts a batch renders, and where each output goes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from .._files import FilePath
from ..formats.known import endings, is_chart_name

Inputs: TypeAlias = FilePath | Iterable[FilePath]


class Item(NamedTuple):
    """One chart. `problem` is why it cannot be rendered, if that is known at once."""

    source: Path
    output: Path
    problem: str | None = None


class _Found(NamedTuple):
    path: Path
    problem: str | None = None


def _leads_out_of(folder: Path, path: Path) -> bool:
    return path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(folder.resolve())


def _found_in(folder: Path) -> Iterator[_Found]:
    """Chart files by their endings, and the folders that cannot be searched."""
    failures: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        folders.sort()
        # macOS leaves a "._" twin beside each file that it copies.
        for path in sorted(Path(parent, n) for n in names if is_chart_name(n) and n[:2] != "._"):
            escapes = _leads_out_of(folder, path)
            yield _Found(path, "it is a link that leads out of the folder" if escapes else None)
        for path in (Path(parent, name) for name in folders):
            if path.is_symlink():
                yield _Found(path, "it is a link to a folder, and is searched only as an input")
    for failure in failures:
        yield _Found(Path(failure.filename), failure.strerror)


def plan(inputs: Inputs, out_dir: Path, suffix: str) -> list[Item]:
    """Outputs mirror the tree below the inputs' common folder, and add `suffix` to whole names.

    So no two charts of a batch share an output.
    """
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    if not isinstance(given, Iterable):
        raise TypeError(f"a batch takes paths of charts or folders, not a {type(given).__name__}")
    paths = [Path(os.path.abspath(path)) for path in given]  # noqa: PTH100 - links stay links
    folders = [path for path in paths if path.is_dir()]
    problems: dict[Path, str | None] = {}
    for path in paths:
        problems.update(_found_in(path) if path.is_dir() else [_Found(path)])
    problems |= dict.fromkeys(path for path in paths if not path.is_dir())  # asked for by name
    for folder in folders:
        if folder.is_symlink():
            problems.pop(folder, None)
    if not problems:
        raise ValueError(f"there are no {' or '.join(endings())} files to render")
    root = os.path.commonpath([path if path.is_dir() else path.parent for path in paths])
    return [
        Item(source, out_dir / f"{source.relative_to(root)}{suffix}", problem)
        for source, problem in problems.items()
    ]
