"""fit finds the curve that points were taken from, with and without noise."""

import numpy as np
import pytest
from curve_cases import DISTINCT

import holdcurve as hc

import reference

T = np.linspace(0, 1, 61)


def samples(name, t=T, **parameters):
    return np.array([float(reference.curve(name, **parameters)(x)) for x in t])


@pytest.mark.parametrize("name", [name for name, _ in DISTINCT.values()])
def test_each_named_curve_is_found(name):
    best, error = hc.fit(T, samples(name))[0]
    assert best == hc.ease(name)
    assert error <= 1e-13


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("cocos.elastic_out", {"period": 0.4137}),
        ("cocos.elastic_in", {"period": 0.071}),
        ("in_out_elastic", {"period": 1.9}),
        ("out_in_back", {"overshoot": 3.25}),
        ("in_out_back", {"overshoot": -0.4}),
        ("cocos.rate_out", {"rate": 2.7}),
        ("cocos.rate_in_out", {"rate": 7.5}),
        ("cubic-bezier(0.68, -0.6, 0.32, 1.6)", {}),
        ("cubic-bezier(0.05, 0.7, 0.1, 1)", {}),
        ("steps(7, jump-none)", {}),
    ],
    ids=str,
)
def test_parameters_are_found_from_points_in_any_order(name, parameters):
    t = np.random.default_rng(1).random(60)
    best, error = hc.fit(t, samples(name, t, **parameters))[0]
    assert error <= 1e-9
    assert np.abs(best(T) - samples(name, **parameters)).max() <= 1e-8


@pytest.mark.parametrize("name", ["linear", "in_quad", "out_cubic", "in_out_sine", "out_back"])
@pytest.mark.parametrize("seed", range(3))
def test_noise_does_not_buy_a_parameter(name, seed):
    """A rate, an overshoot or a Bezier fits each of these a little more closely."""
    y = samples(name) + np.random.default_rng(seed).normal(0, 0.005, len(T))
    assert hc.fit(T, y)[0].ease == hc.ease(name)


def test_a_noisy_spring_gives_its_period_and_true_errors():
    y = samples("out_elastic", period=0.42) + np.random.default_rng(0).normal(0, 0.01, len(T))
    ranked = hc.fit(T, y)
    assert ranked[0].ease.parameters == {"period": pytest.approx(0.42, abs=0.005)}
    assert [error for _, error in ranked] == [np.abs(e(T) - y).max() for e, _ in ranked]
    assert (np.diff([error for _, error in ranked[1:]]) >= 0).all()
    assert sum(e.name.startswith("cubic-bezier") for e, _ in ranked) == 1


@pytest.mark.parametrize(
    ("t", "y", "words"),
    [
        ([0, 0.5, 1], [0, np.nan, 1], "y is nan at index 1"),
        ([0, np.nan, 1], [0, 0, 1], "t is nan at index 1"),
        ([0, 30, 60], [0, 0, 1], "t is 30.0 at index 1, but must be a ratio"),
        ([0, 0.5, 1], [0, 80, 300], "y is 80.0 at index 1, but must be a progress"),
        ([0, 1], [0, 1], "3 or more"),
        ([0, 0.5, 1], [0, 1], "two lists of one length"),
    ],
)
def test_refusals_name_the_argument(t, y, words):
    with pytest.raises(ValueError, match=words):
        hc.fit(t, y)
