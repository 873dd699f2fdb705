"""Listens to a short recording that should hold just some given words."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from importlib.util import find_spec

from gdclips.inputs.files import digest_of
from gdclips.narration.cues import words_of
from gdclips.narration.sound.samples import RATE, Samples, resampled
from gdclips.narration.sound.spoken import family
from gdclips.narration.takes import levels
from gdclips.narration.takes.checking import is_likelier
from gdclips.narration.takes.cuts import Cut
from gdclips.narration.takes.grammar import LANGUAGES
from gdclips.narration.takes.survey import survey
from gdclips.narration.writing import sentences


def can_hear(lang: str) -> bool:
    return family(lang) in LANGUAGES and bool(find_spec("pocketsphinx"))


def cuts_in(samples: Samples, text: str, lang: str) -> list[Cut | None]:
    """For each sentence, if it is heard."""
    script = sentences(text)
    if not can_hear(lang) or not script or len(samples) < RATE // 5:
        return [None] * len(script)
    identity = digest_of(samples[::97].tolist())
    return survey(identity, lambda: (resampled(samples, RATE, levels.RATE), [1]), script, lang).cuts


def word_starts(cuts: Sequence[Cut | None], text: str) -> list[float]:
    """Nothing, unless all the words were heard in order."""
    starts = [start for cut in cuts if cut for start in cut.starts]
    return starts if len(starts) == len(words_of(text)) and starts == sorted(starts) else []


def overturned(old: Sequence[str], sounds: Mapping[str, Samples], lang: str) -> list[str]:
    """Those of the `old` sentences for which the sound of one that is like them is better taken as that one."""

    def is_overturned(sentence: str) -> bool:
        closest = get_close_matches(sentence, sounds, n=1, cutoff=0.3)
        return any(is_likelier(resampled(sounds[new], RATE, levels.RATE), new, sentence, lang) for new in closest)

    return list(filter(is_overturned, old))
