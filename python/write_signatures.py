"""Prints holdcurve/_signatures.pyi: the rendering functions, with each option as a keyword."""

import inspect
import re
import textwrap
import types
import typing
from collections.abc import Callable

import holdcurve as hc

_HEADER = "# Written by ./run signatures, from options.py and the functions themselves.\n"
_QUALIFIED = re.compile(r"\b((?:\w+\.)+)([A-Z]\w*)")  # such as os.PathLike
_PRIVATE_PARTS = re.compile(r"(\._\w+)+$")  # as in pathlib._local


def _type_text(annotation: object) -> str:
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        choices = sorted(typing.get_args(annotation), key=lambda choice: choice is types.NoneType)
        return " | ".join(map(_type_text, choices))
    return "None" if annotation is types.NoneType else inspect.formatannotation(annotation)


def _parameter_lines(parameters: list[inspect.Parameter]) -> list[str]:
    lines: list[str] = []
    for parameter in parameters:
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in lines:
            lines.append("*")
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        lines.append(f"{parameter.name}: {_type_text(parameter.annotation)}{default}")
    return lines


def _definition(function: Callable[..., object], own: list[str], returns: str) -> str:
    """With `own` first, in place of the parameters of their names."""
    parameters = _parameter_lines(list(inspect.signature(function).parameters.values()))
    replaced = {line.partition(":")[0] for line in own}
    rest = [line for line in parameters if line.partition(":")[0] not in replaced]
    lines = "".join(f"    {line},\n" for line in own + rest)
    docstring = textwrap.indent(f'"""{function.__doc__}\n"""', "    ")
    return f"def {function.__name__}(\n{lines}) -> {returns}:\n{docstring}\n"


def _plain(function: Callable[..., object]) -> str:
    return _definition(function, [], _type_text(inspect.signature(function).return_annotation))


def _overloads() -> list[str]:
    """Without `out`, an image is returned; or with `to`, bytes."""
    parameters = inspect.signature(hc.render_sheet).parameters
    chart = f"chart: {_type_text(parameters['chart'].annotation)}"
    out, no_out = "out: str | os.PathLike[str] | IO[bytes]", "out: None = None"
    kind, no_kind, image = "to: str", "to: None = None", "PIL.Image.Image"
    forms: list[tuple[Callable[..., object], list[str], str]] = [
        (hc.render_sheet, [chart, no_out, "*", no_kind], image),
        (hc.render_sheet, [chart, no_out, "*", kind], "bytes"),
        (hc.render_sheet, [chart, out], "None"),
        (hc.render_frame, [chart, no_out, "*", "seconds: float", no_kind], image),
        (hc.render_frame, [chart, no_out, "*", "seconds: float", kind], "bytes"),
        (hc.render_frame, [chart, out, "seconds: float"], "None"),
        (hc.render_frame, [chart, "seconds: float", no_out, "/", "*", no_kind], image),
        (hc.render_frame, [chart, "seconds: float", no_out, "/", "*", kind], "bytes"),
        (hc.render_frame, [chart, "seconds: float", out, "/"], "None"),
    ]
    return ["@overload\n" + _definition(*form) for form in forms]


def stub() -> str:
    """The text of the stub."""
    text = "\n".join([*_overloads(), *map(_plain, (hc.frames, hc.render_video, hc.render_batch))])
    code = re.sub(r'(?s)""".*?"""', "", text)
    imports = {"from typing import IO, Any, Literal, overload"}
    for module, name in _QUALIFIED.findall(code):
        imports.add(f"from {_PRIVATE_PARTS.sub('', module[:-1])} import {name}")
        text = text.replace(module + name, name)
    text = text.replace("numpy.", "np.")
    return "\n".join([_HEADER, "import numpy as np", *sorted(imports), "", text])


if __name__ == "__main__":
    print(stub(), end="")
