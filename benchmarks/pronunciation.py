"""What Whisper hears of the example lecture: python -m benchmarks.pronunciation VOICE [--lang zh]

It needs `pip install torch transformers`, and about two hours of one core. It can be stopped, and goes on where it was.
"""

import hashlib
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from pypinyin import lazy_pinyin
from unicode_rbnf import RbnfEngine

from gdclips.course.course_file import read_course
from gdclips.narration.sound.cache import remembered
from gdclips.narration.sound.samples import RATE, Samples, resampled
from gdclips.narration.sound.spoken import spoken
from gdclips.narration.sound.voice import Voice
from gdclips.studio.picture.engine import rehearse

COURSE = Path(__file__).parents[1] / "examples" / "course.toml"
_MODEL, _RATE = "openai/whisper-small", 16_000


@cache
def _whisper() -> Any:
    return import_module("transformers").pipeline("automatic-speech-recognition", _MODEL)


def heard(samples: Samples, lang: str) -> str:
    def listen() -> bytes:
        sound = {"raw": resampled(samples, RATE, _RATE), "sampling_rate": _RATE}
        settings = {"language": lang, "num_beams": 1}
        found = _whisper()(sound, generate_kwargs=settings, return_timestamps=len(samples) > 29 * RATE)
        return str(found["text"]).strip().encode()

    return remembered("heard", hashlib.sha256(samples.tobytes()).hexdigest(), listen).decode()


def sounds_of(text: str, lang: str) -> list[str]:
    """Words, or in Chinese syllables without tones, so that homophones and ways of writing a number agree."""
    said = spoken(text, lang).lower()
    if lang == "zh":
        return re.findall("[a-z]+", " ".join(lazy_pinyin(said)))
    spell = RbnfEngine.for_language("en").format_number
    return re.findall("[a-z]+", re.sub(r"\d*\.?\d+", lambda number: spell(number[0]).text, said).replace("'", ""))


def beats_of_the_lecture(lang: str) -> Iterator[tuple[str, str]]:
    for item in read_course(COURSE).items:
        if item.request.lang == lang:
            yield from ((f"{item.request.lesson.name} {each.id}", each.text) for each in rehearse(item.request))


def _symbols_in(beat: tuple[str, str]) -> int:
    return len(re.findall(r"[\dα-ω=×−%]|\b[b-zB-HJ-Z]\b|[a-z][A-Z]|(?<=[一-龥] )[A-Za-z]", beat[1]))


@click.command()
@click.argument("name")
@click.option("--lang", default="en")
def main(name: str, lang: str) -> None:
    """Prints each difference, for a person to judge. The beats with the most symbols come first."""
    voice, total, wrong = Voice(name), 0, 0
    beats = sorted(beats_of_the_lecture(lang), key=_symbols_in, reverse=True)
    for done, (place, text) in enumerate(beats, 1):
        wanted, got = sounds_of(text, lang), sounds_of(heard(voice.say(text, lang).samples, lang), lang)
        changes = [each for each in SequenceMatcher(None, wanted, got, False).get_opcodes() if each[0] != "equal"]
        total, wrong = total + len(wanted), wrong + sum(max(b - a, d - c) for _, a, b, c, d in changes)
        listed = "; ".join(f"{' '.join(wanted[a:b])} → {' '.join(got[c:d])}" for _, a, b, c, d in changes)
        click.echo(f"{done}/{len(beats)} {wrong / total:.1%} {place}: {listed}")


if __name__ == "__main__":
    main()
