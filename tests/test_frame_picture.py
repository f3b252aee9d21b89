"""What a frame shows, read from its Picture and tied to a few of its pixels."""

import numpy as np
import pytest

import holdcurve as hc
from holdcurve import Point
from holdcurve.shapes import Shape

from support import code, difference, frame_picture, labels, sus, texts

SMALL = {"size": (640, 360), "note_speed": 6}


def shown(picture, name="notes"):
    """The (shape, fill, left lane) of each mark, from back to front."""
    return [
        (marks.shape, code(fill), left)
        for marks in picture.named(name)
        for fill, left in zip(marks.paint["fill"], marks.left.tolist(), strict=True)
    ]


def test_the_score_counts_up_and_the_bar_fills():
    builder = hc.ChartBuilder(60, title="Song", difficulty="Hard", level=9).tap(1, 0, 3)
    chart = builder.tap(1.2, 0, 3, "damage").slide([(2, 0, 3), (8, 0, 3)]).build()
    for now, combo in ((0.9, []), (1, ["1"]), (1.9, ["1"]), (2.5, ["3"]), (9, ["14"])):
        picture = frame_picture(chart, now, **SMALL)
        assert (texts(picture, "combo"), texts(picture, "combo word")) == (
            combo,
            ["COMBO"] * len(combo),
        )
        assert picture.named("progress")[0].width == 640 * min(now / 8, 1)
    assert (texts(picture, "title"), texts(picture, "rating")) == (["Song"], ["Hard 9"])
    assert labels(picture, "combo") == [("14", 560, pytest.approx(223.2))]

    frames = [np.asarray(hc.render_frame(chart, now, **SMALL)) for now in (0.9, 1, 1.9, 2.5)]
    none, one, one_again, three = (frame[100:140, 530:590] for frame in frames)
    assert (
        difference(one, one_again),
        difference(one, none) > 200,
        difference(one, three) > 200,
    ) == (0, True, True)
    assert [code(frames[3][0, x]) for x in (199, 200)] == ["#9d8cff", "#2e3347"]


def test_the_counter_changes_within_a_clip():
    chart = hc.ChartBuilder(60).tap(1, 0, 3).tap(2, 0, 3).build()
    clip = hc.frames(chart, start=0.5, end=3, fps=2, **SMALL)
    counters = [frame[100:140, 530:590].tobytes() for frame in clip]
    assert [counters.index(counter) for counter in counters] == [0, 1, 1, 3, 3]


def test_near_notes_cover_far_ones_and_the_score_covers_all():
    builder = hc.ChartBuilder(60).tap(0.1, 0, 1).tap(0.5, 1, 2).tap(1, 2, 3).tap(9, 3, 4)
    builder.guide([(0, 0, 3), (4, 0, 3)]).slide([Point(0, 5, 6, note=None), (4, 5, 6)])
    picture = frame_picture(builder.build(), 0.2, **SMALL)
    assert [left for _, _, left in shown(picture)] == [2, 1]
    names = [item.name for item in picture.items]
    order = ["stage", "guides", "slide bodies", "notes", "bursts", "progress", "combo"]
    assert sorted(order, key=names.index) == order


@pytest.mark.parametrize(
    ("start", "style", "head"),
    [
        ({}, "slide", [(Shape.BAR, "#a6f7cf")]),
        ({}, "critical", [(Shape.BAR, "#ffe58f")]),
        ({}, "hold", [(Shape.BAR, "#ffd9a8")]),
        ({"note": "trace"}, "slide", [(Shape.BAR, "#a6f7cf"), (Shape.DIAMOND, "#a6f7cf")]),
        ({"direction": "up"}, "slide", [(Shape.BAR, "#a6f7cf")]),
        ({"note": None}, "critical", []),
        ({"note": None}, "air_action", [(Shape.BAR, "#b9ffa8")]),
    ],
    ids=str,
)
def test_a_held_slide_keeps_its_starts_kind(start, style, head):
    points = [Point(0, 0, 2, **start), (1, 4, 6), (21, 4, 6)]
    chart = hc.ChartBuilder(60).slide(points, style).build()
    assert shown(frame_picture(chart, 5, **SMALL)) == [(*mark, 4) for mark in head]
    unlit = hc.Theme(held_opacity=0)
    on_the_line = code(np.asarray(hc.render_frame(chart, 5, theme=unlit, **SMALL))[285, 278])
    assert on_the_line == head[-1][1] if head else on_the_line not in ("#a6f7cf", "#ffe58f")


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_tick_on_a_hidden_start_does_not_become_the_head(mirrored):
    chart = hc.ChartBuilder(60).slide([Point(0, 0, 3, note=None), (0, 0, 6), (20, 0, 3)]).build()
    assert shown(frame_picture(chart.mirrored() if mirrored else chart, 1)) == []


@pytest.mark.parametrize("view", ["perspective", "flat"])
def test_the_judgement_line_lies_where_notes_arrive(view):
    chart = hc.ChartBuilder(60).tap(9, 0, 1).build()
    row = 360 * (0.83753 - 0.04631) if view == "perspective" else 360 * 0.85
    tall = np.asarray(hc.render_frame(chart, 0, size=(1920, 1080), view=view))[30:, 1000].astype(
        int
    )
    lit = np.flatnonzero(tall[:, 2] > 80) + 30.5
    assert (lit[0] + lit[-1]) / 2 == pytest.approx(3 * row, abs=2)


def test_lane_lines_stand_on_every_second_lane():
    """Flat at 1920 px, a lane is 80 px wide and the stage starts at 480."""
    frame = np.asarray(hc.render_frame(sus(), 0, view="flat"))[500, 490:1430].sum(axis=1)
    assert set(np.round((np.flatnonzero(frame > frame[0] + 30) + 10) / 80, 1)) == {2, 4, 6, 8, 10}


def test_a_base_tempo_moves_the_notes():
    def depth(*lines):
        return frame_picture(sus(*lines, "#00012: 0013"), 0.9, **SMALL).named("notes")[0].depth[0]

    assert depth("#BASEBPM 60") == pytest.approx(2 * depth())
