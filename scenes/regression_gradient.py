"""The squared-error cost, its two partial derivatives line by line, and its single minimum."""

from dataclasses import dataclass

from manim import DOWN, Create, FadeIn, FadeOut, ReplacementTransform, VGroup, Write

from gdclips.inputs import params
from gdclips.stage.contours import ContourMap
from gdclips.stage.effects import Light, Ping, Swap, bounds, everything_but
from gdclips.stage.layout import BODY, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.numbers import figure
from gdclips.stage.region import Region
from gdclips.stage.replay import Replay
from gdclips.stage.rule import PairRule, Tally
from gdclips.stage.scatter import FittedLine, Scatter, data_notes, regression_of
from gdclips.stage.shapes import Shape
from gdclips.stage.surface import Surface
from gdclips.stage.text import Label, Math
from gdclips.stage.track import Track
from gdmath import fit, scenarios, synthetic_houses


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: tuple[params.Point, ...] = params.start(
        "W,B", "A start. By default, three round the bowl.", most=4
    )
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    def runs(self) -> scenarios.Runs:
        data = self.dataset(synthetic_houses)
        if self.start:
            return fit(data, self.alpha, self.start, self.steps, self.scale)
        return scenarios.around_the_bowl(data, self.alpha, self.steps, self.scale)


DATA, BOARD = BODY.columns(1, 1.15)
MODEL, COST, *LINES = BOARD.rows(0.55, 1.25, 1.25, 1.25, 1.25, gap=0)
VIEWS, SUMS = BODY.rows(4.3, 1.2, gap=0.15)
RULE, TALLY = SUMS.columns(3.5, 1, gap=0.3)

SUM = "sum_(i=1)^m"
ERROR = "{{trouble: (f(x_i) - y_i)}}"
BY_W, BY_B = (f"{{{{slope: (partial J)/(partial {name})}}}}" for name in "wb")


class RegressionGradient(Lecture):
    def construct(self) -> None:
        self.region = Region.of_bowl(self.runs)
        self.build_the_cost()
        by_w = self.differentiate("w", BY_W, "x_i", LINES[0], LINES[1])
        by_b = self.differentiate("b", BY_B, "1", LINES[1], LINES[2])
        self.put_numbers_in(by_w, by_b)
        self.descend_the_bowl()

    def line(self, source: str, box: Box) -> Math:
        return Math(source, box.at(0, 0.5), 42, align="left", room=box.width)

    def build_the_cost(self) -> None:
        self.chapter("cost")
        run = self.runs[0]
        self.plot = Scatter(DATA, run, self.label)
        fitted = FittedLine(self.plot, run)
        self.model = self.line("f(x) = {{w: w}} x + {{b: b}}", MODEL)
        self.cost = self.line(
            f"{{{{cost: J}}}} = {{{{text.mean: 1/(2m) {SUM}}}}} {ERROR}^{{{{text.square: 2}}}}", COST
        )
        self.notes = data_notes(run, self.label)
        widen, squares = fitted.squares()
        with self.beat("question"):
            self.play(self.plot.draw(), FadeIn(self.notes))
            self.play(fitted.draw(), Write(self.model))
        with self.beat("errors"):
            self.play(FadeIn(fitted.errors))
            self.play(FadeIn(self.cost.term("trouble")), Light(self.cost.term("trouble"), ink="trouble"))
        with self.beat("squares", run):
            self.play(widen, FadeIn(self.cost.term("text.square")))
            self.play(FadeIn(*(part for part in self.cost if part not in self.get_mobject_family_members())))
            self.add(self.cost)
            self.play(Light(self.cost.term("text.mean"), run_time=2.5))
        self.squares = squares

    def differentiate(self, name: str, derivative: str, inner: str, first: Box, second: Box) -> Math:
        self.chapter(f"by_{name}")
        half = f"1/({{{{text.two: 2}}}} m) {SUM}"
        chain = self.line(
            f"{derivative} = {half} {{{{text.two: 2}}}} {ERROR} dot {{{{{name}.inner: {inner}}}}}", first
        )
        result = f"{derivative} = 1/m {SUM} {ERROR}" + (
            f" thin {{{{w.inner: {inner}}}}}" if name == "w" else ""
        )
        tidy, twos = self.line(result, second), chain.term("text.two")
        strokes = Shape("alpha", 4).lines(
            [(box.at(0, 0), box.at(1, 1)) for box in (bounds(two, margin=0.05) for two in twos)]
        )
        with self.beat(f"chain_{name}"):
            self.play(FadeIn(chain, shift=0.6 * DOWN), *([FadeOut(self.squares)] if name == "w" else []))
            self.play(Light(self.cost.term("text.square")), Light(twos[-1]))
            self.play(
                Light(self.model.term(name), ink=name),
                Light(chain.term(f"{name}.inner"), ink=name, run_time=2.5),
            )
        with self.beat(f"cancel_{name}"):
            self.play(Create(strokes))
            self.play(FadeIn(tidy, shift=0.6 * DOWN))
            self.play(Light(tidy, ink="slope"))
            self.play(FadeOut(chain, strokes), run_time=0.4)
            self.play(ReplacementTransform(tidy, kept := self.line(result, first)), run_time=0.6)
        return kept

    def put_numbers_in(self, *results: Math) -> None:
        run = self.runs[0]
        sweep, glow = self.plot.light_every_example()
        values = VGroup(
            *(
                Label.within(box, f"∂J/∂{name} = {figure(slope)}", 40, "slope", "left", "number")
                for name, slope, box in zip(
                    "wb", run.gradients[0], LINES[2].columns(1, 1, gap=0.2), strict=True
                )
            )
        )
        with self.beat("numbers", run, "standardised" if regression_of(run).standardised else ""):
            self.play(sweep, Light(*results, ink="slope", run_time=2.5))
            self.play(FadeIn(values, shift=0.3 * DOWN), FadeOut(glow))

    def descend_the_bowl(self) -> None:
        self.chapter("convex")
        left, right = VIEWS.columns(1.25, 1)
        bowl, contours = Surface(left, self.region, self.runs), ContourMap(right, self.region)
        tracks = [(Track(bowl, run), Track(contours, run)) for run in self.runs]
        rule, tally = PairRule(RULE, self.runs[0], self.label), Tally(TALLY, self.runs[0], self.label)
        with self.beat("bowl"):
            self.play(FadeOut(*everything_but(self, self.title, self.notes)), run_time=0.5)
            bowl.look_from(turn=-25, tilt=-8)
            self.play(FadeIn(bowl), run_time=0.7)
            self.play(bowl.fly(turn=25, tilt=8, run_time=4), contours.draw())
        with self.beat(
            "starts", self.runs[0], "alone" if len(self.runs) == 1 else "", starts=str(len(self.runs))
        ):
            self.play(
                FadeIn(*sum(tracks, ()), rule, tally),
                Ping(*(track.ball for pair in tracks for track in pair)),
            )
            self.play(Light(rule), Ping(*(track.ball for track in tracks[0])))
        arrived = all(run.verdict.arrival is not None for run in self.runs)
        last = max(run.moves for run in self.runs)
        views = [(*pair, rule, tally) if pair is tracks[0] else pair for pair in tracks]
        with self.beat(
            "arrive", self.runs[0], ["together" if len(self.runs) > 1 else "alone"] * arrived, poster=True
        ):
            self.play(
                *(
                    Replay(run, *each, last=last, seconds=9)
                    for run, each in zip(self.runs, views, strict=True)
                )
            )
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Ping(contours.cross, ink="text"), bowl.fly(turn=12, tilt=6, run_time=3.5))
