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


THEMES = {
    "dark": Theme(
        background=rgb(0x14161F),
        panel=rgb(0x1F2230),
        faint=rgb(0x2E3347),
        line=rgb(0x767E9C),
        text=rgb(0xF4F6FF),
        quiet=rgb(0xA9B1CC),
        tempo=rgb(0xFFC75A),
        speed=rgb(0xFF8FD0),
        accent=rgb(0x9D8CFF),
        is_light=False,
    ),
    "light": Theme(
        background=rgb(0xFBFBFD),
        panel=rgb(0xECEEF5),
        faint=rgb(0xD9DCE8),
        line=rgb(0x7A8099),
        text=rgb(0x14161F),
        quiet=rgb(0x555C75),
        tempo=rgb(0x9A5400),
        speed=rgb(0xB5157A),
        accent=rgb(0x5B48D8),
        is_light=True,
    ),
}
