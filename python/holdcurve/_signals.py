"""Stopping cleanly on Ctrl-C, SIGTERM, SIGHUP and Windows's Ctrl-Break."""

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
_RETRY_SECONDS = 0.01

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


@contextlib.contextmanager
def unwinding() -> Iterator[None]:
    """Within this, a signal that would end the process on the spot raises an exception instead.

    So `finally` blocks run, and further signals do not disturb them. A program's own handlers stay.
    """
    in_flight: dict[BaseException, int] = {}  # the exception, and its signal
    usual_hook = sys.unraisablehook

    def stop(number: int, _: FrameType | None) -> None:
        if not in_flight:
            is_ctrl_c = number == signal.SIGINT
            exception = KeyboardInterrupt() if is_ctrl_c else SystemExit(exit_status(number))
            in_flight[exception] = number
            sys.unraisablehook = try_again
            raise exception

    def try_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser, as each import runs some."""
        if lost.exc_value not in in_flight:
            usual_hook(lost)
            return
        _, number = in_flight.popitem()
        threading.Timer(_RETRY_SECONDS, signal.raise_signal, [number]).start()

    try:
        with _handled_by(stop, replaces=lambda old: old in (signal.SIG_DFL, exit_at_once)):
            yield
    finally:
        if sys.unraisablehook is try_again:
            sys.unraisablehook = usual_hook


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
