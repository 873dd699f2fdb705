"""stock.py's LearningRate on our stage: two panels, ten steps each, 20 s with 12 in motion."""

from dataclasses import dataclass

from manim import Create, FadeIn, VGroup, Write

from gdclips.inputs import params
from gdclips.narration.numbers import figure
from gdclips.stage.layout import BODY, TITLE
from gdclips.stage.lecture import Lecture
from gdclips.stage.shapes import Shape, through
from gdclips.stage.text import Label, Math
from gdclips.stage.views.formulas.top_rows import CURVE_RULE
from gdclips.stage.views.panel import Panel
from gdclips.stage.views.replay import Moment, Move, View
from gdmath import Formula, Plain, Trajectory, descend


@dataclass(frozen=True)
class Params(params.Parameters):
    def runs(self) -> tuple[Trajectory, ...]:
        return tuple(descend(Formula("w^2"), Plain(alpha), start, 10) for alpha, start in ((0.03, 2.5), (1.08, 0.6)))


class Slider(View):
    """As in stock.py, the dot, its tangent and three numbers change on every frame of a step."""

    def __init__(self, panel: Panel, run: Trajectory) -> None:
        super().__init__()
        self.panel = panel
        self.trail, self.tangent, self.dot = Shape("trouble", 4), Shape("slope", 4), Shape(fill="w")
        spots = [(panel.area.at(across, 0)[0], panel.area.bottom - 0.8) for across in (0.17, 0.5, 0.83)]
        self.numbers = [Label("", spot, 44, style="number") for spot in spots]
        self.add(self.trail, self.tangent, self.dot, *self.numbers)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        run, w = moment.run, moment.point[0]
        cost, slope = float(run.objective.cost(moment.point)), run.objective.gradient(moment.point)[0]
        self.dot.discs(self.panel.place(w, cost), 0.08)
        self.tangent.lines(self.panel.place([w - 0.5, w + 0.5], [cost - slope / 2, cost + slope / 2]))
        *passed, ahead = self.panel.place(run.points[: moment.step + 2, 0], run.costs[: moment.step + 2])
        self.trail.lines(through([*passed, passed[-1] + moment.travel * (ahead - passed[-1])]))
        for label, value in zip(self.numbers, (w, slope, cost), strict=True):
            label.write(figure(value))


class Twin(Lecture):
    def construct(self) -> None:
        panels = [Panel(box, (-3, 3), (0, 9), "w", "J", grid=False) for box in BODY.inset(0, 0, 0.9, 0.7).columns(1, 1)]
        w = [step / 20 - 3 for step in range(121)]
        curves = VGroup(*(Shape("cost", 4).lines(panel.trace(w, [each**2 for each in w])) for panel in panels))
        sliders = [Slider(panel, run) for panel, run in zip(panels, self.runs, strict=True)]
        # Our clips add a still second at each end and 0.3 s after each beat, which come out of the two waits.
        with self.beat("opening"):
            self.play(Write(self.title), Write(Math(CURVE_RULE, TITLE.at(1, 0.5), align="right")), run_time=1)
            self.play(FadeIn(*panels), Create(curves), run_time=1)
            self.add(*sliders)
            self.wait(1.7)
        for name, steps in ("first_steps", range(5)), ("last_steps", range(5, 10)):
            with self.beat(name):
                for step in steps:
                    pairs = zip(self.runs, sliders, strict=True)
                    self.play(*(Move(run, slider, step=step, run_time=1) for run, slider in pairs))
                if steps.stop == 10:
                    self.wait(3.39)
