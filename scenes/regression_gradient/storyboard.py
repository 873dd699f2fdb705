from manim import DOWN, Create, FadeIn, FadeOut, ReplacementTransform, VGroup, Write

from gdclips.narration import findings
from gdclips.narration.numbers import figure
from gdclips.stage.charts import FittedLine, Scatter, data_notes, regression_of
from gdclips.stage.effects import Light, Ping, Swap, bounds, everything_but
from gdclips.stage.formulas import PairRule, Tally
from gdclips.stage.layout import BODY, RULE_BELOW, TALLY_BELOW, VIEWS, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Replay, View
from gdclips.stage.shapes import Shape
from gdclips.stage.surfaces import ContourMap, Region, Surface, Track
from gdclips.stage.text import Label, Math
from gdclips.stage.theme import colour

DATA, BOARD = BODY.columns(1, 1.15)
MODEL, COST, *LINES = BOARD.rows(0.55, 1.25, 1.25, 1.25, 1.25, gap=0)
SMALL_DATA, BOWL, MAP = VIEWS.columns(0.9, 1.25, 0.95, gap=0.2)

SUM, ERROR = "sum_(i=1)^m", "[trouble: (f(x^((i))) - y^((i)))]"
INNER = {"w": "x^((i))", "b": "1"}
"""What the chain rule brings out, for each parameter."""


def on_board(source: str, box: Box) -> Math:
    return Math(source, box.at(0, 0.5), 45, align="left", room=box.width)


class RegressionGradient(Lecture):
    def construct(self) -> None:
        self.region = Region.of_bowl(self.runs)
        self.plot, self.notes = Scatter(DATA, self.runs[0], self.label), data_notes(self.runs[0], self.label)
        self.model = on_board("f(x) = [w: w] x + [b: b]", MODEL)
        self.cost = on_board(f"[cost: J] [text.equals: =] [text.mean: 1/(2m) {SUM}] {ERROR}^[text.square: 2]", COST)
        self.expanded = on_board(f"[cost: J] = 1/(2m) {SUM} ([w: w] x^((i)) + [b: b] - y^((i)))^[text.square: 2]", COST)

        self.build_the_cost()
        self.put_numbers_in(self.differentiate("w", *LINES[:2]), self.differentiate("b", *LINES[1:]))
        self.descend_the_bowl()

    def build_the_cost(self) -> None:
        self.chapter("cost")
        line = FittedLine(self.plot, self.runs[0])
        widen, squares = line.squares()
        with self.beat("question"):
            self.play(self.plot.draw(), FadeIn(self.notes))
            self.play(line.draw(), Write(self.model))
        with self.beat("errors"):
            self.play(FadeIn(line.errors))
            self.play(FadeIn(self.cost.term("trouble")), Light(self.cost.term("trouble"), ink="trouble"))
        with self.beat("squares", self.runs[0]):
            self.play(widen, FadeIn(self.cost.term("text.square")))
            self.play(FadeIn(self.cost.term("text.mean")), Light(self.cost.term("text.mean"), run_time=2.5))
            self.play(FadeIn(self.cost.term("cost", "text.equals")))
            self.add(self.cost)
        with self.beat("expand"):
            self.play(Light(self.model), FadeOut(squares))
            self.play(Swap(self.cost, self.expanded, run_time=1.2))
            self.play(Light(self.expanded.term("w"), ink="w"), Light(self.expanded.term("b"), ink="b"))

    def differentiate(self, name: str, *rows: Box) -> Math:
        self.chapter(f"by_{name}")
        left = f"[slope: (partial J)/(partial {name})] ="
        chain = on_board(
            f"{left} 1/([text.two: 2] m) {SUM} [text.two: 2] {ERROR} dot [text.inner: {INNER[name]}]", rows[0]
        )
        tidy, kept = (on_board(f"{left} 1/m {SUM} {ERROR} thin {INNER[name].strip('1')}", row) for row in rows[::-1])
        twos = [bounds(two, margin=0.05) for two in chain.term("text.two")]
        strokes = Shape("alpha", 4).lines([(two.at(0, 0), two.at(1, 1)) for two in twos])
        with self.beat(f"chain_{name}"):
            two, inner = chain.term("text.two")[-1], chain.term("text.inner")
            self.play(FadeIn(*(part for part in chain if part is not two and part not in inner), shift=0.6 * DOWN))
            self.play(FadeIn(two, target_position=self.expanded.term("text.square")), run_time=1.5)
            self.play(Light(self.expanded.term(name), ink=name))
            self.play(FadeIn(inner, target_position=self.expanded.term(name)), run_time=1.5)
            self.add(chain)
        with self.beat(f"cancel_{name}"):
            self.play(Create(strokes))
            self.play(FadeIn(tidy, shift=0.6 * DOWN))
            self.play(Light(tidy, ink="slope"))
            self.play(FadeOut(chain, strokes), run_time=0.4)
            self.play(ReplacementTransform(tidy, kept), run_time=0.6)
        return kept

    def put_numbers_in(self, *results: Math) -> None:
        run, values = self.runs[0], VGroup()
        for name, slope, box in zip("wb", run.gradients[0], LINES[2].columns(1, 1, gap=0.2), strict=True):
            values.add(Label.within(box, f"∂J/∂{name} = {figure(slope)}", 42, "slope", "left", "number"))
        sweep, glow = self.plot.light_every_example()
        with self.beat("numbers", run, "standardised" if regression_of(run).standardised else ""):
            self.play(sweep, Light(*results, ink="slope", run_time=2.5))
            self.play(FadeIn(values, shift=0.3 * DOWN), FadeOut(glow))
            self.play(Light(values, ink="slope", run_time=2.5))

    def descend_the_bowl(self) -> None:
        self.chapter("convex")
        first, alone = self.runs[0], "alone" if len(self.runs) == 1 else ""
        bowl, contours = (
            Surface(BOWL, self.region, self.runs),
            ContourMap(MAP, Region.of_bowl(self.runs, zoom=True), regression_of(first).standardised),
        )
        tracks = [[Track(ground, run, second=run is not first) for ground in (bowl, contours)] for run in self.runs]
        plot = Scatter(SMALL_DATA, first, self.label)
        lines = [FittedLine(plot, run, bare=True) for run in self.runs]
        for other in lines[1:]:
            other.line.set_stroke(colour("text"), 2.5).set_z_index(0.5)
        numbers = PairRule(RULE_BELOW, first, self.label), Tally(TALLY_BELOW, first, self.label)
        with self.beat("bowl"):
            self.play(FadeOut(*everything_but(self, self.title, self.notes, self.plot)), run_time=0.4)
            self.play(self.plot.glide_to(plot), run_time=0.8)
            bowl.look_from(turn=-25, tilt=-8)
            self.play(FadeIn(bowl), run_time=0.7)
            self.play(bowl.fly(turn=25, tilt=8, run_time=4), contours.draw())
        with self.beat("starts", first, alone, starts=str(len(self.runs))):
            self.play(*(FadeIn(*pair) for pair in tracks), FadeIn(*numbers, *lines))
            self.play(Light(numbers[0]), Ping(*(track.ball for track in tracks[0])))

        last = max(min(run.moves, 2 * (run.verdict.arrival or run.moves)) for run in self.runs)
        views: list[list[View]] = [[*pair, line] for pair, line in zip(tracks, lines, strict=True)]
        views[0] += numbers
        ending = (alone or "together") if all(map(findings.ends_on_best_line, self.runs)) else ""
        with self.beat("arrive", first, ending, poster=True):
            self.play(*(Replay(run, *each, last=last, seconds=9) for run, each in zip(self.runs, views, strict=True)))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Ping(contours.cross, ink="text"), bowl.fly(turn=-10, tilt=6, run_time=3.5))
