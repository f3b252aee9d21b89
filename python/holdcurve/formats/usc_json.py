"""The JSON around a USC chart: its limits, its envelope, and where its objects lie."""

import json
import re
from typing import Any, TypeAlias

import numpy as np

from .. import limits
from ..charts.problems import ChartError

Object: TypeAlias = dict[str, Any]  # as JSON has it

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_OBJECTS = re.compile(r'"objects"\s*:\s*\[\s*')
_COMMA = re.compile(r"\s*,\s*")


def _depth(data: bytes) -> int:
    """How deeply the brackets outside strings nest."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    is_quote = marks == ord('"')
    is_in_string = np.logical_xor.accumulate(is_quote)
    brackets = marks[~is_quote & ~is_in_string]
    opens = (brackets == ord("[")) | (brackets == ord("{"))
    return int(np.where(opens, 1, -1).cumsum().max(initial=0))


def _parse(data: bytes) -> object:
    """The document, unless it would take the parser too long, or too deep."""
    if sum(map(data.count, b",[{")) > limits.MAX_JSON_VALUES:
        raise ChartError(f"the JSON has more than the limit of {limits.MAX_JSON_VALUES:,} values")
    if _depth(data) > limits.MAX_JSON_DEPTH:
        raise ChartError(f"the JSON nests deeper than the limit of {limits.MAX_JSON_DEPTH} levels")
    try:
        return json.loads(data.decode())
    except json.JSONDecodeError as error:
        cause = re.sub("( starting)? at$", "", error.msg)
        raise ChartError(f"the JSON is broken: {cause}", error.lineno) from None
    except ValueError:
        raise ChartError("the JSON is broken: a number is too long") from None


def body_of(data: bytes) -> Object:
    """The `usc` member of the document."""
    match _parse(data):
        case {"usc": {"objects": list()} as body, **others}:
            if others.get("version") not in (None, 1, 2):
                raise ChartError(f"USC version {others['version']!r:.20} is not 1 or 2")
            return dict(body)
    raise ChartError(
        'this is JSON, but not USC: it has no "usc" with a list of "objects". Nor has it the '
        '"entities" of a Sonolus level, or the "NoteList" of the game\'s charts'
    )


def line_of(data: bytes, number: int) -> int | None:
    """The line on which an object of the list starts."""
    text, decoder = data.decode(), json.JSONDecoder()
    found = _OBJECTS.search(text)
    try:
        for _ in range(number):
            found = found and _COMMA.match(text, decoder.raw_decode(text, found.end())[1])
    except ValueError:  # that was some other list of the same name
        return None
    return text.count("\n", 0, found.end()) + 1 if found else None
