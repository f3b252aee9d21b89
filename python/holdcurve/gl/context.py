"""The process's one headless OpenGL context, and the thread that owns it.

Everything that touches the context runs on that thread. So any thread may render, compiled programs
are shared, and a context that the caller has made current is never displaced.
"""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import moderngl

from .painter import Painter

_Result = TypeVar("_Result")

IS_NATIVE = sys.platform in ("darwin", "win32")
LIBGL = os.environ.get("GLCONTEXT_LINUX_LIBGL", "libGL.so.1")
_MAX_DEVICES = 16
_SOFTWARE = ("llvmpipe", "softpipe", "swrast")
_CURES = {
    "linux": "On Debian or Ubuntu, run: apt-get install libegl1 libgl1 libgl1-mesa-dri "
    "libegl-mesa0. On Fedora: dnf install mesa-libEGL mesa-libGL mesa-dri-drivers",
    "win32": "Install the graphics driver from the maker of the GPU. With no GPU, as in a virtual "
    "machine, put the DLLs of Mesa for Windows (opengl32.dll and its helpers) beside python.exe",
    "darwin": "macOS comes with it, but may deny it over SSH or in a virtual machine: run from a "
    "desktop login",
}

if sys.platform == "win32":
    from .window_queue import WindowQueue as _Queue
else:
    from queue import SimpleQueue as _Queue


class GLError(RuntimeError):
    """OpenGL cannot be used here. The message says what to do."""


def _egl_context() -> moderngl.Context:
    """A context on the first GPU that works, or else on a software device."""
    usable, failures = [], []
    for device in range(_MAX_DEVICES):
        # Only development packages provide the library names without a version.
        settings: dict[str, Any] = {"libgl": LIBGL, "libegl": "libEGL.so.1"}
        settings |= {"backend": "egl", "device_index": device}
        try:
            context = moderngl.create_context(330, True, **settings)
        except Exception as error:  # glcontext raises nothing narrower
            failures.append(error)
            if "device index" in str(error):
                break
            continue
        usable.append(context)
        if not any(name in context.info["GL_RENDERER"] for name in _SOFTWARE):
            break
    if not usable:
        raise failures[0]
    for spare in usable[:-1]:
        spare.release()
    usable[-1].__enter__()
    return usable[-1]


def _open_painter() -> Painter:
    # moderngl makes each new context its default, which belongs to the caller's own program.
    store = moderngl._store  # type: ignore[attr-defined]
    default = store.default_context
    try:
        context = moderngl.create_context(330, True) if IS_NATIVE else _egl_context()
    except Exception as error:
        cure = _CURES.get(sys.platform, "Install Mesa's EGL, or the graphics driver")
        raise GLError(f"no usable OpenGL 3.3 ({error}). {cure}. SVG needs none") from error
    finally:
        store.default_context = default
    context.gc_mode = "context_gc"
    return Painter(context)


class _Owner:
    """Runs jobs in turn. A daemon thread, so that it serves other threads to the very end."""

    def __init__(self) -> None:
        self.jobs: _Queue[tuple[Callable[[Painter], Any], Future[Any]]] = _Queue()
        self.lock = threading.Lock()
        self.process: int | None = None
        self.painter: Painter | None = None

    def start(self) -> None:
        if self.process not in (None, os.getpid()):
            raise GLError(
                "this process was forked from one that had already rendered, and OpenGL does not "
                "survive a fork. Use holdcurve.render_batch, the 'spawn' or 'forkserver' start "
                "method, or fork before the first picture"
            )
        with self.lock:
            if self.process is None:
                threading.Thread(target=self.serve, name="holdcurve-gl", daemon=True).start()
                self.process = os.getpid()

    def serve(self) -> None:
        while True:
            self.run(*self.jobs.get())

    def run(self, job: Callable[[Painter], Any], future: Future[Any]) -> None:
        try:
            self.painter = self.painter or _open_painter()
            self.painter.context.gc()
            future.set_result(job(self.painter))
        except BaseException as error:
            future.set_exception(error)


_OWNER = _Owner()


def submit(job: Callable[[Painter], _Result]) -> Future[_Result]:
    """Queue a job for the context's thread."""
    _OWNER.start()
    future: Future[_Result] = Future()
    _OWNER.jobs.put((job, future))
    return future


def run(job: Callable[[Painter], _Result]) -> _Result:
    """Run a job on the context's thread, and wait for it."""
    return submit(job).result()
