"""Coverage-guided fuzzing, outside CI: ./run fuzz sus, or another of the TARGETS.

Anything but a clear refusal is a finding, and becomes a test once it is fixed.
"""

import contextlib
import copy
import importlib
import io
import json
import re
import sys
import warnings
import zipfile

import atheris
import numpy as np

with atheris.instrument_imports(include=["holdcurve"]):
    import holdcurve as hc
    from holdcurve import _core
    from holdcurve.charts.summary import summary
    from holdcurve.formats.load import loads
    from holdcurve.gl.draw import layers_of
    from holdcurve.options import FrameOptions, SheetOptions
    from holdcurve.output.png import write_png
    from holdcurve.picture.fonts import fonts_of
    from holdcurve.playback.budget import check_paint
    from holdcurve.playback.scene import Scene
    from holdcurve.sheet.compose import sheet_picture
    from holdcurve.sheet.sizing import layout_of
    from holdcurve.svg.document import document

    for reader in (
        "aff",
        "game",
        "mmws",
        "scp",
    ):  # which would otherwise load later, uninstrumented
        importlib.import_module(f"holdcurve.formats.{reader}")

from sekai_files import SAVE_VERSIONS, collection
from test_collections import FIRST as LISTED
from test_game_json import SAMPLE as GAME_CHART
from test_saves import sample
from test_sonolus import SAMPLES as LEVELS

from support import ROOT, USC

SAVES = [sample(version) for version in SAVE_VERSIONS]
NAMES = hc.ease_names()
NUMBERS = [0, 1, -1, 0.5, 2, 1e-300, 5e-324, 1e-9, 1 - 2**-53, 1e6, 1e12, 1e300, np.inf, np.nan]


def use(text):
    """Read a chart, and build all that would be drawn of it."""
    try:
        chart = loads(text)
    except hc.ChartError:
        return
    summary(chart)
    try:
        scene, sheet = Scene(chart, FrameOptions(), fonts_of(None)), SheetOptions(spacing=0.05)
        check_paint(scene, np.array([2.5]))
        layers_of(scene.picture(2.5).items)
        picture = sheet_picture(chart, layout_of(chart, sheet), sheet, fonts_of(None))
        layers_of(picture.items), document(picture)
        chart.judgements()
    except ValueError as error:
        assert "limit" in str(error)


def edited(data, document, deepest, words):
    """A JSON document with a few of its values replaced."""
    pick = atheris.FuzzedDataProvider(data)
    values = [*NUMBERS, 3, 9, 41, 53, 104, -1e308, 10**400, None, True, "", *words, [], [0], {}]
    for _ in range(pick.ConsumeIntInRange(1, 3)):
        node = document
        for depth in range(pick.ConsumeIntInRange(2, deepest), -1, -1):
            key = pick.PickValueInList(list(node if isinstance(node, dict) else range(len(node))))
            if not depth or not node[key] or not isinstance(node[key], dict | list):
                node[key] = copy.deepcopy(pick.PickValueInList(values))
                break
            node = node[key]
    return json.dumps(document).encode()


def overwritten(data, sample):
    """A binary file with a few of its words replaced."""
    pick, sample = atheris.FuzzedDataProvider(data), bytearray(sample)
    for _ in range(pick.ConsumeIntInRange(1, 4)):
        place = pick.ConsumeIntInRange(0, len(sample) - 1)
        word = pick.ConsumeBytes(pick.PickValueInList([1, 1, 2, 4]))
        sample[place : place + len(word)] = word
    return bytes(sample)


# Each tries the bytes as they are; and, since few of those get far, a sample with edits.


def usc(data):
    use(data)
    words = ["end", "attach", "slide", "none"]
    use(b'{"usc": %s}' % edited(data, json.loads(USC.read_text())["usc"], 4, words))


def aff(data):
    use(b"AudioOffset:0\n-\n" + data)
    pick = atheris.FuzzedDataProvider(data)
    parts = re.split(
        r"(-?[\d.]+)", (ROOT / "tests/song/2.aff").read_text() + "timing(1200,90,3);" * 2
    )
    for _ in range(pick.ConsumeIntInRange(1, 5)):
        value = pick.PickValueInList([*NUMBERS, 3, 1500, -700, 9999, 2**31, -1e12, 1e13])
        parts[2 * pick.ConsumeIntInRange(0, len(parts) // 2 - 1) + 1] = str(value)
    use("".join(parts).encode())


def leveldata(data):
    use(b'{"entities":' + data)
    words = ["a", "b", "c", "z", "g", "ab", "k1", "Connector", "Guide", "AnchorNote", "isAttached"]
    use(edited(data[1:], json.loads(LEVELS[sum(data[:1]) % len(LEVELS)]), 4, words))


def pjsk(data):
    use(b'{"NoteList":' + data)
    use(edited(data, copy.deepcopy(GAME_CHART), 2, ["3/4", "1/0", "nan", "1e999"]))


def mmws(data):
    use(b"MMWS\0\2\0\0\0" + data)
    use(overwritten(data[1:], SAVES[sum(data[:1]) % len(SAVES)]))


def scp(data):
    use(b"PK\3\4" + data)
    use(overwritten(data, collection([(LISTED, LEVELS[0])], [("sonolus/repository/cover", b"x")])))
    listing = edited(data, {"items": [copy.deepcopy(LISTED) | {"data": {"url": "x"}}]}, 3, ["x"])
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("sonolus/levels/list", listing)
        archive.writestr("x", LEVELS[1])
    use(file.getvalue())


def core(data):
    """The C entry points, through the public classes and directly."""
    pick = atheris.FuzzedDataProvider(data)

    def number():
        kind = pick.ConsumeIntInRange(0, 3)
        return (
            (pick.PickValueInList(NUMBERS), pick.ConsumeFloat())[kind]
            if kind < 2
            else pick.ConsumeProbability()
        )

    def column(n):
        return np.resize([number() for _ in range(3)], n).astype(float)

    def named():
        name = pick.PickValueInList([*NAMES, "bezier", "steps"])
        if name == "steps":
            position = pick.PickValueInList(["end", "start", "jump-none", "jump-both"])
            return hc.ease(f"steps({pick.ConsumeUInt(1)}, {position})").sub(number(), number())
        if name == "bezier":
            return hc.ease("cubic-bezier({}, {}, {}, {})".format(*(number() for _ in range(4))))
        key = {"tic": "period", "ack": "overshoot", "rate": "rate"}
        return hc.ease(name, **{key[part]: number() for part in key if part in name}).sub(
            number(), number()
        )

    def curves():
        e = named()
        e = e.normalized() if pick.ConsumeBool() else e
        t = column(pick.ConsumeIntInRange(0, 70)).astype(pick.PickValueInList(["f4", "f8"]))
        assert (np.isnan(e(t[::-1])) == np.isnan(t[::-1])).all()
        e.derivative(t.tolist()), e.derivative(t, order=2), e.integral(t), e.end_jumps()
        low, high = e.bounds()
        is_merely_slow = "elastic" in str(e) and 2000 < e._struct.parameters[0] < 2e6
        if not is_merely_slow:
            e.solve(number()), e.flatten(max(high - low, 1e-6) / 100)
            e.inverse(column(300))
        if "elastic" not in str(e) or e._struct.parameters[0] < 200:
            e.cubics(max(high - low, 1e-6) / 100)

    def tracks():
        keys = pick.ConsumeIntInRange(1, 5)
        track = hc.Track(np.sort(column(keys)), column(keys), named()).insert(column(2))
        track.integral(column(600)), track.clip(number(), number()).derivative(column(9), 2)
        hc.evaluate("in_out_elastic", column((9, 1)), period=column(70), m=column(70))
        hc.Track.from_css(f"linear({pick.ConsumeUnicode(30)})")

    def holds():
        n = pick.PickValueInList([0, 1, 5, 600])
        names = ("y1", "y2", "left1", "left2", "right1", "right2", "ratio1", "ratio2")
        h = hc.Holds(
            **{name: column(n) for name in names}, left_ease=np.resize([named(), named()], n)
        )
        h.edges(column((2, 1))), _core.pack_wide(h._arrays, number(), number())
        window = number(), number()
        h.clip(*window).pack(*window, (number(), number())).unpack(), h.split(column(n))
        (
            h.pack_wide(*window).unpack(),
            h.pack(*window, h.grid()).unpack(),
            h.fits(*window, hc.LaneTable(column(9))),
        )

    def raw():
        kind = pick.ConsumeIntInRange(0, 15), pick.ConsumeIntInRange(0, 4)
        curve = _core.Curve(*kind, [number() for _ in range(4)], *(number() for _ in range(4)))
        curve(column(20)), curve.integral(number()), _core.survey(curve)
        slots = np.int32([pick.ConsumeInt(4), 0] * 20)
        arrays = (*(column(40) for _ in range(8)), slots, slots)
        (
            _core.edges(arrays, (curve, curve), column(1), 40),
            _core.pack(arrays, *column(2), tuple(column(2))),
        )
        _core.sweep_nib(column(70).reshape(-1, 7), number())
        _core.link_arcs(column(27).reshape(-1, 9))
        _core.touch_cells(np.float32(column(12).reshape(-1, 6)), np.zeros((3, 4), bool))
        _core.link_points(column(60).clip(-9, 9).reshape(-1, 6))
        _core.scan_sus(
            pick.ConsumeUnicodeNoSurrogates(200).encode(), pick.ConsumeIntInRange(0, 50), 5, 5
        )

    def pixels():
        shape = pick.ConsumeIntInRange(1, 9), pick.ConsumeIntInRange(1, 300), 4
        rgba = np.resize(np.frombuffer(pick.ConsumeBytes(4000) + b"\0", np.uint8), shape)
        write_png(io.BytesIO(), shape[1::-1], [rgba]), _core.unpremultiply(rgba)
        _core.to_yuv420(
            rgba, *(np.empty((4, pick.ConsumeIntInRange(0, 300)), np.uint8) for _ in range(3))
        )

    with contextlib.suppress(OverflowError, TypeError, ValueError), np.errstate(all="ignore"):
        pick.PickValueInList([curves, tracks, holds, raw, pixels])()


TARGETS = {"sus": use} | {f.__name__: f for f in (usc, aff, leveldata, pjsk, mmws, scp, core)}

if __name__ == "__main__":
    warnings.simplefilter("error", RuntimeWarning)
    atheris.Setup(sys.argv[:1] + sys.argv[2:], TARGETS[sys.argv[1]])
    atheris.Fuzz()
