"""SVG sheets, drawn by resvg and Chromium and held against the PNG."""

import dataclasses
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image
from scipy import ndimage

import holdcurve as hc
from holdcurve.picture.items import Text

import reference
from browser import screenshot
from support import ROOT, SUS, USC, Sheet, python, sus

SVG = "{http://www.w3.org/2000/svg}"


def chunithm():
    lines = "#00012: 1424344454", "#00052: 1434440000", "#00126a: 14002400", "#00238b: 14005400"
    return sus(*lines, "#00332b: 24", format="chunithm")


def far_beside():
    builder = hc.ChartBuilder(120).slide([(0, 0, 3, "in_out_back"), (3, 60, 64)])
    builder.slide([(1, 0, 3, "steps(3)"), (3, 7, 9)], "critical").tap(2, 1, 5, "damage")
    return builder.guide([(0, -20, 4, "out_sine"), (3, 2, 9)], "red").event(1, "skill").build()


CASES = {
    "demo": (hc.demo_chart, {"bars": (12, 20), "highlight": (20, 23, "Here")}),
    "light": (lambda: hc.load(USC), {"theme": "light", "jacket": Image.radial_gradient("L")}),
    "small": (hc.demo_chart, {"max_pixels": 1_500_000, "lyrics": "3: la/ら"}),
    "chunithm": (chunithm, {"scale": 1.5}),
    "arcaea": (lambda: hc.load(ROOT / "tests/song/2.aff"), {}),
    "far beside": (far_beside, {"skills": True}),
}


def by_resvg(svg, _):
    import resvg_py  # it does not load under Wine

    png = resvg_py.svg_to_bytes(svg.decode(), font_files=[str(FONT_PATH)], skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGB")


def by_chromium(svg, folder):
    """Inline, as a site would embed it."""
    page = b'<!doctype html><meta charset="utf-8"><body style="margin:0">'
    (folder / "index.html").write_bytes(page + svg)
    root = ElementTree.fromstring(svg)
    return screenshot(folder, int(root.get("width")), int(root.get("height")))


def text_boxes(picture):
    """Where each label lies, with room for another font."""
    for item in picture.items:
        if isinstance(item, Text):
            texts = item.texts if item.choice is None else [item.texts[i] for i in item.choice]
            for text, x, y in zip(
                texts, *np.broadcast_arrays(item.x, item.y, texts)[:2], strict=True
            ):
                length, size, y = item.face.width(text), item.face.size, picture.size.height - y
                along = 1.3 * length * np.array([-item.align, 1 - item.align]) + (-3, 3)
                across = np.array([-1.1 * size, 0.4 * size])
                xs, ys = (across, -along[::-1]) if item.is_turned else (along, across)
                yield tuple(slice(*np.maximum(ends, 0).astype(int)) for ends in (y + ys, x + xs))


@pytest.mark.parametrize("draw", [by_resvg, by_chromium])
@pytest.mark.tools
@pytest.mark.parametrize("case", CASES)
def test_a_reader_draws_what_the_png_shows(case, draw, tmp_path):
    """Edges are smoothed differently, so each 5 px square is compared as a whole."""
    make, options = CASES[case]
    sheet = Sheet(make(), **options)
    drawn = np.asarray(draw(hc.render_sheet(sheet.chart, to="svg", **options), tmp_path), float)
    error = drawn - sheet.pixels
    for box in text_boxes(sheet.picture):
        error[box] = 0
        assert drawn[box].std((0, 1)).max() > 2, "a label is missing"
    assert np.abs(error).mean() < 0.4
    assert np.abs(ndimage.uniform_filter(error, (5, 5, 1))).max() < 32


def points_along(path):
    """Of the cubics and lines of a path."""
    t, pen = np.linspace(0, 1, 33)[:, None], None
    for command, numbers in re.findall(r"([MLC])([^MLCZ]*)", path):
        points = np.array(numbers.split(), float).reshape(-1, 2)
        if command == "C":
            a, b, c = points
            yield (1 - t) ** 3 * pen + 3 * t * (1 - t) * ((1 - t) * a + t * b) + t**3 * c
        elif command == "L" and pen[1] != points[0, 1]:
            yield pen + t * (points[0] - pen)
        pen = points[-1]


@pytest.mark.parametrize("name", ["in_quad", "in_out_sine", "out_back", "out_bounce", "in_quint"])
def test_slide_edges_are_within_a_twentieth_of_a_pixel(name):
    chart = hc.ChartBuilder(120).slide([(0, 1, 2, name), (3, 9, 10)]).build()
    sheet, root = Sheet(chart), ElementTree.fromstring(hc.render_sheet(chart, to="svg"))
    (body,) = (
        p for p in root.findall(SVG + "path") if p.get("fill") == hc.Theme().slide_body.color
    )
    x, y = np.concatenate(list(points_along(body.get("d")))).T
    ratios = (sheet.picture.size.height - y - sheet.row(0)) / 540
    exact = np.array([float(reference.curve(name)(ratio)) for ratio in ratios.clip(0, 1)])
    left = sheet.layout.x[0] + 16 * (1 + 8 * exact)
    assert (ratios.min(), ratios.max()) == pytest.approx((0, 1))
    assert np.minimum(abs(x - left), abs(x - left - 16)).max() < 0.05


def test_anyones_text_stays_text_and_nothing_lies_outside():
    text = "<script>&\"'%s]]>"
    chart = hc.ChartBuilder(120).tap(0, 0, 3).tap(9, 0, 3).event(1, "skill").build()
    chart = dataclasses.replace(chart, events=(*chart.events, hc.Event(3, text)))
    svg = hc.render_sheet(
        chart,
        to="svg",
        title=text,
        artist="a\0\ud800\uffff",
        skills=[text],
        highlight=(2, 3, text),
        lyrics=f"1: {text}",
        jacket=Image.new("RGBA", (9, 9)),
    )
    elements = list(ElementTree.fromstring(svg).iter())
    assert sum(text in (element.text or "") for element in elements) == 5
    tags = {"svg", "defs", "rect", "g", "path", "use", "text", "image", "linearGradient", "stop"}
    assert {element.tag.removeprefix(SVG) for element in elements} == tags
    links = {element.get("href", "#") for element in elements}
    assert all(link.startswith(("#", "data:image/png;base64,")) for link in links)
    assert not any(name.startswith("on") for element in elements for name in element.attrib)


def test_an_svg_needs_no_opengl(tmp_path):
    script = """
        import sys
        sys.modules["moderngl"] = sys.modules["glcontext"] = None
        from holdcurve.cli import main
        sys.exit(main(["sheet", *sys.argv[1:]]))
    """
    run = python(script, SUS, "-o", tmp_path / "a.svg")
    assert run.returncode == 0, run.stderr
    assert "青い坂道" in (tmp_path / "a.svg").read_text("utf-8")
