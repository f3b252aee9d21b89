"""Sheets, judged by their pixels."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.gl import tiles
from holdcurve.options import SheetOptions
from holdcurve.sheet.sizing import layout_of

from support import SUS, Sheet, difference, link, sus

TAP, SLIDE, FLICK, RED = (220, 232, 255), (166, 247, 207), (255, 184, 207), (255, 138, 138)


def test_the_only_note_is_at_the_very_start():
    assert Sheet(sus("#00012: 13")).at(0, 1.5) == TAP


def test_a_note_sixteen_lanes_wide():
    sheet = Sheet(sus("#00010: 001g"))
    assert sheet.at(1, 0.5) == sheet.at(1, 15.5) == RED


def test_a_note_beside_the_stage_widens_the_picture():
    assert Sheet(hc.ChartBuilder().tap(1, -7, -4).build()).at(0.5, -5.5) == TAP


def test_notes_on_guides_and_in_holds_are_on_top():
    sheet = Sheet(
        sus(
            "#000920: 16000026", "#00012: 1356", "#001320: 1c00002c", "#00116: 0013", "#00156: 0013"
        )
    )
    assert (sheet.at(0, 1.5), sheet.at(1, 3), sheet.at(3, 5.5)) == (TAP, SLIDE, FLICK)


def test_a_note_and_a_hold_on_a_border_are_whole_in_both_columns():
    sheet = Sheet(sus("#0011a: 13", "#000320: 0013", "#001320: 0023"), bars_per_column=1)
    for column in (0, 1):
        assert {sheet.at(2 + rows / 360, 9.5, column) for rows in range(-2, 2)} == {TAP}
        body = {
            sheet.at(2 + rows / 360, 1.5, column) for rows in range(-30, 30) if abs(rows + 0.5) > 1
        }
        assert body == {sheet.at(1.7, 1.5)} != {sheet.at(1.7, 4.5)}


def test_slide_edges_follow_their_curve():
    chart = hc.ChartBuilder().slide([(0, 0, 1, "out_bounce"), (3.5, 10.5, 11.5)]).build()
    sheet = Sheet(chart)
    background = sheet.at(0.3, 11.5)
    for seconds in (0.3, 0.85, 1.1, 1.35):
        left = 10.5 * hc.ease("out_bounce")(seconds / 1.75)
        assert sheet.at(seconds, left + 0.45) != background
        assert max(sheet.at(seconds, left - 0.3)) <= 71  # the background, or a lane line


def test_a_wide_guide_stays_in_its_column():
    chart = hc.ChartBuilder().guide([(0, -90, 90), (3, -90, 90)], fade="none").tap(7, 0, 1).build()
    sheet = Sheet(chart, bars_per_column=1)
    assert sheet.at(0.7, -3) == sheet.at(0.7, 5) != sheet.at(2.7, 5, column=1)


def test_small_tiles_draw_the_same_picture(monkeypatch):
    whole = hc.render_sheet(hc.demo_chart(), scale=0.75)
    monkeypatch.setattr(tiles, "MAX_TILE_WIDTH", 101)
    monkeypatch.setattr(tiles, "BAND_PIXELS", 97 * whole.width)
    assert difference(hc.render_sheet(hc.demo_chart(), scale=0.75), whole) <= 1


def test_a_sheet_wider_than_the_texture_limit():
    sheet = Sheet(sus("#00012: 13", "#06912: 0013"), bars_per_column=1)
    assert sheet.pixels.shape[1] > 16384
    assert sheet.at(139, 1.5, column=69) == TAP


def test_columns_are_about_equally_tall_through_a_slow_passage():
    chart = hc.ChartBuilder(160).tempo(64, 75).tempo(96, 160).tap(0, 0, 1).tap(200, 0, 1).build()
    layout = layout_of(chart, SheetOptions())
    assert layout.heights[:-1].min() >= 0.75 * layout.heights.max()
    bars = chart.timing.bars(layout.starts)
    np.testing.assert_allclose(bars, bars.round(), atol=1e-9)


def test_extreme_charts_are_sane_or_refused():
    slow = hc.loads("#BPM01: 1\n#00008: 01\n#00012: 13\n#00212: 13")
    assert max(layout_of(slow, SheetOptions()).size) <= 16383
    assert Sheet(sus("#MEASUREBS 1000", "#00012: 13")).pixels.size < 3 * 1100**2
    far = sus("#00012: 13", "#99912: 13")
    with pytest.raises(ValueError, match=r"past the limit.*--spacing"):
        hc.render_sheet(far)
    assert hc.render_sheet(far, spacing=0.01).height < 3500


def test_an_empty_chart_gives_an_empty_sheet_and_a_warning():
    assert [str(w) for w in sus().warnings] == ["there are no notes"]
    assert Sheet(sus()).at(0.7, 5) == (20, 22, 31)


def footer(title):
    return np.asarray(hc.render_sheet(hc.ChartBuilder(title=title).tap(0, 0, 1).build()))[-150:]


def test_titles_are_drawn_and_fitted():
    assert difference(footer("青"), footer("坂")) > 100  # boxes would look alike
    assert difference(footer("W" * 999)[:, 580:], footer("W")[:, 580:]) == 0
    assert difference(footer("a\x1b\n"), footer("a\x07\t")) == 0


def test_mirror_and_range():
    assert Sheet(sus("#00012: 13"), mirror=True).at(0, 10.5) == TAP
    flipped = hc.load(SUS).mirrored()
    assert flipped.notes.direction[-2] == hc.Direction.UP_LEFT
    assert flipped.slides.holds.edges(3) == (12 - 5.25, 12 - 2.25)
    assert Sheet(sus("#00012: 13", "#02012: 13"), bars=(20, 21)).at(40, 1.5) == TAP


def test_formats_and_destinations(tmp_path):
    image, file = hc.render_sheet(SUS, theme="light"), io.BytesIO()
    hc.render_sheet(SUS, file, theme="light")
    assert difference(Image.open(file), image) == 0
    for name, kind, bound in (("a.PNG", "PNG", 0), ("a.webp", "WEBP", 0), ("a.jpg", "JPEG", 60)):
        hc.render_sheet(SUS, tmp_path / name, theme="light")
        with Image.open(tmp_path / name) as saved:
            assert (saved.format, difference(saved, image) <= bound) == (kind, True)
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("art/a.png", True),
        ("art\\a.png", True),
        ("../a.png", False),
        ("link.png", False),
        ("{}/a.png", False),
        ("a\0", False),
    ],
)
@pytest.mark.filterwarnings("ignore::holdcurve.PictureWarning")
def test_a_jacket_comes_from_the_charts_own_folder_alone(name, shown, tmp_path):
    (tmp_path / "song/art").mkdir(parents=True)
    Image.new("RGB", (30, 20), (1, 200, 3)).save(tmp_path / "a.png")
    shutil.copy(tmp_path / "a.png", tmp_path / "song/art")
    link(tmp_path / "song/link.png", tmp_path / "a.png")
    (chart := tmp_path / "song/c.sus").write_text(f'#JACKET "{name.format(tmp_path)}"\n#00012: 13')
    assert (np.asarray(hc.render_sheet(chart))[-75, 75].tolist() == [1, 200, 3]) == shown
    assert np.asarray(hc.render_sheet(chart, jacket=tmp_path / "a.png"))[-75, 75].tolist() == [
        1,
        200,
        3,
    ]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.png", {"scale": 0}, "scale must lie between"),
        ("a.png", {"them": "dark"}, "no option 'them'"),
        ("a.png", {"bars": (3, 3)}, "range of bars is empty"),
        ("a.png", {"font": SUS}, "is not a font"),
        ("a.png", {"jacket": SUS}, "jacket .* cannot be used"),
        ("a.gif", {}, "must end in .png"),
        ("a.webp", {"bars": (0, 70), "bars_per_column": 1}, "WEBP holds at most"),
    ],
)
def test_a_refusal_keeps_the_older_file(name, options, words, tmp_path):
    (tmp_path / name).write_text("older")
    with pytest.raises((TypeError, ValueError), match=words):
        hc.render_sheet(SUS, tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_eight_threads_at_once():
    def draw(number):
        return np.asarray(hc.render_sheet(SUS, scale=0.5 + number / 16))

    with ThreadPoolExecutor(8) as pool:
        assert all(map(np.array_equal, list(pool.map(draw, range(8))), map(draw, range(8))))


@pytest.mark.filterwarnings("ignore::holdcurve.PictureWarning")
def test_every_real_chart_renders(outside_data):
    paths = [
        path for suffix in ("sus", "usc") for path in outside_data.glob(f"charts/*/*.{suffix}")
    ]
    assert paths
    for path in paths:
        hc.render_sheet(path, file := io.BytesIO())
        assert len(Image.open(file).getcolors(2**24)) > 100, path
        assert hc.render_frame(path, seconds=3, size=(320, 180)).size == (320, 180)


def test_a_sheet_never_replaces_its_own_jacket(tmp_path):
    (chart := tmp_path / "song.sus").write_text('#JACKET "song.png"\n#00012: 13')
    Image.new("RGB", (9, 9)).save(tmp_path / "song.png")
    with pytest.raises(ValueError, match="overwrite its own input"):
        hc.render_sheet(chart, tmp_path / "song.png")
    assert Image.open(tmp_path / "song.png").size == (9, 9)


@pytest.mark.posix
def test_a_private_output_stays_private(tmp_path):
    (out := tmp_path / "a.png").touch(0o600)
    hc.render_sheet(sus("#00012: 13"), out)
    assert out.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"format": "jpeg"}, "picks the kind of picture"),
        ({"mirror": "false"}, "True or False"),
        ({"jacket": 3}, "path of a file"),
        ({"bars": range(0, 16, 4)}, "with no step"),
        ({"encoding": "gbk"}, "read already"),
        ({"out": 2}, "path or a binary file"),
    ],
)
def test_mistaken_options_are_refused(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        hc.render_sheet(hc.demo_chart(), **options)


def test_the_transfers_of_macos_and_windows_give_the_same_sheet(monkeypatch):
    direct = hc.render_sheet(hc.demo_chart())
    monkeypatch.setattr("holdcurve.gl.transfers.IS_NATIVE", True)
    assert difference(hc.render_sheet(hc.demo_chart()), direct) == 0


def test_a_chart_that_lasts_an_instant_gets_a_sheet():  # found by fuzzing
    chart = hc.ChartBuilder(1e12).tap(1, 0, 3).build()
    assert hc.render_sheet(chart).size == (1000, 272)
