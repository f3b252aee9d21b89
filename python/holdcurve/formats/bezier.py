"""Flattens Bezier curves of any degree whose first coordinate, time, never decreases."""

import numpy as np

from .._arrays import Floats, Ints
from ..charts.problems import ChartError

TOLERANCE = 1 / 2000  # lanes

_MAX_HALVINGS = 40


def _halves(curves: Floats) -> tuple[Floats, Floats]:
    """The control points of each (2, points) curve's halves, by de Casteljau's rule."""
    first, second = np.empty_like(curves), np.empty_like(curves)
    for level in range(curves.shape[-1]):
        first[..., level], second[..., -1 - level] = curves[..., 0], curves[..., -1]
        curves = (curves[..., :-1] + curves[..., 1:]) / 2
    return first, second


def flatten(seconds: Floats, lanes: Floats, room: int) -> tuple[Ints, Floats, Floats, Floats]:
    """The inner points of polylines within TOLERANCE of curves given by rows of control points.

    Returns each point's curve, parameter, time and lane, unordered. A curve stays within the hull
    of its control points, so a piece is flat once they are all near its chord.
    """
    curves = np.stack([seconds, lanes], axis=1)
    number, start = np.arange(len(curves)), np.zeros(len(curves))
    found = []
    for halving in range(1, _MAX_HALVINGS):
        time, lane = (curves - curves[..., :1]).transpose(1, 0, 2)
        duration = time[:, -1:]
        bent = (np.abs(lane * duration - lane[:, -1:] * time) > TOLERANCE * duration).any(axis=1)
        # A piece of high degree is costly to halve, so it counts for several.
        if (room := room - np.count_nonzero(bent) * (1 + curves.shape[-1] // 8)) < 0:
            raise ChartError("the Bezier slides flatten to more points than the limit")
        first, second = _halves(curves[bent])
        number, start, middle = number[bent], start[bent], start[bent] + 0.5**halving
        found.append((number, middle, *second[..., 0].T))
        if not len(number):
            break
        curves = np.concatenate([first, second])
        number, start = np.tile(number, 2), np.append(start, middle)
    number, parameter, time, lane = map(np.concatenate, zip(*found, strict=True))
    return number, parameter, time, lane
