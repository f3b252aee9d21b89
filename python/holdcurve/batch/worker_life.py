"""How a worker starts and ends. This imports little, so that it runs before a Ctrl-C can fall."""

import multiprocessing
import os
import signal
import tempfile
import threading
import time


def _exit_with(parent: int) -> None:
    """Windows tells when a parent ends, but never gives its orphans another."""
    if os.name == "nt" and (process := multiprocessing.parent_process()):
        process.join()
    else:
        while os.getppid() == parent:
            time.sleep(1)
    os._exit(1)


def start_worker(parent: int, scratch: str) -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()
