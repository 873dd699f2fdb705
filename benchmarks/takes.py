"""How well a take is followed, in voices that the aligner was not tuned on. Prints Markdown.

python -m benchmarks.takes [GROUP ...]

The other voices come from Debian's flite, espeak-ng, asterisk-core-sounds-en, asterisk-core-sounds-en-g722
and gcin-voice.
"""

import gzip
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks.rehearsals import ASIDES, Speaker, espeak, flite, rehearsal, steady_voice, trimmed, write
from gdclips.inputs.errors import InputError
from gdclips.narration.cues import WORD
from gdclips.narration.sound.samples import RATE, Take, decode
from gdclips.narration.sound.spoken import spoken
from gdclips.narration.sound.voice import Voice
from gdclips.narration.takes.cuts import Cut
from gdclips.narration.takes.rivals import opposites
from gdclips.narration.takes.take_file import TakeFile
from gdclips.narration.writing import sentences
from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.request import Request

_ASIDES_IN_CHINESE = ("不好意思，我再来一遍。", "等一下，有人敲门。")


@dataclass
class Changes:
    """Of sentences that a take does not say as the script has them."""

    stopped: int = 0
    named: int = 0
    """As doubtful, as other words, or as missing."""
    passed: int = 0

    def note(self, cut: Cut | None) -> None:
        if cut and cut.misread:
            self.stopped += 1
        elif cut and cut.is_sure:
            self.passed += 1
        else:
            self.named += 1

    def __str__(self) -> str:
        return f"{self.stopped}, {self.named}, {self.passed}" if self != Changes() else ""


@dataclass
class Tally:
    sentences: int = 0
    retakes: int = 0
    resolved: int = 0
    right: Changes = field(default_factory=Changes)
    numbers: Changes = field(default_factory=Changes)
    opposites: Changes = field(default_factory=Changes)
    seconds: float = 0
    cpu: float = 0
    starts: list[float] = field(default_factory=list)
    words: list[float] = field(default_factory=list)

    def row(self, name: str) -> str:
        errors = (f"{1000 * np.percentile(np.abs(each), 95):.0f}" if each else "" for each in (self.starts, self.words))
        counts = f"{len(self.starts)} of {self.sentences}", f"{self.resolved} of {self.retakes}"
        heard = map(str, (self.right, self.numbers, self.opposites))
        return "| " + " | ".join([name, *counts, *errors, *heard, f"{self.cpu / self.seconds:.3f}"]) + " |"


def script_of(lesson: str, lang: str = "en") -> list[str]:
    beats = rehearse(Request.of(lessons.find(lesson), {"lang": lang}))
    return [each for beat in beats for each in sentences(beat.text)]


def found_in(path: Path, script: Sequence[str], lang: str) -> dict[int, Cut]:
    try:
        take = TakeFile(path, "lesson", {str(n): text for n, text in enumerate(script)}, lang)
    except InputError:
        return {}
    return {int(each.beat): cut for each, cut in take.cuts.items()}


def with_a_digit_changed(text: str, chance: random.Random) -> str:
    if not (places := [found.start() for found in re.finditer(r"[1-9]|(?<=\d)0", text)]):
        return text
    place = chance.choice(places)
    return text[:place] + chance.choice("123456789".replace(text[place], "")) + text[place + 1 :]


def with_a_word_changed(text: str, chance: random.Random) -> str:
    if not (words := [found for found in WORD.finditer(text) if opposites(found[0])]):
        return text
    word = chance.choice(words)
    return text[: word.start()] + chance.choice(opposites(word[0])) + text[word.end() :]


def measure(
    tally: Tally, folder: Path, script: Sequence[str], say: Speaker, seed: int, lang: str, asides: Sequence[str]
) -> None:
    truth = rehearsal(script, say, seed, asides=asides)
    path, began = write(folder / f"take{seed}.m4a", truth.samples), time.process_time()
    found = found_in(path, script, lang)
    tally.cpu, tally.seconds = tally.cpu + time.process_time() - began, tally.seconds + len(truth.samples) / RATE
    tally.sentences, tally.retakes = tally.sentences + len(script), tally.retakes + len(truth.retaken)
    for number, cut in found.items():
        starts = cut.starts
        tally.starts.append(starts[0] - truth.starts[number][0])
        tally.resolved += number in truth.retaken and abs(tally.starts[-1]) < 0.3
        tally.right.note(cut)
        if len(truth.starts[number]) > 1:
            tally.words += np.subtract(starts, truth.starts[number]).tolist()
    for change, changes in (with_a_digit_changed, tally.numbers), (with_a_word_changed, tally.opposites):
        other = [change(text, random.Random(f"{seed}{text}")) for text in script]
        if found and (changed := [number for number, text in enumerate(other) if text != script[number]]):
            heard = found_in(path, other, lang)
            for number in changed:
                changes.note(heard.get(number))


def english(folder: Path) -> Iterator[str]:
    voices = {"Piper's `en_US-john-medium`": steady_voice("en_US-john-medium", folder)}
    voices |= {f"Flite's `{name}`": flite(name, folder) for name in ("slt", "rms", "awb")}
    for offset, (name, say) in enumerate(voices.items()):
        tally = Tally()
        for seed, lesson in enumerate(("shrinking_steps", "batch_size"), 200 + 10 * offset):
            measure(tally, folder, script_of(lesson), say, seed, "en", ASIDES)
        yield tally.row(name)


def human(folder: Path) -> Iterator[str]:
    """Telephone prompts, each a sentence or a few, as a script."""
    listing = gzip.decompress(Path("/usr/share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz").read_bytes())
    prompts = re.findall(r"(?m)^([\w-]+): ([A-Z][A-Za-z ,']{25,140}\.) *$", listing.decode())
    files = {text: Path(f"/usr/share/asterisk/sounds/en/{name}.g722") for name, text in prompts}
    texts, tally = [text for text, path in files.items() if path.exists()], Tally()
    random.Random(0).shuffle(texts)
    for seed in range(3):
        script = texts[5 + seed :: 3]
        measure(tally, folder, script, lambda text: trimmed(decode(files[text])), 20 + seed, "en", texts[:5])
    yield tally.row("A woman reading telephone prompts")


def mandarin(folder: Path) -> Iterator[str]:
    from pypinyin import Style, lazy_pinyin

    def spliced(text: str) -> Take:
        tones = str.maketrans({"ˊ": "2", "ˇ": "3", "ˋ": "4", "˙": "1"})
        syllables = lazy_pinyin(spoken(text, "zh").replace("w", "达不溜").replace("b", "必"), Style.BOPOMOFO, "ignore")
        paths = (Path("/usr/share/gcin-voice/ogg", each.translate(tones), "5.ogg") for each in syllables)
        return Take(np.concatenate([trimmed(decode(path)).samples for path in paths if path.exists()]))

    voices = {
        "Mandarin: eSpeak's `f2`": espeak("cmn-latn-pinyin+f2", "zh", folder),
        "Mandarin: human syllables, spliced": spliced,
    }
    for offset, (name, say) in enumerate(voices.items()):
        tally = Tally()
        for seed, lesson in enumerate(("shrinking_steps", "local_minimum"), 30 + 10 * offset):
            measure(tally, folder, script_of(lesson, "zh"), say, seed, "zh", _ASIDES_IN_CHINESE)
        yield tally.row(name)


def kokoro(folder: Path) -> Iterator[str]:
    """Its Mandarin is the nearest to natural speech that can be had. KOKORO_VOICES may name a folder of voices."""
    for seed, (name, lesson) in enumerate((("zf_xiaoni", "learning_rate"), ("zm_yunyang", "cost_curve")), 60):
        voices, tally = os.environ.get("KOKORO_VOICES"), Tally()
        say = partial(Voice(f"{voices}/{name}.bin" if voices else name).say, lang="zh")
        measure(tally, folder, script_of(lesson, "zh"), say, seed, "zh", _ASIDES_IN_CHINESE)
        yield tally.row(f"Mandarin: Kokoro's `{name}`")


def hour(folder: Path) -> Iterator[str]:
    """The same reading over and over."""
    import resource  # Windows lacks it, and its tests import this module.

    script = script_of("shrinking_steps")
    samples = rehearsal(script, espeak("en-us", "en", folder), 0).samples
    path, began = write(folder / "hour.m4a", samples, times := -(-3600 * RATE // len(samples))), time.process_time()
    found, seconds = found_in(path, script, "en"), times * len(samples) / RATE
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    cost = f"{(time.process_time() - began) / seconds:.3f}, {peak} MB"
    yield f"| {seconds / 60:.0f} minutes | {len(found)} of {len(script)} | | | | | | | {cost} |"


GROUPS: dict[str, Callable[[Path], Iterator[str]]] = {f.__name__: f for f in (hour, english, human, mandarin, kokoro)}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
def main(groups: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GDCLIPS_CACHE"] = folder
        for name in groups or GROUPS:
            for line in GROUPS[name](Path(folder)):
                click.echo(line)


if __name__ == "__main__":
    main()
