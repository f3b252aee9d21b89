"""The stages that are known by name."""

from types import MappingProxyType

from ..themes import BodyColor, NoteColors, Theme
from .arcaea import Arcaea
from .notes import Direction, Kind, Look
from .paths import Style
from .stage import Stage, Stroke


class Sekai(Stage):
    """Project SEKAI."""

    lanes = 12
    difficulties = ("Easy", "Normal", "Hard", "Expert", "Master")
    legend = MappingProxyType(
        {
            "Tap": Look(Kind.TAP),
            "Critical": Look(Kind.TAP, critical=True),
            "Flick": Look(Kind.TAP, direction=Direction.UP),
            "Slide": Look(Kind.SLIDE),
            "Tick": Look(Kind.TICK),
            "Trace": Look(Kind.TRACE),
            "Damage": Look(Kind.DAMAGE),
        }
    )


class Chunithm(Stage):
    """Chunithm, and its simulator Seaurchin."""

    lanes = 16
    difficulties = ("Basic", "Advanced", "Expert", "Master", "World's End")
    legend = MappingProxyType(
        {
            "Tap": Look(Kind.TAP),
            "ExTap": Look(Kind.TAP, critical=True),
            "Flick": Look(Kind.SWIPE),
            "Hold": Look(Kind.HOLD),
            "Slide": Look(Kind.SLIDE),
            "Air": Look(Kind.AIR, direction=Direction.UP),
            "Down": Look(Kind.AIR, direction=Direction.DOWN),
            "Action": Look(Kind.ACTION),
            "Damage": Look(Kind.DAMAGE),
        }
    )

    def plain_colors(self, kind: Kind, theme: Theme) -> NoteColors:
        """Taps are red, and the notes of slides blue."""
        if kind == Kind.TAP:
            return theme.chunithm_tap
        if kind in (Kind.SLIDE, Kind.TICK, Kind.TRACE):
            return theme.chunithm_slide
        return super().plain_colors(kind, theme)

    def strokes(self, style: Style, theme: Theme) -> list[Stroke]:
        """A slide is blue, with a solid line along its middle."""
        if style != Style.SLIDE:
            return super().strokes(style, theme)
        body = theme.chunithm_slide_body
        return [Stroke(body), Stroke(BodyColor(body.color, 1), theme.centre_line_width)]


SEKAI, CHUNITHM, ARCAEA = Sekai("sekai"), Chunithm("chunithm"), Arcaea("arcaea")
STAGES: dict[str, Stage] = {str(stage): stage for stage in (SEKAI, CHUNITHM, ARCAEA)}


def as_stage(stage: Stage | str) -> Stage:
    """A Stage, from itself or its name."""
    if isinstance(stage, Stage):
        return stage
    if stage not in STAGES:
        raise ValueError(f"stage must be one of {', '.join(STAGES)}; not {stage!r}")
    return STAGES[stage]
