"""NumPy at its best: a formula as a list of calls that write to buffers made beforehand."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np


class _Term(np.lib.mixins.NDArrayOperatorsMixin):
    """Records what is done to it. A temporary is used once, so its buffer takes the next result."""

    def __init__(self, array: Any, calls: list[Callable[[], Any]], *, is_temporary: bool) -> None:
        self.array, self.calls, self.is_temporary = array, calls, is_temporary

    def __array_ufunc__(self, ufunc: np.ufunc, _: str, *operands: Any) -> "_Term":
        arrays = [each.array if isinstance(each, _Term) else each for each in operands]
        result = ufunc(*arrays)
        spares = (each.array for each in operands if isinstance(each, _Term) and each.is_temporary)
        out = next((spare for spare in spares if spare.dtype == result.dtype), result)
        self.calls.append(partial(ufunc, *arrays, out))
        return _Term(out, self.calls, is_temporary=True)


def _where(condition: _Term, chosen: _Term | float, otherwise: _Term) -> _Term:
    source = chosen.array if isinstance(chosen, _Term) else chosen
    condition.calls.append(partial(np.putmask, otherwise.array, condition.array, source))
    return otherwise


def in_place(formula: str, t: Any, *, clamps: bool = True) -> Callable[[], Any]:
    """The formula at `t`. Its result is one of its buffers."""
    clamped = np.clip(t, 0, 1) if clamps else t
    calls: list[Callable[[], Any]] = [partial(t.clip, 0, 1, clamped)] * clamps
    scope = vars(np) | {"where": _where, "t": _Term(clamped, calls, is_temporary=False)}
    with np.errstate(all="ignore"):
        result = eval(formula, scope).array

    def run() -> Any:
        for call in calls:
            call()
        return result

    return run
