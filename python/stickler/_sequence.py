"""The state of a model that is compiled with `--kv-cache`."""

import operator
import weakref
from typing import NoReturn

from ._errors import RunError, SticklerError
from ._library import Library
from ._runner import Runner


class TokenSequence(Runner):
    """The keys and values of one text. It runs as a session does, and each call appends to it.

    A call that fails leaves it as it was. Different sequences may run at once.
    """

    def __init__(self, library: Library) -> None:
        if not library.file.has_caches:
            raise SticklerError("the model has no sequences; compile it with --kv-cache")
        sequence = library.c.sticklerSequenceCreate()
        if not sequence:
            raise library.last_error()
        # The callback holds the library, which is thus unloaded later.
        weakref.finalize(self, lambda: library.c.sticklerSequenceDestroy(sequence)).atexit = False
        super().__init__(library, sequence)

    @property
    def length(self) -> int:
        """How many tokens it holds."""
        return int(self._library.c.sticklerSequenceGetLength(self._sequence))

    def truncate(self, length: int) -> None:
        """Keeps only the first `length` tokens."""
        # ctypes would wrap a larger number around.
        if operator.index(length).bit_length() > 63:
            raise RunError(f"the length is {length}, expected 0 to {self.length}")
        if not self._library.c.sticklerSequenceTruncate(self._sequence, int(length)):
            raise self._library.last_error()

    def __reduce__(self) -> NoReturn:
        """A copy would share the handle, and outlive it."""
        raise TypeError(
            "a sequence cannot be copied or pickled; send its session, and call new_sequence() there"
        )
