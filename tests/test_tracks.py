"""Keyframe tracks, against the textbook curves."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import holdcurve as hc

import reference

NAMES = hc.ease_names()
RNG = np.random.default_rng(5)
TIMES = np.cumsum(RNG.uniform(0.1, 2, len(NAMES) + 1)) - 7
VALUES = RNG.uniform(-3, 3, len(TIMES))
EVERY_EASE = hc.Track(TIMES, VALUES, NAMES)


def test_values_and_derivatives_follow_each_span():
    for row, name in enumerate(NAMES):
        (start, end), (first, last) = TIMES[row : row + 2], VALUES[row : row + 2]

        def motion(t, name=name, start=start, end=end, first=first, last=last):
            return first + (last - first) * reference.curve(name)((t - start) / (end - start))

        t = reference.mp.mpf(start + 0.41 * (end - start))
        assert abs(EVERY_EASE(float(t)) - motion(t)) <= 1e-12
        for order, exact in ((1, reference.slope), (2, reference.bend)):
            found = EVERY_EASE.derivative(float(t), order)
            assert found == pytest.approx(float(exact(motion, t)), rel=1e-10, abs=1e-10)


def test_the_integral_runs_from_the_first_key():
    def area(row, x):
        length, rise = TIMES[row + 1] - TIMES[row], VALUES[row + 1] - VALUES[row]
        return length * (VALUES[row] * x + rise * reference.integral(NAMES[row], 0, 1, x))

    before = 0
    for row in range(len(NAMES)):
        t = TIMES[row] + 0.3 * (TIMES[row + 1] - TIMES[row])
        assert abs(EVERY_EASE.integral(t) - (before + area(row, 0.3))) <= 1e-12
        before += area(row, 1)
    assert abs(EVERY_EASE.integral(TIMES[-1] + 2) - (before + 2 * VALUES[-1])) <= 1e-12
    assert EVERY_EASE.integral(TIMES[0] - 2) == pytest.approx(-2 * VALUES[0])


def test_order_and_shape_change_no_bit():
    t = np.linspace(TIMES[0] - 1, TIMES[-1] + 1, 6000)
    order = np.random.default_rng(0).permutation(len(t))
    for call in (EVERY_EASE, EVERY_EASE.derivative, EVERY_EASE.integral):
        in_order = call(t)
        np.testing.assert_array_equal(call(t[order]), in_order[order])
        np.testing.assert_array_equal(call(t.reshape(60, 100).T), in_order.reshape(60, 100).T)
        assert [call(at) for at in t[::50].tolist()] == in_order[::50].tolist()
        assert np.isnan(call([0, np.nan, 1])).tolist() == [False, True, False]


def test_ends_jumps_and_single_keys():
    jump = hc.Track([0, 1, 1, 2], [0, 4, 10, 20])
    assert jump([-np.inf, 0.5, 1, 1.5, 2, np.inf]).tolist() == [0, 2, 10, 15, 20, 20]
    assert jump.derivative([-1, 0, 1, 2]).tolist() == [0, 4, 10, 0]
    assert jump.integral(2) == 17
    alone = hc.Track([3], [2])
    assert (alone(0), alone.derivative(3), alone.integral(5)) == (2, 0, 4)
    assert alone.insert([1, 4]).values.tolist() == [2, 2, 2]
    assert hc.Track([0, 1], [5, 5], "out_circ").derivative(0.0) == 0


@pytest.mark.parametrize("seed", range(5))
def test_no_number_of_inserts_and_clips_changes_a_value(seed):
    rng, track = np.random.default_rng(seed), EVERY_EASE
    for _ in range(60):
        first, last = track.times[[0, -1]]
        new = rng.uniform(first, last, 4)
        track = track.insert(new[0]).insert([*new, np.nextafter(new[0], last)])
        track = track.clip(first + rng.uniform(0, 0.3), last - rng.uniform(0, 0.3))
    t = np.append(track.times, rng.uniform(*track.times[[0, -1]], 5000))
    assert len(track) > 200
    assert np.abs(track(t) - EVERY_EASE(t)).max() <= 1e-12
    area = EVERY_EASE.integral(t) - EVERY_EASE.integral(track.times[0])
    assert np.abs(track.integral(t) - area).max() <= 1e-12
    assert track([-99, 999]).tolist() == EVERY_EASE(track.times[[0, -1]]).tolist()


def test_equal_cut_values_keep_the_hop_between_them():
    hop = hc.Track([0, 11], [0, 1], "out_bounce").insert([4, 8]).clip(4, 8)
    assert hop.values == pytest.approx([1, 1], abs=1e-15)
    assert hop(6) == pytest.approx(0.75, abs=1e-15)


def test_inserts_beyond_the_ends_and_on_keys():
    track = hc.Track([0, 1], [2, 4], "in_quad")
    wider = track.insert([-1, 0, 1, 3, 3])
    assert (wider.times.tolist(), wider.values.tolist()) == ([-1, 0, 1, 3], [2, 2, 4, 4])
    assert wider([-0.5, 0.5, 2]).tolist() == [2, 2.5, 4]
    assert track.clip(0.5, 0.5)([0, 1]).tolist() == [2.5, 2.5]
    assert track.times.tolist() == [0, 1]


def test_a_track_owns_its_keys_and_pickles():
    times = np.array([0.0, 2])
    track = hc.Track(times, [0, 4], "in_quad").insert(1)
    times[1] = 9
    with pytest.raises(ValueError, match="read-only"):
        track.values[0] = 1
    assert pickle.loads(pickle.dumps(track))(1.5) == track(1.5) == 2.25


def test_it_plots_and_shows_itself():
    track = hc.Track([0, 2, 3], [0, 4, 1], ["in_quad", "linear"])
    motion, keys = track.plot().lines[-2:]
    t, y = motion.get_data()
    assert y == pytest.approx(np.where(t < 2, t**2, 10 - 3 * t))
    assert keys.get_xydata().tolist() == [[0, 0], [2, 4], [3, 1]]
    picture = ElementTree.fromstring(track._repr_svg_())
    assert picture[-1].text == "Track: 3 keys from 0 to 3"
    x, y = np.array([point.split(",") for point in picture[0].get("points").split()], float).T
    assert (x[y.argmin()] - x[0]) / np.ptp(x) == pytest.approx(2 / 3, abs=0.01)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hc.Track([0, 2, 1], [0, 0, 0]), "times must be in order, but 1.0 at index 2"),
        (lambda: hc.Track([0, np.nan], [0, 0]), "times must be finite.* at index 1"),
        (lambda: hc.Track([0, 1], [np.inf, 0]), "values must be finite.* at index 0"),
        (lambda: hc.Track([0, 1], [0]), "times and values must be two lists of one length"),
        (lambda: hc.Track([], []), "times and values"),
        (lambda: hc.Track([0, 1], [0, 1], ["ease"] * 2), "eases must be one easing, or 1"),
        (lambda: hc.Track([0, 1], [0, 1], ["Sine"]), "no easing is named 'Sine'"),
        (lambda: hc.Track([0, 1], [0, 1], 3), "eases must be"),
        (lambda: EVERY_EASE.insert(np.nan), "t must be finite"),
        (lambda: EVERY_EASE.clip(2, 1), "start, 2, must not lie after stop, 1"),
        (lambda: EVERY_EASE.clip(0, np.inf), "stop must be finite"),
        (lambda: EVERY_EASE.derivative(0, order=3), "order must be 1 or 2"),
    ],
)
def test_refusals_name_the_argument(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
