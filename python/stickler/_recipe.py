"""What a pickle carries so that a worker with another CPU can compile the model for itself."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from ._compiler import InMemory, Request
from ._sources import Sources

# A larger model would double the session's memory and its pickles, for a case that is rare.
MOST_CARRIED_BYTES = 32 << 20


@dataclass(frozen=True)
class Recipe:
    """Small models and configs are in `request` itself. Other files are named by their paths."""

    request: Request
    digests: dict[str, str]

    @classmethod
    def of(cls, request: Request, sources: Sources) -> "Recipe | None":
        has_data = any(part.startswith("data ") for part in sources.files)
        model = request.model if has_data else _carried("model", sources) or request.model
        config = _carried("config", sources) or request.config
        if any(
            isinstance(file, InMemory) and len(file.content) > MOST_CARRIED_BYTES for file in (model, config)
        ):
            return None
        return cls(replace(request, model=model, config=config, working_folder=os.getcwd()), sources.digests)

    def request_here(self) -> Request:
        has_folder = os.path.isdir(self.request.working_folder or "")
        return self.request if has_folder else replace(self.request, working_folder=None)


def _carried(part: str, sources: Sources) -> InMemory | None:
    path = sources.files.get(part)
    if path is None or sources.stamps[path].size > MOST_CARRIED_BYTES:
        return None
    return InMemory(part + Path(path).suffix, Path(path).read_bytes())
