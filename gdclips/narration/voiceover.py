"""The user's own voice for each beat, from folders and takes. Later ones win, and nothing outdated passes."""

import logging
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gdclips.inputs.errors import InputError
from gdclips.narration.beat_file import BeatFile
from gdclips.narration.cues import words_of
from gdclips.narration.ledger import Ledger
from gdclips.narration.recordings import beats_of_other_sentences, corrections_of, files_by_beat, files_by_sentence
from gdclips.narration.sentence_file import SentenceFile
from gdclips.narration.sound.samples import Take
from gdclips.narration.takes import report
from gdclips.narration.takes.corrections import written as time_of
from gdclips.narration.takes.cuts import Cut
from gdclips.narration.takes.report import Reading
from gdclips.narration.takes.rivals import can_contradict
from gdclips.narration.takes.splicing import Part, Splicer
from gdclips.narration.takes.take_file import Sentence, TakeFile
from gdclips.narration.timing import WrittenBeat
from gdclips.narration.writing import sentences

log = logging.getLogger(__name__)


class State(NamedTuple):
    """Of one sentence."""

    is_recorded: bool
    remark: str = ""
    has_changed: bool = False
    """Whether its beat has a recording of words that it no longer says."""


def _heard(cut: Cut) -> str:
    return "; ".join(f"'{said}' for {wanted.strip('.,。，')}" for wanted, said in cut.misread)


def _doubt(cut: Cut | None) -> str:
    if cut is None or cut.is_loose:
        return "These words were not heard in the recording."
    return f"This may have been misread: {', '.join(word for word, _ in cut.doubts)}" if cut.doubts else ""


class Voiceover:
    """`lesson` names the script in a take's ledger. Only the beats that are `shown` must be up to date.

    `earlier` has the beats of the film's earlier cuts, which stored files may still name.
    A preview leaves out what a render would refuse.
    """

    def __init__(
        self,
        sources: Sequence[Path],
        lesson: str,
        script: Sequence[WrittenBeat],
        shown: Sequence[WrittenBeat],
        lang: str,
        earlier: Collection[str] = (),
        is_a_preview: bool = False,
    ) -> None:
        self._misreadings: dict[str, str] = {}
        self._changed: set[str] = set()
        self._texts = {each.id: each.text for each in shown}
        self.takes: list[TakeFile] = []
        self.files: dict[str, Path] = {}
        """By beat, where one file is all of it."""
        self._parts = {each.id: [Part(text) for text in sentences(each.text)] for each in shown}
        for source in sources:
            if source.is_file():
                self._add_take(TakeFile(source, lesson, {each.id: each.text for each in script}, lang, earlier))
            else:
                self.files |= files_by_beat(source, script, earlier)
                self._add_sentences(source, lang)
        has_sentences = any(part.take for parts in self._parts.values() for part in parts)
        self.is_empty = not (self.files or self.takes or has_sentences)
        self.files = {beat: path for beat, path in self.files.items() if beat in self._texts}
        self._parts = {beat: parts for beat, parts in self._parts.items() if beat not in self.files}
        self._wholes = {beat: BeatFile(path, beat, self._texts[beat], lang) for beat, path in self.files.items()}
        if is_a_preview:
            self._drop_wrong_words()
        self._refuse_changed_files()
        self._refuse_wrong_words()
        self._name_idle_sources(sources)
        self._name_doubts(lang)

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
            if any(part.take is take for part in parts):
                self._replace_file(beat, take.path)

    def _add_sentences(self, folder: Path, lang: str) -> None:
        paths = files_by_sentence(folder, (part.text for parts in self._parts.values() for part in parts))
        files = {text: SentenceFile(path, text, lang) for text, path in paths.items()}
        self._changed |= beats_of_other_sentences(folder, paths.values())
        for beat, parts in self._parts.items():
            for index, part in enumerate(parts):
                if file := files.get(part.text):
                    parts[index] = Part(part.text, file, file.cut)
            if any(part.text in files for part in parts):
                self._replace_file(beat, folder)

    def _replace_file(self, beat: str, later: Path) -> None:
        """A beat's own file cannot be cut, so it gives way only once all its sentences have been read again."""
        if beat in self.files and all(part.cut for part in self._parts[beat]):
            del self.files[beat]
        elif beat in self.files:
            log.warning("%s has only a part of '%s', so %s stays.", later.name, beat, self.files[beat])

    @property
    def _readings(self) -> Iterator[Reading]:
        """Each sentence that the clip takes from a recording."""
        for beat, parts in self._parts.items():
            for number, part in enumerate(parts, 1):
                if part.take:
                    yield Reading(Sentence(beat, number, part.text), part.take.path, part.cut)
        for beat, file in self._wholes.items():
            for number, (text, cut) in enumerate(zip(sentences(file.text), file.cuts, strict=True), 1):
                if file.is_heard:
                    yield Reading(Sentence(beat, number, text), file.path, cut)

    def _drop_wrong_words(self) -> None:
        for sentence, _, cut in list(self._readings):
            if cut and cut.misread:
                self._misreadings[sentence.text] = f"Heard {_heard(cut)}."
        for beat, file in list(self._wholes.items()):
            texts, has_changed = sentences(file.text), file.ledger.changed(file.claims)
            if has_changed:
                self._changed.add(beat)
            if has_changed or any(text in self._misreadings for text in texts):
                del self._wholes[beat], self.files[beat]
                self._parts[beat] = [Part(text) for text in texts]
        for beat, parts in self._parts.items():
            parts[:] = [Part(part.text) if part.text in self._misreadings else part for part in parts]
            for take in self.takes:
                if take.outdated[beat]:
                    self._changed.add(beat)
                take.outdated[beat] = []

    def states(self, beat: str) -> list[State]:
        """Of each sentence of a beat that is shown."""
        if beat in self._wholes:
            file = self._wholes[beat]
            return [State(True, _doubt(cut) if file.is_heard else "") for cut in file.cuts]
        return [
            State(True, _doubt(part.cut))
            if part.cut
            else State(False, self._misreadings.get(part.text, ""), beat in self._changed)
            for part in self._parts[beat]
        ]

    def _refuse_changed_files(self) -> None:
        claims: dict[Path, dict[str, str]] = {}
        for file in self._wholes.values():
            claims.setdefault(file.path.parent, {}).update(file.claims)
        for folder, entries in claims.items():
            Ledger(folder).refuse_changed(entries)

    def _refuse_wrong_words(self) -> None:
        if found := [*(fault for beat in self._parts for fault in self._outdated(beat)), *self._misread()]:
            faults, ways_out = zip(*found, strict=True)
            advice = (
                "Read these sentences into another file, and give it after the take: "
                "with a second --audio, or last in the course file's list under audio."
            )
            opening = f"The {'take' if self.takes else 'recording'} does not say what the clip now does:"
            lines = [opening, *faults, advice if self.takes else "Record these again.", *dict.fromkeys(ways_out)]
            raise InputError("\n".join(lines))

    def _outdated(self, beat: str) -> Iterator[tuple[str, str]]:
        """What the ledger knows, and a way out."""
        unread = " ".join(part.text for part in self._parts[beat] if not part.cut)
        outdated = [take for take in self.takes if take.outdated[beat]]
        if unread and outdated:
            take = outdated[-1]
            fault = f"  {beat}\n    recorded: {' '.join(take.outdated[beat])}\n    now:      {unread}"
            fault += "".join(f"\n    {line}" for line in report.broken_attempts(self.takes[-1], beat, unread))
            yield fault, f"If the old words will do, delete the beat's lines in {take.ledger.path}."

    def _misread(self) -> Iterator[tuple[str, str]]:
        """What was heard, and a way out."""
        for sentence, path, cut in self._readings:
            if cut and cut.misread:
                line = f"{sentence} {time_of(cut.span[0])} {time_of(cut.span[1])}"
                fault = f"  {line}\n    heard:    {_heard(cut)}\n    now:      {sentence.text}"
                yield fault, f"If one was misheard, copy its first line into {corrections_of(path)}."

    def _name_idle_sources(self, sources: Sequence[Path]) -> None:
        paths = {*self.files.values(), *(reading.path for reading in self._readings)}
        used = paths | {path.parent for path in paths if path not in sources}
        for source in dict.fromkeys(sources):
            if source not in used and not self.is_empty:
                log.warning(
                    "Nothing of %s is used. Where two have a sentence, the later wins: give pickups last.", source
                )

    def _name_doubts(self, lang: str) -> None:
        for line in report.to_listen_to(list(self._readings)):
            log.warning(line)
        unheard = [
            beat
            for beat, file in self._wholes.items()
            if not file.is_heard and any(map(can_contradict, words_of(file.text)))
        ]
        if unheard:
            log.warning(
                "gdclips cannot listen to '%s', so check the numbers and symbols in: %s", lang, ", ".join(unheard)
            )

    def remember(self) -> None:
        for file in self._wholes.values():
            file.remember()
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
        return found | {beat: file.sound for beat, file in self._wholes.items()}

    def report(self) -> str:
        return report.report(self.takes, list(self._readings), list(self.missing))
