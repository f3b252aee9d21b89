"""Colours."""

from typing import NamedTuple

Color = tuple[float, float, float]


def rgb(code: int) -> Color:
    """A colour from its 0xRRGGBB code."""
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


class Theme(NamedTuple):
    """The colours of all that is not a note. Each text colour has 4.5:1 contrast or better."""

    background: Color
    panel: Color  # the footer, and the stage in playback
    faint: Color  # lane and beat lines
    line: Color  # the stage's edges and bar lines
    text: Color
    quiet: Color  # secondary text
    tempo: Color
    speed: Color
    accent: Color
    is_light: bool


def _theme(*codes: int, is_light: bool) -> Theme:
    return Theme._make([*map(rgb, codes), is_light])


THEMES = {
    "dark": _theme(
        *(0x14161F, 0x1F2230, 0x2E3347, 0x767E9C, 0xF4F6FF, 0xA9B1CC, 0xFFC75A, 0xFF8FD0, 0x9D8CFF),
        is_light=False,
    ),
    "light": _theme(
        *(0xFBFBFD, 0xECEEF5, 0xD9DCE8, 0x7A8099, 0x14161F, 0x555C75, 0x9A5400, 0xB5157A, 0x5B48D8),
        is_light=True,
    ),
}
