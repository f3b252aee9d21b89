"""USC, versions 1 and 2: JSON with a list of objects."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from .. import limits
from .._checks import finite
from ..charts.builder import GUIDE_COLORS, ChartBuilder, Point
from ..charts.chart import Chart
from ..charts.notes import Direction, Kind
from ..charts.paths import Style
from ..charts.problems import ChartError, ChartWarning
from ..curves.names import ease

_Object = dict[str, Any]

_EASES = {
    "linear": ease("linear"),
    **{mode.replace("_", ""): ease(f"{mode}_quad") for mode in ("in", "out", "in_out", "out_in")},
}
_DIRECTIONS = {"left": Direction.UP_LEFT, "up": Direction.UP, "right": Direction.UP_RIGHT}
_JUDGED = {"normal": Kind.SLIDE, "trace": Kind.TRACE, "none": None}
_COLORS = {style.name.lower(): style for style in GUIDE_COLORS}
_EVENTS = {"skill": "skill", "feverChance": "fever_chance", "feverStart": "fever_start"}
_ORDER = {"start": 0, "tick": 1, "attach": 1, "end": 2}
_OPENING = re.compile(r'\s*(\{|\[\s*[\[\]{"\d])')
_SUS_LINE = re.compile(r"\n#\d{3}\w+:")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))


def _check_size(text: str) -> None:
    """Refuse what would take the JSON parser too long, or too deep."""
    if sum(map(text.count, ",[{")) > limits.MAX_JSON_VALUES:
        raise ChartError(f"the JSON has more than the limit of {limits.MAX_JSON_VALUES:,} values")
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    is_quote = marks == ord('"')
    brackets = marks[~is_quote & ~np.logical_xor.accumulate(is_quote)]
    opens = (brackets == ord("[")) | (brackets == ord("{"))
    if np.where(opens, 1, -1).cumsum().max(initial=0) > limits.MAX_JSON_DEPTH:
        raise ChartError(f"the JSON nests deeper than the limit of {limits.MAX_JSON_DEPTH} levels")


def _line_of(text: str, number: int) -> int | None:
    """The line on which an object of the list starts."""
    opening = re.search(r'"objects"\s*:\s*\[\s*', text)
    if opening is None:
        return None
    at, decoder, comma = opening.end(), json.JSONDecoder(), re.compile(r"\s*,\s*")
    try:
        for _ in range(number):
            at = comma.match(text, decoder.raw_decode(text, at)[1]).end()  # type: ignore[union-attr]
    except (ValueError, AttributeError):  # that was some other list of the same name
        return None
    return text.count("\n", 0, at) + 1


def _choice(item: _Object, key: str, choices: dict[str, Any], default: str) -> Any:
    value = item.get(key, default)
    if not isinstance(value, str) or value.lower() not in choices:
        raise ValueError(f"{key} must be one of {', '.join(choices)}; not {value!r:.60}")
    return choices[value.lower()]


def _flag(item: _Object, key: str, *, default: bool = False) -> bool:
    if (value := item.get(key)) not in (True, False, None):
        raise ValueError(f"{key} must be true or false, not {value!r:.60}")
    return default if value is None else bool(value)


def _place(item: _Object) -> tuple[float, float, float]:
    centre, size = finite("lane", item["lane"]) + 6, finite("size", item["size"])
    return item["beat"], centre - size, centre + size


def _direction(item: _Object, *, is_trace: bool) -> Direction:
    """On a trace, "none" is a flick in any direction."""
    if item.get("direction") is None:
        return Direction.NONE
    choices = {"none": Direction.UP if is_trace else Direction.NONE, **_DIRECTIONS}
    return Direction(_choice(item, "direction", choices, "none"))


def _joint(item: _Object, *look: Any) -> Point:
    curve = _choice(item, "ease", _EASES, "linear")
    return Point(*_place(item), curve, *look, group=item.get("timeScaleGroup", 0))  # type: ignore[misc]


def _connection(item: _Object, *, critical: bool) -> Point:
    critical = _flag(item, "critical", default=critical) or critical
    if item["type"].lower() in ("start", "end"):
        note = _choice(item, "judgeType", _JUDGED, "trace" if _flag(item, "trace") else "normal")
        return _joint(item, note, _direction(item, is_trace=note == Kind.TRACE), critical)
    tick = None if item.get("critical") is None else Kind.TICK
    if item["type"].lower() == "tick":
        return _joint(item, tick, Direction.NONE, critical)
    return Point(item["beat"], note=tick, critical=critical, group=item.get("timeScaleGroup", 0))


def _add_slide(builder: ChartBuilder, item: _Object) -> str | None:
    critical = _flag(item, "critical")
    connections = sorted(
        item["connections"],
        key=lambda c: (finite("beat", c["beat"]), _choice(c, "type", _ORDER, "")),
    )
    types = [connection["type"].lower() for connection in connections]
    if "start" not in types or "end" not in types[types.index("start") :]:
        return "skipped a slide that has no start or no end"
    kept = connections[types.index("start") : len(types) - types[::-1].index("end")]
    points = [_connection(connection, critical=critical) for connection in kept]
    if (fade := {"dummy": "none", "fadeDummy": "out"}.get(item.get("subType", ""))) is not None:
        builder.guide(points, Style.YELLOW if critical else Style.GREEN, fade)
    else:
        builder.slide(points, Style.CRITICAL if critical else Style.SLIDE)
    return "skipped a tick that lies outside its slide" if len(kept) < len(connections) else None


def _add_guide(builder: ChartBuilder, item: _Object) -> str | None:
    points = sorted(map(_joint, item["midpoints"]), key=lambda point: finite("beat", point.beat))
    if len(points) < 2:
        return "skipped a guide that has fewer than two points"
    builder.guide(points, _choice(item, "color", _COLORS, "green"), item.get("fade", "out"))
    return None


def _add(builder: ChartBuilder, item: _Object, group: int) -> str | None:
    """Add one object; a speed group takes the number `group`. Returns a warning, if any."""
    match item["type"]:
        case "bpm":
            builder.tempo(item["beat"], item["bpm"])
        case "timeScaleGroup":
            for change in item["changes"]:
                builder.speed(change["beat"], change["timeScale"], group)
        case "timeScale":
            builder.speed(item["beat"], item["timeScale"])
        case "single":
            is_trace = _flag(item, "trace")
            builder.tap(
                *_place(item),
                Kind.TRACE if is_trace else Kind.TAP,
                critical=_flag(item, "critical"),
                direction=_direction(item, is_trace=is_trace),
                group=item.get("timeScaleGroup", 0),
            )
        case "damage":
            builder.tap(*_place(item), Kind.DAMAGE, group=item.get("timeScaleGroup", 0))
        case "slide":
            return _add_slide(builder, item)
        case "guide":
            return _add_guide(builder, item)
        case str(name) if name in _EVENTS:
            builder.event(item["beat"], _EVENTS[name])
        case _:
            return "skipped an object of an unknown type"
    return None


def _body(text: str) -> _Object:
    """The `usc` member of the document."""
    _check_size(text)
    try:
        document = json.loads(text)
    except ValueError as error:
        cause = re.sub("( starting)? at$", "", getattr(error, "msg", "a number is too long"))
        raise ChartError(f"the JSON is broken: {cause}", getattr(error, "lineno", None)) from None
    body = document.get("usc") if isinstance(document, dict) else None
    if not isinstance(body, dict) or not isinstance(body.get("objects"), list):
        raise ChartError('this is JSON, but not USC: it has no "usc" with a list of "objects"')
    if document.get("version", 2) not in (1, 2):
        raise ChartError(f"USC version {document['version']!r:.20} is not 1 or 2")
    return body


def read(text: str, format: str | None) -> Chart | None:
    """The chart, or None unless the text opens as JSON and has no line that only SUS can have."""
    if not _OPENING.match(text) or (format is None and _SUS_LINE.search(text)):
        return None
    body = _body(text)
    try:
        builder = ChartBuilder(None, audio_offset=0.0 - finite("offset", body.get("offset", 0)))
    except (TypeError, ValueError) as error:
        raise ChartError(str(error)) from None

    skipped: dict[str, list[int]] = {}  # the objects of each warning
    groups = 0
    for number, item in enumerate(body["objects"]):
        try:
            if warning := _add(builder, item, groups):
                skipped.setdefault(warning, []).append(number)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else f"{error!s:.200}"
            raise ChartError(
                f"object {number} is not valid: {cause}", _line_of(text, number)
            ) from None
        groups += item["type"] == "timeScaleGroup"
    warnings = [ChartWarning(w, len(at), _line_of(text, at[0])) for w, at in skipped.items()]
    if not any(item["type"] == "bpm" for item in body["objects"]):
        warnings.append(ChartWarning("there is no tempo, so it is taken as 120"))
    return replace(builder.build(), warnings=tuple(warnings))
