"""Runs a user's GLSL function on arrays, by transform feedback."""

import re

import moderngl
import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from . import context
from .painter import Painter


def _vertex_shader(source: str, name: str, count: int) -> str:
    """The source comes first, so that the compiler's line numbers are the user's."""
    has_version = re.search(r"(?m)^\s*#\s*version\b", source)
    opening = "" if has_version else "#version 330\n#line 1\n"
    arguments = ", ".join(f"hc_arguments[{place}]" for place in range(count))
    return (
        f"{opening}{source}\nin highp vec4 hc_arguments;\nout highp float hc_result;\n"
        f"void main() {{ hc_result = {name}({arguments}); }}\n"
    )


class ShaderFunction:
    """`float name(...)` of up to four floats. Raises ValueError if it does not compile."""

    def __init__(self, source: str, name: str, count: int) -> None:
        self._count = count
        try:
            context.run(lambda painter: self._compile(painter, _vertex_shader(source, name, count)))
        except moderngl.Error as error:
            log = str(error).rpartition("=\n")[2].strip()
            raise ValueError(f"the GLSL of {name} does not compile:\n{log}") from None

    def _compile(self, painter: Painter, shader: str) -> None:
        gl = painter.context
        # An ES program needs a fragment stage, even if nothing is drawn.
        is_es = re.search(r"#\s*version\s+(\d+)\s+es\b", shader)
        fragment = f"#version {is_es[1]} es\nvoid main() {{}}" if is_es else None
        program = gl.program(shader, fragment, varyings=("hc_result",))
        self._inputs, self._outputs = gl.buffer(reserve=16), gl.buffer(reserve=4)
        reads_them = "hc_arguments" in program  # a constant function does not
        self._array = gl.vertex_array(program, [(self._inputs, "4f", "hc_arguments")] * reads_them)
        self._target = painter.target(1, 1)

    def __call__(self, arguments: Floats) -> NDArray[np.float32]:
        """The result for each row of arguments."""
        rows = np.zeros((len(arguments), 4), np.float32)
        rows[:, : self._count] = arguments
        results = np.empty(len(rows), np.float32)

        def run(painter: Painter) -> None:
            self._inputs.orphan(rows.nbytes)
            self._inputs.write(rows)
            self._outputs.orphan(results.nbytes)
            with painter.context.scope(self._target):
                self._array.transform(self._outputs, moderngl.POINTS, len(rows))
            self._outputs.read_into(results)

        if len(rows):
            context.run(run)
        return results
