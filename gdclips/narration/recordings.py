"""`--audio`: a folder with one recording for each beat, and a ledger of the words that each was made for."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.files import digest, exclusive
from gdclips.narration.timing import WrittenBeat

SUFFIXES = (".wav", ".mp3", ".m4a", ".flac")
LEDGER = "gdclips-recordings.json"

log = logging.getLogger(__name__)


def visible_files(folder: Path) -> list[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"--audio cannot open the folder {folder}: {error.strerror}.") from None
    return [path for path in files if path.is_file() and not path.name.startswith(".") and path.name != LEDGER]


@dataclass(frozen=True)
class Recordings:
    folder: Path
    files: dict[str, Path]
    """By beat id."""

    @classmethod
    def find(cls, folder: Path, script: Sequence[WrittenBeat], has_voice: bool) -> "Recordings":
        ids = {written.id.casefold(): written.id for written in script}
        files: dict[str, Path] = {}
        for path in visible_files(folder):
            name = ids.get(path.stem.strip().casefold())
            if name is None or path.suffix.lower() not in SUFFIXES:
                why = (
                    f"it is not {', '.join(SUFFIXES)}." if name else f"no beat has that id.{suggestion(path.stem, ids)}"
                )
                log.warning("Not using %s: %s", path, why)
            elif files.setdefault(name, path) != path:
                raise InputError(f"{files[name].name} and {path.name} are both for '{name}'. Keep one in {folder}.")
        if not files and not has_voice:
            raise InputError(f"{folder} has no recording for this clip. Name each after its beat: {', '.join(ids)}.")
        if missing := [written.id for written in script if written.text and written.id not in files]:
            log.warning("No recording, so %s: %s", "synthetic" if has_voice else "silent", ", ".join(missing))
        return cls(folder, files)

    def refuse_stale(self, script: Sequence[WrittenBeat]) -> None:
        self._refuse_changed({take: written.text for written, take in self._takes(script)}, self._ledger())

    def _refuse_changed(self, takes: dict[str, str], ledger: dict[str, str]) -> None:
        stale = [
            f"  {take.rpartition(' ')[0]}\n    recorded: {recorded}\n    now:      {text}"
            for take, text in takes.items()
            if (recorded := ledger.get(take, text)) != text
        ]
        if stale:
            raise InputError(
                "The words of these beats have changed since their recordings were first used:\n"
                + "\n".join(stale)
                + f"\nRecord them again. If one still says the right thing, delete its line in {self.folder / LEDGER}."
            )

    def remember(self, script: Sequence[WrittenBeat]) -> None:
        self.add_to_ledger({take: written.text for written, take in self._takes(script)})

    def add_to_ledger(self, takes: dict[str, str]) -> None:
        path, partial = self.folder / LEDGER, self.folder / f".{LEDGER}"
        with exclusive(path):
            # Again, under the lock: another render may have taken the same files for other words meanwhile.
            self._refuse_changed(takes, known := self._ledger())
            if takes.keys() <= known.keys():
                return
            # The format comes last, so that any other line can be deleted without leaving a stray comma.
            text = json.dumps(takes | known | {"format": 1}, indent=1, ensure_ascii=False)
            try:
                partial.write_text(text + "\n", encoding="utf-8")
                partial.replace(path)
            except OSError as error:
                raise InputError(
                    f"Cannot write {path} ({error.strerror}), which guards against outdated recordings. "
                    "Copy the folder to where you can write."
                ) from None

    def _takes(self, script: Sequence[WrittenBeat]) -> list[tuple[WrittenBeat, str]]:
        return [(each, f"{each.id} {digest(self.files[each.id])[:16]}") for each in script if each.id in self.files]

    def _ledger(self) -> dict[str, str]:
        return read_ledger(self.folder / LEDGER)


def read_ledger(path: Path) -> dict[str, str]:
    try:
        return {take: text for take, text in json.loads(path.read_bytes()).items() if take != "format"}
    except FileNotFoundError:
        return {}
    except (ValueError, AttributeError):
        raise InputError(f"{path} is damaged. Mend it, or delete it to accept all recordings as they are.") from None
