"""Which charts a batch renders, and where each output goes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..formats.load import SUFFIXES

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Item(NamedTuple):
    """One chart. `problem` is why it cannot be rendered, if that is known at once."""

    source: Path
    output: Path
    problem: str | None = None


def _found_in(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """Chart files by their endings, and folders that cannot be listed, with any problem."""
    failures: list[OSError] = []
    inside = folder.resolve()
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        folders.sort()
        for name in sorted(names):
            # macOS leaves a "._" twin beside each file that it copies.
            if name.lower().endswith(SUFFIXES) and not name.startswith("._"):
                path = Path(parent, name)
                escapes = path.is_symlink() and inside not in Path(os.path.realpath(path)).parents
                yield path, "it is a link that leads out of the folder" if escapes else None
    yield from ((Path(failure.filename), failure.strerror) for failure in failures)


def plan(inputs: Inputs, out_dir: Path, suffix: str) -> list[Item]:
    """Outputs mirror the tree below the inputs' common folder, and add `suffix` to whole names.

    So no two charts of a batch share an output.
    """
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    if not isinstance(given, Iterable):
        raise TypeError(f"a batch takes paths of charts or folders, not a {type(given).__name__}")
    found: dict[Path, str | None] = {}
    roots = []
    for path in (Path(os.path.abspath(path)) for path in given):  # noqa: PTH100 - links stay links
        roots.append(path if path.is_dir() else path.parent)
        found.update(_found_in(path) if path.is_dir() else [(path, None)])
    if not found:
        raise ValueError(f"there are no {' or '.join(SUFFIXES)} files to render")
    root, sources = os.path.commonpath(roots), set(map(os.path.realpath, found))
    items = []
    for source, problem in found.items():
        output = out_dir / f"{source.relative_to(root)}{suffix}"
        if os.path.realpath(output) in sources:
            problem = f"its output would overwrite the input {output}"
        items.append(Item(source, output, problem))
    return items
