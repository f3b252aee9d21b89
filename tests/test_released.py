"""What users stored with each release opens, and the programs of its manual still run."""

import json
import pickle
import sys

import numpy as np
import pytest

import holdcurve as hc

from support import ROOT, run_examples

RELEASED = ROOT / "tests/released"


@pytest.mark.parametrize("folder", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def test_stored_records_and_pickled_easings_open(folder):
    expected = json.loads((folder / "expected.json").read_text())
    eases = pickle.loads((folder / "eases.pickle").read_bytes())
    parts = expected["index"], eases, expected["grid"], expected["window"]
    edges = hc.Packed((folder / "records.bin").read_bytes(), *parts).unpack().edges(expected["y"])
    np.testing.assert_allclose(edges, [expected["left"], expected["right"]], atol=1e-5, rtol=0)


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
