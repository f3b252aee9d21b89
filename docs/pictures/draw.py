"""Redraws the manual's pictures."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

import holdcurve as hc

HERE = Path(__file__).parent
GREEN, VIOLET, RED, GREY = "#12a370", "#5b48d8", "#d8434f", "#9a9db0"

# Each label, the pixel that it points at, and the pixel at which it stands.
SHEET_LABELS = [
    ("A slide, with a tick", (462, 265), (250, 265)),
    ("A bar's number", (324, 386), (250, 386)),
    ("A damage note: avoid it", (496, 451), (250, 451)),
    ("A trace: just touch it", (372, 529), (250, 533)),
    ("Gap to the next hit", (326, 557), (250, 557)),
    ("A critical note", (454, 601), (250, 610)),
    ("Tempo, in BPM", (316, 702), (250, 685)),
    ("Beats in a bar", (318, 720), (250, 720)),
    ("A flick, and its direction", (812, 338), (1045, 338)),
    ("A skill marker", (982, 410), (1045, 410)),
    ("A guide", (880, 575), (1045, 560)),
    ("Scroll speed", (993, 606), (1045, 606)),
    ("From the column before", (790, 688), (1045, 688)),
    ("Time and combo so far", (958, 739), (1045, 735)),
]


def demo() -> None:
    """The README's sheet and loop."""
    chart = hc.demo_chart()
    hc.render_sheet(chart, HERE / "demo.png", spacing=0.3, bars_per_column=4)
    clip = hc.frames(chart, bars=(6, 8), size=(640, 360), fps=25, note_speed=7)
    first, *others = (Image.fromarray(frame[..., :3]) for frame in clip)
    settings = {"duration": 40, "quality": 62, "method": 6}
    first.save(HERE / "demo.webp", save_all=True, append_images=others, **settings)


def labelled_sheet() -> None:
    """One of everything that a sheet shows."""
    builder = hc.ChartBuilder(150, title="A short tour", difficulty="Expert", level="24")
    builder.tap(0, 1, 4).tap(1, 5, 8, critical=True).tap(1.5, 8, 11, direction="up_right")
    builder.tap(2, 1, 4, "trace").tap(3, 7, 10, "damage")
    builder.slide([(4, 0, 3, "in_out_sine"), hc.Point(5.5), (7, 8, 11)]).tap(7.75, 1, 4)
    builder.tempo(8, 180).metre(2, 3).speed(9, 0.5).event(12, "skill")
    builder.guide([(8, 0, 6, "out_quad"), (10.5, 7, 10)], color="purple")
    builder.tap(11, 2, 6).tap(12, 6, 10).tap(13, 2, 6, direction="up")
    image = hc.render_sheet(builder.build(), spacing=0.4, bars_per_column=2, scale=1.3)

    figure = plt.figure(figsize=(image.width / 100, image.height / 100))
    axes = figure.add_axes((0, 0, 1, 1), frameon=False)
    axes.imshow(image, interpolation="none")
    for text, target, place in SHEET_LABELS:
        is_left = place[0] < target[0]
        line = {"arrowstyle": "-", "color": GREY, "relpos": (int(is_left), 0.5)}
        look = {"color": "white", "size": 12, "ha": "right" if is_left else "left", "va": "center"}
        axes.annotate(text, target, place, arrowprops=line, **look)
    figure.savefig(HERE / "sheet.png", dpi=100)


def analysis() -> None:
    """What the calls of analysis.md find."""
    e, t = hc.ease("cocos.elastic_out", period=0.3), np.linspace(0, 1, 600)
    figure, (curve, slope, area) = plt.subplots(1, 3, figsize=(10, 2.8), layout="constrained")
    panels = {
        curve: ("e(t)", e),
        slope: ("derivative", e.derivative),
        area: ("integral", e.integral),
    }
    for axes, (title, function) in panels.items():
        axes.plot(t, function(t), color=GREEN)
        axes.set(title=title, xlabel="t")
    curve.axhline(e.bounds()[1], color=GREY, linestyle=":", label="bounds")
    curve.plot(e.solve(1.1), e(e.solve(1.1)), "o", color=VIOLET, label="solve(1.1)")
    curve.legend(loc="lower right")
    figure.savefig(HERE / "analysis.png", dpi=100)


def splits() -> None:
    """The middle of a sine, cut rightly and in two usual wrong ways."""
    f, x, m, n = hc.ease("in_out_sine"), np.linspace(0, 1, 200), 0.15, 0.85
    few = np.linspace(0, 1, 4)
    ways = {
        "Right: f(m + (n − m)x)": (f.sub(m, n)(x), GREEN),
        "Wrong: the whole easing again": (f(m) + (f(n) - f(m)) * f(x), RED),
        "Wrong: three straight pieces": (np.interp(x, few, f.sub(m, n)(few)), RED),
    }
    figure, panels = plt.subplots(1, 3, figsize=(10, 2.8), sharey=True, layout="constrained")
    for axes, (title, (values, color)) in zip(panels, ways.items(), strict=True):
        axes.plot(x, f(x), color=GREY, linewidth=5, alpha=0.4)
        axes.plot(m + (n - m) * x, values, color=color)
        axes.set(title=title, xticks=(0, m, n, 1), xticklabels=("0", "m", "n", "1"))
    figure.savefig(HERE / "split.png", dpi=100)


def scroll() -> None:
    """One slide's record at three moments."""
    builder = hc.ChartBuilder(bpm=60).speed(2, 3)
    chart = builder.slide([(1, 0, 3, "in_out_sine"), (4, 9, 12)]).build()
    figure, panels = plt.subplots(1, 3, figsize=(9, 4), sharey=True, layout="constrained")
    for panel, seconds in zip(panels, (0.0, 2.0, 3.0), strict=True):
        whole = chart.slides_at(seconds)
        packed = whole.pack(0, 4)
        panel.axhspan(0, 4, color="#eceef5")
        for holds, opacity in ((whole, 0.2), (packed.unpack(), 1)):
            y = np.linspace(holds.y1[0], holds.y2[0], 200)
            panel.fill_betweenx(y, *holds.edges(y), color=GREEN, alpha=opacity, linewidth=0)
        panel.axhline(0, color=VIOLET)
        _, _, yr1, yr2 = packed.data[0]
        title = f"{seconds:g} s: yr1 = {yr1:.3g}, yr2 = {yr2:.3g}"
        panel.set(title=title, xlabel="lane", xlim=(0, 12))
    panels[0].set_ylabel("scroll distance; the window is grey")
    figure.savefig(HERE / "scroll.png", dpi=100)


def records() -> None:
    """What the WebGL page draws."""
    with hc.Renderer(480, 600) as renderer:
        renderer.clear((0, 0, 0))
        renderer.draw(hc.demo_chart().slides_at(13.0), y=(0, 5))
        Image.fromarray(renderer.read()).convert("L").save(HERE / "records.png")


def performance() -> None:
    """The table of performance.md."""
    page = (HERE.parent / "performance.md").read_text("utf-8").replace("`", "")
    rows = re.findall(r"(?m)^\| (.*?) \|.*\| ([\d.]+)(?: to ([\d.]+))? \|$", page)
    figure, axes = plt.subplots(figsize=(9, 0.24 * len(rows) + 0.7), layout="constrained")
    for place, (_, worst, best) in enumerate(rows):
        span = np.array([worst, best or worst], float)
        axes.plot(span, [place, place], color=GREY, linewidth=3)
        axes.scatter(span, [place, place], c=np.where(span < 1, RED, GREEN), zorder=3)
    ticks = (0.25, 0.5, 1, 2, 5, 10, 20, 50)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", xlabel="times as fast as the peer: the worst case and the best")
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_yticks(range(len(rows)), [work for work, *_ in rows])
    axes.set_ylim(len(rows) - 0.3, -0.7)
    axes.minorticks_off()
    axes.grid(color="#eceef5")
    figure.savefig(HERE / "performance.png", dpi=100)


if __name__ == "__main__":
    hc.gallery().savefig(HERE / "gallery.png", dpi=90)
    for draw in (demo, labelled_sheet, analysis, splits, scroll, records, performance):
        draw()
