"""What a sheet shows, read from its Picture and tied to a few of its pixels."""

import itertools
import math

import numpy as np
import pytest

import holdcurve as hc
from holdcurve.picture.items import Text
from holdcurve.shapes import Pattern, Shape

from support import Sheet, code, labels, sus, texts

DARK = hc.Theme.named("dark")


def taps(*beats, bpm=120, **meta):
    builder = hc.ChartBuilder(bpm, **meta)
    for beat in beats:
        builder.tap(beat, 0, 3)
    return builder


def color_at(sheet, *place):
    return code(np.uint8(sheet.at(*place)))


def ink(sheet, name):
    """How many pixels in the box of the first label of a name have nearly its colour."""
    item, (text, x, y) = sheet.picture.named(name)[0], labels(sheet.picture, name)[0]
    width = item.face.width(text)
    left, bottom = int(x - item.align * width), len(sheet.pixels) - int(y)
    box = sheet.pixels[bottom - item.face.size : bottom, left : left + int(width) + 1]
    return np.count_nonzero(np.abs(box - np.array(list(bytes.fromhex(item.color[1:])))).max(2) < 70)


def test_bar_and_beat_lines_follow_the_metre_and_the_tempo():
    sheet = Sheet(taps(0, 9).metre(1, 3).metre(2, 2.5).tempo(4, 240).build(), bars_per_column=3)
    (bars,), (beats,) = sheet.picture.named("bar lines"), sheet.picture.named("beat lines")
    bar_times, beat_times = [0, 2, 2.75, 3.375], [0.5, 1, 1.5, 2.25, 2.5, 3, 3.25]
    assert (bars.bottom + 1).tolist() == [sheet.row(seconds) for seconds in bar_times]
    assert beats.bottom.tolist() == [sheet.row(seconds) for seconds in beat_times]
    assert ({*bars.width, *beats.width}, bars.height, beats.height) == ({192}, 2, 1)
    assert {color_at(sheet, seconds, 5) for seconds in bar_times} == {DARK.line}
    assert {color_at(sheet, seconds, 5) for seconds in beat_times} == {DARK.faint}


def test_lane_lines_stand_on_every_second_lane_and_end_with_their_column():
    sheet = Sheet(taps(0).build())
    across = [color_at(sheet, 0.7, lane) for lane in range(1, 13)]
    assert across == [DARK.background, DARK.faint] * 5 + [DARK.background, DARK.line]
    assert color_at(sheet, 0.7, -1 / 16) == DARK.line
    assert {color_at(sheet, seconds, 12) for seconds in (-0.1, 2.1)} == {DARK.background}


def test_the_left_margin_has_bars_tempo_metre_and_gaps():
    builder = taps(0, 1, 1.5, 2.25, 2.25 + 1 / 3, 10).tempo(6, 133.333).metre(1, 3.5).metre(2, 3)
    sheet = Sheet(builder.build(), bars_per_column=3)
    picture = sheet.picture
    assert texts(picture, "bar numbers") == ["#0", "#1", "#2"]
    assert texts(picture, "tempos") == ["120", "133.3"]
    assert texts(picture, "metres") == ["4/4", "7/8", "3/4"]
    assert texts(picture, "gaps") == ["/4", "/8", "3/16", "/12"]
    edge = sheet.layout.x[0] - 4
    assert labels(picture, "gaps")[1] == ("/8", edge, sheet.row(0.5) + 2)
    assert labels(picture, "bar numbers")[1] == ("#1", edge, sheet.row(2) - 11)
    assert picture.named("tempos ticks")[0].bottom.tolist() == [sheet.row(0) - 1, sheet.row(3) - 1]
    assert min(ink(sheet, name) for name in ("bar numbers", "tempos", "metres", "gaps")) >= 5


def test_ticks_and_damage_notes_make_no_gap():
    builder = taps(0, 2).tap(0.5, 5, 6, "damage").tap(1, 5, 6, "tick")
    assert texts(Sheet(builder.build()).picture, "gaps") == ["/2"]


def test_speeds_are_labelled_on_the_right_in_plain_digits():
    builder = taps(0, 7)
    speeds = {
        -0.0: "0x",
        -1000: "-1000x",
        0.96875: "0.97x",
        10_000: "10000x",
        1e-3: "0.001x",
        1e9: "1e9x",
    }
    for beat, speed in enumerate(speeds, 1):
        builder.speed(beat, speed).speed(beat + 0.5, speed)
    sheet = Sheet(builder.build(), bars_per_column=2)
    right = sheet.layout.x[0] + 12 * 16 + 4
    expected = [(text, right, sheet.row(n / 2) + 2) for n, text in enumerate(speeds.values(), 1)]
    assert labels(sheet.picture, "speeds") == expected
    assert ink(sheet, "speeds") >= 5


def test_two_speeds_a_moment_apart_read_upward_in_order():
    chart = taps(0, 3).speed(1, 1000).speed(1.01, 0).build()
    assert texts(Sheet(chart).picture, "speeds") == ["1000x", "0x"]


@pytest.mark.parametrize(
    ("count", "gap", "fitting"), [(128, 1 / 8, 64), (96, 1 / 12, 48), (60, 1 / 24, 15)]
)
def test_every_label_that_fits_is_kept(count, gap, fitting):
    """At 225 BPM a beat is 96 px, and a label needs 13. Bar numbers take some of the room."""
    chart = taps(*(np.arange(count + 1) * gap), bpm=225).metre(0, 32).build()
    assert len(texts(Sheet(chart).picture, "gaps")) == fitting


def test_labels_never_collide():
    rng, builder = np.random.default_rng(0), hc.ChartBuilder(200)
    for beat in rng.uniform(0, 64, 2000):
        builder.speed(beat, rng.choice([-1000, 0.96875, 100_000]), int(beat * 7) % 50)
        builder.tap(round(beat * 48) / 48, 0, 2).tempo(round(beat * 3) / 3, rng.uniform(150, 250))
    boxes = []
    for item in Sheet(builder.metre(3, 3.5).build()).picture.items:
        if isinstance(item, Text) and item.choice is not None:
            widths = np.array([item.face.width(text) for text in item.texts])[item.choice]
            boxes += zip(item.x - item.align * widths, item.y, widths, strict=True)
    assert len(boxes) > 600
    for (x1, y1, w1), (x2, y2, w2) in itertools.combinations(boxes, 2):
        assert x1 + w1 <= x2 or x2 + w2 <= x1 or abs(y1 - y2) >= 12


def test_each_column_is_captioned_with_its_time_and_combo():
    picture = Sheet(taps(0, 1, 4, 9, bpm=7.5).build(), bars_per_column=1, spacing=0.05).picture
    assert texts(picture, "clocks") == ["0:00.0", "0:32.0", "1:04.0"]
    assert texts(picture, "combos") == ["0 combo", "2 combo", "3 combo"]


BAR, DIAMOND, ARROW = Shape.BAR, Shape.DIAMOND, Shape.ARROW
LOOKS = [
    ("sekai", "tap", {}, "#dce8ff", {BAR: Pattern.ROUND}),
    ("sekai", "tap", {"critical": True}, "#ffe58f", {BAR: Pattern.POINTED}),
    ("sekai", "tap", {"direction": "up"}, "#ffb8cf", {BAR: Pattern.ROUND, ARROW: 0}),
    (
        "sekai",
        "tap",
        {"direction": "up", "critical": True},
        "#ffe58f",
        {BAR: Pattern.POINTED, ARROW: 0},
    ),
    ("sekai", "slide", {}, "#a6f7cf", {BAR: Pattern.ROUND}),
    ("sekai", "trace", {}, "#a6f7cf", {BAR: Pattern.ROUND, DIAMOND: 0}),
    ("sekai", "tick", {}, "#a6f7cf", {DIAMOND: 0}),
    ("sekai", "damage", {}, "#2a0f47", {BAR: Pattern.HAZARD}),
    ("chunithm", "tap", {}, "#ff8a8a", {BAR: Pattern.ROUND}),
    ("chunithm", "slide", {}, "#c9f0ff", {BAR: Pattern.ROUND}),
    ("chunithm", "hold", {}, "#ffd9a8", {BAR: Pattern.ROUND}),
    ("chunithm", "swipe", {}, "#3d5bff", {BAR: Pattern.STRIPED}),
    ("chunithm", "action", {}, "#b9ffa8", {BAR: Pattern.ROUND}),
    ("chunithm", "air", {"direction": "up"}, "#b9ffa8", {ARROW: 0}),
    ("chunithm", "air", {"direction": "down"}, "#ffc2f7", {ARROW: 0}),
]


@pytest.mark.parametrize(("stage", "kind", "more", "fill", "shapes"), LOOKS, ids=str)
def test_each_kind_of_note(stage, kind, more, fill, shapes):
    chart = hc.ChartBuilder(stage=stage).tap(1.5, 3, 7, kind, **more).build()
    sheet = Sheet(chart)
    marks = sheet.picture.named("notes")
    assert {mark.shape: mark.paint["pattern"][0] for mark in marks} == shapes
    for mark in marks:
        place = mark.left[0], mark.right[0], mark.depth[0], code(mark.paint["fill"][0])
        assert place == (3, 7, sheet.row(0.75), fill)
    large = np.asarray(hc.render_sheet(chart, scale=2))[:-300]
    assert np.count_nonzero((large == list(bytes.fromhex(fill[1:]))).all(axis=2)) > 30


def test_a_bars_pattern_shows():
    def bar(kind, **more):
        """Whether each pixel of a note 32 px tall has its fill, and whether it has any colour."""
        chart = hc.ChartBuilder().tap(1.5, 4.25, 5.75, kind, **more).build()
        sheet = Sheet(chart, scale=4, spacing=0.25, theme=DARK.replace(note_size=8 / 11))
        (mark,) = sheet.picture.named("notes")
        x, y = int(mark.x[0] + 64 * 4.25), len(sheet.pixels) - int(mark.depth[0])
        pixels = sheet.pixels[y - 16 : y + 16, x : x + 96].astype(int)
        is_fill = np.abs(pixels - 255 * mark.paint["fill"][0]).max(axis=2) < 2
        return is_fill, np.abs(pixels - [20, 22, 31]).max(axis=2) > 20

    (plain, round_ends), (_, pointed_ends) = bar("tap"), bar("tap", critical=True)
    assert plain[8:24, 20:76].all() and round_ends[6, 5] and not pointed_ends[6, 5]
    assert bar("swipe")[0][8:24, 48].tolist() == [True] * 5 + [False] * 6 + [True] * 5
    assert 4 <= np.count_nonzero(np.diff(bar("damage")[0][16, 16:80])) <= 6


@pytest.mark.parametrize(
    ("direction", "rightward", "upward"),
    [
        ("up", 0, 1),
        ("up_left", -1, 1),
        ("up_right", 1, 1),
        ("down", 0, -1),
        ("down_left", -1, -1),
        ("down_right", 1, -1),
    ],
)
@pytest.mark.parametrize("mirror", [False, True])
def test_an_arrow_points_its_way(direction, rightward, upward, mirror):
    chart = hc.ChartBuilder().tap(1.5, 4, 6, "air", direction=direction).build()
    sheet = Sheet(chart, scale=4, spacing=0.25, mirror=mirror)
    (arrow,) = sheet.picture.named("notes")
    expected = [-rightward if mirror else rightward, upward]
    turn = float(arrow.paint["turn"][0])
    assert np.sign(np.round([math.sin(turn), math.cos(turn)], 3)).tolist() == expected

    # A chevron is hollow behind its tip: the middle of its outline's width lies behind its mass.
    x, y = int(arrow.x[0] + 64 * (7 if mirror else 5)), len(sheet.pixels) - int(arrow.depth[0]) - 62
    rows, columns = np.nonzero(sheet.pixels[y - 60 : y + 60, x - 60 : x + 60].max(axis=2) > 150)
    offsets = np.array([columns - columns.mean(), rows.mean() - rows])
    arms = offsets[:, np.hypot(*offsets) > 0.6 * np.hypot(*offsets).max()].mean(axis=1)
    assert np.sign(np.round(-arms)).tolist() == expected


def test_the_order_from_back_to_front():
    builder = hc.ChartBuilder().guide([(0, 0, 6), (3, 0, 6)], "red", "none")
    builder.slide([(0, 0, 6), (3, 0, 6)], "critical").slide([(0, 0, 6), (3, 0, 6)])
    sheet = Sheet(builder.tap(1.5, 0, 2, "trace", direction="up").speed(1, 2).build())
    names = [item.name for item in sheet.picture.items]
    order = ["lane lines", "beat lines", "bar lines", "guides", "slide bodies", "critical bodies"]
    order += ["notes", "speeds", "footer", "legend", "title"]
    assert sorted(order, key=names.index) == order
    assert [mark.shape for mark in sheet.picture.named("notes")] == [BAR, DIAMOND, ARROW]

    expected = np.array([20, 22, 31.0])
    for color, opacity in (
        ((255, 107, 107), 0.3),
        ((116, 245, 194), 0.36),
        ((255, 233, 160), 0.38),
    ):
        expected += opacity * (color - expected)
    assert sheet.at(0.3, 3) == pytest.approx(expected, abs=2)


def test_a_guide_fades_along_its_whole_length():
    guide = [(0, 0, 6), (1, 0, 6), (4, 0, 6)]
    for fade, opacities in (("out", [[1, 0.75], [0.75, 0]]), ("in", [[0, 0.25], [0.25, 1]])):
        sheet = Sheet(hc.ChartBuilder().guide(guide, "neutral", fade).build(), bars_per_column=2)
        assert sheet.picture.named("guides")[0].fade.tolist() == opacities
        share = 0.2 if fade == "in" else 0.8
        assert sheet.at(0.4, 3)[0] == pytest.approx(20 + 0.3 * share * (230 - 20), abs=1.5)


def test_a_chunithm_slide_has_a_centre_line_and_an_air_action_is_one():
    builder = hc.ChartBuilder(stage="chunithm").slide([(0, 0, 6), (3, 0, 6)])
    sheet = Sheet(builder.slide([(0, 8, 14), (3, 8, 14)], "air_action").build())
    assert (color_at(sheet, 0.7, 3), color_at(sheet, 0.7, 11)) == ("#45b8ff", "#52f052")
    assert (color_at(sheet, 0.7, 1) != DARK.background, color_at(sheet, 0.7, 9)) == (
        True,
        DARK.background,
    )


def test_a_note_beyond_a_columns_end_is_dimmed():
    sheet = Sheet(taps(0, 4.1).build(), bars_per_column=1)
    (bars,) = sheet.picture.named("notes")
    assert bars.paint["opacity"].tolist() == pytest.approx([1, 0.45, 1])
    assert sheet.at(2.05, 1.5, column=1)[0] == 220 > 1.5 * sheet.at(2.05, 1.5)[0]


def test_the_footer_tells_of_the_chart():
    meta = {"title": "Song", "artist": "Band", "designer": "Me", "difficulty": "Hard", "level": 19}
    builder = taps(0, 1, 8, **meta).tempo(4, 60).tap(2, 0, 1, "damage")
    sheet = Sheet(builder.build(), mirror=True)
    heading = [
        texts(sheet.picture, name)[0].split("  ·  ") for name in ("title", "credits", "facts")
    ]
    facts = ["Hard 19", "60-120 BPM", "3 combo", "0:06.0", "mirrored"]
    assert heading == [["Song"], ["Band", "chart by Me"], facts]
    assert min(ink(sheet, name) for name in ("title", "credits", "facts", "legend names")) > 10
    assert texts(Sheet(sus("#00012: 13")).picture, "title") == ["Untitled"]


def test_the_graph_counts_judged_notes_in_each_second():
    builder = taps(0, 0.25, 0.5, 0.75, 2, 2.5, bpm=60).tap(3, 0, 1, "damage")
    sheet = Sheet(builder.build())
    (bins,) = sheet.picture.named("density")
    assert (bins.height.tolist(), texts(sheet.picture, "density peak")) == (
        [44, 0, 22, 0],
        ["peak 4"],
    )
    column = sheet.pixels[::-1, int(bins.left[2]) + 9][74:120]
    assert [code(color) for color in column].count(DARK.accent) == 22


@pytest.mark.parametrize(
    ("stage", "keys"),
    [
        (
            "sekai",
            {"Tap": "#dce8ff", "Critical": "#ffe58f", "Flick": "#ffb8cf", "Damage": "#2a0f47"},
        ),
        ("chunithm", {"Tap": "#ff8a8a", "ExTap": "#ffe58f", "Flick": "#3d5bff", "Down": "#ffc2f7"}),
    ],
)
def test_the_legend_names_each_note_under_its_picture(stage, keys):
    picture = Sheet(taps(0, stage=stage).build()).picture
    marks = picture.named("legend")
    fills = {
        x: code(fill) for mark in marks for x, fill in zip(mark.x, mark.paint["fill"], strict=True)
    }
    assert (
        keys.items() <= {name: fills[x] for name, x, _ in labels(picture, "legend names")}.items()
    )
