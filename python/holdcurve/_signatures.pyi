# Written by ./run signatures, from options.py and the functions themselves.

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import IO, Any, Literal, overload

import numpy as np
from PIL.Image import Image

from holdcurve.batch.report import Report
from holdcurve.charts.chart import Chart
from holdcurve.output.video import Clip
from holdcurve.themes import Theme

@overload
def render_sheet(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: None = None,
    *,
    to: None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    scale: float = 1.0,
    spacing: float = 1.0,
    bars: tuple[int, int] | range | str | None = None,
    bars_per_column: int | None = None,
    max_pixels: int | None = None,
    footer: bool = True,
    skills: bool | Sequence[str | float | None] = False,
    highlight: Sequence[Sequence[float | str | None]] | Sequence[float | str | None] | None = None,
    lyrics: str | PathLike[str] | bytes | IO[bytes] | None = None,
    quality: int | None = None,
) -> Image:
    """Draw a whole chart in columns. It may be a Chart, a path, bytes or a binary file.

    `out` is a path or a binary file. `to`, or else the ending of its name, picks `png`, `jpg`,
    `webp` or `svg`. Without `out`, that file's bytes are returned; with neither, a Pillow image.

    >>> hc.render_sheet(hc.demo_chart(), bars=(8, 12), theme="light").size
    (1000, 2576)
    >>> hc.render_sheet(hc.demo_chart(), to="svg", title="Mine")[:4]
    b'<svg'

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        scale: the size of everything; at 1 a lane is 16 px
        spacing: stretches time alone; at 1 a second is 360 px
        bars: only from bar A up to bar B
        bars_per_column: bars in each column (default: columns of about equal height)
        max_pixels: lower the scale until the sheet has at most this many
        footer: the title, figures and legend below the columns
        skills: shade five seconds from each skill marker
        highlight: shade from one second to another, with a label and a colour
        lyrics: lines such as `12: one/two//three`
        quality: of JPEG or WebP, from 1 to 100 (default: 90 for JPEG, and no loss for WebP)
    """

@overload
def render_sheet(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: None = None,
    *,
    to: str,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    scale: float = 1.0,
    spacing: float = 1.0,
    bars: tuple[int, int] | range | str | None = None,
    bars_per_column: int | None = None,
    max_pixels: int | None = None,
    footer: bool = True,
    skills: bool | Sequence[str | float | None] = False,
    highlight: Sequence[Sequence[float | str | None]] | Sequence[float | str | None] | None = None,
    lyrics: str | PathLike[str] | bytes | IO[bytes] | None = None,
    quality: int | None = None,
) -> bytes:
    """Draw a whole chart in columns. It may be a Chart, a path, bytes or a binary file.

    `out` is a path or a binary file. `to`, or else the ending of its name, picks `png`, `jpg`,
    `webp` or `svg`. Without `out`, that file's bytes are returned; with neither, a Pillow image.

    >>> hc.render_sheet(hc.demo_chart(), bars=(8, 12), theme="light").size
    (1000, 2576)
    >>> hc.render_sheet(hc.demo_chart(), to="svg", title="Mine")[:4]
    b'<svg'

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        scale: the size of everything; at 1 a lane is 16 px
        spacing: stretches time alone; at 1 a second is 360 px
        bars: only from bar A up to bar B
        bars_per_column: bars in each column (default: columns of about equal height)
        max_pixels: lower the scale until the sheet has at most this many
        footer: the title, figures and legend below the columns
        skills: shade five seconds from each skill marker
        highlight: shade from one second to another, with a label and a colour
        lyrics: lines such as `12: one/two//three`
        quality: of JPEG or WebP, from 1 to 100 (default: 90 for JPEG, and no loss for WebP)
    """

@overload
def render_sheet(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: str | PathLike[str] | IO[bytes],
    *,
    to: str | None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    scale: float = 1.0,
    spacing: float = 1.0,
    bars: tuple[int, int] | range | str | None = None,
    bars_per_column: int | None = None,
    max_pixels: int | None = None,
    footer: bool = True,
    skills: bool | Sequence[str | float | None] = False,
    highlight: Sequence[Sequence[float | str | None]] | Sequence[float | str | None] | None = None,
    lyrics: str | PathLike[str] | bytes | IO[bytes] | None = None,
    quality: int | None = None,
) -> None:
    """Draw a whole chart in columns. It may be a Chart, a path, bytes or a binary file.

    `out` is a path or a binary file. `to`, or else the ending of its name, picks `png`, `jpg`,
    `webp` or `svg`. Without `out`, that file's bytes are returned; with neither, a Pillow image.

    >>> hc.render_sheet(hc.demo_chart(), bars=(8, 12), theme="light").size
    (1000, 2576)
    >>> hc.render_sheet(hc.demo_chart(), to="svg", title="Mine")[:4]
    b'<svg'

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        scale: the size of everything; at 1 a lane is 16 px
        spacing: stretches time alone; at 1 a second is 360 px
        bars: only from bar A up to bar B
        bars_per_column: bars in each column (default: columns of about equal height)
        max_pixels: lower the scale until the sheet has at most this many
        footer: the title, figures and legend below the columns
        skills: shade five seconds from each skill marker
        highlight: shade from one second to another, with a label and a colour
        lyrics: lines such as `12: one/two//three`
        quality: of JPEG or WebP, from 1 to 100 (default: 90 for JPEG, and no loss for WebP)
    """

@overload
def render_frame(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: None = None,
    *,
    seconds: float,
    to: None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
) -> Image:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
    """

@overload
def render_frame(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: None = None,
    *,
    seconds: float,
    to: str,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
) -> bytes:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
    """

@overload
def render_frame(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: str | PathLike[str] | IO[bytes],
    seconds: float,
    *,
    to: str | None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
) -> None:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
    """

@overload
def render_frame(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    seconds: float,
    out: None = None,
    /,
    *,
    to: None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
) -> Image:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
    """

@overload
def render_frame(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    seconds: float,
    out: None = None,
    /,
    *,
    to: str,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
) -> bytes:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
    """

@overload
def render_frame(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    seconds: float,
    out: str | PathLike[str] | IO[bytes],
    /,
    *,
    to: str | None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
) -> None:
    """Draw the stage as a player sees it, `seconds` after beat 0.

    `out` and `to` are as for `render_sheet`. The time may also come before `out`.

    >>> hc.render_frame(hc.demo_chart(), seconds=12.5, size=(640, 360)).size
    (640, 360)

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
    """

def frames(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    *,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
    fps: float | None = None,
    start: float | None = None,
    end: float | None = None,
    rate: float = 1.0,
    bars: tuple[int, int] | range | str | None = None,
) -> Iterator[np.ndarray[Any, np.dtype[np.uint8]]]:
    """The frames of a clip, one at a time, as opaque (height, width, 4) uint8 arrays.

    >>> clip = hc.frames(hc.demo_chart(), start=13, end=14, fps=4, size=(320, 180))
    >>> [frame.shape for frame in clip]
    [(180, 320, 4), (180, 320, 4), (180, 320, 4), (180, 320, 4)]

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
        fps: frames a second (default: 60, or 25 for GIF)
        start: the first second (default: 0; in a video, before all notes and music)
        end: the last second (default: after all notes and music)
        rate: the speed of play, from 0.25 to 2; music keeps its pitch
        bars: only from bar A up to bar B
    """

def render_video(
    chart: Chart | str | PathLike[str] | IO[bytes] | bytes,
    out: str | PathLike[str] | IO[bytes] | None = None,
    *,
    to: str | None = None,
    progress: bool | None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
    fps: float | None = None,
    start: float | None = None,
    end: float | None = None,
    rate: float = 1.0,
    bars: tuple[int, int] | range | str | None = None,
    quality: Literal["fast", "good", "best"] = "fast",
    audio: str | PathLike[str] | bytes | IO[bytes] | Literal[False] | None = None,
    audio_offset: float | None = None,
    hit_sounds: bool | str | PathLike[str] = True,
) -> Clip:
    """Write a clip of the chart as it plays, with its music and hit sounds.

    `out` is a path or a binary file. `to`, or else the ending of its name, picks `mp4`, `webm` or
    `gif`. Unless `out` is a path, the returned Clip has a temporary file that lasts as long as it
    does. The progress bar shows on a terminal, unless `progress` says otherwise.

    >>> hc.render_video(hc.demo_chart(), bars=(8, 9), size=(320, 180), fps=30).frames
    48

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
        fps: frames a second (default: 60, or 25 for GIF)
        start: the first second (default: 0; in a video, before all notes and music)
        end: the last second (default: after all notes and music)
        rate: the speed of play, from 0.25 to 2; music keeps its pitch
        bars: only from bar A up to bar B
        quality: slower settings give smaller, finer files
        audio: the music (default: what the chart names, if it lies in the chart's folder)
        audio_offset: the chart's time at which the music starts (default: the chart's own)
        hit_sounds: our own, or a folder of samples named tap, critical, flick, trace, tick, hold
    """

def render_batch(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    out_dir: str | PathLike[str],
    executor: Executor | None = None,
    *,
    to: str = "png",
    workers: int | None = None,
    progress: bool | None = None,
    report: str | PathLike[str] | None = None,
    metadata: Mapping[str, Mapping[str, object]]
    | Mapping[Path, Mapping[str, object]]
    | str
    | PathLike[str]
    | None = None,
    format: str | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    title: str | None = None,
    artist: str | None = None,
    difficulty: str | None = None,
    level: str | float | None = None,
    jacket: str | PathLike[str] | bytes | IO[bytes] | Image | None = None,
    theme: Theme | str | PathLike[str] = "dark",
    mirror: bool = False,
    base_bpm: float | None = None,
    font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    scale: float = 1.0,
    spacing: float = 1.0,
    bars: tuple[int, int] | range | str | None = None,
    bars_per_column: int | None = None,
    max_pixels: int | None = None,
    footer: bool = True,
    skills: bool | Sequence[str | float | None] = False,
    highlight: Sequence[Sequence[float | str | None]] | Sequence[float | str | None] | None = None,
    lyrics: str | PathLike[str] | bytes | IO[bytes] | None = None,
    quality: int | Literal["fast", "good", "best"] | None = None,
    size: tuple[int, int] | str = (1920, 1080),
    view: Literal["perspective", "flat"] = "perspective",
    note_speed: float = 10.0,
    background: str | PathLike[str] | bytes | IO[bytes] | Image | Literal[False] | None = None,
    hud: bool = True,
    fps: float | None = None,
    start: float | None = None,
    end: float | None = None,
    rate: float = 1.0,
    audio: str | PathLike[str] | bytes | IO[bytes] | Literal[False] | None = None,
    audio_offset: float | None = None,
    hit_sounds: bool | str | PathLike[str] = True,
) -> Report:
    """Render chart files, and folders of them, into a tree that mirrors theirs.

    `to` is `png`, `jpg`, `webp` or `svg` for sheets, or `mp4`, `webm` or `gif` for videos, and the
    options are those of `render_sheet` or of `render_video`. `metadata` gives single charts their
    own, as in `{"a/b.sus": {"title": "B", "jacket": "b.png"}}`, or names a JSON file that does.

    `a/b.sus` becomes `a/b.sus.png`, and each level of a collection `a/c.scp.name.png`. A chart that
    fails is reported and costs no other; one whose output is up to date is skipped. `report` names
    a file for the returned Report as JSON.

    Jobs run in `workers` processes, by default one for each core. With an `executor` they run
    there, `workers` (by default 64) at a time.

    Options:
        format: read it as this, such as usc, sus, sekai or chunithm (default: by its content)
        entry: the level to take from a collection (default: its only one; in a batch, each)
        encoding: its code page, such as cp1252 or gbk (default: UTF-8, UTF-16 or Shift-JIS)
        title: in place of the chart's own
        artist: in place of the chart's own
        difficulty: in place of the chart's own, such as Master
        level: in place of the chart's own, such as 31
        jacket: in a sheet's footer, and blurred behind the stage (default: the chart's own)
        theme: the colours and note sizes: dark, light or a TOML file
        mirror: exchange left and right
        base_bpm: the tempo that scrolls at speed 1 (default: the chart's own, if any)
        font: TrueType or OpenType fonts, tried for each character before the built-in ones
        scale: the size of everything; at 1 a lane is 16 px
        spacing: stretches time alone; at 1 a second is 360 px
        bars: only from bar A up to bar B
        bars_per_column: bars in each column (default: columns of about equal height)
        max_pixels: lower the scale until the sheet has at most this many
        footer: the title, figures and legend below the columns
        skills: shade five seconds from each skill marker
        highlight: shade from one second to another, with a label and a colour
        lyrics: lines such as `12: one/two//three`
        quality: of JPEG or WebP, from 1 to 100 (default: 90 for JPEG, and no loss for WebP);
        or slower settings give smaller, finer files
        size: width and height
        view: how the stage is seen
        note_speed: as in the game, from 1 to 12
        background: the picture behind the stage (default: the jacket, blurred and dimmed)
        hud: the title, combo and progress bar
        fps: frames a second (default: 60, or 25 for GIF)
        start: the first second (default: 0; in a video, before all notes and music)
        end: the last second (default: after all notes and music)
        rate: the speed of play, from 0.25 to 2; music keeps its pitch
        audio: the music (default: what the chart names, if it lies in the chart's folder)
        audio_offset: the chart's time at which the music starts (default: the chart's own)
        hit_sounds: our own, or a folder of samples named tap, critical, flick, trace, tick, hold
    """
