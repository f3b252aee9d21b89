"""What bots and sites pass to a sheet, and what they get back."""

import base64
import io
import json
import math
import shutil
import subprocess
import sys

import numpy as np
import pytest
import simplejpeg
from PIL import Image

import holdcurve as hc
from holdcurve.cli import main
from holdcurve.output.jpeg import write_jpeg
from holdcurve.picture.view import Size

from support import SUS, Sheet, difference, texts

RED = (200, 30, 60)


def picture_file(color=RED, kind="PNG"):
    Image.new("RGB", (40, 30), color).save(file := io.BytesIO(), kind)
    return file.getvalue()


def jacket_of(sheet):
    """The pixel in the middle of the jacket, on a sheet no wider than 2,400 px."""
    return sheet.convert("RGB").getpixel((75, sheet.height - 75))


def test_options_replace_the_header_and_none_keeps_it():
    chart = hc.ChartBuilder(title="Own", artist="Someone").tap(0, 0, 3).build()
    picture = Sheet(chart, title="曲", artist=None, difficulty="Master", level=31.0).picture
    assert texts(picture, "title") + texts(picture, "credits") == ["曲", "Someone"]
    assert texts(picture, "facts")[0].startswith("Master 31")
    changed = chart.with_meta(artist="Another", title=None)
    assert (changed.meta.title, changed.meta.artist) == ("Own", "Another")
    assert chart.meta.artist == "Someone"


@pytest.mark.parametrize(
    "given",
    [
        bytes,
        io.BytesIO,
        lambda data: Image.open(io.BytesIO(data)),
        lambda data: "data:image/png;base64," + base64.b64encode(data).decode().rstrip("="),
    ],
    ids=["bytes", "file", "image", "data URI"],
)
def test_a_jacket_needs_no_path(given):
    assert jacket_of(hc.render_sheet(SUS.read_bytes(), jacket=given(picture_file()))) == RED


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"jacket": b"<html>404</html>"}, "jacket given as bytes cannot be used: it is not a PNG"),
        ({"jacket": picture_file()[:60]}, "jacket given as bytes cannot be used"),
        ({"jacket": "https://example.invalid/a.png"}, "is a URL, and nothing is ever fetched"),
        ({"jacket": "data:image/png;base64,A"}, "not valid base64"),
        ({"jacket": SUS}, "sample.sus cannot be used"),
        ({"lyrics": "gone.txt"}, "lyrics file does not exist: gone.txt"),
        ({"lyrics": SUS}, "sample.sus cannot be used: no line has the form"),
        ({"lyrics": b"1: la\n" * 50_000}, "larger than the limit"),
        ({"highlight": [(3, 1)]}, "highlight 0 ends at 1 s, before it starts"),
        ({"highlight": [(0, 1), (0, math.nan)]}, "the end of highlight 1"),
        ({"highlight": [(0, 1, "a", "plaid")]}, "the colour of highlight 0"),
        ({"highlight": [(0, 1)] * 1001}, "limit of 1,000"),
        ({"max_pixels": 50}, "no scale fits"),
        ({"quality": 0}, "quality must lie between 1 and 100"),
        ({"to": "bmp"}, "bmp"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_keeps_the_old_file(options, words, tmp_path):
    (out := tmp_path / "a.png").write_bytes(b"old")
    with pytest.raises((OSError, ValueError), match=words):
        hc.render_sheet(SUS, out, **options)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("to", "kind"), [("png", "PNG"), ("jpg", "JPEG"), ("webp", "WEBP")])
def test_to_gives_bytes_or_fills_a_file_with_no_name(to, kind):
    content, file = hc.render_sheet(SUS, to=to), io.BytesIO()
    assert hc.render_sheet(SUS, file, to=to) is None
    assert file.getvalue() == content
    image, exact = Image.open(io.BytesIO(content)), np.asarray(hc.render_sheet(SUS), float)
    assert image.format == kind
    assert np.abs(np.asarray(image.convert("RGB")) - exact).mean() <= (1.5 if to == "jpg" else 0)


def test_to_must_agree_with_a_name(tmp_path):
    with pytest.raises(ValueError, match="does not agree"):
        hc.render_sheet(SUS, tmp_path / "a.png", to="jpg")


@pytest.mark.parametrize("to", ["jpg", "webp"])
def test_a_lower_quality_is_a_smaller_file(to):
    low, high = (len(hc.render_sheet(SUS, to=to, quality=quality)) for quality in (20, 95))
    assert low < 0.7 * high


@pytest.mark.parametrize(
    ("width", "height", "rows"), [(33, 7, 3), (3001, 2500, 333), (900, 1700, 1700)]
)
def test_a_jpeg_in_strips_decodes_as_one_that_was_written_whole(width, height, rows):
    coarse = np.random.default_rng(0).integers(0, 256, (height // 5 + 1, width // 5 + 1, 4), "u1")
    pixels = np.ascontiguousarray(coarse.repeat(5, 0).repeat(5, 1)[:height, :width])
    ours, whole = io.BytesIO(), io.BytesIO(simplejpeg.encode_jpeg(pixels, 80, "RGBX", "444"))
    write_jpeg(ours, Size(width, height), np.split(pixels, range(rows, height, rows)), 80)
    assert difference(Image.open(ours), Image.open(whole)) == 0


def test_the_footer_can_be_left_out():
    with_it, without = Sheet(hc.demo_chart()), Sheet(hc.demo_chart(), footer=False)
    assert not any(map(without.picture.named, ("footer", "title", "legend", "density")))
    assert difference(with_it.pixels[: -with_it.layout.footer], without.pixels) <= 1


@pytest.mark.parametrize("most", [2_000_000, 1_000_000, 400_000])
def test_max_pixels_is_nearly_used_and_notes_and_labels_keep_a_floor(most):
    sheet = Sheet(hc.demo_chart(), max_pixels=most)
    assert 0.75 * most < len(sheet.pixels) * sheet.pixels.shape[1] <= most
    assert sheet.picture.named("notes")[0].style.tap_height >= 6
    assert sheet.picture.named("bar numbers")[0].face.size >= 9


def test_max_pixels_never_enlarges():
    assert hc.render_sheet(SUS, max_pixels=10**9).size == hc.render_sheet(SUS).size


def test_a_column_widens_for_its_own_notes_alone():
    builder = hc.ChartBuilder(120).tap(0, 0, 3).tap(6, -10, -8).tap(14, 0, 3)
    plain = 12 * 16 + 80
    x = Sheet(builder.build(), bars_per_column=1).layout.x
    assert np.diff(x).tolist() == [plain + 160, plain, plain]


def test_an_arrow_shows_its_direction_at_half_size():
    """Where the ink of each arrow lies, in a sheet that a chat has halved."""
    builder = hc.ChartBuilder(120)
    for beat, direction in enumerate(("up_left", "up", "up_right")):
        builder.tap(beat + 0.5, 3, 7, direction=direction)
    sheet, inks = Sheet(builder.build()), []
    for seconds in (0.25, 0.75, 1.25):
        x, y = int(sheet.layout.x[0]) + 80, len(sheet.pixels) - sheet.row(seconds)
        above = Image.fromarray(sheet.pixels[y - 48 : y - 8, x - 30 : x + 30]).reduce(2)
        inks.append(np.asarray(above)[..., 0] > 150)
    left, up, right = inks
    assert min(left.sum(), right.sum()) > 0.75 * up.sum() > 30
    assert np.array_equal(left, right[:, ::-1])
    assert (left ^ right).sum() > left.sum()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("in/a.sus", "in/deep/b.sus", "in/c.sus"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(SUS, tmp_path / name)
    (tmp_path / "db").mkdir()
    (tmp_path / "db/b.png").write_bytes(picture_file())
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_batch_takes_a_title_and_a_jacket_for_each_chart(folder):
    own = {"a.sus": {"title": "A", "artist": None}, "deep/b.sus": {"jacket": picture_file()}}
    assert not hc.render_batch("in", "out", metadata=own, level="9").failed
    for name, options in (*own.items(), ("c.sus", {})):
        alone = hc.render_sheet(f"in/{name}", level="9", **options)
        assert difference(Image.open(f"out/{name}.png"), alone) == 0
    own["a.sus"]["title"] = "Another"
    counts = hc.render_batch("in", "out", metadata=own, level="9").counts()
    assert counts == {"rendered": 1, "skipped": 2, "failed": 0}


def test_a_metadata_file_counts_paths_from_its_folder_and_a_bad_entry_costs_one_chart(
    folder, capsys
):
    listed = {"b.sus": {"jacket": "b.png"}, "c.sus": {"jacket": "gone.png"}, "typo.sus": {}}
    (folder / "db/songs.json").write_text(json.dumps(listed), "utf-8-sig")
    with pytest.warns(hc.PictureWarning, match="names no chart of this batch by typo.sus"):
        report = hc.render_batch("in", "out", metadata="db/songs.json")
    assert [(r.input.name, "gone.png" in r.error) for r in report.failed] == [("c.sus", True)]
    assert jacket_of(Image.open("out/deep/b.sus.png")) == RED
    assert main(["sheet", "in", "-o", "svg", "--to", "svg", "--metadata", "db/songs.json"]) == 1
    assert b"<image" in (folder / "svg/deep/b.sus.svg").read_bytes()
    assert "typo.sus" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"a.sus": {"title": "A",}}', "songs.json is not JSON.*line 1"),
        ("[]", "must map each chart"),
        ('{"a.sus": "A"}', "must give a.sus a mapping"),
        ('{"a.sus": {"titel": "A"}}', "the option 'titel'"),
    ],
)
def test_bad_metadata_is_refused_before_any_work(text, words, folder):
    (folder / "songs.json").write_text(text)
    with pytest.raises(ValueError, match=words):
        hc.render_batch("in", "out", metadata="songs.json")
    assert not (folder / "out").exists()


def test_no_output_replaces_a_file_that_metadata_names(folder):
    shutil.copy("db/b.png", "in/a.sus.png")
    report = hc.render_batch("in", "in", metadata={"c.sus": {"jacket": "in/a.sus.png"}})
    assert [result.input.name for result in report.failed] == ["a.sus"]
    assert (folder / "in/a.sus.png").read_bytes() == picture_file()


def test_the_command_has_each_option_and_works_in_a_pipe(folder):
    (folder / "words.txt").write_text("1: la/li")
    flags = "--title T --artist A --difficulty Master --level 31 --jacket db/b.png --skills"
    flags += " --highlight 1,2,Here,#f00 --highlight 3,4 --lyrics words.txt --max-pixels 900000"
    command = [sys.executable, "-m", "holdcurve", "sheet", "-", "-o", "-", "--to", "png"]
    run = subprocess.run(command + flags.split(), input=SUS.read_bytes(), capture_output=True)
    assert run.stdout == hc.render_sheet(
        SUS.read_bytes(),
        to="png",
        title="T",
        artist="A",
        difficulty="Master",
        level=31,
        jacket=picture_file(),
        skills=True,
        highlight=[(1, 2, "Here", "red"), hc.Highlight(3, 4)],
        lyrics="1: la/li",
        max_pixels=900_000,
    )
