"""holdcurve.testing passes right programs, and says what is wrong with wrong ones."""

import json
import math
import re
import subprocess
import sys

import numpy as np
import pytest

import holdcurve as hc
from holdcurve import testing
from holdcurve.cli import main

import reference
import textbook
from support import ROOT, hold, python

STANDARD = hc.ease_names()[1:41]
FLOAT32 = {"atol": 4e-6, "dtype": np.float32}
RATIOS = {
    "from the start": lambda m, n, x: m + (n - m) * x,
    "from the end": lambda m, n, x: n - (n - m) * (1 - x),
    "as a mix": lambda m, n, x: m * (1 - x) + n * x,
    "from the middle": lambda m, n, x: (m + n) / 2 + (n - m) * (x - 0.5),
}


@pytest.mark.parametrize("real", [np.float64, np.float32])
@pytest.mark.parametrize("name", STANDARD)
def test_a_right_program_passes_however_it_rounds(name, real):
    f, settings = textbook.curve(name, real), FLOAT32 if real is np.float32 else {}
    testing.assert_same_curve(f, name, **settings)
    for ratio in RATIOS.values():

        def piece(m, n, ratio=ratio):
            return lambda x: f(ratio(real(m), real(n), real(x)))

        testing.assert_split(piece, name, **settings)


OTHERS = [(name, {}) for name in ("rhythm.out_sine", "cocos.expo_in", "cocos.rate_out", "arcaea.b")]
OTHERS += [("cocos.elastic_in_out", {"period": 0.02}), ("cocos.rate_in_out", {"rate": 0.3})]


@pytest.mark.parametrize(("name", "parameters"), OTHERS, ids=str)
def test_exact_arithmetic_passes(name, parameters):
    curve = hc.ease(name, **parameters)
    testing.assert_split(lambda m, n: reference.curve(name, m, n, **parameters), curve)


def test_a_piece_can_be_the_easing_that_is_split():
    f = textbook.curve("in_out_circ")
    expected = hc.ease("in_out_circ").sub(0.9, 0.1)
    testing.assert_split(lambda m, n: lambda x: f(0.9 - 0.8 * (m + (n - m) * x)), expected)


def sine(t):
    return math.sin(t * math.pi / 2)


def circulating(m, n):
    return lambda x: math.sin(x * math.pi / 2 * (n - m) + m / (n - m))


def eased_again(m, n):
    return lambda x: sine(m) + (sine(n) - sine(m)) * sine(x)


def from_0_to_1(m, n):
    return lambda x: (sine(m + (n - m) * x) - sine(m)) / (sine(n) - sine(m))


def ten_pieces(m, n):
    corners = np.linspace(0, 1, 11)
    return lambda x: np.interp(x, corners, [sine(m + (n - m) * at) for at in corners])


WRONG = [
    (circulating, r"piece\(0.5, 1\) starts at 0.841471, which is f\(0.63662\), and not at f\(m\)"),
    (eased_again, "runs the whole easing again between its two cut values"),
    (from_0_to_1, r"(?s)raised ZeroDivisionError.*rescaled to run from 0 to 1"),
    (ten_pieces, "lie on 10 straight pieces"),
    (lambda m, n: lambda x: sine(float(np.float32(m + (n - m) * x))), "float32's rounding"),
    (
        lambda m, n: lambda x: math.sin((m + (n - m) * x) * float(np.float32(math.pi / 2))),
        "float32's",
    ),
    (lambda m, n: lambda x: 1 - math.cos((m + (n - m) * x) * math.pi / 2), "the values of in_sine"),
    (
        lambda m, n: lambda x: x if x in (0, 1) else sine(m + (n - m) * x),
        "not to the piece's own x",
    ),
    (lambda m, n: lambda x: sine(min(m, n) + abs(n - m) * x), "only backwards cuts fail"),
    (lambda m, n: lambda x: sine(m + x / (1 / (n - m))), "only cuts with m = n fail"),
    (lambda m, n: lambda x: sine(m + n * x), r"ends at 0.707107, which is f\(0.5\)"),
    (lambda m, n: None, "raised TypeError"),
]


@pytest.mark.parametrize(
    ("piece", "words"), WRONG, ids=lambda v: v[:24] if isinstance(v, str) else ""
)
def test_a_wrong_split_fails_with_its_cause(piece, words):
    with pytest.raises(AssertionError, match=words):
        testing.assert_split(piece, "out_sine")


def split_of(f):
    return lambda m, n: lambda x: f(m + (n - m) * x)


def rescaled_in_float32(m, n):
    f = textbook.curve("in_quad", np.float32)
    return lambda x: (f(m + (n - m) * x) - f(m)) / (f(n) - f(m))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("piece", "name", "settings", "cause"),
    [
        (
            split_of(lambda t: t * t * (2.7 * t - 1.7)),
            "in_back",
            {},
            "piece(0, 1), which cuts nothing",
        ),
        (split_of(lambda t: 0 if t < 1e-4 else 2 ** (10 * t - 10)), "in_expo", {}, ""),
        (
            split_of(lambda t: hc.ease("out_elastic")(float(np.float32(t)))),
            "out_elastic",
            {},
            "the errors are as small",
        ),
        (lambda m, n: lambda x: (m + (n - m) * x * (abs(n - m) > 1e-4)) ** 2, "in_quad", {}, ""),
        (rescaled_in_float32, "in_quad", FLOAT32, "each piece is rescaled"),
    ],
    ids=["wrong easing", "early zero", "float32", "sliver guard", "rescaled in float32"],
)
def test_a_cause_is_true_or_left_out(piece, name, settings, cause):
    with pytest.raises(AssertionError) as caught:
        testing.assert_split(piece, name, **settings)
    named = str(caught.value).partition("Likely cause: ")[2]
    assert named.startswith(cause) and bool(named) == bool(cause)


def test_a_report_has_the_worst_input_both_values_and_the_count():
    def bumped(t):
        return t * t + {0.25: 1e-3, 0.5: 0.25}.get(t, 0)

    with pytest.raises(AssertionError) as caught:
        testing.assert_same_curve(bumped, "in_quad")
    headline, *lines = str(caught.value).splitlines()
    assert headline.startswith("Not in_quad: 2 of ")
    assert [line.strip() for line in lines] == [
        "Worst: f(0.5)",
        "is 0.5, but should be 0.25: off by 0.25",
        "First: f(0.25)",
        "is 0.0635, but should be 0.0625: off by 0.001",
    ]


@pytest.mark.parametrize("name", ["in_quad", "in_circ", "out_bounce", "in_out_elastic"])
def test_a_value_is_never_forgiven(name):
    f = hc.ease(name)
    with pytest.raises(AssertionError):
        testing.assert_same_curve(lambda t: f(t) + 3e-12, name)
    with pytest.raises(AssertionError):
        testing.assert_same_curve(lambda t: f(t * (1 - 1e-10)), name)
    with pytest.raises(AssertionError, match="is nan"):
        testing.assert_same_curve(lambda t: f(t) if t != 0.5 else math.nan, name)


@pytest.mark.parametrize(("name", "at"), [("in_expo", 0), ("out_in_expo", 0.5), ("out_elastic", 1)])
def test_no_value_inside_a_jump_is_right(name, at):
    f = hc.ease(name)
    halfway = (f(at) + f(abs(at - 1e-13))) / 2
    with pytest.raises(AssertionError, match="1 of"):
        testing.assert_same_curve(lambda t: halfway if t == at else f(t), name)


def test_awkward_cuts_are_awkward():
    cuts = testing.awkward_cuts("out_bounce")
    m, n = cuts.T
    assert cuts.shape == (len(np.unique(cuts, axis=0)), 2) and cuts.min() == 0 and cuts.max() == 1
    assert np.isclose(cuts, [4 / 11, 8 / 11], rtol=0, atol=1e-12).all(axis=1).any()
    assert (m > n).any() and (m == n).any() and ((m < n) & (np.nextafter(m, 1) == n)).any()
    narrow = testing.awkward_cuts("in_expo", dtype=np.float32)
    assert (narrow == np.float32(narrow)).all() and [1 - 2**-24, 1] in narrow.tolist()
    assert len(testing.awkward_cuts(hc.ease("in_elastic", period=1e-12))) < 100


WHOLE = hold(["in_circ", "out_in_expo", "out_bounce"], y1=[0, 1, 9], y2=[4, 3, 2], left1=[0, 0, 1])


def test_the_same_bodies_pass_in_any_form():
    head, tail = WHOLE.split([0.7, 2, 2.001])
    backwards = tail.replace(y1=tail.y2, y2=tail.y1, ratio1=tail.ratio2, ratio2=tail.ratio1)
    testing.assert_same_holds([backwards, head[::-1]], WHOLE)
    testing.assert_same_holds(WHOLE.flatten(1e-3), WHOLE, atol=1e-3)
    testing.assert_same_holds(
        WHOLE.pack_wide(0.5, 2.7).unpack(), WHOLE.clip(0.5, 2.7), 1e-5, dtype=np.float32
    )
    testing.assert_same_holds(
        hold("out_quad", y1=1, y2=0, left1=8, left2=0, right1=12, right2=3), hold("in_quad")
    )
    testing.assert_same_holds([], hold(y2=0))


def test_thousands_of_holds_that_overlap(monkeypatch):
    rng = np.random.default_rng(0)
    whole = hold(
        "in_out_sine", y1=rng.random(20_000), y2=1 + rng.random(20_000), left1=rng.random(20_000)
    )
    head, tail = whole.split(1)
    testing.assert_same_holds([head, tail], whole)
    with pytest.raises(AssertionError, match="left edge of piece 20123 "):
        testing.assert_same_holds(
            [head, tail.replace(left1=tail.left1 + (np.arange(20_000) == 123))], whole
        )


@pytest.mark.parametrize(
    ("ratio", "words"), [(0, "sets ratio1 and ratio2"), (np.float32(0.3), "float32's rounding")]
)
def test_a_moved_edge_comes_with_advice(ratio, words):
    head, tail = (whole := hold("in_quad")).split(0.3)
    with pytest.raises(AssertionError, match=words):
        testing.assert_same_holds([head, tail.replace(ratio1=ratio)], whole)


def test_a_program_that_never_runs_is_told_so_first():
    with pytest.raises(AssertionError, match=r"^Every call failed. piece\(0.0, 1.0\) raised TypeE"):
        testing.assert_split(lambda m, n, x: x, "linear")


def test_a_wrong_parameter_is_named():
    with pytest.raises(AssertionError, match=r"values of out_elastic, with period 0\.3\."):
        testing.assert_same_curve(hc.ease("out_elastic"), hc.ease("out_elastic", period=0.4))


def test_float32_is_blamed_where_only_its_tolerance_was_forgotten():
    def piece(m, n):
        return lambda x: np.sin(np.float32(m + (n - m) * x) * np.float32(math.pi / 2))

    with pytest.raises(AssertionError, match="float32's rounding"):
        testing.assert_split(piece, "out_sine", dtype=np.float32)


def test_a_gap_an_overlap_and_a_moved_edge_are_told_apart():
    whole = hold("in_quad", y2=4)
    head, tail = whole.split(1)
    rescaled = hold("in_quad", y1=1, y2=4, left1=0.5, right1=3.5625)
    for pieces, words in (
        (
            [head, whole.clip(1 + 1e-9, 4)],
            r"1 gap\. .* from y = 1.0 to 1.000000001, where the pieces have 0",
        ),
        (
            [head, whole.clip(0.5, 4)],
            r"1 overlap\. .* from y = 0.5 to 1.0, where the pieces have 2 and the whole has 1",
        ),
        ([head, tail, hold(y1=5, y2=6)], "1 stray part.*from y = 5.0 to 6.0"),
        ([head, rescaled], r"(?s)right edge of piece 1 at y = 2\.[45].*off by 0\.844"),
        ([head, tail.replace(left2=8 + 1e-11)], "left edge of piece 1"),
        (whole.flatten(0.01), "edges are off by more than 1e-12"),
    ):
        with pytest.raises(AssertionError, match=words):
            testing.assert_same_holds(pieces, whole)


GLSL = """
float out_sine(float t) { return sin(t * 1.5707964); }
// float piece(float x)
float piece(float m, float n, float x) { return out_sine(mix(m, n, x)); }
float wrong(float m, float n, float x) { return mix(out_sine(m), out_sine(n), out_sine(x)); }
float one(float t) { return 1.0; }
"""


@pytest.mark.parametrize("version", ["", "#version 330 core", "#version 300 es"])
def test_a_shaders_function_can_be_checked(version):
    f, piece, wrong, one = (
        testing.from_glsl(version + GLSL, n) for n in ("out_sine", "piece", "wrong", "one")
    )
    assert (
        f(np.array([[0.0, 1 / 3]])) == pytest.approx(np.array([[0, 0.5]]), abs=1e-6) and one(3) == 1
    )
    testing.assert_same_curve(f, "out_sine", **FLOAT32)
    testing.assert_split(lambda m, n: lambda x: piece(m, n, x), "out_sine", **FLOAT32)
    with pytest.raises(AssertionError, match="whole easing again"):
        testing.assert_split(lambda m, n: lambda x: wrong(m, n, x), "out_sine", **FLOAT32)
    with pytest.raises(AssertionError, match=r"dtype=np\.float32"):
        testing.assert_same_curve(f, "out_sine")


def test_a_bad_shader_is_refused_with_its_line():
    with pytest.raises(ValueError, match=r"(?s)does not compile.*\b2\b.*oops"):
        testing.from_glsl("float f(float t) {\n return oops; }", "f")
    with pytest.raises(ValueError, match="name of a function"):
        testing.from_glsl(GLSL, "one(0.0); } //")


def test_the_checks_load_neither_gl_nor_pytest():
    script = """
        import sys, holdcurve as hc
        hc.testing.assert_split(hc.ease("ease").sub, "ease")
        print({"moderngl", "pytest", "PIL"} & sys.modules.keys())
    """
    assert python(script).stdout == "set()\n"


@pytest.mark.parametrize(
    ("flags", "real", "atol"), [([], np.float64, 1e-12), (["--float32"], np.float32, 4e-6)]
)
def test_vectors_hold_the_same_cases(flags, real, atol, tmp_path):
    names = ["in_out_circ", "out_bounce", "in_expo"]
    assert main(["vectors", *names, "-o", str(tmp_path / "v.json"), *flags]) == 0
    vectors = json.loads((tmp_path / "v.json").read_text())
    for name, cases in zip(names, vectors["easings"], strict=True):
        f, pieces = textbook.curve(name, real), cases["pieces"]
        assert [[p["m"], p["n"]] for p in pieces] == testing.awkward_cuts(name, dtype=real).tolist()
        tried = [(cases["curve"], cases["curve"]["t"])]
        tried += [
            (p, [real(p["m"]) + real(p["n"] - p["m"]) * real(x) for x in vectors["x"]])
            for p in pieces
        ]
        for case, ratios in tried:
            values = np.array([f(t) for t in ratios], np.float64)
            assert (np.abs(values - np.clip(values, case["low"], case["high"])) <= atol).all()
            assert np.median(np.subtract(case["high"], case["low"])) < 0.01
        assert np.median(np.subtract(cases["curve"]["high"], cases["curve"]["low"])) < atol
    cut = vectors["records"]["holds"][1]  # from 9 to 13, in the window from 10 to 14
    assert cut["packed"] == [104 + 512 * 257, 160 + 512 * 320 + 262144, 0.25, 2.75]
    assert cut["wide"] == [-1.5, 8.0625, 2, 12, 2, 2.75, 0.25, 0.75, 0, 1]


def test_the_manuals_first_test_fails_as_shown_and_passes_once_mended(tmp_path):
    page = (ROOT / "docs/testing.md").read_text("utf-8")
    (program, mended), (report,) = (
        re.findall(f"(?s)```{k}\n(.*?)```", page) for k in ("py", "text")
    )

    def run(text):
        (tmp_path / "test_split.py").write_text(text)
        command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    def words(text):
        """Without the last digits, which differ from one libm to the next."""
        return re.sub(r"(\.\d{12})\d+", r"\1", re.sub(r"(?m)^E ", "", text)).split()

    output = run(program)
    assert "1 failed, 1 passed" in output and "curves.py" not in output
    assert " ".join(words(report)) in " ".join(words(output))
    assert "2 passed" in run(f"{program}\n\n{mended}")
