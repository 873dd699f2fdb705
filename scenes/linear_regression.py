"""One descent in three linked views: the line on the data, the contour map and the bowl."""

from dataclasses import dataclass

from manim import UP, Animation, FadeIn, FadeOut, ReplacementTransform, Write

from gdclips.inputs import params
from gdclips.stage import facts
from gdclips.stage.contours import ContourMap
from gdclips.stage.effects import Light, Ping, Swap
from gdclips.stage.layout import BODY, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.region import Region
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.rule import PairRule, Tally
from gdclips.stage.scatter import FittedLine, Prediction, Scatter, data_notes, line_of, regression_of
from gdclips.stage.surface import Surface
from gdclips.stage.text import Label, Math
from gdclips.stage.track import Track
from gdmath import fit, scenarios, synthetic_houses


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: params.Point | None = params.start("W,B", "The first line. By default 0,0 on your own data.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    def runs(self) -> scenarios.Runs:
        start = self.start or (None if self.data else (-100, 400))
        return fit(
            self.dataset(synthetic_houses), self.alpha, [start] if start else [], self.steps, self.scale
        )


VIEWS, SUMS = BODY.rows(4.3, 1.2, gap=0.15)
DATA, MAP, BOWL = VIEWS.columns(1, 1, 1.05, gap=0.25)
RULE, TALLY = SUMS.columns(3.5, 1, gap=0.3)
FULL_DATA, ASIDE = BODY.columns(2, 1)
WIDE_DATA, BESIDE = VIEWS.columns(1.5, 1)
RESULT, SMALL_BOWL = BESIDE.rows(0.6, 3.4, gap=0.3)


class LinearRegression(Lecture):
    def construct(self) -> None:
        (self.run,) = self.runs
        self.region = Region.of_bowl(self.runs)
        self.meet_the_data()
        self.show_the_cost()
        self.take_one_step()
        self.descend()
        self.predict()

    def meet_the_data(self) -> None:
        self.chapter("question")
        run, data = self.run, regression_of(self.run).data
        self.plot = Scatter(FULL_DATA, run, self.label)
        self.line = FittedLine(self.plot, run)
        self.model = Math("f(x) = {{w: w}} x + {{b: b}}", ASIDE.at(0.5, 0.55), 62)
        self.plot.shift(self.plot.to_centre)
        with self.beat("question", run, "houses" if data.builtin else ""):
            self.play(self.plot.draw(), FadeIn(data_notes(run, self.label)), run_time=3)
            self.play(self.plot.animate.shift(-self.plot.to_centre), run_time=0.8)
            self.play(Write(self.model))
        with self.beat("first_line", run, "standardised" if regression_of(run).standardised else ""):
            self.play(Light(self.model.term("w", "b")))
            self.play(self.line.draw(), run_time=1.5)

    def show_the_cost(self) -> None:
        self.chapter("cost")
        contours, self.bowl = ContourMap(MAP, self.region), Surface(BOWL, self.region, self.runs)
        self.tracks = Track(contours, self.run), Track(self.bowl, self.run)
        self.tally = Tally(TALLY, self.run, self.label)
        with self.beat("errors", self.run):
            self.play(FadeIn(self.line.errors), run_time=2)
            self.play(FadeOut(self.model), *self.move_data_to(DATA))
            self.play(FadeIn(self.tally), Light(self.tally.cost, ink="cost"))
        with self.beat("map", self.run):
            self.play(contours.draw())
            self.play(FadeIn(self.tracks[0]), Ping(self.tracks[0].ball))
            self.play(Ping(contours.cross, ink="text"))
        self.contours = contours
        with self.beat("bowl", self.run):
            self.bowl.look_from(turn=-22, tilt=25)
            self.play(FadeIn(self.bowl, self.tracks[1]), run_time=0.8)
            self.play(self.bowl.fly(turn=22, tilt=-25, run_time=3.5))

    def take_one_step(self) -> None:
        self.chapter("step")
        self.rule = PairRule(RULE, self.run, self.label)
        self.views = self.line, *self.tracks, self.rule, self.tally
        sweep, glow = self.plot.light_every_example()
        with self.beat("batch", self.run):
            self.play(Write(self.rule.symbols))
            self.play(sweep, run_time=2.5)
            self.play(FadeIn(self.rule.numbers, shift=0.3 * UP))
            self.play(Light(self.rule.slopes, ink="slope"), FadeOut(glow))
        with self.beat("one_step", self.run, facts.step_cases(self.run)):
            self.play(Aim(self.run, *self.views))
            self.play(Move(self.run, *self.views, run_time=2.5))

    def descend(self) -> None:
        self.chapter("descent")
        arrival = max(self.run.verdict.arrival or int(0.8 * self.run.moves), 1)
        with self.beat("repeat", self.run):
            self.play(Replay(self.run, *self.views, first=1, last=arrival, careful=3, seconds=11))
        with self.beat("outcome", self.run, poster=True):
            self.play(Replay(self.run, *self.views, first=arrival, careful=0, seconds=2.5))
            self.play(*(Ping(track.ball) for track in self.tracks), Light(self.tally.cost, ink="cost"))

    def predict(self) -> None:
        self.chapter("prediction")
        arrived = "arrived" if self.run.verdict.arrival is not None else "short"
        equation = Label.within(RESULT, line_of(self.run), 46, "w", style="number")
        with self.beat("line", self.run, arrived):
            self.play(FadeOut(self.contours, self.tracks[0]), run_time=0.6)
            self.play(*self.move_data_to(WIDE_DATA), self.bowl.fly(box=SMALL_BOWL, run_time=1.2))
            self.play(FadeIn(equation), Light(equation, ink="w", run_time=2.5))
        prediction = Prediction(self.plot, self.run)
        houses = "_houses" if regression_of(self.run).data.builtin else ""
        cases = [arrived + houses, arrived] if prediction.is_visible else ["off_chart"]
        with self.beat("prediction", self.run, cases, **prediction.values):
            self.play(
                prediction.draw() if prediction.is_visible else Light(equation, ink="trouble"), run_time=3
            )
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(self.rule, run_time=3))

    def move_data_to(self, box: Box) -> list[Animation]:
        """Points and line glide to their new panel, while its axes replace the old."""
        old_plot, old_line = self.plot, self.line
        self.plot = Scatter(box, self.run, self.label)
        self.line = FittedLine(self.plot, self.run, old_line.moment)
        return [
            Swap(old_plot.frame, self.plot.frame, run_time=1.2),
            ReplacementTransform(old_plot.dots, self.plot.dots, run_time=1.2),
            ReplacementTransform(old_line, self.line, run_time=1.2),
        ]
