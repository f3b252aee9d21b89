"""Every easing's values, against mpmath and against other implementations."""

import csv
import functools
import pickle
import re

import numpy as np
import pytest

import holdcurve as hc
from holdcurve import _core

import reference
from support import python

CURVES = [(name, {}) for name in hc.ease_names()] + reference.VARIANTS
every_curve = pytest.mark.parametrize(("name", "parameters"), CURVES, ids=str)

NEAR_ENDS = [0, 1e-45, 1e-20, 2**-24, 0.5 - 2**-25, 0.5, 0.5 + 2**-24, 1 - 2**-24, 1]


@functools.cache
def ratios(dtype):
    return np.append(NEAR_ENDS, np.random.default_rng(1).random(150)).astype(dtype)


@every_curve
@pytest.mark.parametrize(("dtype", "bound"), [(np.float64, 1e-14), (np.float32, 2e-6)])
def test_values_match_mpmath(name, parameters, dtype, bound):
    t = ratios(dtype)
    for tangent in reference.vertical_tangents(name, **parameters):
        t = t[(np.abs(t - tangent) > 1e-3) | (t == tangent)]
    f = reference.curve(name, **parameters)
    values = hc.ease(name, **parameters)(t)
    assert values.dtype == dtype
    assert np.abs(values - np.array([float(f(x)) for x in t.tolist()])).max() <= bound


@every_curve
def test_clamping_nan_and_scalars(name, parameters):
    e = hc.ease(name, **parameters)
    ends = {"cocos.expo_in": [0, 0.999], "rhythm.out_sine": [1, 0], "step-start": [1, 1]}
    ends = ends.get(name, [0, 1])
    for dtype in (np.float64, np.float32):
        values = e(np.array([0, 1, -0.1, 1.1, -np.inf, np.inf, np.nan], dtype))
        np.testing.assert_array_equal(values, np.array([*ends * 3, np.nan], dtype))
        assert np.isnan(e.derivative(np.array([np.nan], dtype))).all()
    t = ratios(np.float64)
    assert [e(x) for x in t.tolist()] == e(t).tolist()


@pytest.mark.parametrize("period", [0.002, 0.0047, 0.011])
def test_float64_keeps_its_bound_at_short_periods(period):
    t, f = ratios(np.float64), reference.curve("out_elastic", period=period)
    assert (
        np.abs(hc.ease("out_elastic", period=period)(t) - [float(f(x)) for x in t]).max() <= 1e-14
    )


@pytest.mark.parametrize(
    ("name", "parameters", "exact", "bounds"),
    [
        ("in_sine", {}, lambda t: 2 * np.sin(t * np.arctan(t.dtype.type(1))) ** 2, (4e-16, 2e-7)),
        ("in_expo", {}, lambda t: np.exp2(10 * t - 10), (1e-15, 4e-7)),
        ("cocos.rate_in", {"rate": 1.5}, lambda t: t**1.5, (1e-15, 4e-7)),
    ],
)
def test_each_polynomial_keeps_its_stated_error(name, parameters, exact, bounds):
    for dtype, bound in zip((np.float64, np.float32), bounds, strict=True):
        t = np.linspace(1e-6, 1, 200_001).astype(dtype)
        error = np.abs(hc.ease(name, **parameters)(t) - exact(t.astype(np.longdouble))).max()
        assert error <= bound + np.finfo(np.longdouble).eps


def test_random_beziers_match_mpmath():
    rng = np.random.default_rng(2)
    for x1, y1, x2, y2 in (rng.random((40, 4)) * [1, 3, 1, 3] - [0, 1, 0, 1]).tolist():
        name, t = f"cubic-bezier({x1}, {y1}, {x2}, {y2})", rng.random(8)
        assert (
            np.abs(hc.ease(name)(t) - [float(reference.curve(name)(x)) for x in t]).max() <= 1e-14
        )


@pytest.mark.parametrize("isa", [isa for isa in _core.ISAS if isa != _core.ISA])
def test_every_other_instruction_set_passes_too(isa):
    script = f"""
        import sys, pytest, holdcurve._core as core
        assert core.ISA == {isa!r}
        modules = [f"tests/test_{{m}}.py" for m in ("easings", "split_accuracy", "holds", "pixels")]
        sys.exit(pytest.main(["-qx", "-p", "no:cacheprovider", "-k", "not instruction", *modules]))
    """
    run = python(script, HOLDCURVE_ISA=isa)
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_instruction_sets_are_those_that_numpy_finds():
    found = {name for name, runs in np._core._multiarray_umath.__cpu_features__.items() if runs}
    needs = {"avx2": {"AVX2", "FMA3"}, "avx512": {f"AVX512{x}" for x in ("F", "DQ", "BW", "VL")}}
    assert list(_core.ISAS[1:]) == [isa for isa in needs if needs[isa] <= found]


def test_an_unknown_instruction_set_is_refused():
    assert "HOLDCURVE_ISA is 'mmx'" in python("import holdcurve", HOLDCURVE_ISA="mmx").stderr


def rows(folder, name):
    with (folder / "easing-values" / name).open(newline="") as file:
        found = list(csv.DictReader(file))
    assert len(found) > 300
    return found


def test_values_match_cocos(outside_data):
    for row in rows(outside_data, "cocos.csv"):
        name = "cocos." + re.sub("([A-Z])", r"_\1", row["curve"]).lower()
        given = {"rate" if "rate" in name else "period": float(np.float32(row["param"] or 0))}
        t = np.float32(row["t"])
        e = hc.ease(name, **given if row["param"] else {})
        steep = "circ" in name and min(abs(t - at) for at in (0, 0.5, 1)) < 1e-6
        for value in (e(t), e(float(t))):
            assert abs(value - float(row["value"])) <= (5e-4 if steep else 2e-6), row


def test_values_match_easings_net(outside_data):
    for row in rows(outside_data, "easings-net.csv"):
        t = float(row["t"])
        steep = "Circ" in row["curve"] and min(abs(t - at) for at in (0, 0.5, 1)) < 1e-6
        assert abs(hc.ease(row["curve"])(t) - float(row["value"])) <= (2e-8 if steep else 1e-14), (
            row
        )


def test_values_match_a_css_solver(outside_data):
    for row in rows(outside_data, "css-bezier.csv"):
        e = hc.ease("cubic-bezier({x1}, {y1}, {x2}, {y2})".format(**row))
        assert abs(e(float(row["t"])) - float(row["reference"])) <= 1e-12, row


@pytest.mark.parametrize("period", [0.3, 0.1, 0.45, 1, 3])
def test_elastic_jumps_by_its_cosine(period):
    jump = np.cos(2 * np.pi / period) / 1024
    for mode, expected in {
        "in": (jump, 0),
        "out": (0, jump),
        "in_out": (jump / 2, jump / 2),
    }.items():
        e = hc.ease(f"cocos.elastic_{mode}", period=period)
        assert e.end_jumps() == pytest.approx(expected, abs=1e-15)
        assert e.sub(1, 0).end_jumps() == pytest.approx([-j for j in expected[::-1]], abs=1e-15)
        assert e.sub(0.1, 0.9).end_jumps() == (0, 0)
    assert hc.ease("cocos.elastic_in_out", period=period)(0.5) == 0.5


def test_the_periods_without_a_jump():
    periods = np.array([hc.elastic_period(n) for n in range(200)])
    np.testing.assert_array_equal(periods, 4 / np.arange(1, 400, 2))
    assert {hc.ease("cocos.elastic_in_out", period=p).end_jumps() for p in periods} == {(0, 0)}
    for period in np.geomspace(0.011, 50, 300):
        assert hc.nearest_elastic_period(period) == periods[np.abs(periods - period).argmin()]


@pytest.mark.parametrize(
    ("name", "parameters", "words"),
    [
        *(("cocos.elastic_in", {"period": p}, "period must be") for p in (0, -1, np.nan, np.inf)),
        ("cocos.elastic_in_out", {"period": -0.3}, "period must be positive"),
        ("cocos.rate_in", {"rate": 0}, "rate must be positive"),
        ("in_sine", {"period": 1}, "has no period"),
        ("InSine", {}, "nearest are in_sine"),
        ("easeIn", {}, "nearest are ease-in"),
        ("in", {}, "no easing is named 'in'"),
        ("cubic-bezier(2, 0, 0, 1)", {}, "x1 and x2 must lie in"),
        ("cubic-bezier(0, 0, 1)", {}, "needs four numbers"),
    ],
)
def test_refusals_name_their_cause(name, parameters, words):
    with pytest.raises(ValueError, match=words):
        hc.ease(name, **parameters)


def test_an_ease_is_a_value():
    e = hc.ease("out_back", overshoot=2).sub(0.2, 0.7).normalized()
    copy = pickle.loads(pickle.dumps(e))
    assert (copy, hash(copy), repr(copy)) == (e, hash(e), repr(e))
    assert e != e.mirrored()
    with pytest.raises(AttributeError, match="immutable"):
        e.m = 0


def test_curve_work_loads_no_heavy_library():
    script = """
        import sys, holdcurve as hc
        hc.ease("ease").flatten(1e-3), hc.ease("ease")._repr_svg_()
        hc.Holds(y1=0, y2=1, left1=0, left2=1, right1=2, right2=3).pack(0, 1).unpack()
        print([*{"moderngl", "PIL", "av", "matplotlib", "charset_normalizer"} & {*sys.modules}])
    """
    assert python(script).stdout == "[]\n"


@pytest.mark.parametrize("family", ["sine", "quad", "expo", "back", "elastic", "bounce"])
def test_a_mirror_equals_its_named_twin(family):
    first, second, both = (hc.ease(f"{mode}_{family}") for mode in ("in", "out", "in_out"))
    assert {first.mirrored(), second.mirrored(), both.mirrored()} == {second, first, both}
    assert first.mirrored() == second != first
    assert first.sub(0.1, 0.4).mirrored() == second.sub(0.6, 0.9)
    assert hc.ease("ease-in").mirrored() == hc.ease("ease-out")
