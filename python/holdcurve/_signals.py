"""Stopping cleanly on Ctrl-C, SIGTERM, SIGHUP and Windows's Ctrl-Break."""

import _thread
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_STOPS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]

INTERRUPTED = "holdcurve: interrupted"
_RETRY_SECONDS = 0.05

_Handler = Callable[[int, FrameType | None], object]


def exit_status(number: int) -> int:
    """What a shell reports of a process that a signal ended."""
    return 128 + number


def exit_at_once(number: int, _: FrameType | None) -> None:
    """The command's handler of Ctrl-C while there is nothing to clean up.

    A KeyboardInterrupt in the middle of an import may turn into any other error, or be lost.
    """
    os.write(2, f"{INTERRUPTED}\n".encode())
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


class _Stopper:
    """Turns a signal into an exception, and again until that has taken hold.

    Python drops an exception that is raised in a finaliser, and NumPy one in some of its lookups.
    """

    def __init__(self) -> None:
        self.exception: BaseException | None = None
        self._callers_exception, self._usual_hook = sys.exception(), sys.unraisablehook
        self._is_over = threading.Event()
        self._repeater: threading.Thread | None = None

    def handle(self, number: int, _: FrameType | None) -> None:
        if self.exception is None:
            is_ctrl_c = number == signal.SIGINT
            self.exception = KeyboardInterrupt() if is_ctrl_c else SystemExit(exit_status(number))
            sys.unraisablehook = self._report_others
            repeater = threading.Thread(target=self._repeat, args=[number], daemon=True)
            repeater.start()
            self._repeater = repeater
        elif self._repeater is None or sys.exception() is not self._callers_exception:
            return  # the first is still being raised, or an `except` or `finally` block is at work
        raise self.exception

    def _repeat(self, number: int) -> None:
        while not self._is_over.wait(_RETRY_SECONDS):
            _thread.interrupt_main(signal.Signals(number))

    def _report_others(self, lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_value is not self.exception:
            self._usual_hook(lost)

    def close(self) -> None:
        self._is_over.set()
        if self._repeater:
            self._repeater.join()
            sys.unraisablehook = self._usual_hook


@contextlib.contextmanager
def unwinding() -> Iterator[None]:
    """Within this, a signal that would end the process on the spot raises an exception instead.

    So `finally` blocks run, and further signals do not disturb them. A program's own handlers stay.
    """
    stopper = _Stopper()
    with _handled_by(stopper.handle, replaces=lambda old: old in (signal.SIG_DFL, exit_at_once)):
        try:
            yield
            if stopper.exception:
                raise stopper.exception
        finally:
            stopper.close()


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
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
