"""What a SUS file says of its song: `#TITLE` and the like."""

import re

from .. import limits
from ..charts.metadata import Metadata
from ..charts.problems import ChartError, Warnings
from ..charts.speeds import BaseTempo
from ..charts.stage import Stage
from ..charts.timing import Timing
from .sus_values import SMALLEST, number, unquoted

TEXTS = {
    *("title", "subtitle", "artist", "genre", "designer", "songid", "difficulty", "playlevel"),
    *("wave", "jacket", "background", "movie", "movieoffset", "basebpm", "copyright"),
}

_WORLDS_END = re.compile(r"(\d)\s*[:：](.*)", re.DOTALL)  # its stars, and the word for its trick


class Header:
    """The latest value of each of TEXTS, and of `#WAVEOFFSET`."""

    def __init__(self) -> None:
        self.audio_offset = 0.0
        self._texts: dict[str, str] = {}
        self._text_lines: dict[str, int] = {}

    def keep(self, name: str, value: str, line: int) -> str:
        """Keep what follows one of TEXTS, and return the text in it."""
        if name in ("difficulty", "playlevel"):  # no comment can be a part of these
            value = value.partition("//")[0]
        self._texts[name], self._text_lines[name] = unquoted(value), line
        return self._texts[name]

    @property
    def is_worlds_end(self) -> bool:
        """Whether the difficulty is written as only Chunithm's hardest is."""
        return bool(_WORLDS_END.match(self._texts.get("difficulty", "")))

    def _difficulty(self, stage: Stage) -> str:
        text = self._texts.get("difficulty", "")
        if worlds_end := _WORLDS_END.match(text):
            stars, trick = "★" * int(worlds_end[1]), worlds_end[2].strip()
            return " ".join(filter(None, ("World's End", trick, stars)))
        if text == "0" and self._texts.get("playlevel") == "":
            return ""  # what editors write when nothing was chosen
        return stage.difficulty_name(text)

    def metadata(self, stage: Stage) -> Metadata:
        """The header. The stage decides what a numbered difficulty is called."""
        other = {name: text for name, text in self._texts.items() if name != "difficulty"}
        return Metadata(
            title=other.pop("title", ""),
            artist=other.pop("artist", ""),
            designer=other.pop("designer", ""),
            difficulty=self._difficulty(stage),
            level=other.pop("playlevel", ""),
            jacket=other.pop("jacket", ""),
            audio_offset=self.audio_offset,
            other=other,
            jacket_line=self._text_lines.get("jacket"),
        )

    def base_tempo(self, timing: Timing, warnings: Warnings) -> BaseTempo | None:
        """That of `#BASEBPM`, if there is one."""
        if not (text := self._texts.get("basebpm")):
            return None
        line = self._text_lines["basebpm"]
        try:
            bpm = number(text, "BASEBPM", line, limits.MAX_TEMPO)
        except ChartError:
            bpm = 0
        if bpm < SMALLEST:
            warnings.add("ignored a #BASEBPM that is not a positive tempo", line)
            return None
        return BaseTempo(bpm, timing)
