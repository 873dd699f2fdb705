"""Digests and locks."""

import errno
import hashlib
import json
import logging
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PASSING = "gdclips-data-"
"""The start of a temporary folder's name, for data that came from memory."""
_STARTED_IN = Path().absolute()
_LARGE = 2**20
_COARSEST_TICK = 2
"""In seconds, on a FAT disk."""


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return _STARTED_IN / (os.environ.get("GDCLIPS_CACHE") or user_cache_path("gdclips"))


def digest(path: Path) -> str:
    """Of a file, or of everything in a folder."""
    if path.is_dir():
        return digest_of({each.name: digest(each) for each in path.iterdir() if not each.name.startswith(".")})
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def recalled_digest(path: Path) -> str:
    """As git does, it reads a large file again only if its size, its dates or its inode have changed."""
    facts = path.stat()
    # A file that has only just changed could change again within the same tick of the disk's clock.
    is_fresh = time.time() - max(facts.st_mtime, facts.st_ctime) < _COARSEST_TICK
    if is_fresh or facts.st_size < _LARGE or path.is_dir():
        return digest(path)
    stamp = f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns} {facts.st_ino}"
    entry = cache_folder() / "digests" / digest_of(str(path.absolute()))[:32]
    with suppress(OSError, ValueError):
        earlier_stamp, found = json.loads(entry.read_bytes())
        if earlier_stamp == stamp:
            return str(found)

    found = digest(path)
    with suppress(OSError):  # Without a cache it is only slower.
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps([stamp, found]), encoding="utf-8")
    return found


def is_a_closed_pipe(error: BaseException) -> bool:
    """Windows may call it an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")


def relative_path(path: Path, folder: Path) -> str | None:
    """How to get there from `folder`, on any system. There is no way from one drive to another."""
    try:
        # A link to a file keeps its own name, since its neighbours may count.
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()
    except ValueError:
        return None


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@contextmanager
def exclusive(path: Path, quietly: bool = False) -> Iterator[None]:
    """Waits until no other process is working on `path`. The lock dies with its process."""
    from filelock import FileLock, Timeout  # It imports asyncio, which commands that write nothing can do without.

    key = digest_of(str(path.resolve()).casefold())[:24]
    lock = FileLock(Path(tempfile.gettempdir()) / f"gdclips-{key}.lock", mode=0o666)
    try:
        lock.acquire(timeout=-1 if quietly else 1)
    except Timeout:
        logging.getLogger(__name__).warning("Waiting for another gdclips to finish with %s.", path)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
