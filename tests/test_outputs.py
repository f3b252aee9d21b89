"""No output is ever half written, or replaces a file that it should not."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor

import font_roboto
import psutil
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.cli import main

from support import SUS, TEMPO, USC, difference, link, python

CUTS = """
    import json, pathlib, resource, sys
    from concurrent.futures import ThreadPoolExecutor
    import holdcurve as hc

    chart, out = sys.argv[1], pathlib.Path(sys.argv[2])
    clip = {"size": (64, 36), "end": 0.5, "fps": 10}
    pool = ThreadPoolExecutor(1)
    hc.render_batch(chart, out.parent / "sheets", pool)

    def write():
        if out.suffix == ".json":
            hc.render_batch(chart, out.parent / "sheets", pool, report=out)
        elif out.suffix in (".mp4", ".webm", ".gif"):
            hc.render_video(chart, out, **clip)
        else:
            hc.render_sheet(chart, out, scale=0.25)

    write()
    size, failures = out.stat().st_size - 9 * (out.suffix == ".json"), []
    out.write_text("older")
    for limit in {*range(5, size, size // 12), size - 9, size - 2, size - 1}:
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, -1))
        try:
            write()
        except OSError as error:
            failures.append((error.filename, error.strerror))
        else:
            failures.append(("no error", limit))
    print(json.dumps(sorted(set(failures), key=str)))
"""


@pytest.mark.posix
@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "mp4", "webm", "gif", "json"])
def test_a_write_cut_anywhere_is_an_error_that_names_the_output(suffix, tmp_path):
    out = tmp_path / f"a.{suffix}"
    run = python(CUTS, SUS, out)
    assert json.loads(run.stdout or "0") == [[str(out), "File too large"]], run.stderr
    assert out.read_text() == "older"
    assert sorted(path.name for path in tmp_path.iterdir()) == [out.name, "sheets"]


@pytest.mark.posix
@pytest.mark.parametrize("kind", ["jpg", "mp4"])
def test_a_batch_tries_a_cut_output_again(kind, tmp_path):
    script = """
        import resource, sys, holdcurve as hc
        options = {"size": (64, 36), "end": 2} if sys.argv[3] == "mp4" else {}
        hc.render_frame(sys.argv[1], 1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, -1))
        print(hc.render_batch(*sys.argv[1:3], to=sys.argv[3], **options).failed[0].error)
        resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
        print(hc.render_batch(*sys.argv[1:3], to=sys.argv[3], **options).results[0].status)
    """
    error, status = python(script, SUS, tmp_path, kind).stdout.splitlines()
    assert (f"File too large: '{tmp_path}/sample.sus.{kind}'" in error, status) == (
        True,
        "rendered",
    )


def test_a_file_that_takes_a_little_at_a_time_gets_it_all():
    class Trickle(io.RawIOBase):
        name, content = "a.jpg", b""

        def write(self, data):
            self.content += data[:999]
            return len(data[:999])

    hc.render_sheet(SUS, file := Trickle())
    assert difference(Image.open(io.BytesIO(file.content)), hc.render_sheet(SUS)) < 80


@pytest.fixture
def song(tmp_path, monkeypatch):
    """A folder in which every input has a name that an output could have."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sus").write_text(f'{TEMPO}#JACKET "art.png"\n#00012: 13')
    (tmp_path / "b.sus").write_text(f'{TEMPO}#JACKET "cover"\n#00012: 13')
    named = f'#JACKET "{tmp_path}/given.png"\n#WAVE music\n#MOVIE "music.mp4"'
    (tmp_path / "c.sus").write_text(f"{TEMPO}{named}\n#00012: 13")
    (tmp_path / "elsewhere").mkdir()
    link(tmp_path / "elsewhere/a.sus", "../a.sus")
    link(tmp_path / "elsewhere/.holdcurve-ledger", "../b.sus")
    for name in ("art.png", "cover", "given.png"):
        Image.new("RGB", (9, 9)).save(name, "PNG")
    for name in ("music", "music.mp4"):
        with wave.open(name, "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(800))
    shutil.copy(font_roboto.Roboto, "font")
    (tmp_path / "theme").write_text("")
    link(tmp_path / "link.png", "art.png")
    (tmp_path / "twin.png").hardlink_to("art.png")
    if os.name == "posix":
        os.mkfifo("pipe.png")
    return tmp_path


@pytest.mark.parametrize(
    "arguments",
    [
        "frame a.sus --at 0 -o art.png",
        pytest.param("frame a.sus --at 0 -o link.png", marks=pytest.mark.posix),
        "sheet a.sus -o twin.png",
        "sheet a.sus -o art.png --jacket given.png",
        "sheet a.sus -o given.png --jacket given.png",
        pytest.param("sheet a.sus -o pipe.png", marks=pytest.mark.posix),
        "frame c.sus --at 0 -o given.png",
        pytest.param("frame elsewhere/a.sus --at 0 -o art.png", marks=pytest.mark.posix),
        "video c.sus -o music.mp4",
        "sheet c.sus -o out --report music",
        pytest.param("sheet a.sus -o elsewhere", marks=pytest.mark.posix),
        "video a.sus -o music.mp4 --audio music.mp4",
        "video a.sus -o out --audio music --report music",
        "sheet a.sus -o out --font font --report ./font",
        "sheet a.sus -o out --theme theme --report theme",
        "sheet . -o out --report cover",
        "video . -o out --report cover",
        "sheet a.sus -o out --report out/.holdcurve-ledger",
        "video a.sus -o out --report out/a.sus.mp4",
    ],
)
def test_no_output_replaces_an_input(arguments, song, capsys):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in song.rglob("*")}

    before = contents()
    assert main(arguments.split()) == 1
    assert ("is JSON" if "out/" in arguments else "the output would") in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize(
    "second_out", ["out", "out/x/..", pytest.param("linked", marks=pytest.mark.posix)]
)
def test_two_charts_of_one_name_do_not_replace_each_others_output(second_out, tmp_path):
    for folder, sample in (("one", SUS), ("two", USC)):
        (tmp_path / folder).mkdir()
        shutil.copy(sample, tmp_path / folder / "master.sus")
    with ThreadPoolExecutor(1) as pool:
        (first,) = hc.render_batch(tmp_path / "one", tmp_path / "out", pool).results
        made = first.output.read_bytes()
        (tmp_path / "out/x").mkdir()
        link(tmp_path / "linked", "out")
        (second,) = hc.render_batch(tmp_path / "two", tmp_path / second_out, pool).failed
        assert str(first.input) in second.error and first.output.read_bytes() == made
        first.input.unlink()
        assert (
            hc.render_batch(tmp_path / "two", tmp_path / second_out, pool).counts()["rendered"] == 1
        )


@pytest.mark.parametrize("order", [1, -1], ids=["outer first", "inner first"])
def test_nor_through_an_output_folder_within_another(order, tmp_path):
    for name in ("one/a/master.sus", "two/master.sus"):
        (tmp_path / name).parent.mkdir(parents=True)
        shutil.copy(SUS, tmp_path / name)
    batches = [("one", "out"), ("two", "out/a")][::order]
    with ThreadPoolExecutor(1) as pool:
        failed = [len(hc.render_batch(tmp_path / a, tmp_path / b, pool).failed) for a, b in batches]
    assert failed == [0, 1]


@pytest.mark.parametrize("moved", ["tree/out", "tree"], ids=["outputs alone", "with their charts"])
def test_nor_after_a_move(moved, tmp_path):
    for name in ("tree/one/master.sus", "two/master.sus"):
        (tmp_path / name).parent.mkdir(parents=True)
        shutil.copy(SUS, tmp_path / name)
    with ThreadPoolExecutor(1) as pool:
        hc.render_batch(tmp_path / "tree/one", tmp_path / "tree/out", pool)
        (tmp_path / moved).rename(tmp_path / "moved")
        (out,) = (path.parent for path in tmp_path.rglob("*.png"))
        assert len(hc.render_batch(tmp_path / "two", out, pool).failed) == 1


def test_a_report_may_go_beside_a_new_folder_and_is_not_blamed_for_it(tmp_path):
    with ThreadPoolExecutor(1) as pool:
        hc.render_batch(SUS, tmp_path / "new/out", pool, report=tmp_path / "new/r.json")
        with pytest.raises(OSError, match=r"r\.json/out" if os.name == "posix" else r"r\.json'"):
            hc.render_batch(SUS, tmp_path / "new/r.json/out", pool, report=tmp_path / "s.json")


@pytest.mark.posix
def test_a_linked_subfolder_is_reported_unless_it_is_an_input(tmp_path):
    (tmp_path / "in").mkdir()
    (more := tmp_path / "in/more").symlink_to(SUS.parent)
    with ThreadPoolExecutor(1) as pool:
        (result,) = hc.render_batch(tmp_path / "in", tmp_path / "out", pool).failed
        assert (result.input, "link to a folder" in result.error) == (more, True)
        both = hc.render_batch([tmp_path / "in", more], tmp_path / "out", pool)
    assert both.counts() == {"rendered": 2, "skipped": 0, "failed": 0}


@pytest.mark.linux
def test_a_full_standard_output_is_an_error():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [sys.executable, "-m", "holdcurve", "info", SUS]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (
        1,
        "holdcurve: standard output: No space left on device\n",
    )


def stopped(arguments, folder, is_time, stop, *, group):
    """Signal a command when its time has come. Returns its status, its errors and what it left."""
    (scratch := folder / "tmp").mkdir()
    (folder / "in").mkdir()
    for number in range(6):
        shutil.copy(SUS, folder / f"in/{number}.sus")
    process = psutil.Popen(
        [sys.executable, "-m", "holdcurve", *arguments.split(), "--end", "3000", "--size", "64x36"],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
        ],
    )
    while not is_time(process):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)
    children = process.children(recursive=True)
    (os.killpg if group else os.kill)(process.pid, stop)
    errors = process.communicate(timeout=60)[1]
    _, alive = psutil.wait_procs(children, timeout=0.2)
    assert not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]
    left = [path for path in folder.rglob("*") if path.is_file() and path.parent.name != "in"]
    return process.returncode, errors, left + list(scratch.iterdir())


@pytest.mark.posix
@pytest.mark.parametrize("group", [False, True], ids=["alone", "with its workers"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(
    ("arguments", "sign"),
    [("video in/0.sus -o a.mp4", "*.part"), ("video in -o out --report r.json", "tmp/*/*/video")],
    ids=["video", "batch"],
)
def test_a_signal_in_mid_work_leaves_nothing(arguments, sign, name, group, tmp_path):
    stop = signal.Signals[name]
    found = stopped(arguments, tmp_path, lambda _: list(tmp_path.glob(sign)), stop, group=group)
    assert found == (128 + stop, "holdcurve: interrupted\n" * (stop == signal.SIGINT), [])


EARLY = {
    "importing": lambda process: any("numpy" in part.path for part in process.memory_maps()),
    "starting workers": lambda process: len(process.children()) >= 1,
    "workers importing": lambda process: len(process.children()) >= 4,
}


@pytest.mark.linux
@pytest.mark.parametrize("moment", EARLY)
def test_an_early_ctrl_c_is_as_clean_as_a_late_one(moment, tmp_path):
    found = stopped(
        "video in -o out --workers 2", tmp_path, EARLY[moment], signal.SIGINT, group=True
    )
    assert found == (130, "holdcurve: interrupted\n", [])


@pytest.mark.parametrize("swallow", ["Doomed()", "ignoring_errors()"])
@pytest.mark.parametrize("naps", [0, 3000])
def test_a_signal_whose_exception_is_swallowed_is_not_lost(swallow, naps):
    """Python drops one in a finaliser, and NumPy in some lookups. Cleaning up is not disturbed."""
    script = f"""
        import contextlib, signal, time
        from holdcurve._signals import unwinding

        class Doomed:
            def __del__(self):
                signal.raise_signal(signal.SIGTERM)

        def ignoring_errors():
            with contextlib.suppress(BaseException):
                signal.raise_signal(signal.SIGTERM)

        with unwinding():
            try:
                {swallow}
                for _ in range({naps}):
                    time.sleep(0.01)
                assert {naps} == 0, "the work went on"
            finally:
                if {naps}:
                    signal.raise_signal(signal.SIGTERM)
                    time.sleep(0.2)
                print("cleaned up")
    """
    run = python(script)
    assert (run.returncode, run.stdout, run.stderr) == (143, "cleaned up\n", "")
