"""What Windows does otherwise: shells, drives, open files, Ctrl-C and windows."""

import ctypes
import os
import shutil
import string
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.cli import main

from support import SUS, USC, difference, long_batch

pytestmark = pytest.mark.windows


def pictures(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.png"))


def test_wildcards_are_expanded_and_brackets_are_not(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[ex]").mkdir()
    for name in ("a.sus", "B.SUS", "c.usc"):
        shutil.copy(USC if name == "c.usc" else SUS, tmp_path / "[ex]" / name)
    assert main(["sheet", r"[ex]\*.sus", "-o", "out", "--scale", "0.25"]) == 0
    assert pictures(tmp_path / "out") == ["B.SUS.png", "a.sus.png"]
    assert main(["sheet", "*/?.usc", "-o", "c.png"]) == main(["info", "*/c.*"]) == 0
    assert difference(Image.open("c.png"), hc.render_sheet("[ex]/c.usc")) == 0
    capsys.readouterr()
    assert main(["info", "*/*.sus"]) == main(["sheet", "*.aff", "-o", "out"]) == 1
    assert capsys.readouterr().err.splitlines() == [
        "holdcurve: */*.sus matches 2 files, and this command takes one",
        "holdcurve: *.aff: no file matches this",
    ]


@pytest.fixture
def second_drive(tmp_path):
    """The letter of another drive, and a folder on it."""
    if SUS.drive != tmp_path.drive:
        yield SUS.drive[0], SUS.parent
        return
    letter = next(c for c in string.ascii_uppercase[::-1] if not os.path.exists(f"{c}:/"))  # noqa: PTH110
    subprocess.run(["subst", f"{letter}:", SUS.parent], check=True)
    yield letter, f"{letter}:/"
    subprocess.run(["subst", f"{letter}:", "/d"], check=True)


def test_charts_of_one_name_on_two_drives(second_drive, tmp_path):
    letter, folder = second_drive
    (tmp_path / "in").mkdir()
    shutil.copy(USC, tmp_path / "in/sample.sus")
    inputs, out = [tmp_path / "in", os.path.join(folder, "sample.sus")], tmp_path / "out"  # noqa: PTH118
    with ThreadPoolExecutor(1) as pool:
        for status in ("rendered", "skipped"):
            assert hc.render_batch(inputs, out, pool).counts()[status] == 2
    for drive, chart in ((tmp_path.drive[0], USC), (letter, SUS)):
        assert difference(Image.open(out / drive / "sample.sus.png"), hc.render_sheet(chart)) == 0


def test_an_output_that_is_open_is_kept_under_another_name(tmp_path, capsys):
    (out := tmp_path / "a.png").write_text("older")
    with out.open() as player:
        assert main(["sheet", str(SUS), "-o", str(out)]) == 1
        assert player.read() == "older"
    (kept,) = set(tmp_path.iterdir()) - {out}
    message = capsys.readouterr().err
    assert message.startswith(f"holdcurve: {out}: it cannot be replaced")
    assert message.endswith(f"kept as {kept}\n")
    assert (kept.suffix, difference(Image.open(kept), hc.render_sheet(SUS))) == (".png", 0)


def test_a_closed_pipe_is_quiet_for_a_picture_too():
    command = [sys.executable, "-m", "holdcurve", "sheet", SUS, "-o", "-", "--to", "svg"]
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_ctrl_c_does_not_wait_for_the_running_job(tmp_path):
    """Windows delivers it on a thread of its own, as this does."""
    prelude = """
        import pathlib, signal, threading, time
        def interrupt():
            while not pathlib.Path("now").exists():
                time.sleep(0.05)
            signal.raise_signal(signal.SIGINT)
        threading.Thread(target=interrupt, daemon=True).start()
    """
    process, workers = long_batch(tmp_path, prelude)
    (tmp_path / "now").touch()
    assert process.communicate(timeout=30)[1] == "holdcurve: interrupted\n"
    assert process.returncode == 130
    assert workers and psutil.wait_procs(workers, timeout=30)[1] == []
    assert [*(tmp_path / "tmp").iterdir(), *(tmp_path / "out").iterdir()] == []


def test_the_hidden_window_answers_its_messages():
    hc.Renderer(4, 4).close()
    user32, windows = ctypes.WinDLL("user32"), []

    @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p)
    def note(window, _):
        windows.append(ctypes.c_void_p(window))
        return True

    (thread,) = (each for each in threading.enumerate() if each.name == "holdcurve-gl")
    user32.EnumThreadWindows(thread.native_id, note, None)
    answered = [
        user32.SendMessageTimeoutW(each, 0, None, None, 0, 10_000, None) for each in windows
    ]
    assert answered and all(answered)
