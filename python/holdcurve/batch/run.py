"""render_batch."""

import contextlib
import functools
import time
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, wait
from pathlib import Path

from .._files import FilePath
from .._keywords import takes
from .._signals import deferred, unwinding
from ..formats.known import is_chart_name
from ..options import SheetOptions, VideoOptions
from ..output.atomic import check_folder, replacing
from ..output.beside import files_of
from ..output.containers import CONTAINERS, SHEETS, suffix_of
from ..output.guard import Guard
from ..output.inputs import guard_of
from ..output.progress import counted
from .ledger import NAME, Ledger
from .metadata import Metadata
from .plan import Inputs, Item, plan
from .recipe import Prepared, Recipe
from .report import Report, Result
from .workers import Borrowed, Local, Outcome

_TURN_SECONDS = 0.1


def _failure(item: Item, error: BaseException) -> Result:
    if isinstance(error, BrokenExecutor):
        cause = "its worker died, perhaps for lack of memory"
    elif isinstance(error, OSError | ValueError):
        cause = str(error)
    else:
        cause = f"{type(error).__name__}: {error}"
    return Result(item.source, item.output, "failed", cause)


class _Batch:
    """Some charts on their way into one folder."""

    def __init__(self, items: list[Item], recipe: Recipe, out_dir: Path) -> None:
        self._items, self._recipe, self._out_dir = items, recipe, out_dir
        self._running: dict[Outcome, tuple[Item, str]] = {}  # with each one's fingerprint
        self._guard = guard_of(recipe.options)
        self._guard.protect((item.source for item in items), "a chart")
        self._guard.protect(recipe.per_chart.files())
        self._ledger = Ledger(out_dir, self._guard)

    @functools.cached_property
    def _named_files(self) -> Guard:
        """Every chart must be read to know these, so they wait until a file is in the way."""
        guard = Guard()
        for item in self._items:
            with contextlib.suppress(OSError, ValueError):  # that chart fails by itself
                chart, _ = self._recipe.read(item)
                guard.protect(files_of(chart), "a file that a chart names")
        return guard

    def _check(self, output: Path) -> None:
        self._guard.check(output)
        if output.exists() and not self._ledger.is_own_work(output):
            self._named_files.check(output)

    def check_report(self, path: Path) -> None:
        """Before any work. A report may go into a folder that the batch is about to make."""
        is_media = path.suffix.lower() in (*SHEETS, *CONTAINERS)
        if is_media or is_chart_name(path.name) or path.name.lower() == NAME:
            raise ValueError(f"the report is JSON, so it cannot be named {path}")
        self._check(path)
        if self._out_dir.resolve().is_relative_to(path.parent.resolve()):
            path.parent.mkdir(parents=True, exist_ok=True)
        check_folder(path)

    def write_report(self, report: Report, path: Path) -> None:
        """Write a report as JSON."""
        with replacing(path, self._guard) as draft:
            draft.write_text(report.to_json(), encoding="ascii")

    def _save(self, outcome: Outcome) -> Result:
        item, fingerprint = self._running.pop(outcome)
        try:
            content, warnings = outcome.result()
            self._ledger.check_source(item)  # again: another batch may have been quicker
            item.output.parent.mkdir(parents=True, exist_ok=True)
            with deferred():  # so that every output is in the ledger
                with replacing(item.output, self._guard) as draft:
                    draft.write_bytes(content)
                self._ledger.add(item, fingerprint, warnings)
        except (CancelledError, Exception) as error:  # whatever it was, it costs this chart alone
            return _failure(item, error)
        return Result(item.source, item.output, "rendered", None, warnings)

    def _wait(self) -> set[Outcome]:
        """In short turns, since on Windows no signal breaks into a wait."""
        while not (done := wait(self._running, _TURN_SECONDS, FIRST_COMPLETED).done):
            pass
        return done

    def _prepare(self, item: Item) -> Prepared | Result:
        """A chart's job, unless its result is known without one."""
        try:
            prepared = self._recipe.prepare(item)
            self._ledger.check_source(item)
            warnings = self._ledger.warnings_if_current(item.output, prepared.fingerprint)
            if warnings is not None:
                return Result(item.source, item.output, "skipped", None, warnings)
            self._check(item.output)
        except Exception as error:  # as above
            return _failure(item, error)
        return prepared

    def _start(self, item: Item, prepared: Prepared, pool: Borrowed | Local) -> list[Result]:
        """Wait for a free worker. It gets its next job before its last one is saved."""
        finished = self._wait() if len(self._running) >= pool.capacity else set()
        results = []
        try:
            self._running[pool.submit(prepared.job)] = item, prepared.fingerprint
        except (BrokenExecutor, OSError) as error:
            results.append(_failure(item, error))
        return [*results, *map(self._save, finished)]

    def results(self, pool: Borrowed | Local) -> Generator[Result, None, None]:
        """Render every chart, and give the results as they come."""
        try:
            self._out_dir.mkdir(parents=True, exist_ok=True)
            for item in self._items:
                match self._prepare(item):
                    case Prepared() as prepared:
                        yield from self._start(item, prepared, pool)
                    case result:
                        yield result
            while self._running:
                yield from map(self._save, self._wait())
        finally:
            pool.close(self._running)


@takes(SheetOptions, VideoOptions)
def render_batch(
    paths: Inputs,
    out_dir: FilePath,
    executor: Executor | None = None,
    *,
    to: str = "png",
    workers: int | None = None,
    progress: bool | None = None,
    report: FilePath | None = None,
    metadata: Metadata | None = None,
    **options: object,
) -> Report:
    """Render chart files, and folders of them, into a tree that mirrors theirs.

    `to` is `png`, `jpg`, `webp` or `svg` for sheets, or `mp4`, `webm` or `gif` for videos, and the
    options are those of `render_sheet` or of `render_video`. `metadata` gives single charts their
    own, as in `{"a/b.sus": {"title": "B", "jacket": "b.png"}}`, or names a JSON file that does.

    `a/b.sus` becomes `a/b.sus.png`, and each level of a collection `a/c.scp.name.png`. A chart that
    fails is reported and costs no other; one whose output is up to date is skipped. `report` names
    a file for the returned Report as JSON.

    Jobs run in `workers` processes, by default one for each core. With an `executor` they run
    there, `workers` (by default 64) at a time.
    """
    began, suffix = time.perf_counter(), suffix_of(to, [*SHEETS, *CONTAINERS])
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be 1 or more, not {workers}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {executor!r}; a count is workers=")
    recipe = Recipe(suffix, options, metadata)
    items = plan(paths, Path(out_dir), suffix, recipe.options)
    recipe.per_chart.warn_of_strangers(items)
    batch = _Batch(items, recipe, Path(out_dir))
    if report is not None:
        with contextlib.closing(recipe):
            batch.check_report(Path(report))

    pool = Borrowed(executor, workers) if executor else Local(workers)
    with (
        unwinding(),
        contextlib.closing(recipe),
        contextlib.closing(batch.results(pool)) as results,
        counted(results, len(items), "chart", progress) as bar,
    ):
        by_output = {result.output: result for result in bar}
    made = Report([by_output[item.output] for item in items], time.perf_counter() - began)
    if report is not None:
        batch.write_report(made, Path(report))
    return made
