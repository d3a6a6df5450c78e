"""A session in the manner of ONNX Runtime's."""

import copy
import operator
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, SupportsIndex

from ._build import Build, build
from ._compiler import Config, Model, Request
from ._errors import SticklerError, warn, warn_all
from ._handlers import Handler
from ._library import Library
from ._loader import LoadedFile
from ._options import AnySessionOptions, SessionOptions, thread_count, warn_of_unmet_options
from ._pickling import Packed, pack, unpack
from ._providers import CPU_PROVIDER, ProviderOptions, Providers, check_providers
from ._runner import Runner, TensorInfo
from ._sequence import TokenSequence


class InferenceSession(Runner):
    """Runs a model on NumPy arrays. Any number of threads may share a session, and it can be pickled."""

    __slots__ = ("__dict__", "__weakref__", "_build", "_threads")

    def __init__(
        self,
        model: Model | None = None,
        sess_options: AnySessionOptions | None = None,
        providers: Providers | None = None,
        provider_options: ProviderOptions | None = None,
        *,
        config: Config | None = None,
        flags: Sequence[str] = (),
        threads: int | None = None,
        path_or_bytes: Model | None = None,
        disabled_optimizers: object = None,
        enable_fallback: object = None,
    ) -> None:
        """Loads a `.so` file. Any other model comes from the cache, or is compiled as by `stickler.compile`.

        `threads` overrides `sess_options.intra_op_num_threads`. `path_or_bytes` is ONNX Runtime's name for
        `model`, and its last two keywords have no effect.
        """
        if model is None:
            model, path_or_bytes = path_or_bytes, None
        if model is None or path_or_bytes is not None:
            raise TypeError("a session needs one model, as `model` or as `path_or_bytes`")
        threads = thread_count(sess_options, threads)
        check_providers(providers, provider_options)
        if sess_options is not None:
            warn_of_unmet_options(sess_options)
        if isinstance(model, str | os.PathLike) and Path(model).suffix == ".so":
            if config is not None or flags:
                raise TypeError("config and flags have no effect on a library that is already compiled")
            built = Build(LoadedFile(Path(model)))
        else:
            built = build(Request.of(model, config, flags))
        warn_all(built.warnings)
        if threads and not built.file.has_pools:
            warn("this library takes its threads only from OMP_NUM_THREADS; compile the model again")
        self._attach(built, threads)

    def _attach(self, built: Build, threads: int) -> None:
        self._build, self._threads = built, threads
        Runner.__init__(self, Library(built.file, threads))

    def get_inputs(self) -> list[TensorInfo]:
        return list(self._inputs)

    def get_outputs(self) -> list[TensorInfo]:
        return list(self._outputs)

    def get_providers(self) -> list[str]:
        return [CPU_PROVIDER]

    def get_provider_options(self) -> dict[str, dict[str, str]]:
        return {CPU_PROVIDER: {}}

    def set_providers(
        self, providers: Providers | None = None, provider_options: ProviderOptions | None = None
    ) -> None:
        """Only checks them."""
        check_providers(providers, provider_options)

    def get_session_options(self) -> SessionOptions:
        """The options that are in effect."""
        return SessionOptions(intra_op_num_threads=self._threads)

    def get_compilation_info(self) -> dict[str, Any]:
        """The compiler's version, the target, and whether NNPA is used or emulated."""
        return copy.deepcopy(self._build.file.info)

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

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        packed = pack(self._build, operator.index(protocol))
        return _restore, (type(self), packed, self._threads), self.__getstate__()

    def __getstate__(self) -> tuple[dict[str, Handler], dict[str, Any]]:
        """This comes after the session in a pickle, so a handler may refer to the session."""
        return self._library.handlers, vars(self)

    def __setstate__(self, state: tuple[dict[str, Handler], dict[str, Any]]) -> None:
        handlers, attributes = state
        vars(self).update(attributes)
        for device, handler in handlers.items():
            self._library.set_handler(device, handler)


class UnusableSession(InferenceSession):
    """Raises when it is used. An error during unpickling would make `multiprocessing.Pool` wait for ever."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __setstate__(self, state: tuple[dict[str, Handler], dict[str, Any]]) -> None:
        vars(self).update(state[1])

    def __getattr__(self, name: str) -> NoReturn:
        if name not in (*Runner.__slots__, *InferenceSession.__slots__):
            raise AttributeError(name)
        raise SticklerError(f"the unpickled session cannot run here: {self._reason}")


def _restore(cls: type[InferenceSession], packed: Packed, threads: int) -> InferenceSession:
    """Pickles name this function."""
    try:
        built = unpack(*packed)
    except (OSError, SticklerError) as error:
        return UnusableSession(str(error))
    session = cls.__new__(cls)
    session._attach(built, threads)
    return session
