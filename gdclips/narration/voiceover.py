"""The user's own voice for each beat, from folders and takes. Later ones win, and nothing outdated passes."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest
from gdclips.narration.ledger import Ledger
from gdclips.narration.recordings import corrections_of, files_by_beat
from gdclips.narration.sound.samples import Take, decode
from gdclips.narration.takes import report
from gdclips.narration.takes.corrections import written as time_of
from gdclips.narration.takes.splicing import Part, Splicer
from gdclips.narration.takes.take_file import TakeFile, word_starts
from gdclips.narration.timing import WrittenBeat
from gdclips.narration.writing import sentences

log = logging.getLogger(__name__)


class Voiceover:
    """`lesson` names the script in a take's ledger. Only the beats that are `shown` must be up to date."""

    def __init__(
        self,
        sources: Sequence[Path],
        lesson: str,
        script: Sequence[WrittenBeat],
        shown: Sequence[WrittenBeat],
        lang: str,
    ) -> None:
        self._lang = lang
        self._texts = {each.id: each.text for each in shown}
        self.takes: list[TakeFile] = []
        self.files: dict[str, Path] = {}
        """By beat, where one file is all of it."""
        self._parts = {each.id: [Part(text) for text in sentences(each.text)] for each in shown}
        for source in sources:
            if source.is_file():
                self._add_take(TakeFile(source, lesson, {each.id: each.text for each in script}, lang))
            else:
                self.files |= files_by_beat(source, script)
        self.is_empty = not (self.files or self.takes)
        self.files = {beat: path for beat, path in self.files.items() if beat in self._texts}
        self._parts = {beat: parts for beat, parts in self._parts.items() if beat not in self.files}
        for folder, entries in self._entries().items():
            Ledger(folder).refuse_changed(entries)
        self._refuse_wrong_words()

    def _add_take(self, take: TakeFile) -> None:
        self.takes.append(take)
        log.warning(report.summary(take))
        for beat, parts in self._parts.items():
            for index, part in enumerate(parts):
                # A sentence that the script has twice need be read only once.
                readings = [each for each in take.cuts if each.text == part.text]
                own = [each for each in readings if each.beat == beat]
                exact = [each for each in own if each.number == index + 1]
                if chosen := exact or own or (readings if part.cut is None else []):
                    parts[index] = Part(part.text, take, take.cuts[chosen[-1]])
            read = [part.take is take for part in parts]
            if beat in self.files and any(read) and all(part.cut for part in parts):
                del self.files[beat]
            elif beat in self.files and any(read):
                log.warning("%s has only a part of '%s', so %s stays.", take.path.name, beat, self.files[beat])

    def _refuse_wrong_words(self) -> None:
        if found := [fault for beat in self._parts for fault in (*self._outdated(beat), *self._misread(beat))]:
            faults, ways_out = zip(*found, strict=True)
            advice = "Read these sentences into another file, and give it last: --audio TAKE --audio PICKUPS."
            lines = ["The take does not say what the clip now does:", *faults, advice, *dict.fromkeys(ways_out)]
            raise InputError("\n".join(lines))

    def _outdated(self, beat: str) -> Iterator[tuple[str, str]]:
        """What the ledger knows, and a way out."""
        unread = " ".join(part.text for part in self._parts[beat] if not part.cut)
        outdated = [take for take in self.takes if take.outdated[beat]]
        if unread and outdated:
            take = outdated[-1]
            fault = f"  {beat}\n    recorded: {' '.join(take.outdated[beat])}\n    now:      {unread}"
            yield fault, f"If the old words will do, delete the beat's line in {take.ledger.path}."

    def _misread(self, beat: str) -> Iterator[tuple[str, str]]:
        """What was heard, and a way out."""
        for number, part in enumerate(self._parts[beat], 1):
            if part.take and part.cut and part.cut.wrong_numbers:
                heard = "; ".join(f"'{said}' for {wanted.strip('.,。，')}" for wanted, said in part.cut.wrong_numbers)
                line = f"{beat}.{number} {time_of(part.cut.spans[0][0])} {time_of(part.cut.spans[-1][1])}"
                fault = f"  {line}\n    heard:    {heard}\n    now:      {part.text}"
                yield fault, f"If one was misheard, copy its first line into {corrections_of(part.take.path)}."

    def _entries(self) -> dict[Path, dict[str, str]]:
        found: dict[Path, dict[str, str]] = {}
        for beat, path in self.files.items():
            found.setdefault(path.parent, {})[f"{beat} {digest(path)[:16]}"] = self._texts[beat]
        return found

    def remember(self) -> None:
        for folder, entries in self._entries().items():
            Ledger(folder).add(entries)
        for take in self.takes:
            take.remember()

    @property
    def recorded(self) -> set[str]:
        """The beats that have all their words."""
        spliced = (beat for beat, parts in self._parts.items() if parts and all(part.cut for part in parts))
        return {*self.files, *spliced}

    @property
    def missing(self) -> Iterator[str]:
        """Whole beats by their ids, and single sentences by their numbers too."""
        for beat, parts in self._parts.items():
            unread = {number: part.text for number, part in enumerate(parts, 1) if not part.cut}
            if unread and len(unread) == len(parts):
                yield beat + report.in_other_words(self.takes, beat, unread[1])
            else:
                yield from (f"{beat}.{n}{report.in_other_words(self.takes, beat, text)}" for n, text in unread.items())

    def sounds(self, only_whole: bool) -> dict[str, Take]:
        """Unless `only_whole`, a missing sentence is a silence as long as it would take to read."""
        is_enough = all if only_whole else any
        spliced = {
            beat: parts for beat, parts in self._parts.items() if parts and is_enough(each.cut for each in parts)
        }
        splicer = Splicer(spliced.values())
        found = {beat: splicer.sound_of(self._texts[beat], parts) for beat, parts in spliced.items()}
        for beat, path in self.files.items():
            samples = decode(path)
            found[beat] = Take(samples, word_starts(samples, self._texts[beat], self._lang))
        return found

    def report(self) -> str:
        used = [part.cut for parts in self._parts.values() for part in parts if part.cut]
        return report.report(self.takes, used, list(self.missing))
