"""Packs the Python package with the compiler and the plugin that cargo has built, LLVM's libraries and a
toolchain, and prints the wheel's path."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

from wheel.wheelfile import WheelFile

HERE = Path(__file__).resolve().parent
LLVM = Path(os.environ.get("MLIR_SYS_220_PREFIX", "/usr/lib/llvm-22"))

# auditwheel would rename these two, and the plugin would then bring a second MLIR into mlir-opt.
LLVM_LIBRARIES = ["libLLVM.so", "libMLIR.so"]

# The toolchain has start-up objects and support routines of these Debian packages.
TOOLCHAIN_PACKAGES = ["lld-22", "libc6-dev", "libgcc-s1"]


def run(*words: str | Path) -> str:
    # patchelf is in the environment that runs this script, and auditwheel looks for it on PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    outcome = subprocess.run(words, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    if outcome.returncode != 0:
        sys.exit(f"error: {' '.join(map(str, words))} failed:\n{outcome.stdout}{outcome.stderr}")
    return outcome.stdout


def unpack_python_package(scratch: Path, root: Path) -> None:
    # setuptools leaves files in the folder that it builds.
    source = shutil.copytree(
        HERE.parents[1] / "python", scratch / "python", ignore=shutil.ignore_patterns("build")
    )
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "-w", scratch, source)
    shutil.unpack_archive(next(scratch.glob("*.whl")), root, "zip")


def add_bundle(build: Path, bundle: Path) -> None:
    libraries, toolchain = bundle / "lib", bundle / "lib/stickler/toolchain"
    run(build / "stickler", "toolchain", toolchain)
    (bundle / "bin").mkdir()
    for name in LLVM_LIBRARIES:
        source = LLVM / "lib" / name
        shutil.copy(source, libraries / run("patchelf", "--print-soname", source).strip())
    for source, target in [
        (build / "stickler", bundle / "bin/stickler"),
        (build / "libstickler.so", libraries / "stickler/libstickler.so"),
        (LLVM / "bin/lld", toolchain / "ld.lld"),
    ]:
        run("strip", source, "-o", target)
        # An RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH.
        run(
            "patchelf",
            "--force-rpath",
            "--set-rpath",
            f"$ORIGIN/{os.path.relpath(libraries, target.parent)}",
            target,
        )


def add_licences(build: Path, folder: Path) -> None:
    """Copies Debian's notices for the toolchain, and for each library that the compiler loads."""
    loaded = re.findall(r"=> (/\S+)", run("ldd", build / "stickler"))
    owners = run("dpkg-query", "--search", *(f"*/{Path(path).resolve().name}" for path in loaded))
    folder.mkdir(parents=True, exist_ok=True)
    for package in {*re.findall(r"^[^:, ]+", owners, re.MULTILINE), *TOOLCHAIN_PACKAGES}:
        if not package.endswith("-cross"):
            shutil.copy(Path("/usr/share/doc", package, "copyright"), folder / package)


def pack_for_this_machine(root: Path, metadata: Path, folder: Path) -> Path:
    tag = f"py3-none-linux_{platform.machine()}"
    description = (metadata / "WHEEL").read_text().replace("py3-none-any", tag)
    (metadata / "WHEEL").write_text(description.replace("Root-Is-Purelib: true", "Root-Is-Purelib: false"))
    (metadata / "entry_points.txt").write_text("[console_scripts]\nstickler = _stickler_command:main\n")
    path = folder / f"{metadata.stem}-{tag}.whl"
    with WheelFile(path, "w", compression=zipfile.ZIP_STORED) as wheel:
        wheel.write_files(str(root))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="such as target/release")
    parser.add_argument("output", type=Path, help="the folder for the wheel")
    parser.add_argument("--compression", default="6", help="zip's level, from 0 to 9")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        root, repaired = scratch / "root", scratch / "repaired"
        unpack_python_package(scratch, root)
        metadata = next(root.glob("*.dist-info"))
        shutil.copy(HERE / "_stickler_command.py", root)
        add_bundle(arguments.build.resolve(), root / "stickler/_bundle")
        add_licences(arguments.build, metadata / "licenses")
        packed = pack_for_this_machine(root, metadata, scratch)
        # This adds the libraries that LLVM needs, and finds the oldest Linux that the wheel runs on.
        run("auditwheel", "repair", "-z", arguments.compression, "-w", repaired, packed)
        (wheel,) = repaired.iterdir()
        arguments.output.mkdir(parents=True, exist_ok=True)
        print(shutil.move(wheel, arguments.output / wheel.name))


if __name__ == "__main__":
    main()
