"""Every version of MikuMikuWorld's saves, from a writer of the tests' own."""

import contextlib
import struct

import numpy as np
import pytest
from sekai_files import SAVE_VERSIONS, Save

import holdcurve as hc

CRITICAL, TRACE, FAKE, ATTACHED, HIDDEN = 1, 2, 4, 8, 16

every_version = pytest.mark.parametrize("version", SAVE_VERSIONS, ids=str)


def sample(version):
    save = Save(version)
    steps = [save.step(3, 8, 2, HIDDEN, ease=2), save.step(2, 5, 5, ATTACHED), save.step(4, 4, 2)]
    holds = [save.hold((1, 0, 2, CRITICAL), steps, (5, 6, 3, 0, 2), ease=1)]
    if save.v >= 4:
        steps = [save.step(7, 9, 1, ATTACHED)]
        holds += [save.hold((6, 0, 2, CRITICAL), steps, (10, 4, 2), guide=1, fade=2, color=5)]
        holds += [save.hold((0, 0, 1, HIDDEN), [], (1, 0, 1, HIDDEN))]
    return save.file(
        taps=[save.note(10, -1, 3, CRITICAL | TRACE, flick=3, layer=1), save.note(0, 4, 4)],
        holds=holds,
        damages=[save.note(0.5, 9, 3, type_=2)],
        speeds=[save.speed(2, 0.5, layer=1)],
    )


@every_version
def test_the_same_chart_in_each_version(version):
    (v, c, _), chart = version, hc.loads(sample(version))
    meta, notes = chart.meta, chart.notes[chart.notes.kind != "damage"]
    assert (meta.title, meta.designer, meta.artist) == ("題", "Designer", "Artist")
    assert (meta.audio_offset, meta.jacket, chart.warnings) == (-0.25, "art.png" * (v >= 2), ())
    assert chart.timing.bar_seconds([1, 2, 3]).tolist() == [4, 7.5, 9.5]
    assert chart.events == ((2, "skill"), (3, "fever_start")) * (v >= 2)

    assert notes.seconds.tolist() == [0, 1, 2, 4, 5, 9]
    assert (notes.left.tolist(), notes.right.tolist()) == ([4, 0, 2, 4, 6, -1], [8, 2, 4, 6, 9, 2])
    assert (notes.kind == ["tap", "slide", "tick", "tick", "slide", "trace"]).all()
    assert (notes.direction[4:] == ["up_left", "up_right"]).all()
    assert (notes.critical[5], notes.group[5]) == (True, c >= 4)
    assert len(chart.notes) - len(notes) == (c >= 1)
    assert chart.speeds.position(4, int(c >= 4)) == (3 if v >= 3 else 4)

    assert (chart.slides.holds.left_ease[:3] == ["in_quad", "out_quad", "linear"]).all()
    assert (chart.slides.style[0], len(chart.slides)) == ("critical", 1 + (v >= 4))
    if v >= 4:
        guides = chart.guides
        assert (guides.holds.y2, guides.style) == (9, "purple" if c >= 3 else "yellow")
        assert (guides.fade1, guides.fade2) == ((0, 1) if c >= 2 else (1, 0))


@every_version
def test_no_cut_and_no_wrong_count_passes_in_silence(version):
    data = sample(version)
    for size in range(8, len(data)):
        with pytest.raises(hc.ChartError, match=r"byte \d+.*cut short"):
            hc.loads(data[:size])
    taps = data.index(struct.pack("<i", 4800)) - 4
    for count in (-1, 1, 4, 2**31 - 1):
        with contextlib.suppress(hc.ChartError):
            assert hc.loads(data[:taps] + struct.pack("<i", count) + data[taps + 4 :]).warnings


@pytest.mark.parametrize("version", [(2, 0, 0), (4, 3, 0), (4, 6, 2), (4, 6, 4)], ids=str)
def test_any_corrupt_word_gives_a_chart_or_a_chart_error(version):
    data, refused = sample(version), 0
    for place in range(7, len(data) - 4, 2):
        for word in (b"\xff\xff\xff\x7f", b"\x01\x00\x80\xff"):
            try:
                assert np.isfinite(
                    hc.loads(data[:place] + word + data[place + 4 :]).notes.left
                ).all()
            except hc.ChartError:
                refused += 1
    assert refused > len(data) / 3


@pytest.mark.parametrize("version", SAVE_VERSIONS[-3:], ids=str)
def test_fakes_downward_flicks_and_ramps(version):
    save = Save(version)
    chart = hc.loads(
        save.file(
            taps=[save.note(0, 0.5, 1.25, FAKE), save.note(1, 0, 2, flick=5)],
            holds=[save.hold((2, 0, 2), [], (4, 0, 2, FAKE), fake=1)],
            speeds=[save.speed(2, 3, skip=1.5, hides=1), save.speed(0, 1, ease=1)],
        )
    )
    assert (chart.notes.right[0], chart.notes.direction[1]) == (1.75, "down_left")
    assert chart.judgements().seconds.tolist() == [1, 2]
    assert chart.speeds.position([1, 3]).tolist() == [1.5, 8.5]
    assert chart.speeds.shown.tolist() == [True, False]


def test_separators_cut_a_hold_into_slides_and_guides():
    save = Save((4, 6, 4))
    steps = [
        save.step(1, 0, 0, ATTACHED, alpha=0.5),
        save.step(2, 8, 2, alpha=0.25),
        save.step(3, 0, 2),
    ]
    separators = [(1, 4, 6), (2, 1, 0)]
    hold = save.hold((0, 0, 2), steps, (4, 0, 2), ease=1, fade=3, separators=separators)
    chart = hc.loads(save.file(holds=[hold]))
    slides, guides = chart.slides, chart.guides
    assert (slides.path.tolist(), slides.holds.ratio2.tolist()) == ([0, 1, 1], [0.5, 1, 1])
    assert (slides.style == ["slide", "critical", "critical"]).all()
    assert (guides.style, guides.holds.ratio1, guides.fade1, guides.fade2) == (
        "cyan",
        0.5,
        0.5,
        0.25,
    )
    assert guides.holds.edges(1.5)[0] == 8 * 0.75**2


def test_blank_separators_on_every_step_say_nothing():
    save = Save((4, 6, 3))
    steps = [save.step(beat, 0, 2, HIDDEN) for beat in (1, 2)]
    hold = save.hold((0, 0, 2), steps, (3, 0, 2), guide=1, separators=[(1, 0, 2), (2, 0, 2)])
    chart = hc.loads(save.file(holds=[hold]))
    assert (len(chart.guides), len(chart.slides), len(chart.notes)) == (1, 0, 0)


def test_a_jacket_is_sought_beside_the_save():
    for jacket in ("C:\\Users\\someone\\art.png", "/home/someone/art.png"):
        assert hc.loads(Save((4, 0, 0)).file(jacket=jacket)).meta.jacket == "art.png"


def test_what_is_skipped_gets_a_warning():
    save = Save((4, 6, 4))
    hold = save.hold((1, 0, 2), [save.step(5, 0, 2)], (2, 0, 2))
    chart = hc.loads(save.file([save.note(0, 0, 1, layer=2)], [hold], note_speed=9.0))
    assert [warning.text.split(": ")[1] for warning in chart.warnings] == [
        "a layer's own note speed is not applied",
        "a speed group is used but never defined, so it scrolls at speed 1",
        "skipped a tick that lies outside its slide",
    ]
    assert chart.notes.seconds.tolist() == [0, 1, 2]


OLD, NEW = Save((4, 6, 0)), Save((4, 6, 4))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (Save((5, 0, 0)).file(), "MMWS version 5; the newest that can be read is 4"),
        (Save((4, 7, 0)).file(), "CCMMWS version 7"),
        (Save((4, 6, 5)).file(), "UCMMWS version 5"),
        (b"MCHMMWS\0\1\0\0\0", "MCHMMWS saves cannot be read"),
        (OLD.file([OLD.note(0, 0, 1) + bytes(4)]), "in the taps: .*September 2025"),
        (OLD.file([OLD.note(0, np.nan, 1)]), r"byte \d+: a lane is nan"),
        (OLD.file([OLD.note(0, 0, 1, flick=7)]), r"byte \d+: a flick is 7"),
        (OLD.file().replace("題".encode(), b"\xff\xff\xff"), "byte 39, in the metadata: .*UTF-8"),
        (
            NEW.file(holds=[NEW.hold((0, 0, 1), [], (1, 0, 1), separators=[(2, 4, 0)])]),
            "point is 2",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, words):
    with pytest.raises(hc.ChartError, match=words):
        hc.loads(data)
