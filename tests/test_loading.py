"""From files and bytes to a Format: wrappings, encodings and binary files."""

import base64
import gzip
import io
import json
import struct
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from sekai_files import game_chart, game_note

import holdcurve as hc
from holdcurve import limits
from holdcurve.cli import main
from holdcurve.formats import known
from holdcurve.formats.format import Format

from support import SUS, TEMPO, USC

WRAPPINGS = {
    "gzip": gzip.compress,
    "gzip in two members": lambda data: gzip.compress(data[:99]) + gzip.compress(data[99:]),
    "base64": base64.b64encode,
    "base64 in lines": base64.encodebytes,
    "both": lambda data: base64.b64encode(gzip.compress(data)) + b"\r\n",
    "both, as text": lambda data: base64.b64encode(gzip.compress(data)).decode(),
    "both, for a URL": lambda data: base64.urlsafe_b64encode(gzip.compress(data)).rstrip(b"="),
    "both, the other way": lambda data: gzip.compress(base64.b64encode(data)),
    "UTF-16 in gzip": lambda data: gzip.compress(data.decode().encode("utf-16")),
}


def seconds(chart):
    return chart.notes.seconds.tolist()


@pytest.mark.parametrize("sample", [SUS, USC], ids=["sus", "usc"])
@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_wrapped_chart_reads_the_same(sample, wrapping):
    chart = hc.loads(WRAPPINGS[wrapping](sample.read_bytes()))
    assert (seconds(chart), chart.warnings) == ([0, 0.5, 1, 1.5, 2, 3, 4, 5], ())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (gzip.compress(SUS.read_bytes())[:-20], "gzip is damaged or cut short"),
        (base64.b64encode(SUS.read_bytes())[:101], "base64 that is cut short"),
        (gzip.compress(gzip.compress(SUS.read_bytes())), "not a chart"),
        (SUS.read_text("utf-8").encode("utf-16-le"), "UTF-16 with a byte-order mark.*encoding="),
        (TEMPO.encode("utf-16-be"), "UTF-16 with a byte-order mark.*encoding="),
        (USC.read_text("utf-8").encode("utf-16-le"), "UTF-16 with a byte-order mark.*encoding="),
    ],
    ids=["gzip", "base64", "gzip twice", "UTF-16 LE", "UTF-16 BE", "USC in UTF-16"],
)
def test_a_refusal_is_true(content, words):
    with pytest.raises(hc.ChartError, match=words):
        hc.loads(content)


def test_a_small_file_cannot_unpack_into_a_huge_one():
    bomb = gzip.compress(bytes(2**20)) * 1000
    tracemalloc.start()
    with pytest.raises(hc.ChartError, match="unpacked, the file is larger than the limit"):
        hc.loads(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * limits.MAX_FILE_BYTES


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Pokémon", "cp1252"), ("사랑의 노래", "cp949"), ("简体标题", "gbk"), ("曲", "utf-16-le")],
)
def test_encoding_settles_a_code_page(title, encoding, tmp_path, capsys):
    content = f'#TITLE "{title}"\n{TEMPO}#00012: 13'.encode(encoding)
    chart = hc.loads(content, encoding=encoding)
    assert (chart.meta.title, chart.warnings) == (title, ())
    try:
        (told,) = hc.loads(content).warnings
    except hc.ChartError as error:
        told = error
    assert "encoding= or --encoding" in str(told)
    (tmp_path / "a.sus").write_bytes(content)
    assert main(["info", str(tmp_path / "a.sus"), "--encoding", encoding]) == 0
    assert title in capsys.readouterr().out


def test_a_byte_order_mark_outranks_a_code_page():
    assert hc.loads("#TITLE é".encode("utf-8-sig"), encoding="cp1252").meta.title == "é"


def test_a_wrong_encoding_is_named():
    with pytest.raises(hc.ChartError, match=r"line 2: .*not in the encoding utf-8"):
        hc.loads(b"#BPM01: 120\n#TITLE \xe9", encoding="utf8")
    for name in ("klingon", "zip", 5):
        with pytest.raises(ValueError, match="must name a text encoding"):
            hc.loads(TEMPO, encoding=name)


def test_load_takes_a_binary_file(tmp_path, monkeypatch):
    with SUS.open("rb") as file:
        assert (hc.load(file).source, file.closed) == (SUS, False)
    assert hc.load(io.BytesIO(SUS.read_bytes())).source is None
    assert hc.render_sheet(io.BytesIO(SUS.read_bytes())).size == hc.render_sheet(SUS).size

    monkeypatch.chdir(SUS.parent)  # where a file has the member's name
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(SUS.name, TEMPO + "#00012: 0013")
        archive.writestr("bad.sus", "#BPM01: 0")
        chart = hc.load(archive.open(SUS.name))
        assert (seconds(chart), chart.source) == ([1], None)
        with pytest.raises(hc.ChartError, match=r"bad\.sus, line 1"):
            hc.load(archive.open("bad.sus"))
    with pytest.raises(TypeError, match='open it with "rb"'):
        hc.load(io.StringIO(TEMPO))


def test_a_binary_format_is_one_addition(tmp_path, monkeypatch):
    def read(data):
        builder = hc.ChartBuilder(60)
        for beat, lane in struct.iter_unpack("BB", data[2:]):
            builder.tap(beat, lane, lane + 1)
        return builder.build()

    pairs = Format("pairs", (".pairs",), lambda data: data.startswith(b"\xff\x00"), read)
    monkeypatch.setattr(known, "FORMATS", (*known.FORMATS, pairs))
    (tmp_path / "a.pairs.gz").write_bytes(gzip.compress(b"\xff\x00\x01\x02\x03\x04"))
    assert seconds(hc.load(tmp_path / "a.pairs.gz")) == [1, 3]
    with pytest.raises(hc.ChartError, match="not a PAIRS chart"):
        hc.load(SUS, "pairs")
    with ThreadPoolExecutor(1) as pool:
        assert hc.render_batch(tmp_path, tmp_path / "out", pool).counts()["rendered"] == 1


@pytest.mark.parametrize("title", ["Maë Nénî-Taçfögü", "é", "ñ ü", "Ωμέγα", "Привет"])
def test_valid_utf8_is_never_taken_for_shift_jis(title):
    for text in (
        f'#TITLE "{title}"\n#BPM01: 120\n#00008: 01\n#00012: 13',
        json.dumps(
            {"title": title, "chart": game_chart(game_note(1, 0, 0))}, ensure_ascii=False, indent=1
        ),
    ):
        chart = hc.loads(text.encode())
        assert (chart.meta.title, chart.warnings) == (title, ())
