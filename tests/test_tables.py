"""Lane tables, fixed tables of easings, the wide record and specs: every hold can be stored."""

import json
import pickle
import struct

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import holdcurve as hc
from holdcurve.gl.records import cut

import reference
from support import ROOT, SUS, hold, sus

LANES = ("left1", "left2", "right1", "right2")
lane = st.floats(-1e300, 1e300) | st.sampled_from([0.0, -0.0, 1.0, -1.0, 5e-324])


def lanes_of(holds):
    return np.array([getattr(holds, name) for name in LANES])


def with_lanes(lanes, **more):
    return hold(**dict(zip(LANES, lanes, strict=True)), **more)


def test_a_record_names_the_places_of_its_lanes():
    table = hc.LaneTable([7.7, 0.1, -1 / 3, 0.1, 1e9])
    packed = with_lanes([0.1, 1e9, -1 / 3, 7.7], right_ease="in_quad").pack(0, 2, table)
    assert packed.data.tolist() == [[1 + 512 * 4, 2 + 512 * 0 + 262144, 2, 2.5]]
    assert packed.grid == table == pickle.loads(pickle.dumps(table)) != hc.LaneTable([7.7])


@given(st.lists(lane, min_size=1, max_size=512), lane, st.integers(0, 2**32))
def test_any_table_finds_its_own_lanes_and_no_other(lanes, other, seed):
    chosen = np.random.default_rng(seed).choice(lanes, (4, 150))
    holds, table = with_lanes(chosen), hc.LaneTable(lanes)
    assert (lanes_of(holds.pack(0, 1, table).unpack()) == chosen).all()
    near = [other, *(np.nextafter(lanes[0], way) for way in (-1e300, 1e300))]
    for name in LANES:
        fits = holds[:3].replace(**{name: near}).fits(0, 1, table)
        assert fits.tolist() == [value in lanes for value in near]


@pytest.mark.parametrize("step", [1, 1 / 3, 2.0**-40, 1e-300, 1e290])
def test_a_full_table(step):
    lanes = (np.arange(512) - 100) * step
    holds = with_lanes(lanes.reshape(4, 128))
    assert (holds.grid().lanes == lanes).all()
    assert (lanes_of(holds.pack(0, 1, holds.grid()).unpack()).ravel() == lanes).all()


def test_the_default_grid_is_chosen_only_where_it_is_exact():
    assert hold().grid() == hold()[:0].grid() == (-8, 1 / 16)
    for off in (np.nextafter(3, 4), 24, -8.0625):
        assert hold(left1=off).grid() == hc.LaneTable(sorted([off, 3, 8, 12]))


def test_a_refusal_names_the_way_on():
    many = hold(left1=np.arange(600) / 7)
    for holds, words in (
        (hold(left1=0.1), r"left1 = 0.1.*grid=holds\.grid\(\)"),
        (many, "more lanes than a LaneTable can; pack_wide"),
        (hold(y1=2), "reversed.*pack_wide"),
        (hold(ratio1=0.5, y1=0.2), "mid-screen.*pack_wide"),
    ):
        with pytest.raises(ValueError, match=words):
            holds.pack(0, 3)
    with pytest.raises(ValueError, match=r"more than the 512.*pack_wide"):
        many.grid()


@pytest.mark.parametrize(
    "lanes", [[], [[1, 2]], np.arange(513), [np.nan], [np.inf], ["a"]], ids=repr
)
def test_a_bad_table_is_refused(lanes):
    with pytest.raises((TypeError, ValueError), match="lanes"):
        hc.LaneTable(lanes)


def test_a_stored_record_cannot_name_a_lane_past_its_table():
    with pytest.raises(ValueError, match="lanes must lie in the table of 2"):
        hc.Packed([[0, 512 * 2, 2, 3]], [0], ["linear"], hc.LaneTable([0, 1]), (0, 1))


def test_fits_sorts_the_visible_holds():
    holds = hold(
        y1=[0, 9, 0, 1, 0.5], y2=[1, 10, 1, 0, 1], left1=[0, 0, 0.1, 0, 0], ratio1=[0, 0, 0, 0, 0.5]
    )
    assert holds.visible(0, 1).tolist() == [0, 2, 3, 4]
    assert holds.fits(0, 1).tolist() == [True, False, False, False]
    assert holds.fits(0, 1, holds.grid()).tolist() == [True, True, False, False]


def test_charts_can_share_one_table_of_easings():
    table = ["linear", "in_quad", "out_quad"]
    holds = hold(["out_quad", "linear", "ease"], y1=[0, 0, 5], y2=[1, 1, 6])
    for packed, slots in (
        (four := holds.pack(0, 1, eases=table), four.data[:, 0] // 2**18),
        (ten := holds.pack_wide(0, 1, eases=table), ten.data[:, 8]),
    ):
        assert (slots.tolist(), packed.eases) == ([2, 0], tuple(map(hc.ease, table)))
        assert packed.unpack().edges(0.5)[0].tolist() == [6, 4]
    assert holds.fits(0, 9, eases=table).tolist() == [True, True, False]
    for pack in (holds.pack, holds.pack_wide):
        with pytest.raises(ValueError, match=r"1 hold is .*row 2, with ease\. Add it to eases="):
            pack(0, 9, eases=table)


def test_the_wide_record_bit_by_bit():
    """From 13 down to 9 in the window [10, 14]: the head is in view, and the tail is cut."""
    holds = hold("in_quad", right_ease="linear", y1=13, y2=9, left1=0.1, right2=99, ratio1=0.5)
    packed = holds.pack_wide(10, 14)
    stored = struct.pack("<10f", 0.1, 8, 3, 99, 2.75, 2, 0.5, 0.375, 0, 1)
    assert (packed.data.astype("<f4").tobytes(), packed.grid) == (stored, None)
    piece = hc.Packed(stored, [0], ["in_quad", "linear"], None, (10, 14)).unpack()
    assert (piece.y1, piece.y2, piece.ratio1, piece.ratio2, piece.edges(11)[1]) == (
        13,
        10,
        0.5,
        0.875,
        75,
    )
    assert (pickle.loads(pickle.dumps(packed)).data == packed.data).all()


def test_the_wide_record_takes_any_number_of_easings():
    eases = [hc.ease("in_back", overshoot=n) for n in range(300)]
    packed = hold(eases).pack_wide(0, 1)
    again = hc.Packed(packed.data, packed.index, [e.spec for e in packed.eases], None, (0, 1))
    assert again.unpack().edges(0.5)[0].tolist() == [1 - n for n in range(300)]


@pytest.mark.parametrize(
    ("column", "value", "words"),
    [(0, np.inf, "finite"), (4, 1.5, r"in \[2, 3\]"), (8, 1, "slots among 1"), (9, 0.5, "slots")],
)
def test_a_bad_wide_record_is_refused(column, value, words):
    data = hold().pack_wide(0, 1).data.copy()
    data[0, column] = value
    with pytest.raises(ValueError, match=words):
        hc.Packed(data, [0], ["linear"], None, (0, 1))


def real_paths(outside_data, folder):
    charts = map(hc.load, outside_data.glob(f"charts/{folder}/*.[su][us][sc]"))
    return [p.holds for chart in charts for p in (chart.slides, chart.guides) if len(p)]


def test_every_real_hold_packs(outside_data):
    every = [h for folder in ("sekai", "usc", "official") for h in real_paths(outside_data, folder)]
    assert any(isinstance(holds.grid(), hc.LaneTable) for holds in every)
    for holds in every:
        for bottom, top in [
            (-1, 999),
            *((t, t + 0.74) for t in np.linspace(0, holds.y2.max(), 40)),
        ]:
            packed = holds.pack(bottom, top, holds.grid())
            assert (packed.index == holds.visible(bottom, top)).all()
            assert (lanes_of(packed.unpack()) == lanes_of(holds)[:, packed.index]).all()
        assert cut(holds, hc.Window(-1, 999)).data.shape[1] == 4  # as the renderer draws them


def test_real_beziers_pack_wide(outside_data):
    for holds in real_paths(outside_data, "chunithm"):
        packed = holds.pack_wide(-1, 999)
        assert (lanes_of(packed.unpack()) == np.float32(lanes_of(holds)[:, packed.index])).all()


ratio = st.floats(0, 1)
parameters = {
    "elastic": ("period", st.floats(1e-300, 1e300)),
    "back": ("overshoot", st.floats(-1e6, 1e6)),
}
parameters["rate"] = "rate", st.floats(2e-6, 5e5) | st.sampled_from([1 / 3, 0.2, 0.25, 0.5, 1, 3])


@settings(max_examples=400)
@given(st.sampled_from([*hc.ease_names(), "cubic-bezier( .1,1e-7,0x1p-1 , -3)"]), st.data())
def test_a_spec_reads_back_bit_for_bit(name, data):
    chosen = {key: data.draw(values) for word, (key, values) in parameters.items() if word in name}
    curve = hc.ease(name, **chosen)
    for step in data.draw(st.lists(st.sampled_from(["sub", "mirrored", "normalized"]), max_size=3)):
        try:
            curve = getattr(curve, step)(*(data.draw(ratio) for _ in range(2 * (step == "sub"))))
        except ValueError:
            assert step == "normalized"
    again = hc.ease(json.loads(json.dumps(curve.spec)))
    assert (again, again._struct, again.spec) == (curve, curve._struct, curve.spec)


def test_the_text_of_a_spec():
    spring = hc.ease("cocos.elastic_out", period=4 / 7)
    assert spring.spec == "cocos.elastic_out(period=0.5714285714285714)"
    assert hc.ease("easeInQuad").sub(0.5, 1).normalized().spec == "in_quad[0.5:1.0]/[0.25:1.0]"
    assert hc.ease("rhythm.out_sine").sub(0.25, 1).spec == "in_sine[0.75:0.0]"
    assert hc.ease("in_quad[.5:1]/[0.25:1]")(0.5) == (0.5625 - 0.25) / 0.75
    for curve in pickle.loads((ROOT / "tests/released/0.1.0/eases.pickle").read_bytes()):
        assert hc.ease(curve.spec)._struct == curve._struct


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("in_quad[0:2]", "n must lie in"),
        ("in_quad/[1:1]", "must be finite and differ"),
        ("in_quad(period=1)", "has no period"),
        ("in_back(overshoot=1e999)", "must be finite"),
        ("in_quad[0:1", "no easing is named"),
        ("in_quad[0..:1]", "no easing is named"),
    ],
)
def test_a_bad_spec_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        hc.ease(text)


def test_columns_survive_pandas_and_concatenation():
    piece = hc.ease("out_back", overshoot=1 / 3).sub(0.1, 0.7)
    holds = hc.Holds.concatenate(
        [hold("in_quad", right_ease=piece), hold([piece, "linear"], y2=[2, 4])]
    )
    table = pd.DataFrame(holds.to_dict())
    assert table.y2.tolist() == [1, 2, 4] and (table.left_ease == "linear").tolist() == [
        False,
        False,
        True,
    ]
    again = hc.Holds(**pd.DataFrame(json.loads(json.dumps(table.to_dict("list")))))
    assert again.right_ease.tolist() == [piece, piece, hc.ease("linear")]
    assert np.array_equal(again.edges(0.5), holds.edges(0.5))
    assert len(hc.Holds.concatenate([])) == 0


@pytest.mark.parametrize("tolerance", [0.3, 1e-3])
@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"y1": 3, "y2": -2},
        {"ratio1": 0.83, "ratio2": 0.21},
        {"right_ease": "out_bounce"},
        {"ratio1": 0.3, "ratio2": 0.3},
    ],
    ids=str,
)
@pytest.mark.parametrize("name", ["in_out_sine", "cocos.elastic_out", "out_in_expo", "in_circ"])
def test_a_flattened_hold_is_within_tolerance(name, shape, tolerance):
    holds = hold(name, **shape)
    flat = holds.flatten(tolerance)
    assert (flat.left_ease == "linear").all() and (flat.y1[0], flat.y2[-1]) == (holds.y1, holds.y2)
    assert (flat.y1[1:] == flat.y2[:-1]).all() and (flat.left1[1:] == flat.left2[:-1]).all()
    along = (np.arange(300) + 0.37) / 300
    ratios = holds.ratio1 + (holds.ratio2 - holds.ratio1) * along
    found = np.nanmax(flat.edges((holds.y1 + (holds.y2 - holds.y1) * along)[:, None]), axis=2)
    for edge, curve, start, travel in zip(
        found, (name, shape.get("right_ease", name)), (0, 3), (8, 9), strict=True
    ):
        exact = [start + travel * float(reference.curve(curve)(ratio)) for ratio in ratios]
        assert np.abs(edge - exact).max() <= tolerance


def test_flattening_spends_pieces_only_where_a_hold_bends():
    """n equal pieces of a square that travels d are d / 4n² off."""
    holds = hold(
        ["linear", "in_quad", "in_quad", "in_quad"],
        y1=[0, 1, 2, 3],
        y2=[1, 2, 3, 4],
        left2=[8, 0, 4, 400],
        right2=3,
    )
    counts = np.bincount(holds.flatten(0.01).y1.astype(int))
    assert counts[:2].tolist() == [1, 1] and counts[2:] == pytest.approx([10, 100], rel=0.15)
    assert len(holds[:0].flatten(1)) == 0
    with pytest.raises(ValueError, match="finer than float64"):
        holds.flatten(1e-14)


def test_slides_at_a_moment_lie_at_their_scroll_distance():
    """The sample's slide runs from 2 s to 4 s, and its speed doubles at 3 s."""
    chart = hc.load(SUS)
    for now, ends in ((0, [2, 5]), (2.5, [-0.5, 2.5]), (3.5, [-2, 1]), (5, [-5, -2])):
        holds = chart.slides_at(now)
        assert [*holds.y1, *holds.y2] == ends
    assert chart.slides_at(3.5).pack(0, 2).data[0, 2:].tolist() == pytest.approx([2 / 3, 2.5])


def test_a_slide_that_no_player_sees_has_no_body():
    def seen(timeline, now):
        chart = sus(f'#TIL01: "{timeline}"', "#HISPEED 01", "#000340: 0013", "#001340: 23")
        return len(chart.slides_at(now).clip(0, 99))

    assert [seen("0'0:i, 0'1440:v", now) for now in (1.4, 1.6)] == [0, 1]
    assert [seen("1'480:-1", now) for now in (1.9, 9)] == [1, 0]
