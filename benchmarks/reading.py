"""JSON formats beside `json.loads`, and editor saves beside the same chart's SUS.

It needs real charts: the folders beside that of `--charts`.
"""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import holdcurve as hc
from holdcurve.formats import sekai_family
from holdcurve.formats.wrapping import unwrap

from .measure import cost, race

_SMALL = 100_000  # bytes, below which a chart's fixed costs outweigh its text


def _worst(work: str, times: dict[Path, list[float]], peer: str, most: float) -> Iterator[str]:
    if times:
        path = max(times, key=lambda path: times[path][0] / times[path][1])
        ours, theirs = times[path]
        yield cost(f"{work}, worst of {len(times)}: {path.name}", ours, peer, theirs, most)


def run() -> Iterator[str]:
    """The rows."""
    if not (given := os.environ.get("HOLDCURVE_BENCHMARK_CHARTS")):
        return
    folder = Path(given)
    files = sorted(path for path in folder.parent.glob("*/*") if path.is_file())
    contents = {path: unwrap(path.read_bytes()) for path in files}
    for work, format in (
        ("Sonolus levels", sekai_family.LEVEL_DATA),
        ("Game JSON", sekai_family.GAME_JSON),
    ):
        times = {
            path: race(partial(hc.loads, data), partial(json.loads, data.decode()), rounds=5)
            for path, data in contents.items()
            if format.recognises(data)
        }
        for size, is_small in (("over", False), ("under", True)):
            some = {p: t for p, t in times.items() if (len(contents[p]) < _SMALL) == is_small}
            yield from _worst(f"{work} {size} 100 kB", some, "`json.loads`", 2.5)

    twins = {path: folder / f"{path.stem.split('-u')[0]}.sus" for path in contents}
    times = {
        path: race(partial(hc.loads, data), partial(hc.loads, twins[path].read_bytes()))
        for path, data in contents.items()
        if sekai_family.MMWS.recognises(data) and twins[path].exists()
    }
    yield from _worst("Editor saves", times, "its SUS", 1)
