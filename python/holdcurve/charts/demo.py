"""The demo chart: sixteen bars in which every kind of note has a phrase of its own."""

from ..curves.elastic import elastic_period
from ..curves.names import ease
from .builder import ChartBuilder
from .chart import Chart
from .points import Point


def _call_and_response(b: ChartBuilder) -> None:
    """Bars 0 to 3: a 3-3-2 figure, answered by a run of sixteenths and a long slide."""
    for bar, (a, c, e) in enumerate([(0, 3, 6), (9, 6, 3)]):
        at = 4 * bar
        b.tap(at, a, a + 3, critical=True).tap(at + 0.75, c, c + 3).tap(at + 1.5, e, e + 3)
        b.tap(at + 2, 9 - a, 12 - a, direction="up_left" if bar else "up_right")
        b.tap(at + 3, 2, 5).tap(at + 3, 7, 10).tap(at + 3.5, 4, 8)
    b.slide([(8, 0, 3, "in_out_sine"), Point(9), (10, 4, 7, "in_out_sine"), Point(11), (12, 0, 3)])
    for beat in (8, 8.75, 9.5, 10.5, 11, 11.5):
        b.tap(beat, 9, 12)
    for step in range(8):
        left = (9 - step // 2, 6 - step // 2)[step % 2]
        b.tap(12 + step / 4, left, left + 3)
    b.slide([(14, 4, 8, "in_cubic"), Point(15.5, 0, 12, direction="up")], "critical")


def _traces(b: ChartBuilder) -> None:
    """Bars 4 to 7: traces follow a guide, then two slides cross between damage notes."""
    swing = ease("in_out_sine")
    for at, start, end, color in ((16, 0, 9, "green"), (20, 9, 0, "yellow")):
        b.guide([(at, start, start + 3, swing), (at + 3.5, end, end + 3)], color, "in")
        b.tap(at, end, end + 3).tap(at + 3, start, start + 3, critical=color == "yellow")
        for step in range(8):
            left = start + (end - start) * swing(step / 7)
            flick = "up" if step == 7 else "none"
            b.tap(at + step / 2, left, left + 3, "trace", critical=at == 20, direction=flick)
    for near, far, away in ((1, 8, "up_left"), (8, 1, "up_right")):
        last = Point(30, near, near + 3, direction=away)
        b.slide([(24, near, near + 3, swing), (27, far, far + 3, "in_out_back"), last])
    for beat in (24.5, 27, 29.75):
        b.tap(beat, 5, 7, "damage")
    b.tap(31, 0, 4).tap(31, 8, 12).tap(31.5, 3, 9)


def _springs(b: ChartBuilder) -> None:
    """Bars 8 to 11: elastic and bounce, with the other hand keeping time."""
    b.slide([(32, 9, 12, ease("cocos.elastic_out", period=elastic_period(8))), (36, 3, 6)])
    b.slide([(36, 0, 3, "out_bounce"), Point(38), (40, 6, 9)], "critical")
    for beat in (33, 33.75, 34.5, 35.5, 36.5, 37, 38, 38.75, 39.5):
        b.tap(beat, 9, 12)
    spring = ease("cocos.elastic_in_out", period=elastic_period(5))
    for start, end, away in ((4, 1, "up_left"), (6, 9, "up_right")):
        last = Point(46, end, end + 2, direction=away)
        b.slide([(40.5, start, start + 2, spring), Point(42), Point(44.5), last])
    b.speed(46, 0.5).speed(48, 1)
    for step in range(3):
        b.tap(47 + step / 3, 4 - 2 * step, 8 + 2 * step, "trace")


def _finale(b: ChartBuilder) -> None:
    """Bars 12 to 15: the opening figure in both hands, a wind-up, and a last chord."""
    for at in (48, 52):
        for offset, left in ((0, 0), (0.75, 1), (1.5, 2)):
            b.tap(at + offset, left, left + 3, critical=not offset)
            b.tap(at + offset, 9 - left, 12 - left, critical=not offset)
        for near, far in ((3, 0), (6, 9)):
            last = Point(at + 3.5, far, far + 3, note="trace")
            b.slide([(at + 2, near, near + 3, "out_expo" if at == 48 else "out_circ"), last])
    b.guide([(56, 0, 12, "out_quad"), (61, 5, 7)], "purple", "in")
    wind_up = ease("cocos.elastic_in", period=elastic_period(12))
    b.slide([(56, 4, 7, wind_up), Point(58), Point(61, 8, 11, direction="up_right")], "critical")
    b.tap(62, 0, 12, critical=True, direction="up")


def demo_chart() -> Chart:
    """A short chart that shows every SEKAI note, and some elastic holds.

    >>> hc.demo_chart().meta.title
    'ばねのうた (Spring Song)'
    """
    builder = ChartBuilder(
        150, title="ばねのうた (Spring Song)", artist="holdcurve", difficulty="Expert", level="24"
    )
    for phrase in (_call_and_response, _traces, _springs, _finale):
        phrase(builder)
    return builder.build()
