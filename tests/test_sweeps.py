"""evaluate, in which every argument broadcasts."""

import numpy as np
import pytest

import holdcurve as hc

import reference

RANGES = {"period": (0.05, 2), "overshoot": (-2, 5), "rate": (0.3, 6)}


@pytest.mark.parametrize("name", hc.ease_names())
def test_a_sweep_matches_mpmath(name):
    rng = np.random.default_rng(4)
    t, m, n = rng.random(3), rng.random((2, 1)), rng.random((2, 1))
    given = {key: rng.uniform(*RANGES[key], (2, 1, 1)) for key in hc.ease(name).parameters}
    found = hc.evaluate(name, t, m=m, n=n, **given)
    assert found.shape == ((2, 2, 3) if given else (2, 3))
    for (*row, cut, at), value in np.ndenumerate(found):
        parameters = {key: values[row[0]].item() for key, values in given.items()}
        exact = reference.curve(name, m[cut].item(), n[cut].item(), **parameters)(t[at])
        assert abs(value - exact) <= 1e-13


SHAPES = [(), (40,), (3, 1), (3, 40), (2, 1, 1), (2, 3, 40), (1, 1, 1, 1)]


@pytest.mark.parametrize("seed", range(30))
def test_any_shapes_give_the_bits_of_a_loop(seed):
    rng = np.random.default_rng(seed)
    t, period, m, n = (rng.random(SHAPES[i]) for i in rng.integers(len(SHAPES), size=4))
    t = 1.2 * t - 0.1
    one = np.vectorize(lambda t, p, m, n: hc.ease("in_out_elastic", period=p).sub(m, n)(t))
    np.testing.assert_array_equal(
        hc.evaluate("in_out_elastic", t, period=period, m=m, n=n), one(t, period, m, n), strict=True
    )
    piece = hc.ease("out_back").sub(0.9, 0.2).normalized()
    one = np.vectorize(lambda t, m, n: piece.sub(m, n)(t))
    np.testing.assert_array_equal(hc.evaluate(piece, t, m=m, n=n), one(t, m, n), strict=True)


def test_scalars_nothing_and_special_values():
    assert hc.evaluate("in_quad", 0.5) == 0.25
    assert hc.evaluate("in_back", 0.5, overshoot=[]).shape == (0,)
    assert hc.evaluate("in_back", np.empty((0, 1)), overshoot=[1, 2]).shape == (0, 2)
    assert np.isnan(hc.evaluate("in_back", np.nan, overshoot=[1, 2], m=[0, 0.5])).all()
    # Some rates have formulas of their own, and cocos reads a period of 0 as 0.45.
    assert hc.evaluate("cocos.rate_in", 0.25, rate=[0.5, 1, 1.5, 2]).tolist() == [
        0.5, 0.25, 0.125, 0.0625,
    ]  # fmt: skip
    assert len(set(hc.evaluate("cocos.elastic_in_out", 0.3, period=[0, 0.45]))) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"period": [0.3] * 700 + [-1, 0]}, r"period must be positive, not -1.0 \(at index 700\)"),
        ({"period": [[0.3], [np.nan]]}, r"period must be finite.*\(at index \(1, 0\)\)"),
        ({"period": [0.3, 0], "t": np.empty((0, 1))}, "period must be positive"),
        ({"period": "short"}, "period must hold real numbers"),
        ({"m": [0, 1.5]}, r"m must lie in \[0, 1\], not 1.5 \(at index 1\)"),
        ({"n": np.nan}, "n must lie in"),
        ({"rate": [2]}, "has no rate"),
        ({"period": [1, 2], "m": [0, 0, 0]}, r"do not broadcast together: m \(3,\), period \(2,\)"),
    ],
)
def test_refusals_name_the_argument(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        hc.evaluate("out_elastic", **{"t": 0.5, **arguments})
