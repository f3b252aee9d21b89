"""Sonolus levels for the three engines, against hand arithmetic."""

import base64
import gzip
import json
import math

import numpy as np
import pytest
from sekai_files import connector, entity, level, next_level, note

import holdcurve as hc

import reference
from support import Sheet, code, frame_picture, texts

FAMILIES = ("quad", "sine", "cubic", "quart", "quint", "expo", "circ", "back", "elastic")
CURVES = [
    lambda t: 0,
    lambda t: t,
    *(reference.curve(f"{m}_{f}") for f in FAMILIES for m in ("in", "out", "in_out", "out_in")),
    *(lambda t: 0, lambda t: 1, lambda t: t >= 0.5, lambda t: 0.5),
]


def slide(name, start, end, left1=0, left2=8, kind=1, **first):
    return [
        note("NormalHeadTap", f"{name}1", start, left1, left1 + 2, segmentKind=kind, **first),
        note("NormalTailRelease", f"{name}2", end, left2, left2 + 2),
        connector(f"{name}1", f"{name}2"),
    ]


def speed(beat, value, **more):
    return entity("#TIMESCALE_CHANGE", **{"group": "g"} | {"beat": beat, "speed": value} | more)


def read(*entities):
    return hc.loads(next_level(*entities))


def warned(chart):
    return [(warning.text, warning.times) for warning in chart.warnings]


@pytest.mark.parametrize("number", range(42))
def test_each_ease(number):
    holds = read(*slide("a", 1, 3, connectorEase=number)).slides.holds
    for t in (0.1, 0.37, 0.8):
        left = 8 * float(CURVES[number](t))
        assert np.ravel(holds.edges(1 + 2 * t)) == pytest.approx([left, left + 2], abs=1e-12)


def test_the_archetypes_of_notes():
    archetypes = ["NormalTap", "CriticalFlick", "NormalTraceFlick", "CriticalHeadTrace", "Damage"]
    archetypes += ["FakeNormalTap", "NormalTick", "Anchor", "TransientHiddenTick"]
    chart = read(
        *(note(name, None, i, 3, 4.5, direction=3 + i % 3) for i, name in enumerate(archetypes))
    )
    notes = chart.notes
    assert (notes.kind == ["tap", "tap", "trace", "trace", "damage", "tap", "tick"]).all()
    assert (notes.direction == ["none", "down_left", "down_right", *["none"] * 4]).all()
    assert np.flatnonzero(notes.critical).tolist() == [1, 3]
    assert (notes.left.tolist(), notes.right.tolist()) == ([3] * 7, [4.5] * 7)
    assert chart.judgements().seconds.tolist() == [0, 1, 2, 3, 6]
    assert chart.warnings == ()


def attached(archetype, name, beat, **more):
    return note(archetype, name, beat, 99, 99, isAttached=1, attachHead="a", attachTail="z", **more)


def test_connectors_between_attached_notes_are_pieces_of_one_curve():
    """The tempo doubles at beat 2, so the curve lasts 4 s, and ratios go by seconds."""
    chart = read(
        entity("#BPM_CHANGE", beat=2, bpm=120),
        note("NormalHeadTap", "a", 0, 0, 2, connectorEase=2, segmentKind=1),
        attached("Anchor", "b", 1, segmentKind=2),
        attached("NormalTick", "tick", 2),
        attached("NormalTap", "tap", 3),
        attached("Anchor", "c", 4, segmentKind=104, segmentAlpha=0.5),
        note("Anchor", "z", 6, 8, 10, segmentAlpha=2),
        *(connector("c", "z"), connector("b", "c"), connector("a", "b")),
    )
    slides, guides = chart.slides, chart.guides
    assert (slides.holds.ratio1.tolist(), slides.holds.ratio2.tolist()) == ([0, 0.25], [0.25, 0.75])
    assert (len(slides), (slides.style == ["slide", "critical"]).all()) == (1, True)
    assert (guides.holds.ratio1, guides.style, guides.fade1, guides.fade2) == (0.75, "blue", 0.5, 2)
    assert (slides.holds[1].edges(2.0)[0], guides.holds.edges(3.5)[0]) == (2, 8 * (7 / 8) ** 2)
    assert (guides.anchor1, guides.anchor2) == (0, 4)
    assert chart.notes.left.tolist() == [0, 2, 8 * (5 / 8) ** 2]
    assert (chart.notes.path.tolist(), chart.notes.segment.tolist()) == ([0, 0, -1], [-1, 1, 1])
    assert len(chart.singles) == 1


def test_alpha_runs_between_separators_and_shows():
    chart = read(
        note("Anchor", "a", 0, 0, 4, segmentKind=102, segmentAlpha=0),
        note("Anchor", "b", 1, 0, 4, segmentAlpha=0.9),
        note("Anchor", "c", 4, 0, 4, segmentAlpha=2),
        *(connector("a", "b", "a", "c"), connector("b", "c", "a", "c")),
    )
    assert (chart.guides.fade1.tolist(), chart.guides.fade2.tolist()) == ([0, 0.5], [0.5, 2])
    sheet = Sheet(chart)
    for seconds in (0.4, 2.4, 3.6):  # red at 0.3, over the background
        assert sheet.at(seconds, 1)[0] == pytest.approx(20 + 235 * 0.3 * seconds / 2, abs=1.5)


def test_fake_and_damage_stretches_are_drawn_but_not_judged():
    kinds = [1, 51, 2, 3, 0, 1]
    chart = read(
        *(note("Anchor", f"n{i}", i, segmentKind=kind) for i, kind in enumerate([*kinds, 0])),
        *(connector(f"n{i}", f"n{i + 1}") for i in range(6)),
        note("FakeNormalTap", None, 0.2, 6, 9),
    )
    assert chart.slides.path.tolist() == [0, 0, 0, 1, 2]
    assert chart.slides.fake.tolist() == [False, True, False, False, False]
    steps = chart.judgements()
    assert (steps.seconds.tolist(), steps.critical.tolist()) == ([0.5, 2.5, 5.5], [0, 1, 0])
    sheet = Sheet(chart, bars_per_column=2)
    assert sheet.at(1.4, 1) == sheet.at(0.4, 1) != sheet.at(4.4, 1)
    assert sheet.at(3.4, 1) == pytest.approx(
        np.array([20, 22, 31]) * 0.6 + [70.4, 30.8, 102], abs=1
    )
    assert code(np.uint8(sheet.at(0.2, 7.5))) == "#dce8ff"
    assert frame_picture(chart, 0.25).named("flashes") == []


def test_ramps_skips_and_hidden_stretches():
    speeds = read(
        speed(5, 1, skip=3, hideNotes=1),
        speed(1, 1, ramp=1),
        speed(3, 3, ramp=6),
        speed(6, -1, ramp=1),
        note("NormalTap", None, 0),
    ).speeds
    in_sine = lambda x: x - 2 / math.pi * math.sin(math.pi * x / 2)  # noqa: E731 - its integral
    at_5 = 5 + 6 - 4 * in_sine(1) + 3
    expected = [1, 2.5, 5, 5 + 3 - 4 * in_sine(0.5), at_5, at_5 + 1, at_5]
    assert speeds.position([1, 2, 3, 4, 5, 6, 7]) == pytest.approx(expected, abs=1e-13)
    assert speeds.position(2.0) == 2.5
    assert (speeds.ease.tolist(), speeds.skip.tolist()) == (
        ["linear", "in_sine", None, None],
        [0, 0, 3, 0],
    )
    assert [speeds.shows(t, np.array([0])) for t in (4.9, 5, 6)] == [True, False, True]


def test_the_extremes_of_a_ramp_that_turns_back():
    speeds = read(
        speed(0, 2, ramp=1), speed(2, -2), speed(3, 1, skip=9), note("Damage", None, 0)
    ).speeds
    assert speeds.extremes(0.1, 1.9, np.array([0]))[1] == 1
    assert speeds.extremes(2.5, 3.5, np.array([0]))[0] == -2


def showcase():
    """The speed is 1 + t up to 4 s, so the position is t + t²/2."""
    return read(
        *(speed(0, 1, ramp=1), speed(4, 5)),
        *slide("elastic", 0.5, 1.5, 1, 7, connectorEase=35),
        *slide("back", 1.6, 2.6, 2, 9, connectorEase=30),
        *slide("step", 2.7, 3.7, 0, 6, connectorEase=40),
    )


SHOWCASE = [
    (0.5, lambda x: 1 + 6 * (1 - 2 ** (-10 * x) * math.cos(2 * math.pi * x / 0.3))),
    (1.6, lambda x: 2 + 7 * (2.70158 * x**3 - 1.70158 * x**2)),
    (2.7, lambda x: 6 * (x >= 0.5)),
]


def body_in(row):
    """The first and last pixel of a slide's body, which alone is this green."""
    row = np.asarray(row, int)
    return np.flatnonzero(row[:, 1] - row[:, 0] > 25)[[0, -1]]


def test_a_sheet_of_elastic_back_and_step_slides_under_a_ramp():
    sheet = Sheet(showcase())
    for start, left in SHOWCASE:
        for x in (0.15, 0.3, 0.45, 0.6):
            row = sheet.pixels[-1 - sheet.row(start + x), : int(sheet.layout.x[0]) + 192]
            edges = sheet.layout.x[0] + 16 * (left(x + 0.5 / 360) + np.array([0, 2]))
            assert body_in(row) + np.array([0, 1]) == pytest.approx(edges, abs=1.5)
    (ramp,) = sheet.picture.named("speed ramps")
    assert (ramp.bottom.tolist(), ramp.height.tolist()) == ([sheet.row(0)], [4 * 360])
    assert texts(sheet.picture, "speeds") == ["1x"]
    assert sheet.at(2.3, 12.13)[0] > 120


@pytest.mark.parametrize(("start", "left"), SHOWCASE)
def test_frames_of_the_same(start, left):
    """At note speed 1, the 850 rows above row 150 hold 4 s at speed 1. A lane is 800/12 px."""
    now, position = start + 0.1, lambda t: t + t * t / 2
    frame = np.asarray(
        hc.render_frame(showcase(), now, view="flat", size=(1000, 1000), note_speed=1)
    )
    head, tail = (position(t) - position(now) for t in (start, start + 1))
    for x in (0.3, 0.45, 0.6, 0.8):
        row = int(150 + 850 * (head + x * (tail - head)) / 4)
        ratio = ((row + 0.5 - 150) * 4 / 850 - head) / (tail - head)
        edges = 100 + 800 / 12 * (left(ratio) + np.array([0, 2]))
        assert body_in(frame[-1 - row]) + np.array([0, 1]) == pytest.approx(edges, abs=2.5)


def test_a_hidden_group_is_not_in_a_frame():
    chart = read(speed(1, 1, hideNotes=1), speed(1.2, 1), note("NormalTap", None, 1.5))
    assert [len(frame_picture(chart, t).named("notes")) for t in (0.9, 1.1, 1.3)] == [1, 0, 1]


def test_what_is_not_drawn_gets_one_warning_each():
    chart = read(
        *(entity("Stage", "s"), entity("StagePivotChange"), entity("CameraChange")),
        note("NormalTap", "a", 1, stage="s", segmentKind=14, group="gone"),
        *(note("NormalTap", "b", 2), connector("a", "b"), connector("b", "gone")),
        attached("NormalTick", None, 1),
        *(entity("Sparkle"), entity("Skill", beat=3), entity("FeverStart", beat=2)),
    )
    assert [(text[:60], times) for text, times in warned(chart)] == [
        ("entity 10 (Sparkle): skipped an entity of an unknown archety", 1),
        ("entity 3 (StagePivotChange): moving stages and cameras are n", 3),
        ("entity 9 (NormalTickNote): skipped a note that is attached t", 1),
        ("entity 5 (NormalTapNote): a speed group is used but never de", 1),
        ("entity 8 (Connector): skipped a connector whose notes are mi", 1),
        ("entity 5 (NormalTapNote): a slide's own colour is not drawn", 1),
    ]
    assert (len(chart.slides), chart.events) == (1, ((2, "fever_start"), (3, "skill")))


def old(archetype, name, beat, lane=0, **more):
    return entity(f"{archetype}Note", name, beat=beat, lane=lane, size=1, **more)


def old_slide(connectors, start="NormalSlideStart", end="NormalTraceFlick"):
    return [
        *(
            old(start, "a", 0, -4),
            old("IgnoredSlideTick", "b", 2, 4),
            old(end, "c", 4, direction=-1),
        ),
        entity(connectors, "bc", start="a", head="b", tail="c", ease=-1),
        entity(connectors, "ab", start="a", head="a", tail="b", ease=1),
        entity("HiddenSlideTickNote", beat=0.5, attach="ab"),
    ]


def test_the_original_engine():
    tick = entity("CriticalAttachedSlideTickNote", beat=1, attach="ab")
    change = entity("#TIMESCALE_CHANGE", beat=1, speed=2)
    chart = hc.loads(level(*old_slide("CriticalActiveSlideConnector"), tick, change, offset=0.5))
    assert (chart.slides.holds.left_ease == ["in_quad", "out_quad"]).all()
    assert (chart.notes.left.tolist(), chart.notes.path.tolist()) == ([1, 3, 5], [0, 0, 0])
    assert (chart.notes.kind[2], chart.notes.direction[2]) == ("trace", "up_left")
    assert (chart.slides.style[0], len(chart.singles), chart.warnings) == ("critical", 0, ())
    assert (chart.speeds.position(3), chart.meta.audio_offset) == (5, -0.5)


def test_its_plain_connectors_are_guides_unless_the_level_is_old():
    assert len(hc.loads(level(*old_slide("NormalSlideConnector"))).slides) == 1
    guides = hc.loads(level(*old_slide("CriticalSlideConnector", *["IgnoredSlideTick"] * 2))).guides
    assert (guides.style[0], guides.fade2.tolist()) == ("yellow", [0.5, 0])


def guide(head, tail, color=1, fade=2):
    points = {"start": 0, "head": head, "tail": tail, "end": 4}
    fields = {"Beat": None, "Lane": None, "Size": 1, "TimeScaleGroup": "g1"}
    places = {
        prefix + name: beat if value is None else value
        for prefix, beat in points.items()
        for name, value in fields.items()
    }
    return entity("Guide", color=color, fade=fade, ease=2, **places)


def test_the_extended_engine():
    entities = [
        entity("TimeScaleGroup", "g0", first="nothing"),
        entity("TimeScaleGroup", "g1", first="k1", next="g0"),
        entity("TimeScaleChange", "k2", beat=2, timeScale=1e-6, next=-1),
        entity("TimeScaleChange", "k1", beat=1, timeScale=3, next="k2"),
        old("NonDirectionalTraceFlick", None, 1, timeScaleGroup="g1"),
        *old_slide("NormalSlideConnector", "HiddenSlideStart", "HiddenSlideTick"),
        *(guide(0, 1), guide(1, 4), guide(0, 4), guide(0, 1, fade=1), guide(1, 4, color=7)),
    ]
    chart = hc.loads(level(*entities).replace(b'   "name": "k', b'   "ref": "k'))
    assert chart.speeds.position(9, [0, 1]).tolist() == [9, 4]
    assert (len(chart.slides), len(chart.notes), chart.notes.group, chart.warnings) == (1, 1, 1, ())
    assert chart.guides.path.tolist() == [0, 0, 1, 2, 3]
    assert chart.guides.fade1.tolist() == [0, 0.25, 0, 1, 0.25]
    assert (chart.guides.style[0], chart.guides.style[4]) == ("red", "black")
    assert chart.guides.holds[2].edges(1.0) == (5.5, 7.5)


SAMPLES = [
    next_level(
        *(speed(0, 1, ramp=1, skip=1), speed(2, -1, ramp=40), speed(3, 2, hideNotes=1)),
        note("NormalHeadTap", "a", 0, 0, 2, connectorEase=35, segmentKind=1),
        attached("NormalTick", "b", 1, segmentKind=104, segmentAlpha=1),
        note("FakeNormalFlick", "z", 4, 8, 10, direction=1),
        *(connector("a", "b"), connector("b", "z"), entity("Skill", beat=1)),
    ),
    level(
        *old_slide("NormalActiveSlideConnector"),
        old("NormalAttachedSlideTick", None, 1, attach="ab"),
    ),
    level(
        entity("TimeScaleGroup", "g1", first="k1"),
        entity("TimeScaleChange", "k1", beat=1, timeScale=3, next=-1),
        *(*old_slide("NormalSlideConnector"), guide(0, 1), guide(1, 4)),
    ),
]


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress,
        lambda data: base64.b64encode(gzip.compress(data)),
        lambda data: data.decode().encode("utf-16"),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: json.dumps(json.loads(data), sort_keys=True, separators=",:"),
    ],
)
def test_however_it_is_saved(saved):
    assert [hc.loads(saved(data)).combo for data in SAMPLES] == [3, 10, 9]


LOOP = [note("Anchor", name, 1, segmentKind=1) for name in "abc"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            next_level(*LOOP, connector("a", "b"), connector("b", "a")),
            r"entity 5 \(Connector\).*loop",
        ),
        (next_level(*LOOP, *map(connector, "abc", "bcb")), r"entity 6 \(Connector\).*loop"),
        (next_level(note("Anchor", "z", 2), attached("NormalTick", "a", 1)), "entity 3.*loop"),
        (next_level(*(attached("Anchor", name, 1) for name in "za")), "entity 3.*loop"),
        (
            level(entity("TimeScaleGroup", first="k"), entity("TimeScaleChange", "k", next="k")),
            "entity 2.*loop",
        ),
        (next_level(*slide("a", 0, 1, connectorEase=42)), "entity 2.*connectorEase is 42"),
        (next_level(*slide("a", 0, 1, kind=7)), "entity 2.*segmentKind is 7"),
        (next_level(note("NormalFlick", None, 1, direction=0.5)), "entity 2.*direction is 0.5"),
        (next_level(note("NormalTap", None, 1e9)), "entity 2.*the beat is 1e\\+09, past the limit"),
        (next_level(note("NormalTap", None, 1, 0, 1e300)), "entity 2.*a lane is"),
        (level(entity("#BPM_CHANGE", beat=1)), "entity 1.*the tempo is 0"),
        (
            level(*[entity("TapNote")] * 2, old("NormalTap", None, 0)),
            "entity 1 .TapNote.*not for a SEKAI",
        ),
        (level(offset=1e9), "bgmOffset is"),
        (level(offset="late"), r"got `str` - at `\$.bgmOffset`"),
        (level()[:-20], "line 13: the JSON is broken: it is cut short"),
        (level().replace(b"60", b"6 0"), "line 13: the JSON is broken"),
        (b'{"entities": [{"archetype": 3, "data": {"index": 0}}]}', "numbers its archetypes"),
        (b'{"entities": []}', "not a Sonolus level"),
        (b'{"entities": [], "x": ' + b"[" * 1_000_000, "nests too deeply"),
        (b'{"entities": [' + b"{}," * 2_000_001 + b"{}]}", "limit of 2,000,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_say_where(data, words):
    with pytest.raises(hc.ChartError, match=words):
        hc.loads(data)


def test_a_connector_that_runs_back_in_time_is_skipped_with_a_warning():
    notes = [
        note("Anchor", name, beat, segmentKind=1)
        for name, beat in zip("abcd", (0, 2, 1, 3), strict=True)
    ]
    chart = read(*notes, *map(connector, "abc", "bcd"))
    assert np.array(chart.slides.spans()).tolist() == [[0, 1], [2, 3]]
    assert warned(chart) == [
        ("entity 3 (AnchorNote): skipped a segment that ends before it starts", 1)
    ]
