"""Which cut of its film a lesson is, and what users' files may still name from the earlier ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gdclips.inputs.toml import read_toml

FIRST_CUT = 1
"""That of a lesson, a record or a script that names none."""


@dataclass(frozen=True)
class FilmCut:
    number: int = FIRST_CUT
    retired: Sequence[str] = ()
    """Entries and cases that are gone, such as "label.zone.flat"."""
    placeholders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Those that are gone, by the key of their sentence."""
    cases: Mapping[str, str] = field(default_factory=dict)
    """By the key of a sentence: the case that the default run now takes, where it used to take `otherwise`."""
    beats: Mapping[str, str] = field(default_factory=dict)
    """The earlier beats in their order, each with the one that holds its thought now."""

    @classmethod
    def load(cls, path: Path) -> "FilmCut":
        return cls(**read_toml(path)) if path.is_file() else cls()

    def earlier_range(self, first: str, last: str) -> list[str]:
        """The ids from one to the other, as they used to follow. An end that is empty is open."""
        ids = list(self.beats)
        if not ids or not {first, last} <= {"", *ids}:
            return []
        return ids[ids.index(first or ids[0]) : ids.index(last or ids[-1]) + 1]
