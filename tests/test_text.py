"""Titles in any script, and what is said when a picture lacks something."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import font_roboto
import numpy as np
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.cli import main

from support import TEMPO, difference


def titled(title):
    return hc.ChartBuilder(title=title).tap(0, 0, 1).build()


def heading(title, **options):
    return np.asarray(hc.render_sheet(titled(title), **options))[-130:-80, :560]


def test_latin_letters_have_glyphs_of_their_own():
    letters = "ŁźğčőșİąÞệ"
    assert len({heading(letter).tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize(("title", "named"), [("aเพลง", "U\\+0E07"), ("a🫨", "U\\+1FAE8")])
def test_a_character_that_no_font_has_warns_and_names_the_option(title, named):
    for draw in (hc.render_sheet, lambda c: hc.render_frame(c, 0), hc.frames):
        with pytest.warns(hc.PictureWarning, match=f"no font has .*{named}.*font=") as caught:
            draw(titled(title))
        assert [warning.filename for warning in caught] == [__file__]


def test_fonts_are_tried_in_turn_for_each_character():
    black, thin = font_roboto.RobotoBlack, font_roboto.RobotoThin
    assert difference(heading("a", font=[black, thin]), heading("a", font=black)) == 0
    assert difference(heading("a", font=[thin, black]), heading("a", font=black)) > 100
    assert difference(heading("曲", font=[black, thin]), heading("曲")) == 0


def test_joiners_and_selectors_draw_nothing():
    assert difference(heading("a\u200db\ufe0f\u200ec"), heading("abc")) == 0


def test_info_keeps_all_but_control_characters(tmp_path, capsys):
    artist = "👩\u200d🎤 🫩 \u3000می\u200cخواهم"
    (tmp_path / "a.sus").write_text(f'#ARTIST "{artist}\x1b\u202e"', "utf-8")
    assert main(["info", str(tmp_path / "a.sus")]) == 0
    assert f"{artist}\ufffd\ufffd\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "no such file"),
        ("a.sus", "not a PNG"),
        ("../b.png", "outside the chart's folder"),
    ],
)
def test_a_jacket_that_is_named_but_not_drawn_warns_with_its_line(name, cause, tmp_path, capsys):
    (tmp_path / "in").mkdir()
    Image.new("RGB", (9, 9)).save(tmp_path / "b.png")
    (chart := tmp_path / "in/a.sus").write_text(f'{TEMPO}#JACKET "{name}"\n#00012: 13')
    with pytest.warns(hc.PictureWarning, match=f"a.sus: line 3: the jacket .*{cause}"):
        hc.render_sheet(chart)
    hc.render_sheet(chart, jacket=tmp_path / "b.png")

    with ThreadPoolExecutor(1) as pool:
        hc.render_batch(chart, tmp_path / "out", pool, report=tmp_path / "r.json")
    (warning,) = json.loads((tmp_path / "r.json").read_text())["results"][0]["warnings"]
    assert warning.startswith("line 3: the jacket") and cause in warning

    assert main(["sheet", str(chart), "-o", str(tmp_path / "a.png")]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("holdcurve: warning: ") and cause in line


def test_a_batch_carries_fonts_and_a_theme_to_its_workers(tmp_path):
    (chart := tmp_path / "a.sus").write_text(f'#TITLE "aก"\n{TEMPO}#00012: 13', "utf-8")
    (tmp_path / "t.toml").write_text('text = "#ff0000"')
    shutil.copy(font_roboto.RobotoBlack, tmp_path / "f.ttf")
    options = {"font": [tmp_path / "f.ttf"], "theme": tmp_path / "t.toml", "mirror": True}
    (result,) = hc.render_batch(chart, tmp_path, workers=1, **options).results
    assert "U+0E01" in result.warnings[0]
    with pytest.warns(hc.PictureWarning):
        assert difference(Image.open(result.output), hc.render_sheet(chart, **options)) == 0
