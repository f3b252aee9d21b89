"""The periods at which elastic has no jump at its quiet end."""

import math
import operator

from .._checks import positive


def elastic_period(n: int) -> float:
    """4 / (2n + 1): the n-th period, from n = 0, at which elastic does not jump.

    >>> hc.ease("cocos.elastic_out", period=hc.elastic_period(6)).end_jumps()
    (0.0, 0.0)
    """
    if operator.index(n) < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    return 4 / (2 * operator.index(n) + 1)


def nearest_elastic_period(period: float) -> float:
    """The period nearest to `period` at which elastic does not jump.

    >>> hc.nearest_elastic_period(0.3) == 4 / 13
    True
    """
    below = max(0, math.floor(min(2 / positive("period", period), 1e308) - 0.5))
    return min(elastic_period(below), elastic_period(below + 1), key=lambda p: abs(p - period))
