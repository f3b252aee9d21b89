"""Every rendering option, defined once for the Python functions and the command line.

A field's annotation is the type of its checked value. Its kind says what callers may pass.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Self

from . import limits, sheet_kinds
from . import option_kinds as kinds
from ._files import InputFile
from .sheet_kinds import Highlight
from .themes import Theme

DEFAULT_FPS, GIF_FPS = 60, 25

_TIMES = -3600, limits.MAX_SECONDS


@dataclass(frozen=True)
class Options:
    """Each field checks its own value, and knows its flag."""

    def __post_init__(self) -> None:
        for name, option in self.definitions().items():
            value = getattr(self, name)
            if value is not None or option.default is not None:
                object.__setattr__(self, name, option.check(name, value))

    @classmethod
    def definitions(cls) -> dict[str, kinds.Option]:
        """Each option, by its keyword."""
        return {each.name: each.metadata["option"] for each in fields(cls) if each.init}

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """The options from keyword arguments, where None stands for the default."""
        names = cls.definitions().keys()
        if unknown := given.keys() - names:
            raise TypeError(f"there is no option {min(unknown)!r}; there are {', '.join(names)}")
        return cls(**{name: value for name, value in given.items() if value is not None})


@dataclass(frozen=True)
class ReadOptions(Options):
    """Options for reading a chart."""

    format: str | None = kinds.word(
        "read it as this, such as usc, sus, sekai or chunithm (default: by its content)"
    )
    entry: str | None = kinds.word(
        "the level to take from a collection (default: its only one; in a batch, each)"
    )
    encoding: str | None = kinds.word(
        "its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)"
    )


@dataclass(frozen=True)
class LookOptions(Options):
    """Options of every picture."""

    title: str | None = kinds.text("in place of the chart's own")
    artist: str | None = kinds.text("in place of the chart's own")
    difficulty: str | None = kinds.text("in place of the chart's own, such as Master")
    level: str | None = kinds.text("in place of the chart's own, such as 31", str | float)
    theme: Theme = kinds.theme("the colours and note sizes: dark, light or a TOML file")
    mirror: bool = kinds.switch("exchange left and right")
    font: tuple[InputFile, ...] | None = kinds.files(
        "TrueType or OpenType fonts, tried for each character before the built-in ones"
    )
    theme_file: Path | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "theme_file", kinds.theme_path(self.theme))
        super().__post_init__()

    def _single_files(self) -> dict[str, InputFile]:
        return {name: value for name, value in vars(self).items() if isinstance(value, InputFile)}

    def files(self) -> list[InputFile]:
        """The files that are read while drawing."""
        return [*(self.font or ()), *self._single_files().values()]

    def carried(self) -> Self:
        """The same options with the content of those files, for a worker on another machine."""
        fonts = self.font and tuple(font.carried() for font in self.font)
        others = {name: file.carried() for name, file in self._single_files().items()}
        return replace(self, font=fonts, **others)  # type: ignore[arg-type]


@dataclass(frozen=True)
class PictureOptions(LookOptions, ReadOptions):
    """Options of whatever draws a chart or its file."""


@dataclass(frozen=True)
class SheetOptions(PictureOptions):
    """Options of `render_sheet`."""

    scale: float = kinds.number(1.0, "the size of everything; at 1 a lane is 16 px", 0.25, 8)
    spacing: float = kinds.number(1.0, "stretches time alone; at 1 a second is 360 px", 0.001, 100)
    bars: range | None = kinds.bars("only from bar A up to bar B")
    bars_per_column: int | None = kinds.count(
        "bars in each column (default: columns of about equal height)", limits.MAX_BARS
    )
    max_pixels: int | None = kinds.count(
        "lower the scale until the sheet has at most this many", 10**12
    )
    jacket: InputFile | None = sheet_kinds.jacket(
        "the picture in the footer (default: the chart's own)"
    )
    footer: bool = kinds.switch("the title, figures and legend below the columns", default=True)
    skills: bool | tuple[str, ...] = sheet_kinds.skills("shade five seconds from each skill marker")
    highlight: tuple[Highlight, ...] | None = sheet_kinds.highlights(
        "shade from one second to another, with a label and a colour"
    )
    lyrics: InputFile | None = sheet_kinds.lyrics("lines such as `12: one/two//three`")
    quality: int | None = kinds.count(
        "of JPEG or WebP, from 1 to 100 (default: 90 for JPEG, and no loss for WebP)", 100
    )


@dataclass(frozen=True)
class FrameOptions(PictureOptions):
    """Options of `render_frame`."""

    size: tuple[int, int] = kinds.size((1920, 1080), "width and height")
    view: str = kinds.choice("how the stage is seen", "perspective", "flat")
    note_speed: float = kinds.number(10.0, "as in the game, from 1 to 12", 1, 12)


@dataclass(frozen=True)
class ClipOptions(FrameOptions):
    """Options of `frames`."""

    fps: float | None = kinds.number(
        None, f"frames a second (default: {DEFAULT_FPS}, or {GIF_FPS} for GIF)", 1, 240
    )
    start: float | None = kinds.number(None, "the first second (default: 0)", *_TIMES, "SECONDS")
    end: float | None = kinds.number(
        None, "the last second (default: just after the last note)", *_TIMES, "SECONDS"
    )
    bars: range | None = kinds.bars("only from bar A up to bar B")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bars and (self.start, self.end) != (None, None):
            raise ValueError("give the range as bars, or as start and end, but not both")
        if self.end is not None and self.end <= (self.start or 0):
            raise ValueError(f"the range is empty: from {self.start or 0:g} s to {self.end:g} s")


@dataclass(frozen=True)
class VideoOptions(ClipOptions):
    """Options of `render_video`."""

    quality: str = kinds.choice("slower settings give smaller, finer files", "fast", "good", "best")
    audio: InputFile | None = kinds.file("the music; the chart's own offset is applied")

    def __post_init__(self) -> None:
        super().__post_init__()
        width, height = self.size
        if width % 2 or height % 2:
            raise ValueError(f"a video's size must be even both ways, not {width}x{height}")
