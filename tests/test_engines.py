"""The manual's examples for other engines: C, the shader's translations, and a real browser."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import holdcurve as hc
from holdcurve import testing
from holdcurve.cli import main

from browser import screenshot
from support import ROOT, difference, hold

RECIPES = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/engines.md").read_text("utf-8"))


def follow(word, folder):
    """Run the manual's recipe that has this word."""
    (recipe,) = (recipe for recipe in RECIPES if word in recipe)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = {"cwd": folder, "env": os.environ | {"PATH": path, "MAKEFLAGS": "-s -j2"}}
    run = subprocess.run(["sh", "-ec", recipe], capture_output=True, text=True, **settings)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.mark.tools
def test_the_c_example_gives_the_same_bits_as_python():
    lines = [line.split() for line in follow("make", ROOT).splitlines()]
    printed = [(name, [float.fromhex(number) for number in numbers]) for name, *numbers in lines]

    spring = hc.ease("cocos.elastic_out", period=0.4)
    lanes = {"left1": [0, 0.1], "left2": [8, 5], "right1": [2, 3.3], "right2": [10, 7]}
    holds = hold(["out_sine", spring], y1=[9, 11], y2=[13, 20], **lanes)
    assert printed == [
        ("tail", spring.sub(0.3, 1)([0, 0.25, 1]).tolist()),
        ("edges", np.ravel(holds.edges(12)).tolist()),
        *(("record", record) for record in holds.pack(10, 14, holds.grid()).data.tolist()),
    ]
    assert re.findall('#include "(.*)"', (ROOT / "csrc/example.c").read_text()) == ["holdcurve.h"]


@pytest.mark.tools
def test_the_shader_translates_to_hlsl_and_metal(tmp_path):
    shutil.copytree(ROOT / "docs/engine", tmp_path / "docs/engine")
    follow("spirv-cross", tmp_path)
    assert "float2 hc_edges(" in (tmp_path / "frag.hlsl").read_text()
    assert re.search(r"(?s)float2 hc_edges\(.*\nfragment ", (tmp_path / "frag.metal").read_text())
    for stage in ("vert", "frag"):
        command = ["glslangValidator", "-V", "-D", "-e", "main", "-S", stage, f"{stage}.hlsl"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout


@pytest.mark.parametrize(
    ("flags", "grid"),
    [
        ([], (-8, 1 / 16)),
        (["--grid", "-1", "0.5"], (-1, 0.5)),
        (["--lanes", "-0.5", "12", "3", "1e-3"], hc.LaneTable([-0.5, 12, 3, 1e-3])),
        (["--wide"], None),
    ],
    ids=["default", "grid", "table", "wide"],
)
def test_the_printed_shader_decodes_each_kind_of_record(flags, grid, capsys):
    eases = ["linear", "out_back(overshoot=3)[0.1:0.9]"]
    holds = hold(eases[1], right_ease="linear", y1=-1, y2=3, left1=-0.5, left2=3)
    if grid is None:
        holds = holds.replace(y1=3, y2=-1, left2=np.pi)
    packed = (
        holds.pack_wide(0, 4, eases=eases) if grid is None else holds.pack(0, 4, grid, eases=eases)
    )
    floats = [
        ", ".join(map(repr, part))
        for part in (packed.data[0, at : at + 4].tolist() for at in (0, 4, 8))
    ]
    record = "vec4({}), vec4({}), vec2({})" if grid is None else "vec4({})"

    assert main(["glsl", *eases, *flags]) == 0
    decoded = f"hc_decode({record.format(*floats)})"
    edge = f"float edge(float y, float side) {{ return hc_edges({decoded}, y / 4.0)[int(side)]; }}"
    y = np.linspace(0, 3, 13)
    found = testing.from_glsl(capsys.readouterr().out + edge, "edge")(y, [[0], [1]])
    np.testing.assert_allclose(found, np.squeeze(holds.edges(y[:, None])), atol=1e-5)


def every_family():
    """Side by side on lanes off the grid, with heads and tails both cut and in view."""
    names = "in_sine out_quad in_out_cubic out_in_quart in_quint out_expo in_circ in_out_back"
    names += " cocos.elastic_out out_bounce cocos.rate_out ease"
    eases = [*names.split(), hc.ease("cocos.rate_in", rate=2.5).sub(0.9, 0.2)]
    left, number = 0.1 + 0.8 * np.arange(13), np.arange(13)
    ends = {"y1": np.where(number % 2, -2.1, 0.3), "y2": np.where(number % 3, 4.63, 7)}
    return hold(eases, left1=left, left2=left + 1.3, right1=left + 0.37, right2=left + 1.9, **ends)


@pytest.mark.tools
@pytest.mark.parametrize(
    "make",
    [every_family, lambda: hc.demo_chart().slides_at(13.0)],
    ids=["every family", "the demo"],
)
def test_a_browser_draws_what_the_renderer_draws(make, tmp_path):
    holds = make()
    packed = holds.pack(0, 5, holds.grid())
    folder = shutil.copytree(ROOT / "docs/engine", tmp_path / "page")
    (folder / "curves.glsl").write_text(hc.glsl(packed.eases, packed.grid))
    (folder / "records.bin").write_bytes(packed.data.tobytes())
    with hc.Renderer(480, 600) as renderer:
        renderer.draw(packed)
        expected = renderer.read()[..., 3]
    assert 0.1 < expected.mean() / 255 < 0.9
    assert difference(screenshot(folder, 480, 600).convert("L"), expected) <= 4
