"""Says what was done with the takes: where each sentence was found, what was dropped, and what is missing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gdclips.narration.recordings import corrections_of
from gdclips.narration.takes.corrections import written
from gdclips.narration.takes.cuts import Cut
from gdclips.narration.takes.survey import Dropped
from gdclips.narration.takes.take_file import CLIPPED, Sentence, TakeFile
from gdclips.narration.writing import markdown


class Reading(NamedTuple):
    """A sentence that the clip takes from a recording."""

    sentence: Sentence
    path: Path
    cut: Cut | None
    """None in a beat's own file, which is used even if the sentence is not heard in it."""


def summary(take: TakeFile) -> str:
    counts = (
        f"{take.path.name}: sentences found: {len(take.cuts)}; other stretches dropped: {len(take.survey.dropped)}."
    )
    return f"{counts} {CLIPPED}" if take.survey.is_clipped else counts


def to_listen_to(readings: Sequence[Reading]) -> Iterator[str]:
    """Where we cannot be sure that the recording says what the picture shows."""
    doubts, loose, unheard = [], [], []
    for sentence, path, cut in readings:
        if cut is None:
            unheard.append(f"{sentence} ({path.name})")
        elif cut.is_loose:
            loose.append(f"{sentence} ({written(cut.span[0])} of {path.name})")
        for word, time in cut.doubts if cut else ():
            doubts.append(f"'{word.strip('.,:;?!。，：？！')}' in {sentence} ({written(time)} of {path.name})")
    if doubts:
        yield f"These may have been misread, so listen to them: {', '.join(doubts)}"
    if loose:
        yield f"These seem to be in other words. They are kept, under the script's captions: {', '.join(loose)}"
    if unheard:
        yield f"These were not heard in their recordings, which are used as they are. Listen to: {', '.join(unheard)}"


def in_other_words(takes: Sequence[TakeFile], beat: str, text: str) -> str:
    """Where something else is said between the neighbours of a missing sentence, as a hint; or nothing."""
    for take in takes:
        place = next((n for n, each in enumerate(take.script) if (each.beat, each.text) == (beat, text)), None)
        if place is None or len(take.cuts) < len(take.script) / 2:
            continue
        earlier = [take.cuts[each].spans[-1][1] for each in take.script[:place] if each in take.cuts]
        later = [take.cuts[each].spans[0][0] for each in take.script[place:] if each in take.cuts]
        after = earlier[-1] if earlier else 0
        before = later[0] if later else float("inf")
        between = [each.span for each in take.survey.dropped if after < sum(each.span) / 2 < before]
        if between:
            return f" (in other words at {written(between[0][0])}–{written(between[-1][1])} of {take.path.name}?)"
    return ""


def report(takes: Sequence[TakeFile], readings: Sequence[Reading], missing: Sequence[str]) -> str:
    blocks = ["# Your takes"]
    if missing:
        blocks += "## Not found", "\n".join(f"- {markdown(each)}" for each in missing)
    if doubts := list(to_listen_to(readings)):
        blocks += "## To listen to", *map(markdown, doubts)
    for take in takes:
        lines = []
        for sentence in filter(take.cuts.__contains__, take.script):
            cut = take.cuts[sentence]
            note = "" if any(cut is each.cut for each in readings) else "NOT USED: "
            times = f"{written(cut.spans[0][0]):>8} {written(cut.spans[-1][1]):>8}"
            lines.append(f"    {sentence!s:<20} {times}  # {note}{sentence.text}")
        advice = f"To move a cut, copy its line into {markdown(corrections_of(take.path).name)}, and change its times."
        blocks += f"## {markdown(take.path.name)}", advice, "\n".join(lines)
        if take.survey.dropped:
            blocks += "Dropped, besides silences:", "\n".join(_line(take, each) for each in take.survey.dropped)
    return "\n\n".join(blocks) + "\n"


def broken_attempts(take: TakeFile, beat: str, unread: str) -> Iterator[str]:
    """For a reader who has just read these sentences, and is asked for them again."""
    for dropped in take.survey.dropped:
        sentence = None if dropped.sentence is None else take.script[dropped.sentence]
        if sentence and sentence.beat == beat and sentence.text in unread:
            line = f"{sentence} {written(dropped.span[0])} {written(dropped.span[1])}"
            yield (
                f"{take.path.name} has an attempt at this, but not all its words were heard. "
                f"If it is right, put this line in {corrections_of(take.path).name}: {line}"
            )


def _line(take: TakeFile, dropped: Dropped) -> str:
    what = "not in the script"
    if dropped.sentence is not None:
        what = f"{'another reading of' if dropped.is_whole else 'a false start at'} `{take.script[dropped.sentence]}`"
    return f"- {written(dropped.span[0])}–{written(dropped.span[1])}: {what}"
