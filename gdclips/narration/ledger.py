"""The words for which each recording was first used. They are kept in its folder, and guard against outdated ones."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import exclusive
from gdclips.narration.writing import sentences

LEDGER = "gdclips-recordings.json"
USED = " used"
"""Ends the key of words for which a recording was used, though not all of them were surely heard in it."""


def _still_holds(key: str, recorded: str, now: str) -> bool:
    """More of a take's sentences may be found later."""
    if recorded == now:
        return True
    is_of_a_take = "/" in key
    return is_of_a_take and set(sentences(recorded)) <= set(sentences(now))


class Ledger:
    """An entry's key is a beat and a file's digest. In a take, the beat has its lesson and a slash before it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / LEDGER

    def read(self) -> dict[str, str]:
        try:
            return {key: str(text) for key, text in json.loads(self.path.read_bytes()).items() if key != "format"}
        except FileNotFoundError:
            return {}
        except (ValueError, AttributeError):
            raise InputError(
                f"{self.path} is damaged. Mend it, or delete it to accept all recordings as they are."
            ) from None

    def changed(self, entries: Mapping[str, str]) -> dict[str, str]:
        """The words that it has for those of these keys whose words have changed."""
        known = self.read()
        return {key: known[key] for key, text in entries.items() if not _still_holds(key, known.get(key, text), text)}

    def refuse_changed(self, entries: Mapping[str, str]) -> None:
        stale = [
            f"  {key.removesuffix(USED).rpartition(' ')[0]}\n    recorded: {recorded}\n    now:      {entries[key]}"
            for key, recorded in self.changed(entries).items()
        ]
        if stale:
            raise InputError(
                "The words of these beats have changed since their recordings were first used:\n"
                + "\n".join(stale)
                + f"\nRecord them again. If one still says the right thing, delete its line in {self.path}."
            )

    def add(self, entries: Mapping[str, str], dropping: Collection[str] = ()) -> None:
        """The entries under the keys in `dropping` have been found to be wrong."""
        partial = self.path.with_name(f".{LEDGER}")
        with exclusive(self.path):
            # Again, under the lock: another render may have taken the same files for other words meanwhile.
            self.refuse_changed({key: text for key, text in entries.items() if key not in dropping})
            before = self.read()
            known = {key: text for key, text in before.items() if key not in dropping}
            if {**known, **entries} == before:
                return
            # The format comes last, so that any other line can be deleted without leaving a stray comma.
            text = json.dumps({**known, **entries, "format": 1}, indent=1, ensure_ascii=False)
            try:
                partial.write_text(text + "\n", encoding="utf-8")
                partial.replace(self.path)
            except OSError as error:
                raise InputError(
                    f"Cannot write {self.path} ({error.strerror}), which guards against outdated recordings. "
                    "Copy the recordings to where you can write."
                ) from None
