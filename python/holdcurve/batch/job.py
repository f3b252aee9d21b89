"""A job carries every byte that it needs, so a worker shares no files with its caller."""

import hashlib
import os
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from .._version import __version__
from ..charts.problems import ChartError
from ..formats import sus
from ..formats.load import load, read_bytes, to_text
from ..options import ReadOptions, SheetOptions, VideoOptions
from ..playback.video import render_video
from ..sheet.jacket import own_jacket
from ..sheet.render import render_sheet
from .plan import Item


class Job(NamedTuple):
    """What renders one chart."""

    name: str
    chart: bytes
    own_jacket: bytes | None
    suffix: str
    options: dict[str, Any]  # those that name no file
    files: dict[str, bytes]
    is_video: bool


class Recipe:
    """What the jobs of one batch share."""

    def __init__(self, options: ReadOptions, suffix: str) -> None:
        self._options, self._suffix = options, suffix
        self._files = {name: Path(path).read_bytes() for name, path in options.files().items()}
        self._plain = {k: v for k, v in asdict(options).items() if k not in self._files}
        self._digest = _digest(repr((__version__, self._plain)).encode(), *self._files.values())

    def job(self, item: Item) -> tuple[Job, str]:
        """An item's job, and a fingerprint of all that its output depends on."""
        if item.problem or not item.source.is_file():
            raise ValueError(item.problem or "there is no such regular file")
        chart, jacket = read_bytes(item.source), None
        inputs = [Path(path) for path in self._options.files().values()]
        wants_own = isinstance(self._options, SheetOptions) and not self._options.jacket
        if wants_own and (path := own_jacket(item.source, sus.jacket_name(to_text(chart)))):
            jacket = path.read_bytes()
            inputs.append(path)
        if item.output.exists() and any(map(item.output.samefile, inputs)):
            raise ValueError(f"its output would overwrite the input {item.output}")
        is_video = isinstance(self._options, VideoOptions)
        job = Job(item.source.name, chart, jacket, self._suffix, self._plain, self._files, is_video)
        return job, _digest(self._digest.encode(), chart, jacket or b"")


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def perform(job: Job) -> tuple[bytes, list[str]]:
    """The output's bytes, and the chart's warnings. This is what runs in a worker."""
    with tempfile.TemporaryDirectory(prefix="holdcurve-") as name:
        folder, options = Path(name), dict(job.options)
        source, output = folder / "chart" / job.name, folder / f"output{job.suffix}"
        source.parent.mkdir()
        if job.own_jacket:
            source.with_name("jacket.png").write_bytes(
                job.own_jacket
            )  # its content tells its format
        source.write_bytes(job.chart)
        for option, content in job.files.items():
            options[option] = folder / option
            options[option].write_bytes(content)
        try:
            chart = load(source, options["format"])
            if job.is_video:
                render_video(chart, output, progress=False, **options)
            else:
                render_sheet(chart, output, **options)
        except ChartError as error:
            raise ChartError(error.cause, error.line) from None
        except ValueError as error:  # the worker's folder means nothing to the caller
            raise ValueError(str(error).replace(name + os.sep, "the ")) from None
        return output.read_bytes(), [str(warning) for warning in chart.warnings]
