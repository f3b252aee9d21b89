"""Themes as values and as files, and that every field of one shows."""

import dataclasses

import numpy as np
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.cli import main

from support import SUS, Sheet, difference, sus

DARK = hc.Theme.named("dark")


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_has_strong_contrast(name):
    def luminance(color):
        c = np.array(list(bytes.fromhex(color[1:]))) / 255
        linear = np.where(c < 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722]

    theme = hc.Theme.named(name)
    for text in (theme.text, theme.quiet, theme.tempo, theme.speed, theme.accent):
        for ground in (theme.background, theme.panel):
            darker, lighter = sorted([luminance(text), luminance(ground)])
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5


JACKET = Image.fromarray(np.kron(np.eye(4), np.full((9, 9), 255)).astype(np.uint8))


def everything(stage):
    builder = hc.ChartBuilder(240, stage, artist="a").speed(1, 2).event(5, "skill")
    for number, kind in enumerate(hc.Kind):
        builder.tap(number / 2, 0, 2, kind, direction="up" if kind == hc.Kind.AIR else "none")
    builder.tap(1, 2, 4, critical=True).tap(2, 2, 4, direction="up").tap(
        3, 2, 4, "air", direction="down"
    )
    for style in hc.Style:
        points = [(style / 2, 6 + style % 2 * 3, 8 + style % 2 * 3), (style / 2 + 1, 7, 9)]
        points = [(b, a - 6, c - 6) for b, a, c in points] if stage == "arcaea" else points
        if style.is_in_sky:
            color = style.name.lower().removesuffix("_arc")
            builder.arc([(style - 13, 1, 0), (style - 12, 2)], color, taps=[style - 12.5])
        else:
            builder.guide(points, style) if style.is_guide else builder.slide(points, style)
    return builder.tap(3.9, 4, 5).build()


def test_every_field_changes_a_picture():
    charts = [everything("sekai"), everything("chunithm"), everything("arcaea")]

    def drawn(theme):
        options = {"bars_per_column": 1, "skills": True, "highlight": (0, 0.5)}
        sheets = (hc.render_sheet(c, theme=theme, **options) for c in charts)
        played = {"size": (640, 360), "note_speed": 6, "jacket": JACKET, "theme": theme}
        frames = (hc.render_frame(charts[0], now, **played) for now in (0.02, 0.38))
        return np.concatenate([np.ravel(picture) for picture in (*sheets, *frames)])

    usual = drawn(DARK)
    for name, value in vars(DARK).items():
        if isinstance(value, tuple):
            changes = [{part: 0.1 if part == "opacity" else "#7b2d00"} for part in value._fields]
        else:
            changes = ["#7b2d00" if isinstance(value, str) else value / 3]
        for change in changes:
            assert difference(drawn(DARK.replace(**{name: change})), usual) > 10, (name, change)


def test_a_themes_colours_and_sizes_reach_the_pixels():
    theme = DARK.replace(background=(0, 0, 1), tap={"fill": "#0f0"}, note_size=3)
    sheet = Sheet(sus("#00012: 0013"), theme=theme)
    assert sheet.at(1, 1.5) == sheet.at(1 + 7 / 360, 1.5) == (0, 255, 0)
    assert sheet.at(1 + 21 / 360, 1.5) == (0, 0, 255)
    frame = hc.render_frame(sus("#00016: 0014"), seconds=1, theme=theme, size=(640, 360))
    assert frame.getpixel((320, 285)) == frame.getpixel((320, 275)) == (0, 255, 0)
    assert frame.getpixel((5, 180)) == (0, 0, 255)


def test_large_notes_are_whole_across_bands(monkeypatch):
    theme = DARK.replace(note_size=4, arrow_height=4, arrow_lift=5, rim_width=1)
    whole = hc.render_sheet(SUS, theme=theme)
    monkeypatch.setattr("holdcurve.gl.tiles.BAND_PIXELS", 7 * whole.width)
    assert difference(hc.render_sheet(SUS, theme=theme), whole) <= 1


TOML = '# 私の\nbase = "light"\nnote_size = 1.5\n\n[tap]\nfill = "#FF0000"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_changes_its_base(encoding, tmp_path):
    (path := tmp_path / "mine.toml").write_text(TOML, encoding, newline="\r\n")
    theme = hc.Theme.named("light").replace(note_size=1.5, tap=("#ff0000", "#1f4fd8"))
    assert main(["sheet", str(SUS), "-o", str(tmp_path / "a.png"), "--theme", str(path)]) == 0
    assert difference(Image.open(tmp_path / "a.png"), hc.render_sheet(SUS, theme=theme)) == 0


def test_a_theme_survives_its_file(tmp_path):
    theme = hc.Theme.named("light").replace(rim_width=1 / 3, red_guide={"opacity": 1e-5})
    (path := tmp_path / "mine.toml").write_text(theme.to_toml())
    assert hc.options.SheetOptions(theme=path).theme == theme
    with pytest.raises(dataclasses.FrozenInstanceError):
        theme.text = "#000"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\n\ntext = "red"', r"line 3: text must be a colour"),
        ('\n[tap]\nfil = "#fff"', r"line 3: tap has fill and rim, but no 'fil'"),
        ('[hold]\nrim = "#000"\n[tap]\nfill = "#000"\nrim = "red"', r"line 5: tap\.rim must be"),
        ("self = 1", "line 1: a theme has no 'self'"),
        ("note_size = true", "line 1: note_size must lie between"),
        ('tap = "#fff"', "line 1: tap must have fill and rim"),
        ("slide_body.opacity = 2", r"line 1: slide_body\.opacity must lie between 0 and 1"),
        ("note_size = nan", "line 1: note_size must be finite"),
        ("backgrund = 1", "line 1: a theme has no 'backgrund'; the nearest are background"),
        ('base = "sepia"', "line 1: the themes are dark, light"),
        ("glow = 1\nversion = 2", "line 2: this release reads version 1"),
        ("text = #fff", "not a theme in TOML.*line 1"),
        ("a = " + "[" * 9000, "not a theme in TOML"),
        (" " * 70_000, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_a_file_is_named_with_its_line(text, words, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(ValueError, match=f"mine.toml.*{words}"):
        hc.render_sheet(SUS, theme=path)


def test_an_unknown_theme_lists_the_choices():
    with pytest.raises(ValueError, match="one of dark, light, a Theme or a TOML file; not 'drak'"):
        hc.render_sheet(SUS, theme="drak")
