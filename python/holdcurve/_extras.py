"""The dependencies that a user may not have installed."""

import importlib
from types import ModuleType


def optional_module(name: str, extra: str) -> ModuleType:
    """Import a module that one of holdcurve's extras provides, or say how to get it."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {name.partition('.')[0]}, from holdcurve's {extra!r} extra. In "
            f'holdcurve\'s source folder, run: pip install ".[{extra}]"'
        ) from error
