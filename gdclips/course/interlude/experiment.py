"""The pictures and words of one interlude."""

from dataclasses import dataclass
from pathlib import Path

from gdclips.inputs.params import Parameters
from gdmath import Trajectory


@dataclass(frozen=True)
class Params(Parameters):
    before: Path | None = None
    after: Path | None = None
    """The videos on either side. An opening has none before it, and a recap none after."""
    heading: str = ""
    sentence: str = ""
    posters: tuple[tuple[Path, str], ...] = ()
    """Each clip's picture, and what to recall of it."""

    def runs(self) -> tuple[Trajectory, ...]:
        return ()
