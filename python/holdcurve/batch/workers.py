"""Where jobs run: this machine's own worker processes, or a caller's executor."""

import multiprocessing.resource_tracker
import os
import tempfile
from collections.abc import Iterable
from concurrent.futures import Executor, Future

import loky
import loky.backend.resource_tracker

from .._signals import deferred
from .job import Job, Made, perform
from .worker_life import start_worker

Outcome = Future[Made]

_BORROWED_CAPACITY = 64
# Every core has a worker already, so further threads would only contend.
_ENVIRONMENT = {"LP_NUM_THREADS": "0", "OPENBLAS_NUM_THREADS": "1"}


def _start_trackers() -> None:
    """Starting either unmasks Ctrl-C, so it must not happen while a worker is being started."""
    if os.name == "posix":
        multiprocessing.resource_tracker.ensure_running()
        loky.backend.resource_tracker.ensure_running()


def _stop(pool: loky.ProcessPoolExecutor) -> None:
    """Kill a pool's worker, and wait for the thread that fed it, which loky leaves running.

    That thread frees semaphores as it ends. If the program ends then, they are reported as leaked.
    """
    queue = getattr(pool, "_call_queue", None)
    pool.shutdown(kill_workers=True)
    if queue is None or (feeder := queue._thread) is None:
        return
    feeder.join(timeout=0.05)
    if feeder.is_alive():  # it may be waiting to send the rest of a large job
        (queue._writer if os.name == "nt" else queue._reader).close()
        feeder.join(timeout=1)


class Borrowed:
    """A caller's executor, which stays theirs to shut down."""

    def __init__(self, executor: Executor, capacity: int | None) -> None:
        self._executor, self.capacity = executor, capacity or _BORROWED_CAPACITY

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

    def __init__(self, workers: int | None) -> None:
        self.capacity: int = workers or loky.cpu_count()
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._latest_jobs: dict[loky.ProcessPoolExecutor, Outcome] = {}

    def _new_pool(self) -> loky.ProcessPoolExecutor:
        if self._scratch is None:  # what a killed worker leaves here goes when the batch ends
            self._scratch = tempfile.TemporaryDirectory(
                prefix="holdcurve-", ignore_cleanup_errors=True
            )
        parent_and_scratch = os.getpid(), self._scratch.name
        return loky.ProcessPoolExecutor(
            1, initializer=start_worker, initargs=parent_and_scratch, env=_ENVIRONMENT
        )

    def _submit_to_idle(self, job: Job) -> Outcome | None:
        for pool in [pool for pool, latest in self._latest_jobs.items() if latest.done()]:
            try:
                self._latest_jobs[pool] = pool.submit(perform, job)
                return self._latest_jobs[pool]
            except loky.BrokenProcessPool:
                _stop(pool)
                del self._latest_jobs[pool]
        return None

    def submit(self, job: Job) -> Outcome:
        """Start a job on an idle worker, or else on a new one."""
        with deferred():
            if outcome := self._submit_to_idle(job):
                return outcome
            _start_trackers()
        with deferred():
            pool = self._new_pool()
            self._latest_jobs[pool] = pool.submit(perform, job)
            return self._latest_jobs[pool]

    def close(self, unfinished: Iterable[Outcome]) -> None:
        """Stop the workers at once. They hold nothing that is not already lost or saved."""
        with deferred():
            for pool in self._latest_jobs:
                _stop(pool)
            if self._scratch:
                self._scratch.cleanup()
