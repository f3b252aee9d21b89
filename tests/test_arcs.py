"""Arcs in sheets and frames, and from the builder."""

import io
import math

import av
import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree

import holdcurve as hc
from holdcurve.options import FrameOptions
from holdcurve.picture.fonts import fonts_of
from holdcurve.picture.paint import painted_area
from holdcurve.playback.budget import upper_bounds
from holdcurve.playback.scene import Scene

from support import Sheet, aff, arc, code, difference, frame_picture, texts

DARK = hc.Theme()
# White arcs on black, with no grid.
INK = DARK.replace(background="#000", faint="#000", line="#000", blue_arc_body=("#fff", 1))
RADIUS = 0.3 * 48 / 2
FRAME = {"size": (1280, 720), "hud": False, "note_speed": 1}  # 153 rows a second, 160 px a lane


def builder():
    return hc.ChartBuilder(60, "arcaea")


def ink(chart, theme=INK):
    """The stage's first three seconds, with row 0 and column 0 at its origin, from 0 to 1."""
    sheet = Sheet(chart, theme=theme, bars_per_column=2)
    x, bottom = int(sheet.layout.x[0]), len(sheet.pixels) - sheet.row(0)
    return sheet.pixels[bottom - 1080 : bottom, x : x + 192, 0][::-1] / 255


@pytest.mark.parametrize("seconds", [0, 0.02, 0.1, 1.5])
@pytest.mark.parametrize(
    ("name", "curve"),
    [
        ("arcaea.so", lambda p: 1 - np.cos(p * np.pi / 2)),
        ("arcaea.b", lambda p: p * p * (3 - 2 * p)),
    ],
)
def test_an_arc_covers_what_lies_within_its_radius_however_it_runs(seconds, name, curve):
    points = [(0.3, 0.5), (0.8, 0.5, 1, name), (0.8 + seconds, 3.5), (2.7, 3.5)]
    drawn = ink(builder().arc(points).build())
    p = np.linspace(0, 1, 4000)
    lanes = np.concatenate([0.5 + 0 * p, 0.5 + 3 * curve(p), 3.5 + 0 * p])
    times = np.concatenate([0.3 + 0.5 * p, 0.8 + seconds * p, 0.8 + seconds + (1.9 - seconds) * p])
    centres = np.indices(drawn.shape).reshape(2, -1).T + 0.5
    away = KDTree(np.column_stack([360 * times, 48 * lanes])).query(
        centres, distance_upper_bound=9
    )[0]
    assert drawn.ravel()[away < RADIUS - 0.9].min() > 0.99
    assert drawn.ravel()[away > RADIUS + 0.9].max() < 0.01
    assert drawn.sum() == pytest.approx(np.clip(RADIUS + 0.5 - away, 0, 1).sum(), rel=0.01)


def test_the_centre_line_is_the_exact_easing():
    drawn = ink(builder().arc([(0, 0.5, 1, "arcaea.si"), (3, 3.5)]).build())[20:-20]
    p = (np.arange(20, 1060) + 0.5) / 1080
    middles = drawn @ (np.arange(192) + 0.5) / drawn.sum(axis=1)
    assert np.abs(middles - 48 * (0.5 + 3 * np.sin(p * np.pi / 2))).max() < 0.2


def test_height_shows_as_width_and_opacity_and_joints_do_not_show():
    heights = [(n / 10, 2, 1 - math.cos(n / 20 * math.pi / 2)) for n in range(21)]
    for points in (heights, [(0, 2, 0, "linear", "arcaea.so"), (2, 2, 1)]):
        drawn = ink(builder().arc([*points, (2.5, 2, 100), (3, 2, 100)]).build())[10:]
        level = 1 - np.cos(np.minimum((np.arange(10, 1080) + 0.5) / 720, 1) * np.pi / 2)
        assert drawn[:, 96] == pytest.approx(0.62 + 0.38 * level, abs=0.02)
        assert drawn.sum(axis=1) / drawn[:, 96] == pytest.approx(
            2 * RADIUS * (0.6 + 0.4 * level), abs=0.5
        )


def test_what_is_never_judged_is_dimmed_and_a_low_arctap_is_smaller():
    real = "(500,1);", arc(0, 1000, x=(0.5, 0.5), y=(1, 0), taps=[0, 1000]), arc(1500, 2500)
    chart = aff(*real, "timinggroup(noinput){", "(500,4);", arc(1500, 2500, x=(1, 1)), "};")
    (bars,) = Sheet(chart, bars_per_column=2).picture.named("notes")
    assert bars.paint["opacity"].tolist() == pytest.approx([1, 1, 0.3, 0.62])
    assert bars.paint["height"].tolist() == pytest.approx([1, 1, 1, 0.6])
    assert [code(fill) for fill in bars.paint["fill"][:2]] == [
        DARK.sky_tap.fill,
        DARK.arcaea_tap.fill,
    ]
    assert ink(chart)[720, [48, 144]] == pytest.approx([1, 0.3], abs=0.01)


def test_the_floor_has_six_lanes_only_where_notes_lie_on_them():
    chart = aff("(100,1);", "hold(2500,5000,5);", "(7000,1);")
    sheet = Sheet(chart, bars_per_column=1)
    (edges,), (bars,) = sheet.picture.named("spare edges"), sheet.picture.named("bar lines")
    x = sheet.layout.x
    assert edges.left.tolist() == [x[1] - 49, x[1] + 240, x[2] - 49, x[2] + 240]
    assert bars.width[::2].tolist() == [192, 288, 288, 192]
    assert [
        frame_picture(c, 0).named("stage")[0].holds.left1[6] for c in (chart, aff("(0,1);"))
    ] == [-1, 0]


def test_rounded_milliseconds_keep_their_gaps_and_metre():
    taps = (f"({round(beat * 60000 / 173)},1);" for beat in (0, 1 / 3, 2 / 3, 1, 1.25, 2, 9))
    picture = Sheet(aff(*taps, "timing(1387,173,4);", first="timing(0,173,4);")).picture
    assert texts(picture, "gaps") == ["/12", "/12", "/12", "/16", "3/16"]
    assert texts(picture, "metres") == ["4/4"]


def test_a_mirror_swaps_the_hands():
    chart = aff(arc(0, 1000, x=(0, 0.5)), "(0,0);").mirrored()
    assert (chart.slides.style[0], np.mean(chart.slides.holds.edges(0))) == ("red_arc", 3)
    assert (chart.notes.left[0], chart.combo) == (4, 4)


def middles_by_row(chart, now, **options):
    """The lane of the one arc in each row above the judgement line."""
    theme = INK.replace(panel="#000", accent="#000", text="#000", held_opacity=0, far_fade=0)
    drawn = np.asarray(hc.render_frame(chart, now, theme=theme, **FRAME, **options))[611::-1, :, 0]
    with np.errstate(invalid="ignore"):
        return (drawn @ (np.arange(1280) + 0.5) / drawn.sum(axis=1) - 320) / 160


@pytest.mark.parametrize("view", ["perspective", "flat"])
def test_a_speed_change_bends_an_arc_and_every_view_is_from_above(view):
    chart = aff(arc(0, 3000, x=(0.25, 0.75)), "timing(2000,240,4);")
    rows = np.array([40, 100, 200, 400])
    distance = (rows + 0.5) / 153
    seconds = 1 + np.where(distance < 1, distance, 1 + (distance - 1) / 2)
    assert middles_by_row(chart, 1, view=view)[rows] == pytest.approx(1.5 + seconds / 3, abs=0.01)
    halved = middles_by_row(chart, 1, base_bpm=240)
    assert halved[200] == pytest.approx(1.5 + (1.5 + 200.5 / 153) / 3, abs=0.01)
    assert np.isnan(halved[260:]).all()


def test_an_arc_on_a_stage_with_perspective_is_seen_from_above():
    chart = hc.ChartBuilder(120, "sekai").arc([(0, 2, 1), (4, 10, 1)]).build()
    usual, flat = (hc.render_frame(chart, 0, size=(320, 180), view=v) for v in (None, "flat"))
    red, _, blue = np.asarray(usual, int)[90].T
    assert difference(usual, flat) == 0 and (blue - red).max() > 100


def test_reversal_folds_an_arc_and_hidegroup_hides_it():
    timings = "timing(0,120,4);", "timing(2000,-120,4);", "scenecontrol(500,hidegroup,0,1);"
    chart = aff("timinggroup(){", arc(1000, 3000, x=(0, 1)), *timings, "};")
    (strokes,) = frame_picture(chart, 0, **FRAME).named("blue arcs")
    rows = (np.array([strokes.holds.y1, strokes.holds.y2]) - 108) / 153
    assert pytest.approx(np.array([[1, 2], [2, 1]])) == rows.T
    across = np.asarray(hc.render_frame(chart, 0, **FRAME))[612 - 190, :, 2] > 200
    assert (across[[520, 640, 760]].tolist(), frame_picture(chart, 0.6).named("blue arcs")) == (
        [True, False, True],
        [],
    )


def crowd():
    some = builder().speed(2, -1).speed(2.5, 1000).speed(2.501, 0).speed(3, 1).tap(0.5, -1, 0)
    for n in range(8):
        points = [(n / 2, n % 4, n / 7, "arcaea.b"), (n / 2 + 1, 5 - n), (n / 2 + 1, 2, 0)]
        some.arc(points, ("blue", "trace")[n % 2], taps=[n / 2 + 0.5])
    return some.build()


def test_frames_of_arcs_are_within_their_bound_and_patch_as_they_draw():
    scene, times = Scene(crowd(), FrameOptions(), fonts_of(None)), np.arange(0, 5, 0.25)
    areas = [painted_area(scene.moving(now), scene.camera.size) for now in times]
    assert (upper_bounds(scene, times) >= areas).all()
    options = {"size": (640, 360), "note_speed": 5}
    for now, frame in zip(times, hc.frames(crowd(), end=5, fps=4, **options), strict=True):
        assert difference(frame[..., :3], hc.render_frame(crowd(), now, **options)) == 0


def test_a_song_folder_gives_a_video_its_jacket_and_music_and_a_hold_is_heard(tmp_path):
    (tmp_path / "2.aff").write_text("AudioOffset:3000\n-\ntiming(0,10,4);\nhold(0,2000,1);")
    Image.new("RGB", (9, 9), "red").save(tmp_path / "base.jpg")
    with av.open(str(tmp_path / "base.ogg"), "w") as file:
        frame = av.AudioFrame.from_ndarray(np.zeros((2, 4800), "f4"), "fltp", "stereo")
        frame.sample_rate, stream = 48000, file.add_stream("libopus", 48000)
        file.mux([*stream.encode(frame), *stream.encode(None)])
    clip = hc.render_video(tmp_path / "2.aff", file := io.BytesIO(), size=(64, 36), fps=5)
    with av.open(str(clip.path)) as file:
        red = next(file.decode(video=0)).to_ndarray(format="rgb24")[20, 1, 0]
    with av.open(str(clip.path)) as file:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    loud = np.flatnonzero(np.abs(sound) > 0.05)
    assert (clip.start, red > 90) == (-3, True)
    assert loud[np.diff(loud, prepend=0) > 4800] / 48000 == pytest.approx([3, 4], abs=1e-3)


def test_the_builder_makes_what_the_reader_does():
    made = hc.ChartBuilder(120, "arcaea").tap(1, 1, 2)
    made.arc([(0, 1, 0, "arcaea.si", "arcaea.so"), hc.ArcPoint(2, 3), (5, 2, 0.5)], "red")
    made.arc([(0, 3, 1), (2, 3, 1, "arcaea.b", "arcaea.b"), (4, 1, 0)], "trace", taps=[0, 2.5, 4])
    read = aff(
        "(500,2);",
        arc(0, 1000, x=(0, 1), y=(0, 1), ease="siso", color=1),
        arc(1000, 2500, x=(1, 0.5), y=(1, 0.5), color=1),
        arc(0, 1000, x=(1, 1), taps=[0]),
        arc(1000, 2000, x=(1, 0), y=(1, 0), ease="b", taps=[1250, 2000]),
    )
    for name, column in vars(read.judgements()).items():
        np.testing.assert_allclose(getattr(made.build().judgements(), name), column, atol=1e-12)
    assert difference(*(hc.render_sheet(chart, bars=(0, 1)) for chart in (made.build(), read))) == 0


@pytest.mark.parametrize(
    ("points", "options", "words"),
    [
        ([(0, 1)], {}, "two or more points"),
        ([(0, 1), (1,)], {}, "a list of ArcPoints"),
        ([(0, 1, math.nan), (1, 1)], {}, "a height"),
        ([(0, 1, 0, "linear", "nothing"), (1, 1)], {}, "nothing"),
        ([(0, 1), (1, 1)], {"color": "pink"}, "one of blue, red, green, grey, trace, designant"),
        ([(0, 1), (1, 1)], {"taps": [2]}, "between its first and its last"),
    ],
)
def test_a_refused_arc_leaves_nothing_behind(points, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        (some := builder()).arc(points, **options)
    assert some.build().is_empty
