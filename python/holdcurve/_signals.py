"""Stopping cleanly on Ctrl-C, SIGTERM and SIGHUP."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

_Handler = Callable[[int, FrameType | None], object]


def exit_status(number: int) -> int:
    """What a shell reports of a process that a signal ended."""
    return 128 + number


def exit_at_once(number: int, _: FrameType | None) -> None:
    """The command's handler of Ctrl-C while there is nothing to clean up.

    A KeyboardInterrupt in the middle of an import may turn into any other error, or be lost.
    """
    os.write(2, b"holdcurve: interrupted\n")
    os._exit(exit_status(number))


@contextlib.contextmanager
def _handled_by(handler: _Handler, replaces: Callable[[object], bool]) -> Iterator[None]:
    """Only the main thread can set a handler, and only it runs one."""
    stops = _STOPS if threading.current_thread() is threading.main_thread() else []
    before = {stop: old for stop in stops if replaces(old := signal.getsignal(stop))}
    try:
        for stop in before:
            signal.signal(stop, handler)
        yield
    finally:
        for stop, old in before.items():
            signal.signal(stop, old)


def unwinding() -> contextlib.AbstractContextManager[None]:
    """Within this, a signal that would end the process on the spot raises an exception instead.

    So `finally` blocks run, and further signals do not disturb them. A program's own handlers stay.
    """
    is_stopping = False

    def stop(number: int, _: FrameType | None) -> None:
        nonlocal is_stopping
        if not is_stopping:
            is_stopping = True
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(exit_status(number))

    return _handled_by(stop, replaces=lambda old: old in (signal.SIG_DFL, exit_at_once))


@contextlib.contextmanager
def deferred() -> Iterator[None]:
    """Signals wait until the block ends. A process that starts within it ignores its terminal."""
    waiting: list[int] = []
    try:
        with _handled_by(lambda number, _: waiting.append(number), replaces=callable), _masked():
            yield
    finally:
        for number in waiting:
            signal.raise_signal(number)


@contextlib.contextmanager
def _masked() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
