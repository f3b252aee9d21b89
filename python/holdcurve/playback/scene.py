"""What moves: the notes, bodies and score of a chart at any moment.

A frame is a function of its time alone, never of the frames before it.
"""

import numpy as np

from .._arrays import Flags, Floats, Ints
from ..art.bodies import Stroke, strokes
from ..art.notes import NoteArt, look_of, looks_of
from ..art.text import CENTRE, Labels, typeface
from ..charts.chart import Chart
from ..charts.notes import Kind
from ..charts.paths import Paths, Style
from ..gl.layer import Layer
from ..gl.ribbons import cut, ribbon_layers
from ..gl.stamps import stamp_layer
from ..holds.holds import Holds
from ..themes import Theme
from .camera import Camera
from .stage import progress_bar

_FLASH_SECONDS = 0.22
_HEADS = np.full(len(Style), look_of(Kind.SLIDE))  # the note that rides each style of slide
_HEADS[[Style.CRITICAL, Style.HOLD, Style.AIR_ACTION]] = (
    look_of(Kind.SLIDE, True),
    look_of(Kind.HOLD),
    look_of(Kind.ACTION),
)


class _Scrolling:
    """The scroll positions of some paths' segments."""

    def __init__(self, chart: Chart, paths: Paths, groups: Ints) -> None:
        anchors = np.array([paths.anchor1, paths.anchor2])
        group = np.array([paths.group1, paths.group2])
        self.groups = groups.searchsorted(group)
        self._positions = chart.speeds.position(anchors, group)
        self.seconds = np.array([paths.holds.y1, paths.holds.y2])
        span = anchors[1] - anchors[0]
        self._shares = np.where(
            span > 0, (self.seconds - anchors[0]) / np.where(span > 0, span, 1), [[0], [1]]
        )

    def ahead(self, origins: Floats) -> Floats:
        """How far each head and tail lies ahead, given where each speed group now is."""
        first, second = self._positions - origins[self.groups]
        return first * (1 - self._shares) + second * self._shares


class Scene:
    """A chart prepared for playback."""

    def __init__(self, chart: Chart, camera: Camera, theme: Theme, font: str | None) -> None:
        self._chart, self._camera, self._theme = chart, camera, theme
        notes, every = chart.notes, (chart.slides, chart.guides)
        self._groups = np.unique(
            np.concatenate([notes.group, *(g for p in every for g in (p.group1, p.group2))])
        )
        self._note_groups = self._groups.searchsorted(notes.group)
        self._note_positions = chart.speeds.position(notes.seconds, notes.group)
        self._looks = looks_of(notes)
        self._scrolling = {paths: _Scrolling(chart, paths, self._groups) for paths in every}
        self._strokes = strokes(chart, theme)
        self._art = NoteArt(chart.stage, theme, camera.view, camera.unit)
        self._length = max(chart.time_range()[1], 1e-3)
        self._combo: tuple[int, list[Layer]] = 0, []  # the latest, which most frames repeat
        self._text = min(camera.size) / 11
        self._faces = typeface(font, self._text), typeface(font, 0.3 * self._text)

    def layers(self, now: float) -> list[Layer]:
        """Everything in front of the stage, back to front."""
        speeds, seconds = self._chart.speeds, self._camera.seconds
        origins, shown = speeds.position(now, self._groups), speeds.shows(now, self._groups)
        distances = {paths: s.ahead(origins) / seconds for paths, s in self._scrolling.items()}
        bodies = (self._body(s, now, distances[s.paths], shown) for s in self._strokes)
        of_notes = (self._note_positions - origins[self._note_groups]) / seconds
        return [
            *(layer for body in bodies for layer in body),
            *self._notes(now, of_notes, distances[self._chart.slides], shown),
            self._flashes(now),
            *self._score(now),
        ]

    def _windows(self, rows: Ints, begun: Flags, tail: Floats) -> list[tuple[Ints, float, float]]:
        """Some rows, grouped by the distances between which they show.

        Once a segment has begun, only its tail's side of the judgement line is left.
        """
        near, far = self._camera.near, self._camera.far
        groups = (
            (rows[~begun], near, far),
            (rows[begun & (tail >= 0)], 0.0, far),
            (rows[begun & (tail < 0)], near, 0.0),
        )
        return [group for group in groups if len(group[0])]

    def _body(self, stroke: Stroke, now: float, distances: Floats, shown: Flags) -> list[Layer]:
        camera, scrolling = self._camera, self._scrolling[stroke.paths]
        (start, end), (head, tail) = scrolling.seconds[:, stroke.rows], distances[:, stroke.rows]
        in_view = (np.minimum(head, tail) < camera.far) & (np.maximum(head, tail) > camera.near)
        live = np.flatnonzero(in_view & (end > now) & shown[scrolling.groups[0, stroke.rows]])
        if not len(live):
            return []
        windows = self._windows(live, start[live] <= now, tail[live])
        moved = stroke.holds.replace(y1=head, y2=tail)
        records, counts = cut([(moved._take(rows), low, high) for rows, low, high in windows])
        parts = np.split(records.source, np.cumsum(counts[:-1]))
        index = np.concatenate(
            [rows[part] for (rows, *_), part in zip(windows, parts, strict=True)]
        )
        place = np.repeat([camera.place(low, high) for _, low, high in windows], counts, axis=0)
        order = index.argsort()  # so that overlapping bodies do not swap when one begins
        return ribbon_layers(
            records._replace(data=records.data[order]),
            camera.view,
            **stroke.paint(index[order]),
            place=place[order],
            outline=camera.size[1] / 540 * stroke.outlined,
            rows_per_depth=camera.rows_per_depth,
        )

    def _on_curve(self, segment: Ints, distance: Floats, when: Floats, slides: Floats) -> Floats:
        """(distance, left, right) on some slide segments as drawn, nearest to these distances.

        A segment that zero speed has squashed flat goes by the time `when` instead.
        """
        if not len(segment):
            return np.empty((3, 0))
        holds: Holds = self._chart.slides.holds._take(segment)
        head, tail = slides[:, segment]
        distance = distance.clip(np.minimum(head, tail), np.maximum(head, tail))
        flat = head == tail
        y = np.where(flat, when.clip(holds.y1, holds.y2), distance)
        drawn = holds.replace(y1=np.where(flat, holds.y1, head), y2=np.where(flat, holds.y2, tail))
        return np.array([distance, *drawn.edges(y)])

    def _notes(self, now: float, distances: Floats, slides: Floats, shown: Flags) -> list[Layer]:
        chart, camera, notes = self._chart, self._camera, self._chart.notes
        due = (notes.seconds >= now) & shown[self._note_groups]
        places = np.array([distances, notes.left, notes.right])
        ticks = np.flatnonzero(due & (notes.segment >= 0))
        ends = slides[:, notes.segment[ticks]]
        places[0, ticks] = np.inf
        ticks = ticks[ends.min(axis=0) <= camera.far]
        places[:, ticks] = self._on_curve(
            notes.segment[ticks], distances[ticks], notes.seconds[ticks], slides
        )
        rows = np.flatnonzero(due & (places[0] >= camera.near) & (places[0] <= camera.far))
        rows = rows[(-places[0, rows]).argsort(kind="stable")]  # near notes cover far ones

        holds, groups = chart.slides.holds, self._scrolling[chart.slides].groups
        held = np.flatnonzero((holds.y1 <= now) & (now < holds.y2))
        held = held[shown[groups[0, held]]]
        heads = self._on_curve(held, np.zeros(len(held)), np.full(len(held), now), slides)
        heads[0] = 0
        distance, left, right = np.hstack([heads, places[:, rows]])
        looks = np.append(_HEADS[chart.slides.style[held]], self._looks[rows])
        return self._art.layers(looks, camera.x, left, right, camera.depth(distance))

    def _flashes(self, now: float) -> Layer:
        notes, camera = self._chart.notes, self._camera
        rows = np.arange(*notes.seconds.searchsorted([now - _FLASH_SECONDS, now]))
        rows = rows[notes.kind[rows] != Kind.DAMAGE]
        age = (now - notes.seconds[rows]) / _FLASH_SECONDS
        lanes = notes.left[rows], notes.right[rows]
        return self._art.flashes(self._looks[rows], camera.x, *lanes, camera.depth(0), age)

    def _score(self, now: float) -> list[Layer]:
        combo, done = int(self._chart.combo_at(now)), min(max(now / self._length, 0), 1)
        bar = progress_bar(self._camera, done, self._theme.accent)
        if combo != self._combo[0]:
            self._combo = combo, self._draw_combo(combo)
        return [stamp_layer([bar]), *self._combo[1]]

    def _draw_combo(self, combo: int) -> list[Layer]:
        (width, height), theme = self._camera.size, self._theme
        x, y = 0.875 * width, 0.62 * height
        # The digits that are not chosen keep one atlas for every count.
        count = Labels([str(combo), "0123456789"], x, y, theme.text, CENTRE, np.zeros(1, np.int64))
        word = Labels(["COMBO"], x, y + self._text, theme.quiet, CENTRE)
        return [self._faces[0].layer(count), self._faces[1].layer(word)] if combo else []
