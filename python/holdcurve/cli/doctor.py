"""holdcurve doctor."""

import sys
from argparse import Namespace

from .. import _core
from .._extras import optional_module
from .._version import __version__
from .streams import show

_EXTRAS = {"video": "av", "plot": "matplotlib", "fit": "scipy", "dask": "distributed"}


def doctor(_: Namespace) -> int:
    """Print the renderer, the instruction set and what is missing."""
    from ..gl import context  # the other commands may not need OpenGL

    rows = {
        "holdcurve": f"{__version__} on Python {sys.version.split()[0]}, {sys.platform}",
        "instruction set": f"{_core.ISA} (this processor runs {', '.join(_core.ISAS)})",
    }
    try:
        info = context.run(lambda painter: painter.context.info)
        rows["renderer"] = f"{info['GL_RENDERER']}, OpenGL {info['GL_VERSION']}"
    except context.GLError as error:
        rows["renderer"] = f"missing: {error}"
    for extra, module in _EXTRAS.items():
        try:
            rows[extra] = f"{module} {optional_module(module, extra).__version__}"
        except ImportError as error:
            rows[extra] = f"missing: {error}"
    show("\n".join(f"{name:17}{value}" for name, value in rows.items()))
    return int(rows["renderer"].startswith("missing"))
