"""The charts to time: real ones if a folder is given, or else generated ones of usual density."""

import os
import random
from pathlib import Path

import holdcurve as hc
from holdcurve.art.extent import shown_lanes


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


def charts(scratch: Path) -> list[Path]:
    """Full-length charts that stay on the stage, in order of name."""
    if folder := os.environ.get("HOLDCURVE_BENCHMARK_CHARTS"):
        found = {path: hc.load(path) for path in sorted(Path(folder).glob("*.sus"))}
        return [
            p for p, c in found.items() if c.last_note_seconds > 100 and shown_lanes(c) == (0, 12)
        ]
    return [generate(scratch / f"generated-{bars}.sus", bars, bars) for bars in (70, 90, 130)]
