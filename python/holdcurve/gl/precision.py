"""Where the shader's float32 is not enough."""

import functools

import numpy as np

from .._arrays import Flags
from ..curves.ease import Ease
from ..holds.holds import Holds
from ..picture.paint import lane_ranges
from ..picture.view import View
from .records import Records
from .source import as_floats

TOLERANCE = 5e-6  # of an easing's value: 1/400 px on a hold that travels 500

_ROUNDING = 1e-7  # relative, of a few float32 operations
_STEEPEST = 5  # times its mean slope, that a piece is taken to get
_FURTHEST_PIXEL = 2.0**15  # from lane 0, at which float32 still resolves 1/256 px
_SAMPLES = (np.arange(97) + 0.382) / 97


def _error_of_values(ease: Ease) -> float:
    """The shader's steps, repeated with the C kernels that share its formulas."""
    whole = Ease("", ease._struct._replace(m=0.0, n=1.0, zero=0.0, one=1.0))
    *_, (m, n, offset, scale) = as_floats(ease)
    ratios = m + (n - m) * _SAMPLES.astype(np.float32)
    drawn = offset + scale * whole(ratios.clip(1e-30, 1 - 2**-24))
    exact = (whole(ratios.astype(np.float64)) - ease._struct.zero) * ease.scale
    return float(np.abs(drawn - exact).max())


@functools.lru_cache(4096)
def shader_error(ease: Ease) -> float:
    """About how far float32 strays from a piece, beyond what it does on the whole curve.

    Rescaling a piece magnifies the rounding of its values, and of its ratios.
    """
    if abs(ease.scale) <= 1 or ease.m == ease.n:
        return 0.0
    low, high = ease.bounds()
    narrowness = max(ease.m, ease.n) / abs(ease.n - ease.m)
    of_ratios = _ROUNDING * narrowness * min(_STEEPEST * (high - low), 1)
    with np.errstate(all="ignore"):
        of_values = np.nan_to_num(_error_of_values(ease), nan=np.inf)
    return max(of_ratios, _ROUNDING * abs(ease.offset), 1.5 * of_values)


@functools.lru_cache(16)
def are_exact(eases: tuple[Ease, ...]) -> bool:
    """Whether the shader can evaluate all these easings as exactly as the manual says."""
    return all(shader_error(ease) <= TOLERANCE for ease in eases)


def have_coarse_easings(holds: Holds) -> Flags:
    """Whether each hold has an easing that it cannot."""
    is_coarse = np.array([shader_error(ease) > TOLERANCE for ease in holds._eases])
    left, right = is_coarse[holds._slots]
    return left | right


def are_near(records: Records, view: View) -> bool:
    """Whether float32 resolves every pixel between lane 0, the view and the records."""
    furthest = max(records.furthest_lane(), abs(view.origin_lane), 1e-30)
    return furthest * abs(view.lane_width) <= _FURTHEST_PIXEL


def come_from_afar(holds: Holds, view: View, width: int) -> Flags:
    """Whether each hold may cross a picture this wide on its way from beyond that distance."""
    with np.errstate(over="ignore", invalid="ignore"):
        left, right = np.sort(view.across(np.array(lane_ranges(holds))), axis=0)
        overshoot = right - left
        misses = (right + overshoot < 0) | (left - overshoot > width)
    return (np.maximum(-left, right) > _FURTHEST_PIXEL) & ~misses
