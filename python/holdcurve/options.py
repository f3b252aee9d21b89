"""Every rendering option, defined once for the Python functions and the command line.

A field's annotation is the type of its checked value. Its kind says what callers may pass.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, Self

from . import limits, media_kinds, sheet_kinds
from . import option_kinds as kinds
from ._files import InputFile
from .sheet_kinds import Highlight
from .sounds import Sound
from .themes import Theme

DEFAULT_FPS, GIF_FPS = 60, 25


@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True, eq=False)
class LookOptions(Options):
    """Options of every picture."""

    title: str | None = kinds.text("in place of the chart's own")
    artist: str | None = kinds.text("in place of the chart's own")
    difficulty: str | None = kinds.text("in place of the chart's own, such as Master")
    level: str | None = kinds.text("in place of the chart's own, such as 31", str | float)
    jacket: InputFile | None = media_kinds.jacket(
        "in a sheet's footer, and blurred behind the stage (default: the chart's own)"
    )
    theme: Theme = kinds.theme("the colours and note sizes: dark, light or a TOML file")
    mirror: bool = kinds.switch("exchange left and right")
    base_bpm: float | None = kinds.number(
        None,
        "the tempo that scrolls at speed 1 (default: the chart's own, if any)",
        1,
        10**6,
        "BPM",
    )
    font: tuple[InputFile, ...] | None = kinds.files(
        "TrueType or OpenType fonts, tried for each character before the built-in ones"
    )
    theme_file: Path | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "theme_file", kinds.theme_path(self.theme))
        super().__post_init__()

    def _with_files(self) -> dict[str, tuple[InputFile, ...]]:
        """The options that hold one file, or several."""
        listed = {name: v if isinstance(v, tuple) else (v,) for name, v in vars(self).items()}
        return {name: v for name, v in listed.items() if v and isinstance(v[0], InputFile)}

    def files(self) -> list[InputFile]:
        """The files that are read while drawing."""
        return [file for files in self._with_files().values() for file in files]

    def carried(self) -> Self:
        """The same options with the content of those files, for a worker on another machine."""
        changes: dict[str, Any] = {}
        for name, files in self._with_files().items():
            loaded = tuple(file.carried() for file in files)
            changes[name] = loaded if isinstance(getattr(self, name), tuple) else loaded[0]
        return replace(self, **changes)


@dataclass(frozen=True, eq=False)
class PictureOptions(LookOptions, ReadOptions):
    """Options of whatever draws a chart or its file."""


@dataclass(frozen=True, eq=False)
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
    footer: bool = kinds.switch("the title, figures and legend below the columns", default=True)
    skills: bool | tuple[str, ...] = sheet_kinds.skills("shade five seconds from each skill marker")
    highlight: tuple[Highlight, ...] | None = sheet_kinds.highlights(
        "shade from one second to another, with a label and a colour"
    )
    lyrics: InputFile | None = sheet_kinds.lyrics("lines such as `12: one/two//three`")
    quality: int | None = kinds.count(
        "of JPEG or WebP, from 1 to 100 (default: 90 for JPEG, and no loss for WebP)", 100
    )

    @property
    def shows_own_jacket(self) -> bool:
        """Whether the chart's own jacket is wanted."""
        return self.footer and not self.jacket


@dataclass(frozen=True, eq=False)
class FrameOptions(PictureOptions):
    """Options of `render_frame`."""

    size: tuple[int, int] = kinds.size((1920, 1080), "width and height")
    view: str = kinds.choice("how the stage is seen", "perspective", "flat")
    note_speed: float = kinds.number(10.0, "as in the game, from 1 to 12", 1, 12)
    background: InputFile | Literal[False] | None = media_kinds.background(
        "the picture behind the stage (default: the jacket, blurred and dimmed)"
    )
    hud: bool = kinds.switch("the title, combo and progress bar", default=True)

    @property
    def shows_own_jacket(self) -> bool:
        """Whether the chart's own jacket is wanted."""
        return self.background is None and not self.jacket


@dataclass(frozen=True, eq=False)
class ClipOptions(FrameOptions):
    """Options of `frames`."""

    fps: float | None = kinds.number(
        None, f"frames a second (default: {DEFAULT_FPS}, or {GIF_FPS} for GIF)", 1, 240
    )
    start: float | None = kinds.time(
        "the first second (default: 0; in a video, before all notes and music)"
    )
    end: float | None = kinds.time("the last second (default: after all notes and music)")
    rate: float = kinds.number(
        1.0, "the speed of play, from 0.25 to 2; music keeps its pitch", 0.25, 2
    )
    bars: range | None = kinds.bars("only from bar A up to bar B")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bars and (self.start, self.end) != (None, None):
            raise ValueError("give the range as bars, or as start and end, but not both")
        if self.start is not None and self.end is not None and self.end <= self.start:
            raise ValueError(f"the range is empty: from {self.start:g} s to {self.end:g} s")


@dataclass(frozen=True, eq=False)
class VideoOptions(ClipOptions):
    """Options of `render_video`."""

    quality: str = kinds.choice("slower settings give smaller, finer files", "fast", "good", "best")
    audio: InputFile | Literal[False] | None = media_kinds.audio(
        "the music (default: what the chart names, if it lies in the chart's folder)"
    )
    audio_offset: float | None = kinds.number(
        None,
        "the chart's time at which the music starts (default: the chart's own)",
        -limits.MAX_SECONDS,
        limits.MAX_SECONDS,
        "SECONDS",
    )
    hit_sounds: bool | tuple[InputFile, ...] = media_kinds.hit_sounds(
        f"our own, or a folder of samples named {', '.join(Sound)}"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        width, height = self.size
        if width % 2 or height % 2:
            raise ValueError(f"a video's size must be even both ways, not {width}x{height}")
