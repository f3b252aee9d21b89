"""Batches, with real worker processes and a real Dask cluster on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import font_roboto
import psutil
import pytest
from distributed import LocalCluster
from PIL import Image

import holdcurve as hc
from holdcurve.batch.workers import Local
from holdcurve.cli import main

from support import SUS, USC, difference, long_batch, python


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def fill(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(USC if name.endswith("usc") else SUS, folder / name)
    return folder


def outputs(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(
        path.relative_to(folder).as_posix() for path in files if path.name != ".holdcurve-ledger"
    )


def test_corrupt_files_and_name_clashes_from_the_command_line(tmp_path, capsys):
    good = ["0001/master.sus", "0002/master.sus", "a.sus", "a.usc", "曲 $(x)/B.SUS"]
    charts = fill(tmp_path / "in", good)
    (charts / "bad.sus").write_text("#BPM01: 0")
    (charts / "junk.usc").write_bytes(bytes(range(256)))
    if os.name == "posix":
        (charts / "away.sus").symlink_to(SUS)
        os.mkfifo(charts / "pipe.sus")
    bad = len(list(charts.glob("*.*"))) - 2
    out = tmp_path / "out"
    assert main(["sheet", str(charts), "-o", str(out), "--report", str(out / "r.json")]) == 1
    report = json.loads((out / "r.json").read_text())
    (out / "r.json").unlink()
    assert outputs(tmp_path / "out") == [f"{name}.png" for name in good]
    assert difference(Image.open(tmp_path / "out/a.sus.png"), hc.render_sheet(SUS)) == 0
    assert (report["rendered"], report["failed"], len(report["results"])) == (5, bad, 5 + bad)
    assert "bad.sus: line 1: a tempo must be positive" in capsys.readouterr().err


def test_a_rerun_skips_only_what_is_up_to_date(tmp_path, threads):
    charts, out = (
        fill(tmp_path / "in", ["a.sus", "b.sus", "c.sus", "d/d.sus", "e.sus"]),
        tmp_path / "out",
    )

    def rendered(**options):
        results = hc.render_batch(charts, out, threads, scale=0.5, **options).results
        return "".join(sorted(r.input.stem for r in results if r.status == "rendered"))

    assert (rendered(), rendered()) == ("abcde", "")
    (charts / "a.sus").write_text("#00012: 13")
    (out / "b.sus.png").unlink()
    (out / "c.sus.png").write_text("tampered")
    Image.new("RGB", (9, 9), "red").save(charts / "d/jacket.jpg")
    assert rendered() == "abcd"
    assert Image.open(out / "d/d.sus.png").getpixel((30, -30))[0] > 250
    assert rendered(theme="light") == "abcde"


def test_unwritable_outputs_and_inputs_in_the_way(tmp_path, threads):
    fill(tmp_path, ["a.sus", "b.sus", "c.sus", "c.sus.png", "d.sus"])
    (tmp_path / "a.sus.png").mkdir()
    (tmp_path / "d.sus").write_text('#JACKET "d.sus.png"\n#00012: 13')
    Image.new("RGB", (9, 9)).save(tmp_path / "d.sus.png")
    names = ["a.sus", "b.sus", "c.sus", "c.sus.png", "d.sus", "gone.sus"]
    report = hc.render_batch([tmp_path / name for name in names], tmp_path, threads)
    assert [r.input.name for r in report.failed] == ["a.sus", "c.sus", "d.sus", "gone.sus"]
    assert (tmp_path / "c.sus.png").read_bytes() == SUS.read_bytes()
    assert Image.open(tmp_path / "d.sus.png").size == (9, 9)


def start(tmp_path, count):
    """A plain script with no main guard, once it has written its first output."""
    fill(tmp_path / "in", [f"{i}.sus" for i in range(count)])
    (tmp_path / "plain.py").write_text(
        "import signal, holdcurve as hc\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it\n"
        "print(hc.render_batch('in', 'out', workers=2).to_json())"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = psutil.Popen(
        [sys.executable, "plain.py"], cwd=tmp_path, start_new_session=True, **pipes
    )
    while not list(tmp_path.glob("out/*.png")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    return process, [
        child for child in process.children() if "popen_loky" in " ".join(child.cmdline())
    ]


def test_a_killed_worker_costs_one_chart_at_most(tmp_path):
    process, workers = start(tmp_path, 40)
    assert len(workers) == 2
    workers[0].kill()
    report = json.loads(process.communicate(timeout=60)[0])
    errors = [result["error"] for result in report["results"] if result["error"]]
    assert errors in ([], ["its worker died, perhaps for lack of memory"])
    assert report["rendered"] == len(outputs(tmp_path / "out")) == 40 - len(errors)


@pytest.mark.posix
def test_ctrl_c_stops_and_a_rerun_finishes(tmp_path):
    process, workers = start(tmp_path, 80)
    os.killpg(process.pid, signal.SIGINT)
    assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]
    assert not any(worker.is_running() for worker in workers)
    done = outputs(tmp_path / "out")
    assert 0 < len(done) < 80
    for name in done:
        Image.open(tmp_path / "out" / name).verify()
    counts = hc.render_batch(tmp_path / "in", tmp_path / "out").counts()
    assert len(done) - 1 <= counts["skipped"] <= len(done)
    assert counts["rendered"] + counts["skipped"] == 80


def test_a_worker_does_not_outlive_a_killed_parent(tmp_path):
    process, children = long_batch(tmp_path)
    process.kill()
    process.communicate(timeout=30)
    _, alive = psutil.wait_procs(children, timeout=2)
    assert children and [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.posix
def test_a_program_that_ends_just_after_a_batch_is_not_told_of_leaks(tmp_path):
    """The thread that feeds a worker is held up, as on a busy machine, while it frees its locks."""
    script = """
        import importlib, sys, threading, time
        import holdcurve as hc
        from loky.backend.queues import Queue

        locks = importlib.import_module("loky.backend.synchronize")
        feed, unlink = Queue._feed, locks.sem_unlink

        def slow_feed(*arguments):
            feed(*arguments)
            time.sleep(0.1)

        def slow_unlink(name):
            unlink(name)
            time.sleep(0.3 if threading.current_thread().daemon else 0)

        Queue._feed, locks.sem_unlink = slow_feed, slow_unlink
        hc.render_batch([sys.argv[1]], sys.argv[2], progress=False)
        time.sleep(0.2)
    """
    run = python(script, SUS, tmp_path)
    assert (run.returncode, run.stderr) == (0, "")


def test_stopping_a_worker_that_has_not_read_its_job_leaves_no_thread():
    before = set(threading.enumerate())
    workers = Local(1)
    workers.submit(bytes(10**7))  # more than a pipe holds
    time.sleep(0.02)
    workers.close([])
    assert set(threading.enumerate()) <= before


def test_workers_draw_with_the_given_font(tmp_path):
    options = {"font": font_roboto.RobotoBlack, "title": "Slope"}
    (result,) = hc.render_batch(SUS, tmp_path, **options).results
    assert difference(Image.open(result.output), hc.render_sheet(SUS, **options)) == 0
    assert difference(Image.open(result.output), hc.render_sheet(SUS, title="Slope")) > 100


@pytest.mark.posix  # Dask itself does not start under Wine
def test_videos_on_a_dask_cluster(tmp_path, monkeypatch):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        monkeypatch.chdir(fill(tmp_path, ["in/a.sus", "in/b/a.usc"]))
        (tmp_path / "in/bad.sus").write_text("#BPM01: 0")
        options = ["--size", "64x36", "--end", "0.2", "--scheduler", cluster.scheduler_address]
        assert main(["video", "in", "-o", "out", "--to", "webm", *options]) == 1
    assert outputs(tmp_path / "out") == ["a.sus.webm", "b/a.usc.webm"]


def test_no_output_replaces_another_charts_jacket(tmp_path, threads):
    fill(tmp_path, ["a.sus"])
    (tmp_path / "b.sus").write_text('#JACKET "a.sus.png"\n// #JACKET "old.png"\n#00012: 13')
    Image.new("RGB", (9, 9), "red").save(tmp_path / "a.sus.png")
    assert [r.input.name for r in hc.render_batch(tmp_path, tmp_path, threads).failed] == ["a.sus"]
    assert Image.open(tmp_path / "a.sus.png").size == (9, 9)
    assert difference(Image.open(tmp_path / "b.sus.png"), hc.render_sheet(tmp_path / "b.sus")) == 0


def test_a_rerun_still_reports_warnings(tmp_path, threads):
    (tmp_path / "a.sus").write_text("#00012: 13")
    for status in ("rendered", "skipped"):
        report = hc.render_batch(tmp_path, tmp_path / "out", threads)
        assert report.results[0][2:] == (
            status,
            None,
            ("no tempo is placed, so it is taken as 120",),
        )
        assert "1 with warnings" in repr(report)


@pytest.mark.parametrize("option", ["format", "jacket", "font"])
def test_a_bad_option_stops_a_batch_before_it_starts(option, tmp_path):
    with pytest.raises(ValueError, match=r"sample\.usc"):
        hc.render_batch(SUS, tmp_path / "out", **{option: str(USC)})
    assert not (tmp_path / "out").exists()
