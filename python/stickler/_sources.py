"""What a compile reads, as `stickler sources` lists it."""

import hashlib
import json
import os
import stat
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ._compiler import Outcome, Staged


class Stamp(NamedTuple):
    """Changes when a file is written or replaced."""

    device: int
    inode: int
    size: int
    modified_ns: int
    changed_ns: int

    @classmethod
    def of(cls, path: str) -> "Stamp":
        found = os.stat(path)
        if not stat.S_ISREG(found.st_mode):
            raise OSError(f"{path} is not a regular file")
        return cls(found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


@dataclass(frozen=True)
class Sources:
    """Two are equal if no file was touched in between."""

    files: dict[str, str]
    """Paths by their part in the compile: "model", "config", "data LOCATION" and so on."""
    compiler: list[str]
    host: str
    stamps: dict[str, Stamp]

    @classmethod
    def listed_in(cls, outcome: Outcome, staged: Staged) -> "Sources | None":
        """None if the files do not say all, as when a flag saves a config or links a library."""
        listing = json.loads(outcome.output.rstrip("\n").rpartition("\n")[2]) if outcome.status == 0 else None
        if listing is None:
            return None
        folder = staged.request.working_folder or ""
        files = {part: os.path.join(folder, path) for part, path in listing["files"].items()}
        try:
            stamps = {path: Stamp.of(path) for path in [*files.values(), *listing["compiler"]]}
        except OSError:
            return None
        return cls(files, listing["compiler"], listing["host"], stamps)

    @cached_property
    def digests(self) -> dict[str, str]:
        return {part: file_digest(path) for part, path in self.files.items()}


def file_digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
