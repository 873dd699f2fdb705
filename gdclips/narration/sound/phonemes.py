"""Sentences as Kokoro's phonemes, and where each word begins among them. eSpeak comes with Piper."""

import re
from collections.abc import Sequence
from contextlib import chdir
from difflib import SequenceMatcher
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from gdclips.narration.cues import IDEOGRAPH, words_of
from gdclips.narration.sound.readings import syllables_of

if TYPE_CHECKING:
    from piper.phonemize_espeak import EspeakPhonemizer

_OF_ESPEAK = str.maketrans({"r": "ɹ", "x": "k", "ɬ": "l", "ʲ": "j"})
"""In English, for which Kokoro has met none of these."""
_OF_PINYIN = {
    "˧˩˧": "↓",
    "˧˥": "↗",
    "˥˩": "↘",
    "˥": "→",
    "ɻ̩": "ɨ",
    "ɹ̩": "ɨ",
    "\u032f": "",
    "ʈʂ": "ꭧ",
    "ts": "ʦ",
    "tɕ": "ʨ",
}
_PUNCTUATION = str.maketrans("，、。：；？！（）", ",,.:;?!()")


def places_of(words: Sequence[Sequence[str]], sentence: Sequence[str]) -> list[int]:
    """Of each word's first phoneme. Spaces among the phonemes do not mark words, so each word's own are looked for."""
    alone = [[*word, " "] for word in words]
    blocks = SequenceMatcher(None, [*chain(*alone)], sentence, False).get_matching_blocks()
    matched = np.array([(a + n, b + n) for a, b, size in blocks for n in range(max(size, 1))])
    places = np.interp(np.cumsum([0, *map(len, alone[:-1])]), matched[:, 0], matched[:, 1])
    return [round(place) for place in places]


def pronounced(sentence: str, accent: str) -> tuple[str, list[int]]:
    """`accent` is eSpeak's name of a language, or 'cmn'."""
    if accent == "cmn":
        return _in_mandarin(sentence)
    if accent.startswith("en"):  # Within a sentence, a capital A is a name and no article.
        sentence = re.sub(r"(?<=[\w,] )A(?![\w-])", "eigh", sentence)
    whole = _by_espeak(sentence, accent)
    return whole, places_of([_by_espeak(word, accent) for word in words_of(sentence)], whole)


def _by_espeak(text: str, accent: str) -> str:
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    # On Windows, eSpeak crashes on a path that is not ASCII, as that of a user's folder may be.
    with chdir(ESPEAK_DATA_DIR.parent):
        found = " ".join(map("".join, _espeak().phonemize(accent, text))).strip()
    return found.translate(_OF_ESPEAK) if accent.startswith("en") else found


@cache
def _espeak() -> "EspeakPhonemizer":
    from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

    return EspeakPhonemizer(ESPEAK_DATA_DIR.name)


def _in_mandarin(sentence: str) -> tuple[str, list[int]]:
    """With a space after each of its words of several characters. Latin letters are read as in English."""
    syllables, whole, places = iter(syllables_of(sentence)), "", []
    for word in words_of(sentence):
        if re.match(IDEOGRAPH, word):
            syllable, is_first = next(syllables)
            sounds = _of_a_syllable(syllable)
        elif re.fullmatch(r"A\W*", word):  # From its English sounds, a Mandarin voice makes 也.
            sounds, is_first = _of_a_syllable("ei1"), True
        else:
            sounds, is_first = _by_espeak(re.sub(r"[^\w'-]", " ", word), "en-us"), True
        whole += " " * (is_first and bool(whole))
        places.append(len(whole))
        whole += sounds + "".join(re.findall("[,.:;?!]+$", word.translate(_PUNCTUATION)))
    return whole, places


@cache
def _of_a_syllable(syllable: str) -> str:
    """Nothing, for a character that has no reading in Mandarin."""
    from pinyin_to_ipa import pinyin_to_ipa

    try:
        sounds = "".join(pinyin_to_ipa(syllable)[0])
    except ValueError:
        return ""
    for written, wanted in _OF_PINYIN.items():
        sounds = sounds.replace(written, wanted)
    return sounds
