"""stock.py's LearningRate on our stage: two panels, ten steps each, 20 s with 12 in motion."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.narration.numbers import figure
from gdclips.stage import BODY, LARGE, CurvePlot, Figure, Follower, Lecture, Pen, Plot, Window, rule_for
from gdmath import Formula, Plain, Trajectory, descend


@dataclass(frozen=True)
class Params(params.Parameters):
    def runs(self) -> tuple[Trajectory, ...]:
        return tuple(descend(Formula("w^2"), Plain(alpha), start, 10) for alpha, start in ((0.03, 2.5), (1.08, 0.6)))


class Slider(Follower):
    """As in stock.py, the dot, its tangent and three numbers change on every frame of a step."""

    def __init__(self, plot: CurvePlot, run: Trajectory) -> None:
        super().__init__(run)
        self._plot = plot

    def paint(self, pen: Pen) -> None:
        plot, passed = self._plot, self.run.points[: self.steps_done + 1, 0]
        w = passed[-1] - self.clock() % 1 * self.run.alpha * plot.slope_at(passed[-1])
        cost, slope = float(plot.cost_at(w)), plot.slope_at(w)
        pen.line([*plot.on_curve(passed), plot.on_curve(w)], "trouble", 4)
        pen.line(plot.at([w - 0.5, w + 0.5], [cost - slope / 2, cost + slope / 2]), "slope", 4)
        pen.dots(plot.on_curve(w), "w", 0.08)
        for across, value in zip((0.12, 0.5, 0.88), (w, slope, cost), strict=True):
            pen.text(figure(value), plot.camera().box.at(across, -0.25), size=BODY, style="number")


class Twin(Lecture):
    def construct(self) -> None:
        boxes = self.layout.plot.inset(bottom=0.9).columns(1, 1)
        plots = [CurvePlot(Plot.within(box, Window((-3, 3), (0, 9))), self.runs, "J") for box in boxes]
        sliders = [Slider(plot, run) for plot, run in zip(plots, self.runs, strict=True)]

        def write_heading(pen: Pen) -> None:
            pen.text(self.label("title"), self.layout.title.at(0, 0.5), size=LARGE, side=(1, 0))
            pen.math(rule_for("w", "d J slash d w"), self.layout.title.at(1, 0.5), side=-1)

        self.open_with()
        # Our clips add a still second at each end and 0.3 s after each beat, which come out of the two waits.
        with self.beat("opening") as beat:
            beat.then(Figure(write_heading).appear(1))
            beat.then(*(plot.draw() for plot in plots), run_time=1)
            beat.then(*(slider.appear(0) for slider in sliders))
            self.wait(1.65)
        with self.beat("first_steps") as beat:
            beat.then(*(slider.step_to(5, 5) for slider in sliders))
        with self.beat("last_steps") as beat:
            beat.then(*(slider.step_to(10, 5) for slider in sliders))
            self.wait(3.39)
