"""Theme: every colour and note size."""

import dataclasses
import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from ._checks import finite, nearest

FILE_VERSION = 1

Color: TypeAlias = str  # "#rrggbb"
Rgb: TypeAlias = tuple[float, float, float]

_LARGEST_SIZE = 8


@functools.lru_cache(256)
def rgb(color: Color) -> Rgb:
    """A colour's red, green and blue, from 0 to 1."""
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


class NoteColors(NamedTuple):
    """The inside of a note, and its border."""

    fill: Color
    rim: Color


class BodyColor(NamedTuple):
    """The ribbon of a slide or guide."""

    color: Color
    opacity: float


def color_of(name: str, value: object) -> Color:
    """From "#rrggbb", "#rgb", or three numbers from 0 to 1."""
    if isinstance(value, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value):
        digits = value[1:].lower()
        return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    if isinstance(value, tuple | list) and len(value) == 3:
        return "#" + bytes(round(255 * _number(name, part, 1)) for part in value).hex()
    raise ValueError(f'{name} must be a colour such as "#4477ff", not {value!r:.60}')


def _number(name: str, value: object, largest: float) -> float:
    if not 0 <= (number := finite(name, value)) <= largest or isinstance(value, bool):
        raise ValueError(f"{name} must lie between 0 and {largest}, not {value!r}")
    return number


def _checked(name: str, value: object, default: object) -> object:
    """A field's value, in the form of its default."""
    if isinstance(default, str):
        return color_of(name, value)
    if not isinstance(default, NoteColors | BodyColor):
        return _number(name, value, 1 if name.endswith("opacity") else _LARGEST_SIZE)
    if not isinstance(value, tuple | list) or len(value) != len(default):
        parts = " and ".join(default._fields)
        raise ValueError(f"{name} must have {parts}, as in {_toml(default)}; not {value!r:.60}")
    names = (f"{name}.{part}" for part in default._fields)
    return type(default)._make(map(_checked, names, value, default))


def _merged(name: str, old: object, new: object) -> object:
    """A dict changes only the parts that it names."""
    if not isinstance(old, NoteColors | BodyColor) or not isinstance(new, Mapping):
        return new
    if unknown := new.keys() - old._fields:
        raise ValueError(f"{name} has {' and '.join(old._fields)}, but no {unknown.pop()!r:.60}")
    return old._replace(**new)


def _toml(value: object) -> str:
    if isinstance(value, NoteColors | BodyColor):
        parts = (f"{name} = {_toml(part)}" for name, part in value._asdict().items())
        return f"{{ {', '.join(parts)} }}"
    return f'"{value}"' if isinstance(value, str) else repr(value)


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Every colour and note size of a picture. The defaults are those of the dark theme.

    >>> theme = hc.Theme.named("light").replace(background="#fff", tap={"rim": "#0000aa"})
    >>> theme.background, theme.tap
    ('#ffffff', NoteColors(fill='#8fb2ff', rim='#0000aa'))
    """

    background: Color = "#14161f"
    panel: Color = "#1f2230"  # the footer, and the stage in playback
    faint: Color = "#2e3347"  # lane and beat lines
    line: Color = "#767e9c"  # the stage's edges and bar lines
    text: Color = "#f4f6ff"
    quiet: Color = "#a9b1cc"  # secondary text
    tempo: Color = "#ffc75a"
    speed: Color = "#ff8fd0"
    accent: Color = "#9d8cff"  # metre, the density graph and the judgement line
    marker: Color = "#6fe0f0"  # the labels of skills and fever

    tap: NoteColors = NoteColors("#dce8ff", "#4477ff")
    critical: NoteColors = NoteColors("#ffe58f", "#f09a00")
    flick: NoteColors = NoteColors("#ffb8cf", "#f0306f")
    slide: NoteColors = NoteColors("#a6f7cf", "#0fae6b")
    tick: NoteColors = NoteColors("#a6f7cf", "#0fae6b")
    trace: NoteColors = NoteColors("#a6f7cf", "#0fae6b")
    damage: NoteColors = NoteColors("#2a0f47", "#b04dff")
    hold: NoteColors = NoteColors("#ffd9a8", "#f57a12")
    swipe: NoteColors = NoteColors("#3d5bff", "#bfd4ff")
    air: NoteColors = NoteColors("#b9ffa8", "#2dbe2d")
    air_down: NoteColors = NoteColors("#ffc2f7", "#db2fc7")
    action: NoteColors = NoteColors("#b9ffa8", "#2dbe2d")
    chunithm_tap: NoteColors = NoteColors("#ff8a8a", "#e01e2b")
    chunithm_slide: NoteColors = NoteColors("#c9f0ff", "#1a8cf0")
    arcaea_tap: NoteColors = NoteColors("#b5f4f0", "#12a5b0")
    sky_tap: NoteColors = NoteColors("#ecdcff", "#9a5cf5")

    slide_body: BodyColor = BodyColor("#74f5c2", 0.36)
    critical_body: BodyColor = BodyColor("#ffe9a0", 0.38)
    hold_body: BodyColor = BodyColor("#ffa63d", 0.42)
    damage_body: BodyColor = BodyColor("#b04dff", 0.4)
    air_action_body: BodyColor = BodyColor("#52f052", 1.0)
    chunithm_slide_body: BodyColor = BodyColor("#45b8ff", 0.38)
    arcaea_hold_body: BodyColor = BodyColor("#4fd6dc", 0.36)
    blue_arc_body: BodyColor = BodyColor("#3fa9ff", 0.92)
    red_arc_body: BodyColor = BodyColor("#ff6fb5", 0.92)
    green_arc_body: BodyColor = BodyColor("#4fe06f", 0.92)
    grey_arc_body: BodyColor = BodyColor("#b9bdcc", 0.92)
    trace_body: BodyColor = BodyColor("#b7aedb", 0.7)
    designant_body: BodyColor = BodyColor("#ff4a4a", 0.8)
    neutral_guide: BodyColor = BodyColor("#e6e8f0", 0.3)
    red_guide: BodyColor = BodyColor("#ff6b6b", 0.3)
    green_guide: BodyColor = BodyColor("#5cf099", 0.3)
    blue_guide: BodyColor = BodyColor("#6b94ff", 0.3)
    yellow_guide: BodyColor = BodyColor("#ffe066", 0.3)
    purple_guide: BodyColor = BodyColor("#d27dff", 0.3)
    cyan_guide: BodyColor = BodyColor("#5ce6f5", 0.3)
    black_guide: BodyColor = BodyColor("#000000", 0.5)
    skill: BodyColor = BodyColor("#6fc3f0", 0.16)  # the shading of a skill
    highlight: BodyColor = BodyColor("#ffc75a", 0.16)  # a highlight may have its own colour
    sync_line: BodyColor = BodyColor("#f4f6ff", 0.6)  # between notes that are hit together

    note_size: float = 1.0  # scales every note; the next seven are shares of a tap's height
    trace_height: float = 0.55
    action_height: float = 0.6
    trace_diamond_height: float = 1.35
    tick_height: float = 1.7
    arrow_height: float = 1.7
    arrow_lift: float = 1.95
    rim_width: float = 0.15
    outline_width: float = 1.0  # of a slide, in pixels on a sheet at scale 1
    centre_line_width: float = 0.125  # of a Chunithm slide, in lanes
    air_action_width: float = 0.25  # in lanes
    arc_width: float = 0.3  # in lanes, at the sky line
    sky_trace_width: float = 0.045
    low_size: float = 0.6  # of what lies in the sky at height 0, against height 1
    low_opacity: float = 0.62
    fake_opacity: float = 0.3  # of what is never judged, on a stage that dims it
    echo_opacity: float = 0.45  # of a note that belongs to a sheet's next or previous column

    # In playback. Heights and sizes are shares of a tap's height.
    note_depth: float = 0.22  # the side that shows below a note's face
    arrow_bob: float = 0.2
    sync_line_height: float = 0.07
    lane_light_height: float = 5.0
    lane_light_opacity: float = 0.4
    burst_height: float = 3.4
    spark_size: float = 0.7
    held_opacity: float = 0.8  # of the glow of a held slide
    far_fade: float = 0.1  # the share of a frame's height in which the stage fades in
    jacket_opacity: float = 0.36  # behind the stage
    jacket_blur: float = 2.5  # in hundredths of a frame's longer side

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if value is not field.default:
                object.__setattr__(self, field.name, _checked(field.name, value, field.default))

    @staticmethod
    def named(name: str) -> "Theme":
        """The theme `dark` or `light`."""
        if name not in THEMES:
            raise ValueError(f"the themes are {', '.join(THEMES)}; not {name!r:.60}")
        return THEMES[name]

    def replace(self, /, **changes: object) -> Self:
        """A copy with some fields changed. A field of two parts takes both, or a dict of some."""
        values = vars(self).copy()
        for name, value in changes.items():
            if name not in values:
                raise TypeError(f"a theme has no {name!r:.60}; {nearest(str(name), values)}")
            values[name] = _merged(name, values[name], value)
        return type(self)(**values)

    def to_toml(self) -> str:
        """The text of a file that `theme=` reads back as this theme."""
        fields = {"version": FILE_VERSION, **vars(self)}
        return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


# In both, each text colour has a contrast of 4.5:1 or better.
THEMES = {
    "dark": Theme(),
    "light": Theme(
        background="#fbfbfd",
        panel="#eceef5",
        faint="#d9dce8",
        line="#7a8099",
        text="#14161f",
        quiet="#555c75",
        tempo="#9a5400",
        speed="#b5157a",
        accent="#5b48d8",
        marker="#00687d",
        tap=NoteColors("#8fb2ff", "#1f4fd8"),
        critical=NoteColors("#ffcf40", "#bd6a00"),
        flick=NoteColors("#ff8fb4", "#d0104f"),
        slide=NoteColors("#5ce0a5", "#06804c"),
        tick=NoteColors("#5ce0a5", "#06804c"),
        trace=NoteColors("#5ce0a5", "#06804c"),
        arcaea_tap=NoteColors("#4fd3d9", "#06727d"),
        sky_tap=NoteColors("#c29cff", "#6524cc"),
        arcaea_hold_body=BodyColor("#12a5b0", 0.36),
        blue_arc_body=BodyColor("#1478e0", 0.92),
        red_arc_body=BodyColor("#e0358c", 0.92),
        green_arc_body=BodyColor("#1a9e3c", 0.92),
        grey_arc_body=BodyColor("#6b7085", 0.92),
        trace_body=BodyColor("#5c5285", 0.7),
        designant_body=BodyColor("#d91a1a", 0.8),
        sync_line=BodyColor("#14161f", 0.5),
        skill=BodyColor("#2f8fd0", 0.13),
        highlight=BodyColor("#f0a000", 0.16),
        slide_body=BodyColor("#18c487", 0.36),
        critical_body=BodyColor("#f5b01f", 0.38),
        hold_body=BodyColor("#f58a1f", 0.42),
        air_action_body=BodyColor("#1fa81f", 1.0),
        chunithm_slide_body=BodyColor("#1a8cf0", 0.38),
        neutral_guide=BodyColor("#8a8fa3", 0.3),
        red_guide=BodyColor("#e83a3a", 0.3),
        green_guide=BodyColor("#1fb862", 0.3),
        blue_guide=BodyColor("#3a66e8", 0.3),
        yellow_guide=BodyColor("#e0b000", 0.3),
        purple_guide=BodyColor("#a13ae8", 0.3),
        cyan_guide=BodyColor("#12afc4", 0.3),
    ),
}
