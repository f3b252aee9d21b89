"""What a chart says of itself."""

import numbers
from dataclasses import dataclass, field

from .._checks import finite


@dataclass(frozen=True)
class Metadata:
    """A chart's header."""

    title: str = ""
    artist: str = ""
    designer: str = ""
    difficulty: str = ""
    level: str = ""
    jacket: str = ""  # a file name, relative to the chart's folder
    audio_offset: float = 0.0  # the chart's time, in seconds, at which its music starts
    other: dict[str, str] = field(default_factory=dict)
    jacket_line: int | None = field(default=None, repr=False, compare=False)  # for a warning
    cover: bytes | None = field(default=None, repr=False)  # a jacket from within the chart's file
    music_member: str = field(default="", repr=False)  # its music's name within its collection

    def __post_init__(self) -> None:
        finite("audio_offset", self.audio_offset)
        for name in ("title", "artist", "designer", "difficulty", "level", "jacket"):
            if not isinstance(text := getattr(self, name), str | numbers.Integral):
                raise TypeError(f"{name} must be text, not {text!r}")
            object.__setattr__(self, name, str(text))

    @property
    def rating(self) -> str:
        """The difficulty and level together, as in `Master 31`."""
        return f"{self.difficulty} {self.level}".strip()
