"""Builds the C core, compiling csrc/simd once for each instruction set."""

import shlex
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# No -ffast-math and no -march=native: results and wheels must not depend on the build machine.
COMMON_FLAGS = {
    "unix": shlex.split(
        "-std=c11 -O3 -g0 -Wall -fvisibility=hidden"
        " -fno-math-errno -fno-trapping-math -ffp-contract=off"
    ),
    "msvc": ["/std:c11", "/O2", "/fp:precise"],
}
X86_FLAGS = {
    "unix": {
        "avx2": ["-mavx2", "-mfma"],
        "avx512": shlex.split(
            "-mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl -mprefer-vector-width=512"
        ),
    },
    "msvc": {"avx2": ["/arch:AVX2"], "avx512": ["/arch:AVX512"]},
}


def files(*patterns: str) -> list[str]:
    """The files that match, as setuptools wants them."""
    return sorted(path.as_posix() for pattern in patterns for path in Path().glob(pattern))


class BuildVariants(build_ext):
    """Adds the objects of every instruction set to the extension."""

    def build_extension(self, ext: Extension) -> None:
        """Compile the variants side by side, then the rest."""
        style = "msvc" if self.compiler.compiler_type == "msvc" else "unix"
        is_x86 = sysconfig.get_platform().endswith(("x86_64", "amd64", "universal2"))
        variants = {"baseline": [], **(X86_FLAGS[style] if is_x86 else {})}

        def compile_variant(isa: str) -> list[str]:
            return self.compiler.compile(
                files("csrc/simd/*.c"),
                output_dir=str(Path(self.build_temp, isa)),
                macros=[("HC_ISA", isa)],
                include_dirs=ext.include_dirs,
                extra_postargs=COMMON_FLAGS[style] + variants[isa],
            )

        with ThreadPoolExecutor(1 if style == "msvc" else None) as pool:
            ext.extra_objects = [o for some in pool.map(compile_variant, variants) for o in some]
        ext.extra_compile_args = COMMON_FLAGS[style]
        super().build_extension(ext)


setup(
    ext_modules=[
        Extension(
            "holdcurve._core",
            sources=files("csrc/core/*.c", "csrc/binding/*.c"),
            depends=files("csrc/*/*.h", "csrc/simd/*.c", "shaders/*.glsl", "shaders/*.def"),
            include_dirs=["csrc", "shaders", numpy.get_include()],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildVariants},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
