"""Builds the C core, compiling csrc/simd once for each instruction set."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# For each style of compiler: the flags of every file, and those of each x86 instruction set.
FLAGS = {
    "unix": {
        name: flags.split()
        for name, flags in re.findall(r"(?m)^(\w+) = (.*)", Path("csrc/flags.mk").read_text())
    },
    "msvc": {
        "common": ["/std:c11", "/O2", "/fp:precise", "/utf-8"],
        "avx2": ["/arch:AVX2"],
        "avx512": ["/arch:AVX512"],
    },
}
FLAGS["unix"]["common"] += ["-g0", "-fvisibility=hidden"]


def files(*patterns: str) -> list[str]:
    """The files that match, as setuptools wants them."""
    return sorted(path.as_posix() for pattern in patterns for path in Path().glob(pattern))


class BuildVariants(build_ext):
    """Adds the objects of every instruction set to the extension."""

    def targets_x86(self) -> list[bool]:
        """For each machine that the compiler builds for, whatever this interpreter runs on."""
        if self.compiler.compiler_type == "msvc":
            return [self.plat_name == "win-amd64"]
        command = self.compiler.compiler_so
        if named := re.findall(r"-arch +(\w+)", os.environ.get("ARCHFLAGS") or " ".join(command)):
            return [machine == "x86_64" for machine in set(named)]  # on macOS, there may be two
        macros = subprocess.check_output([*command, "-dM", "-E", "csrc/holdcurve.h"])
        return [b"__x86_64__ 1" in macros]

    def build_extension(self, ext: Extension) -> None:
        """Compile the variants side by side, then the rest."""
        style = "msvc" if self.compiler.compiler_type == "msvc" else "unix"
        flags, are_x86 = FLAGS[style], self.targets_x86()
        variants = ["baseline", "avx2", "avx512"] if any(are_x86) else ["baseline"]
        for_x86_alone = [] if all(are_x86) else ["-Xarch_x86_64"]

        def compile_variant(isa: str) -> list[str]:
            own = [word for flag in flags.get(isa, []) for word in (*for_x86_alone, flag)]
            return self.compiler.compile(
                files("csrc/simd/*.c"),
                output_dir=str(Path(self.build_temp, isa)),
                macros=[("HC_ISA", isa)],
                include_dirs=ext.include_dirs,
                extra_postargs=flags["common"] + own,
            )

        with ThreadPoolExecutor(1 if style == "msvc" else None) as pool:
            ext.extra_objects = [o for some in pool.map(compile_variant, variants) for o in some]
        ext.extra_compile_args = flags["common"]
        super().build_extension(ext)


setup(
    ext_modules=[
        Extension(
            "holdcurve._core",
            sources=files("csrc/core/*.c", "csrc/support/*.c", "csrc/binding/*.c"),
            depends=files("csrc/**/*.h", "csrc/simd/*.c", "csrc/core/*.def", "shaders/*.glsl"),
            include_dirs=["csrc", "shaders", numpy.get_include()],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildVariants},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
