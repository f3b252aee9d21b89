"""Files that a picture is made from: fonts, jackets, lyrics and music."""

import base64
import binascii
import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, BinaryIO, Self, TypeAlias

from ._text import decode

FilePath: TypeAlias = str | os.PathLike[str]
FileSource: TypeAlias = FilePath | bytes | IO[bytes]

_DATA_URI = re.compile("data:[^,]*;base64,", re.IGNORECASE)
_URL = re.compile("[a-z][a-z0-9+.-]+://", re.IGNORECASE)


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


def read_at_most(file: IO[bytes], limit: int) -> bytes:
    """The rest of a file; of one past the limit, only enough to tell."""
    parts, room = [], limit + 1
    while room > 0 and (part := file.read(min(room, 2**20))):
        if isinstance(part, str):
            raise TypeError('expected a binary file: open it with "rb"')
        parts.append(part)
        room -= len(part)
    return b"".join(parts)


def read_text(path: Path, limit: int) -> str:
    """A file of settings. Raises ValueError with a reason that says `it` for the file."""
    with path.open("rb") as file:
        data = read_at_most(file, limit)
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >= 2**20 else f"{limit >> 10} KiB"
        raise ValueError(f"it is larger than the limit of {size}")
    if (decoded := decode(data)) is None:
        raise ValueError("it is not UTF-8 text")
    return decoded.text


def existing(name: str, value: FilePath | InputFile) -> InputFile:
    """The file on disk that an option names."""
    if isinstance(value, InputFile):
        return value
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be the path of a file, not {type(value).__name__}")
    if not os.path.isfile(value):  # noqa: PTH113 - Path's own raises for a name that is too long
        if _URL.match(os.fspath(value)):
            raise ValueError(f"the {name} {value!s:.200} is a URL, and nothing is ever fetched")
        raise FileNotFoundError(f"the {name} file does not exist: {os.fspath(value):.1000}")
    return InputFile(Path(value))


def input_file(name: str, value: FileSource | InputFile, limit: int) -> InputFile:
    """From a path; or from bytes, a binary file or a `data:` URI of at most `limit` bytes."""
    if isinstance(value, bytes | bytearray | memoryview):
        label, content = "given as bytes", bytes(value)
    elif isinstance(value, str) and (header := _DATA_URI.match(value)):
        try:
            label, content = "given as a data: URI", base64.b64decode(value[header.end() :] + "==")
        except (binascii.Error, ValueError):
            raise ValueError(f"the {name} given as a data: URI is not valid base64") from None
    elif hasattr(value, "read"):
        own_name = getattr(value, "name", None)
        label = own_name if isinstance(own_name, str) else "given as a file"
        content = read_at_most(value, limit)  # type: ignore[arg-type]
    else:
        return existing(name, value)
    if len(content) > limit:
        raise ValueError(f"the {name} {label} is larger than the limit of {limit:,} bytes")
    return InputFile(Path(label), content)
