"""Imports point one way, and each public function shows its real signature."""

import ast
import graphlib
import inspect
import os
import pydoc
import re
import sys

import pytest
from mypy import api as mypy

import holdcurve as hc
from holdcurve.options import ClipOptions, FrameOptions, SheetOptions, VideoOptions

from support import ROOT, python

PACKAGE = ROOT / "python/holdcurve"
LOWER = {"curves", "holds"}
MAY_IMPORT = {
    "curves": set(),
    "holds": {"curves"},
    "charts": LOWER,
    "formats": LOWER | {"charts"},
    "picture": LOWER,
    "sheet": LOWER | {"charts", "picture"},
    "playback": LOWER | {"charts", "picture"},
    "gl": LOWER | {"picture"},
    "svg": LOWER | {"picture"},
    "sound": {"charts"},
    "output": LOWER | {"charts", "formats", "picture", "sheet", "playback", "gl", "svg", "sound"},
    "batch": {"charts", "formats", "picture", "sheet", "output"},
    "testing": LOWER | {"gl"},
    "cli": {"charts", "gl", "output", "testing"},
}


def imports(path):
    """The files of the package that one imports, anywhere in its text."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            candidates = [base, *(base / alias.name for alias in node.names)]
            yield from (c.with_suffix(".py") for c in candidates if c.with_suffix(".py").exists())


def test_each_package_imports_only_those_below_it():
    for path in PACKAGE.glob("*/*.py"):
        used = {imported.parent.name for imported in imports(path)}
        assert used <= {*MAY_IMPORT[path.parent.name], path.parent.name, "holdcurve"}, path


def test_no_modules_import_each_other_in_a_circle():
    graph = {path: set(imports(path)) for path in PACKAGE.rglob("*.py")}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


def test_a_picture_is_laid_out_without_gl():
    script = """
        import sys
        import holdcurve.sheet.compose, holdcurve.playback.budget
        print({"moderngl", "av"} & sys.modules.keys())
    """
    assert python(script).stdout == "set()\n"


@pytest.mark.parametrize(
    ("function", "kinds"),
    [
        (hc.render_sheet, [SheetOptions]),
        (hc.render_frame, [FrameOptions]),
        (hc.frames, [ClipOptions]),
        (hc.render_video, [VideoOptions]),
        (hc.render_batch, [SheetOptions, VideoOptions]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_help_shows_every_keyword_with_its_type_and_default(function, kinds):
    parameters = inspect.signature(function).parameters
    assert {name for kind in kinds for name in kind.definitions()} < parameters.keys()
    assert all(p.kind != p.VAR_KEYWORD and p.annotation != p.empty for p in parameters.values())
    shown = pydoc.render_doc(function)
    assert "mirror: bool = False" in shown
    assert "mirror: exchange left and right" in shown


def test_the_stub_is_up_to_date():
    def functions(text):
        nodes = ast.parse(text).body
        return [ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef)]

    written = python("import runpy; runpy.run_path('python/write_signatures.py', None, '__main__')")
    stored = (PACKAGE / "_signatures.pyi").read_text("utf-8")
    assert functions(stored) == functions(written.stdout), "run ./run signatures"


@pytest.mark.tools
def test_a_type_checker_sees_every_name_and_keyword(monkeypatch):
    program = [
        f"from holdcurve import {', '.join(hc.__all__)}",
        "width: int = render_sheet('a.sus', scale=2, theme=Theme()).width",
        "height: int = render_frame('a.sus', 2.5, size=(64, 36)).height",
        "clip: Clip = render_video('a.sus', 'a.mp4', quality='best', font=['a.ttf'])",
        "failed: list[Result] = render_batch('in', 'out', to='gif', fps=10).failed",
        "frames('a.sus', scale=2)",
        "render_video('a.sus', view='top')",
        "render_sheet('a.sus', spacing='wide')",
    ]
    monkeypatch.setenv("MYPYPATH", str(PACKAGE.parent))
    settings = ["--follow-imports=silent", f"--python-executable={sys.executable}"]
    report, errors, _ = mypy.run(
        [*settings, "--config-file=", f"--cache-dir={os.devnull}", "-c", "\n".join(program)]
    )
    assert set(re.findall(r"<string>:(\d+): error:", report)) == {*"678"}, report + errors
