"""What users stored with each release opens, and the programs of its manual still run."""

import json
import pickle
import sys
import tomllib

import numpy as np
import pytest

import holdcurve as hc
from holdcurve.options import SheetOptions

from support import ROOT, run_examples

RELEASED = ROOT / "tests/released"


def folders_with(name):
    found = sorted(path.parent for path in RELEASED.glob(f"*/{name}"))
    return pytest.mark.parametrize("folder", found, ids=lambda folder: folder.name)


def assert_edges(records, eases, grid, expected):
    packed = hc.Packed(records.read_bytes(), expected["index"], eases, grid, expected["window"])
    edges = packed.unpack().edges(expected["y"])
    np.testing.assert_allclose(edges, [expected["left"], expected["right"]], atol=1e-5, rtol=0)


@folders_with("records.bin")
def test_stored_records_and_pickled_easings_open(folder):
    expected = json.loads((folder / "expected.json").read_text())
    eases = pickle.loads((folder / "eases.pickle").read_bytes())
    grid = expected.get("grid") or hc.LaneTable(expected["lanes"])
    assert_edges(folder / "records.bin", eases, grid, expected)


@folders_with("wide.bin")
def test_stored_wide_records_and_specs_open(folder):
    expected = json.loads((folder / "expected.json").read_text())
    assert_edges(folder / "wide.bin", expected["specs"], None, expected)


@folders_with("theme.toml")
def test_a_stored_theme_keeps_every_field(folder):
    stored = tomllib.loads((folder / "theme.toml").read_text())
    theme = SheetOptions(theme=folder / "theme.toml").theme
    assert stored.items() <= tomllib.loads(theme.to_toml()).items()
    assert (theme.accent, theme.note_size) == ("#d04000", 1.5)


@pytest.mark.parametrize(
    "page", sorted(RELEASED.glob("*/programs/*")), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)
def test_the_programs_of_a_released_manual_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    if sys.platform != "linux":  # as its comment says
        text = text.replace(', backend="egl"', "")
    run_examples(text, tmp_path)


def test_what_the_first_manual_says_of_a_chart_holds():
    chart = hc.ChartBuilder(120, "chunithm", title="t", level=12).tap(1, 0, 3).tap(3, 0, 3).build()
    assert chart.stage == "chunithm" and {"chunithm": 1}[chart.stage] == 1
    assert json.dumps([chart.stage, chart.time_range()]) == '["chunithm", [0.5, 1.5]]'
    assert (chart.lanes, chart.meta.level, chart.notes.kind.tolist()) == (16, "12", [0, 0])
    columns = "seconds left right kind critical direction group path segment"
    assert list(vars(chart.notes))[:9] == columns.split()
    assert pickle.loads(pickle.dumps(chart)).stage.lanes == 16
