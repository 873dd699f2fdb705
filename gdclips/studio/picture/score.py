"""A film as the keys of its values. From this, any frame can be drawn alone, in any process."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from manim import Animation, Mobject

from gdclips.narration.timing import Beat
from gdclips.stage.figure import Figure
from gdclips.stage.values import Key, Keys, Value, set_values

Played = list[list[Key]]
"""One call of `play`: the keys of each animation in it."""


@dataclass
class Score:
    figures: list[Figure] = field(default_factory=list)
    is_whole: bool = True
    """Whether the scene played nothing but keys, and showed nothing but figures."""
    _values: dict[Value[Any], int] = field(default_factory=dict)
    """Each that is ever keyed, with its number."""
    _before: dict[str, dict[Value[Any], Any]] = field(default_factory=dict)
    _plays: dict[str, list[tuple[Played, list[float]]]] = field(default_factory=dict)
    """By beat. With each animation goes the share of the play that it takes."""

    def open_beat(self, name: str, stage: Sequence[Mobject]) -> None:
        if not self._plays:
            self.figures = [each for each in stage if isinstance(each, Figure)]
        self._before[name], self._plays[name] = {value: value.now for value in self._values}, []

    def note(self, name: str, animations: Sequence[Animation]) -> None:
        """Once they have begun."""
        keyed = [each for each in animations if isinstance(each, Keys)]
        self.is_whole &= len(keyed) == len(animations)
        for each in keyed:
            self.figures += [
                one for one in dict.fromkeys(each.cast) if isinstance(one, Figure) and one not in self.figures
            ]
            for key in each.keys:
                self._values.setdefault(key.value, len(self._values))
        longest = max((each.run_time for each in keyed), default=1)
        self._plays[name].append(([each.keys for each in keyed], [each.run_time / longest for each in keyed]))

    def compare(self, stage: Sequence[Mobject]) -> None:
        """A scene that adds or removes anything by hand, or has an updater, is not in its keys alone."""
        self.is_whole &= bool(stage) and list(stage) == self.figures and not any(each.updaters for each in stage)

    def has(self, beat: Beat) -> bool:
        return beat.written.id in self._plays

    def stage_before(self, name: str) -> list[Figure]:
        for value in self._values:
            value.now = self._before[name].get(value, value.initial)
        return self.figures

    def _of(self, beat: Beat) -> list[tuple[range, tuple[Played, list[float]]]]:
        """Each play, with its frames. In a hold that stands for a skipped beat, all are over at once."""
        plays = self._plays[beat.written.id]
        at_once = [range(beat.frames.start, beat.frames.start)] * len(plays)
        return list(zip(beat.plays or at_once, plays, strict=True))

    def stage_at(self, beat: Beat, frame: int) -> list[Figure]:
        self.stage_before(beat.written.id)
        for frames, (played, lengths) in self._of(beat):
            if frame < frames.start:
                break
            share = (frame + 1 - frames.start) / len(frames) if frame in frames else 1
            for keys, length in zip(played, lengths, strict=True):
                set_values(keys, min(share / length, 1))
        return self.figures

    def description(self, beat: Beat) -> str:
        """All that decides a beat's pictures, besides the code and the study. It is known without playing it."""
        befores = [self._before[name] for name in (beat.written.id, beat.written.dissolves_from) if name]
        lines = [repr([before.get(value, value.initial) for value in self._values]) for before in befores]
        lines.append(f"{len(beat.frames)} {beat.dissolve}")
        for frames, (played, lengths) in self._of(beat):
            lines.append(f"{frames.start - beat.frames.start} {len(frames)} {lengths}")
            for key in (key for keys in played for key in keys):
                easing = getattr(key.easing, "__name__", key.easing)
                lines.append(f"{self._values[key.value]} {key.end!r} {key.begins} {key.ends} {easing}")
        return "\n".join(lines)

    def stills(self, beat: Beat) -> Iterator[range]:
        """The stretches of a beat in which the picture stays the same."""
        moving = (frames for frames, (played, _) in self._of(beat) if any(played))
        starts = sorted({*beat.frames[: beat.dissolve + 1], *(frame for frames in moving for frame in frames)})
        yield from map(range, starts, [*starts[1:], beat.frames.stop])
