"""What the web writes: steps(...) as easings, and linear(...) as tracks."""

import pickle

import numpy as np
import pytest
from curve_cases import STEPS, pieces

import holdcurve as hc

import reference


@pytest.mark.parametrize("name", STEPS)
def test_steps_cut_like_any_curve(name):
    for e, f, rng in pieces(name, {}):
        t = np.append(rng.random(50), [0, 1])
        assert e(t) == pytest.approx([float(f(x)) for x in t], abs=1e-15)
        assert e.bounds() == pytest.approx(sorted([f(0), f(1)]))
        x = rng.random(2000)
        assert np.abs(np.interp(x, *e.flatten(1e-6)) - e(x)).max() <= 1e-6
        assert (
            hc.ease(e.mirrored().spec) == e.mirrored() == pickle.loads(pickle.dumps(e.mirrored()))
        )


def test_a_step_belongs_to_the_ratio_after_it():
    quarters = [0, 0.25, 0.5, 0.75, 1]
    assert hc.ease("steps(4)")(quarters).tolist() == quarters
    assert hc.ease("steps(4, start)")(quarters).tolist() == [0.25, 0.5, 0.75, 1, 1]
    assert hc.ease("steps(2, jump-none)")(quarters).tolist() == [0, 0, 1, 1, 1]
    assert hc.ease("steps(3, jump-both)")(quarters).tolist() == [0.25, 0.25, 0.5, 0.75, 1]
    assert hc.ease("step-end").end_jumps() == (0, 1)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("STEPS( 4 , END )", "steps(4, jump-end)"),
        (" Steps(+2,Jump-Start)\n", "steps(2, jump-start)"),
        ("Step-Start", "step-start"),
        ("EASE-in", "ease-in"),
        ("LINEAR", "linear"),
        ("Cubic-Bezier(.1, 0, 1E0, 1)", "cubic-bezier(0.1, 0.0, 1.0, 1.0)"),
    ],
)
def test_css_is_read_in_any_letter_case(written, name):
    assert hc.ease(written).name == name
    assert hc.ease(written) == hc.ease(name)


@pytest.mark.parametrize(
    "text",
    [
        "0",
        "-1",
        "2.5",
        "",
        "1, jump-none",
        "2, middle",
        "2, endless",
        "2 end",
        "10001",
        "nan",
        "2,",
    ],
)
def test_bad_steps_are_refused(text):
    with pytest.raises(ValueError, match=r"steps\(.*whole number"):
        hc.ease(f"steps({text})")


def test_an_ease_tells_its_name_and_parameters():
    assert (hc.ease("easeInBack").name, hc.ease("in_sine").parameters) == ("in_back", {})
    assert hc.ease("in_out_back").parameters == {"overshoot": 1.70158}
    assert hc.ease("in_out_elastic").parameters == {"period": 0.45}
    assert hc.ease("cocos.rate_out", rate=3).sub(0.2, 0.4).parameters == {"rate": 3}
    for name, parameters in [*((name, {}) for name in hc.ease_names()), *reference.VARIANTS]:
        e = hc.ease(name, **parameters)
        assert hc.ease(e.name, **e.parameters) == e


@pytest.mark.parametrize("name", STEPS)
@pytest.mark.parametrize("right", ["same", "in_quad"])
def test_steps_draw_with_their_true_coverage(name, right):
    """The rows that hold a step too: each is sampled at 1,000 heights."""
    right = name if right == "same" else right
    stairs = hc.Holds(
        y1=0, y2=1, left1=0.13, left2=8, right1=9, right2=11.7, left_ease=name, right_ease=right
    )
    with hc.Renderer(120, 101) as renderer:
        renderer.draw(stairs, x=(0, 12), y=(0, 1), color=(1, 1, 1, 1))
        drawn = renderer.read()[::-1, :, 3]
    t = (np.arange(101_000) + 0.5) / 101_000
    edges = 1.3 + 78.7 * hc.ease(name)(t), 90 + 27 * hc.ease(right)(t)
    left_of = [np.clip(x[:, None] - np.arange(120), 0, 1) for x in edges]
    exact = (left_of[1] - left_of[0]).reshape(101, 1000, 120).mean(axis=1)
    assert np.abs(drawn - 255 * exact).max() <= 2


@pytest.mark.parametrize(
    ("text", "times", "values"),
    [
        ("linear(0, 1)", [0, 1], [0, 1]),
        ("LINEAR(0, .25, 1);", [0, 0.5, 1], [0, 0.25, 1]),
        ("linear(0, 0.25 75%, 1)", [0, 0.75, 1], [0, 0.25, 1]),
        ("linear(0, 25% 75% 0.5, 1)", [0, 0.25, 0.75, 1], [0, 0.5, 0.5, 1]),
        ("linear(0, 0.1, 0.2, 0.9 30%, 1)", [0, 0.1, 0.2, 0.3, 1], [0, 0.1, 0.2, 0.9, 1]),
        ("linear(0, 1 60%, 0.5 20%, 1)", [0, 0.6, 0.6, 1], [0, 1, 0.5, 1]),
        ("linear(0 20%, 1 70%)", [0, 0.2, 0.7, 1], [-0.4, 0, 1, 1.6]),
        ("linear(0 -50%, 2 150%, 1)", [-0.5, 1.5, 1.5], [0, 2, 1]),
    ],
)
def test_linear_follows_the_rules_of_css(text, times, values):
    track = hc.Track.from_css(text)
    assert track.times == pytest.approx(times)
    assert track.values == pytest.approx(values)


def test_linear_reads_back_what_to_css_writes():
    t, bounce = np.linspace(0, 1, 999), hc.ease("out_bounce")
    assert np.abs(hc.Track.from_css(bounce.to_css(1e-4))(t) - bounce(t)).max() <= 1e-4
    with pytest.raises(ValueError, match=r"Track\.from_css"):
        hc.ease("linear(0, 1)")


@pytest.mark.parametrize(
    "text",
    ["ease", "linear(1)", "linear(0,,1)", "linear(0, 50%)", "linear(0 1, 1)", "linear(0, 1e999)"],
)
def test_bad_linear_functions_are_refused(text):
    with pytest.raises(ValueError, match=r"stop"):
        hc.Track.from_css(text)
