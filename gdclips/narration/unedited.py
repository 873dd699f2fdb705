"""Tells the sentences that were left as gdclips printed them from the user's own."""

import zlib
from pathlib import Path

from gdclips.inputs.toml import read_toml

_RELEASED = Path(__file__).with_name("released.toml")


class Unedited(str):
    """A sentence of ours in a user's script."""


def checksum(kind: str, key: str, case: str, sentence: str) -> str:
    """Its place counts, since to move a sentence is to edit the script."""
    entry = f"{kind}.{key}.{case} {sentence}"
    return f"{zlib.crc32(entry.encode()):08x}"


def released_checksums(lesson: str) -> set[str]:
    """For the scripts of 0.1.0 and 0.2.0, which carry none."""
    released = read_toml(_RELEASED)
    return {*released["shared"].split(), *released["lessons"].get(lesson, "").split()}
