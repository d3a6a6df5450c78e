"""Configures lit. Run `make lit`, or `lit test/...` after `cargo build`."""

import os
import platform
import shlex
import sys
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
root = Path(__file__).resolve().parent
llvm_bin = Path(os.environ.get("MLIR_SYS_220_PREFIX", "/usr/lib/llvm-22")) / "bin"
build = Path(os.environ.get("STICKLER_BUILD", root / "target" / "debug"))
python = os.environ.get("STICKLER_PYTHON", sys.executable)

config.name = "stickler"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test", ".c"]
config.excludes = ["Inputs"]
config.available_features.add(platform.machine())
config.test_source_root = str(root)
config.test_exec_root = str(root / "target" / "lit")
config.environment["PATH"] = os.pathsep.join([str(build), str(llvm_bin), os.environ["PATH"]])
config.environment["PYTHONPATH"] = os.pathsep.join([str(root / "python"), str(root / "test")])
# As in the Makefile, so that a use after free also fails when lit is run by hand.
config.environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"
# Tests of the cache name a folder of their own.
config.environment["STICKLER_CACHE"] = "off"

plugin = shlex.quote(str(build / "libstickler.so"))
runtime = shlex.quote(str(root / "runtime"))
config.substitutions += [
    ("%mlir_opt", f"mlir-opt --load-dialect-plugin={plugin} --load-pass-plugin={plugin}"),
    ("%llvm_lib", shlex.quote(str(llvm_bin.parent / "lib"))),
    ("%python", shlex.quote(python)),
    ("%root", shlex.quote(str(root))),
    ("%cc", "cc -std=c11 -Wall -Wextra -Werror"),
    (
        "%runtime_sources",
        f"-I{runtime} -I{runtime}/include {runtime}/*.c {runtime}/nnpa/*.c {runtime}/emulator/*.c",
    ),
]
