"""Exact easing curves, lossless cuts, and rhythm-game holds in four floats.

>>> import holdcurve as hc
>>> head, tail = hc.ease("in_quad").split(0.5)
>>> head(1.0), tail(0.0)
(0.25, 0.25)
"""

import importlib
import os
from typing import TYPE_CHECKING

from ._version import __version__ as __version__

# Each name loads on first use, so that curve work does not pay for GL, images or video.
_MODULES = {
    "batch.report": ("Report", "Result"),
    "batch.run": ("render_batch",),
    "charts.builder": ("ChartBuilder",),
    "charts.chart": ("Chart", "Event"),
    "charts.combo": ("Judgements",),
    "charts.demo": ("demo_chart",),
    "charts.metadata": ("Metadata",),
    "charts.notes": ("Direction", "Kind", "Notes"),
    "charts.paths": ("Paths", "Style"),
    "charts.points": ("ArcPoint", "Point"),
    "charts.problems": ("ChartError", "ChartWarning"),
    "charts.speeds": ("Speeds",),
    "charts.stage": ("Stage",),
    "charts.timing": ("Timing",),
    "curves.ease": ("Ease",),
    "curves.elastic": ("elastic_period", "nearest_elastic_period"),
    "curves.fitting": ("Fit", "fit"),
    "curves.sweep": ("evaluate",),
    "curves.track": ("Track",),
    "curves.gallery": ("gallery",),
    "curves.names": ("ease", "ease_names"),
    "formats.load": ("load", "loads"),
    "gl.context": ("GLError",),
    "gl.export": ("glsl",),
    "gl.renderer": ("Renderer",),
    "holds.holds": ("Holds", "Packed"),
    "holds.lanes": ("Grid", "LaneTable"),
    "holds.ranges": ("Span", "Window"),
    "output.frames": ("frames", "render_frame"),
    "output.notices": ("PictureWarning",),
    "output.sheet": ("render_sheet",),
    "output.video": ("Clip", "render_video"),
    "sheet_kinds": ("Highlight",),
    "themes": ("BodyColor", "NoteColors", "Theme"),
}

if TYPE_CHECKING:
    from . import testing as testing
    from ._signatures import frames as frames
    from ._signatures import render_batch as render_batch
    from ._signatures import render_frame as render_frame
    from ._signatures import render_sheet as render_sheet
    from ._signatures import render_video as render_video
    from .batch.report import Report as Report
    from .batch.report import Result as Result
    from .charts.builder import ChartBuilder as ChartBuilder
    from .charts.chart import Chart as Chart
    from .charts.chart import Event as Event
    from .charts.combo import Judgements as Judgements
    from .charts.demo import demo_chart as demo_chart
    from .charts.metadata import Metadata as Metadata
    from .charts.notes import Direction as Direction
    from .charts.notes import Kind as Kind
    from .charts.notes import Notes as Notes
    from .charts.paths import Paths as Paths
    from .charts.paths import Style as Style
    from .charts.points import ArcPoint as ArcPoint
    from .charts.points import Point as Point
    from .charts.problems import ChartError as ChartError
    from .charts.problems import ChartWarning as ChartWarning
    from .charts.speeds import Speeds as Speeds
    from .charts.stage import Stage as Stage
    from .charts.timing import Timing as Timing
    from .curves.ease import Ease as Ease
    from .curves.elastic import elastic_period as elastic_period
    from .curves.elastic import nearest_elastic_period as nearest_elastic_period
    from .curves.fitting import Fit as Fit
    from .curves.fitting import fit as fit
    from .curves.gallery import gallery as gallery
    from .curves.names import ease as ease
    from .curves.names import ease_names as ease_names
    from .curves.sweep import evaluate as evaluate
    from .curves.track import Track as Track
    from .formats.load import load as load
    from .formats.load import loads as loads
    from .gl.context import GLError as GLError
    from .gl.export import glsl as glsl
    from .gl.renderer import Renderer as Renderer
    from .holds.holds import Holds as Holds
    from .holds.holds import Packed as Packed
    from .holds.lanes import Grid as Grid
    from .holds.lanes import LaneTable as LaneTable
    from .holds.ranges import Span as Span
    from .holds.ranges import Window as Window
    from .output.notices import PictureWarning as PictureWarning
    from .output.video import Clip as Clip
    from .sheet_kinds import Highlight as Highlight
    from .themes import BodyColor as BodyColor
    from .themes import NoteColors as NoteColors
    from .themes import Theme as Theme
else:
    _MODULE_OF = {name: module for module, names in _MODULES.items() for name in names}
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name == "testing":
            return importlib.import_module(".testing", __name__)
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'holdcurve' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f".{_MODULE_OF[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__


if os.environ.get("HOLDCURVE_ISA"):  # one that this processor lacks is an ImportError, here and now
    importlib.import_module("._core", __name__)
