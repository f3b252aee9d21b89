"""Skills, fever, highlights and lyrics on a sheet."""

import itertools

import numpy as np
import pytest

import holdcurve as hc

from support import Sheet, labels, texts

DARK = hc.Theme.named("dark")


def chart(*events):
    """Four bars of two seconds."""
    builder = hc.ChartBuilder(120).tap(0, 0, 1).tap(15, 0, 1)
    for beat, name in events:
        builder.event(beat, name)
    return builder.build()


def tinted(color, opacity):
    under, over = (np.array(list(bytes.fromhex(c[1:]))) for c in (DARK.background, color))
    return pytest.approx(under + opacity * (over - under), abs=1)


def test_markers_are_labelled_whether_or_not_skills_are_shaded():
    events = (1, "skill"), (5, "fever_chance"), (9, "fever_start")
    sheet = Sheet(chart(*events), bars_per_column=4)
    found = [(text, y) for text, _, y in labels(sheet.picture, "markers")]
    rows = map(sheet.row, (0.5, 2.5, 4.5))
    assert found == list(zip(("Skill", "Fever chance", "Fever"), rows, strict=True))
    assert sheet.at(2.2, 5) == tinted(DARK.background, 0)
    beside = sheet.pixels[-sheet.row(0.5) - 25 : -sheet.row(0.5), int(sheet.layout.x[0]) + 198 :]
    assert np.count_nonzero(beside[..., 2] > 150) > 20


def test_markers_on_one_beat_are_all_labelled_and_do_not_overlap():
    events = [(4, name) for name in ("skill", "fever_chance", "fever_start")]
    picture = Sheet(chart(*events), bars_per_column=4).picture
    found, face = labels(picture, "markers"), picture.named("markers")[0].face
    assert sorted(text for text, _, _ in found) == ["Fever", "Fever chance", "Skill"]
    for (text, x, y), (_, next_x, next_y) in itertools.pairwise(found):
        assert next_x >= x + face.size or next_y >= y + face.width(text)


def test_a_skill_is_shaded_for_five_seconds_across_columns_with_paler_fringes():
    sheet = Sheet(chart((2.2, "skill")), skills=["+120%"], bars_per_column=2)
    color, opacity = DARK.skill
    frames = 1 / 60
    for seconds, column, share in (
        (1.1 - 6 * frames + 0.01, 0, 0),
        (1.1 - 4 * frames, 0, 1 / 3),
        (1.1 - frames, 0, 2 / 3),
        (1.11, 0, 1),
        (3.9, 0, 1),
        (6.09, 1, 1),
        (6.1 + frames, 1, 2 / 3),
        (6.1 + 4 * frames, 1, 1 / 3),
        (6.2, 1, 0),
    ):
        assert sheet.at(seconds, 5, column) == tinted(color, share * opacity), seconds
    assert texts(sheet.picture, "markers") == ["Skill +120%"]


def test_labels_that_do_not_match_the_skills_give_a_warning():
    with pytest.warns(hc.PictureWarning, match="2 labels for 1 skills"):
        hc.render_sheet(chart((2, "skill")), skills=["a", "b"], to="svg")


def test_highlights_have_their_own_colours_and_labels():
    highlight = [(0.6, 1.4, "Intro"), {"start": 3.1, "end": 99, "color": "#f00"}, (-9, -8, "Gone")]
    sheet = Sheet(chart(), highlight=highlight, bars_per_column=2)
    assert sheet.at(0.7, 5) == tinted(*DARK.highlight)
    assert sheet.at(1.45, 5) == tinted(DARK.background, 0)
    assert sheet.at(7.7, 5, 1) == tinted("#ff0000", DARK.highlight.opacity)
    assert [(text, y) for text, _, y in labels(sheet.picture, "highlight labels")] == [
        ("Intro", sheet.row(0.6))
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_lyrics_divide_their_bar_evenly(encoding):
    text = "a heading\r\n2: さくら/la//ひらり\r\n0: one\r\n"
    sheet = Sheet(chart(), lyrics=text.encode(encoding), bars_per_column=4)
    found = labels(sheet.picture, "lyrics")
    expected = {"one": 0, "さくら": 4, "la": 4.5, "ひらり": 5.5}
    assert [(word, y) for word, _, y in found] == [(w, sheet.row(s)) for w, s in expected.items()]
    assert min(x for _, x, _ in found) > sheet.layout.x[0] + 12 * 16 + 38


def test_crowded_lyrics_keep_their_order_and_do_not_overlap():
    words = [f"syllable{n}" for n in range(16)]
    picture = Sheet(chart(), lyrics="0: " + "/".join(words), bars_per_column=4).picture
    found, face = labels(picture, "lyrics"), picture.named("lyrics")[0].face
    assert [word for word, _, _ in found] == words
    assert all(b[2] >= a[2] + face.width(a[0]) for a, b in itertools.pairwise(found))
