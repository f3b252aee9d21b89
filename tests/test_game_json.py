"""The game's own chart JSON."""

import base64
import gzip
import json

import pytest
from sekai_files import game_chart, game_note

import holdcurve as hc

NOTES = [
    game_note(4, 4, 8, 8, 12, previous=3, direction=2),
    game_note(1, 0, 6, 0, 2, next_=2, type=1, noteLineType=2),
    game_note(2, 1, 2, 5, 6, previous=1, next_=3, isSkip=True),
    game_note(3, 2, 13, 8, 10, previous=2, next_=4, noteLineType=1),
    game_note(5, 5, 9, next_=6),
    game_note(6, 6, 9, previous=5),
    game_note(7, 7, 3, 3, 6, direction=1),
]
SAMPLE = game_chart(*NOTES, events=[(3, 4, "3/4"), (1, 2, -1)])


def read(*notes, **more):
    return hc.loads(json.dumps(game_chart(*notes, **more)))


def test_notes_slides_and_guides():
    chart = read(*NOTES)
    notes, slides = chart.notes, chart.slides
    assert (notes.kind == ["trace", "tick", "trace", "tap"]).all()
    assert (notes.direction == ["none", "none", "up_right", "up_left"]).all()
    assert (notes.left.tolist(), notes.right.tolist()) == ([0, 2, 8, 3], [2, 4, 12, 6])
    assert notes.critical.tolist() == [True, True, True, False]
    assert (slides.holds.left_ease == ["in_quad", "out_quad"]).all()
    assert (slides.style[1], chart.guides.style, chart.guides.fade2) == ("critical", "green", 0)
    assert (len(chart.singles), chart.warnings) == (1, ())


@pytest.mark.parametrize(
    "wrap", [bytes, gzip.compress, lambda data: base64.b64encode(gzip.compress(data))]
)
def test_the_wrapper_has_a_header_and_may_count_other_ticks(wrap):
    header = {"title": "T", "artist": "A", "author": "D", "playLevel": 31, "ticksPerBeat": 960}
    document = {"chart": game_chart(*NOTES), "musicDifficultyType": "master", **header}
    chart = hc.loads(wrap(json.dumps(document).encode()))
    assert chart.meta == hc.Metadata("T", "A", "D", "Master", "31")
    assert chart.last_note_seconds == 3.5


def test_tempo_speed_and_metre():
    events = [(3, 9, 2), (3, 4, "3/4"), (0, 4, "120"), (1, 2, -1), (2, 0, 0.5)]
    chart = read(game_note(1, 0, 0), events=events)
    assert chart.timing.bar_seconds(range(5)).tolist() == [0, 4, 5.5, 6.5, 7.5]
    assert (chart.speeds.position(3), chart.warnings) == (1, ())


def test_broken_links_get_warnings():
    chart = read(
        *(game_note(1, 0, 1, next_=2), game_note(2, 1, 2, previous=1, next_=99)),
        *(game_note(3, 2, 1), game_note(4, 3, 0, speedRatio=2), game_note(5, 3, 5, previous=98)),
    )
    assert list(map(str, chart.warnings)) == [
        "note 3: a note's own speedRatio is not applied",
        "note 1: a path stops where its next note is missing",
        "note 2: skipped a note of a path that is linked to no path (2 times, first here)",
    ]
    assert (len(chart.slides), len(chart.singles)) == (1, 1)


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (game_chart(game_note(1, 0, 1, next_=2), game_note(2, 1, 2, 0, 2, 1, 2)), "note 1: .*loop"),
        (game_chart(game_note(1, 0, 16)), "note 0: category is 16"),
        (game_chart({"ticks": 0}), r"`laneStart` - at `\$.NoteList\[0\]`"),
        (game_chart(events=[(0, 1, "fast")]), "event 0: the tempo is nan"),
        (game_chart(events=[(3, 1, "4/0")]), "event 0: a bar's length"),
        ({"chart": game_chart(), "ticksPerBeat": 0}, "ticksPerBeat is 0"),
        ({"songs": [game_chart()]}, "not where a chart has it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_say_where(document, words):
    with pytest.raises(hc.ChartError, match=words):
        hc.loads(json.dumps(document))
