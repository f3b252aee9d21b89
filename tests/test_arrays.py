"""An Ease takes arrays as a ufunc does. in_quad makes the expected values plain."""

import dask.array
import numpy as np
import pytest

import holdcurve as hc

QUAD = hc.ease("in_quad")
GRID = np.linspace(0, 1, 1200).reshape(30, 40)


@pytest.mark.parametrize("dtype", ["f8", "f4", ">f8"])
@pytest.mark.parametrize("view", [..., np.s_[::2, ::-3], np.s_[3, ::-1], np.s_[:, 5], np.s_[:0]])
def test_any_strides(view, dtype):
    for t in (GRID.astype(dtype)[view], GRID.astype(dtype).T[view]):
        np.testing.assert_array_equal(QUAD(t), t * t, strict=True)


@pytest.mark.parametrize("size", [1, 15, 16, 17, 511, 513, 5000])
def test_out_is_filled_and_nothing_past_it(size):
    t, space = np.linspace(0, 1, size), np.full(size + 2, -1.0)
    out = space[1:-1]
    assert QUAD(t, out=out) is out
    np.testing.assert_array_equal(space, [-1, *t * t, -1])


@pytest.mark.parametrize(
    ("source", "target"), [(..., ...), (np.s_[:-1], np.s_[1:]), (..., np.s_[::-1])]
)
def test_out_may_overlap_the_input(source, target):
    t = GRID.ravel().copy()
    expected = t[source] ** 2
    QUAD(t[source], out=t[target])
    np.testing.assert_array_equal(t[target], expected)


def test_other_inputs_and_options():
    assert type(QUAD(0.5)) is type(QUAD(1)) is float
    assert type(QUAD(np.float32(0.5))) is np.float32
    assert QUAD([[0, 1], [2, -1]]).tolist() == [[0, 1], [1, 0]]
    assert QUAD(0.5, np.empty(3)).tolist() == [0.25] * 3
    assert QUAD([0.5, 0.5], out=np.ones(2), where=[True, False]).tolist() == [0.25, 1]
    assert QUAD(np.ma.array([0.5, 0.5], mask=[0, 1])).tolist() == [0.25, None]
    np.testing.assert_array_equal(QUAD(dask.array.from_array(GRID, chunks=7)).compute(), GRID**2)


@pytest.mark.parametrize("bad", ["half", 1j, None, [object()]])
def test_what_is_not_real_is_refused(bad):
    with pytest.raises(TypeError):
        QUAD(bad)


def test_a_bad_out_is_refused():
    frozen = np.broadcast_to(np.zeros(3), 3)
    for out, words in (
        (frozen, "read-only"),
        (np.zeros(2), "broadcast"),
        (np.zeros(3, int), "cast"),
    ):
        with pytest.raises((TypeError, ValueError), match=words):
            QUAD(np.zeros(3), out=out)


def test_no_floating_point_warning_escapes():
    awkward = [0, 5e-324, 0.5, 1, np.nan, np.inf]
    with np.errstate(all="raise"):
        for e in map(hc.ease, hc.ease_names()):
            assert np.isnan(e(awkward)).sum() == np.isnan(e.derivative(awkward)).sum() == 1


def test_float32_keeps_its_digits_in_a_narrow_normalised_piece():
    t = np.linspace(0, 1, 100, dtype=np.float32)
    ratio = 0.5 + 1e-5 * t.astype(float)
    expected = (ratio**2 - 0.25) / (0.50001**2 - 0.25)
    assert np.abs(QUAD.sub(0.5, 0.50001).normalized()(t) - expected).max() < 1e-7
