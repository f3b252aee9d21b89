"""The same cases as data, for other languages. docs/reference/testing.md describes them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ..curves.ease import Ease
from ..holds.holds import Holds
from .cases import awkward_cuts, ratios_along, ratios_within_a_cut
from .leeway import leeway

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from .._arrays import Floats

VERSION = 1

_WINDOW = (10.0, 14.0)
_HEIGHTS = ((11, 13), (9, 13), (11, 15), (-1e7, 1e7), (10, 14))  # whole, cut, and on the borders


def _right_values(ease: Ease, m: float, n: float, x: Floats, dtype: DTypeLike) -> dict[str, object]:
    exact, low, high = leeway(ease, np.array(m), np.array(n), x, dtype)
    return {
        "value": exact.tolist(),
        "low": low.min(axis=0).tolist(),
        "high": high.max(axis=0).tolist(),
    }


def _records() -> list[dict[str, object]]:
    """Holds with the slots 0 on the left and 1 on the right, on the default grid."""
    y1, y2 = np.transpose(_HEIGHTS)
    lanes = {"left1": -1.5, "left2": 8.0625, "right1": 2.0, "right2": 12.0}
    holds = Holds(y1=y1, y2=y2, **lanes, left_ease="in_quad", right_ease="linear")
    packed, wide = holds.pack(*_WINDOW), holds.pack_wide(*_WINDOW)
    return [
        {"y1": low, "y2": high, **lanes, "packed": four, "wide": ten}
        for (low, high), four, ten in zip(
            _HEIGHTS, packed.data.tolist(), wide.data.tolist(), strict=True
        )
    ]


def _cases(ease: Ease, dtype: DTypeLike) -> dict[str, object]:
    t, x = ratios_along(ease, dtype), ratios_within_a_cut(dtype)
    cuts = awkward_cuts(ease, dtype=dtype).tolist()
    return {
        "ease": ease.spec,
        "curve": {"t": t.tolist(), **_right_values(ease, 0, 1, t, dtype)},
        "pieces": [{"m": m, "n": n, **_right_values(ease, m, n, x, dtype)} for m, n in cuts],
    }


def vectors(eases: Iterable[Ease], dtype: DTypeLike) -> dict[str, object]:
    """The cases of `assert_same_curve` and `assert_split` for some easings, and some records."""
    return {
        "version": VERSION,
        "dtype": np.dtype(dtype).name,
        "x": ratios_within_a_cut(dtype).tolist(),
        "easings": [_cases(curve, dtype) for curve in eases],
        "records": {"window": _WINDOW, "holds": _records()},
    }
