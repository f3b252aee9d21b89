"""Ease: one flat struct for a curve, or any piece, mirror or rescaling of one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import _core
from .._arrays import Floats
from .._checks import finite, floats, positive
from .._extras import optional_module
from . import spec
from .css import linear_function
from .identity import Fields, identity, identity_of_name
from .svg import thumbnail

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike


class Struct(NamedTuple):
    """What csrc/holdcurve.h calls hc_ease. Stored pickles name this class and its place."""

    family: int
    mode: int
    parameters: tuple[float, ...]
    m: float
    n: float
    zero: float
    one: float


class Survey(NamedTuple):
    """What csrc/holdcurve.h calls hc_survey."""

    low: float
    high: float
    head_jump: float
    tail_jump: float
    swing: float
    leap: float


class Ease(_core.Curve):
    """An easing curve, or a piece of one. Get one from `holdcurve.ease`.

    Call it with a float, or with an array as you would a ufunc. A ratio outside [0, 1] is clamped
    and NaN gives NaN. It is immutable, hashable and picklable, and equal to any other Ease that
    is the same piece of the same curve, whatever their names and however they were mirrored. It
    also equals its spec, and any name of its curve.

    >>> e = hc.ease("in_quad")
    >>> e(0.5), e(np.float32([0.25, 2.0]))
    (0.25, array([0.0625, 1.    ], dtype=float32))
    """

    __slots__ = ("_hash", "_identity", "_name", "_struct")
    _hash: int
    _identity: Fields
    _name: str
    _struct: Struct

    def __new__(cls, name: str, struct: Struct | None = None) -> Ease:
        """Wrap the C struct."""
        if not isinstance(struct, Struct):
            raise TypeError(f"get an Ease by name, as in holdcurve.ease({name!r})")
        self = super().__new__(cls, *struct)
        object.__setattr__(self, "_name", name)
        object.__setattr__(self, "_struct", struct)
        object.__setattr__(self, "_identity", identity(struct))
        object.__setattr__(self, "_hash", hash(self._identity))
        return self

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError("an Ease is immutable")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[type[Ease], tuple[str, Struct]]:
        return Ease, (self._name, self._struct)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return other == self.spec or identity_of_name(other) == self._identity
        return self._identity == other._identity if isinstance(other, Ease) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"<Ease {self}>"

    def __str__(self) -> str:
        text = self._name
        if (self.m, self.n) != (0, 1):
            text += f" from {self.m:.6g} to {self.n:.6g}"
        if (self.offset, self.scale) != (0, 1):
            text += f", times {self.scale:.6g} plus {self.offset:.6g}"
        return text

    def _repr_svg_(self) -> str:
        t = np.linspace(0, 1, 400)
        return thumbnail([(t, self(t))], str(self), filled=False, square=True)

    @property
    def name(self) -> str:
        """The name of its whole curve, which `ease(e.name, **e.parameters)` gives back."""
        return spec.name_of(self._name, self._struct)

    @property
    def parameters(self) -> dict[str, float]:
        """Its period, overshoot or rate, even if that is the default.

        >>> e = hc.ease("easeOutElastic").sub(0, 0.5)
        >>> e.name, e.parameters
        ('out_elastic', {'period': 0.3})
        """
        parameter = spec.PARAMETERS.get(name := self.name)
        return {parameter: spec.exact_value(name, parameter, self._struct)} if parameter else {}

    @property
    def spec(self) -> str:
        """Text that `holdcurve.ease` reads back as this Ease, bit for bit, in any later release.

        >>> hc.ease("out_back", overshoot=2).sub(0.25, 1 / 3).spec
        'out_back(overshoot=2.0)[0.25:0.3333333333333333]'
        """
        return spec.write(self._name, self._struct)

    @property
    def m(self) -> float:
        """The whole curve's ratio at this piece's start."""
        return self._struct.m

    @property
    def n(self) -> float:
        """The whole curve's ratio at this piece's end."""
        return self._struct.n

    @property
    def scale(self) -> float:
        """What the whole curve's value is multiplied by."""
        return 1 / (self._struct.one - self._struct.zero)

    @property
    def offset(self) -> float:
        """What is added after scaling."""
        return 0.0 - self._struct.zero * self.scale

    def _with(self, fields: Fields) -> Ease:
        return Ease(self._name, Struct(*fields))

    def _sub(self, m: float, n: float, /, **given: float) -> Ease:
        """A piece. `given` has the caller's names for its ratios."""
        try:
            return self._with(_core.sub(self, m, n))
        except (_core.Refusal, OverflowError, TypeError):
            name = next(name for name, x in given.items() if not 0 <= finite(name, x) <= 1)
            raise ValueError(f"{name} must lie in [0, 1], not {given[name]!r}") from None

    def sub(self, m: float, n: float) -> Ease:
        """The piece g(x) = self(m + (n - m) x), whose ends equal self(m) and self(n) exactly.

        m > n runs backwards, and m = n is constant.

        >>> hc.ease("in_quad").sub(0.5, 1.0)([0.0, 0.5, 1.0])
        array([0.25  , 0.5625, 1.    ])
        """
        return self._sub(m, n, m=m, n=n)

    def split(self, ratio: float) -> tuple[Ease, Ease]:
        """The pieces before and after a ratio.

        >>> hc.ease("out_sine").split(0.3)
        (<Ease out_sine from 0 to 0.3>, <Ease out_sine from 0.3 to 1>)
        """
        return self._sub(0, ratio, ratio=ratio), self._sub(ratio, 1, ratio=ratio)

    def normalized(self) -> Ease:
        """This piece rescaled to run from exactly 0 to exactly 1.

        Raises ValueError if its ends are equal, or differ by no more than rounding.

        >>> hc.ease("in_quad").sub(0.5, 1.0).normalized()([0.0, 1.0])
        array([0., 1.])
        """
        try:
            return self._with(_core.normalize(self))
        except _core.Refusal:
            raise ValueError(
                f"cannot normalize {self}: it starts and ends at the same value, "
                f"{self(0.0):.6g}, so no scale takes it from 0 to 1"
            ) from None

    def mirrored(self) -> Ease:
        """The curve 1 - self(1 - t), which turns an `in` into its `out`.

        >>> hc.ease("in_quad").mirrored() == hc.ease("out_quad")
        True
        """
        return self._with(_core.mirror(self))

    def _survey(self) -> Survey:
        return Survey(*_core.survey(self))

    def bounds(self) -> tuple[float, float]:
        """The lowest and highest value over the piece, counting both sides of a jump.

        >>> round(hc.ease("cocos.elastic_out").bounds()[1], 6)
        1.373098
        """
        survey = self._survey()
        return survey.low, survey.high

    def end_jumps(self) -> tuple[float, float]:
        """(e(0+) - e(0), e(1) - e(1-)): the steps that expo and elastic take at a quiet end.

        >>> hc.ease("in_expo").end_jumps()
        (0.0009765625, 0.0)
        """
        survey = self._survey()
        return survey.head_jump, survey.tail_jump

    def _points(self, job: Callable[[Ease, Any], Floats], number: float | Floats) -> Floats:
        try:
            return job(self, number)
        except _core.Refusal as refusal:
            status, fault = refusal.args
            if status == _core.TOO_MANY:
                raise ValueError(
                    f"{job.__name__} {fault} for {self}; use a longer period, a shorter piece or a "
                    "larger tolerance"
                ) from None
            raise ValueError(
                f"tolerance must be at least {_core.least_tolerance(self):.2g}, not {number!r}: "
                f"float64 holds {self} no more finely"
            ) from None

    def solve(self, y: float) -> Floats:
        """Every t in [0, 1] with self(t) = y, sorted.

        A root where the curve only touches y comes once, and a y that the curve jumps over has
        none there. A level stretch at y gives its two ends.

        >>> hc.ease("out_bounce").solve(0.75).round(4)
        array([0.3149, 0.5455])
        """
        return self._points(_core.solve, finite("y", y))

    def inverse(self, y: ArrayLike) -> Any:
        """The first t with self(t) = y, or NaN where there is none, for a float or an array.

        >>> hc.ease("in_quad").inverse([0.25, 2.0])
        array([0.5, nan])
        """
        t = self._points(_core.inverse, floats("y", y))
        return t if t.ndim else float(t)

    def cubics(self, tolerance: float = 1e-3) -> Floats:
        """The (n, 4, 2) control points of cubic Beziers, end to end, within `tolerance` in y.

        One that crosses a jump runs between adjacent floats.

        >>> hc.ease("out_bounce").cubics(1e-6).shape
        (4, 4, 2)
        """
        return self._points(_core.cubics, finite("tolerance", tolerance)).reshape(-1, 4, 2)

    def flatten(self, tolerance: float = 1e-3) -> tuple[Floats, Floats]:
        """(t, y) of a polyline through the curve that stays within `tolerance` of it in y.

        It crosses each jump with two points whose t are adjacent floats.

        >>> t, y = hc.ease("in_out_sine").flatten(0.01)
        >>> len(t)
        8
        """
        t, y = self._points(_core.flatten, finite("tolerance", tolerance)).T.copy()
        return t, y

    def to_css(self, tolerance: float = 1e-3) -> str:
        """A CSS `linear(...)` easing function within `tolerance` of the curve.

        >>> hc.ease("in_quad").to_css(0.1)
        'linear(0 0%, 0.35 59.4%, 1 100%)'
        """
        slack = 0.1 * positive("tolerance", tolerance)
        return linear_function(self, *self.flatten(tolerance - slack), slack=slack)

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw the curve with matplotlib, on `ax` or the current axes. `style` goes to `plot`."""
        axes: Axes = ax or optional_module("matplotlib.pyplot", "plot").gca()
        low, high = self.bounds()
        tolerance = max(2e-4 * (high - low), _core.least_tolerance(self))
        axes.plot(*self.flatten(tolerance), **{"label": str(self), **style})
        return axes
