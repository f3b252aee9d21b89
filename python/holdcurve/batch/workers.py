"""Where jobs run: this machine's own worker processes, or a caller's executor."""

import os
import signal
import tempfile
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Executor, Future

import loky

from .job import Job, perform

Outcome = Future[tuple[bytes, list[str]]]

# Every core has a worker already, so further threads would only contend.
_ENVIRONMENT = {"LP_NUM_THREADS": "0", "OPENBLAS_NUM_THREADS": "1"}


def _start_worker(parent: int, scratch: str) -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive its parent."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


class Borrowed:
    """A caller's executor, which stays theirs to shut down."""

    def __init__(self, executor: Executor, capacity: int) -> None:
        self._executor, self.capacity = executor, capacity

    def submit(self, job: Job) -> Outcome:
        """Start a job."""
        return self._executor.submit(perform, job)

    def close(self, unfinished: Iterable[Outcome]) -> None:
        """Withdraw the jobs that have not started."""
        for outcome in unfinished:
            outcome.cancel()


class Local:
    """One pool for each worker, so that a worker's death breaks only its own job.

    loky's workers are neither forks, in which OpenGL hangs, nor in need of a main guard.
    """

    def __init__(self, workers: int) -> None:
        self.capacity = workers
        # What a killed worker leaves here goes when the batch ends.
        self._scratch = tempfile.TemporaryDirectory(prefix="holdcurve-", ignore_cleanup_errors=True)
        self._pools: list[loky.ProcessPoolExecutor | None] = [None] * workers
        self._busy: list[Outcome | None] = [None] * workers

    def _new_pool(self) -> loky.ProcessPoolExecutor:
        return loky.ProcessPoolExecutor(
            1,
            initializer=_start_worker,
            initargs=(os.getpid(), self._scratch.name),
            env=_ENVIRONMENT,
        )

    def submit(self, job: Job) -> Outcome:
        """Start a job on an idle worker, replacing that worker if it has died."""
        i = next(i for i, last in enumerate(self._busy) if last is None or last.done())
        pool = self._pools[i] = self._pools[i] or self._new_pool()
        try:
            outcome: Outcome = pool.submit(perform, job)
        except loky.BrokenProcessPool:
            pool.shutdown(wait=False)
            pool = self._pools[i] = self._new_pool()
            outcome = pool.submit(perform, job)
        self._busy[i] = outcome
        return outcome

    def close(self, unfinished: Iterable[Outcome]) -> None:
        """Stop the workers at once. They hold nothing that is not already lost or saved."""
        for pool in filter(None, self._pools):
            pool.shutdown(kill_workers=True)
        self._scratch.cleanup()
