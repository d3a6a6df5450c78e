"""Calls the `stickler` program."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ._errors import CompileError, warn_all


class Serializable(Protocol):
    """Such as `onnx.ModelProto`."""

    def SerializeToString(self) -> bytes: ...


PathLike = str | os.PathLike[str]
Model = PathLike | bytes | Serializable
Config = PathLike | dict[str, Any]

FLAGS_VARIABLE = "ONNX_MLIR_FLAGS"


class InMemory(NamedTuple):
    """A file that is written when the program needs it."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Request:
    """A model with all that the user says about compiling it."""

    model: str | InMemory
    config: str | InMemory | None
    flags: tuple[str, ...]
    variable_flags: str
    working_folder: str | None = None

    @classmethod
    def of(cls, model: Model, config: Config | None, flags: Sequence[str]) -> "Request":
        if isinstance(flags, str):
            raise TypeError("flags is one string, expected a list of them")
        words = tuple(map(os.fsdecode, flags))
        return cls(_model_file(model), _config_file(config), words, os.environ.get(FLAGS_VARIABLE, ""))

    @contextmanager
    def staged(self) -> Iterator["Staged"]:
        with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
            yield Staged(self, Path(folder).absolute())


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str

    def checked(self) -> "Outcome":
        if self.status != 0:
            raise CompileError(self.errors.strip() or f"stickler ended with status {self.status}")
        return self

    def messages(self, kind: str) -> list[str]:
        start = f"{kind}: "
        return [
            text.removeprefix(start).rstrip() for text in _sections(self.errors) if text.startswith(start)
        ]

    @property
    def warnings(self) -> list[str]:
        return self.messages("warning")


class Staged:
    """A request whose files are all on disk. `folder` is temporary, and messages leave it out."""

    def __init__(self, request: Request, folder: Path) -> None:
        self.request, self.folder = request, folder
        config_words = [] if request.config is None else [f"--config-file={self._path(request.config)}"]
        self._last_words = [*config_words, "--", self._path(request.model)]

    def call(self, command: str, *own_flags: str) -> Outcome:
        request = self.request
        outcome = subprocess.run(
            [os.path.abspath(_program()), command, *request.flags, *own_flags, *self._last_words],
            capture_output=True,
            cwd=request.working_folder,
            env=os.environ | {FLAGS_VARIABLE: request.variable_flags},
            encoding="utf-8",
            errors="replace",
        )
        return Outcome(outcome.returncode, outcome.stdout, self.shortened(outcome.stderr))

    def shortened(self, text: str) -> str:
        return text.replace(f"{self.folder}/", "")

    def _path(self, file: str | InMemory) -> str:
        if isinstance(file, str):
            return file
        (self.folder / file.name).write_bytes(file.content)
        return str(self.folder / file.name)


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
    with Request.of(model, config, flags).staged() as staged:
        outcome = staged.call(command, *own).checked()
    warn_all(outcome.warnings)
    return outcome.output


def _model_file(model: Model) -> str | InMemory:
    if isinstance(model, str | os.PathLike):
        return os.fsdecode(model)
    if not isinstance(model, bytes) and not hasattr(model, "SerializeToString"):
        raise TypeError(f"the model is {type(model).__name__}, expected a path, bytes or an onnx.ModelProto")
    return InMemory("model.onnx", model if isinstance(model, bytes) else model.SerializeToString())


def _config_file(config: Config | None) -> str | InMemory | None:
    if isinstance(config, dict):
        return InMemory("config.json", json.dumps(config, indent=2).encode())
    return None if config is None else os.fsdecode(config)


def _sections(errors: str) -> list[str]:
    return re.split(r"^(?=warning: |remark: |note: |error: )", errors, flags=re.MULTILINE)


# Only the wheel of `make wheel` has it.
BUNDLED_PROGRAM = Path(__file__).with_name("_bundle") / "bin" / "stickler"


def _program() -> str:
    name = os.environ.get("STICKLER", str(BUNDLED_PROGRAM) if BUNDLED_PROGRAM.exists() else "stickler")
    path = shutil.which(name)
    if path is None:
        raise CompileError(
            f"cannot find the program {name!r}; put it on PATH, or set STICKLER to its path. "
            "The wheel that `make wheel` builds has it inside"
        )
    return path
