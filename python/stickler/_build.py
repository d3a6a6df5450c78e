"""Gets a session its library, from the cache or from the compiler."""

import hashlib
import os
import pickle
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ._cache import Cache, Remarks
from ._compiler import Request, Staged
from ._loader import LoadedFile
from ._recipe import Recipe
from ._sources import Sources


@dataclass
class Build:
    file: LoadedFile
    recipe: bytes = b""
    """A pickled `Recipe`, or nothing. Only a worker with another CPU takes the time to read it."""
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.file.content).hexdigest()


def build(request: Request) -> Build:
    # A pipe can be read only once.
    is_piped = isinstance(request.config, str) and not os.path.isfile(request.config)
    cache = None if is_piped else Cache.from_environment()
    with request.staged() as staged:
        library = staged.folder / "model.so"
        sources, warnings = _through(cache, staged, library) if cache else _compile(staged, library)
        return Build(LoadedFile(library), _pickled_recipe(request, sources), warnings)


def _compile(staged: Staged, library: Path) -> tuple[Sources | None, list[str]]:
    outcome = staged.call("sources", "--compile", "--EmitLib", f"-o={library}").checked()
    return Sources.listed_in(outcome, staged), outcome.warnings


def _through(cache: Cache, staged: Staged, library: Path) -> tuple[Sources | None, list[str]]:
    sources, key = Sources.listed_in(staged.call("sources"), staged), None
    with suppress(OSError):
        key = cache.key(staged.request, sources) if sources else None
    if sources is None or key is None:
        return _compile(staged, library)
    paths = [staged.shortened(path) for path in sources.files.values()]
    remarks = cache.fetch(key, library)
    # Warnings about a copy of the files would send the user to the wrong place.
    if remarks and (not remarks.warnings or remarks.paths == paths):
        return sources, remarks.warnings
    afterwards, warnings = _compile(staged, library)
    if afterwards != sources:
        return None, warnings
    cache.store(key, library, Remarks(warnings, paths))
    return sources, warnings


def _pickled_recipe(request: Request, sources: Sources | None) -> bytes:
    with suppress(OSError):
        if sources and (recipe := Recipe.of(request, sources)):
            return pickle.dumps(recipe)
    return b""
