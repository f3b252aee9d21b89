"""Checks a new installation with its `video` extra. Run it in an empty folder."""

import subprocess
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import av
import numpy as np
from PIL import Image

import holdcurve as hc

assert "site-packages" in hc.__file__, hc.__file__
command = Path(sysconfig.get_path("scripts"), "holdcurve")
for name in ("demo.png", "demo.svg"):
    subprocess.run([command, "demo", "-o", name], check=True)
hc.render_video(hc.demo_chart(), "demo.mp4", start=4, end=6, fps=10, size=(320, 180))

sheet = Image.open("demo.png")
assert (0xA6, 0xF7, 0xCF) in {color for _, color in sheet.getcolors(2**24)}  # a slide's note
assert ElementTree.parse("demo.svg").getroot().get("width") == str(sheet.width)
with av.open("demo.mp4") as video:
    assert video.streams.video[0].frames == 20
    assert max(np.abs(frame.to_ndarray()).max() for frame in video.decode(audio=0)) > 0.1
