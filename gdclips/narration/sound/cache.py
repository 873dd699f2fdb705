"""Keeps what is slow to work out, or never comes out the same twice, in the user's cache folder."""

import hashlib
from collections.abc import Callable

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import cache_folder, exclusive


def is_remembered(kind: str, key: str) -> bool:
    return (cache_folder() / kind / key).is_file()


def remembered(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """A damaged entry is made again."""
    entry = cache_folder() / kind / key
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with exclusive(entry, quietly=True):
            stored = entry.read_bytes() if entry.exists() else b""
            checksum, contents = stored[:32], stored[32:]
            if hashlib.sha256(contents).digest() != checksum:
                contents = make()
                entry.write_bytes(hashlib.sha256(contents).digest() + contents)
    except OSError as error:
        raise InputError(f"Cannot keep {kind} in {entry.parent} ({error}). Set GDCLIPS_CACHE.") from error
    return contents
