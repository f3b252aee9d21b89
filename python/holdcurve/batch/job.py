"""A job carries every byte that it needs, so a worker shares no files with its caller."""

import contextlib
import functools
import hashlib
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from .._version import __version__
from ..charts.problems import ChartError
from ..formats.load import jacket_name, load, read_bytes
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
    files: dict[str, tuple[str, bytes]]  # by option: a name and its content
    is_video: bool


class Recipe:
    """What the jobs of one batch share."""

    def __init__(self, options: ReadOptions, suffix: str, items: list[Item]) -> None:
        self._options, self._suffix, self._items = options, suffix, items
        self._paths = {option: Path(path) for option, path in options.files().items()}
        self._files = {key: (path.name, path.read_bytes()) for key, path in self._paths.items()}
        self._plain = {k: v for k, v in asdict(options).items() if k not in self._files}
        contents = (content for _, content in self._files.values())
        self._digest = _digest(repr((__version__, self._plain)).encode(), *contents)

    def _read(self, item: Item) -> tuple[bytes, Path | None]:
        """A chart's bytes, and its own jacket if that is to be drawn."""
        if item.problem or not item.source.is_file():
            raise ValueError(item.problem or "there is no such regular file or folder")
        chart = read_bytes(item.source)
        wants_own = isinstance(self._options, SheetOptions) and not self._options.jacket
        return chart, own_jacket(item.source, jacket_name(chart)) if wants_own else None

    def job(self, item: Item) -> tuple[Job, str]:
        """An item's job, and a fingerprint of all that its output depends on."""
        chart, path = self._read(item)
        jacket = path.read_bytes() if path else None
        is_video = isinstance(self._options, VideoOptions)
        job = Job(item.source.name, chart, jacket, self._suffix, self._plain, self._files, is_video)
        return job, _digest(self._digest.encode(), chart, jacket or b"")

    @functools.cached_property
    def _other_inputs(self) -> set[Path]:
        found = {path.resolve() for path in self._paths.values()}
        for item in self._items:
            with contextlib.suppress(OSError, ValueError):  # that chart fails by itself
                found.update(filter(None, self._read(item)[1:]))
        return found

    def check_output(self, item: Item) -> None:
        """Refuse to write over any chart's jacket, or a file that an option names."""
        if item.output.exists() and item.output.resolve() in self._other_inputs:
            raise ValueError(f"its output would overwrite the input {item.output}")


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def _put(path: Path, content: bytes) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def perform(job: Job) -> tuple[bytes, list[str]]:
    """The output's bytes, and the chart's warnings. This is what runs in a worker."""
    with tempfile.TemporaryDirectory(prefix="holdcurve-") as scratch:
        folder, options = Path(scratch), dict(job.options)
        if job.own_jacket:  # whatever its name, its content tells its format
            _put(folder / "chart" / "jacket.png", job.own_jacket)
        source, output = _put(folder / "chart" / job.name, job.chart), folder / f"out{job.suffix}"
        for option, (name, content) in job.files.items():
            options[option] = _put(folder / option / name, content)
        try:
            chart = load(source, options.pop("format"))
            if job.is_video:
                render_video(chart, output, progress=False, **options)
            else:
                render_sheet(chart, output, **options)
        except ChartError as error:
            raise ChartError(error.cause, error.line) from None
        except ValueError as error:  # the worker's folder means nothing to the caller
            cause = str(error)
            for option, (name, _) in job.files.items():
                cause = cause.replace(str(options[option]), name)
            raise ValueError(cause) from None
        return output.read_bytes(), [str(warning) for warning in chart.warnings]
