"""One continuous recording, and the sentences of a script that it holds."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest, digest_of
from gdclips.narration.cues import estimated_starts, words_of
from gdclips.narration.ledger import Ledger
from gdclips.narration.recordings import corrections_of
from gdclips.narration.sound.samples import RATE, Samples, blocks_of, mix_of, resampled
from gdclips.narration.sound.spoken import family
from gdclips.narration.takes import levels
from gdclips.narration.takes.corrections import Correction, read_corrections
from gdclips.narration.takes.grammar import LANGUAGES
from gdclips.narration.takes.survey import Cut, Span, survey
from gdclips.narration.writing import sentences

LONGEST_MINUTES = 90


@dataclass(frozen=True)
class Sentence:
    beat: str
    number: int
    """Within its beat, from 1."""
    text: str

    def __str__(self) -> str:
        return f"{self.beat}.{self.number}"


class TakeFile:
    """`texts` are the beats' words now. Where the ledger says that it has others, it is searched for those."""

    def __init__(self, path: Path, lesson: str, texts: Mapping[str, str], lang: str) -> None:
        if family(lang) not in LANGUAGES:
            raise InputError(f"A take can be in English or Mandarin, not '{lang}'. Give a folder of beats instead.")
        if not find_spec("pocketsphinx"):
            raise InputError('A take needs pocketsphinx. In a clone of gdclips, run: pip install ".[take]"')
        self.path, self._lesson, self._lang, self._digest = path, lesson, lang, digest(path)[:16]
        self.ledger = Ledger(path.parent)
        entries = self.ledger.read()
        self._known = {beat: sentences(entries.get(self._key(beat), "")) for beat in texts}
        self.outdated = {beat: [each for each in self._known[beat] if each not in texts[beat]] for beat in texts}
        searched = {beat: self._known[beat] if self.outdated[beat] else sentences(texts[beat]) for beat in texts}
        self.script = [Sentence(beat, n, text) for beat in texts for n, text in enumerate(searched[beat], 1)]
        counts = {beat: len(searched[beat]) for beat in texts}
        corrections = list(read_corrections(corrections_of(path), lesson, counts))

        self.survey = survey(self._digest, self._sound, [each.text for each in self.script], lang)
        self.cuts = {each: cut for each, cut in zip(self.script, self.survey.cuts, strict=True) if cut}
        odds = LANGUAGES[family(lang)][1]
        if len(self.cuts) < odds.least_found * len(self.script) and self.survey.on_script < odds.least_on_script:
            if not any(each.span for each in corrections):
                raise InputError(
                    f"{path} does not sound like this script: {len(self.cuts)} of its {len(self.script)} sentences "
                    "were heard, and most of it is something else. Is it of another lesson or language, or very noisy?"
                )
            self.cuts = {}
        self._correct(corrections)

    def _key(self, beat: str) -> str:
        return f"{self._lesson}/{beat} {self._digest}"

    def _sound(self) -> tuple[np.ndarray, list[float]]:
        logging.getLogger(__name__).warning("Listening to %s.", self.path)
        # Half precision, so that an hour and a half fits in memory.
        blocks = [each.astype(np.float16) for each in blocks_of(self.path, levels.RATE, LONGEST_MINUTES, "Split it.")]
        mix = mix_of(self.path, blocks)
        for index, block in enumerate(blocks):
            blocks[index] = (mix @ block).astype(np.float16)
        return np.concatenate([*blocks, np.zeros(levels.RATE // 10, np.float16)]), mix.tolist()

    def _correct(self, corrections: Sequence[Correction]) -> None:
        sounds = self.samples_of(each.span for each in corrections if each.span)
        for each in corrections:
            chosen = [one for one in self.script if one.beat == each.beat and one.number - 1 in each.sentences]
            self.cuts = {one: cut for one, cut in self.cuts.items() if one not in chosen}
            if not (each.span and chosen):
                continue
            start, end = each.span
            samples = sounds[each.span]
            text = " ".join(one.text for one in chosen)
            if len(samples) < RATE // 10:
                raise InputError(f"{corrections_of(self.path)} cuts '{each.beat}' from beyond the end of {self.path}.")
            found = word_starts(samples, text, self._lang) or estimated_starts(text, len(samples) / RATE)
            firsts = list(accumulate((len(words_of(one.text)) for one in chosen), initial=0))
            edges = [start, *(start + found[first] - 0.06 for first in firsts[1:-1]), end]
            for one, span, (first, stop) in zip(chosen, pairwise(edges), pairwise(firsts), strict=True):
                self.cuts[one] = Cut([span], [start + time for time in found[first:stop]])

    def samples_of(self, spans: Iterable[Span]) -> dict[Span, Samples]:
        """In one pass through the file."""
        pieces: dict[Span, list[np.ndarray]] = {(start, end): [np.zeros(0)] for start, end in spans}
        if not pieces:
            return {}
        last = max(end * RATE for _, end in pieces)
        done = 0
        for block in blocks_of(self.path, RATE, LONGEST_MINUTES):
            length = block.shape[1]
            for (start, end), parts in pieces.items():
                first, stop = round(start * RATE) - done, round(end * RATE) - done
                if stop > 0 and first < length:
                    parts.append(self.survey.mix @ block[:, max(first, 0) : stop])
            done += length
            if done > last:
                break
        return {span: np.concatenate(parts).astype(np.float32) for span, parts in pieces.items()}

    def remember(self) -> None:
        entries: dict[str, str] = {}
        for each in self.script:
            if each.text in self._known[each.beat] or (each in self.cuts and not self.cuts[each].wrong_numbers):
                entries[self._key(each.beat)] = f"{entries.get(self._key(each.beat), '')} {each.text}".strip()
        self.ledger.add(entries)


def word_starts(samples: Samples, text: str, lang: str) -> list[float]:
    """In a recording of just these words. Nothing, if they cannot all be heard in order."""
    script = sentences(text)
    if family(lang) not in LANGUAGES or not find_spec("pocketsphinx") or not script or len(samples) < RATE // 5:
        return []
    identity = digest_of(samples[::97].tolist())
    cuts = survey(identity, lambda: (resampled(samples, RATE, levels.RATE), [1]), script, lang).cuts
    starts = [start for cut in cuts if cut for start in cut.starts]
    return starts if len(starts) == len(words_of(text)) and starts == sorted(starts) else []
