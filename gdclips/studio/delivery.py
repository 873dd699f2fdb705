"""Puts a clip's files in place whole or not at all, and never over work that is not ours.

Files are made in a hidden folder. Renaming that folder is the moment of commitment: before it
the earlier clip is untouched, and after it the move is finished, if need be by the next run.
"""

import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gdclips.inputs.errors import InputError

log = logging.getLogger(__name__)


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _seal(record: dict[str, Any]) -> str:
    """A record cannot hold the digest of its own file, so it holds one of its other contents."""
    contents = {key: value for key, value in record.items() if key != "seal"}
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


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
        """Where the files are written."""
        return self.folder / f".{self.stem}.partial"

    @property
    def _finished(self) -> Path:
        return self.folder / f".{self.stem}.finished"

    @contextmanager
    def opened(self, suffixes: Iterable[str]) -> Iterator[None]:
        """Refuses at once if the files could not be delivered; otherwise makes an empty workshop."""
        key = hashlib.sha256(str(self.record_path.resolve()).casefold().encode()).hexdigest()[:24]
        lock = FileLock(Path(tempfile.gettempdir()) / f"gdclips-{key}.lock", mode=0o666)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.warning("Waiting for another render of %s to finish.", self.folder / self.stem)
            lock.acquire()
        try:
            shutil.rmtree(self.workshop, ignore_errors=True)
            try:
                self.workshop.mkdir(parents=True)
            except OSError as error:
                raise InputError(f"Cannot write to {self.folder}: {error.strerror}. Choose another --out.") from None
            if self._finished.is_dir():
                self._move_in()
            self._refuse_foreign([f"{self.stem}{suffix}" for suffix in (*suffixes, ".json")])
            yield
        finally:
            shutil.rmtree(self.workshop, ignore_errors=True)
            lock.release()

    def commit(self, record: dict[str, Any]) -> list[Path]:
        files = {path.name: digest(path) for path in sorted(self.workshop.iterdir())}
        self._refuse_foreign([*files, self.record_path.name])
        record = record | {"files": files}
        text = json.dumps(record | {"seal": _seal(record)}, indent=1, ensure_ascii=False, allow_nan=False)
        (self.workshop / self.record_path.name).write_text(text + "\n", encoding="utf-8")
        self.workshop.rename(self._finished)
        self._move_in()
        return [*(self.folder / name for name in files), self.record_path]

    def earlier_record(self) -> dict[str, Any]:
        try:
            record = json.loads(self.record_path.read_bytes())
        except (OSError, ValueError):
            return {}
        return record if isinstance(record, dict) and isinstance(record.get("files"), dict) else {}

    def foreign(self, names: Iterable[str]) -> list[str]:
        """Those of `names` that exist, and are not as gdclips wrote them."""
        record = self.earlier_record()

        def is_ours(path: Path) -> bool:
            if path == self.record_path:
                return record.get("seal") == _seal(record)
            return path.is_file() and record.get("files", {}).get(path.name) == digest(path)

        return [name for name in names if (self.folder / name).exists() and not is_ours(self.folder / name)]

    def _refuse_foreign(self, names: list[str]) -> None:
        if folders := [name for name in names if (self.folder / name).is_dir()]:
            raise InputError(f"{self.folder / folders[0]} is a folder. Choose another --name or --out.")
        if not self.force and (foreign := self.foreign(names)):
            raise InputError(
                f"This would replace {', '.join(foreign)} in {self.folder}, which gdclips did not write or "
                "which has been edited since. Choose another --name or --out, or pass --force."
            )

    def _move_in(self) -> None:
        # The record goes last: until then, the earlier one still vouches for the earlier files.
        for path in sorted(self._finished.iterdir(), key=lambda path: path.name == self.record_path.name):
            path.replace(self.folder / path.name)
        self._finished.rmdir()
