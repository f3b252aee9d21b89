"""USC, versions 1 and 2: JSON with a list of objects."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from .._checks import finite
from ..charts.builder import ChartBuilder
from ..charts.chart import Chart
from ..charts.extent import cropped_note, is_cropped
from ..charts.games import SEKAI
from ..charts.notes import Direction, Kind
from ..charts.paths import GUIDE_COLORS, Style
from ..charts.points import Place, Point
from ..charts.problems import NO_TEMPO, TWO_TEMPOS, UNDEFINED_GROUP, ChartError, Warnings
from ..curves.names import ease
from .format import Format
from .usc_json import Object, body_of, line_of

_Choice = TypeVar("_Choice")

_EASES = {
    "linear": ease("linear"),
    "in": ease("in_quad"),
    "out": ease("out_quad"),
    "inout": ease("in_out_quad"),
    "outin": ease("out_in_quad"),
}
_DIRECTIONS = {
    "none": Direction.NONE,
    "left": Direction.UP_LEFT,
    "up": Direction.UP,
    "right": Direction.UP_RIGHT,
}
_JUDGED = {"normal": Kind.SLIDE, "trace": Kind.TRACE, "none": None}
_COLORS = {style.name.lower(): style for style in GUIDE_COLORS}
_EVENTS = {"skill": "skill", "feverChance": "fever_chance", "feverStart": "fever_start"}
_ORDER = {"start": 0, "tick": 1, "attach": 1, "end": 2}  # of connections on one beat
_GUIDE_FADES = {"dummy": "none", "fadeDummy": "out"}  # by the subType of a slide in version 1
_OPENING = re.compile(rb'\s*(\{(?!\0)|\[\s*[\[\]{"\d])')
_SUS_LINE = re.compile(rb"\n#\d{3}\w+:")


def _get(item: Object, key: str, default: object) -> Any:
    """A field that may be left out, or be null."""
    value = item.get(key)
    return default if value is None else value


def _choice(item: Object, key: str, choices: Mapping[str, _Choice], default: str) -> _Choice:
    value = _get(item, key, default)
    if not isinstance(value, str) or value.lower() not in choices:
        raise ValueError(f"{key} must be one of {', '.join(choices)}; not {value!r:.60}")
    return choices[value.lower()]


def _flag(item: Object, key: str, *, default: bool = False) -> bool:
    if (value := _get(item, key, default)) not in (True, False):
        raise ValueError(f"{key} must be true or false, not {value!r:.60}")
    return bool(value)


def _group(item: Object) -> int:
    return _get(item, "timeScaleGroup", 0)


def _place(item: Object) -> Place:
    centre = finite("lane", item["lane"]) + SEKAI.lanes / 2
    half_width = abs(finite("size", item["size"]))
    return Place(item["beat"], centre - half_width, centre + half_width)


def _direction(item: Object, kind: Kind | None) -> Direction:
    """On a trace, "none" is a flick in any direction."""
    if item.get("direction") is None:
        return Direction.NONE
    direction = _choice(item, "direction", _DIRECTIONS, "none")
    return Direction.UP if kind == Kind.TRACE and not direction else direction


def _midpoint(item: Object) -> Point:
    return Point(*_place(item), _choice(item, "ease", _EASES, "linear"), group=_group(item))


def _connection(item: Object, *, slide_is_critical: bool) -> Point:
    critical = _flag(item, "critical", default=slide_is_critical)
    type_ = item["type"].lower()
    if type_ in ("start", "end"):
        note = _choice(item, "judgeType", _JUDGED, "trace" if _flag(item, "trace") else "normal")
        direction = _direction(item, note)
    else:
        note, direction = None if item.get("critical") is None else Kind.TICK, Direction.NONE
    if type_ == "attach":
        return Point(item["beat"], note=note, critical=critical, group=_group(item))
    curve = _choice(item, "ease", _EASES, "linear")
    return Point(*_place(item), curve, note, direction, critical, _group(item))


class _Reader:
    """Adds objects to a builder, in order."""

    def __init__(self, builder: ChartBuilder) -> None:
        self.builder = builder
        self.number = 0  # of the object in hand
        self.tempos: dict[float, float] = {}
        self.warned: defaultdict[str, list[int]] = defaultdict(list)  # each warning's objects
        self._groups = 0
        self._first_users: dict[int, int] = {}  # the first object in each speed group

    def _warn(self, text: str) -> None:
        self.warned[text].append(self.number)

    def _warn_if_cropped(self, left: float | None, right: float | None) -> None:
        if is_cropped(SEKAI, left or 0, right or 0):
            self._warn(cropped_note(SEKAI))

    def _add_single(self, item: Object) -> None:
        place, group = _place(item), _group(item)
        if item["type"] == "damage":
            self.builder.tap(*place, Kind.DAMAGE, group=group)
        else:
            kind = Kind.TRACE if _flag(item, "trace") else Kind.TAP
            critical, direction = _flag(item, "critical"), _direction(item, kind)
            self.builder.tap(*place, kind, critical=critical, direction=direction, group=group)
        self._warn_if_cropped(place.left, place.right)
        self._first_users.setdefault(group, self.number)

    def _add_slide(self, item: Object) -> None:
        connections = sorted(
            item["connections"],
            key=lambda c: (finite("beat", c["beat"]), _choice(c, "type", _ORDER, "")),
        )
        types = [connection["type"].lower() for connection in connections]
        if "start" not in types or "end" not in types[types.index("start") :]:
            self._warn("skipped a slide that has no start or no end")
            return
        kept = connections[types.index("start") : len(types) - types[::-1].index("end")]
        if len(kept) < len(connections):
            self._warn("skipped a tick that lies outside its slide")
        if types.count("start") + types.count("end") > 2:
            self._warn("a slide has further starts or ends, and runs through them all")

        critical = _flag(item, "critical")
        points = [_connection(connection, slide_is_critical=critical) for connection in kept]
        if fade := _GUIDE_FADES.get(_get(item, "subType", "")):
            self._add_guide_through(points, Style.YELLOW if critical else Style.GREEN, fade)
            return
        self.builder.slide(points, Style.CRITICAL if critical else Style.SLIDE)
        self._note_groups(points)
        for point in points:
            if point.note is not None:
                self._warn_if_cropped(point.left, point.right)

    def _add_guide(self, item: Object) -> None:
        points = sorted(map(_midpoint, item["midpoints"]), key=lambda p: finite("beat", p.beat))
        if len(points) < 2:
            self._warn("skipped a guide that has fewer than two points")
            return
        color = _choice(item, "color", _COLORS, "green")
        self._add_guide_through(points, color, _get(item, "fade", "out"))

    def _add_guide_through(self, points: list[Point], color: Style, fade: str) -> None:
        self.builder.guide(points, color, fade)
        self._note_groups(points)

    def _note_groups(self, points: list[Point]) -> None:
        for point in points:
            self._first_users.setdefault(point.group, self.number)

    def warn_of_undefined_groups(self) -> None:
        """Once all objects are added. Group 0 need not be defined."""
        for group, number in self._first_users.items():
            if not 0 <= group < max(self._groups, 1):
                self.warned[UNDEFINED_GROUP].append(number)

    def add(self, item: Object) -> None:
        """Add the next object."""
        match item["type"]:
            case "bpm":
                self.builder.tempo(item["beat"], item["bpm"])
                if self.tempos.get(item["beat"], item["bpm"]) != item["bpm"]:
                    self._warn(TWO_TEMPOS)
                self.tempos[item["beat"]] = item["bpm"]
            case "timeScaleGroup":
                for change in item["changes"]:
                    self.builder.speed(change["beat"], change["timeScale"], self._groups)
                self._groups += 1
            case "timeScale":
                self.builder.speed(item["beat"], item["timeScale"])
            case "single" | "damage":
                self._add_single(item)
            case "slide":
                self._add_slide(item)
            case "guide":
                self._add_guide(item)
            case str(name) if name in _EVENTS:
                self.builder.event(item["beat"], _EVENTS[name])
            case _:
                self._warn("skipped an object of an unknown type")
        self.number += 1


def _recognises(data: bytes) -> bool:
    """It opens as JSON, and has no line that only SUS can have."""
    return bool(_OPENING.match(data)) and not _SUS_LINE.search(data)


def _read(data: bytes) -> Chart:
    body = body_of(data)
    try:
        offset = finite("offset", _get(body, "offset", 0))
    except (TypeError, ValueError) as error:
        raise ChartError(str(error)) from None
    reader = _Reader(ChartBuilder(None, SEKAI, audio_offset=0.0 - offset))
    try:
        for item in body["objects"]:
            reader.add(item)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else f"{error!s:.200}"
        line = line_of(data, reader.number)
        raise ChartError(f"object {reader.number} is not valid: {cause}", line) from None

    reader.warn_of_undefined_groups()
    warnings = Warnings()
    for text, numbers in reader.warned.items():
        warnings.add(text, line_of(data, numbers[0]), len(numbers))
    if not reader.tempos:
        warnings.add(NO_TEMPO)
    return replace(reader.builder.build(), warnings=warnings.listed())


USC = Format("usc", (".usc",), _recognises, _read, is_text=True)
