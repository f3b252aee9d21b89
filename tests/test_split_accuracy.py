"""The proof of the idea: a piece is the whole curve and two ratios, so cutting loses nothing."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import holdcurve as hc
from holdcurve import testing

import reference
from support import hold

NAMES = hc.ease_names()
SMOOTH = [name for name in NAMES if not reference.vertical_tangents(name)]
every_easing = pytest.mark.parametrize("name", NAMES)
ratio = st.floats(0, 1) | st.sampled_from([0.0, 0.5, 1.0])
X = np.linspace(0, 1, 33)


@every_easing
@settings(max_examples=25)
@given(m=ratio, n=ratio)
def test_a_piece_ends_on_its_curve_bit_for_bit(name, m, n):
    f = hc.ease(name)
    g = f.sub(m, n)
    assert (g(0.0), g(1.0)) == (f(m), f(n))
    assert g(X)[[0, -1]].tolist() == f(np.array([m, n])).tolist()


@every_easing
@pytest.mark.parametrize(("m", "n"), [(0, 1), (0.37, 1), (0, 0.61), (0.9, 0.2), (0.3, 0.3)])
def test_a_piece_is_its_curve_between_its_ends(name, m, n):
    x = X[[0, 3, 11, 20, 29, 32]]
    exact = [float(reference.curve(name, m, n)(at)) for at in x]
    assert np.abs(hc.ease(name).sub(m, n)(x) - exact).max() <= 1e-14


@every_easing
def test_a_split_passes_the_checks_that_users_get(name):
    """test_testing.py holds those checks to the textbook formulas."""
    testing.assert_split(hc.ease(name).sub, name, atol=1e-14)
    whole = hold(name, y1=3, y2=10)
    cuts = np.unique(3 + 7 * testing.awkward_cuts(name))
    pieces = [whole.clip(bottom, top) for bottom, top in itertools.pairwise(cuts)]
    testing.assert_same_holds(pieces, whole)
    testing.assert_same_holds(whole.split(5.59), whole)


def test_end_cases_belong_to_the_whole_curve():
    assert hc.ease("in_expo").sub(0.5, 1)(0.0) == 2**-5
    assert hc.ease("in_expo").sub(1, 0)(1.0) == 0


@every_easing
@settings(max_examples=10)
@given(cut=ratio)
def test_the_halves_of_a_split_meet(name, cut):
    f = hc.ease(name)
    head, tail = f.split(cut)
    assert (head(0.0), head(1.0), tail(0.0), tail(1.0)) == (f(0.0), f(cut), f(cut), f(1.0))


@pytest.mark.parametrize("outside", [-1e-9, 1.1, math.nan])
def test_a_ratio_outside_the_curve_is_refused(outside):
    with pytest.raises(ValueError, match="n must"):
        hc.ease("linear").sub(0, outside)


@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_a_thousand_cuts_leave_the_edges_where_they_were(seed):
    rng, travel = np.random.default_rng(seed), 8
    piece = hold(SMOOTH, y1=3, y2=10)
    left_behind = []
    for keep_tail in rng.random(1000) < 0.5:
        share = rng.random(len(piece)) * 0.002
        share = share if keep_tail else 1 - share
        head, tail = piece.split(piece.y1 + (piece.y2 - piece.y1) * share)
        piece, other = (tail, head) if keep_tail else (head, tail)
        left_behind.append(other[:4])
    testing.assert_same_holds([*left_behind, piece[:4]], hold(SMOOTH[:4], y1=3, y2=10))
    y = piece.y1 + (piece.y2 - piece.y1) * rng.random(len(piece))
    exact = [
        float(travel * reference.curve(n)((at - 3) / 7)) for n, at in zip(SMOOTH, y, strict=True)
    ]
    assert np.abs(piece.edges(y)[0] - exact).max() <= 1e-12 * travel


@every_easing
@settings(max_examples=20)
@given(
    screens=st.floats(math.log(0.25), math.log(1e6)).map(math.exp),
    passed=st.floats(0.002, 0.998),
    at=st.floats(0, 1),
    bottom=st.floats(-1e7, 1e7),
)
def test_four_floats_keep_the_visible_piece(name, screens, passed, at, bottom):
    """The point `passed` of the way along the hold lies at the share `at` of a 2 s window."""
    top, y1 = bottom + 2, bottom + 2 * (at - passed * screens)
    whole = hold(name, y1=y1, y2=y1 + 2 * screens)
    exact, piece = whole.clip(bottom, top), whole.pack(bottom, top).unpack()
    assert len(piece) == 1
    spacing = np.spacing(abs(bottom) + 2)  # of the float64 that holds the unpacked end
    assert max(abs(piece.y1 - exact.y1), abs(piece.y2 - exact.y2)) <= 2**-23 * 2 + spacing
    assert max(abs(piece.ratio1 - exact.ratio1), abs(piece.ratio2 - exact.ratio2)) <= 2**-24

    y = np.linspace(max(piece.y1[0], exact.y1[0]), min(piece.y2[0], exact.y2[0]), 40)
    along = (y - y1) / (2 * screens)
    y = y[np.abs(along[:, None] - [0, 0.5, 1]).min(axis=1) > 0.001]
    for got, expected, travel in zip(piece.edges(y), whole.edges(y), (8, 9), strict=True):
        assert np.abs(got - expected).max(initial=0) <= 2e-5 * travel
