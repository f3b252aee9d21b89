"""Slopes, extremes, roots and polylines of every easing and of random pieces."""

import functools
import re

import numpy as np
import pytest
from curve_cases import every_curve, pieces

import holdcurve as hc

import reference


@functools.cache
def dense():
    """Fine everywhere, and finer still beside 0, 1/2 and 1."""
    close = np.geomspace(1e-15, 1e-3, 400)
    return np.unique([*np.linspace(0, 1, 100_001), *close, *0.5 - close, *0.5 + close, *1 - close])


@every_curve
def test_slopes(name, parameters):
    for e, f, rng in pieces(name, parameters):
        x = rng.uniform(0.001, 0.999, 12)
        exact = np.array([float(reference.slope(f, at)) for at in x])
        assert (np.abs(e.derivative(x) - exact) <= 1e-9 * np.maximum(1, np.abs(exact))).all()
        assert e.derivative([-0.5, 1.5]).tolist() == [0, 0]
        assert e.mirrored().derivative(1 - x) == pytest.approx(exact, rel=1e-9, abs=1e-9)


def test_slopes_at_singular_points():
    assert hc.ease("in_circ").derivative(1.0) == hc.ease("cocos.rate_out").derivative(0.0) == np.inf
    assert hc.ease("in_circ").sub(1, 1).derivative(0.5) == 0
    assert hc.ease("in_expo").derivative(0.0) == pytest.approx(10 * np.log(2) / 1024)
    assert abs(hc.ease("out_bounce").derivative(4 / 11)) in (
        pytest.approx(5.5),
        pytest.approx(2.75),
    )
    assert hc.ease("ease-out").derivative(0.0) == pytest.approx(1 / 0.58)
    assert hc.ease("ease-in").derivative(1.0) == pytest.approx(1 / 0.58)


def highest(f, low, high):
    """The maximum of a function with one peak between two points, by golden section."""
    low, high, share = reference.mp.mpf(low), reference.mp.mpf(high), 0.381966
    best = max(f(low), f(high))
    for _ in range(45):
        a, b = low + share * (high - low), high - share * (high - low)
        fa, fb = f(a), f(b)
        low, high, best = (a, high, max(best, fb)) if fa < fb else (low, b, max(best, fa))
    return float(best)


@every_curve
def test_bounds(name, parameters):
    x = dense()
    for e, f, _ in pieces(name, parameters):
        for sign, found in zip((-1, 1), e.bounds(), strict=True):
            near = np.argmax(sign * e(x))  # sampling only says where mpmath should look
            around = x[max(near - 1, 0)], x[min(near + 1, len(x) - 1)]
            assert abs(sign * found - highest(lambda t, f=f, s=sign: s * f(t), *around)) <= 1e-12


def test_the_peak_of_cocos_elastic():
    assert hc.ease("cocos.elastic_out").bounds() == pytest.approx((0, 1.373098), abs=1e-6)
    assert hc.ease("cocos.elastic_out", period=1e-9).bounds() == pytest.approx((0, 2), abs=1e-6)


@every_curve
def test_solve_finds_every_root_and_no_other(name, parameters):
    x = dense()
    for e, f, rng in pieces(name, parameters):
        values = e(x)
        for y in e(rng.random(3)).tolist():
            roots, crossing = e.solve(y), np.diff(np.sign(values - y)) != 0
            jump = (np.diff(x) < 1e-14) & (np.abs(np.diff(values)) > 1e-5)
            assert len(roots) == np.count_nonzero(crossing & ~jump)
            assert (np.diff(roots) > 0).all()
            for root in roots[:: max(len(roots) // 8, 1)].tolist():
                assert abs(f(root) - y) <= 1e-12


def test_touching_roots_come_once_and_jumps_hold_none():
    bounce, elastic = hc.ease("out_bounce"), hc.ease("out_elastic")
    assert bounce.solve(1) == pytest.approx([4 / 11, 8 / 11, 10 / 11, 1], abs=1e-15)
    assert bounce.sub(4 / 11, 8 / 11).solve(1) == pytest.approx([0, 1], abs=1e-15)
    assert bounce.solve(0.75) == pytest.approx([0.75**0.5 / 2.75, 6 / 11], abs=1e-15)
    assert len(elastic.solve(elastic.bounds()[1])) == 1
    assert hc.ease("in_back").solve(0) == pytest.approx([0, 1.70158 / 2.70158])
    assert hc.ease("in_quint").solve(1e-50) == pytest.approx([1e-10])
    assert hc.ease("in_expo").solve(0.0005).size == hc.ease("in_quad").solve(-1e-18).size == 0
    assert hc.ease("in_expo").sub(1, 0).solve(0).tolist() == [1]
    assert hc.ease("out_in_expo").solve(0.5).tolist() == [0.5]
    assert hc.ease("out_in_expo").solve(0.5001).size == 0
    assert bounce.sub(0.2, 0.2).solve(bounce(0.2)).tolist() == [0, 1]


@every_curve
@pytest.mark.parametrize("tolerance", [1e-2, 1e-4, 1e-6])
def test_flatten_keeps_its_promise(name, parameters, tolerance):
    for e, _, _ in pieces(name, parameters):
        t, y = e.flatten(tolerance)
        assert (t[0], t[-1]) == (0, 1)
        assert (np.diff(t) > 0).all()
        inner = t[:-1] + np.diff(t) * np.linspace(0, 1, 17)[:, None]
        x = np.append(dense(), inner.clip(0, 1))
        assert np.abs(np.interp(x, t, y) - e(x)).max() <= tolerance


def greedy_points(e, tolerance):
    """Counts the points of a longest-chord search that samples each chord, and bisects."""
    shares = np.linspace(0, 1, 129)

    def fits(a, b):
        y = e(a + (b - a) * shares)
        return np.abs(y - (y[0] + (y[-1] - y[0]) * shares)).max() <= tolerance

    a, length, count = 0.0, 1.0, 1
    while a < 1:
        good, bad = 0.0, None
        while bad is None or bad - good > 0.002 * bad > 1e-18:
            length = min(2 * length, 1 - a) if bad is None else (good + bad) / 2
            good, bad = (length, bad) if fits(a, a + length) else (good, length)
            if good == 1 - a:
                return count + 1
        length = max(good, 1e-15)
        a, count = a + length, count + 1
    return count


@every_curve
@pytest.mark.parametrize("tolerance", [1e-2, 1e-3, 1e-4])
def test_flatten_is_nearly_as_short_as_a_greedy_search(name, parameters, tolerance):
    for e, _, _ in pieces(name, parameters):
        assert len(e.flatten(tolerance)[0]) <= 1.3 * greedy_points(e, tolerance)


@pytest.mark.parametrize(
    "name", ["in_out_sine", "out_elastic", "out_in_expo", "out_bounce", "out_circ", "ease"]
)
def test_flatten_is_nearly_as_short_at_its_finest(name):
    assert len(hc.ease(name).flatten(1e-6)[0]) <= 1.3 * greedy_points(hc.ease(name), 1e-6)


def test_flatten_crosses_a_jump_with_adjacent_points():
    t, y = hc.ease("out_expo").flatten(0.01)
    assert (t[-2:].tolist(), y[-2:].tolist()) == (
        [np.nextafter(1, 0), 1],
        [pytest.approx(1 - 2**-10), 1],
    )
    assert [a.tolist() for a in hc.ease("in_quad").sub(0.5, 0.5).flatten(1e-6)] == [
        [0, 1],
        [0.25] * 2,
    ]


@pytest.mark.parametrize(
    "name", ["linear", "out_bounce", "out_elastic", "in_out_circ", "out_in_expo"]
)
@pytest.mark.parametrize("tolerance", [1e-2, 1e-5])
def test_css_stays_within_tolerance(name, tolerance):
    e, x = hc.ease(name), np.linspace(0, 1, 20_000)
    stops = re.fullmatch(r"linear\((.*)\)", e.to_css(tolerance))[1].split(", ")
    y, percent = np.array(
        [re.fullmatch(r"(-?[\d.]+) ([\d.]+)%", stop).groups() for stop in stops], float
    ).T
    assert (np.diff(percent) >= 0).all()
    assert np.abs(np.interp(x, percent / 100, y) - e(x))[1:].max() <= tolerance


@every_curve
def test_normalized_and_mirrored(name, parameters):
    for e, f, rng in pieces(name, parameters):
        x, span = rng.random(), f(1) - f(0)
        assert abs(e.mirrored()(x) - (1 - f(1 - reference.mp.mpf(x)))) <= 1e-13
        assert e.mirrored().mirrored() == e
        assert (
            e.normalized()([0.0, 1.0]).tolist()
            == e.normalized().mirrored()([0.0, 1.0]).tolist()
            == [0, 1]
        )
        assert abs(e.normalized()(x) - (f(x) - f(0)) / span) <= 1e-13 / min(span**2, 1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: hc.ease("out_bounce").sub(4 / 11, 8 / 11).normalized(),
            "starts and ends at the same value",
        ),
        (lambda: hc.ease("linear").sub(0, 0).normalized(), "cannot normalize"),
        (lambda: hc.ease("linear").flatten(0), "tolerance must be at least"),
        (lambda: hc.ease("linear").solve(np.nan), "y must be finite"),
        (lambda: hc.ease("in_elastic", period=1e-9).solve(0), "more than 4,000,000 points"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_plots():
    t, y = hc.ease("in_quad").plot().lines[-1].get_data()
    np.testing.assert_array_equal(y, t**2)
    assert sorted(axes.get_title() for axes in hc.gallery().axes) == sorted(hc.ease_names())


@pytest.mark.parametrize(
    "curve",
    [
        hc.ease("in_out_elastic", period=4.5e-16).sub(2.3e-10, 0),  # found by fuzzing
        hc.ease("out_sine").sub(0.5, 0.5 + 1e-9).normalized(),
    ],
    ids=str,
)
def test_flatten_does_not_trace_rounding_steps(curve):
    with pytest.raises(ValueError, match="tolerance must be at least"):
        curve.flatten(1e-8)


def test_flatten_takes_thousands_of_waves():
    curve = hc.ease("in_elastic", period=5e-5)
    t = np.random.default_rng(0).random(10**5)
    exact = 2 ** (10 * (t - 1)) * np.cos(2 * np.pi * (t - 1) / 5e-5)
    assert np.abs(np.interp(t, *curve.flatten(1e-3)) - exact).max() <= 1e-3


@pytest.mark.parametrize("name", ["ease-in-out", "in_circ"])  # found by fuzzing
def test_a_sliver_of_rounding_error_cannot_be_normalized(name):
    with pytest.raises(ValueError, match="same value"):
        hc.ease(name).sub(0, 1e-8 / 3).normalized()


@pytest.mark.parametrize(
    "name", ["in_expo", "out_expo", "in_out_elastic", "out_circ", "cocos.rate_out"]
)
def test_css_is_within_tolerance_at_its_ends(name):
    """Of several stops at one place, CSS takes the last; and browsers keep them in float32."""
    curve = hc.ease(name)
    stops = [stop.rstrip("%").split() for stop in curve.to_css(1e-4)[7:-1].split(", ")]
    values, places = np.array(stops, np.float32).T
    assert values[places == 0][-1] == pytest.approx(curve(0.0), abs=1e-4)
    assert values[places == 100][-1] == pytest.approx(curve(1.0), abs=1e-4)
