"""One beat's recording, from a folder. It is used whole, but is listened to as a take is."""

from pathlib import Path

from gdclips.inputs.files import digest
from gdclips.narration.ledger import USED, Ledger
from gdclips.narration.recordings import corrections_of
from gdclips.narration.sound.samples import RATE, Take, decode
from gdclips.narration.takes.corrections import read_corrections, refuse_if_of_another_take
from gdclips.narration.takes.hearing import can_hear, cuts_in, overturned, word_starts
from gdclips.narration.writing import sentences


class BeatFile:
    def __init__(self, path: Path, beat: str, text: str, lang: str) -> None:
        self.path, self.text, self._lang, self._digest = path, text, lang, digest(path)[:16]
        self.ledger, self._key = Ledger(path.parent), f"{beat} {self._digest}"
        self._samples = decode(path)
        self.is_heard = can_hear(lang)
        """Whether its language can be listened to at all."""
        self.cuts = cuts_in(self._samples, text, lang)
        """For each sentence."""
        corrections = list(read_corrections(corrections_of(path), "", {beat: len(self.cuts)}))
        self._of_corrections = refuse_if_of_another_take(corrections, path, self._digest, self.ledger)
        for index in (index for each in corrections for index in each.sentences):
            if cut := self.cuts[index]:
                self.cuts[index] = cut.vouched_for()

    @property
    def sound(self) -> Take:
        return Take(self._samples, word_starts(self.cuts, self.text))

    @property
    def claims(self) -> dict[str, str]:
        """What the ledger must not contradict."""
        before = self.ledger.read().get(self._key + USED, self.text)
        if before != self.text and all(self.cuts):
            spans = {text: cut.span for text, cut in zip(sentences(self.text), self.cuts, strict=True) if cut}
            sounds = {text: self._samples[round(a * RATE) : round(b * RATE)] for text, (a, b) in spans.items()}
            gone = [each for each in sentences(before) if each not in spans]
            if overturned(gone, sounds, self._lang) == gone:
                return {self._key: self.text}
        return {self._key: self.text, self._key + USED: self.text}

    def remember(self) -> None:
        is_sure = all(cut and cut.is_sure for cut in self.cuts) or self._key in self.ledger.read()
        key = self._key if is_sure else self._key + USED
        self.ledger.add({key: self.text} | self._of_corrections, dropping={self._key + USED} - self.claims.keys())
