"""How long each beat lasts, in whole frames, and when in it each word and each animation comes."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from gdclips.narration.cues import END, estimated_starts, reading_seconds, word_at
from gdclips.narration.writing import sentences

HANDLE = 1.0
"""Seconds of still picture at each end of a clip, for the editor's transitions."""

DESCRIBED = "+described"
"""Ends the id of a beat that describes the picture of the one before it."""

_BREATH = 0.35
_REST = 0.3
_LEAD = 0.1
"""An animation starts this long before its word, since the eye takes as long to notice it."""
_DISSOLVE = 0.8
_MOST_STRETCH = 1.5
_MOST_SQUEEZE = 2.5


@dataclass(frozen=True)
class Play:
    """One call of `play`, with its natural length. It may start on a cue, and may be stretched to end on one."""

    seconds: float
    cue: str = ""
    until: str = ""


@dataclass(frozen=True)
class Wording:
    """Where a beat's words came from, for whoever would change them."""

    case: str
    template: str
    values: Mapping[str, object]


@dataclass
class WrittenBeat:
    """A beat as the scene wrote it, before it has been given frames."""

    id: str
    text: str
    cues: Mapping[str, int] = field(default_factory=dict)
    """The index of each cue's word."""
    chapter: str = ""
    poster: bool = False
    plays: list[Play] = field(default_factory=list)
    pause: float = 0
    """Seconds of silence after the words."""
    dissolves_from: str = ""
    """The first of the beats that were left out before it. The picture that this one found fades into its own."""
    picture: list[str] = field(default_factory=list)
    """Sentences for a listener who cannot see it."""
    pace: float = 1
    """The film's own reading speed."""
    pauses: Mapping[int, float] = field(default_factory=dict)
    """Seconds of silence that the script asks for, by the index of the word after them."""
    wording: Wording | None = None


@dataclass(frozen=True)
class Speech:
    """As measured."""

    seconds: float
    starts: Sequence[float] = ()
    """Of each word, where they are known."""


@dataclass(frozen=True)
class Beat:
    written: WrittenBeat
    frames: range
    speech: range
    plays: tuple[range, ...]
    words: tuple[int, ...]
    """The frame on which each word begins."""
    dissolve: int = 0
    """How many of its first frames that takes."""
    pauses: Mapping[int, int] = field(default_factory=dict)
    """Their lengths in frames, by the index of the word after them."""

    @property
    def cues(self) -> dict[str, int]:
        return {name: self.words[index] for name, index in self.written.cues.items() if self.words}

    @property
    def sentence_starts(self) -> list[int]:
        text, starts, place = self.written.text, [], 0
        for sentence in sentences(text):
            place = text.index(sentence, place)
            starts.append(self.words[word_at(text, len("".join(text[:place].split())))])
            place += len(sentence)
        return starts


def handles(script: Sequence[WrittenBeat], written: WrittenBeat, fps: Fraction) -> tuple[int, int]:
    """The still frames before and after a beat."""
    frames = math.ceil(HANDLE * fps)
    before = frames if written is script[0] else 0
    after = frames if written is script[-1] else 0
    return before, after


def schedule(
    script: Sequence[WrittenBeat],
    fps: Fraction,
    pace: float = 1,
    spoken: Mapping[str, Speech] = {},
    fixed: Mapping[str, int] = {},
) -> list[Beat]:
    """Beats that tile the clip. Each lasts as long as its words or its animations need.

    `spoken` gives measured speech in place of estimates, and `fixed` imposes lengths in frames.
    """
    beats: list[Beat] = []
    for written in script:
        start = beats[-1].frames.stop if beats else 0
        before, after = handles(script, written, fps)
        room = fixed[written.id] - before - after if written.id in fixed else None
        silence = sum(written.pauses.values())
        most = math.inf if room is None else max(float(room / fps) - silence, 0)
        speech = spoken.get(written.id, Speech(min(reading_seconds(written.text) / pace / written.pace, most)))
        starts = after_pauses(speech.starts or estimated_starts(written.text, speech.seconds), written.pauses)
        inner_silence = silence - written.pauses.get(len(starts), 0)

        plays = [replace(play, seconds=play.seconds / max(pace, 1)) for play in written.plays]
        times = _on_cues(plays, {name: starts[index] for name, index in {**written.cues, END: -1}.items() if starts})
        motion = times[-1][1] if times else sum(play.seconds for play in plays)
        needed = math.ceil(max(speech.seconds + silence + _BREATH + written.pause / pace, motion + _REST) * fps)
        length = max(needed, len(plays) + 1) if room is None else room

        begin = start + before
        placed = _in_frames(times, begin, length, fps) if times else _spread(written.plays, begin, length, fps)
        said = range(begin, begin + min(math.ceil((speech.seconds + inner_silence) * fps), length))
        words = tuple(begin + min(round(each * fps), length - 1) for each in starts)
        dissolve = min(math.ceil(_DISSOLVE * fps), length - 1) if written.dissolves_from else 0
        pauses = {index: round(seconds * fps) for index, seconds in written.pauses.items()}
        beats.append(Beat(written, range(start, begin + length + after), said, placed, words, dissolve, pauses))
    return beats


def after_pauses(starts: Sequence[float], pauses: Mapping[int, float]) -> list[float]:
    """Each word is put off by all the pauses before it."""
    delays = accumulate(pauses.get(index, 0) for index in range(len(starts)))
    return [start + delay for start, delay in zip(starts, delays, strict=True)]


def leaving_out(script: Sequence[WrittenBeat], names: Container[str]) -> list[WrittenBeat]:
    """The beat after a gap takes over its chapter and its poster, and dissolves from the picture before it."""
    kept: list[WrittenBeat] = []
    gap: list[WrittenBeat] = []
    for written in script:
        if written.id in names:
            gap.append(written)
            continue
        if gap:
            chapter = next((each.chapter for each in (written, *reversed(gap)) if each.chapter), "")
            poster = any(each.poster for each in (written, *gap))
            source = (gap[0].dissolves_from or gap[0].id) if kept else ""
            written = replace(written, chapter=chapter, poster=poster, dissolves_from=source)
        kept.append(written)
        gap = []
    return kept


def silenced(written: WrittenBeat) -> WrittenBeat:
    """A hold in its place, on the picture that it would have left."""
    return WrittenBeat(written.id, "", chapter=written.chapter, poster=written.poster, dissolves_from=written.id)


def _on_cues(plays: Sequence[Play], cues: Mapping[str, float]) -> list[tuple[float, float]]:
    """The start and end of each, in seconds; nothing if the sentence has none of their cues."""
    # An instant after each play marks its end, which need not be where the next one starts.
    with_ends = []
    for play in plays:
        with_ends += [play, Play(0, cue=play.until if play.until in cues else "")]
    return _between_marks(with_ends, cues)[::2]


def _between_marks(plays: Sequence[Play], cues: Mapping[str, float]) -> list[tuple[float, float]]:
    marks = {index: max(0, cues[play.cue] - _LEAD) for index, play in enumerate(plays) if play.cue in cues}
    if not marks:
        return []
    marks = dict(sorted(({0: 0.0} | marks).items()))
    # A cue that a user's sentence leaves out falls in proportion between those that it has.
    done = np.cumsum([0, *(play.seconds for play in plays)])
    guesses = np.interp(done, done[list(marks)], list(marks.values()))
    guessed = {index: float(guesses[index]) for index, play in enumerate(plays) if play.cue}
    marks = dict(sorted((guessed | marks).items()))

    times: list[tuple[float, float]] = []
    now = 0.0
    for first, last in pairwise([*marks, len(plays)]):
        now = max(now, marks[first])
        lengths = [play.seconds for play in plays[first:last]]
        room = max(marks.get(last, math.inf) - now, 0)  # A user's sentence may have its cues in any order.
        if room < sum(lengths):
            lengths = [each * max(room / sum(lengths), 1 / _MOST_SQUEEZE) for each in lengths]
        elif plays[last - 1].until in cues:
            lengths[-1] += room - sum(lengths)
        edges = list(accumulate(lengths, initial=now))
        times += pairwise(edges)
        now = edges[-1]
    return times


def _in_frames(times: Sequence[tuple[float, float]], begin: int, length: int, fps: Fraction) -> tuple[range, ...]:
    """At least one each, and all before the beat's last."""
    rate = min(float(fps), (length - 1) / max(times[-1][1], 1e-9))
    placed, free = [], 0
    for later, (start, end) in zip(reversed(range(len(times))), times, strict=True):
        first = min(max(round(start * rate), free), length - 2 - later)
        free = min(max(round(end * rate), first + 1), length - 1 - later)
        placed.append(range(begin + first, begin + free))
    return tuple(placed)


def _spread(plays: Sequence[Play], begin: int, length: int, fps: Fraction) -> tuple[range, ...]:
    """Each animation gets its share of the beat, slows a little to fill it, and then holds."""
    if not plays:
        return ()
    lengths = [play.seconds for play in plays]
    room = min(length - 1, max(len(plays), length - round(_REST * fps)))
    spare = room - len(plays)
    edges = [n + round(spare * done / sum(lengths)) for n, done in enumerate(accumulate(lengths, initial=0.0))]
    return tuple(
        range(begin + first, begin + min(last, first + math.ceil(_MOST_STRETCH * seconds * fps)))
        for seconds, (first, last) in zip(lengths, pairwise(edges), strict=True)
    )


def excerpt(beats: Sequence[Beat], chosen: Sequence[int]) -> list[Beat]:
    """The same frames, end to end. After each cut, the first beat opens the chapter that it is in."""
    kept: list[Beat] = []
    for index in chosen:
        beat = beats[index]
        start = kept[-1].frames.stop if kept else 0
        opened = next((each.written.chapter for each in reversed(kept) if each.written.chapter), "")
        title = "".join(title for title, span in chapters(beats) if beat.frames.start in span)
        if index and index - 1 not in chosen and title != opened:
            beat = replace(beat, written=replace(beat.written, chapter=title))
        kept.append(_moved(beat, start - beat.frames.start))
    return kept


def _moved(beat: Beat, offset: int) -> Beat:
    def moved(frames: range) -> range:
        return range(frames.start + offset, frames.stop + offset)

    words = tuple(frame + offset for frame in beat.words)
    plays = tuple(map(moved, beat.plays))
    return replace(beat, frames=moved(beat.frames), speech=moved(beat.speech), plays=plays, words=words)


def chapters(beats: Sequence[Beat]) -> list[tuple[str, range]]:
    opening = [beat for beat in beats if beat.written.chapter]
    starts = [0, *(beat.frames.start for beat in opening[1:]), beats[-1].frames.stop]
    return [(beat.written.chapter, range(*span)) for beat, span in zip(opening, pairwise(starts), strict=False)]
