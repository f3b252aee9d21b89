"""The README, the manual, the docstrings and the notebooks all run."""

import doctest
import importlib
import pkgutil
import re

import numpy as np
import pytest

import holdcurve as hc
from holdcurve.options import SheetOptions, VideoOptions

from support import ROOT, run_examples

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
MODULES = {m.name for m in pkgutil.walk_packages(hc.__path__, "holdcurve.") if "__" not in m.name}
MODULES -= {"holdcurve.gl.window_queue"}  # it loads on Windows alone


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    run_examples(text, tmp_path)
    links = re.findall(r"(?:\]\(|src=\")(?!http)([^)#\"]*)#?([^)\"]*)", text)
    for name, anchor in links:
        assert (target := page.parent / (name or page.name)).exists(), name
        assert not anchor or anchor in anchors(target), (name, anchor)


def test_the_manual_has_every_name_and_option():
    api, themes, *pages = (
        (ROOT / f"docs/reference/{page}.md").read_text("utf-8")
        for page in ("api", "themes", "rendering", "video")
    )
    rendering = "".join(pages)
    assert [name for name in hc.__all__ if f"`{name}" not in api] == []
    assert [name for name in vars(hc.Theme()) if f"`{name}`" not in themes] == []
    options = SheetOptions.definitions() | VideoOptions.definitions()
    assert [name for name in options if f"`{name}`" not in rendering] == []


def test_docstrings():
    runner = doctest.DocTestRunner()
    for module in (hc, *map(importlib.import_module, sorted(MODULES))):
        for example in doctest.DocTestFinder().find(module, globs={"hc": hc, "np": np}):
            runner.run(example)
    assert (runner.failures, runner.tries > 40) == (0, True)


@pytest.mark.tools
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_is_stored_with_its_pictures(path):
    import nbclient  # these do not load under Wine
    import nbformat

    notebook = nbformat.read(path, 4)
    assert "image/png" in nbformat.writes(notebook)
    nbclient.execute(notebook, cwd=path.parent, timeout=120)
