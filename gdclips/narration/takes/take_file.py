"""One continuous recording, and the sentences of a script that it holds."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest
from gdclips.narration.cues import estimated_starts, words_of
from gdclips.narration.ledger import USED, Ledger
from gdclips.narration.recordings import corrections_of
from gdclips.narration.sound.samples import RATE, Samples, blocks_of, mix_of
from gdclips.narration.sound.spoken import family
from gdclips.narration.takes import levels
from gdclips.narration.takes.corrections import Correction, read_corrections, refuse_if_of_another_take
from gdclips.narration.takes.cuts import Cut, Span
from gdclips.narration.takes.grammar import LANGUAGES, odds_for
from gdclips.narration.takes.hearing import cuts_in, overturned, word_starts
from gdclips.narration.takes.survey import survey
from gdclips.narration.writing import sentences

LONGEST_MINUTES = 90
CLIPPED = "It was recorded too loud and is clipped, so its words cannot be heard for sure."

log = logging.getLogger(__name__)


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

    def __init__(
        self, path: Path, lesson: str, texts: Mapping[str, str], lang: str, earlier: Collection[str] = ()
    ) -> None:
        if family(lang) not in LANGUAGES:
            raise InputError(f"A take can be in English or Mandarin, not '{lang}'. Give a folder of beats instead.")
        if not find_spec("pocketsphinx"):
            raise InputError('A take needs pocketsphinx. In a clone of gdclips, run: pip install ".[take]"')
        self.path, self._lesson, self._lang, self._digest = path, lesson, lang, digest(path)[:16]
        self.ledger = Ledger(path.parent)
        entries = self.ledger.read()
        self._known = {beat: sentences(entries.get(self._key(beat), "")) for beat in texts}
        """The sentences that have surely been heard in it."""
        self._used = {beat: sentences(entries.get(self._key(beat) + USED, "")) or self._known[beat] for beat in texts}
        now = {beat: sentences(text) for beat, text in texts.items()}
        has_changed = {beat: not set(self._known[beat]) <= set(now[beat]) for beat in texts}
        searched = {beat: self._used[beat] if has_changed[beat] else now[beat] for beat in texts}
        self.script = [Sentence(beat, n, text) for beat in texts for n, text in enumerate(searched[beat], 1)]
        counts = {beat: len(searched[beat]) for beat in texts}
        corrections = list(read_corrections(corrections_of(path), lesson, counts, earlier))
        self._of_corrections = refuse_if_of_another_take(corrections, path, self._digest, self.ledger)

        self.survey = survey(self._digest, self._sound, [each.text for each in self.script], lang)
        self.quiet = self.survey.quiet
        self.cuts = {each: cut for each, cut in zip(self.script, self.survey.cuts, strict=True) if cut}
        self._refuse_another_script(is_cut_by_hand=any(each.span for each in corrections))
        self._correct(corrections)
        self.outdated = {beat: [each for each in self._used[beat] if each not in now[beat]] for beat in texts}
        for beat in (beat for beat in texts if self.outdated[beat] and not has_changed[beat]):
            self._settle(beat)

    def _key(self, beat: str) -> str:
        return f"{self._lesson}/{beat} {self._digest}"

    def _refuse_another_script(self, is_cut_by_hand: bool) -> None:
        odds, found = odds_for(self._lang), self.survey.close_together
        if found >= odds.least_found * len(self.script) or self.survey.on_script >= odds.least_on_script:
            return
        if not is_cut_by_hand:
            cause = CLIPPED if self.survey.is_clipped else "Is it of another lesson or language, or very noisy?"
            raise InputError(
                f"{self.path} does not sound like this script: {found} of its {len(self.script)} sentences "
                f"were heard close together, and most of it is something else. {cause}"
            )
        self.cuts = {}

    def _settle(self, beat: str) -> None:
        """It was used for other words, which were in doubt. The new ones must fit better than those."""
        new = {each: cut for each, cut in self.cuts.items() if each.beat == beat and each.text not in self._used[beat]}
        samples = self.samples_of(cut.span for cut in new.values())
        wrong = overturned(self.outdated[beat], {each.text: samples[cut.span] for each, cut in new.items()}, self._lang)
        self.outdated[beat] = [each for each in self.outdated[beat] if each not in wrong]
        self._used[beat] = [each for each in self._used[beat] if each not in wrong]
        if self.outdated[beat]:
            self.cuts = {each: cut for each, cut in self.cuts.items() if each not in new}

    def _sound(self) -> tuple[np.ndarray, list[float]]:
        log.warning("Listening to %s.", self.path)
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
            heard = cuts_in(samples, text, self._lang)
            self._remark_on(each, chosen, heard)
            found = word_starts(heard, text) or estimated_starts(text, len(samples) / RATE)
            firsts = list(accumulate((len(words_of(one.text)) for one in chosen), initial=0))
            edges = [start, *(start + found[first] - 0.06 for first in firsts[1:-1]), end]
            for one, cut, span, (first, stop) in zip(chosen, heard, pairwise(edges), pairwise(firsts), strict=True):
                self.cuts[one] = Cut(
                    [span], [start + time for time in found[first:stop]], is_loose=not cut or cut.is_loose
                )

    def _remark_on(self, correction: Correction, chosen: Sequence[Sentence], heard: Sequence[Cut | None]) -> None:
        """The user's times stand, but not in silence if they seem to be wrong."""
        assert correction.span
        start, end = correction.span
        where = f"In {corrections_of(self.path).name}, '{correction.line}'"
        for sentence, cut in zip(self.script, self.survey.cuts, strict=True):
            if cut and sentence.text not in (one.text for one in chosen):
                overlap = min(end, cut.span[1]) - max(start, cut.span[0])
                if overlap > 0.5 * min(end - start, cut.span[1] - cut.span[0]):
                    log.warning("%s points at %s: %s", where, sentence, sentence.text)
        for wanted, said in (pair for cut in heard if cut for pair in cut.misread):
            log.warning("%s sounds like '%s' for %s, and is used on your word.", where, said, wanted.strip(".,。，"))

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
        """A sentence counts as known only if it has surely been heard."""
        entries, rewritten = dict(self._of_corrections), []
        for beat, script in groupby(self.script, lambda each: each.beat):
            cuts = {each.text: self.cuts.get(each) for each in script}
            known = [text for text, cut in cuts.items() if text in self._known[beat] or (cut and cut.is_sure)]
            used = [text for text, cut in cuts.items() if text in self._used[beat] or (cut and not cut.misread)]
            used += [text for text in self._used[beat] if text not in used]
            rewritten.append(self._key(beat) + USED)
            if known:
                entries[self._key(beat)] = " ".join(known)
            if used != known:
                entries[self._key(beat) + USED] = " ".join(used)
        self.ledger.add(entries, dropping=rewritten)
