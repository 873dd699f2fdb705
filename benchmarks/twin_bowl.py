"""stock.py's Bowl on our stage: 4 s of orbit, 4 s of descent, and 2.6 s of holds."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.stage import Ball, Lecture, Region, Surface
from gdmath import Formula, Plain, Trajectory, descend


@dataclass(frozen=True)
class Params(params.Parameters):
    def runs(self) -> tuple[Trajectory, ...]:
        return (descend(Formula("0.3w^2 + 0.15b^2 + 0.1w b"), Plain(0.3), (2.7, 2.5), 39),)


class Twin(Lecture):
    def construct(self) -> None:
        (run,) = self.runs
        bowl = Surface(self.layout.frame.inset(3.4, 3.4, 1, 1), Region(run.objective, (-3, 3), (-3, 3)), self.runs)
        ball = Ball(bowl, run)
        self.open_with(bowl)
        with self.beat("orbit"):
            self.play(bowl.fly(turn=40, seconds=4))
        with self.beat("descent"):
            self.play(ball.appear(0), ball.step_to(run.steps, 4))
