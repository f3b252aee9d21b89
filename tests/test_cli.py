"""The holdcurve command."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.cli import main

from support import SUS, difference


def run(line):
    return main(line.split())


def test_sheet_frame_video_and_demo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SUS, "a.sus")
    assert run("sheet a.sus -o s.png --bars 1:3 --mirror --theme light --format sekai") == 0
    sheet = hc.render_sheet(SUS, bars=range(1, 3), mirror=True, theme="light")
    assert difference(Image.open("s.png"), sheet) == 0
    assert run("frame a.sus --at 2.5 -o f.png --size 321x180") == 0
    assert difference(Image.open("f.png"), hc.render_frame(SUS, seconds=2.5, size=(321, 180))) == 0
    name = "http:v.gif" if os.name == "posix" else "v.gif"
    assert run(f"video a.sus -o {name} --start -1 --end 1 --size 64x36") == 0
    assert Image.open(name).n_frames == 50
    assert main(["demo"]) == 0
    assert difference(Image.open("demo.png"), hc.render_sheet(hc.demo_chart())) == 0


def test_a_time_may_be_typed_as_a_sheet_prints_it(tmp_path):
    (chart := tmp_path / "a.sus").write_text("#03112: 13")
    out = tmp_path / "f.png"
    assert main(["frame", str(chart), "--at", "1:01.9", "-o", str(out), "--size", "320x180"]) == 0
    assert difference(Image.open(out), hc.render_frame(chart, 61.9, size=(320, 180))) == 0


def test_info(capsys):
    assert main(["info", str(SUS), "--json"]) == 0
    expected = {
        "title": "青い坂道",
        "singles": 4,
        "slides": 1,
        "guides": 1,
        "last_note_seconds": 4.75,
        "warnings": [],
    }
    assert expected.items() <= json.loads(capsys.readouterr().out).items()


@pytest.mark.parametrize("last_line", ["#00012: 13", "#BPM01: \x1b[2J"])
def test_control_characters_do_not_reach_the_terminal(last_line, tmp_path, capsys):
    escape = "\x1b[" if os.name == "posix" else "\x9b"  # Windows forbids the first in a name
    (path := tmp_path / f"a{escape}0m.sus").write_text(
        f'#TITLE "\x1b]0;x\x07\x9b\u202e"\n{last_line}', "utf-8"
    )
    for arguments in (["info"], ["info", "--json"], ["sheet", "-o", str(tmp_path / "a.png")]):
        main([*arguments, str(path)])
        assert "".join(capsys.readouterr()).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("info gone.sus", "gone.sus: No such file"),
        ("sheet a.png -o gone/a.png", f"gone{os.sep}a.png: its folder does not exist"),
        ("sheet a.png -o a.png", "overwrite its own input"),
        ("sheet a.png a.png -o b.png", "need a folder"),
        ("sheet a.png -o b.png --to webp", "--to needs a folder"),
        ("sheet a.png -o -", "not standard output"),
        ("sheet a.png -o b.png --bars 100:200", "the chart ends in bar 3"),
        ("sheet a.png -o out --report b.sus", "the report is JSON"),
        ("sheet . -o out", "no chart files"),
        ("video a.png -o a.mp4 --size 12", "size must be two whole numbers"),
    ],
)
def test_errors_are_one_line(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SUS, "a.png")
    assert run(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]


def test_doctor(capsys):
    assert main(["doctor"]) == 0
    output = capsys.readouterr().out
    assert "OpenGL" in output
    assert "instruction set" in output


@pytest.mark.parametrize(
    "command", ["sheet", "frame", "video", "info", "demo", "glsl", "vectors", "doctor"]
)
def test_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: holdcurve {command}" in capsys.readouterr().out


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_no_error_to_print(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "holdcurve", "info", SUS]
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=env).stderr == b""
    os.close(writer)
