"""Deals a clip's beats out to processes, in the same way on every system."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby, pairwise
from typing import Protocol, TypeVar

from gdclips.narration.timing import Beat
from gdclips.studio.cores import cores, side_by_side
from gdclips.studio.picture.engine import Stage, perform, score_of
from gdclips.studio.reading import Reads
from gdclips.studio.request import Request

Made = TypeVar("Made", covariant=True)

_HANDS_TO_A_CORE = 3
_LARGEST_SHARE, _FEWEST_PICTURES = 1 / 4, 64
"""A beat is divided if it has more than this share of the clip's pictures, and more than this many."""


@dataclass(frozen=True)
class Piece:
    """A beat, or a part of one that would keep a single core busy while the others wait."""

    beat: Beat
    frames: range

    @property
    def name(self) -> str:
        """It does not depend on where the beat is in the clip."""
        first = self.beat.frames.start
        return f"{self.beat.written.id} {self.frames.start - first} {self.frames.stop - first}"

    @property
    def work(self) -> int:
        return 1 + sum(frame in self.frames for frames in self.beat.plays for frame in frames)


class Recorder(Protocol[Made]):
    def shoot(self, stage: Stage, frames: range) -> bool | None: ...

    def finish(self) -> Made: ...


def pieces_of(request: Request, beats: Sequence[Beat]) -> list[Piece]:
    """They do not depend on the machine's cores, so neither does the video."""
    score = score_of(request)
    if not (score and all(map(score.has, beats))):
        return [Piece(beat, beat.frames) for beat in beats]
    pictures = [[frames.start for frames in score.stills(beat)] for beat in beats]
    most = max(_LARGEST_SHARE * sum(map(len, pictures)), _FEWEST_PICTURES)
    pieces = []
    for beat, starts in zip(beats, pictures, strict=True):
        count = math.ceil(len(starts) / most)
        edges = [*starts[:: math.ceil(len(starts) / count)], beat.frames.stop]
        pieces += [Piece(beat, range(*ends)) for ends in pairwise(edges)]
    return pieces


def dealt(
    request: Request, pieces: Sequence[Piece], work: Callable[[Request, Sequence[Piece]], Made]
) -> Iterator[Made]:
    """What `work` makes of each hand."""
    for made, reads in side_by_side(partial(_with_reads, work), request, _hands(request, pieces)):
        request.lesson.reads.update(reads | request.lesson.reads)
        yield made


def _with_reads(
    work: Callable[[Request, Sequence[Piece]], Made], request: Request, hand: Sequence[Piece]
) -> tuple[Made, Reads]:
    return work(request, hand), request.lesson.reads


def _hands(request: Request, pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The largest first. A scene with no score is played from its top for each hand, so it is dealt fewer."""

    def work(hand: Sequence[Piece]) -> int:
        return sum(piece.work for piece in hand)

    if score_of(request):
        hands = [[piece] for piece in pieces]
    else:
        size = work(pieces) / (_HANDS_TO_A_CORE * cores() if cores() > 1 else 1)
        done = accumulate((piece.work for piece in pieces), initial=0)
        numbered = zip(pieces, done, strict=False)
        hands = [[piece for piece, _ in hand] for _, hand in groupby(numbered, lambda each: each[1] // size)]
    return sorted(hands, key=work, reverse=True)


def play(
    request: Request, beats: Sequence[Beat], hand: Sequence[Piece], recorder: Callable[[Piece], Recorder[Made]]
) -> dict[str, Made]:
    """Each piece is played before a recorder of its own. What those made is given by the pieces' names."""
    made: dict[str, Made] = {}
    current: dict[str, Recorder[Made]] = {}

    def shoot(stage: Stage, frames: range) -> bool:
        piece = next(each for each in hand if frames.start in each.frames)
        if piece.name not in current:
            current[piece.name] = recorder(piece)
        is_done = bool(current[piece.name].shoot(stage, frames)) or frames.stop == piece.frames.stop
        if is_done:
            made[piece.name] = current.pop(piece.name).finish()
        return is_done

    if hand:
        perform(request, beats, shoot, [piece.beat for piece in hand], hand[0].frames.start)
    return made
