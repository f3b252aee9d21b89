"""render_batch."""

import contextlib
import os
import time
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, wait
from pathlib import Path
from typing import Any

import loky

from ..art.text import typeface
from ..formats.load import check_format
from ..options import ReadOptions, SheetOptions, VideoOptions
from ..output.atomic import replacing
from ..output.containers import CONTAINERS, PICTURES, container_for
from ..output.progress import counted
from ..sheet.jacket import load_jacket
from .job import Recipe
from .ledger import Ledger
from .plan import Inputs, Item, plan
from .report import Report, Result
from .workers import Borrowed, Local, Outcome

_BORROWED_CAPACITY = 64


def _settings(suffix: str, options: dict[str, Any]) -> ReadOptions:
    """The options, checked once here so that a mistake does not fail each chart in turn."""
    settings: SheetOptions | VideoOptions
    if suffix in PICTURES:
        settings = SheetOptions.of(options)
        if settings.jacket:
            load_jacket(settings.jacket, 1)
    elif suffix in CONTAINERS:
        settings = VideoOptions.of(options)
        container_for(Path(f"clip{suffix}"), settings)
    else:
        kinds = ", ".join(known[1:] for known in (*PICTURES, *CONTAINERS))
        raise ValueError(f"to must be one of {kinds}; not {suffix[1:]!r}")
    check_format(settings.format)
    if settings.font:
        typeface(settings.font, 12)
    return settings


def _failure(item: Item, error: BaseException) -> Result:
    if isinstance(error, BrokenExecutor):
        cause = "its worker died, perhaps for lack of memory"
    elif isinstance(error, OSError | ValueError):
        cause = str(error)
    else:
        cause = f"{type(error).__name__}: {error}"
    return Result(item.source, item.output, "failed", cause)


def _save(item: Item, fingerprint: str, outcome: Outcome, ledger: Ledger) -> Result:
    try:
        content, warnings = outcome.result()
        item.output.parent.mkdir(parents=True, exist_ok=True)
        with replacing(item.output) as draft:
            draft.write_bytes(content)
        ledger.add(item.output, fingerprint, warnings)
    except (CancelledError, Exception) as error:  # whatever it was, it costs this chart alone
        return _failure(item, error)
    return Result(item.source, item.output, "rendered", None, tuple(warnings))


def _results(
    items: list[Item], recipe: Recipe, ledger: Ledger, pool: Borrowed | Local
) -> Generator[Result, None, None]:
    """Each job is prepared while the workers are busy, and starts before the last is saved."""
    running: dict[Outcome, tuple[Item, str]] = {}
    try:
        for item in items:
            done: set[Outcome] = set()
            try:
                job, fingerprint = recipe.job(item)
                if (known := ledger.warnings_if_current(item.output, fingerprint)) is not None:
                    yield Result(item.source, item.output, "skipped", None, known)
                    continue
                recipe.check_output(item)
                if len(running) >= pool.capacity:
                    done = wait(running, return_when=FIRST_COMPLETED).done
                running[pool.submit(job)] = item, fingerprint
            except (BrokenExecutor, OSError, ValueError) as error:
                yield _failure(item, error)
            for outcome in done:
                yield _save(*running.pop(outcome), outcome, ledger)
        while running:
            for outcome in wait(running, return_when=FIRST_COMPLETED).done:
                yield _save(*running.pop(outcome), outcome, ledger)
    finally:
        pool.close(running)


def render_batch(
    paths: Inputs,
    out_dir: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    to: str = "png",
    workers: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Report:
    """Render chart files, and folders of them, into a tree that mirrors theirs.

    `to` is `png`, `jpg` or `webp` for sheets, or `mp4`, `webm` or `gif` for videos, and further
    options are those of `render_sheet` or `render_video`. `a/b.sus` becomes `a/b.sus.png`. A chart
    that fails is reported and costs no other; one whose output is up to date is skipped.

    Jobs run in `workers` processes, by default one for each core. With an `executor` they run
    there, `workers` (by default 64) at a time.
    """
    began, suffix = time.perf_counter(), "." + to.lower().removeprefix(".")
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be 1 or more, not {workers}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {executor!r}; a count is workers=")
    settings = _settings(suffix, options)
    items = plan(paths, Path(out_dir), suffix)
    recipe = Recipe(settings, suffix, items)
    Path(out_dir).mkdir(parents=True, exist_ok=True)
    ledger = Ledger(Path(out_dir))
    pool = (
        Borrowed(executor, workers or _BORROWED_CAPACITY)
        if executor
        else Local(workers or loky.cpu_count())
    )
    with (
        contextlib.closing(_results(items, recipe, ledger, pool)) as results,
        counted(results, len(items), "chart", progress) as bar,
    ):
        by_input = {result.input: result for result in bar}
    return Report([by_input[item.source] for item in items], time.perf_counter() - began)
