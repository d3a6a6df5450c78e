"""What the benchmarks that count instructions under QEMU share."""

import argparse
import subprocess
from pathlib import Path

from engines import ROOT


def chosen_stickler(description: str | None) -> str:
    """Reads the command line, whose one option is the compiler to measure."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--stickler", type=Path, default=ROOT / "target/release/stickler")
    return str(parser.parse_args().stickler.resolve())


def trace(architecture: str, work: Path, data: bytes, *arguments: str) -> bytes:
    """Runs `work/client` on one thread. Gives a line for each instruction, which ends with its function."""
    emulator = [f"qemu-{architecture}", "-cpu", "max", "-L", f"/usr/{architecture}-linux-gnu"]
    logging = ["-singlestep", "-d", "exec,nochain"]
    environment = ["-E", "OMP_NUM_THREADS=1", "-E", "LD_LIBRARY_PATH=."]
    command = [*emulator, *logging, *environment, "./client", *arguments]
    return subprocess.run(command, input=data, cwd=work, capture_output=True, check=True).stderr
