"""Redraws the manual's pictures."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

import holdcurve as hc

HERE = Path(__file__).parent

chart = hc.demo_chart()
hc.render_sheet(chart, HERE / "demo.png", spacing=0.3, bars_per_column=4)
clip = hc.frames(chart, bars=(6, 8), size=(640, 360), fps=25, note_speed=7)
first, *others = (Image.fromarray(frame[..., :3]) for frame in clip)
first.save(
    HERE / "demo.webp", save_all=True, append_images=others, duration=40, quality=62, method=6
)
hc.gallery().savefig(HERE / "gallery.png", dpi=90)

chart = hc.ChartBuilder(bpm=60).speed(2, 3).slide([(1, 0, 3, "in_out_sine"), (4, 9, 12)]).build()
figure, panels = plt.subplots(1, 3, figsize=(9, 4), sharey=True, layout="constrained")
for panel, seconds in zip(panels, (0.0, 2.0, 3.0), strict=True):
    whole = chart.slides_at(seconds)
    packed = whole.pack(0, 4)
    panel.axhspan(0, 4, color="#eceef5")
    for holds, opacity in ((whole, 0.2), (packed.unpack(), 1)):
        y = np.linspace(holds.y1[0], holds.y2[0], 200)
        panel.fill_betweenx(y, *holds.edges(y), color="#18c487", alpha=opacity, linewidth=0)
    panel.axhline(0, color="#5b48d8")
    _, _, yr1, yr2 = packed.data[0]
    panel.set(title=f"{seconds:g} s: yr1 = {yr1:.3g}, yr2 = {yr2:.3g}", xlabel="lane", xlim=(0, 12))
panels[0].set_ylabel("scroll distance; the window is grey")
figure.savefig(HERE / "scroll.png", dpi=100)
