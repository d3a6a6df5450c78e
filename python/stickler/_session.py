"""A session in the manner of ONNX Runtime's."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._compiler import Config, Model, compile
from ._handlers import Handler
from ._library import Library
from ._runner import Runner, TensorInfo
from ._sequence import TokenSequence


class InferenceSession(Runner):
    """Runs a model on NumPy arrays. Any number of threads may share a session."""

    def __init__(self, model: Model, *, config: Config | None = None, flags: Sequence[str] = ()) -> None:
        """Loads a `.so` file, or compiles any other model as `stickler.compile` would."""
        if isinstance(model, str | os.PathLike) and Path(model).suffix == ".so":
            if config is not None or flags:
                raise TypeError("config and flags have no effect on a library that is already compiled")
            library = Library(Path(model))
        else:
            with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
                library = Library(compile(model, Path(folder, "model"), config=config, flags=flags))
        super().__init__(library)

    def get_inputs(self) -> list[TensorInfo]:
        return list(self._inputs)

    def get_outputs(self) -> list[TensorInfo]:
        return list(self._outputs)

    def get_compilation_info(self) -> dict[str, Any]:
        """The compiler's version, the target, and whether NNPA is used or emulated."""
        return dict(self._library.info)

    def set_handler(self, device: str, handler: Handler | None) -> None:
        """Has `handler(partition, inputs)` run the device's partitions. None removes it.

        It returns a list of the partition's results, or None to let the CPU compute them.
        """
        self._library.set_handler(device.lower(), handler)

    def release_memory(self) -> None:
        """Gives back the memory that is kept for later calls, as before a pause."""
        # Libraries from earlier releases cannot.
        getattr(self._library.c, "sticklerReleaseMemory", lambda: None)()

    def new_sequence(self) -> TokenSequence:
        """An empty sequence, on which a model that is compiled with `--kv-cache` runs."""
        return TokenSequence(self._library)
