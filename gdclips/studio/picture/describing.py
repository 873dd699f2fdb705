"""Puts into words what a beat showed: how its runs moved, and what was newly written."""

import re
from collections.abc import Iterator, Sequence

from manim import Animation

from gdclips.narration import facts
from gdclips.narration.numbers import brief, count
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Replay
from gdclips.stage.text import Writing
from gdclips.studio.picture.frame import Frame
from gdmath import Trajectory


class Describer:
    def __init__(self) -> None:
        self._read: set[str] = set()
        self._played: dict[Trajectory, tuple[int, int]] = {}
        """The first and last states shown in this beat."""

    def watch(self, animations: Sequence[Animation]) -> None:
        """When they have been played."""
        for run, first, last in (each.played for each in animations if isinstance(each, Replay)):
            self._played[run] = self._played.get(run, (first,))[0], last

    def at_rest(self, scene: Lecture) -> list[str]:
        played, self._played = self._played, {}
        lines = [_journey(scene, run, *span) for run, span in played.items()]
        seen = dict.fromkeys(_readings(Frame(scene)))
        if new := [text for text in seen if text not in self._read]:
            lines.append(scene.description("written", texts="; ".join(new)))
        self._read = set(seen)
        return [line for line in lines if line]


def _readings(frame: Frame) -> Iterator[str]:
    """Pieces of one sum are read together. A lone letter or number means nothing without its place."""
    sums: dict[object, list[Writing]] = {}
    for text in frame.texts:
        sums.setdefault(text.read_with or text, []).append(text)
    for pieces in sums.values():
        reading = " ".join(each.in_words for each in pieces)
        if not pieces[0].is_scenery and not re.fullmatch(r"\W*([^\W\d][₀-₉]*|[\d.,×⁻]*)\W*", reading):
            yield reading


def _journey(scene: Lecture, run: Trajectory, first: int, last: int) -> str:
    end, names = min(last, run.steps), run.objective.names
    values = {
        "first": count(first),
        "last": count(last),
        "names": names[0] if len(names) == 1 else f"({', '.join(names)})",
        "before": facts.place(run, run.points[first]),
        "after": facts.place(run, run.points[end]),
        "cost_before": brief(run.costs[first], facts.cost_digits(run) - 1),
        "cost_after": brief(run.costs[end], facts.cost_digits(run) - 1),
    }
    if len(names) > 6:
        case = "many"
    elif last > run.steps:
        case = "left"
    elif values["before"] == values["after"]:
        case = "stayed"
    else:
        case = ""
    return scene.description("moved", run, case, **values)
