"""The shader against C, and pictures against true area coverage."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
import pytest

import holdcurve as hc
from holdcurve.gl.precision import come_from_afar
from holdcurve.picture.view import View

import reference
from support import difference, hold, python

W = 560
LANES = (-1, 13)  # 40 px each


def draw(holds, height=256, color=(1, 1, 1, 1), y=(0, 1), **more):
    with hc.Renderer(W, height) as r:
        r.draw(holds, x=LANES, y=y, color=color, **more)
        return r.read()


def true_coverage(holds, height, samples=64):
    """Integrates the float64 edges, which test_holds.py checks, over many lines in each row."""
    y = (np.arange(height * samples) + 0.5) / (height * samples)
    columns = np.arange(W, dtype=np.float32)
    left, right = (np.float32((e - LANES[0]) * 40)[:, None] - columns for e in holds.edges(y))
    covered = np.nan_to_num(np.abs(right.clip(0, 1) - left.clip(0, 1)))
    return 255 * covered.reshape(height, samples, W).mean(axis=1)[::-1]


@pytest.fixture
def own_context():
    settings = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    ctx = moderngl.create_context(standalone=True, **settings if sys.platform == "linux" else {})
    yield ctx
    ctx.__exit__(None, None, None)
    ctx.release()


def in_glsl(context, eases, t):
    """Each easing, with the values that the exported shader gives."""
    main = "uniform int slot; in float t; out float y; void main() { y = hc_ease(slot, t); }"
    program = context.program(f"#version 330\n{hc.glsl(eases)}\n{main}", varyings=["y"])
    result = context.buffer(reserve=t.nbytes)
    array = context.vertex_array(program, context.buffer(t), "t")
    context.simple_framebuffer((1, 1)).use()
    for slot, e in enumerate(eases):
        program["slot"] = slot
        array.transform(result, moderngl.POINTS)
        yield e, np.frombuffer(result.read(), np.float32)


CURVES = [(name, {}) for name in hc.ease_names()]
CURVES += [(name, p) for name, p in reference.VARIANTS if not 0 < p.get("period", 1) < 0.1]


@pytest.mark.parametrize("first", range(0, len(CURVES), 32))
def test_the_shader_agrees_with_c(own_context, first):
    some = CURVES[first : first + 32]
    eases = [hc.ease(name, **parameters) for name, parameters in some]
    eases += [e.sub(0.4, 0.1).mirrored() for e in eases]
    t = np.linspace(0.0011, 0.9991, 2000, dtype=np.float32)
    for slot, (e, values) in enumerate(in_glsl(own_context, eases, t)):
        error = np.abs(values - e(t.astype(float)))
        name, parameters = some[slot % len(some)]
        for tangent in reference.vertical_tangents(name, **parameters):
            error[np.abs(t - tangent) < 1e-3] = 0
        assert error.max() <= 1e-5, e


@pytest.mark.tools
@pytest.mark.parametrize("version", ["330 core", "300 es"])
@pytest.mark.parametrize(
    "eases", [[], ["linear"], [*hc.ease_names()[:45], "ease", "cocos.rate_out"]]
)
def test_the_exported_shader_is_valid(version, eases):
    main = "in vec4 r; out vec4 c; void main() { c = vec4(hc_edges(r, 0.5), 0.0, 1.0); }"
    source = f"#version {version}\n{hc.glsl(eases, grid=(0, 1e-5))}\n{main}"
    for stage in ("frag", "vert"):
        command = ["glslangValidator", "--stdin", "-S", stage]
        run = subprocess.run(command, input=source, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout


SMOOTH = [
    n
    for n in hc.ease_names()[:41]
    if n.endswith(("linear", "sine", "quad", "cubic", "quart", "quint", "back"))
]


@pytest.mark.parametrize("name", SMOOTH)
def test_coverage_is_the_true_area(name):
    holds = hold(name, left1=-0.5, left2=12, right1=0.25, right2=12.75)  # 500 px
    assert np.abs(draw(holds)[..., 3] - true_coverage(holds, 256)).max() <= 2


@pytest.mark.parametrize("name", ["cocos.elastic_in", "cocos.elastic_out", "cocos.elastic_in_out"])
def test_coverage_of_elastic(name):
    holds = hold(name, left1=-0.5, left2=12, right1=0.25, right2=12.75)
    assert np.abs(draw(holds, 1000)[..., 3] - true_coverage(holds, 1000, 32))[1:-1].max() <= 4


@pytest.mark.parametrize(
    "holds",
    [
        hold("in_out_sine", left1=0, left2=12, right1=12, right2=0.0625),
        hold("in_quad", right_ease="out_sine", left2=11, right1=1, right2=10),
        hold("out_cubic", y1=1.3, y2=-0.4, left1=0.123, ratio1=0.1),
    ],
    ids=["crossing", "two easings", "reversed and off the grid"],
)
def test_coverage_of_awkward_holds(holds):
    assert np.abs(draw(holds)[..., 3] - true_coverage(holds, 256)).max() <= 2


@pytest.mark.parametrize(("name", "parameters"), CURVES[:41] + CURVES[-36:], ids=str)
def test_every_easing_draws_all_of_its_body(name, parameters):
    """Strips that bound a curve too tightly would cut pieces off it."""
    holds = hold(hc.ease(name, **parameters), left1=3, left2=7, right1=5, right2=9.5)
    error = np.abs(draw(holds, 400)[..., 3] - true_coverage(holds, 400, 16))
    singular = [0, 199, 200, 399]  # the rows of vertical tangents and jumps
    if "bounce" in name:
        corners = np.concatenate([hc.ease(name).solve(y) for y in (0, 0.5, 1)])
        singular += (399 - 400 * corners[corners < 1] // 1).astype(int).tolist()
    assert np.delete(error, singular, axis=0).max() <= 24


@pytest.mark.parametrize("rows", [1, 1.3, 2, 2.7, 5])
def test_a_nearly_flat_hold_has_no_holes(rows):
    holds = hold("in_out_sine", y1=10.4 / 32, y2=(10.4 + rows) / 32, left2=10, right1=2)
    lit = np.flatnonzero(draw(holds, 32)[..., 3].any(axis=0))
    assert len(lit) == lit[-1] - lit[0] + 1 > 300


@pytest.mark.parametrize("name", ["in_out_sine", "cocos.elastic_out", "out_bounce"])
def test_a_cut_leaves_no_line(name):
    whole, color = hold(name, y1=-0.2, y2=0.93), (1, 0.6, 0.2, 0.5)
    with hc.Renderer(W, 256) as r:

        def picture(*pieces):
            r.clear((0.1, 0.1, 0.3))
            for piece in pieces:
                r.draw(piece, x=LANES, y=(0, 1), color=color)
            return r.read()

        uncut = picture(whole)
        for row in (77, 77.5, 77.5 + 1e-5, 77.5 - 1e-5, 0.3, 0.5, 237.9, 131.27):
            assert difference(picture(*whole.split(row / 256)), uncut) <= 1
        head, rest = whole.split(77.499 / 256)
        assert difference(picture(head, *rest.split(77.501 / 256)), uncut) <= 1


def test_packed_and_wide_records_draw_alike():
    rng = np.random.default_rng(3)
    y1, lanes = rng.uniform(-1, 1, 12), np.arange(12)
    shapes = {"left1": lanes, "left2": lanes + 0.5, "right1": lanes + 0.25, "right2": lanes + 0.875}
    holds = hold(hc.ease_names()[1:13], y1=y1, y2=y1 + rng.uniform(0.1, 2, 12), **shapes)
    nudged = holds.replace(left1=holds.left1 + 1e-9)
    with pytest.raises(ValueError, match="off the lane grid"):
        nudged.pack(0, 1)
    assert difference(draw(holds.pack(0, 1))[..., 3], draw(nudged)[..., 3]) <= 1


def test_a_joint_on_a_pixel_centre_is_drawn_once():
    joints = (np.arange(0, 300, 7) + 0.5) / 300
    chain = hold(y1=joints[:-1], y2=joints[1:], left2=0, right2=3)
    for holds in (chain, chain.replace(left1=1e-9)):
        column = draw(holds, 300, (1, 1, 1, 0.4))[:, 100, 3]
        assert set(column[8:-2].tolist()) == {102}


def test_colours_order_fade_and_more_easings_than_slots():
    eases = [hc.ease("in_back", overshoot=i / 1000) for i in range(300)]
    colors = np.tile([[1.0, 0, 0, 1], [0, 0, 1, 1]], (150, 1))
    assert draw(hold(eases), color=colors)[-1, 100].tolist() == [0, 0, 255, 255]
    some = hold(y1=[5, 0], y2=[6, 1])
    assert draw(some.pack(0, 1), color=colors[:2])[-1, 100].tolist() == [0, 0, 255, 255]
    faded = draw(hold(left2=0, right2=3), fade=(1, 0))[:, 100, 3]
    assert np.abs(faded - 255 * (np.arange(256) + 0.5) / 256).max() <= 0.6
    assert difference(draw(hold(), color=(0.2, 0.6, 1, 0.5))[-1, 100], [51, 153, 255, 128]) <= 1


def test_renderers_and_the_callers_context_leave_each_other_alone(own_context):
    target = own_context.simple_framebuffer((W + 20, 300))
    target.use()
    with hc.Renderer(4, 4) as a, hc.Renderer(8, 2) as b, hc.Renderer(ctx=own_context) as guest:
        a.clear((1, 0, 0))
        b.clear((0, 1, 0))
        target.clear(0, 0, 0, 0)
        own_context.viewport = 20, 10, W, 256
        guest.draw(hold("in_sine"), x=LANES, y=(0, 1))
        assert (a.read() == [255, 0, 0, 255]).all()
        assert (b.read() == [0, 255, 0, 255]).all()
        assert difference(guest.read()[..., 3], draw(hold("in_sine"))[..., 3]) <= 1
        assert own_context.error == "GL_NO_ERROR"


def test_eight_threads_at_once():
    holds = [hold(name) for name in hc.ease_names()[1:9]]
    expected = [draw(h) for h in holds]
    with ThreadPoolExecutor(8) as pool:
        assert all(map(np.array_equal, pool.map(draw, holds * 4), expected * 4))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hc.Renderer(0, 5), "must be positive"),
        (lambda: hc.Renderer(10**6, 5), "past this OpenGL's limit"),
        (lambda: draw(hold(), y=(1, 1)), "the window is empty"),
        (lambda: draw(hold().pack(0, 2)), "packed for y="),
        (lambda: draw(hold(), color=(255, 0, 0)), r"color must lie in \[0, 1\]"),
        (lambda: draw(hold(), color=np.ones((3, 4))), "needs one for each hold"),
        (lambda: draw([]), "takes a Holds or a Packed"),
    ],
)
def test_errors_name_their_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.linux
def test_without_gl_the_error_says_what_to_install():
    run = python("import holdcurve as hc; hc.Renderer(4, 4)", GLCONTEXT_LINUX_LIBEGL="libnone.so")
    assert "GLError" in run.stderr
    assert "apt-get install libegl1" in run.stderr


@pytest.mark.posix
def test_a_fork_after_rendering_fails_at_once_with_the_cure():
    script = """
        import os, holdcurve as hc
        hc.Renderer(4, 4).read()
        if os.fork() == 0:
            try:
                hc.render_sheet(hc.demo_chart())
            except hc.GLError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
        print(hc.Renderer(4, 4).read().shape)
    """
    output = python(script).stdout
    assert "'spawn'" in output
    assert "(4, 4, 4)" in output


RESCALED = [
    hc.ease("out_quint").sub(0.95, 1),
    hc.ease("out_quint").sub(0.999, 0.99),
    hc.ease("in_out_cubic").sub(0.7, 0.7 + 1e-7),
    hc.ease("in_out_sine").sub(0.999, 1),
    hc.ease("in_quart").sub(0, 0.01).mirrored(),
    hc.ease("in_circ").sub(0, 0.001),
    hc.ease("in_quad").sub(0, 1e-32),
    hc.ease("in_quad").sub(0, 0.1),
    hc.ease("out_quad").sub(0.5, 1),
]


@pytest.mark.parametrize("piece", RESCALED, ids=str)
def test_any_rescaled_piece_has_the_coverage_of_a_whole_curve(piece):
    holds = hold(piece.normalized(), left1=-0.5, left2=12, right1=0.25, right2=12.75)
    for form in (holds, holds.pack(0, 1)):
        assert np.abs(draw(form)[..., 3] - true_coverage(holds, 256)).max() <= 2


def test_the_slow_way_keeps_colours_order_fade_and_cuts(monkeypatch):
    names = ["cocos.elastic_out", "in_out_sine", "linear"]
    holds = hold(names, y1=[-0.3, 0.9, 5], y2=[0.8, 0.1, 6], left2=[8, 3.3, 1], right1=[3, 9, 2])
    style = {
        "color": [(1, 0, 0, 1), (0, 1, 0, 0.5), (0, 0, 1, 1)],
        "fade": [(1, 0.5), (0.2, 1), (1, 1)],
    }

    def pictures():
        with hc.Renderer(W, 1000) as r:
            r.clear((0, 0, 0))
            r.draw(holds, x=LANES, y=(0, 1), **style)
            return (
                r.read(),
                hc.render_frame(hc.demo_chart(), 8.2),
                hc.render_sheet(hc.demo_chart(), bars=(4, 6)),
            )

    fast = pictures()
    for module in ("ribbons", "renderer"):
        monkeypatch.setattr(f"holdcurve.gl.{module}.are_exact", lambda eases: False)
        monkeypatch.setattr(
            f"holdcurve.gl.{module}.have_coarse_easings",
            lambda holds: np.arange(len(holds)) % 3 != 1,
        )
    monkeypatch.setattr("holdcurve.gl.slices._SLICES_AT_A_TIME", 500)
    assert [difference(a, b) <= 4 for a, b in zip(pictures(), fast, strict=True)] == [True] * 3


@pytest.mark.parametrize("origin", [1e4, 1e8, -1e12])
def test_a_view_far_from_the_origin(origin):
    near = hold("in_out_sine")
    far = near.replace(
        **{c: getattr(near, c) + origin for c in ("left1", "left2", "right1", "right2")}
    )
    with hc.Renderer(W, 256) as r:
        r.draw(far, x=np.add(LANES, origin), y=(0, 1))
        assert np.abs(r.read()[..., 3] - true_coverage(near, 256)).max() <= 2


def test_only_the_holds_that_need_it_go_the_slow_way():
    holds = hold(left1=[0, 1e6, -1e6], left2=[8, 1e6, 1e6], right1=[3, 1e6, 9], right2=[9, 1e6, 9])
    assert come_from_afar(holds, View(LANES[0], 40), W).tolist() == [False, False, True]


def test_a_view_zoomed_in_a_million_times():
    whole = hold("linear", left1=0, left2=14, right1=1, right2=15)
    with hc.Renderer(W, 256) as r:
        r.draw(whole, x=(7, 7 + 14e-6), y=(0.5, 0.5 + 1e-6))
        alike = hold("linear", left1=-1, left2=13, right1=99, right2=99)
        assert np.abs(r.read()[..., 3] - true_coverage(alike, 256)).max() <= 2


def test_exported_glsl_is_exact_for_a_rescaled_piece_or_refuses_it(own_context):
    rng, accepted = np.random.default_rng(1), []
    pieces = RESCALED + [
        hc.ease(name).sub(start, start + (1 - start) * 10 ** rng.uniform(-3, 0))
        for name in [*SMOOTH, "in_expo", "out_elastic", "ease"]
        for start in (0, *rng.uniform(0, 1, 4))
    ]
    for piece in pieces:
        try:
            hc.glsl(piece.normalized())
            accepted.append(piece.normalized())
        except ValueError as error:
            assert "normalize" in str(error)
    assert {piece.normalized() for piece in RESCALED[-2:]} < set(accepted) and len(accepted) > 40
    t = np.linspace(0.0011, 0.9991, 2000, dtype=np.float32)
    for first in range(0, len(accepted), 64):
        for e, values in in_glsl(own_context, accepted[first : first + 64], t):
            assert np.abs(values - e(t.astype(float))).max() <= 1e-5, e


def test_exported_glsl_takes_only_its_own_names():
    source = re.sub("//.*", "", hc.glsl([*hc.ease_names()[:45], "ease", "cocos.rate_out"]))
    macros = re.findall(r"#\s*(?:define|undef)\s+(\w+)", source)
    declared = re.findall(r"(?m)^(?:HC_FN |const )?(?!precision)\w+ (\w+)\s*[({=]", source)
    assert len(declared) > 30
    assert [name for name in macros + declared if not name.startswith(("hc_", "Hc", "HC_"))] == []
