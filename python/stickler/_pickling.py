"""Carries a library to another process, and loads it there once however often it arrives."""

import hashlib
import pickle
import tempfile
import weakref
from collections import deque
from pathlib import Path

from ._build import Build, build
from ._errors import SticklerError
from ._loader import LoadedFile
from ._recipe import Recipe

Buffer = bytes | memoryview | pickle.PickleBuffer
# The library's digest, the library, and its recipe.
Packed = tuple[str, Buffer, Buffer]

# By the digest in the pickle.
_known: weakref.WeakValueDictionary[str, Build] = weakref.WeakValueDictionary()
# Ray and Spark unpickle a session for each task, and drop it afterwards.
_latest: deque[Build] = deque(maxlen=4)


def pack(built: Build, protocol: int) -> Packed:
    """From protocol 5 on the bytes are not copied, and Ray shares them between a machine's workers."""
    _known.setdefault(built.digest, built)
    as_buffer = pickle.PickleBuffer if protocol >= 5 else bytes
    return built.digest, as_buffer(built.file.content), as_buffer(built.recipe)


def unpack(digest: str, library: Buffer, recipe: Buffer) -> Build:
    built = _known.get(digest)
    if built is None:
        if hashlib.sha256(library).hexdigest() != digest:
            raise SticklerError("its library is damaged")
        try:
            built = Build(_load(library), bytes(recipe))
        except SticklerError as obstacle:
            built = _compile_again(bytes(recipe), obstacle)
        _known[digest] = built
        _latest.append(built)
    return built


def _load(library: Buffer) -> LoadedFile:
    with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
        path = Path(folder, "model.so")
        path.write_bytes(library)
        try:
            file = LoadedFile(path)
        except SticklerError as error:
            raise SticklerError(str(error).replace(str(path), "its library")) from None
    file.require_cpu()
    return file


def _compile_again(pickled_recipe: bytes, obstacle: SticklerError) -> Build:
    try:
        if not pickled_recipe:
            raise SticklerError("the pickle does not hold the model")
        recipe: Recipe = pickle.loads(pickled_recipe)
        built = build(recipe.request_here())
        if not built.recipe or pickle.loads(built.recipe).digests != recipe.digests:
            raise SticklerError("the model's files have changed")
        built.file.require_cpu()
    except SticklerError as error:
        raise SticklerError(
            f"{obstacle}. Make the session for a CPU that all workers have, as with "
            f"flags=['--march=x86-64-v3']. Compiling it here did not help: {error}"
        ) from None
    return built
