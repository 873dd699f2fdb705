"""The course's folder: nothing outside it is touched, every write is atomic, and every change can be undone."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gdclips.inputs.errors import InputError

Contents = Mapping[Path, bytes | None]
"""None stands for a file that is not there."""

_MOST_BYTES_KEPT = 200_000_000


class ConflictError(Exception):
    """A file is no longer as the page last saw it."""


@dataclass(frozen=True)
class _Change:
    before: Contents
    after: Contents
    gesture: str

    @property
    def size(self) -> int:
        return sum(len(each or b"") for each in (*self.before.values(), *self.after.values()))


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.done: list[_Change] = []
        self.undone: list[_Change] = []

    def inside(self, path: Path | str) -> Path:
        """The real path, once all links have been followed."""
        found = (self.path / path).resolve()
        if not found.is_relative_to(self.path):
            raise InputError(
                f"{Path(path).name} is outside the course's folder, and the editor stays inside it. "
                "Copy it in, or use build."
            )
        return found

    def name_of(self, path: Path) -> str:
        """As a course file writes it."""
        return path.relative_to(self.path).as_posix()

    def read(self, path: Path) -> bytes | None:
        found = self.inside(path)
        return found.read_bytes() if found.is_file() else None

    def unused(self, stem: str, suffix: str = "") -> Path:
        paths = (self.inside(f"{stem}-{number}{suffix}" if number > 1 else stem + suffix) for number in count(1))
        return next(path for path in paths if not path.exists())

    def change(self, after: Contents, gesture: str = "") -> None:
        """Changes of one `gesture`, such as the drag of a slider, are undone together."""
        before = {path: self.read(path) for path in after}
        if before == after:
            return
        self._write(after)
        if gesture and self.done and self.done[-1].gesture == gesture and self.done[-1].after == before:
            before = dict(self.done.pop().before)
        self.done.append(_Change(before, after, gesture))
        self.undone.clear()
        while len(self.done) > 1 and sum(each.size for each in self.done) > _MOST_BYTES_KEPT:
            del self.done[0]

    def undo(self) -> None:
        if self.done:
            change = self.done[-1]
            self._swap(change.after, dict(reversed(list(change.before.items()))))
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        if self.undone:
            self._swap(self.undone[-1].before, self.undone[-1].after)
            self.done.append(self.undone.pop())

    def _swap(self, expected: Contents, wanted: Contents) -> None:
        for path, contents in expected.items():
            if self.read(path) != contents:
                self.done.clear()
                self.undone.clear()
                raise InputError(f"{path.name} has been changed elsewhere since then, so that is left as it is.")
        self._write(wanted)

    def _write(self, files: Contents) -> None:
        """In order, so a file that names another is written after it."""
        for name, contents in files.items():
            path = self.inside(name)
            try:
                if contents is None:
                    path.unlink(missing_ok=True)
                else:
                    _write_atomically(path, contents)
            except OSError as error:
                raise InputError(f"Cannot save {self.name_of(path)}: {error.strerror}.") from None


def _write_atomically(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
