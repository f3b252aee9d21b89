"""JSON straight into typed records, by msgspec, with errors that say where."""

import re
from typing import TypeVar

import msgspec

from .. import limits
from ..charts.problems import ChartError

_Document = TypeVar("_Document")


def parse(data: bytes, decoder: msgspec.json.Decoder[_Document]) -> _Document:
    """The document. Whatever its type does not name is skipped, and takes no memory."""
    could_be_too_many = len(data) > 2 * limits.MAX_JSON_VALUES
    if could_be_too_many and data.count(b"{") > limits.MAX_JSON_VALUES:
        raise ChartError(f"the JSON has more than the limit of {limits.MAX_JSON_VALUES:,} values")
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        raise ChartError(f"the JSON is not valid: {error!s:.200}") from None
    except msgspec.DecodeError as error:
        found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
        cause, offset = (found[1], int(found[2])) if found else ("it is cut short", len(data))
        raise ChartError(f"the JSON is broken: {cause}", data.count(b"\n", 0, offset) + 1) from None
    except RecursionError:
        raise ChartError("the JSON nests too deeply") from None
    except UnicodeDecodeError:
        raise ChartError("the JSON is not UTF-8") from None
