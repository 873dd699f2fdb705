"""Deals a clip's beats out to processes, in the same way on every system."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import Protocol, TypeVar

from gdclips.narration.timing import Beat
from gdclips.studio.cores import cores, side_by_side
from gdclips.studio.picture.engine import Stage, perform, score_of
from gdclips.studio.reading import Reads
from gdclips.studio.request import Request

Made = TypeVar("Made", covariant=True)

_HANDS_TO_A_CORE = 3


class Recorder(Protocol[Made]):
    def shoot(self, stage: Stage, frames: range) -> bool | None: ...

    def finish(self) -> Made: ...


def each_beat(
    request: Request,
    beats: Sequence[Beat],
    chosen: Sequence[Beat],
    recorder: Callable[[Request, Beat], Recorder[Made]],
    receive: Callable[[Beat, Made], None],
) -> None:
    """Each of the `chosen` is played before a recorder of its own, and what that made is handed to `receive`."""
    if not chosen:
        return
    hands = _hands(request, chosen)
    for hand, (made, reads) in zip(hands, side_by_side(partial(_play, beats, recorder), request, hands), strict=True):
        request.lesson.reads.update(reads | request.lesson.reads)
        for beat, each in zip(hand, made, strict=True):
            receive(beat, each)


def _hands(request: Request, chosen: Sequence[Beat]) -> list[list[Beat]]:
    """The largest first. A scene with no score is played from its top for each hand, so it is dealt fewer."""

    def work(beats: Sequence[Beat]) -> int:
        return sum(1 + sum(map(len, beat.plays)) for beat in beats)

    if score_of(request):
        hands = [[beat] for beat in chosen]
    else:
        size = work(chosen) / (_HANDS_TO_A_CORE * cores() if cores() > 1 else 1)
        done = accumulate((work([beat]) for beat in chosen), initial=0)
        numbered = zip((before // size for before in done), chosen, strict=False)
        hands = [[beat for _, beat in hand] for _, hand in groupby(numbered, lambda each: each[0])]
    return sorted(hands, key=work, reverse=True)


def _play(
    beats: Sequence[Beat], recorder: Callable[[Request, Beat], Recorder[Made]], request: Request, hand: Sequence[Beat]
) -> tuple[list[Made], Reads]:
    made: dict[str, Made] = {}
    current: dict[str, Recorder[Made]] = {}

    def shoot(stage: Stage, frames: range) -> bool:
        beat = next(each for each in hand if frames.start in each.frames)
        name = beat.written.id
        if name not in current:
            current[name] = recorder(request, beat)
        is_done = bool(current[name].shoot(stage, frames)) or frames.stop == beat.frames.stop
        if is_done:
            made[name] = current.pop(name).finish()
        return is_done

    perform(request, beats, shoot, hand)
    return [made[beat.written.id] for beat in hand], request.lesson.reads
