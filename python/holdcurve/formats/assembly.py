"""Notes and paths from points and the links between them.

Sonolus levels, editor saves and the game's charts all come down to these two tables.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from .. import limits
from .._arrays import Flags, Floats, Ints
from ..charts.extent import cropped_note, is_cropped
from ..charts.games import SEKAI
from ..charts.notes import Kind, Notes
from ..charts.paths import Paths, Style, share
from ..charts.rows import sort_keys
from ..holds.holds import Holds
from .chains import closes
from .origin import Origin
from .sekai_eases import table_of

NO_NOTE = -1

Pair: TypeAlias = tuple[Floats, Floats]
_Range: TypeAlias = Pair | tuple[float, float]

_NONE = -1
_INSTANT = 1e-6  # seconds. A point that is attached to a shorter curve lies halfway along it.


class Points(NamedTuple):
    """Everything that has a time and lanes: notes, and the unseen joints of paths."""

    origin: Origin
    seconds: Floats
    left: Floats
    right: Floats
    group: Ints
    kind: Ints  # or NO_NOTE. A TAP that belongs to a slide becomes its SLIDE note.
    critical: Flags
    direction: Ints
    fake: Flags
    is_free: Flags  # if so, it belongs to a slide only as its first or last point


class Curves(NamedTuple):
    """An attached point takes its lanes from the curve between two others.

    Any other point has its own row in both `start` and `end`.
    """

    start: Ints
    end: Ints
    ease: Ints  # as sekai_eases numbers them


class Ends(NamedTuple):
    """The segments of paths, path by path, as rows of Points."""

    head: Ints
    tail: Ints
    opens: Flags  # its path


class Links(NamedTuple):
    """Their Ends, and how they are drawn."""

    head: Ints
    tail: Ints
    opens: Flags
    ease: Ints
    style: Ints
    fake: Flags
    fade1: Floats
    fade2: Floats

    def take(self, rows: Ints | Flags) -> "Links":
        """Some of the links."""
        return Links._make(column[rows] for column in self)


class Assembled(NamedTuple):
    """The parts of a Chart, in its order."""

    notes: Notes
    slides: Paths
    guides: Paths


def are_guides(style: Ints) -> Flags:
    """Whether each style is the colour of a guide."""
    return (style >= Style.NEUTRAL.value) & (style <= Style.BLACK.value)


def faded(seconds: Pair, between: Pair, opacities: Pair) -> Pair:
    """The opacity at each link's head and tail, where it runs evenly between two times."""
    start, end = opacities
    head, tail = (share(np.clip(times, *between), *between).clip(0, 1) for times in seconds)
    return start + (end - start) * head, start + (end - start) * tail


def faded_along(points: Points, ends: Ends, opacities: Pair) -> Pair:
    """The same, where those are the times at which each link's whole path starts and ends."""
    head, tail, path = points.seconds[ends.head], points.seconds[ends.tail], ends.opens.cumsum() - 1
    return faded((head, tail), (head[ends.opens][path], tail[closes(ends.opens)][path]), opacities)


def game_links(
    points: Points, ends: Ends, ease: Ints, is_guide: Flags, is_critical: Flags
) -> Links:
    """As the game draws them: guides are green or yellow, and fade out along their length."""
    slide_style = np.where(is_critical, Style.CRITICAL.value, Style.SLIDE.value)
    guide_style = np.where(is_critical, Style.YELLOW.value, Style.GREEN.value)
    style = np.where(is_guide, guide_style, slide_style)
    fades = faded_along(points, ends, (np.ones(len(ease)), np.where(is_guide, 0.0, 1.0)))
    return Links(*ends, ease, style, np.zeros(len(ease), bool), *fades)


def _forward(links: Links, points: Points) -> Links:
    """Without the links that run back in time. A path starts anew after one."""
    is_backward = points.seconds[links.tail] < points.seconds[links.head]
    if not is_backward.any():
        return links
    points.origin[links.head].warn(is_backward, "skipped a segment that ends before it starts")
    return links._replace(opens=links.opens | np.roll(is_backward, 1)).take(~is_backward)


class _Assembler:
    def __init__(self, points: Points, curves: Curves) -> None:
        self._points, self._curves = points, curves
        self._is_attached = curves.start != np.arange(len(curves.start))
        self._ratio = np.zeros(len(curves.start))  # of each attached point, along its curve
        self._left = self._own_lanes(np.minimum(points.left, points.right))
        self._right = self._own_lanes(np.maximum(points.left, points.right))
        if self._is_attached.any():
            self._place_attached(np.flatnonzero(self._is_attached))

    def _own_lanes(self, lanes: Floats) -> Floats:
        """Checked, but for those of attached points, which mean nothing."""
        own = np.where(self._is_attached, 0, lanes)
        return self._points.origin.within("a lane", own, limits.MAX_LANE)

    def _holds(self, start: Ints, end: Ints, ease: Ints, times: _Range, ratios: _Range) -> Holds:
        """Parts of the curves between some points."""
        slot, eases = table_of(ease)
        lanes = self._left[start], self._left[end], self._right[start], self._right[end]
        return Holds._slotted((*times, *lanes, *ratios), (slot, slot), eases)

    def _place_attached(self, rows: Ints) -> None:
        start, end, ease = (column[rows] for column in self._curves)
        if (is_nested := self._is_attached[start] | self._is_attached[end]).any():
            self._points.origin[rows].fail(
                int(is_nested.argmax()),
                "it is attached to a note that is itself attached, which may make a loop",
            )
        seconds = self._points.seconds
        length = seconds[end] - seconds[start]
        is_instant = np.abs(length) < _INSTANT
        elapsed = (seconds[rows] - seconds[start]) / np.where(is_instant, 1, length)
        self._ratio[rows] = ratio = np.where(is_instant, 0.5, elapsed.clip(0, 1))
        edges = self._holds(start, end, ease, times=(0.0, 1.0), ratios=(0.0, 1.0)).edges(ratio)
        self._left[rows], self._right[rows] = edges

    def _whole_curves(self, links: Links) -> tuple[Ints, Ints]:
        """The two points of the curve of which each link is a piece; or else its own two."""
        curves, head, tail = self._curves, links.head, links.tail
        start, end = curves.start[head], curves.end[tail]
        head_agrees = ~self._is_attached[head] | (curves.end[head] == end)
        tail_agrees = ~self._is_attached[tail] | (curves.start[tail] == start)
        is_piece = head_agrees & tail_agrees
        return np.where(is_piece, start, head), np.where(is_piece, end, tail)

    def paths(self, links: Links) -> tuple[Paths, Ints]:
        """The paths, and the point at which each segment's whole curve starts."""
        seconds, group = self._points.seconds, self._points.group
        start, end = self._whole_curves(links)
        ratio1 = np.where(start == links.head, 0, self._ratio[links.head])
        ratio2 = np.where(end == links.tail, 1, self._ratio[links.tail])
        times = seconds[links.head], seconds[links.tail]
        paths = Paths(
            holds=self._holds(start, end, links.ease, times, (ratio1, ratio2)),
            path=links.opens.cumsum() - 1,
            style=links.style,
            group1=group[start],
            group2=group[end],
            fade1=links.fade1,
            fade2=links.fade2,
            anchor1=seconds[start],
            anchor2=seconds[end],
            fake=links.fake,
        )
        return paths, start

    def _segments_under(self, rows: Ints, slides: Paths, curve_starts: Ints) -> Ints:
        """The segment on which each of some attached points rides, if it is that of a slide."""
        if not len(curve_starts):
            return np.full(len(rows), _NONE)
        start, seconds = self._curves.start[rows], self._points.seconds[rows]
        keys = sort_keys(curve_starts, slides.holds.y1)
        order = keys.argsort(kind="stable")
        segment = order[keys[order].searchsorted(sort_keys(start, seconds), "right") - 1]
        is_on = (curve_starts[segment] == start) & (seconds <= slides.holds.y2[segment])
        return np.where(is_on & (seconds >= slides.holds.y1[segment]), segment, _NONE)

    def _slides_of_points(
        self, links: Links, slides: Paths, curve_starts: Ints
    ) -> tuple[Ints, Ints]:
        """The slide that each point belongs to, and the segment that it rides; or _NONE."""
        points, count = self._points, len(self._points.seconds)
        path, segment = np.full(count, _NONE), np.full(count, _NONE)
        if len(riders := np.flatnonzero(self._is_attached)):
            segment[riders] = self._segments_under(riders, slides, curve_starts)
            riders = riders[segment[riders] != _NONE]
            path[riders] = slides.path[segment[riders]]
        path[links.head] = path[links.tail] = slides.path
        path[points.is_free] = _NONE
        is_held = links.style != Style.DAMAGE.value
        for ends, is_end in ((links.tail, closes(links.opens)), (links.head, links.opens)):
            chosen = is_end & is_held
            path[ends[chosen]], segment[ends[chosen]] = slides.path[chosen], _NONE
        return path, segment

    def notes(self, links: Links, slides: Paths, curve_starts: Ints) -> Notes:
        """The points that are seen."""
        points = self._points
        path, segment = self._slides_of_points(links, slides, curve_starts)
        is_slide_note = (points.kind == Kind.TAP.value) & (path != _NONE)
        kind = np.where(is_slide_note, Kind.SLIDE.value, points.kind)
        is_shown = kind != NO_NOTE
        points.origin.warn(
            is_shown & is_cropped(SEKAI, self._left, self._right), cropped_note(SEKAI)
        )
        rows = np.flatnonzero(is_shown)
        # At one moment, the notes of slides lie beneath the others.
        rows = rows[np.lexsort((path[rows] == _NONE, points.seconds[rows]))]
        return Notes(
            seconds=points.seconds[rows],
            left=self._left[rows],
            right=self._right[rows],
            kind=kind[rows],
            critical=points.critical[rows],
            direction=points.direction[rows],
            group=points.group[rows],
            path=path[rows],
            segment=segment[rows],
            fake=points.fake[rows],
            height=np.zeros(len(rows)),
        )


def assemble(points: Points, curves: Curves, links: Links) -> Assembled:
    """A chart's notes, slides and guides."""
    assembler, links = _Assembler(points, curves), _forward(links, points)
    is_guide = are_guides(links.style)
    of_slides = links.take(~is_guide)
    slides, curve_starts = assembler.paths(of_slides)
    guides, _ = assembler.paths(links.take(is_guide))
    return Assembled(assembler.notes(of_slides, slides, curve_starts), slides, guides)
