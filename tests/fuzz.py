"""Coverage-guided fuzzing, outside CI: ./run fuzz sus, usc or core.

Anything but a clear refusal is a finding, and becomes a test once it is fixed.
"""

import contextlib
import copy
import io
import json
import sys
import warnings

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
    from holdcurve.sheet.layout import Layout

NAMES = hc.ease_names()
NUMBERS = [0, 1, -1, 0.5, 2, 1e-300, 5e-324, 1e-9, 1 - 2**-53, 1e6, 1e12, 1e300, np.inf, np.nan]


def use(text):
    """Read a chart, and build all that would be drawn of it."""
    try:
        chart = loads(text)
    except hc.ChartError:
        return
    summary(chart)
    scene, sheet = Scene(chart, FrameOptions(), fonts_of(None)), SheetOptions(spacing=0.05)
    try:
        check_paint(scene, np.array([2.5]))
        layers_of(scene.picture(2.5).items)
        layers_of(sheet_picture(chart, Layout(chart, sheet), sheet, fonts_of(None)).items)
        chart.judgements()
    except ValueError as error:
        assert "limit" in str(error)


def usc(data):
    """The bytes as they are; and, since most of those are broken JSON, the sample with edits."""
    use(data)
    pick, document = atheris.FuzzedDataProvider(data), json.loads(SAMPLE)
    values = [*NUMBERS, 10**400, None, True, "", "end", "attach", "slide", "none", [], [0], {}]
    for _ in range(pick.ConsumeIntInRange(1, 3)):
        node = document["usc"]
        for depth in range(pick.ConsumeIntInRange(2, 4), -1, -1):
            key = pick.PickValueInList(list(node if isinstance(node, dict) else range(len(node))))
            if not depth or not node[key] or not isinstance(node[key], dict | list):
                node[key] = copy.deepcopy(pick.PickValueInList(values))
                break
            node = node[key]
    use(json.dumps(document))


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
        _core.scan_sus(pick.ConsumeUnicode(200), pick.ConsumeIntInRange(0, 50), 5)

    def pixels():
        shape = pick.ConsumeIntInRange(1, 9), pick.ConsumeIntInRange(1, 300), 4
        rgba = np.resize(np.frombuffer(pick.ConsumeBytes(4000) + b"\0", np.uint8), shape)
        write_png(io.BytesIO(), shape[1::-1], [rgba]), _core.unpremultiply(rgba)
        _core.to_yuv420(
            rgba, *(np.empty((4, pick.ConsumeIntInRange(0, 300)), np.uint8) for _ in range(3))
        )

    with contextlib.suppress(OverflowError, TypeError, ValueError), np.errstate(all="ignore"):
        pick.PickValueInList([curves, tracks, holds, raw, pixels])()


if __name__ == "__main__":
    from support import USC

    SAMPLE = USC.read_text()
    warnings.simplefilter("error", RuntimeWarning)
    atheris.Setup(sys.argv[:1] + sys.argv[2:], {"sus": use, "usc": usc, "core": core}[sys.argv[1]])
    atheris.Fuzz()
