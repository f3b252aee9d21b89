"""The Format of Arcaea's AFF. Its reader loads only when a file is of it."""

import re

from ..charts.chart import Chart
from .format import Format

# A header of one of its own keys; or any short one, and then a statement.
_OWN_KEY = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:AudioOffset|TimingPoints?DensityFactor)\s*+:", re.IGNORECASE
)
_ANY_HEADER = re.compile(rb"(?:[^\r\n#{]{0,200}+[\r\n]++){0,20}?\s*+-\s++\w*+\s*+\(")


def _claims(start: bytes) -> bool:
    return bool(_OWN_KEY.match(start))


def _read(data: bytes) -> Chart:
    from .aff import read

    return read(data)


AFF = Format(
    "aff",
    (".aff",),
    recognises=lambda data: _claims(data) or bool(_ANY_HEADER.match(data[:8192])),
    read=_read,
    is_text=True,
    claims=_claims,
)
