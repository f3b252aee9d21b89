"""Files that a picture is made from: fonts, jackets and music."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Self, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class InputFile:
    """A file on disk; or, on its way to a worker that may not share the disk, its content."""

    path: Path
    content: bytes | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return str(self.path)

    def open(self) -> BinaryIO:
        """The content, to be read."""
        return self.path.open("rb") if self.content is None else io.BytesIO(self.content)

    def carried(self) -> Self:
        """The same file, with its content on board."""
        return self if self.content is not None else type(self)(self.path, self.path.read_bytes())
