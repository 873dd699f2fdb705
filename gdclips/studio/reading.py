"""Notes the files that a user's lesson reads while it runs, since its clip depends on them."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import get_ident
from typing import Any

import gdclips
import gdmath
from gdclips.inputs.files import cache_folder, digest, digest_of

Reads = dict[Path, str]
"""Each file or listed folder, and its state when it was first read."""

_OF_THE_SYSTEM = ("/dev", "/etc", "/proc", "/sys", "/usr")
_watching: dict[int, tuple[Path, Reads, set[Path]]] = {}
"""By thread: the lesson's folder, what it has read, and what it has written."""


def state_of(path: Path) -> str:
    """A file's contents, or the names in a folder."""
    try:
        if path.is_dir():
            return digest_of(
                sorted(each.name for each in path.iterdir() if not each.name.startswith((".", "__pycache__")))
            )
        return digest(path) if path.is_file() else ""
    except OSError:
        return ""


@cache
def is_installed(folder: Path) -> bool:
    """Whether it is in Python or in a library. A virtual environment may well lie inside a lesson's folder."""
    libraries = sysconfig.get_path("stdlib"), *gdclips.__path__, *gdmath.__path__
    if any(folder.is_relative_to(each) for each in libraries) or any(folder.glob("*.dist-info")):
        return True
    return folder != folder.parent and is_installed(folder.parent)


@contextmanager
def noting(reads: Reads, folder: Path) -> Iterator[None]:
    _add_the_hook()
    outer = _watching.get(get_ident())
    _watching[get_ident()] = folder, reads, set()
    try:
        yield
    finally:
        del _watching[get_ident()]
        if outer:
            _watching[get_ident()] = outer


@cache
def _add_the_hook() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir") or get_ident() not in _watching:
        return
    is_an_import = event != "open" and "importlib" in sys._getframe(1).f_code.co_filename
    if isinstance(arguments[0], int) or is_an_import:
        return
    watch = folder, reads, written = _watching.pop(get_ident())  # Our own reading is not to be noted.
    try:
        path = Path(os.path.normpath(Path(os.fsdecode(arguments[0] or ".")).absolute()))
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            written.add(path)
        elif path not in reads and path not in written and _is_the_lessons(path, folder):
            reads[path] = state_of(path)
    finally:
        _watching[get_ident()] = watch


def _is_the_lessons(path: Path, folder: Path) -> bool:
    """One of its own folder counts even if it is missing, since the lesson may use it once it is there."""
    if is_installed(path if path.is_dir() else path.parent) or "__pycache__" in path.parts:
        return False
    if path.is_relative_to(cache_folder()):
        return False
    if path.is_relative_to(folder):
        return True
    is_hidden = any(part.startswith(".") for part in set(path.parts) - set(folder.parts))
    return path.exists() and not is_hidden and not any(map(path.is_relative_to, _OF_THE_SYSTEM))
