"""The hardest curves where we and our peers are limited to AVX2, as on most users' processors."""

import os
from collections.abc import Iterator

from .measure import python

_LIMITS = {
    "HOLDCURVE_ISA": "avx2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "",
}


def run() -> Iterator[str]:
    """The rows."""
    from holdcurve import _core

    if "avx2" in _core.ISAS:
        os.environ |= _LIMITS
        script = "from benchmarks.curves import on_avx2; print(*on_avx2(), sep='\\n')"
        yield from python("-c", script).splitlines()
