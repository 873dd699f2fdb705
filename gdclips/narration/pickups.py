"""The list of sentences to record again. A sentence stays on it until it is recorded, or the list is removed."""

import re
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from gdclips.narration.timing import Beat
from gdclips.narration.writing import clock, markdown, sentences, timecode

_SECTION = re.compile(r"^## `(.+?)`.*\n\n(?:- .*\n?)+", re.MULTILINE)


def pickups(
    beats: Sequence[Beat], before: Mapping[str, str], fps: Fraction, earlier: Path, recorded: Container[str]
) -> str:
    """`before` has each beat's words in the old clip, and `earlier` is that clip's own list."""
    listed = earlier.read_text(encoding="utf-8", errors="replace") if earlier.is_file() else ""
    waiting = {each[1]: each[0].strip() for each in _SECTION.finditer(listed) if each[1] not in recorded}
    sections = []
    for beat in beats:
        name = beat.written.id
        if name in recorded:
            continue
        lines = _changes(before[name], beat.written.text, waiting.pop(name, ""))
        if lines:
            span = f"{clock(beat.speech.start, fps)}–{clock(beat.frames.stop, fps)}"
            sections.append(f"## `{name}` {span} ({timecode(beat.speech.start, fps)})\n\n" + "\n".join(lines))
    sections += waiting.values()  # These are of beats outside an excerpt.
    return "\n\n".join(["# To record again", *(sections or ["Nothing: no sentence has changed."])]) + "\n"


def _changes(before: str, now: str, waiting: str) -> list[str]:
    """Against what the voice track says: the old clip's words, but for those that were themselves waiting."""
    replaced, unrecorded = (re.findall(rf"^- {which}: (.*)", waiting, re.MULTILINE) for which in ("old", "new"))
    on_track = replaced + [each for each in map(markdown, sentences(before)) if each not in unrecorded]
    wanted = list(map(markdown, sentences(now)))
    gone = [f"- old: {each}" for each in on_track if each not in wanted]
    new = [f"- new: {each}" for each in wanted if each not in on_track]
    is_reordered = not (gone or new or waiting) and on_track != wanted
    return [f"- old: {markdown(before)}", *(f"- new: {each}" for each in wanted)] if is_reordered else gone + new
