"""The rules on which a chart's meaning turns, each from a small file."""

import itertools
import json

import numpy as np
import pytest

import holdcurve as hc
from holdcurve import Kind

from support import TEMPO, USC, point, sus, usc

SIDE_LANES = '#REQUEST "side_lane true"'


def kinds(chart):
    return [Kind(kind).name.lower() for kind in chart.notes.kind]


def warned(chart):
    return [(warning.line, warning.text) for warning in chart.warnings]


def test_with_side_lanes_there_are_no_markers():
    chart = sus(SIDE_LANES, "#00010: 0048", "#00018: 0048", "#0011f: 1121")
    assert (kinds(chart), chart.events) == (["damage", "damage", "tap", "tap"], ())
    assert chart.notes.left.tolist() == [-2, 6, 13, 13]


def test_without_them_the_same_cells_are_events():
    chart = sus('#REQUEST "side_lane false"', "#00010: 0048", "#00018: 0048", "#0011f: 1121")
    assert kinds(chart) == ["damage"]
    assert [event.name for event in chart.events] == ["skill", "fever_chance", "fever_start"]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([], ["tap", "trace"]),
        (["#00014: 0052"], ["tap", "trace"]),
        (["#00014: 0062"], ["tap", "trace"]),
        (["#0001f: 11"], ["tap"]),
    ],
    ids=["old fan dialect", "tap 5", "tap 6", "fever"],
)
def test_a_lone_tap_3_is_a_trace_only_in_the_old_fan_dialect(others, expected):
    chart = sus("#00012: 14", *others, "#0001c: 0032", format="sekai")
    assert (kinds(chart), chart.combo, chart.warnings) == (expected, len(expected), ())
    assert (10 in chart.notes.left) == (not others)


@pytest.mark.parametrize("track", ["3", "9"], ids=["slide", "guide"])
def test_a_path_of_no_length_may_have_its_end_first(track):
    empty = f"#000{track}20: 24", f"#000{track}30: 13"
    for more, starts, ends in (((f"#001{track}80: 13002300",), [0, 2], [0, 3]), ((), [0], [0])):
        chart = sus(*empty, *more, format="sekai")
        paths = chart.slides if track == "3" else chart.guides
        assert (np.array(paths.spans()).tolist(), chart.warnings) == ([starts, ends], ())
        assert (paths.holds.left1[0], paths.holds.left2[0]) == (1, 0)
    assert sus("#000320: 24", "#000330: 13", "#001380: 13002300").combo == 7


def test_a_start_with_an_end_of_its_own_is_not_closed_by_a_lone_one():
    chart = sus("#000320: 24", "#000330: 13", "#001380: 23", format="sekai")
    assert np.array(chart.slides.spans()).tolist() == [[0], [2]]
    assert [line for line, _ in warned(chart)] == [3]


@pytest.mark.parametrize("second", ["#00028a: 14002400", "#00020a: 18002800"])
def test_chunithm_holds_on_one_channel_stay_apart(second):
    chart = sus("#00020a: 14002400", second)
    holds = chart.slides.holds
    assert (len(chart.slides), chart.combo, chart.warnings) == (2, 10, ())
    assert (holds.left1 == holds.left2).all() and (holds.right1 == holds.right2).all()


def test_worlds_end_marks_a_chart_as_chunithm():
    chart = sus('#DIFFICULTY "4:狂"', "#00014: 14", "#00054: 24")
    assert (chart.stage, chart.meta.difficulty, chart.combo) == (
        "chunithm",
        "World's End 狂 ★★★★",
        2,
    )
    assert sus("#DIFFICULTY 2:止", "#00014: 14").meta.difficulty == "World's End 止 ★★"


@pytest.mark.parametrize(
    ("level", "difficulty"), [("#PLAYLEVEL ", ""), ('#PLAYLEVEL ""', ""), ("#PLAYLEVEL 5", "Easy")]
)
def test_difficulty_0_with_no_level_is_none(level, difficulty):
    assert sus("#DIFFICULTY 0", level, "#00012: 13").meta.difficulty == difficulty


def test_a_dialect_that_only_the_lanes_chose_warns_if_it_matters():
    both = "#00012: 14241434", "#00158: 14", "#00118: 14"
    for chart in (sus(*both), sus(*both, "#00210: 14")):
        (warning,) = chart.warnings
        assert f"this is {chart.stage}" in warning.text and "format=" in warning.text
    assert sus(*both, format="sekai").warnings == ()
    assert sus(*both, "#000920: 1323").warnings == ()  # only SEKAI has guides
    assert sus(*both, "#00010: 41", "#0011f: 1121").warnings == ()  # as the game writes markers
    assert sus("#00012: 14241424").warnings == ()  # the same notes either way


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["#00112: 13", "#00158: 13"], "flick that lies on no note"),
        (["#00112: 13", "#00158: 23"], "easing that lies on no point"),
        (["#001320: 1323", "#00152: 13"], "flick that lies on no note"),
        (["#00112: 43", "#00152: 13"], "flick that lies on no note"),
        (["#00112: 13", "#00152: 23"], "easing that lies on no point"),
        (["#00112: 13", "#00112: 43"], "merged notes"),
        (['#TIL01: "0\'0:2"', "#HISPEED 02"], "never defined"),
        (["#00112: 13", '#TIL01: "inherit:05"'], "never defined"),
        (["#00112: 13", '#TITLE2 "x"'], "unknown command"),
        (["#00112: 13", '#REQUEST "side_lane flase"'], "unknown #REQUEST"),
        (['#TITLE "a"', '#title "b"'], "#TITLE is given again"),
        (["#WAVEOFFSET 1", "#WAVEOFFSET 2"], "#WAVEOFFSET is given again"),
        (["#BPM02: 90", "#BPM02: 91"], "#BPM is given again"),
        (["#00102: 3", "#00102: 5"], "bar's length is given again"),
        (["#BPM02: 90", "#00008: 02"], "two tempos lie on one beat"),
        (["#00112: 13", "# 00114: 13"], "space after its #"),
        (["#00112: 13", "#BASEBPM fast"], "ignored a #BASEBPM"),
        (['#REQUEST "lane_offset 30"', "#0011z: 13"], "more than 32 lanes beside the stage"),
    ],
)
def test_what_is_dropped_or_changed_warns_with_its_line(lines, words):
    ((line, text),) = warned(sus(*lines, "#00012: 13", format="sekai"))
    assert (line, words in text) == (4, True)


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ({"type": "bpm", "beat": 0, "bpm": 90}, "two tempos"),
        (point(0, type="single", timeScaleGroup=7), "never defined"),
        ({"type": "guide", "midpoints": [point(0), point(1, timeScaleGroup=1)]}, "never defined"),
        (
            {
                "type": "slide",
                "connections": [point(n, type=t) for n, t in enumerate(["start", "end"] * 2)],
            },
            "further starts",
        ),
    ],
)
def test_what_usc_leaves_open_warns_with_its_line(item, words):
    ((line, text),) = warned(usc(item, point(0, type="single")))
    assert (line, words in text) == (10, True)


def test_headers_as_people_type_them():
    assert sus("#DIFFICULTY 3 // hard", "#PLAYLEVEL12").meta.rating == "Expert 12"
    assert sus("#DIFFICULTY 4：狂").stage == "chunithm"
    with pytest.raises(hc.ChartError, match="line 3: MEASUREBS must be a whole number"):
        sus("#MEASUREBS 1.9")


def test_saying_the_same_twice_is_no_fault():
    assert sus('#TITLE "a"', "#TITLE a", "#BPM01: 120.0", "#00008: 01", "#00012: 13").warnings == ()


def test_a_note_that_a_sheet_crops_warns_from_any_source():
    far = {"type": "single", "beat": 0, "lane": -50, "size": 1}
    assert [line for line, _ in warned(usc(point(0, type="single"), far))] == [16]
    assert [line for line, _ in warned(sus("#0001z: 1z", format="chunithm"))] == [3]
    assert (
        hc.ChartBuilder().tap(0, 44, 45).tap(1, 50, 52).tap(2, 40, 44).build().warnings[0].times
        == 2
    )


@pytest.mark.parametrize("line", ["＃00012: 13", "\u3000#00012: 13", "\u200b#00012:\u200313"])
def test_a_line_typed_with_another_keyboard_is_read(line):
    chart = sus(line, "＃TITLE 曲")
    assert (chart.notes.left.tolist(), chart.meta.title, chart.warnings) == ([0], "曲", ())


@pytest.mark.parametrize("rest", ["drop", "fill me", "\tsolo", "13 go"])
def test_a_word_after_the_cells_is_an_error(rest):
    with pytest.raises(hc.ChartError, match="line 3"):
        sus(f"#00012: 1313 {rest}")


def test_a_cell_whose_first_digit_is_0_is_empty():
    chart = sus("#00012: 14031400")
    assert (chart.notes.seconds.tolist(), chart.warnings) == ([0, 1], ())


def test_only_a_base_tempo_makes_tempo_scroll():
    lines = "#BPM02: 240", "#00108: 02", '#TIL00: "2\'0:3"', "#HISPEED 00", "#00012: 13"
    times = [1, 2, 3, 4]  # the tempo doubles at 2 s, and the speed triples at 3 s
    assert sus(*lines).speeds.position(times, 0).tolist() == [1, 2, 3, 6]
    scaled = sus("#BASEBPM 60", *lines).speeds
    assert scaled.position(times, 0).tolist() == [2, 4, 8, 20]
    assert scaled.position(times, -1).tolist() == [2, 4, 8, 12]


@pytest.mark.parametrize("command", ["#BPM02: 1", "#WAVEOFFSET 1", "#00102: 4", "#TIL00: 0'0:1"])
def test_a_flood_of_combining_marks_is_refused_without_normalising_it(command, monkeypatch):
    monkeypatch.setattr("holdcurve.formats.sus_values.unicodedata", None)
    with pytest.raises(hc.ChartError, match=r"line 3: .*must be a number"):
        sus(command + "\u0301\u0316" * 100_000)


def test_usc_notes_are_critical_as_written():
    connections = [
        point(0, type="start"),
        point(1, type="tick", critical=False),
        {"type": "attach", "beat": 2, "critical": True},
        point(3, type="end", critical=False),
    ]
    chart = usc({"type": "slide", "critical": True, "connections": connections})
    assert chart.notes.critical.tolist() == [True, False, True, False]
    assert (chart.slides.style == "critical").all()


OPTIONAL = (
    "critical trace direction timeScaleGroup ease judgeType color fade subType offset version"
)


@pytest.mark.parametrize("key", OPTIONAL.split())
def test_a_usc_null_is_as_if_left_out(key):
    def read(change):
        chart = hc.loads(json.dumps(json.loads(USC.read_text("utf-8"), object_hook=change)))
        paths = [
            (p.style.tolist(), p.fade2.tolist(), p.holds.left_ease.tolist())
            for p in (chart.slides, chart.guides)
        ]
        return [column.tolist() for column in vars(chart.notes).values()], paths, chart.meta

    left_out = read(lambda item: {name: value for name, value in item.items() if name != key})
    assert read(lambda item: item | {key: None}) == left_out


def test_usc_has_a_limit_on_beats():
    with pytest.raises(hc.ChartError, match="past the limit of ±80,000"):
        usc(point(80_001, type="single"))


@pytest.mark.parametrize(
    "curve",
    ["rhythm.out_sine", hc.ease("in_quad").sub(0.5, 1), hc.ease("linear").sub(0, 0.5)],
    ids=str,
)
@pytest.mark.parametrize("method", ["slide", "guide"])
def test_a_builder_refuses_an_easing_that_misses_its_points(curve, method):
    builder = hc.ChartBuilder()
    add = getattr(builder, method)
    with pytest.raises(ValueError, match="normalized"):
        add([(0, 0, 3, curve), (4, 8, 11)])
    assert builder.build().is_empty
    add([(0, 0, 3, hc.ease(curve).normalized()), (4, 8, 11, curve), (5, 8, 11, curve)])
    holds = getattr(builder.build(), f"{method}s").holds
    assert (holds.edges(holds.y1)[0].tolist(), holds.edges(holds.y2)[0].tolist()) == (
        [0, 8],
        [8, 8],
    )


def test_the_games_own_charts_have_its_note_counts(outside_data):
    for name, combo in {"nouten": 975, "rollinggirl": 1396, "asyoulikeit": 1003}.items():
        chart = hc.load(outside_data / f"charts/official/{name}.sus")
        assert (chart.combo, len(chart.judgements()), chart.meta.difficulty) == (combo, combo, "")
        assert not [warning for warning in chart.warnings if "format" in warning.text]


def test_text_that_is_no_unicode_is_refused_with_its_line():
    with pytest.raises(hc.ChartError, match=r"line 3: .*surrogate"):
        hc.loads(TEMPO + "#TITLE \ud800")


@pytest.mark.parametrize("id_", ["0z", "0é", "ˌ{"])
def test_speeds_read_the_same_however_their_lines_are_written(id_):
    """The scanner reads lines as editors write them, and Python the others."""
    plain = f"#TIL{id_}: \"0'0:2, 1'240:-0.125\"", f"#HISPEED {id_}", "#NOSPEED"
    typed = f"#til{id_} : “ 0'0 : 2 , 1'240:-0.125 ” // two", f"#hispeed  {id_} //", "#nospeed"
    for define, use, stop in itertools.product(*zip(plain, typed, strict=True)):
        chart = sus("#HISPEED 0ü", '#TIL0ü: ""', define, use, "#00212: 13", stop, "#00312: 13")
        assert chart.speeds.position(chart.notes.seconds, chart.notes.group).tolist() == [
            4.28125,
            6,
        ]
        assert chart.warnings == ()
