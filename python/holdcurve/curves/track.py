"""Track: keyframes, to which a key can be added without changing the motion."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import _core
from .._arrays import Floats, Ints, read_only
from .._checks import finite, floats
from .._extras import optional_module
from .css_linear import read_linear
from .ease import Ease
from .names import ease
from .svg import thumbnail

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike, NDArray

_VALUE, _AREA = 0, 3  # as csrc/holdcurve.h numbers them; a derivative's number is its order
_LARGEST = 1e150  # so that no area overflows
_PLOTTED = 2000  # points, beside the keys


class _Spans(NamedTuple):
    """The motion between each key and the next. Adding a key leaves the same one on both sides."""

    shapes: Floats  # a row for each: the start and end time of the whole motion, and its two values
    slots: NDArray[np.int32]
    eases: tuple[Ease, ...]

    def take(self, rows: Ints | slice) -> _Spans:
        return _Spans(self.shapes[rows], self.slots[rows], self.eases)


def _column(name: str, given: ArrayLike) -> Floats:
    values = floats(name, given)
    if not (is_fine := np.abs(values) <= _LARGEST).all():
        row = is_fine.argmin()
        raise ValueError(
            f"{name} must be finite, within ±{_LARGEST:g}, but is {values.flat[row]} at index {row}"
        )
    return values


def _slots(
    eases: str | Ease | Iterable[str | Ease], spans: int
) -> tuple[NDArray[np.int32], tuple[Ease, ...]]:
    if isinstance(eases, str | Ease):
        return np.zeros(spans, np.int32), (ease(eases),)
    try:
        slots, distinct = _core.number(eases)
    except TypeError as error:
        raise TypeError(f"eases must be a name, an Ease, or one for each span: {error}") from None
    if len(slots) != spans:
        raise ValueError(
            f"eases must be one easing, or {spans}: one for each span; not {len(slots)}"
        )
    return slots, tuple(map(ease, distinct))


class Track:
    """Values at key times, with an easing from each key to the next. It is immutable.

    `eases` is one easing for all spans, or one for each. Beyond its first and last key a track is
    flat. Two keys at one time make a jump, and the later one holds at that time.

    >>> track = hc.Track([0, 2, 3], [0, 8, 0], ["in_quad", "linear"])
    >>> cut = track.insert(1)
    >>> cut.values, cut(1.5), track(1.5)
    (array([0., 2., 8., 0.]), 4.5, 4.5)
    """

    __slots__ = ("_handle", "_spans", "_times", "_values")

    def __init__(
        self,
        times: ArrayLike,
        values: ArrayLike,
        eases: str | Ease | Iterable[str | Ease] = "linear",
    ) -> None:
        t, y = _column("times", times).copy(), _column("values", values).copy()
        if t.ndim != 1 or not len(t) or y.shape != t.shape:
            raise ValueError(
                "times and values must be two lists of one length, not of shapes "
                f"{t.shape} and {y.shape}"
            )
        if len(earlier := np.flatnonzero(np.diff(t) < 0) + 1):
            row = earlier[0]
            raise ValueError(
                f"times must be in order, but {t[row]} at index {row} follows {t[row - 1]}"
            )
        shapes = np.column_stack([t[:-1], t[1:], y[:-1], y[1:]])
        self.__setstate__((t, y, shapes, *_slots(eases, len(shapes))))

    @classmethod
    def from_css(cls, text: str) -> Track:
        """The track of a CSS `linear(...)` easing function, whose times are ratios.

        >>> hc.Track.from_css("linear(0, 0.8 25% 50%, 1)").times
        array([0.  , 0.25, 0.5 , 1.  ])
        """
        return cls(*read_linear(text))

    def __getstate__(self) -> tuple[Any, ...]:
        return (self._times, self._values, *self._spans)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._times: Floats
        self._values: Floats
        self._times, self._values, *spans = state
        self._spans, self._handle = _Spans(*spans), _core.track(*state)

    @staticmethod
    def _of(times: Floats, values: Floats, spans: _Spans) -> Track:
        track = Track.__new__(Track)
        track.__setstate__((times, values, *spans))
        return track

    @property
    def times(self) -> Floats:
        """The time of each key."""
        return read_only(self._times)

    @property
    def values(self) -> Floats:
        """The value at each key."""
        return read_only(self._values)

    def __len__(self) -> int:
        return len(self._times)

    def __repr__(self) -> str:
        return f"<Track: {len(self)} keys from {self._times[0]:g} to {self._times[-1]:g}>"

    def _at(self, quantity: int, t: ArrayLike) -> Any:
        if isinstance(t, float):
            return _core.on_track(self._handle, quantity, t)
        times = floats("t", t)
        return _core.on_track(self._handle, quantity, times if times.ndim else float(times))

    def __call__(self, t: ArrayLike) -> Any:
        """The value at a time, or at an array of times. Sorted times are quickest."""
        return self._at(_VALUE, t)

    def derivative(self, t: ArrayLike, order: int = 1) -> Any:
        """The velocity, or with order 2 the acceleration. At a key it is that of the next span."""
        if order not in (1, 2):
            raise ValueError(f"order must be 1 or 2, not {order!r}")
        return self._at(int(order), t)

    def integral(self, t: ArrayLike) -> Any:
        """The area from `times[0]` to t: a position, where the track is a speed."""
        return self._at(_AREA, t)

    def insert(self, t: ArrayLike) -> Track:
        """The same motion with a key at a time, or at each of several, where it has none yet."""
        times, values = self._times, self._values
        new = np.setdiff1d(_column("t", t), times)
        all_times = np.concatenate([times, new])
        order = all_times.argsort(kind="stable")
        all_times, all_values = all_times[order], np.concatenate([values, self(new)])[order]

        # Each span lies in an old one, or else in the level stretch before or after them all.
        before = all_times[0], times[0], values[0], values[0]
        after = times[-1], all_times[-1], values[-1], values[-1]
        shapes, slots, eases = self._spans
        padded = _Spans(
            np.vstack([before, shapes, after]), np.pad(slots, 1), eases or (ease("linear"),)
        )
        old_keys_passed = (order < len(times)).cumsum()
        return Track._of(all_times, all_values, padded.take(old_keys_passed[:-1]))

    def clip(self, start: float, stop: float) -> Track:
        """The same motion between two times, which become its first and last key."""
        if finite("start", start) > finite("stop", stop):
            raise ValueError(f"start, {start}, must not lie after stop, {stop}")
        whole = self.insert([start, stop])
        first, last = whole._times.searchsorted([start, stop], "right") - 1
        values = whole._values[first : last + 1].copy()
        values[-1] = self(stop)  # an easing may jump at its very start
        return Track._of(
            whole._times[first : last + 1], values, whole._spans.take(slice(first, last))
        )

    def _outline(self, points: int) -> tuple[Floats, Floats]:
        """Evenly spaced points, and those on both sides of each key."""
        even = np.linspace(self._times[0], self._times[-1], points)
        t = np.unique(np.concatenate([even, self._times, np.nextafter(self._times[1:], -np.inf)]))
        return t, self(t)

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw the motion and its keys with matplotlib. `style` goes to the motion's `plot`."""
        axes: Axes = ax or optional_module("matplotlib.pyplot", "plot").gca()
        (line,) = axes.plot(*self._outline(max(_PLOTTED, 32 * len(self))), **style)
        axes.plot(self._times, self._values, "o", color=line.get_color(), markersize=4)
        return axes

    def _repr_svg_(self) -> str:
        t, y = self._outline(400)
        stride = len(t) // _PLOTTED + 1
        return thumbnail([(t[::stride], y[::stride])], repr(self)[1:-1], filled=False, square=False)
