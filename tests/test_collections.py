"""Sonolus collections; and batches over folders of SEKAI's newer formats."""

import base64
import gzip
import io
import json
import zipfile

import numpy as np
import pytest
from PIL import Image
from sekai_files import Save, collection, game_chart, game_note, next_level, note

import holdcurve as hc
from holdcurve.cli import main

from support import Sheet, code


def taps(count):
    return next_level(*(note("NormalTap", None, beat) for beat in range(count)))


def png(color):
    Image.new("RGB", (8, 8), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


FIRST = {
    "name": "first",
    "title": {"ja": "題", "en": "Title"},
    "artists": "Band",
    "author": "Charter",
    "rating": 31,
    "tags": [{"title": "fun"}, {"title": "#MASTER"}],
    "cover": {"hash": "cover", "url": "https://example.invalid/cover"},
}


def pack(second=2, color="#ff0000"):
    levels = [(FIRST, taps(1)), ({"name": "second"}, taps(second))]
    return collection(levels, [("sonolus/repository/cover", png(color))])


def test_a_level_has_its_header_and_its_cover():
    chart = hc.loads(pack(), entry="first")
    meta = chart.meta
    assert (meta.title, meta.artist, meta.designer) == ("Title", "Band", "Charter")
    assert (meta.rating, chart.combo, chart.warnings) == ("Master 31", 1, ())
    assert code(Sheet(chart).pixels[-75, 75]) == "#ff0000"
    assert hc.load(io.BytesIO(pack()), entry="second").combo == 2
    assert hc.loads(gzip.compress(collection([(FIRST, taps(3))]))).combo == 3


def test_the_command_line_takes_an_entry(tmp_path, capsys):
    (path := tmp_path / "pack.scp").write_bytes(pack())
    assert main(["info", str(path), "--json", "--entry", "second"]) == 0
    assert json.loads(capsys.readouterr().out)["combo"] == 2
    assert main(["sheet", str(path), "-o", str(tmp_path / "a.png")]) == 1
    assert (
        "has 2 levels. Choose one with entry= or --entry: 'first', 'second'"
        in capsys.readouterr().err
    )
    assert main(["sheet", str(path), "--entry", "first", "-o", str(tmp_path / "a.png")]) == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.png", "pack.scp"]


def test_music_may_take_a_collection_past_the_limit_of_a_chart(tmp_path):
    data = collection([(FIRST, taps(3))], [("music", bytes(33 * 2**20))], zipfile.ZIP_STORED)
    (path := tmp_path / "large.scp").write_bytes(data)
    assert hc.load(path).combo == hc.loads(data).combo == 3


def bomb():
    return collection([({"name": "a"}, None)], [("sonolus/repository/0", bytes(33 * 2**20))])


def plain_zip():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("song.sus", "#00012: 13")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "entry", "words"),
    [
        (pack, "third", "has no level 'third'. Choose one .*'first', 'second'"),
        (lambda: taps(1), "first", "this is no collection"),
        (lambda: collection([]), None, "has no levels"),
        (plain_zip, None, "not a Sonolus collection"),
        (lambda: pack()[:-30], "first", "the zip is damaged or cut short"),
        (
            lambda: pack()[:70] + b"xx" + pack()[72:],
            "first",
            "the level 'first': the zip is damaged",
        ),
        (lambda: collection([(FIRST, None)]), None, "the level 'first': its data is not in"),
        (
            lambda: collection([(FIRST, taps(1)[:-9])]),
            None,
            r"the level 'first': line \d+: the JSON",
        ),
        (lambda: collection([(FIRST, b" " * 33 * 2**20)]), None, "unpacked.*limit of 32 MiB"),
        (bomb, None, "the level 'a': it unpacks past the limit of 32 MiB"),
        (lambda: collection([(FIRST, taps(1))], (), zipfile.ZIP_BZIP2), None, "another method"),
        (lambda: collection([({"name": 1}, None)]), None, r"levels/list: .*items\[0\].name"),
        (lambda: collection([(FIRST, None)] * 10_001), None, "more than the limit of 10,000"),
        (lambda: collection([], ((f"{i:999}", b"") for i in range(4500))), None, "limit of 4 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(make, entry, words):
    with pytest.raises(hc.ChartError, match=words):
        hc.loads(make(), entry=entry)


def outcomes(report):
    return {result.output.name: result.status for result in report.results}


def test_a_batch_renders_each_level_and_again_only_what_changed(tmp_path):
    (path := tmp_path / "pack.scp").write_bytes(pack())
    names = "pack.scp.first.png", "pack.scp.second.png"
    for data, statuses in (
        (pack(), ["rendered", "rendered"]),
        (pack(second=3), ["skipped", "rendered"]),
        (pack(second=3, color="#0000ff"), ["rendered", "skipped"]),
    ):
        path.write_bytes(data)
        report = hc.render_batch(tmp_path, tmp_path, workers=1)
        assert outcomes(report) == dict(zip(names, statuses, strict=True))
    assert code(np.asarray(Image.open(tmp_path / names[0]))[-75, 75]) == "#0000ff"
    assert outcomes(hc.render_batch(path, tmp_path / "one", entry="second")) == {
        names[1]: "rendered"
    }


def test_a_levels_name_stays_text(tmp_path):
    names = ["../../escape", "a", "A", "a", "", "\0/:*", "長" * 300, "broken"]
    levels = [({"name": name}, None if name == "broken" else taps(1)) for name in names]
    (tmp_path / "pack.scp").write_bytes(collection(levels))
    report = hc.render_batch(tmp_path / "pack.scp", tmp_path / "out", workers=1)
    assert report.counts() == {"rendered": 7, "skipped": 0, "failed": 1}
    assert "the level 'broken'" in report.failed[0].error
    written = list(tmp_path.rglob("*.png"))
    assert {path.parent.name for path in written} == {"out"}
    assert len({path.name.casefold() for path in written}) == 7


def test_a_batch_finds_charts_by_their_content(tmp_path):
    save, game = Save((4, 6, 1)), json.dumps(game_chart(game_note(1, 0, 0)))
    charts = {
        "9b4c6f69": gzip.compress(taps(2)),
        "level.json": taps(2).decode().encode("utf-16"),
        "game.txt": base64.encodebytes(gzip.compress(game.encode())),
        "song.unchmmws": save.file([save.note(0, 0, 2)]),
        "song.bak": save.file([save.note(0, 0, 2)]),
    }
    others = {
        "cut.gz": gzip.compress(taps(50))[:-20],
        "empty.scp": collection([]),
        "tweet.json": b'{"entities": {"urls": []}}',
        "notes.gz": gzip.compress(b"#1 remember"),
        "other.zip": plain_zip(),
        "jacket.png": png("red"),
    }
    for name, data in (charts | others).items():
        (tmp_path / name).write_bytes(data)
    expected = dict.fromkeys(charts, "rendered") | dict.fromkeys(("cut.gz", "empty.scp"), "failed")
    report = hc.render_batch(tmp_path, tmp_path / "out", workers=1)
    assert outcomes(report) == {f"{name}.png": status for name, status in expected.items()}
