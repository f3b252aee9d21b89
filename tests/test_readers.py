"""SUS and USC, from files of our own and, if they are at hand, real charts."""

import dataclasses
import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import holdcurve as hc
from holdcurve import Direction, Kind, Style, limits

from support import SUS, TEMPO, USC, point, sus, usc


def contents(chart):
    """All that a chart draws, as plain lists."""
    paths = [
        [
            column.tolist()
            for column in (p.holds.y1, p.holds.y2, p.holds.left1, p.holds.right2, p.style, p.fade2)
        ]
        + [p.holds.left_ease.tolist()]
        for p in (chart.slides, chart.guides)
    ]
    notes = [column.tolist() for column in vars(chart.notes).values()]
    return notes, paths, chart.speeds.position([0, 3, 9]).tolist(), chart.meta.audio_offset


def test_the_sample_reads_as_written():
    chart = hc.load(SUS)
    notes = chart.notes
    assert notes.seconds.tolist() == [0, 0.5, 1, 1.5, 2, 3, 4, 5]
    assert notes.left.tolist() == [0, 6, 0, 6, 0, 2.25, 9, 8]
    kinds = [Kind.TAP] * 3 + [Kind.TRACE, Kind.SLIDE, Kind.TICK, Kind.SLIDE, Kind.DAMAGE]
    assert notes.kind.tolist() == kinds
    assert notes.direction.tolist() == [0, Direction.UP, 0, 0, 0, 0, Direction.UP_RIGHT, 0]
    assert chart.slides.holds.left_ease.tolist() == [hc.ease("in_quad")]
    assert chart.speeds.position([3, 4]).tolist() == [3, 5]
    assert (chart.combo, chart.combo_at([1.9, 2.25, 3]).tolist()) == (7 + 7, [4, 6, 10])
    assert (chart.meta.title, chart.meta.difficulty, chart.warnings) == ("青い坂道", "Expert", ())
    assert contents(hc.load(USC)) == contents(chart)


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
    "Shift-JIS": lambda text: text.encode("cp932"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "lower case": lambda text: text.lower().encode() if "#" in text else text.encode(),
    "spaces": lambda text: text.replace("\n", " \t\n\n  ").replace(": ", " :\t ").encode(),
    "no last newline": lambda text: text.strip().encode(),
}


@pytest.mark.parametrize("sample", [SUS, USC], ids=["sus", "usc"])
@pytest.mark.parametrize("how", SAVED)
def test_a_file_saved_another_way_reads_the_same(sample, how, tmp_path):
    path = tmp_path / ("chart.json" if sample == SUS else "chart.txt")
    path.write_bytes(SAVED[how](sample.read_text(encoding="utf-8")))
    chart, clean = hc.load(path), hc.load(sample)
    assert (contents(chart), chart.meta.title) == (contents(clean), clean.meta.title)


def test_a_byte_order_mark_does_not_hide_the_first_line():
    chart = hc.loads("#BPM01: 240\n#00008: 01\n#00112: 13".encode("utf-8-sig"))
    assert chart.notes.seconds.tolist() == [1]


def test_tempo_metre_and_speed_in_one_bar():
    lines = "#00102: 3.5", "#BPM02: 60", "#00108: 0002", '#TIL00: "1\'240:3"', "#HISPEED 00"
    chart = sus(*lines, "#00112: 00000013", "#00212: 13")
    assert chart.notes.seconds.tolist() == [2 + 0.875 + 0.875, 2 + 0.875 + 1.75]
    assert chart.speeds.position(chart.notes.seconds, 0).tolist() == [2.25 + 4.5, 2.25 + 7.125]
    assert chart.timing.bars(chart.notes.seconds).tolist() == [1.75, 2]


def test_measure_base_and_lane_offset():
    chart = sus('#REQUEST "lane_offset -1"', "#MEASUREBS 1000", "#00114: 13", format="sekai")
    assert (chart.notes.seconds.tolist(), chart.notes.left.tolist()) == ([2002], [1])


def test_a_slide_with_no_end_is_skipped_with_its_line():
    chart = sus("#00012: 13", "#001340: 1353", "#001361: 1323")
    assert (len(chart.singles), len(chart.slides)) == (1, 1)
    assert [(w.line, "no end" in w.text) for w in chart.warnings] == [(4, True)]


def test_two_points_on_one_tick_step_sideways_in_file_order():
    holds = sus("#000320: 13", "#000380: 0053", "#000340: 0053", "#001340: 23").slides.holds
    assert np.array([holds.y1, holds.y2, holds.left1, holds.left2]).T.tolist() == [
        [0, 1, 0, 6],
        [1, 1, 6, 2],
        [1, 2, 2, 2],
    ]


def test_overlays():
    chart = sus(
        *("#00032あ: 1323", "#00012: 2373", "#00052: 53"),  # critical, eased out, its end hidden
        *("#001940: 1323", "#00114: 13535300"),  # a guide consumes no tap
        *("#00210: 41", "#0021f: 11", "#00214: 33", "#00218: 73"),  # skill, fever, and nothing
    )
    assert chart.notes.kind.tolist() == [Kind.SLIDE, Kind.TAP, Kind.TRACE, Kind.TRACE]
    assert (chart.slides.style.tolist(), chart.guides.style.tolist()) == (
        [Style.CRITICAL],
        [Style.GREEN],
    )
    assert chart.slides.holds.left_ease.tolist() == [hc.ease("out_quad")]
    assert [event.name for event in chart.events] == ["fever_chance", "skill"]


def test_the_later_of_two_slides_from_one_spot_wins():
    chart = sus("#000320: 13", "#000321: 13", "#001340: 23", "#001381: 23", format="sekai")
    assert (chart.slides.holds.left2.tolist(), len(chart.warnings)) == ([6], 1)


def test_a_rewind_keeps_later_notes_in_time():
    chart = sus("#BPM02: -120", "#00108: 02", "#00208: 01", "#00312: 13")
    assert chart.notes.seconds.tolist() == [2]
    assert [(w.line, "rewinds" in w.text) for w in chart.warnings] == [(3, True)]


@pytest.mark.parametrize(
    ("lines", "stage"),
    [
        (["#00012: 13"], "sekai"),
        (["#00010: 1g"], "chunithm"),
        (["#00024a: 1424"], "chunithm"),
        (["#000900: 1424"], "sekai"),
    ],
)
def test_the_content_tells_the_dialect_unless_told(lines, stage):
    assert sus(*lines).stage == stage
    assert [sus(*lines, format=name).stage for name in ("sekai", "chunithm")] == [
        "sekai",
        "chunithm",
    ]


def test_chunithm_kinds():
    chart = sus(
        "#00010: 14243444",
        "#00150: 1444",
        "#00224a: 14241424",
        "#00344a: 143424",
        "#00420b: 0014",
        "#00520b: 14",
        "#00520b: 24",
        "#00620b: 24",
    )
    assert chart.notes.kind[:6].tolist() == [
        Kind.TAP,
        Kind.TAP,
        Kind.SWIPE,
        Kind.DAMAGE,
        Kind.AIR,
        Kind.AIR,
    ]
    assert (
        chart.slides.style.tolist() == [Style.HOLD] * 2 + [Style.AIR_ACTION] * 2 + [Style.HOLD] * 2
    )
    assert chart.slides.holds.y2[-2:].tolist() == [10, 12]


def test_a_bezier_slide_is_within_its_tolerance():
    chart = sus("#00030a: 14", "#0003ca: 0044", "#00130a: 0042", "#00238a: 28")
    u = np.linspace(0, 1, 2001)[1:-1, None]
    weights = np.hstack([(1 - u) ** 3, 3 * u * (1 - u) ** 2, 3 * u**2 * (1 - u), u**3])
    time, centre = (weights @ [[0, 2], [1, 14], [3, 1], [4, 12]]).T
    left, right = (np.nanmax(edge, axis=1) for edge in chart.slides.holds.edges(time[:, None]))
    assert np.abs((left + right) / 2 - centre).max() <= 1 / 2000
    np.testing.assert_allclose(right - left, 4 + time)
    assert (len(chart.slides), set(chart.slides.anchor1), set(chart.slides.anchor2)) == (
        1,
        {0},
        {4},
    )


def test_usc_easings_fades_and_groups():
    names = {
        "linear": "linear",
        "in": "in_quad",
        "out": "out_quad",
        "inout": "in_out_quad",
        "outin": "out_in_quad",
    }
    points = [point(i, ease=name, timeScaleGroup=i % 2) for i, name in enumerate([*names, "in"])]
    groups = [{"type": "timeScaleGroup", "changes": c} for c in ([], [{"beat": 1, "timeScale": 0}])]
    chart = usc(
        *groups,
        {"type": "guide", "color": "cyan", "fade": "in", "midpoints": points},
        {"type": "new"},
    )
    guides = chart.guides
    assert guides.holds.left_ease.tolist() == [hc.ease(name) for name in names.values()]
    assert (guides.fade2.tolist(), guides.style[0]) == ([0.2, 0.4, 0.6, 0.8, 1], Style.CYAN)
    assert chart.speeds.position(guides.holds.y2, guides.group2).tolist() == [1, 2, 1, 4, 1]
    assert [str(w) for w in chart.warnings] == ["line 72: skipped an object of an unknown type"]


def test_usc_version_1_keeps_guides_as_slides():
    ends = [point(0, type="start"), point(1, type="end")]
    chart = usc(
        *(
            {"type": "slide", "subType": s, "connections": ends}
            for s in ("normal", "dummy", "fadeDummy")
        ),
        version=1,
    )
    assert (len(chart.slides), chart.guides.fade2.tolist()) == (1, [1, 0])


def picture():
    Image.effect_noise((40, 40), 60).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "it is empty"),
        (picture(), "this is not a"),
        (b"# A heading\nSome prose.", "not a chart in any known format"),
        (b'{"notes": []}', "JSON, but not USC"),
        (b'{"usc":\n\n {"objects": [}', "line 3: the JSON is broken"),
        (
            b'{"usc": {"objects": [\n{"type": "bpm", "beat": 0, "bpm": 0}]}}',
            "line 2: .*bpm must be positive",
        ),
        (
            b'{"usc": {"objects": [{"type": "single", "beat": NaN, "lane": 0, "size": 1}]}}',
            "beat must be finite",
        ),
        (b'{"usc": {"objects": [{"type": "single"}]}}', "lacks 'lane'"),
        (b"\n#BPM01: 0\n#00008: 01", "line 2: a tempo must be positive"),
        (b"#BPM01: -60\n#00008: 01", "line 1: a tempo must be positive"),
        (b"#BPM01: 60\n#BPM02: -90\n#00008: 010201", "line 2: a tempo must be positive"),
        (b"#BPM01: nan", "line 1: a tempo must be a number"),
        (b"#BPM01: 60\n#00008: 02", "line 2: BPM02 is never defined"),
        (b"#00002: 0", "line 1: a bar's length must be positive"),
        (b"#BPM01: 60\r\n#00012: 130", "line 2: expected"),
        (b'#TIL00: "0:1"', "line 1: expected a speed"),
        (b"#MEASUREBS 19999\n#00512: 13", "line 2: .*limit of 20,000 bars"),
        (b'{"usc":' + b"[" * 65, "nests deeper than the limit"),
        (b"[0" + b",0" * (limits.MAX_JSON_VALUES + 1), "limit of 2,000,000 values"),
        (TEMPO.encode() + b"#00012:" + b"13" * limits.MAX_CELLS, "limit of 500,000 notes"),
        (b" " * (limits.MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_name_the_file_the_line_and_the_cause(content, words, tmp_path):
    (tmp_path / "bad.sus").write_bytes(content)
    with pytest.raises(hc.ChartError, match=f"bad.sus.*{words}"):
        hc.load(tmp_path / "bad.sus")


@settings(max_examples=300)
@given(
    st.sampled_from([SUS, USC]),
    st.lists(st.tuples(st.integers(0, 1500), st.text('#019:"-.eZ\n あ[]', max_size=3))),
)
def test_a_damaged_file_is_read_or_refused(sample, edits):
    text = sample.read_text(encoding="utf-8")
    for at, replacement in edits[:4]:
        text = text[: at % len(text)] + replacement + text[at % len(text) + 1 :]
    try:
        chart = hc.loads(text)
    except hc.ChartError:
        return
    assert np.isfinite(chart.notes.seconds).all()
    assert chart.combo >= 0


def checksum(paths):
    holds = paths.holds
    left, right = holds.edges(holds.y1 + (holds.y2 - holds.y1) / 4)
    return np.sum((holds.y2 - holds.y1) * (left + right) / 2)


@pytest.mark.parametrize(
    ("listing", "tolerance"),
    [("expected", {"abs": 1e-6}), ("expected-sekai-family", {"rel": 1e-6})],
)
def test_real_charts_give_the_figures_of_other_readers(outside_data, listing, tolerance):
    expected = json.loads((outside_data / f"charts/{listing}.json").read_text())
    assert expected
    for name, figures in expected.items():
        file, _, entry = name.partition("#")
        chart = hc.load(outside_data / "charts" / file, entry=entry or None)
        found = {key: len(getattr(chart, key)) for key in ("singles", "slides", "guides")}
        found |= {
            "slide_checksum": checksum(chart.slides),
            "guide_checksum": checksum(chart.guides),
        }
        found["last_note_seconds"] = chart.last_note_seconds
        assert {key: found[key] for key in figures} == pytest.approx(figures, **tolerance), name


def test_one_real_chart_gives_one_sheet_from_each_format(outside_data):
    """But for header and markers. The Next SEKAI file rounds beats, and its guides fade less."""

    def sheet(name, **changes):
        chart = hc.load(outside_data / "charts" / name)
        chart = dataclasses.replace(chart, meta=hc.Metadata(), source=None, events=(), **changes)
        return np.asarray(hc.render_sheet(chart, scale=0.5), np.int16)

    expected = sheet("sekai/guides.sus")
    for name in (
        "game/guides.pjsk",
        "leveldata-pjs/guides.gz",
        "mmws/guides.mmws",
        "mmws/guides-u4.unchmmws",
    ):
        assert np.abs(sheet(name) - expected).max() <= 1, name  # guides blend in their own order
    guides = hc.load(outside_data / "charts/sekai/guides.sus").guides
    differences = np.abs(sheet("leveldata-next/guides.json.gz", guides=guides) - expected)
    assert np.mean(differences > 1) < 1e-4


def test_a_comment_may_follow_any_value():
    lines = [
        '#TITLE "a // b"',
        '#REQUEST "lane_offset 2"',
        '#REQUEST "ticks_per_beat 192"',
        '#TIL00: "0\'192:3"',
        "#00010: 13",
    ]
    chart = sus(*(f'{line} // a "note"' for line in lines))
    assert (chart.meta.title, chart.stage, chart.warnings) == ("a // b", "sekai", ())
    assert (chart.notes.left.tolist(), chart.speeds.seconds.tolist()) == ([0], [0.5])


def test_speed_keys_carry_over_in_order_of_time():
    speeds = sus("#TIL00: \"3'0:i, 2'0:3, 4'0:2\"", '#TIL01: "inherit:00, 0\'0:i"').speeds
    assert speeds.speed.tolist() == [3, 3, 2, 1, 3, 3, 2]
    assert speeds.shown.tolist() == [True] + [False] * 6


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("#００１１２: 13", "unknown command"),
        ('#REQUEST "lane_ofset 2"', "unknown #REQUEST"),
        ("#00012: 14", "merged notes"),
    ],
)
def test_nothing_vanishes_silently(line, words):
    (warning,) = sus("#00012: 13", line, "#-----", "# a remark", format="sekai").warnings
    assert (warning.line, words in warning.text) == (4, True)


def test_a_first_line_in_brackets_is_not_json():
    assert len(hc.loads(f"[1] my chart\n{TEMPO}#00012: 13").singles) == 1


def test_a_usc_slide_runs_from_its_start_to_its_end():
    def slide(*types):
        return {"type": "slide", "connections": [point(i, type=t) for i, t in enumerate(types)]}

    chart = usc(slide("start", "tick", "tick"), slide("tick", "start", "end", "tick"))
    assert np.array(chart.slides.spans()).tolist() == [[1], [2]]
    assert [warning.text.split()[2] for warning in chart.warnings] == ["slide", "tick"]


def test_a_rewind_of_the_first_stretch_has_no_time_before_it():
    chart = sus("#BPM02: -120", "#00108: 02", "#00208: 01", "#00312: 13")
    assert chart.timing.beats([-1e-6, 2]).tolist() == [0, 12]
