"""Holds beside the same jobs in NumPy, with four easings mixed on each edge."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import holdcurve as hc

from .curves import numpy_peer
from .measure import cost, race, speedup

NAMES = ("linear", "in_quad", "out_sine", "out_elastic")
FORMULAS = [numpy_peer(name) for name in NAMES]
SIDES = ("left", "right")

Columns = dict[str, Any]


def construct(left_ease: list[str], right_ease: list[str], **given: Any) -> Columns:
    """Checked float64 copies, and a number for each easing."""
    given |= {"ratio1": 0.0, "ratio2": 1.0}
    c = {
        k: np.array(v, np.float64)
        for k, v in zip(given, np.broadcast_arrays(*given.values()), strict=True)
    }
    if not all(np.isfinite(column).all() for column in c.values()):
        raise ValueError
    number = {name: i for i, name in enumerate(NAMES)}.__getitem__
    named = zip(SIDES, (left_ease, right_ease), strict=True)
    return c | {
        side: np.fromiter(map(number, names), np.int32, len(names)) for side, names in named
    }


def ratio_at(c: Columns, y: Any) -> Any:
    """Each hold's ratio at a height."""
    return c["ratio1"] + (c["ratio2"] - c["ratio1"]) * (y - c["y1"]) / (c["y2"] - c["y1"])


def edges(c: Columns, y: Any) -> list[Any]:
    """Both edges, one easing at a time."""
    ratio, found = np.where((y < c["y1"]) | (y > c["y2"]), np.nan, ratio_at(c, y)), []
    for side in SIDES:
        eased = np.empty_like(ratio)
        for slot, formula in enumerate(FORMULAS):
            rows = np.flatnonzero(c[side] == slot)
            eased[rows] = formula(ratio[rows])
        found.append(c[side + "1"] + (c[side + "2"] - c[side + "1"]) * eased)
    return found


def split(c: Columns, y: Any) -> tuple[Columns, Columns]:
    """Heads and tails. They share the columns that do not change."""
    if not ((y >= np.minimum(c["y1"], c["y2"])) & (y <= np.maximum(c["y1"], c["y2"]))).all():
        raise ValueError
    ratio, y = ratio_at(c, y), y.copy()
    return c | {"y2": y, "ratio2": ratio}, c | {"y1": y, "ratio1": ratio}


def visible(c: Columns, bottom: float, top: float) -> tuple[Any, Columns]:
    """The rows with a body in the window, and their columns."""
    rows = np.flatnonzero(c["y1"].clip(bottom, top) != c["y2"].clip(bottom, top))
    return rows, {name: column.take(rows) for name, column in c.items()}


def clip(c: Columns, bottom: float, top: float) -> Columns:
    """The visible pieces."""
    c = visible(c, bottom, top)[1]
    y1, y2 = c["y1"].clip(bottom, top), c["y2"].clip(bottom, top)
    return c | {"y1": y1, "y2": y2, "ratio1": ratio_at(c, y1), "ratio2": ratio_at(c, y2)}


def pack(c: Columns, bottom: float, top: float) -> Any:
    """The records, with pack's refusals."""
    rows, c = visible(c, bottom, top)
    data, bad = np.empty((len(rows), 4), np.float32), c["y2"] < c["y1"]
    for i, side in enumerate(SIDES):
        a, b = (c[side + "1"] + 8) * 16, (c[side + "2"] + 8) * 16
        bad |= (a != np.rint(a).clip(0, 511)) | (b != np.rint(b).clip(0, 511)) | (c[side] > 63)
        data[:, i] = a + 512 * b + 262144 * c[side]
    for i, (y, own, border) in enumerate(
        ((c["y1"], c["ratio1"] == 0, bottom), (c["y2"], c["ratio2"] == 1, top))
    ):
        shown = (y >= bottom) & (y <= top)
        bad |= shown & ~own & (y != border)
        data[:, 2 + i] = np.where(
            shown & own, 2 + (y - bottom) / (top - bottom), ratio_at(c, border)
        )
    if bad.any():
        raise ValueError
    return data


def run() -> Iterator[str]:
    """The rows."""
    for n, label in ((100, "100"), (10**6, "10⁶")):
        rng = np.random.default_rng(n)
        y1, lanes = rng.uniform(-2, 1.5, n), rng.integers(0, 192, (4, n)) / 16
        given: Columns = dict(zip(("left1", "left2", "right1", "right2"), lanes, strict=True))
        given |= {"y1": y1, "y2": y1 + rng.uniform(0.1, 3, n)}
        for side in SIDES:
            given[f"{side}_ease"] = [*NAMES, *(NAMES[i] for i in rng.integers(0, 4, n - 4))]
        holds, c = hc.Holds(**given), construct(**given)
        y = y1 + (given["y2"] - y1) * rng.random(n)
        np.testing.assert_allclose(holds.edges(y), edges(c, y), atol=1e-12)
        np.testing.assert_array_equal(holds.pack(0, 1).data, pack(c, 0, 1))
        for work, mine, peer, target in (
            ("`Holds(...)`", partial(hc.Holds, **given), partial(construct, **given), 1),
            ("`edges`", partial(holds.edges, y), partial(edges, c, y), 4),
            ("`split`", partial(holds.split, y), partial(split, c, y), 4),
            ("`clip`", partial(holds.clip, 0, 1), partial(clip, c, 0, 1), 4),
            ("`pack`", partial(holds.pack, 0, 1), partial(pack, c, 0, 1), 8),
        ):
            a, b = race(mine, peer)
            yield speedup(f"{work}, {label} holds", a, "NumPy", b, target)
        for name, table in (("its own", np.unique(lanes)), ("512", np.arange(512) / 16 - 8)):
            a, b = race(partial(holds.pack, 0, 1, hc.LaneTable(table)), partial(holds.pack, 0, 1))
            yield cost(f"`pack` by a table of {name} lanes, {label} holds", a, "the grid", b, 1.5)
