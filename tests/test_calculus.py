"""Second derivatives, integrals, inverses and cubics of every easing and of its pieces."""

import numpy as np
import pytest
from curve_cases import every_curve, every_curve_and_steps, pieces

import holdcurve as hc

import reference


@every_curve_and_steps
def test_second_derivatives(name, parameters):
    for e, f, rng in pieces(name, parameters):
        x = rng.uniform(0.001, 0.999, 6)
        exact = [float(reference.bend(f, at)) for at in x]
        assert e.derivative(x, order=2) == pytest.approx(exact, rel=1e-11, abs=1e-11)
        assert -e.mirrored().derivative(1 - x, 2) == pytest.approx(exact, rel=1e-9, abs=1e-9)
        assert [e.derivative(at, 2) for at in x.tolist()] == e.derivative(x, 2).tolist()
        np.testing.assert_array_equal(e.derivative([-0.5, 1.5, np.nan], 2), [0, 0, np.nan])
        assert not np.isnan(e.derivative([0, 0.5, 1], 2)).any()


@pytest.mark.parametrize("order", [0, 3, 1.5, "2", None])
def test_only_two_orders_exist(order):
    with pytest.raises(ValueError, match="order must be 1 or 2"):
        hc.ease("ease").derivative(0.5, order=order)


@every_curve_and_steps
def test_integrals(name, parameters):
    for e, f, rng in pieces(name, parameters):
        x = [0.0, rng.random(), 1.0]
        whole = name.replace("rhythm.out_sine", "in_sine")  # of which it is a piece
        exact = [float(reference.integral(whole, e.m, e.n, at, **parameters)) for at in x]
        assert e.integral(x) == pytest.approx(exact, rel=0, abs=1e-13)
        assert [e.integral(at) for at in x] == e.integral(x).tolist()
        assert e.integral(0.0) == 0
        assert abs(e.mirrored().integral(1.0) - (1 - exact[2])) <= 1e-13

        beyond = [float(-2 * f(0)), float(exact[2] + 2 * f(1)), np.nan]
        assert e.integral([-2, 3, np.nan]) == pytest.approx(beyond, abs=1e-13, nan_ok=True)


@every_curve_and_steps
def test_integrals_of_slivers_keep_their_digits(name, parameters):
    cuts = [(0.3, 0.321), (0.9, 0.8999), (0.7, 0.7 + 1e-12), (0, 1e-3), (0.99, 1), (0.499, 0.503)]
    for m, n in cuts:
        exact = float(reference.integral(name, m, n, 0.9, **parameters))
        assert abs(hc.ease(name, **parameters).sub(m, n).integral(0.9) - exact) <= 1e-13, (m, n)


def test_integrals_of_constant_and_rescaled_pieces():
    assert hc.ease("in_quad").sub(0.5, 0.5).integral([0.5, 2]) == pytest.approx([0.125, 0.5])
    # This is (x + x²/2) / 1.5.
    assert hc.ease("in_quad").sub(0.5, 1).normalized().integral(1.0) == pytest.approx(4 / 9, 1e-14)
    assert hc.ease("in_quad").integral([-np.inf, np.inf]).tolist() == [0, np.inf]


@pytest.mark.parametrize("name", ["out_elastic", "in_circ", "ease", "steps(3)"])
def test_calculus_takes_arrays_as_values_do(name):
    t = np.random.default_rng(0).random((30, 41))
    for e in (hc.ease(name), hc.ease(name).sub(0.4, 0.401)):
        for call in (e.integral, lambda *args, e=e, **more: e.derivative(*args, order=2, **more)):
            one_by_one = np.array([[call(x) for x in row] for row in t.tolist()])
            np.testing.assert_array_equal(call(t.T), one_by_one.T)
            np.testing.assert_array_equal(call(t[::-2, 3]), one_by_one[::-2, 3])
            np.testing.assert_array_equal(call(out := t.copy(), out=out), one_by_one)
            single = t.astype(np.float32)
            assert call(single).dtype == np.float32
            np.testing.assert_array_equal(call(single), call(single.astype(float)).astype("f4"))


@every_curve
def test_an_inverse_is_the_first_root(name, parameters):
    grid = np.linspace(0, 1, 20_001)
    for e, f, rng in pieces(name, parameters):
        values, y = e(grid), e(rng.random(300))
        x = e.inverse(y)
        for root, wanted in zip(x[:6].tolist(), y.tolist(), strict=False):
            assert abs(f(root) - wanted) <= 1e-12
            earlier = np.sign(values[1:][grid[1:] < root - 1e-9] - wanted)
            assert len(set(earlier.tolist())) <= 1
        apart = np.abs(x - [e.solve(wanted)[0] for wanted in y])
        assert (apart * np.minimum(np.abs(e.derivative(x)), 1) <= 1e-14).all()
        low, high = e.bounds()
        assert np.isnan(e.inverse([low - 1e-9, high + 1e-9, np.nan, np.inf, -np.inf])).all()


def test_inverses_at_ends_peaks_and_jumps():
    assert hc.ease("in_quad").inverse([0, 1e-200, 1]) == pytest.approx([0, 1e-100, 1], rel=1e-14)
    assert hc.ease("out_bounce").inverse(1) == pytest.approx(4 / 11, abs=1e-15)
    assert hc.ease("in_back").inverse(0) == 0
    assert hc.ease("cocos.rate_in_out", rate=9).inverse(1) == 1
    assert np.isnan(hc.ease("in_expo").inverse(0.0005))
    assert hc.ease("in_quad").sub(0.5, 0.5).inverse(0.25) == 0
    np.testing.assert_array_equal(
        hc.ease("steps(4)").inverse([[0, 0.25], [0.3, 1]]), [[0, 0.25], [np.nan, 1]]
    )
    spring = hc.ease("out_elastic")
    assert spring(spring.inverse(spring.bounds()[1])) == pytest.approx(1.373098, abs=1e-6)


def along(cubics, samples):
    """x and y along each cubic, from the Bernstein polynomials."""
    s = np.linspace(0, 1, samples)[:, None]
    weights = np.hstack([(1 - s) ** 3, 3 * s * (1 - s) ** 2, 3 * s**2 * (1 - s), s**3])
    return np.einsum("sk,nkd->dns", weights, cubics)


@every_curve_and_steps
@pytest.mark.parametrize("tolerance", [1e-2, 1e-4, 1e-7])
def test_cubics_keep_their_promise(name, parameters, tolerance):
    for e, f, _ in pieces(name, parameters):
        cubics = e.cubics(tolerance)
        assert (cubics[0, 0, 0], cubics[-1, 3, 0]) == (0, 1)
        np.testing.assert_array_equal(cubics[1:, 0], cubics[:-1, 3])
        smooth = cubics[cubics[:, 3, 0] > np.nextafter(cubics[:, 0, 0], 1)]
        x, y = along(smooth, 1001)
        assert (np.diff(x) >= -1e-15).all()
        # Beside a vertical tangent, the rounding of x alone moves the curve by more.
        near = [e((x + off).clip(smooth[:, :1, 0], smooth[:, 3:, 0])) for off in (-4e-16, 4e-16)]
        assert (y >= np.minimum(*near) - tolerance).all()
        assert (y <= np.maximum(*near) + tolerance).all()
        longest = np.ptp(x, axis=1).argmax()
        assert abs(f(x[longest, 371]) - y[longest, 371]) <= tolerance


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("linear", 1),
        ("in_quad", 1),
        ("out_cubic", 1),
        ("in_back", 1),
        ("arcaea.b", 1),
        ("ease", 1),
        ("cubic-bezier(0.9, 2, 0.2, -1)", 1),
        ("cocos.rate_out", 1),
        ("in_out_cubic", 2),
        ("in_out_quad", 2),
        ("out_bounce", 4),
    ],
)
def test_a_curve_made_of_cubics_needs_no_more_of_them(name, count):
    assert len(hc.ease(name).cubics(1e-7)) == count


def best_cubic(e, start, stop):
    """The least largest error of one cubic, by a general optimiser."""
    from scipy.optimize import least_squares, minimize

    def misses(handles):
        inner = start + (stop - start) * handles[:2], e(start) + size * handles[2:]
        points = [(start, e(start)), *zip(*inner, strict=True), (stop, e(stop))]
        x, y = along(np.array([points]), 60)
        return (e(x[0]) - y[0]) / size

    size = np.ptp(e(np.linspace(start, stop, 20)))
    first = least_squares(misses, [1 / 3, 2 / 3, 0, 0], bounds=([0, 0, -9, -9], [1, 1, 9, 9])).x
    return size * minimize(lambda h: np.abs(misses(h)).max(), first, method="Nelder-Mead").fun


@pytest.mark.parametrize("name", ["in_sine", "in_quint", "in_expo", "in_circ", "out_elastic"])
def test_no_cubic_could_be_much_longer(name):
    e = hc.ease(name).sub(0.01, 0.99)
    for start, stop in e.cubics(1e-5)[:-2, ::3, 0].tolist():
        assert best_cubic(e, start, start + 1.25 * (stop - start)) > 1e-5


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hc.ease("ease").cubics(0), "tolerance must be at least"),
        (lambda: hc.ease("ease").cubics(np.nan), "tolerance must be finite"),
        (lambda: hc.ease("in_elastic", period=1e-9).inverse(0.5), "more than 4,000,000 points"),
        (lambda: hc.ease("ease").inverse("half"), "y must hold real"),
    ],
)
def test_refusals(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
