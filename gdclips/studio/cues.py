"""`--timing`: an earlier clip's beat boundaries."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import frame_rate


@dataclass(frozen=True)
class Cues:
    fps: Fraction
    lengths: dict[str, int]
    """Frames by beat id, in order."""
    texts: dict[str, str]

    @classmethod
    def load(cls, path: Path) -> "Cues":
        try:
            record = json.loads(path.read_bytes())
            if record["format"] != 1:
                raise InputError(f"its format is {record['format']}, and this gdclips reads format 1.")
            fps, frames = frame_rate(str(record["fps"])), record["frames"]
            beats = [(b["id"], b["start_frame"], b["end_frame"], str(b.get("text", ""))) for b in record["beats"]]
            position = 0
            for name, start, end, _ in beats:
                if not (isinstance(start, int) and isinstance(end, int) and position == start < end):
                    raise InputError(
                        f"the beat '{name}' runs from {start} to {end}. Frames are whole numbers, and it must "
                        f"start at {position}, where the one before it ends, and end later."
                    )
                position = end
            if not beats or position != frames:
                raise InputError(f"its last beat ends at {position}, but 'frames' is {frames}. Make them equal.")
            return cls(fps, {name: end - start for name, start, end, _ in beats}, {b[0]: b[3] for b in beats})
        except InputError as error:
            raise InputError(f"--timing cannot use {path}: {error}") from None
        except OSError as error:
            raise InputError(f"--timing cannot read {path}: {error.strerror}.") from None
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"--timing needs a clip's .json record, and {path} is not one ({error!r}).") from None

    def match(self, *orders: Sequence[str]) -> None:
        """Refuses unless the beats are those of one of `orders`: the whole clip's, or an excerpt's."""
        old, new = list(self.lengths), list(orders[-1])
        if old in map(list, orders):
            return
        differences = [
            f"only the {which} clip has {', '.join(names)}"
            for which, names in (("old", [n for n in old if n not in new]), ("new", [n for n in new if n not in old]))
            if names
        ]
        raise InputError(
            f"The beats no longer correspond: {'; '.join(differences) or 'their order differs'}. "
            "Use the same scene and number of runs, or drop --timing."
        )
