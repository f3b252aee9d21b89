"""The text beside and below a sheet's columns."""

from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints, firsts, merged
from ..charts.chart import Chart
from ..charts.speeds import Speeds
from ..charts.summary import clock
from ..options import SheetOptions
from ..picture.fonts import Fonts
from ..picture.items import RIGHT, Boxes, Text
from ..themes import Theme
from . import wording
from .layout import LYRICS_WIDTH, RIGHT_MARGIN, Layout
from .lyrics import Lyrics
from .margin import TEXT_SIZE, Labels, Margin
from .markers import highlight_captions, marker_captions
from .turned import TurnedLine, set_upward
from .wording import TICKS

_FURTHEST = 2  # lanes from the stage; any further, a label seems to belong to the next column
_TURNED_BASELINES, _LYRICS_SIZE = (17, 32), 14  # pixels at scale 1
_FINEST = 192  # a gap that needs a larger denominator has no label


class _Timed(NamedTuple):
    seconds: Floats
    values: Floats | Ints


def _gaps(chart: Chart) -> _Timed:
    """The rows of notes that a player taps, and the ticks from each to the next."""
    notes = chart.notes
    seconds = notes.seconds[chart.stage.timed(notes)]
    beats = chart.timing.beats([seconds, seconds + chart.stage.time_grain])
    earliest, latest = beats * (TICKS / 4)
    exact, grain = np.diff(earliest), (latest - earliest)[:-1]
    step = TICKS // _FINEST if chart.stage.time_grain else 1
    ticks = step * np.rint(np.minimum(exact, 2 * TICKS) / step).astype(np.int64)
    is_whole = (np.abs(exact - ticks) < 0.01 + 1.5 * grain) & (ticks > 0) & (ticks <= TICKS)
    is_plain = is_whole & (TICKS // np.gcd(ticks, TICKS) <= _FINEST)
    return _Timed(seconds[:-1][is_plain], ticks[is_plain])


def _changes_from(start: float, seconds: Floats, values: Floats) -> _Timed:
    """The value that holds at the start, and then each finite one that differs from the last."""
    first = max(int(seconds.searchsorted(start + 1e-9)) - 1, 0)
    seconds, values = np.append(start, seconds[first + 1 :]), values[first:]
    is_new = (values != np.append(np.nan, values[:-1])) & np.isfinite(values)
    return _Timed(seconds[is_new], values[is_new])


def _speed_changes(speeds: Speeds) -> _Timed:
    """Those of all groups, and the start of each ramp, in order of time."""
    speed_before = np.where(firsts(speeds.group), 1, np.roll(speeds.speed, 1))
    is_labelled = speeds.speed != speed_before
    is_labelled[speeds.ramp_rows()] = True
    changes = np.flatnonzero(is_labelled)
    changes = changes[speeds.seconds[changes].argsort(kind="stable")]
    return _Timed(speeds.seconds[changes], speeds.speed[changes])


def _ramps(speeds: Speeds) -> tuple[Floats, Floats]:
    """The start and end of each stretch of time in which any group's speed ramps."""
    rows = speeds.ramp_rows()
    rows = rows[speeds.seconds[rows].argsort()]
    return merged(speeds.seconds[rows], speeds.seconds[rows + 1])


def _left_margin(chart: Chart, layout: Layout, theme: Theme, fonts: Fonts) -> Margin:
    timing, metre, start = chart.timing, chart.timing.metre, layout.starts[0]
    tempos = _changes_from(start, timing.seconds(timing.change_beats), timing.bpms)
    lengths = metre.lengths
    if chart.stage.time_grain:  # which leaves bars a hair off
        lengths = np.maximum(np.round(16 * lengths), 1) / 16
    metres = _changes_from(start, timing.bar_seconds(metre.change_bars), lengths)
    margin = Margin(layout, fonts, -np.minimum(layout.lanes_left, _FURTHEST), is_left=True)
    margin.add(Labels("bar numbers", layout.bar_times, layout.bars, wording.bar, theme.text, [-1]))
    margin.add(Labels("tempos", *tempos, wording.number, theme.tempo, [-1, -2], has_ticks=True))
    margin.add(Labels("metres", *metres, wording.metre, theme.accent, [-2, -3]))
    margin.add(Labels("gaps", *_gaps(chart), wording.gap, theme.quiet, [0]))
    return margin


def _right_margin(chart: Chart, layout: Layout, options: SheetOptions, fonts: Fonts) -> Margin:
    speeds, theme = _speed_changes(chart.speeds), options.theme
    lanes = chart.lanes + np.minimum(layout.lanes_right, _FURTHEST)
    margin = Margin(layout, fonts, lanes, is_left=False)
    lines = [TurnedLine(x * layout.scales.text, layout.size.height) for x in _TURNED_BASELINES]
    if chart.events:
        margin.add_turned(lines, "markers", marker_captions(chart, options), theme.marker)
    if options.highlight:
        margin.add_turned(
            lines, "highlight labels", highlight_captions(options, layout), theme.text
        )
    margin.add(Labels("speeds", *speeds, wording.speed, theme.speed, [0, -1], has_ticks=True))
    if len(chart.speeds.ramp_rows()):
        margin.underline("speed ramps", *_ramps(chart.speeds), theme.speed)
    return margin


def _captions(chart: Chart, layout: Layout, theme: Theme, fonts: Fonts) -> list[Text]:
    """The time and the combo with which each column starts."""
    scale = layout.scales.text
    face, baseline = fonts.at(TEXT_SIZE * scale), layout.footer + 10 * scale
    clocks = [clock(seconds) for seconds in layout.starts.tolist()]
    counts = chart.combo_at(layout.starts - 1e-6).tolist()
    combos = [f"{count} combo" for count in counts]
    # Under a narrow stage, the two reach into the margin; under the narrowest, they lose the word.
    width = face.width(f"{clocks[-1]}  {combos[-1]}")
    if width > layout.pitch - face.width("  "):
        combos = [str(count) for count in counts]
        width = face.width(f"{clocks[-1]}  {combos[-1]}")
    right = layout.x + max(chart.lanes * layout.view.lane_width, width)
    return [
        Text("clocks", clocks, layout.x, baseline, face, theme.text),
        Text("combos", combos, right, baseline, face, theme.quiet, RIGHT),
    ]


def lyric_labels(
    chart: Chart, layout: Layout, lyrics: Lyrics, theme: Theme, fonts: Fonts
) -> list[Text]:
    """The words, beyond the right margin."""
    scale = layout.scales.text
    edges = layout.lane_x(chart.lanes + layout.lanes_right)
    line = TurnedLine((RIGHT_MARGIN + LYRICS_WIDTH - 5) * scale, layout.size.height)
    at = layout.place(chart.timing.bar_seconds(lyrics.bars))
    words = set_upward([line], at, lyrics.words, fonts.at(_LYRICS_SIZE * scale))
    return [words.as_text("lyrics", edges, theme.text)] if words else []


def labels(chart: Chart, layout: Layout, options: SheetOptions, fonts: Fonts) -> list[Boxes | Text]:
    """Bars, tempo, metre and gaps on the left; markers and speeds on the right; captions below."""
    left = _left_margin(chart, layout, options.theme, fonts)
    right = _right_margin(chart, layout, options, fonts)
    captions = _captions(chart, layout, options.theme, fonts)
    return [*left.ticks, *right.ticks, *left.texts, *right.texts, *captions]
