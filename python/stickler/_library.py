"""One session's use of a loaded library: its own threads, handlers and count of calls."""

import itertools
import operator
import weakref
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from ._errors import RunError, warn
from ._handlers import Handler, Handling, is_in_handler, register
from ._loader import LoadedFile


class Library:
    def __init__(self, file: LoadedFile, threads: int) -> None:
        """With 0 threads, calls run on those that the library has by default."""
        self.file, self.c = file, file.c
        self._call, self._last_warning, self._is_random = file.call, file.last_warning, file.is_random
        self.handlers: dict[str, Handler] = {}
        self._call_numbers = itertools.count()
        self._pool = self._new_pool(threads) if threads and file.has_pools else 0

    def _new_pool(self, threads: int) -> int:
        file = self.file
        pool: int | None = file.c.sticklerFlatPoolCreate(threads)
        if not pool:
            raise MemoryError("out of memory for a session's threads")
        # The callback holds the file, which is thus unloaded later.
        weakref.finalize(self, lambda: file.c.sticklerFlatPoolDestroy(pool)).atexit = False
        return pool

    def set_handler(self, device: str, handler: Handler | None) -> None:
        register(self.c, device)
        # A run in progress keeps the handlers that it began with.
        others = {name: other for name, other in self.handlers.items() if name != device}
        self.handlers = others if handler is None else others | {device: handler}

    def run(
        self, inputs: Sequence[NDArray[Any]], sequence: int | None = None, seed: int | None = None
    ) -> list[NDArray[Any]]:
        """The inputs must be dense, aligned and of the model's types."""
        if seed is not None and not 0 <= operator.index(seed) < 2**64:
            raise RunError(f"the seed is {seed}, expected 0 to 2**64 - 1")
        if self._is_random:
            self._prepare_draws(seed)
        # A call from inside a handler must not get the handlers of the outer one.
        if self.handlers or is_in_handler():
            with Handling(self.c, self.handlers):
                outputs = self._call.run(self.file, inputs, sequence, self._pool)
        else:
            outputs = self._call.run(self.file, inputs, sequence, self._pool)
        if outputs is None:
            error = self.last_error()
            self._pass_on_warnings()
            raise error
        self._pass_on_warnings()
        return outputs

    def last_error(self) -> RunError:
        return RunError(self.file.last_error())

    def _prepare_draws(self, seed: int | None) -> None:
        if seed is None:
            self.c.sticklerNumberNextCall(next(self._call_numbers))
        else:
            self.c.sticklerSeedNextCall(int(seed))

    def _pass_on_warnings(self) -> None:
        index = 0
        while message := self._last_warning(index):
            warn(message.decode(errors="replace"))
            index += 1
