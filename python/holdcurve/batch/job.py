"""A job carries every byte that it needs, so a worker shares no files with its caller."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from ..charts.chart import Chart
from ..charts.problems import ChartWarning
from ..options import SheetOptions, VideoOptions
from ..output.atomic import blamed_on
from ..output.beside import OwnFile
from ..output.containers import SHEETS, container_for
from ..output.sheet import Sheet


class Job(NamedTuple):
    """What renders one chart."""

    chart: Chart
    jacket: OwnFile
    music: OwnFile
    options: SheetOptions | VideoOptions
    output: Path  # only its name matters to a worker


class Made(NamedTuple):
    """An output's bytes, and the warnings of its chart and picture."""

    content: bytes
    warnings: tuple[str, ...]


def _sheet(job: Job, options: SheetOptions) -> tuple[bytes, list[ChartWarning]]:
    sheet = Sheet(job.chart, options, job.jacket, SHEETS[job.output.suffix])
    return sheet.content(), sheet.warnings


def _video(job: Job, options: VideoOptions) -> tuple[bytes, list[ChartWarning]]:
    """An MP4 gets its index moved to the front, which takes a real file."""
    from ..output.video import Video  # a batch of SVG needs no OpenGL

    video = Video(
        job.chart, options, container_for(job.output.suffix, options), job.jacket, job.music
    )
    with blamed_on(job.output), tempfile.TemporaryDirectory(prefix="holdcurve-") as scratch:
        video.write(draft := Path(scratch, "video"), progress=False)
        return draft.read_bytes(), video.warnings


def perform(job: Job) -> Made:
    """This is what runs in a worker."""
    if isinstance(job.options, SheetOptions):
        content, warnings = _sheet(job, job.options)
    else:
        content, warnings = _video(job, job.options)
    return Made(content, tuple(map(str, (*job.chart.warnings, *warnings))))
