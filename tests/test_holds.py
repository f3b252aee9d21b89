"""Holds and their record, against the definitions written in NumPy."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import holdcurve as hc

from support import hold

FORMULAS = {
    "linear": lambda t: t,
    "in_quad": np.square,
    "out_sine": lambda t: np.sin(t * np.pi / 2),
}


def mixed(n):
    rng = np.random.default_rng(n)
    y1, lanes = rng.uniform(-3, 2, n), rng.integers(-128, 384, (4, n)) / 16
    names = rng.choice(list(FORMULAS), (2, n))
    columns = dict(zip(("left1", "left2", "right1", "right2"), lanes, strict=True))
    columns |= {"y1": y1, "y2": y1 + rng.uniform(0.01, 4, n)}
    return hc.Holds(**columns, left_ease=names[0], right_ease=list(names[1])), columns, names


@pytest.mark.parametrize("n", [1, 7, 513, 5000])
def test_edges_follow_the_definition(n):
    holds, c, names = mixed(n)
    y = np.linspace(-3, 5, 9)[:, None]
    ratio = (y - c["y1"]) / (c["y2"] - c["y1"])
    ratio[(ratio < 0) | (ratio > 1)] = np.nan
    for side, edge, eases in zip(("left", "right"), holds.edges(y), names, strict=True):
        eased = np.select(
            [eases == name for name in FORMULAS], [f(ratio) for f in FORMULAS.values()]
        )
        expected = c[side + "1"] + (c[side + "2"] - c[side + "1"]) * eased
        np.testing.assert_allclose(edge, expected, rtol=0, atol=1e-13)


@pytest.mark.parametrize("n", [1, 7, 513, 5000])
@pytest.mark.parametrize(("bottom", "top"), [(0, 1), (-9, 9), (20, 21)])
def test_clip_and_pack_follow_the_definition(n, bottom, top):
    holds, c, names = mixed(n)
    rows = np.flatnonzero((c["y2"] > bottom) & (c["y1"] < top))
    c, names = {name: column[rows] for name, column in c.items()}, names[:, rows]
    ends = np.clip([c["y1"], c["y2"]], bottom, top)
    ratios = (ends - c["y1"]) / (c["y2"] - c["y1"])
    piece, packed = holds.clip(bottom, top), holds.pack(bottom, top)
    assert holds.visible(bottom, top).tolist() == packed.index.tolist() == rows.tolist()
    np.testing.assert_array_equal(
        [piece.y1, piece.y2, piece.ratio1, piece.ratio2], [*ends, *ratios]
    )

    slots = [[packed.eases.index(hc.ease(name)) for name in side] for side in names]
    words = [
        (c[side + "1"] + 8) * 16 + 512 * (c[side + "2"] + 8) * 16 + 262144 * np.array(slot)
        for side, slot in zip(("left", "right"), slots, strict=True)
    ]
    yr = np.where(ends == [c["y1"], c["y2"]], 2 + (ends - bottom) / (top - bottom), ratios)
    np.testing.assert_array_equal(packed.data, np.float32([*words, *yr]).T, strict=True)
    np.testing.assert_array_equal(piece.pack(bottom, top).data, packed.data)
    again = packed.unpack()
    assert again.right_ease.tolist() == [hc.ease(name) for name in names[1]]
    assert again.left2.tolist() == c["left2"].tolist()


def test_a_stored_record_reads_as_specified():
    """The example of docs/reference/record.md. These bytes must open in every later release."""
    data = np.frombuffer(bytes.fromhex("00082049 000a2449 0000803e 00003040"), "<f4").reshape(1, 4)
    eases = (hc.ease("linear"), hc.ease("in_quad"), hc.ease("out_sine"))
    assert data.tolist() == [[655488, 671904, 0.25, 2.75]]
    h = hc.Packed(data, np.arange(1), eases, (-8, 1 / 16), (10, 14)).unpack()
    assert [h.left1, h.left2, h.right1, h.right2] == [0, 8, 2, 10]
    assert [h.y1, h.y2, h.ratio1, h.ratio2, h.left_ease] == [10, 13, 0.25, 1, eases[2]]


def test_ends_on_the_border_and_far_from_zero():
    assert hold().pack(0, 1).data[0, 2:].tolist() == [2, 3]
    assert hold(y1=1e9 + 0.25, y2=1e9 + 0.5).pack(1e9, 1e9 + 1).data[0, 2:].tolist() == [2.25, 2.5]
    assert len(hold().pack(1, 2)) == len(hold().pack(-1, 0)) == 0
    assert hold(left1=0.3).pack(0, 1, grid=(0, 0.1)).data[0, 0] == 3 + 512 * 80


def test_reversed_and_flat_holds():
    piece = hold(y1=4, y2=0).clip(1, 3)
    assert [piece.y1, piece.y2, piece.ratio1, piece.ratio2] == [3, 1, 0.25, 0.75]
    flat = hold(y1=2, y2=2)
    assert len(flat.clip(0, 4)) == 0
    assert flat.edges(2) == (0, 3)
    assert [(h.ratio1, h.ratio2) for h in flat.split(2)] == [(0, 0), (0, 1)]


MANY = [hc.ease("in_back", overshoot=i) for i in range(70)]


@pytest.mark.parametrize(
    ("holds", "words"),
    [
        (
            hold(left1=[0, 0.3, 0.7]),
            "2 holds are off the lane grid; the first is row 1, left1 = 0.3",
        ),
        (hold(right2=24), "right2 = 24"),
        (hold(left2=1 + 1e-9), "off the lane grid"),
        (hold(y1=0.5, ratio1=0.2), "cut in mid-screen"),
        (hold(y2=0.5, ratio2=0.9), "cut in mid-screen"),
        (hold(y1=1, y2=0), r"reversed \(y2 < y1\)"),
        (hold(MANY), "6 holds are eased by a 65th .* row 64"),
    ],
)
def test_pack_says_what_does_not_fit(holds, words):
    with pytest.raises(ValueError, match=words):
        holds.pack(0, 1)
    assert len(holds.pack(5, 6)) == 0


def test_a_selection_packs_without_the_easings_that_it_left():
    assert hold(MANY)[66:].pack(0, 1).eases == tuple(MANY[66:])
    np.testing.assert_allclose(hold(MANY * 9).edges(0.5)[0], np.tile(1 - np.arange(70), 9))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hold(y1=[0, 1], y2=[1, 2, 3]), r"y1 \(2,\), y2 \(3,\)"),
        (lambda: hold(left1=np.zeros((2, 2))), r"left1 \(2, 2\)"),
        (lambda: hold(["linear"] * 2, y1=[0, 0, 0]), r"left_ease \(2,\)"),
        (lambda: hold(y1="0"), "y1 must hold real numbers"),
        (lambda: hold(y2=[1j]), "y2 must hold real numbers, not dtype complex"),
        (lambda: hold(right1=[0, np.nan]), "right1 must be finite.* nan in row 1"),
        (lambda: hold(y2=np.inf), "y2 must be finite"),
        (lambda: hold(ratio2=1.5), r"ratio2 must lie in \[0, 1\]"),
        (lambda: hold(3), "left_ease must be a name"),
        (lambda: hold().clip(1, 1), "the window is empty"),
        (lambda: hold().pack(0, np.nan), "top must be finite"),
        (lambda: hold().pack(0, 1, grid=(0, 0)), "step must be positive"),
        (lambda: hold(y2=[3, 1]).split(2), "outside 1 of the holds; the first is row 1"),
        (lambda: hold().split(np.nan), "outside 1 of the holds"),
        (lambda: hold(y2=[3, 1]).edges([0, 0, 0]), "does not broadcast"),
        (lambda: hold().y1.fill(0), "read-only"),
    ],
)
def test_errors_name_their_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_holds_own_their_data_and_select_as_arrays_do():
    y2 = np.array([1.0, 2, 3])
    holds = hold(y2=y2)
    y2[:] = 9
    assert holds[holds.y2 > 1].y2.tolist() == [2, 3]
    assert holds[-1].y2.tolist() == [3]
    assert pickle.loads(pickle.dumps(holds)).edges(1)[0].tolist() == [8, 4, 8 / 3]
    assert holds[:0].edges(0)[0].shape == hold([]).pack(0, 1).unpack().y1.shape == (0,)


@pytest.mark.parametrize(
    ("shown", "lines"),
    [(hc.ease("ease"), 2), (hold(y2=[1, 0, 3]), 3), (hold([]), 1), (hold(MANY * 9), 100)],
)
def test_notebooks_get_a_picture(shown, lines):
    svg = shown._repr_svg_()
    assert len(ElementTree.fromstring(svg).findall("{*}polyline")) == lines
    assert "nan" not in svg


def test_stored_bytes_read_back():
    stored = bytes.fromhex("00000048 00001048 0000803e 00003040")
    piece = hc.Packed(stored, [0], (hc.ease("linear"),), (-8, 1 / 16), (10, 14)).unpack()
    assert [piece.left1, piece.left2, piece.right2, piece.ratio1, piece.y2] == [-8, 8, 10, 0.25, 13]


def test_a_lane_beyond_the_grid_names_its_range():
    with pytest.raises(ValueError, match=r"right2 = 24.0, where grid= gives lanes -8 to 23.9375"):
        hold(right2=24).pack(0, 1)


def test_replace_takes_easings():
    holds = hold(["in_quad", "linear"]).replace(left_ease="out_quad")
    assert [edge.tolist() for edge in holds.edges(0.5)] == [[6, 6], [5.25, 7.5]]
    assert (holds.replace(right_ease=["linear", "in_quad"]).right_ease == "linear").tolist() == [
        True,
        False,
    ]
    for number in range(70):
        holds = holds.replace(left_ease=hc.ease("in_back", overshoot=number))
    assert len(holds.pack(0, 1)) == 2


def test_a_mask_is_never_dropped():
    hidden = np.ma.array([0.25, 0.5], mask=[False, True])
    holds = hold(["linear"] * 2)
    for call in (holds.edges, holds.split, lambda y: hold(y1=y), lambda y: holds.replace(left1=y)):
        with pytest.raises(ValueError, match="masked values"):
            call(hidden)
    assert holds.edges(np.ma.array([0.25, 0.5]))[0].tolist() == [2, 4]


STORED = {"data": [[131200, 147616, 0.25, 2.75]], "index": [0], "eases": ["linear"]}
STORED |= {"grid": (-8, 1 / 16), "window": (0, 4)}


@pytest.mark.parametrize("form", [bytes, bytearray, memoryview, lambda b: np.frombuffer(b, "<f4")])
def test_a_packed_takes_names_and_any_buffer_and_keeps_a_copy(form):
    buffer = bytearray(np.array(STORED["data"], "<f4").tobytes())
    packed = hc.Packed(**STORED | {"data": form(buffer)})
    buffer[:] = bytes(16)
    assert [edge.tolist() for edge in packed.unpack().edges(1)] == [[4], [6]]
    with pytest.raises(ValueError, match="read-only"):
        packed.data[0, 0] = 0


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("grid", (np.nan, 1), "must be finite"),
        ("grid", (0, 0), "must be positive"),
        ("window", (4, 4), "window is empty"),
        ("index", [0, 1], "a row for each"),
        ("index", [-1], "row numbers"),
        ("index", [0.5], "row numbers"),
        ("eases", [], "slots must lie in the table"),
        ("eases", ["linea"], "linear"),
        ("data", bytes(15), "a record takes 16"),
        ("data", [[0.5, 0, 0, 1]], "must be whole"),
        ("data", [[np.nan, 0, 0, 1]], "must be whole"),
        ("data", [[0, 0, 1.5, 1]], "must lie in"),
        ("data", [[0, 0, 2.5, 2.25]], "below its head"),
    ],
)
def test_a_packed_refuses_bad_parts_at_once(name, value, words):
    with pytest.raises(ValueError, match=words):
        hc.Packed(**STORED | {name: value})
