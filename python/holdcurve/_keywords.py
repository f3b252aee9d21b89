"""Shows a function's `**options` as the keywords that they are.

`help` and notebooks see them at run time. Editors and mypy see them in _signatures.pyi, which
`./run signatures` writes from the same definitions.
"""

import inspect
from collections.abc import Callable
from typing import TypeVar, Union

from .option_kinds import Option
from .options import Options

_Function = TypeVar("_Function", bound=Callable[..., object])


def _either(one: Option, other: Option) -> Option:
    """One keyword that two kinds of output each take in their own way."""
    if one.accepts == other.accepts:
        return other
    accepts = Union[one.accepts, other.accepts]  # type: ignore[name-defined]  # noqa: UP007
    return one._replace(default=None, accepts=accepts, help=f"{one.help};\n    or {other.help}")


def takes(*kinds: type[Options]) -> Callable[[_Function], _Function]:
    """Put the options of these kinds into a function's signature and docstring."""
    options: dict[str, Option] = {}
    for kind in kinds:
        for name, option in kind.definitions().items():
            options[name] = _either(options.get(name, option), option)
    by_keyword = inspect.Parameter.KEYWORD_ONLY
    keywords = [
        inspect.Parameter(name, by_keyword, default=option.default, annotation=option.accepts)
        for name, option in options.items()
    ]
    meanings = "".join(f"\n    {name}: {option.help}" for name, option in options.items())

    def declare(function: _Function) -> _Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        function.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
        function.__doc__ = f"{inspect.getdoc(function)}\n\nOptions:{meanings}"
        function.__annotations__ |= {name: option.accepts for name, option in options.items()}
        del function.__annotations__["options"]
        return function

    return declare
