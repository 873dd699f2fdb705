"""Which course each clip and page in a folder belongs to, so that two courses can share one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import exclusive, relative_path

PAGE = "index"


@dataclass(frozen=True)
class Owners:
    folder: Path
    course: Path

    @property
    def _path(self) -> Path:
        return self.folder / ".gdclips-courses.json"

    def _read(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def rival_for(self, stem: str) -> Path | None:
        """The other course that wrote these files, if it is still there."""
        other = (self.folder / self._read().get(stem.casefold(), "")).resolve()
        return other if other.is_file() and not other.samefile(self.course) else None

    def refuse_taken(self, stems: Sequence[str]) -> None:
        if taken := {stem: rival for stem in stems if (rival := self.rival_for(stem))}:
            raise InputError(
                f"In {self.folder}, {', '.join(taken)} came from another course, {next(iter(taken.values()))}. "
                "Change the names or `out` in one of them, or pass --force to replace its files."
            )

    def claim(self, stems: Sequence[str], force: bool) -> None:
        """The first course to come also gets index.html."""
        # Counted from the folder, so that the two can be moved together.
        course = self.course.resolve()
        ours = relative_path(course, self.folder) or str(course)
        if all(self._read().get(stem.casefold()) == ours for stem in stems):
            return
        with exclusive(self._path):
            if not force:
                self.refuse_taken(stems)
            claimed = stems if self.rival_for(PAGE) else [*stems, PAGE]
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = self._path.with_suffix(".partial")
            partial.write_text(json.dumps(self._read() | {stem.casefold(): ours for stem in claimed}, indent=1))
            partial.replace(self._path)
