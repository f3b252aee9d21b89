"""Reading Arcaea's AFF, against arithmetic by hand."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import holdcurve as hc
from holdcurve.charts.summary import figures
from holdcurve.cli import main

from support import aff, arc


def test_the_figures_of_real_charts(outside_data):
    expected = json.loads((outside_data / "charts/expected-aff.json").read_text())
    for name, wanted in expected.items():
        found = figures(hc.load(outside_data / "charts" / name))
        assert {key: found[key] for key in wanted} == pytest.approx(wanted, rel=1e-6), name


def test_taps_and_holds_lie_on_their_lanes():
    chart = aff("(500,1);", "hold(1000,2000,4);", "(0,0);", "(700,5);", header="AudioOffset:250")
    assert (chart.stage, chart.lanes, chart.meta.audio_offset) == ("arcaea", 4, -0.25)
    assert chart.notes.seconds.tolist() == [0, 0.5, 0.7, 1]
    assert (chart.notes.left.tolist(), chart.notes.kind[3]) == ([-1, 0, 4, 3], hc.Kind.HOLD)
    assert (chart.slides.style == "hold").all() and chart.slides.holds.edges(1.5) == (3, 4)


@pytest.mark.parametrize(("other", "left"), [("1.25", 1), ("3.00", -0.75)])
def test_a_decimal_lane_is_an_x_unless_one_is_past_2(other, left):
    assert aff("(0,0.25);", f"(1,{other});").notes.left[0] == left


CURVES = {
    "s": lambda p: p,
    "b": lambda p: 3 * p**2 - 2 * p**3,
    "si": lambda p: math.sin(p * math.pi / 2),
    "so": lambda p: 1 - math.cos(p * math.pi / 2),
}


@pytest.mark.parametrize(
    ("word", "across", "upward"),
    [
        *(("s", "s", "s"), ("b", "b", "b"), ("si", "si", "s"), ("so", "so", "s")),
        *((a + b, a, b) for a in ("si", "so") for b in ("si", "so")),
    ],
)
def test_an_arc_and_its_taps_follow_their_easings_exactly(word, across, upward):
    shape = {"ease": word, "x": (-0.5, 1), "y": (1, 0.2)}
    chart = aff(arc(1000, 2000, **shape), arc(1000, 2000, **shape, taps=[1300]))
    lane, height = 3 * CURVES[across](0.3), 1 - 0.8 * CURVES[upward](0.3)
    for paths, style in ((chart.slides, "blue_arc"), (chart.guides, "trace")):
        assert paths.style == style
        assert np.mean(paths.holds.edges(1.3)) == pytest.approx(lane, abs=1e-14)
        assert np.mean(paths.heights.edges(1.3)) == pytest.approx(height, abs=1e-14)
    (tap,) = zip(chart.notes.left + chart.notes.right, chart.notes.height, strict=True)
    assert (tap, chart.notes.kind[0]) == (pytest.approx((2 * lane, height), abs=1e-14), "sky_tap")


def test_the_oddities_of_real_files():
    chart = aff(
        arc(100, 100, x=(0, 1), y=(0.5, 1), taps=[100]),
        arc(200, 200, x=(0.75, 0.25), color=3),
        arc(400, 300, kind="true"),
        "hold(500,500,1);",
        arc(600, 700, color=7),
        arc(600, 700, kind="designant", taps=[650]),
        "arc(0,2147483647,0,1,s,100,100,0,glass_wav,true,2.5);",
    )
    notes = chart.notes
    assert (notes.left + notes.right).tolist() == [2, 4, 2]
    assert (notes.height[0], notes.left[1], notes.fake.tolist()) == (0.5, 1.5, [0, 0, 1])
    assert (chart.slides.style.tolist(), len(chart.guides)) == ([hc.Style.GREY_ARC], 3)
    assert (chart.combo, chart.time_range()) == (3, (0, 0.7))
    assert [(w.line, w.text[:12]) for w in chart.warnings] == [
        (6, "an arc that "),
        (7, "a hold with "),
    ]
    assert figures(chart)["traces"] == 4
    assert hc.render_sheet(chart).height < 1200


@pytest.mark.parametrize(
    ("second", "is_linked"),
    [
        ({}, True),
        ({"start": 1009}, True),
        ({"start": 991}, True),
        ({"start": 1010}, False),
        ({"x": (1.09, 0)}, True),
        ({"x": (1.11, 0)}, False),
        ({"y": (0.99, 0)}, False),
        ({"color": 1}, True),
    ],
    ids=str,
)
def test_a_linked_arc_is_one_path_and_has_no_head(second, is_linked):
    """At 120 BPM a step is 250 ms, and a head takes the place of the first."""
    later = {"start": 1000, "end": 2100, "x": (1, 0)} | second
    chart = aff(arc(**later), arc(0, 1000, x=(0, 1)))
    assert (len(chart.slides), chart.combo) == (2 - is_linked, 3 + 3 + is_linked)


def test_arcs_link_across_groups_and_where_they_branch_but_not_to_traces():
    branches = arc(1000, 2000, color=1), arc(1000, 2000), arc(0, 1000, kind="true")
    chart = aff(*branches, "timinggroup(noinput){", arc(0, 1000), "};")
    assert chart.combo == 8
    assert [chart.slides.style[chart.slides.path == n].tolist() for n in (0, 1)] in (
        [[13, 13], [14]],
        [[13, 14], [13]],
    )


@pytest.mark.parametrize(
    ("bpm", "density", "length", "steps"),
    [
        (120, 1, 1000, [250, 500, 750]),
        (-120, 1, 1000, [250, 500, 750]),
        (120, 2, 400, [125, 250]),
        (120, 1, 499, [249.5]),
        (300, 1, 700, [200, 400]),
        (250, 1, 400, [120, 240]),
        (0, 1, 1000, [500]),
    ],
)
def test_a_hold_counts_by_the_tempo_of_its_own_group(bpm, density, length, steps):
    group = (
        "timinggroup(){",
        f"timing(0,{bpm},4);",
        f"hold(0,{length},1);",
        "timing(1,999,4);",
        "};",
    )
    chart = aff(*group, header=f"AudioOffset:0\nTimingPointDensityFactor:{density}")
    assert (1000 * chart.judgements().seconds).tolist() == pytest.approx(steps)
    assert chart.combo_at(chart.judgements().seconds).tolist() == [*range(1, len(steps) + 1)]


@pytest.mark.parametrize(
    ("attributes", "combo"),
    [
        ("", 1),
        ("noinput", 0),
        ("anglex300_noinput_fadingholds", 0),
        ('name="a (b), noinput",anglex=30.00', 1),
        ('name="$x", noinput, noclip', 0),
    ],
)
def test_a_groups_attributes(attributes, combo):
    chart = aff(f"timinggroup({attributes}){{", "  timing(0,120,4);", "  (0,1);", "};")
    assert (chart.combo, len(chart.notes), chart.warnings) == (combo, 1, ())


def test_each_group_scrolls_by_its_tempo_over_the_base():
    main = "timing(2000,-60,4);", "timing(1000,999,4);", "timing(1000,0,4);"
    hides = "scenecontrol(1500,hidegroup,0.00,1);", "scenecontrol(2500,hidegroup,0.00,0);"
    chart = aff(*main, "(3000,1);", "timinggroup(){", "timing(1000,240,4);", *hides, "};")
    positions = chart.speeds.position([[-1], [0], [1], [2], [3]], [0, 1])
    assert np.diff(positions, axis=0).T.tolist() == [[1, 1, 0, -0.5], [2, 2, 2, 2]]
    shown = [chart.speeds.shows(now, np.array([0, 1])).tolist() for now in (1, 2, 3)]
    assert shown == [[True, True], [True, False], [True, True]]


def test_a_first_tempo_that_is_not_positive_gives_way_to_the_longest():
    timings = "timing(100,90,4);", "timing(1000,180,4);", "(5000,1);"
    chart = aff(*timings, first="timing(0,0,4);")
    assert np.diff(chart.speeds.position([2, 3])) == pytest.approx(1)


def bar_lines(chart):
    last = math.floor(chart.timing.bars(chart.time_range().high) + 1e-9)
    return pytest.approx(chart.timing.bar_seconds(np.arange(last + 1)).tolist(), abs=1e-6)


@pytest.mark.parametrize(
    ("timings", "lines"),
    [
        ([], [0, 2, 4, 6]),
        (["3000,60,1"], [0, 2, 3, 4, 5, 6]),
        (["3000,-60,3"], [0, 2, 3, 6]),
        (["2001,120,3"], [0, 2.001, 3.501, 5.001]),
        (["1000,0,4", "5000,120,4"], [0, 1, 5]),
        (["1000,120,0"], [0, 1]),
        (["1000,120,999"], [0, 1]),
        (["1000,999999,4", "3000,120,4"], [0, 3, 5]),
        (["1000,9999,0.01", "3000,120,4"], [0, 3, 5]),
        ([f"{1000 + 10 * n},{n},4" for n in range(121)], [0, 2.2, 4.2, 6.2]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bars_restart_at_each_timing_and_stay_sane(timings, lines):
    chart = aff(*(f"timing({timing});" for timing in timings), "(6400,1);")
    assert lines == bar_lines(chart)
    assert chart.timing.bar_seconds(len(lines)) < 10.5


numbers = st.sampled_from([0, -1, 1e-9, 0.01, 4, 120, -200, 9999, 1e6, 1e12])


@given(st.lists(st.tuples(st.integers(-3000, 9000), numbers, numbers), max_size=6))
def test_any_timings_leave_notes_in_their_time(timings):
    lines = (f"timing({time},{bpm},{beats});" for time, bpm, beats in timings)
    chart = aff(*lines, "(-500,1);", "hold(10,7000,2);", first="")
    bars = chart.timing.bars([-0.5, 7])
    assert chart.timing.bar_seconds(bars) == pytest.approx([-0.5, 7])
    assert 0 < np.ptp(bars) < 200
    assert hc.render_sheet(chart, to="svg").startswith(b"<svg")


def test_other_statements_cost_one_warning_each_and_open_no_file(tmp_path):
    (tmp_path / "other.aff").write_text("AudioOffset:0\n-\n(0,1);")
    lines = "include(other.aff);", "fragment(0,other.aff);", "flick(0,0,0,1,1);", "sparkle(1);"
    lines += "scenecontrol(0,trackhide);", "camera(0,0,0,0,0,0,0,l,1);", "(0,1);"
    (path := tmp_path / "a.aff").write_text("AudioOffset:0\n-\ntiming(0,1,4);\n" + "\n".join(lines))
    chart = hc.load(path)
    assert (len(chart.notes), [(w.line, w.times) for w in chart.warnings]) == (
        1,
        [(4, 2), (6, 1), (7, 1), (8, 2)],
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(1,2", "no whole statement"),
        ("some words", "no whole statement"),
        ("(1,2,3);", "a tap takes 2 values, not 3"),
        ("(1,left);", "the lane 'left', which is not a number"),
        ("(nan,1);", "the time 'nan'"),
        ("hold(0,1e99,1);", "the time '1e99', which is not a number within"),
        ("timing(0,1 20,4);", "the tempo '1 20'"),
        (arc(0, 1, ease="sine"), "the easing 'sine', which is not one of s, b, si"),
        (arc(0, 1, kind="maybe"), "the kind 'maybe'"),
        (arc(0, 1, taps=["soon"]), "an arctap has the time 'soon'"),
        (arc(0, 1, taps=[1])[:-2], "no whole statement"),
        ("(0,1)[arctap(0)];", "only an arc has brackets"),
        ("arctap(0);", "hold arctaps, and nothing else does"),
        ("scenecontrol(0,hidegroup);", "hidegroup takes 4 values"),
        ("};", "closes no timing group"),
        ("timinggroup(){", "never closed"),
        ("timinggroup(){timinggroup(){", "within another"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_error_names_its_line(text, words, newline):
    with pytest.raises(hc.ChartError, match=f"line 5: .*{words}"):
        hc.loads(f"AudioOffset:0\n-\ntiming(0,120,4);\n\n{text}\n".replace("\n", newline))


def test_bad_headers_and_files_past_the_limits(monkeypatch):
    with pytest.raises(hc.ChartError, match="line 1: 'soon' is not a number"):
        aff(header="AudioOffset:soon")
    with pytest.raises(hc.ChartError, match="does not end in a line with `-`"):
        hc.loads("AudioOffset:0\ntiming(0,1,4);")
    with pytest.raises(hc.ChartError, match="statements, more than the limit"):
        aff("(0,1);" * 500_001)
    with pytest.raises(hc.ChartError, match="pairs of arcs that meet"):
        aff(arc(0, 0) * 10_001)
    monkeypatch.setattr("holdcurve.limits.MAX_BENDS", 1)
    with pytest.raises(ValueError, match="bend this chart's bodies 2 times"):
        hc.render_frame(aff(arc(0, 9), "timing(1,1,4);timing(2,2,4);"), 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_type_it(encoding):
    text = "Version:2\r\n\r\n - \r\n\tTiming( 0 , +1.2e2 , 4 ) // 曲\r\n(500,1);(750, 2)\r\n"
    text += (
        "timinggroup(noinput)\r\n{\r\n arc(0,1000,.5,1.,SI,1,1,0,none,True) [ arctap(5), ] ;\r\n}"
    )
    chart = hc.loads(text.encode(encoding))
    assert (chart.notes.seconds.tolist(), chart.combo) == ([0.005, 0.5, 0.75], 2)
    assert (chart.timing.bpms.tolist(), chart.warnings) == ([120], ())


def test_info_has_the_figures_and_a_song_folder_names_its_charts(tmp_path, capsys):
    (song := tmp_path / "songs/my song").mkdir(parents=True)
    text = f"AudioOffset:0\n-\ntiming(0,120,4);\n(0,1);\n{arc(0, 2000, x=(0, 1), taps=[5])}"
    for name in ("2.aff", "3.aff", "draft.aff"):
        (song / name).write_text(text)
    assert main(["info", str(song / "2.aff"), "--json"]) == 0
    expected = {"title": "my song", "difficulty": "Future", "taps": 1, "holds": 0, "arcs": 0}
    expected |= {"traces": 1, "arctaps": 1, "last_note_seconds": 2, "arc_checksum": 0.5, "combo": 2}
    assert expected.items() <= json.loads(capsys.readouterr().out).items()
    assert main(["sheet", str(song.parent), "-o", str(tmp_path / "out"), "--to", "svg"]) == 0
    sheets = {path.name: path.read_text("utf-8") for path in tmp_path.glob("out/my song/*.svg")}
    assert [
        "Future" in sheets["2.aff.svg"],
        "Beyond" in sheets["3.aff.svg"],
        ">draft<" in sheets["draft.aff.svg"],
    ] == [True] * 3
