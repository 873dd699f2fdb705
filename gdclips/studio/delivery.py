"""Puts a clip's files in place whole or not at all, and never over work that is not ours.

Files are made in a hidden folder. Renaming that folder is the moment of commitment: before it
the earlier clip is untouched, and after it the move is finished, if need be by the next run.
"""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest, digest_of, exclusive

_parsed = lru_cache(64)(json.loads)
"""A build asks for each record several times."""


def _seal(record: dict[str, Any]) -> str:
    """A record cannot hold the digest of its own file, so it holds one of its other contents."""
    return digest_of({key: value for key, value in record.items() if key != "seal"})


@dataclass(frozen=True)
class Delivery:
    folder: Path
    stem: str
    force: bool = False

    @property
    def record_path(self) -> Path:
        return self.folder / f"{self.stem}.json"

    @property
    def workshop(self) -> Path:
        """Where the files are written. In full, since a user's lesson runs in another folder."""
        return self.folder.absolute() / f".{self.stem}.partial"

    @property
    def _finished(self) -> Path:
        return self.folder / f".{self.stem}.finished"

    @property
    def was_interrupted(self) -> bool:
        """While its files were being moved in."""
        return self._finished.is_dir()

    @contextmanager
    def opened(self, names: Iterable[str]) -> Iterator[None]:
        """Refuses at once if these files could not be delivered; otherwise makes an empty workshop."""
        with exclusive(self.record_path):
            shutil.rmtree(self.workshop, ignore_errors=True)
            is_new = not self.folder.exists()
            try:
                self.workshop.mkdir(parents=True)
            except OSError as error:
                raise InputError(f"Cannot write to {self.folder}: {error.strerror}. Choose another --out.") from None
            try:
                if self.was_interrupted:
                    self._move_in()
                self._refuse_foreign(names)
                yield
            finally:
                shutil.rmtree(self.workshop, ignore_errors=True)
                if is_new:
                    with suppress(OSError):  # It goes only if nothing was delivered.
                        self.folder.rmdir()

    def commit(self, record: dict[str, Any]) -> None:
        files = {path.name: digest(path) for path in sorted(self.workshop.iterdir())}
        self._refuse_foreign(files)
        # Files that this render did not write again, such as another format, stay, and stay ours.
        kept = {
            name: each for name, each in self._vouched().items() if name not in files and (self.folder / name).exists()
        }
        record = record | {"files": files, "earlier_files": kept}
        text = json.dumps(record | {"seal": _seal(record)}, indent=1, ensure_ascii=False, allow_nan=False)
        (self.workshop / self.record_path.name).write_text(text + "\n", encoding="utf-8")
        self.workshop.rename(self._finished)
        try:
            self._move_in()
        except InputError:
            shutil.rmtree(self._finished)
            raise

    def record(self) -> dict[str, Any]:
        """The record that is there now; empty if there is none, or it is not one of ours. Do not change it."""
        try:
            record = _parsed(self.record_path.read_bytes())
        except (OSError, ValueError):
            return {}
        return record if isinstance(record, dict) and isinstance(record.get("files"), dict) else {}

    def _vouched(self) -> dict[str, str]:
        record = self.record()
        return dict(record.get("earlier_files", {}) | record.get("files", {}))

    def foreign(self, names: Iterable[str], checksum: Callable[[Path], str] = digest) -> list[str]:
        """Those of `names`, and of the record, that exist and are not as gdclips wrote them."""
        record, vouched = self.record(), self._vouched()

        def is_ours(path: Path) -> bool:
            if path == self.record_path:
                return record.get("seal") == _seal(record)
            return path.name in vouched and vouched[path.name] == checksum(path)

        paths = (self.folder / name for name in dict.fromkeys([*names, self.record_path.name]))
        return [path.name for path in paths if path.exists() and not is_ours(path)]

    def _refuse_foreign(self, names: Iterable[str]) -> None:
        foreign = self.foreign(names)
        meant_as_files = (name for name in foreign if not name.endswith((".frames", ".stills")))
        if folders := [name for name in meant_as_files if (self.folder / name).is_dir()]:
            raise InputError(f"{self.folder / folders[0]} is a folder. Choose another --name or --out.")
        if foreign and not self.force:
            raise InputError(
                f"This would replace {', '.join(foreign)} in {self.folder}, which gdclips did not write or "
                "which has been edited since. Choose another --name or --out, or pass --force."
            )

    def _move_in(self) -> None:
        """The largest goes last and needs no spare copy: if a file is held open, those before it are put back."""
        paths = sorted(self._finished.iterdir(), key=lambda path: (path.is_dir(), path.stat().st_size))
        self.workshop.mkdir(exist_ok=True)
        for index, path in enumerate(paths):
            target, spare = self.folder / path.name, self.workshop / path.name
            try:
                if target.is_dir():
                    target.rename(spare)
                elif target.exists() and path != paths[-1]:
                    shutil.copy2(target, spare)
                path.replace(target)
            except PermissionError:
                self._put_back(paths[:index])
                raise InputError(
                    f"{target} cannot be replaced, so nothing was changed. "
                    "If it is open in an editor or a player, close it and run this again."
                ) from None
        shutil.rmtree(self.workshop)
        self.workshop.mkdir()
        self._finished.rmdir()

    def _put_back(self, moved: Iterable[Path]) -> None:
        for path in moved:
            (self.folder / path.name).replace(path)
            if (self.workshop / path.name).exists():
                (self.workshop / path.name).replace(self.folder / path.name)
