"""Calls the `stickler` program."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from ._errors import CompileError, warn


class Serializable(Protocol):
    """Such as `onnx.ModelProto`."""

    def SerializeToString(self) -> bytes: ...


PathLike = str | os.PathLike[str]
Model = PathLike | bytes | Serializable
Config = PathLike | dict[str, Any]


def compile(
    model: Model, output: PathLike | None = None, *, config: Config | None = None, flags: Sequence[str] = ()
) -> Path:
    """Compiles `model` to a shared library, and returns its path.

    `output` may leave out the `.so`; by default the library goes beside the model's file.
    `config` is a file, or the JSON as a dict. `flags` are the command line's.
    """
    if output is not None:
        base = os.fspath(output).removesuffix(".so")
        if base.endswith("/"):
            base += Path(model).stem if isinstance(model, str | os.PathLike) else "model"
    elif isinstance(model, str | os.PathLike):
        base = os.path.splitext(model)[0]
    else:
        raise TypeError("a model that is not a file needs an output path")
    _call("compile", model, config, flags, ["--EmitLib", f"-o={base}.so"])
    return Path(f"{base}.so")


def explain(model: Model, *, config: Config | None = None, flags: Sequence[str] = ()) -> dict[str, Any]:
    """Returns what `stickler explain --json` prints: its `nodes` say where each node runs, and why."""
    report: dict[str, Any] = json.loads(_call("explain", model, config, flags, ["--json"]))
    return report


def _call(command: str, model: Model, config: Config | None, flags: Sequence[str], own: list[str]) -> str:
    if isinstance(flags, str):
        raise TypeError("flags is one string, expected a list of them")
    with _as_files(model, config) as files:
        words = [_program(), command, *flags, *own, *files]
        outcome = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace")
    if outcome.returncode != 0:
        raise CompileError(outcome.stderr.strip() or f"stickler ended with status {outcome.returncode}")
    for message in re.split(r"^(?=warning: |remark: |note: )", outcome.stderr, flags=re.MULTILINE):
        if message.startswith("warning: "):
            warn(message.removeprefix("warning: ").rstrip())
    return outcome.stdout


@contextmanager
def _as_files(model: Model, config: Config | None) -> Iterator[list[str]]:
    """Yields the last words of the command line, with what is in memory written to files."""
    with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
        if not isinstance(model, str | os.PathLike):
            content = model if isinstance(model, bytes) else model.SerializeToString()
            model = Path(folder, "model.onnx")
            model.write_bytes(content)
        if isinstance(config, dict):
            text = json.dumps(config, indent=2)
            config = Path(folder, "config.json")
            config.write_text(text)
        config_words = [] if config is None else [f"--config-file={os.fspath(config)}"]
        yield [*config_words, "--", os.fspath(model)]


# Only the wheel of `make wheel` has it.
BUNDLED_PROGRAM = Path(__file__).with_name("_bundle") / "bin" / "stickler"


def _program() -> str:
    name = os.environ.get("STICKLER", str(BUNDLED_PROGRAM) if BUNDLED_PROGRAM.exists() else "stickler")
    path = shutil.which(name)
    if path is None:
        raise CompileError(f"cannot find the program {name!r}; put it on PATH, or set STICKLER to its path")
    return path
