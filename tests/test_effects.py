"""The effects of playback, and what stands around the stage."""

import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import holdcurve as hc
from holdcurve.shapes import Shape

from support import SUS, code, difference, frame_picture, texts

DARK = hc.Theme()
FLAT = {"size": (1280, 720), "view": "flat", "note_speed": 6}
LINE = 612  # the judgement line's row in that view
EMPTY = hc.ChartBuilder(60).tap(99, 0, 1).build()
everywhere = pytest.mark.parametrize(
    ("stage", "view"), [("sekai", "perspective"), ("chunithm", "flat")]
)


def x_of(lane):
    return round(640 + (lane - 6) * 1280 / 24)


def pixels(chart, now, **options):
    return np.asarray(hc.render_frame(chart, now, **(FLAT | {"hud": False} | options)), int)


def added(chart, now, **options):
    """What a chart's notes add to the bare stage."""
    bare = hc.ChartBuilder(60, chart.stage).tap(99, 0, 1).build()
    return pixels(chart, now, **options) - pixels(bare, now, **options)


def test_a_line_joins_notes_that_are_hit_together():
    builder = hc.ChartBuilder(60).tap(1, 9, 11).tap(1, 0, 2).slide([(1, 4, 5), (9, 4, 5)])
    builder.tap(1.2, 0, 2).tap(1.2, 9, 11, "damage").tap(1.2, 5, 7, "tick")
    chart = builder.tap(1.4, 0, 2).tap(1.4, 9, 11, group=1).build()
    picture = frame_picture(chart, 0.5, **FLAT)
    (lines,) = picture.named("sync lines")
    assert (lines.shape, lines.left.tolist(), lines.right.tolist()) == (Shape.LINE, [1], [10])
    assert lines.depth == picture.named("notes")[0].depth.min()
    column = added(chart, 0.5)[:, x_of(7.5), 1]
    lit = np.flatnonzero(column > 20)
    assert 1 <= len(lit) <= 2 and abs(720 - lit.mean() - lines.depth[0]) < 1.5


@everywhere
@pytest.mark.parametrize("note", [{}, {"critical": True}, {"direction": "up"}], ids=str)
def test_a_burst_has_its_notes_colour_and_rises_and_fades(note, stage, view):
    chart = hc.ChartBuilder(60, stage).tap(1, 4, 8, **note).tap(1, 0, 2, "damage").build()
    (bursts,) = frame_picture(chart, 1.1, view=view).named("bursts")
    (look,) = frame_picture(chart, 0.9, view=view).named("notes")[0].paint["fill"][:1]
    assert (bursts.left.tolist(), code(bursts.fill[0])) == ([4], code(look))
    lights = [
        added(chart, now, view=view, theme=DARK.replace(lane_light_opacity=0)).clip(0).sum((1, 2))
        for now in (1.01, 1.08, 1.16, 1.26)
    ]
    heights = [720 - np.average(np.arange(720), weights=light) for light in lights[:3]]
    assert heights == sorted(heights)
    assert lights[1].sum() > 2 * lights[2].sum() > lights[3].sum() == 0


def test_a_hit_lights_its_own_lanes():
    chart = hc.ChartBuilder(60).tap(1, 4, 8).build()
    row = added(chart, 1.001, theme=DARK.replace(burst_height=0, spark_size=0))[LINE - 30, :, 2]
    assert np.flatnonzero(row)[[0, -1]] == pytest.approx([x_of(4), x_of(8)], abs=2)
    assert row[x_of(5)] > 25


@pytest.mark.parametrize(("style", "glows"), [("slide", 1), ("critical", 1), ("damage", 0)])
def test_a_held_slide_glows_where_it_crosses_the_line_even_with_no_head(style, glows):
    points = [hc.Point(0, 0, 2, note=None), (10, 8, 10)]
    chart = hc.ChartBuilder(60).slide(points, style).build()
    bursts = frame_picture(chart, 5, **FLAT).named("bursts")
    assert [(*b.left, *b.right, *b.is_held) for b in bursts] == [(4, 6, True)] * glows
    glow = pixels(chart, 5) - pixels(chart, 5, theme=DARK.replace(held_opacity=0))
    assert (glow[LINE - 10, x_of(5), 1] > 50, glow[LINE - 10, x_of(2)].any()) == (glows, False)


def test_a_note_has_a_darker_side_below_its_face():
    theme = DARK.replace(note_size=3)
    column = pixels(hc.ChartBuilder(60).tap(1, 4, 6).build(), 1, theme=theme)[:, x_of(5)]
    colors = [code(np.uint8(column[LINE + rows])) for rows in (-21, 0, 20, 28)]
    assert colors == [DARK.tap.rim, DARK.tap.fill, DARK.tap.rim, "#25418c"]


def test_an_arrow_bobs_and_its_note_does_not():
    chart = hc.ChartBuilder(60).speed(0, 0).speed(9, 1).tap(9.5, 4, 8, direction="up").build()
    lifts = [frame_picture(chart, t, **FLAT).named("notes") for t in (1.125, 1.375, 1.625)]
    assert [arrow.paint["lift"][0] for _, arrow in lifts] == pytest.approx([2.15, 1.75, 2.15])
    moved = np.flatnonzero((pixels(chart, 1.125) != pixels(chart, 1.375)).any((1, 2)))
    assert len(moved) > 20 and moved.max() < 720 - lifts[0][0].depth[0] - 8


@everywhere
def test_the_far_end_fades_in(stage, view):
    chart = hc.ChartBuilder(60, stage).guide([(0, 0, 16), (99, 0, 16)], "red", "none").build()
    red = added(chart, 1, view=view)[:, 645, 0]
    first = np.flatnonzero(red)[0]
    assert red[first] <= 2 and (np.diff(red[first : first + 60]) >= -1).all()
    assert 0.4 < red[first + 36] / red[first + 100] < 0.6
    assert difference(pixels(chart, 1, view=view)[0], [20, 22, 31]) <= 3


def halves():
    """Red on the left, blue on the right."""
    image = Image.new("RGB", (200, 200), (255, 0, 0))
    image.paste((0, 0, 255), (100, 0, 200, 200))
    return image


def test_the_jacket_is_blurred_and_dimmed_and_a_background_is_shown_as_it_is(tmp_path):
    (path := tmp_path / "a.sus").write_bytes(SUS.read_bytes())
    halves().save(tmp_path / "jacket.png")
    top = pixels(path, -9, view="perspective")[1]
    assert top[5] == pytest.approx(0.64 * np.array([20, 22, 31]) + [0.36 * 255, 0, 0], abs=1.5)
    assert top[1275, 2] > 100 and 40 < np.count_nonzero((top[:, 0] > 25) & (top[:, 2] > 32)) < 200
    assert difference(pixels(SUS, -9, jacket=halves()), pixels(path, -9)) == 0
    assert difference(pixels(SUS, -9), pixels(path, -9, background=False)) == 0
    given = pixels(path, -9, view="perspective", background=halves())[1]
    assert (given[630].tolist(), given[650].tolist()) == ([255, 0, 0], [0, 0, 255])


def test_a_broken_picture_is_a_warning_if_the_charts_own_and_an_error_if_given(tmp_path):
    (path := tmp_path / "a.sus").write_bytes(SUS.read_bytes())
    (broken := tmp_path / "jacket.png").write_text("words")
    with pytest.warns(hc.PictureWarning, match="jacket.png cannot be used"):
        pixels(path, 0)
    with pytest.raises(ValueError, match=r"the background .*jacket\.png cannot be used"):
        pixels(path, 0, background=broken)


def test_the_hud_falls_back_on_the_files_name_and_can_be_left_out(tmp_path):
    (path := tmp_path / "my song.sus").write_text(
        '#ARTIST "Someone"\n#BPM01:60\n#00008:01\n#00012:13'
    )
    picture = frame_picture(chart := hc.load(path), 1, **FLAT)
    assert texts(picture, "title") + texts(picture, "artist") == ["my song", "Someone"]
    assert [item.name for item in frame_picture(chart, 1, hud=False).items] == ["stage"]
    assert difference(pixels(chart, 1), pixels(EMPTY, 1)) == 0


def test_text_has_a_plate_on_a_users_picture():
    white = Image.new("RGB", (9, 9), "white")
    frame = pixels(hc.demo_chart(), 5, background=white, hud=True)
    assert frame[45, 15].max() < 80 and frame[200, 15].min() == 255


@settings(max_examples=12)
@given(
    st.floats(0, 24),
    st.sampled_from(["perspective", "flat"]),
    st.sampled_from([(322, 182), (640, 360), (200, 500)]),
    st.fixed_dictionaries(
        dict.fromkeys(
            ["note_size", "burst_height", "spark_size", "note_depth", "arrow_bob", "rim_width"],
            st.sampled_from([0, 0.3, 1, 4]),
        )
    ),
)
def test_a_frame_that_is_patched_from_the_last_equals_one_drawn_whole(start, view, size, sizes):
    options = {"view": view, "size": size, "theme": DARK.replace(**sizes), "note_speed": 8}
    clip = hc.frames(hc.demo_chart(), start=start, end=start + 1, fps=8, **options)
    for number, frame in enumerate(clip):
        whole = hc.render_frame(hc.demo_chart(), start + number / 8, **options)
        assert difference(frame[..., :3], whole) == 0


def test_a_slower_rate_spreads_the_same_frames():
    options = {"start": 13, "end": 14, "size": (160, 90)}
    slow, usual = (
        np.array(list(hc.frames(hc.demo_chart(), **options, **more)))
        for more in ({"fps": 4, "rate": 0.5}, {"fps": 8})
    )
    assert slow.shape[0] == 8 and np.array_equal(slow, usual)


@pytest.mark.parametrize(
    ("to", "signature"), [("mp4", b"ftyp"), ("webm", b"webm"), ("gif", b"GIF89a")]
)
def test_a_video_goes_to_a_binary_file(to, signature):
    clip = hc.render_video(SUS, file := io.BytesIO(), to=to, end=0, size=(32, 18))
    assert signature in file.getvalue()[:40]
    assert file.getvalue() == clip.path.read_bytes()
