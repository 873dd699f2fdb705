"""`--timing`: an earlier clip's beat boundaries."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import frame_rate
from gdclips.narration.film_cut import FIRST_CUT
from gdclips.narration.timing import WrittenBeat, leaving_out

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class OldTiming:
    fps: Fraction
    lengths: dict[str, int]
    """Frames by beat id, in order."""
    texts: dict[str, str]
    path: Path
    cut: int
    version: str
    """Of the gdclips that made it. Empty for a record that was written by hand."""

    @classmethod
    def load(cls, path: Path) -> "OldTiming":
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
            lengths = {name: end - start for name, start, end, _ in beats}
            texts = {name: text for name, *_, text in beats}
            versions = record.get("versions")
            version = str(versions.get("gdclips", "")) if isinstance(versions, dict) else ""
            return cls(fps, lengths, texts, path, int(record.get("cut", FIRST_CUT)), version)
        except InputError as error:
            raise InputError(f"--timing cannot use {path}: {error}") from None
        except OSError as error:
            raise InputError(f"--timing cannot read {path}: {error.strerror}.") from None
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"--timing needs a clip's .json record, and {path} is not one ({error!r}).") from None

    def refuse_another_cut(self, lesson: str, cut: int) -> None:
        """Beats of the same name hold other words and pictures there."""
        if self.cut == cut:
            return
        which = "an earlier" if self.cut < cut else "a later"
        maker = f"gdclips {self.version}, which made it" if self.version else "the version of gdclips that made it"
        raise InputError(
            f"--timing cannot use {self.path}: it is of {which} cut of {lesson} (cut {self.cut}, not {cut}), "
            f"so its times do not fit this film. To keep that edit, stay on {maker}. For this film, drop --timing."
        )

    def imposed_on(self, script: Sequence[WrittenBeat], chosen: Sequence[int]) -> list[WrittenBeat]:
        """The record is of the whole clip or of the chosen excerpt, and decides which beats there are in it."""
        old = list(self.lengths)
        is_whole = (old[0], old[-1]) == (script[0].id, script[-1].id) and old != [script[n].id for n in chosen]
        timed = list(script) if is_whole else [script[index] for index in chosen]
        new = {written.id: written for written in timed}
        added = [name for name in new if name not in old]
        gone = [name for name in old if name not in new]
        self._refuse_another_clip(list(new), added, gone)
        if added:
            log.warning("The old timing has no beat for these, so they are skipped: %s", ", ".join(added))
        if gone:
            log.warning("These beats of the old timing are gone, so they are silent: %s", ", ".join(gone))

        new |= {written.id: written for written in leaving_out(timed, added)}

        # Beats that the record does not cover stay where they are, between its own.
        places = {written.id: index for index, written in enumerate(script)}
        for before, name in pairwise(old):
            places.setdefault(name, places[before])
        covered = [new.get(name, WrittenBeat(name, "")) for name in old]
        others = [written for written in script if written.id not in new]
        return sorted(covered + others, key=lambda written: places[written.id])

    def _refuse_another_clip(self, new: list[str], added: list[str], gone: list[str]) -> None:
        old = list(self.lengths)
        shared = [name for name in old if name in new]
        keys = {name.partition("-")[0] for name in shared}
        has_other_runs = any(name.partition("-")[0] in keys for name in added + gone)
        is_in_order = shared == [name for name in new if name in old] and (old[0], old[-1]) == (new[0], new[-1])
        if has_other_runs or not is_in_order or 2 * len(shared) <= len(old):
            pairs = ("old", gone), ("new", added)
            differences = [f"only the {which} clip has {', '.join(names)}" for which, names in pairs if names]
            raise InputError(
                f"The beats no longer correspond: {'; '.join(differences) or 'their order differs'}. "
                "Use the same scene and number of runs, or drop --timing."
            )
