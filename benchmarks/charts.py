"""The charts to time: real ones if a folder is given, or else generated ones of usual density."""

import math
import os
import random
from pathlib import Path

import holdcurve as hc


def generate(path: Path, bars: int, seed: int = 0) -> Path:
    """Write a SUS file with eight taps and an eased slide in each bar."""
    rng, lines = random.Random(seed), ["#BPM01: 160", "#00008: 01"]
    for bar in range(bars):
        lines += [f"#MEASUREBS {bar}"] * (bar % 1000 == 0)
        at, (start, end) = f"#{bar % 1000:03}", (f"{rng.randrange(2, 12):x}" for _ in range(2))
        lines += [
            f"{at}1{rng.randrange(2, 12):x}: {'00' * i}13{'00' * (15 - i)}" for i in range(1, 16, 2)
        ]
        lines += [f"{at}3{start}0: 13", f"{at}5{start}: 23", f"{at}3{end}0: 0023"]
    path.write_text("\n".join(lines), encoding="ascii")
    return path


def charts(scratch: Path, shortest: float) -> list[Path]:
    """Charts that last `shortest` seconds or more, in order of name."""
    if folder := os.environ.get("HOLDCURVE_BENCHMARK_CHARTS"):
        found = {path: hc.load(path) for path in sorted(Path(folder).glob("*.sus"))}
        # The peer takes a negative tempo literally, and so draws another picture.
        plain = [path for path, chart in found.items() if math.isfinite(chart.timing.bpms.max())]
        return [path for path in plain if found[path].last_note_seconds >= shortest]
    return [generate(scratch / f"generated-{bars}.sus", bars, bars) for bars in (70, 90, 130)]
