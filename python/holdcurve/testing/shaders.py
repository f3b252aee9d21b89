"""from_glsl."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .._checks import floats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_MOST_ARGUMENTS = 4
_COMMENTS = re.compile(r"//.*|/\*(?s:.*?)\*/")


def _argument_count(source: str, name: str) -> int:
    """That of the shortest `float name(float, ...)`; or 1, and the compiler will explain."""
    lists = re.findall(rf"\bfloat\s+{name}\s*\(([^)]*)\)", _COMMENTS.sub(" ", source))
    count = min((arguments.count(",") + 1 for arguments in lists), default=1)
    if count > _MOST_ARGUMENTS:
        raise ValueError(f"{name} takes {count} arguments, and the most is {_MOST_ARGUMENTS}")
    return count


def from_glsl(source: str, name: str) -> Callable[..., Any]:
    """The function `float name(float)` of some GLSL, run through OpenGL in float32.

    It may take up to four floats, such as m, n and x. The result takes numbers, or arrays that
    broadcast. Without a #version line, the source is GLSL 3.30.

    >>> from holdcurve import testing
    >>> testing.from_glsl("float square(float t) { return t * t; }", "square")(0.5)
    0.25
    """
    from ..gl.functions import ShaderFunction  # the other checks need no OpenGL

    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError(f"name must be the name of a function, not {name!r:.60}")
    count = _argument_count(source, name)
    compiled = ShaderFunction(source.lstrip("\ufeff"), name, count)

    def function(*arguments: ArrayLike) -> Any:
        if len(arguments) != count:
            raise TypeError(f"{name} takes {count} arguments, not {len(arguments)}")
        columns = np.broadcast_arrays(*(floats("an argument", values) for values in arguments))
        results = compiled(np.stack(columns, axis=-1).reshape(-1, count)).reshape(columns[0].shape)
        return results if results.ndim else float(results)

    function.__name__ = function.__qualname__ = name
    return function
