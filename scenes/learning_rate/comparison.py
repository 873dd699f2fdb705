"""The chart on which the runs' costs are compared."""

from gdclips.stage import (
    LONG,
    QUICK,
    STEADY,
    Ball,
    CostLine,
    Keys,
    Plot,
    Replay,
    Viewport,
    in_turn,
    together,
)
from gdmath import Trajectory

from .cast import Cast, inks_of
from .shots import JUMPS

CHARTED = 10
"""Steps."""


class Comparison:
    """Cost against step, beside the valley. `runs` are keyed by their names."""

    def __init__(self, cast: Cast, runs: dict[str, Trajectory]) -> None:
        shots, say = cast.shots, cast.say
        view = shots.beside_the_chart
        most = min(max(run.steps for run in runs.values()), CHARTED if cast.study.valley else 10**6)
        self.last = {name: _last_in_view(run, view, most) for name, run in runs.items()}
        self.plot = Plot(
            shots.chart(max(most, 1)),
            say("steps_taken"),
            say("cost"),
            is_whole=True,
            has_y_numbers=cast.study.has_a_model,
        )
        inks = inks_of(tuple(runs.values()))
        self.balls = {
            name: Ball(cast.plot, run, cast.inks.get(_twin(run, cast), inks[run])) for name, run in runs.items()
        }
        places = dict(zip(runs, (0.5, 0.7, 0.35, 0.1), strict=False))
        self.lines = {
            name: CostLine(self.plot, ball, ball.ink, name, places[name]) for name, ball in self.balls.items()
        }

    def draw(self, name: str, seconds: float = LONG) -> Keys:
        ball, line, last = self.balls[name], self.lines[name], self.last[name]
        others = [each.leave() for each in self.balls.values() if each is not ball]
        others += [each.tied.to(0, QUICK) for each in self.lines.values() if each is not line]
        moving = (
            Replay(ball.run, ball, last=last, seconds=seconds)
            if last > JUMPS
            else ball.step_to(last, 0.9 * max(last, 1))
        )
        coming = together(*others, ball.appear(), line.appear())
        return in_turn(coming, moving, line.named.to(1, QUICK))

    def draw_over(self, under: str, name: str) -> Keys:
        """For a line that lies on another, so that only one of them is named at a time."""
        renamed = self.lines[under].named.to(0, QUICK), self.lines[name].named.to(1, QUICK).after(0.8 * LONG)
        return together(self.draw(name), *renamed)

    def uncover(self, under: str, name: str) -> Keys:
        return together(self.lines[name].leave(QUICK), self.lines[under].named.to(1, QUICK))

    def replay(self, name: str) -> Keys:
        """Its steps come back on the curve, alone."""
        ball = self.balls[name]
        return together(ball.appear(STEADY), *(each.leave(STEADY) for each in self.balls.values() if each is not ball))


def _twin(run: Trajectory, cast: Cast) -> Trajectory:
    return next((each for each in cast.study.runs if each.alpha == run.alpha), run)


def _last_in_view(run: Trajectory, view: Viewport, most: int) -> int:
    (left, right), (low, high) = view.seen.x, view.window.y
    for step in range(1, min(run.steps, most) + 1):
        if not (left < run.points[step, 0] < right and low - 0.05 * (high - low) < run.costs[step] < high):
            return step - 1
    return min(run.steps, most)
