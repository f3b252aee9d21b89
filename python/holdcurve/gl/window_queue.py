"""On Windows a context has a hidden window, and whoever sends it a message waits for an answer."""

import ctypes
import queue
import sys
from ctypes import wintypes
from typing import TypeVar

assert sys.platform == "win32"

_Item = TypeVar("_Item")

# Windows's numbers.
_PM_REMOVE, _QS_ALLINPUT, _INFINITE = 1, 0x4FF, 0xFFFFFFFF

_kernel32, _user32 = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
_kernel32.CreateEventW.restype = wintypes.HANDLE


def _answer_messages() -> None:
    message = ctypes.byref(wintypes.MSG())
    while _user32.PeekMessageW(message, None, 0, 0, _PM_REMOVE):
        _user32.DispatchMessageW(message)


class WindowQueue(queue.SimpleQueue[_Item]):
    """A queue whose one reader answers the messages of its own windows while it waits."""

    def __init__(self) -> None:
        self._arrival = wintypes.HANDLE(_kernel32.CreateEventW(None, False, False, None))

    def put(self, item: _Item, block: bool = True, timeout: float | None = None) -> None:
        """Add an item, and wake the reader."""
        super().put(item)
        _kernel32.SetEvent(self._arrival)

    def get(self, block: bool = True, timeout: float | None = None) -> _Item:
        """Wait for an item, however long that takes."""
        events = ctypes.byref(self._arrival)
        _answer_messages()
        while self.empty():
            _user32.MsgWaitForMultipleObjects(1, events, False, _INFINITE, _QS_ALLINPUT)
            _answer_messages()
        return super().get()
