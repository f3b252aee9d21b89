"""The commands that serve engines in other languages."""

import json
from argparse import Namespace

import holdcurve as hc

from ..output.atomic import replacing
from ..output.guard import Guard
from .streams import show


def _write(text: str, out: str | None) -> None:
    if out is None:
        show(text)
        return
    with replacing(out, Guard()) as draft:
        draft.write_text(text + "\n", encoding="ascii")


def glsl(given: Namespace) -> int:
    """Print GLSL that decodes records with these easings in their slots."""
    grid = hc.LaneTable(given.lanes) if given.lanes else given.grid
    source = hc.glsl(given.names, grid) if grid else hc.glsl(given.names, wide=given.wide)
    _write(source.rstrip(), given.out)
    return 0


def vectors(given: Namespace) -> int:
    """Write test vectors of curves, cuts and records as JSON."""
    from ..testing import vectors  # the other commands have no need of it

    eases = map(hc.ease, given.names or hc.ease_names())
    cases = vectors.vectors(eases, "float32" if given.float32 else "float64")
    _write(json.dumps(cases, separators=(",", ":")), given.out)
    return 0
