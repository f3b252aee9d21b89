"""The budget of painted area is applied before anything is drawn."""

import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import holdcurve as hc
from holdcurve.charts.speeds import Ramps
from holdcurve.options import FrameOptions
from holdcurve.picture.fonts import fonts_of
from holdcurve.picture.paint import painted_area
from holdcurve.playback.budget import upper_bounds
from holdcurve.playback.scene import Scene


@pytest.fixture
def no_drawing(monkeypatch):
    monkeypatch.delattr("holdcurve.gl.context.submit")


def guides(count, start, end, lanes=(0, 12)):
    builder = hc.ChartBuilder(60)
    for _ in range(count):
        builder.guide([(start, *lanes), (end, *lanes)])
    return builder


def test_a_stack_of_guides_on_a_sheet(no_drawing):
    """400 of them, 200 px wide, through 30 columns of 1,440 rows that overlap by 64."""
    with pytest.raises(ValueError, match=r"cover 3,61\d megapixels, past the limit.*--spacing"):
        hc.render_sheet(guides(400, 0, 120).build())


def test_wide_notes_on_a_sheet(no_drawing):
    builder = hc.ChartBuilder(60)
    for number in range(2000):
        builder.tap(number / 2000, -900, 900)
    with pytest.raises(ValueError, match="notes and bodies of this sheet cover"):
        hc.render_sheet(builder.build(), scale=8, spacing=0.1)


def test_thin_bodies_through_thousands_of_columns_are_not_even_listed(no_drawing, monkeypatch):
    monkeypatch.delattr("holdcurve.sheet.compose.members")
    with pytest.raises(ValueError, match="notes and bodies of this sheet cover"):
        hc.render_sheet(
            guides(1000, 0, 16_000, (0, 0)).build(), bars_per_column=1, spacing=0.001, scale=0.25
        )


def test_one_crowded_moment_stops_a_frame_and_any_clip_that_has_it(no_drawing, tmp_path):
    chart = guides(5000, 50, 52).tap(100, 0, 1).build()
    with pytest.raises(ValueError, match=r"the frame at 51 s cover .* past the limit of 1,000;"):
        hc.render_frame(chart, 51)
    with pytest.raises(ValueError, match=r"the frame at .* past the limit"):
        hc.render_video(chart, tmp_path / "a.mp4")
    assert not list(tmp_path.iterdir())
    hc.frames(chart, end=40)


def test_arrows_count_however_narrow_their_notes(no_drawing):
    builder = hc.ChartBuilder(60)
    for _ in range(8000):
        builder.tap(1, 6, 6, direction="up_left")
    with pytest.raises(ValueError, match="the frame at 1 s cover"):
        hc.render_frame(builder.build(), 1, theme=hc.Theme(note_size=4))


def test_frames_that_are_each_allowed_cannot_add_up_without_limit(no_drawing):
    chart = guides(300, 0, 100).build()
    hc.frames(chart, end=0.03)
    with pytest.raises(ValueError, match="this clip's fullest frames cover"):
        hc.frames(chart)


times = st.floats(0, 6)
speeds = st.sampled_from([-1000, -1, 0, 0.1, 1, 3, 1000])
groups = st.integers(0, 2)


@given(
    st.lists(st.tuples(times, speeds, groups), max_size=6),
    st.lists(st.tuples(times, times, groups, groups, st.booleans()), max_size=4),
    st.sampled_from(["perspective", "flat"]),
)
def test_the_quick_bound_is_never_below_a_frames_area(changes, paths, view):
    builder = hc.ChartBuilder(60).tap(3, -50, 50, "trace", direction="up", group=1)
    for change in changes:
        builder.speed(*change)
    for one, other, group1, group2, is_slide in paths:
        start, end = sorted((one, other))
        points = [
            hc.Point(start, 0, 2, group=group1),
            hc.Point((start + end) / 2),
            hc.Point(end, 3, 12, group=group2),
        ]
        builder.slide(points) if is_slide else builder.guide(points)
    scene = Scene(builder.build(), FrameOptions(view=view), fonts_of(None))
    moments = np.linspace(-1, 6.5, 49)
    areas = [painted_area(scene.moving(now), scene.camera.size) for now in moments]
    assert (upper_bounds(scene, moments) >= np.array(areas) - 1e-3).all()


@pytest.mark.filterwarnings("ignore::holdcurve.PictureWarning")
def test_every_real_chart_is_within_the_budget(outside_data):
    for path in outside_data.glob("charts/*/*.[su][us][sc]"):
        for options in (
            {"note_speed": 1, "size": (8192, 8192)},
            {"view": "flat", "size": (64, 36)},
        ):
            assert iter(hc.frames(path, fps=4, **options))


@pytest.mark.parametrize("name", ["linear", "out_elastic", "in_back"])
def test_what_a_wild_ramp_carries_into_view_is_in_sight(name):
    """Speeds 0.01 and 40 are both positive, but an overshoot between them is not."""
    builder = hc.ChartBuilder(60)
    for beat in np.arange(3, 60, 0.25):
        builder.tap(beat, 0, 1)
    columns = np.zeros(2, int), np.array([0.0, 3]), np.array([40, 0.01]), np.ones(2, bool)
    if name == "in_back":
        columns[2][:] = 0.01, 40
    speeds = hc.Speeds(*columns, ramps=Ramps(np.zeros(2, int), [hc.ease(name)]))
    chart = dataclasses.replace(builder.build(), speeds=speeds)
    scene = Scene(chart, FrameOptions(), fonts_of(None))
    for start in np.arange(0, 3, 0.5):
        lowest, highest = speeds.extremes(start, start + 1, np.array([0]))
        positions = speeds.position(np.linspace(start, start + 1, 200))
        assert lowest - 1e-9 <= positions.min() <= positions.max() <= highest + 1e-9
        ahead = (speeds.position(chart.notes.seconds) - positions[:, None]) / scene.camera.seconds
        seen = ((ahead >= 0) & (ahead <= 1)).any(axis=0) & (chart.notes.seconds >= start + 1)
        assert {*np.flatnonzero(seen)} <= {*scene.in_sight(start, start + 1).notes}
