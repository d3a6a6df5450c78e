"""Compiled libraries on disk, under keys that cover all that decides them.

An entry is one zip archive, which appears whole and carries its own checksums. A session loads a copy of
the library, so nothing that later happens to the folder, even from another machine, can harm it.
"""

import hashlib
import json
import os
import re
import shutil
import time
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from ._compiler import Request
from ._errors import warn
from ._sources import Sources, Stamp, file_digest

DEFAULT_MIB = 4096
# Those by which `cc` finds its tools and libraries.
LINKER_VARIABLES = [
    "COMPILER_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "GCC_EXEC_PREFIX",
    "LD_RUN_PATH",
    "LIBRARY_PATH",
]
# A file that changed so lately could change again and keep its stamp.
SETTLING_NS = 2_000_000_000
CHUNK_BYTES = 1 << 20
# The folder may hold other files, which are never removed.
OWN_FILE = re.compile(r"[0-9a-f]{64}\.(zip|digest)(\.\w+\.part)?")


class Remarks(NamedTuple):
    """The compiler's warnings, and the paths of the files that they may name."""

    warnings: list[str]
    paths: list[str]


class Cache:
    """No method fails because of the folder's state."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self.folder, self.most_bytes = folder, most_bytes

    @classmethod
    def from_environment(cls) -> "Cache | None":
        folder = os.environ.get("STICKLER_CACHE") or _default_folder()
        size = os.environ.get("STICKLER_CACHE_MIB") or str(DEFAULT_MIB)
        if folder is None or folder.lower() in ("off", "0"):
            return None
        if not size.isdecimal():
            warn(f"STICKLER_CACHE_MIB is {size!r}, expected a whole number; using {DEFAULT_MIB}")
            size = str(DEFAULT_MIB)
        return cls(Path(folder), int(size) << 20) if int(size) else None

    def key(self, request: Request, sources: Sources) -> str:
        tools = [*sources.compiler, *filter(None, map(shutil.which, ["cc", "ld"]))]
        return _digest(
            sources.digests,
            Path(sources.files["model"]).suffix,
            request.flags,
            request.variable_flags,
            sorted(map(self._tool_digest, tools)),
            sources.host,
            os.confstr("CS_GNU_LIBC_VERSION"),
            [os.environ.get(name) for name in LINKER_VARIABLES],
        )

    def fetch(self, key: str, library: Path) -> Remarks | None:
        """Writes the entry's library to `library`. None if there is no sound entry."""
        entry = self.folder / f"{key}.zip"
        try:
            with zipfile.ZipFile(entry) as archive:
                remarks = Remarks(*json.loads(archive.read("remarks.json")))
                with archive.open(f"{key}.so") as stored, library.open("wb") as copy:
                    shutil.copyfileobj(stored, copy, CHUNK_BYTES)
        # Damage to an archive raises errors of many types.
        except Exception:
            return None
        _mark_used(entry)
        return remarks

    def store(self, key: str, library: Path, remarks: Remarks) -> None:
        if library.stat().st_size > self.most_bytes:
            return
        with (
            suppress(OSError),
            self._writing(f"{key}.zip") as file,
            zipfile.ZipFile(file, "w") as archive,
        ):
            archive.writestr("remarks.json", json.dumps(remarks))
            with library.open("rb") as made, archive.open(f"{key}.so", "w", force_zip64=True) as stored:
                shutil.copyfileobj(made, stored, CHUNK_BYTES)
        self._trim()

    def _tool_digest(self, path: str) -> str:
        """LLVM takes longer to hash than the rest of a start, so its digest is kept under its stamp."""
        stamp = Stamp.of(path)
        kept = self.folder / f"{_digest(path, stamp)}.digest"
        with suppress(OSError, ValueError):
            if re.fullmatch("[0-9a-f]{64}", digest := kept.read_text()):
                _mark_used(kept)
                return digest
        is_settled = time.time_ns() - stamp.changed_ns > SETTLING_NS
        digest = file_digest(path)
        if is_settled and Stamp.of(path) == stamp:
            with suppress(OSError), self._writing(kept.name) as file:
                file.write(digest.encode())
        return digest

    @contextmanager
    def _writing(self, name: str) -> Iterator[IO[bytes]]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # `tempfile` would ignore the umask, so a cache in an image would not serve the user who runs it.
        partial = self.folder / f"{name}.{uuid.uuid4().hex}.part"
        try:
            with partial.open("xb") as file:
                yield file
            partial.replace(self.folder / name)
        finally:
            partial.unlink(missing_ok=True)

    def _trim(self) -> None:
        """Removes the files that were used longest ago, until the rest fit."""
        files, total = [], 0
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(OSError):
                    if OWN_FILE.fullmatch(path.name):
                        found = path.stat()
                        files.append((found.st_mtime_ns, found.st_size, path))
        for _, size, path in sorted(files, reverse=True):
            total += size
            if total > self.most_bytes:
                with suppress(OSError):
                    path.unlink()


def _default_folder() -> str | None:
    """None for a user with no home. XDG's specification says to ignore a relative path."""
    bases = [os.environ.get("XDG_CACHE_HOME", ""), os.path.expanduser("~/.cache")]
    return next((os.path.join(base, "stickler", "models") for base in bases if os.path.isabs(base)), None)


def _mark_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
