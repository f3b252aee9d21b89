"""Timing, and rows of the table."""

import subprocess
import sys
import time
from collections.abc import Callable

HEADER = "| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|"

Call = Callable[[], object]


def race(*calls: Call, rounds: int = 7) -> list[float]:
    """Each call's best time. They take turns, so that the machine's moods touch all alike."""

    def timed(call: Call, repeats: int) -> float:
        began = time.perf_counter()
        for _ in range(repeats):
            call()
        return (time.perf_counter() - began) / repeats

    repeats = [max(1, int(0.004 / min(timed(call, 1), timed(call, 1)))) for call in calls]
    times = [list(map(timed, calls, repeats)) for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def duration(seconds: float) -> str:
    """Three digits and a unit."""
    seconds = float(f"{seconds:.3g}")
    scale, unit = next(
        (s, u) for s, u in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")) if seconds >= s
    )
    return f"{seconds / scale:.3g} {unit}"


def row(
    work: str, ours: str, peer: str, ratio: float, target: str = "", *, met: bool = True
) -> str:
    """One line of the table."""
    return f"| {work} | {ours} | {peer} | {ratio:.2f} | {target}{'' if met else ' **missed**'} |"


def speedup(work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> str:
    """How many times faster we are."""
    goal = {"target": f"≥ {target:g}", "met": theirs / ours >= target} if target else {}
    return row(work, duration(ours), f"{peer} {duration(theirs)}", theirs / ours, **goal)


def cost(work: str, ours: float, peer: str, theirs: float, most: float) -> str:
    """How many times as long we take."""
    goal = {"target": f"≤ {most:g}", "met": ours / theirs <= most}
    return row(work, duration(ours), f"{peer} {duration(theirs)}", ours / theirs, **goal)


def python(*arguments: object) -> str:
    """Run a new interpreter, and return what it prints."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
