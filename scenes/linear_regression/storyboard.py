from manim import DOWN, UP, FadeIn, FadeOut, ShowPassingFlash, VGroup, Write

from gdclips.narration import facts, findings
from gdclips.narration.numbers import figure
from gdclips.stage.charts import Equation, FittedLine, KeepInView, Prediction, Scatter, data_notes, regression_of
from gdclips.stage.effects import Light, Ping
from gdclips.stage.formulas import PairRule, Tally
from gdclips.stage.layout import BODY, RULE_BELOW, TALLY_BELOW, VIEWS
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay, View
from gdclips.stage.surfaces import ContourMap, Region, Surface, Track
from gdclips.stage.text import Label, Math

FULL_DATA, ASIDE = BODY.columns(1.75, 1)
MODEL, CHOSEN, DEFINITION, VALUE = ASIDE.inset(top=0.4, bottom=0.4).rows(1, 0.6, 2, 1)
DATA, MAP, BOWL = VIEWS.columns(1, 0.95, 1.15, gap=0.2)
WIDE_DATA, BESIDE = VIEWS.columns(1.5, 1)
RESULT, SMALL_BOWL = BESIDE.rows(0.6, 3.4, gap=0.3)


class LinearRegression(Lecture):
    def construct(self) -> None:
        (self.run,) = self.runs
        self.contours = ContourMap(MAP, Region.of_bowl(self.runs, zoom=True), regression_of(self.run).standardised)
        self.bowl = Surface(BOWL, Region.of_bowl(self.runs), self.runs)
        self.on_map, self.on_bowl = Track(self.contours, self.run), Track(self.bowl, self.run)
        self.rule, self.tally = PairRule(RULE_BELOW, self.run, self.label), Tally(TALLY_BELOW, self.run, self.label)

        self.map_the_cost(self.meet_the_data())
        self.descend(KeepInView(self.plot), self.line, self.on_map, self.on_bowl, self.rule, self.tally)
        self.predict()

    def meet_the_data(self) -> VGroup:
        self.chapter("question")
        run, cost = self.run, regression_of(self.run)
        self.plot = Scatter(FULL_DATA, run, self.label)
        self.line = FittedLine(self.plot, run)
        model = Math("f(x) = [w: w] x + [b: b]", MODEL.at(0.5, 0.5), 62)
        definition = Math("[cost: J] = 1/(2m) sum [trouble: (f(x) - y)]^2", DEFINITION.at(0.5, 0.5), 48)
        value = Label.within(VALUE, f"J = {figure(run.costs[0], facts.cost_digits(run))}", 54, "cost", style="number")
        start = "w = {start_w},  b = {start_b}".format(**facts.values(run))
        chosen = Label.within(CHOSEN, start, 44, style="number")
        self.plot.look(self.plot.fitted(BODY.inset(2.3, 2.3), self.plot.home))
        with self.beat("question", run, "houses" if cost.data.builtin else ""):
            self.play(self.plot.draw(), FadeIn(data_notes(run, self.label)), run_time=3)
            self.play(self.plot.move(FULL_DATA, self.plot.window_with(run.points[0]), 0.8))
            self.play(Write(model))
        with self.beat("first_line", run, "standardised" if cost.standardised else ""):
            self.play(Light(model.term("w"), ink="w"), Light(model.term("b"), ink="b"))
            self.play(FadeIn(chosen, shift=0.3 * DOWN))
            self.play(self.line.draw(), run_time=1.5)
        with self.beat("errors", run):
            self.play(FadeIn(self.line.errors), run_time=2)
            self.play(Write(definition), run_time=2)
            self.play(FadeIn(value, shift=0.4 * DOWN))
        return VGroup(model, chosen, definition, value)

    def map_the_cost(self, aside: VGroup) -> None:
        self.chapter("cost")
        with self.beat("map", self.run):
            self.play(FadeOut(aside, run_time=0.5), self.plot.move(DATA), run_time=0.7)
            self.play(FadeIn(self.contours, self.on_map, self.tally), run_time=0.5)
            self.play(Ping(self.on_map.ball), run_time=2)
            self.play(
                ShowPassingFlash(self.contours.rings[7].copy().set_stroke(width=7, opacity=1), time_width=0.6),
                run_time=2,
            )
            self.play(Ping(self.contours.cross, ink="text"))
        with self.beat("bowl", self.run):
            self.bowl.look_from(turn=-20, tilt=35)
            self.play(FadeIn(self.bowl, self.on_bowl), run_time=0.8)
            self.play(self.bowl.fly(turn=20, tilt=-35, run_time=3.5))

    def descend(self, *views: View) -> None:
        self.chapter("step")
        run = self.run
        sweep, glow = self.plot.light_every_example()
        with self.beat("batch", run):
            self.play(Write(self.rule.symbols))
            self.play(sweep, run_time=2.5)
            self.play(FadeIn(self.rule.numbers, shift=0.3 * UP))
            self.play(Light(self.rule.slopes, ink="slope"), FadeOut(glow))
        with self.beat("one_step", run, findings.step_cases(run)):
            self.play(Aim(run, *views))
            self.play(Move(run, *views, run_time=2.5))

        self.chapter("descent")
        arrival = max(run.verdict.arrival or run.moves, 1)
        with self.beat("repeat", run):
            self.play(Replay(run, *views, first=1, last=arrival, careful=2, seconds=9))
        with self.beat("outcome", run, poster=True):
            self.play(Light(self.tally.counter), Ping(self.on_map.ball, self.on_bowl.ball), run_time=2)
            self.play(Light(self.rule.slopes, ink="slope", run_time=2))
            self.play(Replay(run, *views, first=arrival, careful=0, seconds=2))

    def predict(self) -> None:
        self.chapter("prediction")
        arrived = "arrived" if findings.ends_on_best_line(self.run) else "short"
        equation = Equation(RESULT, self.run)
        with self.beat("line", self.run, [f"{arrived}_scaled"] * regression_of(self.run).standardised + [arrived]):
            self.play(FadeOut(self.contours, self.on_map, self.rule.numbers, self.line.ghosts), run_time=0.6)
            self.line.remove(self.line.ghosts)
            self.play(self.plot.move(WIDE_DATA), self.bowl.fly(box=SMALL_BOWL, run_time=1.2))
            self.play(FadeIn(equation), Light(equation, ink="w", run_time=2.5))
        prediction = Prediction(self.plot, self.run)
        houses = [f"{arrived}_houses"] if regression_of(self.run).data.builtin else []
        cases = [*houses, arrived] if prediction.is_visible else ["off_chart"]
        with self.beat("prediction", self.run, cases, **prediction.values):
            self.play(prediction.draw() if prediction.is_visible else Light(equation, ink="trouble"), run_time=3)
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(FadeOut(prediction), run_time=0.3)
            self.play(
                Replay(
                    self.run, KeepInView(self.plot), self.line, equation, self.on_bowl, self.tally, careful=0, seconds=4
                )
            )
