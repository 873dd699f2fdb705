"""Digests and locks."""

import hashlib
import json
import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def digest(path: Path) -> str:
    """Of a file, or of everything in a folder."""
    if path.is_dir():
        return digest_of({each.name: digest(each) for each in path.iterdir() if not each.name.startswith(".")})
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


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
