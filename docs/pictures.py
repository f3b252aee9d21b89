"""Redraws the manual's pictures."""

from pathlib import Path

from PIL import Image

import holdcurve as hc

HERE = Path(__file__).parent

chart = hc.demo_chart()
sheet = hc.render_sheet(chart, spacing=0.3, bars_per_column=4)
side = sheet.height // 2
both = Image.new("RGB", (sheet.width + side * 16 // 9, 2 * side))
both.paste(sheet)
for row, seconds in enumerate((9.66, 12.86)):
    frame = hc.render_frame(chart, seconds=seconds, size=(side * 16 // 9, side), note_speed=7)
    both.paste(frame, (sheet.width, row * side))
both.save(HERE / "demo.png", optimize=True)
hc.gallery().savefig(HERE / "gallery.png", dpi=90)
