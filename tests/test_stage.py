"""What is judged, and the columns that have names."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import holdcurve as hc
from holdcurve import Kind
from holdcurve.charts.stage import Runs

from support import SUS, Sheet, frame_picture, labels, texts


def test_judgements_list_each_step_where_it_is_played():
    builder = hc.ChartBuilder(60).tap(0.25, 1, 2, critical=True).tap(0.75, 0, 1, "damage")
    chart = builder.slide([(1, 0, 2, "in_quad"), (2, 8, 10), (3, 4, 6)], "critical").build()
    steps = chart.judgements()
    assert steps.seconds.tolist() == [0.25, 1, 1.5, 2, 2, 2.5, 3]
    assert steps.left.tolist() == [1, 0, 2, 8, 8, 6, 4]
    assert (steps.right - steps.left).tolist() == [1, 2, 2, 2, 2, 2, 2]
    assert steps.kind.tolist() == [Kind.TAP, Kind.SLIDE, *[Kind.TICK] * 4, Kind.SLIDE]
    assert steps.critical.all() and len(steps) == chart.combo == 7
    assert list(vars(steps)) == ["seconds", "left", "right", "kind", "critical"]


beats = st.integers(0, 120).map(lambda twelfths: Fraction(twelfths, 12))


@given(st.lists(st.tuples(beats, beats), max_size=6), st.sampled_from([97.3, 120, 333]))
def test_the_combo_counts_what_a_player_would(slides, bpm):
    builder, steps = hc.ChartBuilder(bpm).tempo(4, 71), []
    for start, end in map(sorted, slides):
        builder.slide([(float(start), 0, 1), (float(end), 5, 6)])
        steps += [start, end, *(Fraction(n, 2) for n in range(21) if start < Fraction(n, 2) < end)]
    chart, asked = builder.build(), [Fraction(n, 12) for n in range(130, -3, -1)]
    found = chart.combo_at(chart.timing.seconds([float(beat) for beat in asked]))
    assert found.tolist() == [sum(step <= beat for step in steps) for beat in asked]
    listed = chart.timing.beats(chart.judgements().seconds)
    np.testing.assert_allclose(listed, sorted(map(float, steps)), atol=1e-9)


def test_millions_of_steps_are_counted_but_not_listed():
    builder = hc.ChartBuilder(1e9)
    for _ in range(100):
        builder.slide([(0, 0, 1), (80_000, 0, 1)])
    chart = builder.build()
    assert chart.combo == 100 * (2 + 159_999)
    with pytest.raises(ValueError, match="past the limit of 5,000,000 judgements"):
        chart.judgements()


def test_the_combo_at_times_that_are_none():
    chart = hc.load(SUS)
    assert chart.combo_at([[-math.inf], [math.inf]]).tolist() == [[0], [14]]
    hidden = np.ma.array([1.0, 2.0], mask=[False, True])
    for call, times in (
        (chart.combo_at, math.nan),
        (chart.combo_at, hidden),
        (chart.speeds.position, hidden),
    ):
        with pytest.raises(ValueError, match=r"NaN|masked"):
            call(times)


def test_columns_compare_with_names():
    chart = hc.load(SUS)
    notes = chart.notes
    assert (notes.kind == "tap").tolist() == [True] * 3 + [False] * 5
    assert np.flatnonzero(np.isin(notes.kind, ["trace", "DAMAGE"])).tolist() == [3, 7]
    assert np.flatnonzero(notes[1:].direction != "none").tolist() == [0, 5]
    assert "green" in chart.guides.style and (chart.slides.holds.left_ease == "in_quad").all()
    assert np.count_nonzero(chart.judgements().kind == "tick") == 8
    assert notes.kind[0] == "tap" == Kind.TAP != "trace" and notes.kind[0].item() == 0
    assert [kind != "tap" for kind in notes.kind].count(False) == 3
    assert np.count_nonzero(np.concatenate([notes.kind, notes.kind]) == "trace") == 2
    assert np.isin(notes.kind, test_elements=["tick"]).sum() == 1
    assert "easeInQuad" in chart.slides.holds.pack(0, 9).eases and hc.ease("linear") != "line"
    with pytest.raises(ValueError, match="must be one of tap"):
        notes.kind == "flick"  # noqa: B015


class Drums(hc.Stage):
    """Every note counts, and a slide adds a step on each of its first three beats."""

    lanes = 5

    def judged(self, notes):
        return np.ones(len(notes), bool)

    def runs(self, slides, timing):
        first = timing.beats(slides.spans()[0]) + 1
        return Runs(first, np.ones(len(slides)), np.full(len(slides), 3))


def test_a_stage_alone_decides_the_combo_and_the_pictures():
    builder = hc.ChartBuilder(60, Drums("drums")).tap(0, 4, 5, "damage")
    chart = builder.slide([(1, 0, 1), (9, 0, 1)]).build()
    assert (chart.stage, chart.judgements().seconds.tolist()) == ("drums", [0, 1, 2, 3, 4, 9])
    sheet = Sheet(chart).picture
    assert "6 combo" in texts(sheet, "facts")[0]
    assert texts(sheet, "legend names") == ["Tap", "Slide"]
    assert np.diff(sheet.named("stage edges")[0].left)[0] == 5 * 16 + 1
    assert (sheet.named("lane lines")[0].left[:4] - sheet.named("clocks")[0].x[0]).tolist() == [
        16,
        32,
        48,
        64,
    ]
    frame = frame_picture(chart, 0.1)
    assert (texts(frame, "combo"), len(frame.named("bursts"))) == (["1"], 1)
    assert chart.mirrored().notes.left[0] == 0


@pytest.mark.parametrize("lanes", [1, 2, 5, 7, 12])
def test_captions_keep_apart_under_a_stage_of_any_width(lanes):
    builder = hc.ChartBuilder(6000, type("Narrow", (hc.Stage,), {"lanes": lanes})("narrow"))
    picture = Sheet(builder.slide([(0, 0, 1), (3000, 0, 1)]).build()).picture
    width, posts = picture.named("clocks")[0].face.width, []
    for clock, combo in zip(labels(picture, "clocks"), labels(picture, "combos"), strict=True):
        posts += [clock[1], clock[1] + width(clock[0]), combo[1] - width(combo[0]), combo[1]]
    assert len(posts) > 8 and np.diff(posts).min() > 3
