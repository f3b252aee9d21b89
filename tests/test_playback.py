"""Frames against the players' formulas in float64, to a tenth of a pixel."""

import numpy as np
import pytest

import holdcurve as hc

from support import difference, sus

W, H = 1280, 720
PLAIN = {"far_fade": 0, "held_opacity": 0}  # no effect blurs what is measured
DARK, LIGHT = (hc.Theme.named(name).replace(**PLAIN) for name in ("dark", "light"))
SECONDS = 0.35 + 3.65 * (6 / 11) ** 1.31  # on screen, at note speed 6
both_views = pytest.mark.parametrize("view", ["perspective", "flat"])

# Speed changes as (second, speed), and the frame's time. At 60 BPM, beats are seconds.
CASES = {
    "constant": ([], 10),
    "changing": ([(9, 2), (10.1, 0.5), (10.3, 1.7)], 10),
    "zero": ([(9.9, 0), (10.15, 1)], 10),
    "negative": ([(9.5, -1), (10.05, 1.5)], 10),
    "a jump, ten minutes in": ([(300, 10_000), (599, 1), (600.1, 10_000), (600.10001, 1)], 600),
}
every_case = pytest.mark.parametrize(("changes", "now"), CASES.values(), ids=CASES)


def distance(changes, seconds, now):
    def position(t):
        times, speeds = zip((0, 1), *changes, (np.inf, 0), strict=True)
        return sum(
            v * max(min(t, b) - a, 0) for a, b, v in zip(times, times[1:], speeds, strict=False)
        )

    return (position(seconds) - position(now)) / SECONDS


def project(view, lane, d):
    """(x, y) from the top left."""
    if view == "flat":
        return W / 2 + (lane - 6) * W / 24, H * 0.85 * (1 - d)
    z = 1.06 ** (-45 * d)
    return W / 2 + 0.065586 * W * (lane - 6) * z, H * (0.83753 * z - 0.04631)


def distance_of_row(view, y):
    return (
        1 - y / (0.85 * H)
        if view == "flat"
        else np.log((y / H + 0.04631) / 0.83753) / (-45 * np.log(1.06))
    )


def builder(changes):
    b = hc.ChartBuilder(60).tap(5000, 0, 1)
    for change in changes:
        b.speed(*change)
    return b


def frame(b, now, view):
    return np.asarray(
        hc.render_frame(b.build(), seconds=now, size=(W, H), view=view, note_speed=6, theme=DARK),
        float,
    )


def opacity(b, changes, now, view):
    """What a black guide, which is half opaque, covers of the light stage."""
    options = {"seconds": now, "size": (W, H), "view": view, "note_speed": 6, "theme": LIGHT}
    drawn, bare = (
        np.asarray(hc.render_frame(c.build(), **options), float).sum(axis=2)
        for c in (b, builder(changes))
    )
    return (1 - drawn / bare) * 255 / 128


@both_views
@every_case
@pytest.mark.parametrize("start", [0.2, -3], ids=["coming", "in mid-hold"])
def test_hold_edges(view, changes, now, start):
    def eased(ratio):
        return np.sin(ratio * np.pi / 2)

    ends = now + start, now + 1.5
    b = builder(changes).guide([(ends[0], 1, 4, "out_sine"), (ends[1], 6, 11)], "black", "none")
    covered = opacity(b, changes, now, view)
    head, tail = (distance(changes, t, now) for t in ends)
    y = np.arange(H)[:, None] + (np.arange(16) + 0.5) / 16
    d = distance_of_row(view, y)
    ratio = (d - head) / (tail - head)
    inside = ((ratio > 0) & (ratio < 1) & (d > 0) & (d < 1)).all(axis=1)
    assert inside.sum() > 100
    left, right = (
        project(view, a + travel * eased(ratio), d)[0].mean(axis=1)
        for a, travel in ((1, 5), (4, 7))
    )
    for row in np.flatnonzero(inside)[::7]:
        for edge, toward in ((left[row], 1), (right[row], -1)):
            near = np.arange(int(edge) - 6, int(edge) + 7)
            found = (near[-1] + 1 if toward > 0 else near[0]) - toward * covered[row, near].sum()
            assert abs(found - edge) <= 0.1
    outside = ((ratio < 0) | (ratio > 1) | ((d < 0) & (start < 0))).all(axis=1)
    assert not covered[outside].any()


@both_views
@every_case
def test_note_positions(view, changes, now):
    """A tick is a diamond, so its centre of brightness is its position."""
    seconds = now + 0.4
    drawn = frame(builder(changes).tap(seconds, 2.3, 4.1, "tick"), now, view)
    light = (drawn - frame(builder(changes), now, view))[8:, :, 1].clip(0)
    y, x = np.indices(light.shape) + 0.5
    expected = project(view, 3.2, distance(changes, seconds, now))
    assert np.average(x, weights=light) == pytest.approx(expected[0], abs=0.1)
    assert np.average(y + 8, weights=light) == pytest.approx(expected[1], abs=0.1)


def test_each_end_scrolls_on_its_own_timeline_and_a_reversed_body_is_drawn():
    points = [hc.Point(10.4, 2, 4, group=0), hc.Point(10.8, 2, 4, group=1)]
    b = builder([]).speed(0, 0.25, group=1).guide(points, "black", "none")
    rows = np.flatnonzero(opacity(b, [], 10, "flat")[:, W // 2 - 150] > 0.5)
    assert [rows[0], rows[-1] + 1] == [
        round(project("flat", 0, d / SECONDS)[1]) for d in (0.4, 0.2)
    ]


@both_views
@pytest.mark.parametrize(
    "crossing", [10, 14 - SECONDS, 10 - SECONDS], ids=["head", "tail", "entry"]
)
def test_a_hold_does_not_jump_as_an_end_crosses_a_border(view, crossing):
    b = builder([]).guide([(10, 1, 4, "in_out_sine"), (14, 6, 11)], "neutral", "none")
    crossing -= 0.03 * SECONDS * (view == "flat" and crossing != 10)
    assert difference(frame(b, crossing - 1e-7, view), frame(b, crossing + 1e-7, view)) <= 1


def test_a_frame_does_not_depend_on_those_before():
    options = {"size": (320, 180), "note_speed": 6}
    clip = list(hc.frames(hc.demo_chart(), start=12, end=15, fps=8, **options))
    for number in (23, 0, 11):
        assert (
            difference(
                clip[number][..., :3], hc.render_frame(hc.demo_chart(), 12 + number / 8, **options)
            )
            == 0
        )


@both_views
def test_a_held_head_rides_its_curve_and_a_tick_sits_on_it(view):
    b = builder([(10.5, 2)]).slide([(8, 0, 2, "in_quad"), hc.Point(10.25), (11, 9, 11)])
    drawn = frame(b, 10, view)
    for ahead in (0, 0.25):
        x, y = project(view, 1 + 9 * ((2 + ahead) / 3.5) ** 2, ahead / SECONDS)
        assert drawn[int(y), int(x)].tolist() == [166, 247, 207]


def test_hidden_notes_and_wild_speeds():
    def lit(timeline, now):
        lines = f'#TIL01: "{timeline}"', "#HISPEED 01", "#00114: 14", "#001940: 1424"
        options = {"seconds": now, "size": (320, 180), "note_speed": 6}
        return difference(
            np.asarray(hc.render_frame(sus(*lines), **options))[4:],
            np.asarray(hc.render_frame(sus(), **options))[4:],
        )

    assert (lit("0'0:i, 0'1440:v", 1.4), lit("0'0:i, 0'1440:v", 1.6) > 100) == (0, True)
    assert lit("0'0:0", 0.1) > 100  # all of it waits on the line
    assert (lit("0'1440:1000, 0'1441:1", 0.9), lit("0'1440:1000, 0'1441:1", 1.6) > 100) == (0, True)
    assert lit("0'0:-1", 1.95) > 100


def test_a_frames_time_may_come_before_its_file(tmp_path):
    chart, size = hc.demo_chart(), (64, 36)
    hc.render_frame(chart, np.float32(2.5), tmp_path / "f.png", size=size)
    hc.render_frame(chart, tmp_path / "g.png", seconds=2.5, size=size)
    assert (tmp_path / "f.png").read_bytes() == (tmp_path / "g.png").read_bytes()
    with pytest.raises(TypeError, match="needs a time"):
        hc.render_frame(chart, tmp_path / "h.png")
