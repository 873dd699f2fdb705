"""Checks what the page sends as a file, before it is kept."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from gdclips.inputs.cells import SAMPLE_ROWS, read_rows
from gdclips.inputs.errors import InputError
from gdclips.inputs.headings import find_header
from gdclips.inputs.text import shortened
from gdclips.narration.sound.samples import blocks_of, mix_of

TABLES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xls", ".ods")
LOGS = (*TABLES, ".log", ".out", ".json", ".jsonl", ".npy", ".npz")
_SOUNDS = {rb"\x1a\x45\xdf\xa3": ".webm", rb"OggS": ".ogg", rb"RIFF....WAVE": ".wav", rb"....ftyp": ".m4a"}
"""By their first bytes. Other kinds, such as playlists, can make a decoder open further files."""
_ROWS_SHOWN = 8
_COLUMNS_SHOWN = 200


@contextmanager
def on_trial(name: str, contents: bytes) -> Iterator[Path]:
    """A passing copy, for the readers that take a path. Their messages call it by its name alone."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(contents)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def file_stem(name: str) -> str:
    """Of a name that came from the page, as any system can have it."""
    return re.sub(r"[^\w+-]+", "-", name).strip("-")[:50] or "file"


def suffix_of(name: str, known: tuple[str, ...], kind: str) -> str:
    suffix = "." + name.rpartition(".")[2].lower()
    if suffix not in known:
        raise InputError(f"A {kind}'s name ends in one of {', '.join(known)}.")
    return suffix


def first_rows(path: Path, encoding: str | None = None, header: str | None = None) -> dict[str, Any]:
    """For choosing columns. If the reader cannot tell whether there is a header, all the rows are shown as data."""
    try:
        rows, separator, _ = read_rows(path, encoding, [])
        sample = list(islice((row for row in rows if any(row[1])), SAMPLE_ROWS))
        try:
            names, _, start = find_header(sample, separator, None if header is None else header == "yes", [])
        except InputError:
            names, _, start = find_header(sample, separator, False, [])
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    shown = [cells[:_COLUMNS_SHOWN] for _, cells in sample[start : start + _ROWS_SHOWN]]
    return {"names": names[:_COLUMNS_SHOWN], "rows": [[shortened(cell, 24) for cell in cells] for cells in shown]}


def sound_suffix(contents: bytes, most_minutes: int) -> str:
    """Refuses what is not a recording, or is silent."""
    suffix = next((suffix for start, suffix in _SOUNDS.items() if re.match(start, contents, re.DOTALL)), None)
    if suffix is None:
        raise InputError("That is not a recording.")
    with on_trial("The recording", contents) as path:
        mix_of(path, list(blocks_of(path, 4000, most_minutes)))
    return suffix
