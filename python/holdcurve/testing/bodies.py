"""assert_same_holds.

Between two neighbouring ends of holds nothing starts or stops. So in each such stretch both sides
must have as many bodies, and their edges must agree at some heights across it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._arrays import Floats, Ints, members
from ..holds.holds import Holds
from .cases import float_type
from .causes import ROUNDED
from .curves import check_atol
from .leeway import ROUNDINGS

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_FEWEST_PROBES, _FEWEST_IN_A_STRETCH = 1000, 5
_PAIRS_AT_A_TIME = 200_000  # of a stretch and a hold that crosses it
_LOSSLESS = (
    "A piece that loses nothing keeps the four lanes and the easings of its whole, and sets ratio1 "
    "and ratio2 to the share of the whole at its two ends."
)


class _Side(NamedTuple):
    """Holds, with the stretches from `first` up to `stop` that each crosses."""

    holds: Holds
    rows: Ints  # as the caller numbers them
    first: Ints
    stop: Ints

    def counts(self, stretches: int) -> Ints:
        """How many cross each stretch."""
        changes = np.bincount(self.first, minlength=stretches + 1)
        return (changes - np.bincount(self.stop, minlength=stretches + 1)).cumsum()[:-1]

    def crossing(self, stretches: Ints) -> tuple[Ints, Ints]:
        """Each of some sorted stretches with each hold that crosses it, by stretch."""
        hold, place = members(stretches.searchsorted(self.first), stretches.searchsorted(self.stop))
        order = place.argsort(kind="stable")
        return stretches[place[order]], hold[order]

    def edges(self, hold: Ints, y: Floats) -> Floats:
        """The lower and the higher edge of some holds, at a column of heights each."""
        some = self.holds._take(hold)
        return np.sort(some.edges(y.clip(*np.sort([some.y1, some.y2], axis=0))), axis=0)


class _Fault(NamedTuple):
    size: float
    times: int
    text: str


def _in_order(values: Floats, stretch: Ints) -> Ints:
    """What sorts the last axis within each stretch, whose members lie side by side."""
    return np.lexsort((values, np.broadcast_to(stretch, values.shape)))


def _sorted(values: Floats, stretch: Ints) -> Floats:
    return np.take_along_axis(values, _in_order(values, stretch), axis=-1)


class _Comparison:
    """Compares pieces with wholes of the same family alone. `families` has a number for each."""

    def __init__(
        self, both: tuple[Holds, Holds], rows: list[Ints], families: list[Ints], slack: float
    ) -> None:
        chosen = [holds._take(some) for holds, some in zip(both, rows, strict=True)]
        # NumPy orders these by family, then by height.
        ends = [
            f + 1j * np.sort([h.y1, h.y2], axis=0) for h, f in zip(chosen, families, strict=True)
        ]
        borders: NDArray[np.complex128] = np.unique(np.hstack(ends))
        self.pieces, self.whole = (
            _Side(holds, some, *borders.searchsorted(own))
            for holds, some, own in zip(chosen, rows, ends, strict=True)
        )
        self.family, self._slack = borders.real[:-1].astype(np.int64), slack
        self._low, self._high = borders.imag[:-1], borders.imag[1:]
        self._found = self.pieces.counts(len(self._low))
        self._wanted = self.whole.counts(len(self._low))
        self._matters = self._high - self._low > slack
        self.is_faulty = self._matters & (self._found != self._wanted)

    def miscounts(self) -> Iterator[str]:
        """The longest gap, overlap, and stretch that lies on no whole."""
        excess = (self._found - self._wanted) * self._matters
        is_empty = self._wanted == 0
        kinds = {
            "gap": excess < 0,
            "overlap": (excess > 0) & ~is_empty,
            "stray part": (excess > 0) & is_empty,
        }
        for name, is_one in kinds.items():
            if count := int(np.count_nonzero(is_one)):
                worst = ((self._high - self._low) * is_one).argmax()
                low, high = float(self._low[worst]), float(self._high[worst])
                yield (
                    f"{count} {name}{'s' * (count > 1)}. The longest is from y = {low!r} to "
                    f"{high!r}, where the pieces have {self._found[worst]} and the whole has "
                    f"{self._wanted[worst]} of the bodies"
                )

    def _moved_in(self, stretches: Ints, shares: Floats, atol: float) -> _Fault:
        stretch, piece = self.pieces.crossing(stretches)
        _, whole = self.whole.crossing(stretches)
        y = self._low[stretch] + (self._high - self._low)[stretch] * shares[:, None]
        actual = self.pieces.edges(piece, y)
        nearby = np.array([self.whole.edges(whole, y + way * self._slack) for way in (0, -1, 1)])
        low, high = _sorted(nearby.min(axis=0), stretch), _sorted(nearby.max(axis=0), stretch)
        order = _in_order(actual, stretch)
        actual = np.take_along_axis(actual, order, axis=-1)
        errors = np.maximum(low - actual, actual - high)
        self.is_faulty[stretch[(errors > atol).any(axis=(0, 1))]] = True

        at = side, probe, pair = np.unravel_index(errors.argmax(), errors.shape)
        exact = float(_sorted(nearby[0], stretch)[at])
        text = (
            f"the {('left', 'right')[side]} edge of piece {self.pieces.rows[piece[order[at]]]} at "
            f"y = {float(y[probe, pair])!r}\n      is {float(actual[at])!r}, but should be "
            f"{exact!r}: off by {abs(actual[at] - exact):.3g}"
        )
        return _Fault(float(errors[at]), int(np.count_nonzero(errors > atol)), text)

    def moved_edges(self, atol: float) -> Iterator[str]:
        """The worst moved edge, in the stretches that both sides cover alike."""
        stretches = np.flatnonzero(
            self._matters & (self._found == self._wanted) & (self._found > 0)
        )
        if not len(stretches):
            return
        count = max(_FEWEST_IN_A_STRETCH, _FEWEST_PROBES // len(stretches))
        shares = np.array([0.001, *(np.arange(count) + 0.382) / count, 0.999])
        batch = self._found[stretches].cumsum() // _PAIRS_AT_A_TIME
        batches = np.split(stretches, np.flatnonzero(np.diff(batch)) + 1)
        faults = [self._moved_in(some, shares, atol) for some in batches]
        if times := sum(fault.times for fault in faults):
            tried = 2 * len(shares) * self._found[stretches].sum()
            worst = max(faults)
            yield f"{times} of {tried} edges are off by more than {atol:g}.\n  Worst: {worst.text}"
            yield f"Likely cause: {ROUNDED}" if 1e-11 < worst.size < 1e-5 else _LOSSLESS


def _families(pieces: Holds, whole: Holds) -> list[Ints]:
    """A number for each set of four lanes. A lossless cut keeps those of its whole."""
    lanes = np.hstack([[h.left1, h.left2, h.right1, h.right2] for h in (pieces, whole)])
    _, numbers = np.unique(lanes.T + 0.0, axis=0, return_inverse=True)
    return np.split(numbers.ravel(), [len(pieces)])


def _as_holds(name: str, holds: Holds | Iterable[Holds]) -> Holds:
    if isinstance(holds, Holds):
        return holds
    if not isinstance(holds, Iterable):
        raise TypeError(f"{name} must be a Holds or several, not {type(holds).__name__}")
    return Holds.concatenate(holds)


def assert_same_holds(
    pieces: Holds | Iterable[Holds],
    whole: Holds | Iterable[Holds],
    atol: float = 1e-12,
    *,
    dtype: DTypeLike = np.float64,
) -> None:
    """Check that some pieces make up the same bodies: no gap, no overlap and no moved edge.

    Their order, their directions and their easings do not matter. `atol` is in lanes. Heights may
    be off by a few roundings, in `dtype`, of the largest.

    >>> from holdcurve import testing
    >>> whole = hc.Holds(y1=0, y2=4, left1=0, left2=8, right1=2, right2=10, left_ease="in_circ")
    >>> testing.assert_same_holds(whole.split(1), whole)
    """
    __tracebackhide__ = True
    both, atol = (_as_holds("pieces", pieces), _as_holds("whole", whole)), check_atol(atol)
    largest = max(np.abs([holds.y1, holds.y2]).max(initial=0) for holds in both)
    slack = ROUNDINGS * float(np.finfo(float_type(dtype)).eps) * float(largest)

    # Comparing each family by itself is quick. Only those that then differ need comparing as one.
    families = _families(*both)
    quick = _Comparison(both, [np.arange(len(holds)) for holds in both], families, slack)
    list(quick.moved_edges(atol))
    rows = [np.flatnonzero(np.isin(own, quick.family[quick.is_faulty])) for own in families]
    rest = _Comparison(both, rows, [np.zeros_like(some) for some in rows], slack)
    if faults := [*rest.miscounts(), *rest.moved_edges(atol)]:
        raise AssertionError("\n  ".join(["Not the same holds:", *faults]))
