"""Flattens Bezier curves of any degree whose first coordinate, time, never decreases."""

from typing import NamedTuple

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..charts.problems import ChartError

TOLERANCE = 1 / 2000  # lanes

_MAX_HALVINGS = 40


class InnerPoints(NamedTuple):
    """Points strictly inside some curves, in no order."""

    curve: Ints
    parameter: Floats
    seconds: Floats
    lane: Floats


def _halves(curves: Floats) -> tuple[Floats, Floats]:
    """The control points of each (2, points) curve's halves, by de Casteljau's rule."""
    first, second = np.empty_like(curves), np.empty_like(curves)
    for level in range(curves.shape[-1]):
        first[..., level], second[..., -1 - level] = curves[..., 0], curves[..., -1]
        curves = (curves[..., :-1] + curves[..., 1:]) / 2
    return first, second


def _are_bent(pieces: Floats) -> Flags:
    """A curve stays within the hull of its control points, so it is flat once they are."""
    time, lane = (pieces - pieces[..., :1]).transpose(1, 0, 2)
    duration, travel = time[:, -1:], lane[:, -1:]
    return (np.abs(lane * duration - travel * time) > TOLERANCE * duration).any(axis=1)


def flatten(seconds: Floats, lanes: Floats, room: int) -> InnerPoints:
    """The corners of polylines within TOLERANCE of curves, given by rows of control points."""
    pieces = np.stack([seconds, lanes], axis=1)
    curve, start = np.arange(len(pieces)), np.zeros(len(pieces))  # each piece's, and its parameter
    cost = 1 + pieces.shape[-1] // 8  # a piece of high degree is slow to halve
    found = []
    for halving in range(1, _MAX_HALVINGS):
        is_bent = _are_bent(pieces)
        room -= cost * int(np.count_nonzero(is_bent))
        if room < 0:
            raise ChartError("the Bezier slides flatten to more points than the limit")
        first, second = _halves(pieces[is_bent])
        curve, start = curve[is_bent], start[is_bent]
        middle = start + 0.5**halving
        found.append(InnerPoints(curve, middle, second[:, 0, 0], second[:, 1, 0]))
        if not len(curve):
            break
        pieces = np.concatenate([first, second])
        curve, start = np.tile(curve, 2), np.append(start, middle)
    return InnerPoints._make(map(np.concatenate, zip(*found, strict=True)))
