"""Narration cut into captions of at most two short lines, broken where a speaker would pause."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import srt

from gdclips.inputs.errors import InputError
from gdclips.narration.cues import IDEOGRAPH, WORD, word_at
from gdclips.narration.timing import Beat
from gdclips.narration.writing import timestamp

LINE_LENGTH = 42
IDEOGRAPH_LINE_LENGTH = 16

_LAST_RESORT = 500
_OPENS_A_CLAUSE = {"and", "but", "so", "or", "yet", "because", "while", "when", "where", "which", "that", "if", "until"}
_OPENS_A_PHRASE = {"to", "of", "in", "on", "at", "by", "with", "from", "for", "as", "than", "into", "after", "is"}
_LEANS_FORWARD = {"a", "an", "the", "its", "this", "each", "every", "no", "any", "one", "about", "too", "our", "same"}


@dataclass(frozen=True)
class Caption:
    frames: range
    lines: tuple[str, ...]
    is_marked_up: bool = False
    """Read from an .srt file, in which a tag such as <i> is meant as one."""


def captions(beats: Sequence[Beat]) -> list[Caption]:
    """Each caption comes on with its first word, and none stays through a pause."""
    found = []
    for beat in beats:
        text = beat.written.text
        places = [word.start() for word in WORD.finditer(text)] + [len(text)]
        breaks = sorted({0, *beat.pauses, len(beat.words)})
        for first, stop in pairwise(breaks):
            if stop < len(beat.words):
                silence = beat.pauses[stop]
                end = beat.words[stop] - silence + min(silence, len(beat.speech) // 20)
            else:
                end = min(beat.frames.stop, beat.speech.stop + len(beat.speech) // 5)
            found += _of_a_stretch(text[places[first] : places[stop]], beat.words[first:stop], end)
    return found


def _of_a_stretch(text: str, words: Sequence[int], end: int) -> list[Caption]:
    cards = split(text)
    done = accumulate((len("".join(card).replace(" ", "")) for card in cards[:-1]), initial=0)
    edges = [words[word_at(text, place)] for place in done]
    return [Caption(range(*span), card) for span, card in zip(pairwise([*edges, end]), cards, strict=True)]


def split(text: str) -> list[tuple[str, ...]]:
    """The cheapest way to cut `text` into cards, where awkward breaks and ragged lines cost."""
    text = " ".join(text.split())
    limit = IDEOGRAPH_LINE_LENGTH if re.search(IDEOGRAPH, text) else LINE_LENGTH
    costs = {index: _break_cost(text[:index], text[index:]) for index in range(1, len(text))} | {len(text): 0}

    sentence_ends = list(accumulate(costs.get(index) == 0 for index in range(len(text) + 1)))

    @cache
    def line_ends(start: int) -> list[int]:
        ends = range(start + 1, min(start + limit + 2, len(text)) + 1)
        fitting = [end for end in ends if 0 < len(text[start:end].strip()) <= limit]
        return [end for end in fitting if costs[end] < _LAST_RESORT] or fitting[-1:]

    @cache
    def best(start: int) -> tuple[float, tuple[tuple[str, ...], ...]]:
        options = []
        for middle in line_ends(start):
            for end in (middle, *line_ends(middle)):
                card = tuple(filter(None, (text[start:middle].strip(), text[middle:end].strip())))
                ragged = 3 * abs(len(card[0]) - len(card[-1])) / limit + 9 * max(0, 0.35 - len(card[0]) / limit)
                inner = costs[middle] + 1 if end > middle else 0
                stops_within = sentence_ends[end - 1] - sentence_ends[start]
                if inner == 1 and not costs.get(start):  # A first line that is a sentence of its own does not run on.
                    stops_within -= 1
                run_on = 7 * stops_within
                rest_cost, rest = best(end)
                options.append((5 + 1.5 * costs[end] + inner + ragged + run_on + rest_cost, (card, *rest)))
        return min(options, default=(0.0, ()))

    starts = {0}
    for start in range(len(text)):
        if start in starts:
            starts.update(line_ends(start))
    for start in sorted(starts, reverse=True):  # Backwards, so that the recursion stays shallow.
        best(start)
    return list(best(0)[1])


def _break_cost(before: str, after: str) -> float:
    if after[0] in " ，。、；：？！）”" or before[-1] in "（“":
        return 2 * _LAST_RESORT
    if before.count("(") > before.count(")"):
        return 100
    last, following = before.rstrip()[-1], after.split()[0]
    if before[-1] == " " or last in "，。、；：？！":
        if last in ".?!。？！":
            return 0
        if last in ",;:，；：、":
            return 2
        if last in "=×−+" or following in ("=", "×", "−", "+"):
            return 40
        if re.search(IDEOGRAPH, last + following[0]):
            return 20 if last.isdigit() or last == "第" else 12
        previous = before.split()[-1].lower()
        if previous in _LEANS_FORWARD | _OPENS_A_PHRASE | _OPENS_A_CLAUSE or previous[-1].isdigit():
            return 16
        if following in _OPENS_A_CLAUSE:
            return 4
        return 6 if following in _OPENS_A_PHRASE else 10
    if re.fullmatch(IDEOGRAPH * 2, last + after[0]):
        return 15 if last in "的了是在和就都" else 30
    return _LAST_RESORT


def read_srt(path: Path, fps: Fraction) -> list[Caption]:
    """With whatever corrections the user has made."""
    try:
        cards = list(srt.parse(path.read_text(encoding="utf-8-sig")))
    except (UnicodeDecodeError, srt.SRTParseError):
        raise InputError(f"{path} is no longer captions in UTF-8. Save it so, or rebuild with --force.") from None
    found = []
    for card in cards:
        start, stop = (round(time.total_seconds() * fps) for time in (card.start, card.end))
        if lines := card.content.splitlines():
            found.append(Caption(range(start, stop), tuple(lines), is_marked_up=True))
    return found


def as_srt(found: Sequence[Caption], fps: Fraction) -> str:
    blocks = (f"{number}\n{_span(each, fps, ',')}\n{_srt_text(each)}" for number, each in enumerate(found, 1))
    return "".join(f"{block}\n\n" for block in blocks)


def _srt_text(caption: Caption) -> str:
    """SRT has no escapes, so a word joiner goes after whatever players would take to open a tag."""
    text = "\n".join(caption.lines)
    return text if caption.is_marked_up else re.sub(r"<(?=[/\w])|\{(?=\\)|--(?=>)", "\\g<0>\u2060", text)


def as_vtt(found: Sequence[Caption], fps: Fraction) -> str:
    blocks = (f"{_span(each, fps, '.')}\n{vtt_text(each)}" for each in found)
    return "".join(f"{block}\n\n" for block in ("WEBVTT", *blocks))


def vtt_text(caption: Caption) -> str:
    """WebVTT has SRT's italic, bold and underline, but not its fonts or positions."""
    text = html.escape("\n".join(caption.lines), quote=False)
    if not caption.is_marked_up:
        return text
    text = re.sub(r"(?i)&lt;/?font\b.*?&gt;|\{\\.*?\}", "", text)
    return re.sub(r"(?i)&lt;(/?[ibu])&gt;", lambda tag: f"<{tag[1].lower()}>", text)


def _span(caption: Caption, fps: Fraction, mark: str) -> str:
    return f"{timestamp(caption.frames.start, fps, mark)} --> {timestamp(caption.frames.stop, fps, mark)}"
