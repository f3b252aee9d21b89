"""Exact easing curves, lossless cuts, and rhythm-game holds in four floats.

>>> import holdcurve as hc
>>> head, tail = hc.ease("in_quad").split(0.5)
>>> head(1.0), tail(0.0)
(0.25, 0.25)
"""

import importlib
from typing import TYPE_CHECKING

from ._version import __version__ as __version__
from .curves.ease import Ease as Ease
from .curves.elastic import elastic_period as elastic_period
from .curves.elastic import nearest_elastic_period as nearest_elastic_period
from .curves.names import ease as ease
from .curves.names import ease_names as ease_names
from .holds.holds import Holds as Holds
from .holds.holds import Packed as Packed

if TYPE_CHECKING:
    from .batch.run import render_batch as render_batch
    from .charts.builder import ChartBuilder as ChartBuilder
    from .charts.builder import Point as Point
    from .charts.chart import Chart as Chart
    from .charts.demo import demo_chart as demo_chart
    from .charts.notes import Direction as Direction
    from .charts.notes import Kind as Kind
    from .charts.paths import Style as Style
    from .charts.problems import ChartError as ChartError
    from .curves.gallery import gallery as gallery
    from .formats.load import load as load
    from .formats.load import loads as loads
    from .gl.context import GLError as GLError
    from .gl.export import glsl as glsl
    from .gl.renderer import Renderer as Renderer
    from .playback.frames import frames as frames
    from .playback.frames import render_frame as render_frame
    from .playback.video import render_video as render_video
    from .sheet.render import render_sheet as render_sheet

# Curve work must not pay for GL, images or video, so these names load on first use.
_LAZY = {
    "Chart": "charts.chart",
    "ChartBuilder": "charts.builder",
    "ChartError": "charts.problems",
    "Direction": "charts.notes",
    "GLError": "gl.context",
    "Kind": "charts.notes",
    "Point": "charts.builder",
    "Renderer": "gl.renderer",
    "Style": "charts.paths",
    "demo_chart": "charts.demo",
    "frames": "playback.frames",
    "gallery": "curves.gallery",
    "glsl": "gl.export",
    "load": "formats.load",
    "loads": "formats.load",
    "render_batch": "batch.run",
    "render_frame": "playback.frames",
    "render_sheet": "sheet.render",
    "render_video": "playback.video",
}

if not TYPE_CHECKING:
    __all__ = ["Ease", "Holds", "Packed", "ease", "ease_names", "elastic_period"]
    __all__ += ["nearest_elastic_period", *_LAZY]

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'holdcurve' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f".{_LAZY[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__all__)
