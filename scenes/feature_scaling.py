"""Raw features make a canyon where no α works; standardised, the bowl is round."""

from dataclasses import dataclass

import numpy as np
from manim import DOWN, FadeIn, FadeOut, Mobject, VGroup, Write

from gdclips.inputs import params
from gdclips.stage.charts import CostChart, FittedLine, Scatter, cost_span, data_notes, regression_of
from gdclips.stage.effects import Light, everything_but
from gdclips.stage.formulas import PairRule, Table, Tally
from gdclips.stage.layout import BODY, RULE_BELOW, TALLY_BELOW, VIEWS, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.numbers import brief
from gdclips.stage.replay import Replay, Together, View
from gdclips.stage.shapes import Shape
from gdclips.stage.surfaces import ContourMap, Region, Track
from gdclips.stage.text import Label, Math
from gdmath import Trajectory, comparisons, scenarios
from gdmath.data import houses_in_square_feet


@dataclass(frozen=True)
class Params(params.TableParameters):
    alpha: tuple[float, ...] = params.alpha(
        "A learning rate for the raw columns. By default, one each side of the limit.", most=2
    )
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish or 10,000.")

    def runs(self) -> scenarios.Runs:
        return comparisons.raw_and_scaled(self.dataset(houses_in_square_feet), self.alpha, self.steps)


HEADINGS, PICTURES = VIEWS.rows(0.45, 3.8, gap=0.05)
RAW, SCALED = zip(HEADINGS.columns(1, 1, gap=0.6), PICTURES.columns(1, 1, gap=0.6), strict=True)
FIT, WEIGHTS = BODY.columns(1, 1, gap=0.5)
MOST_WEIGHTS = 6


class FeatureScaling(Lecture):
    def construct(self) -> None:
        *self.raw, self.scaled = self.runs
        self.data = regression_of(self.scaled).data
        self.has_map = self.data.x.shape[1] == 1
        self.notes = data_notes(self.raw[0], self.label)
        self.rule, self.numbers = PairRule(RULE_BELOW, self.scaled, self.label), VGroup()

        self.standardise(self.struggle())
        self.compare_the_lines()

    def struggle(self) -> Mobject:
        self.chapter("raw")
        heading = Label.within(RAW[0], self.label("raw"), 36)
        ground = ContourMap(RAW[1], Region.of_bowl(self.raw[-1:], zoom=True), equal=False) if self.has_map else None
        aside = Scatter(SCALED[1], self.raw[0], self.label) if self.has_map else self.ranges(VIEWS.columns(1, 1)[1])
        home = aside.get_center()
        with self.beat("question", self.scaled, "houses" if self.data.builtin else ""):
            self.play(FadeIn(aside.scale(1.45).center(), self.notes), run_time=1.5)
            self.play(Light(aside.ticks[1:] if isinstance(aside, Scatter) else aside, run_time=3))
            self.play(aside.animate.scale(1 / 1.45).move_to(home))
        with self.beat(
            "canyon", when=self.shape_of(self.raw[0]), ratio=brief(regression_of(self.raw[0]).elongation, 2)
        ):
            self.play(FadeIn(heading), Write(self.rule.symbols), *([ground.draw()] if ground else []))
            self.play(
                *(Light(each, run_time=3) for each in (ground.ticks[1:], ground.y_ticks)) if ground else [Light(aside)]
            )
        shown: Mobject = VGroup()
        on_data = VGroup()
        for run in self.raw:
            picture: View = self.chart(RAW[1], run)
            if ground and isinstance(aside, Scatter):
                picture = Together(Track(ground, run), on_data := FittedLine(aside, run, bare=True))
            with self.beat("choose", run, "again" if run is not self.raw[0] else "", each=True):
                views = self.bring_on(run, picture, shown)
            with self.beat("outcome", run, each=True):
                self.play(Replay(run, *views, seconds=6))
                self.play(Light(self.numbers[0][-1], ink="b"))
            shown = picture
        return VGroup(aside, on_data)

    def standardise(self, aside: Mobject) -> None:
        self.chapter("scaled")
        run = self.scaled
        recipe = Math("x <- (x - mu) / sigma", SCALED[1].at(0.5, 0.62), 84)
        key = Label.within(SCALED[1].rows(3, 1)[1], self.label("key"), 34, "muted")
        ground = ContourMap(SCALED[1], Region.of_bowl([run], zoom=True)) if self.has_map else None
        with self.beat("standardise"):
            self.play(FadeOut(aside), FadeIn(Label.within(SCALED[0], self.label("scaled"), 36)), run_time=0.6)
            self.play(Write(recipe), FadeIn(key, shift=0.2 * DOWN), run_time=2)
            self.play(Light(recipe, run_time=2.5))
        with self.beat("round", run, "one" if self.has_map else "", ratio=brief(regression_of(run).elongation, 2)):
            self.play(FadeOut(recipe, key), run_time=0.5)
            if ground:
                self.play(ground.draw())
            views = self.bring_on(run, Track(ground, run) if ground else self.chart(SCALED[1], run), VGroup())
        with self.beat("arrive", run, ["straight"] * (self.has_map and run.has_arrived), poster=True):
            self.play(Replay(run, *views, seconds=6))

    def compare_the_lines(self) -> None:
        self.chapter("same_line")
        raw, cost = self.raw[-1], regression_of(self.scaled)
        with np.errstate(all="ignore"):
            weights = raw.points[-1], cost.in_data_units(self.scaled.points[-1]), regression_of(raw).only_minimum()
        shown = [*range(min(len(cost.names) - 1, MOST_WEIGHTS)), -1]
        rows = [[cost.names[index], *(brief(each[index], 4) for each in weights)] for index in shown]
        headings = [self.label("column", when=name) for name in ("raw", "scaled", "best")]
        table = Table(WEIGHTS if self.has_map else BODY.inset(2, 2), headings, rows, ("muted", "w", "text"))
        with self.beat("same_line", when="arrived" if self.scaled.has_arrived else ""):
            self.play(FadeOut(*everything_but(self, self.title, self.notes)), run_time=0.5)
            self.play(FadeIn(table, shift=0.3 * DOWN))
            if self.has_map:
                plot = Scatter(FIT, raw, self.label)
                lines = [
                    Shape(ink, 4).lines(plot.segment_of(point))
                    for point, ink in zip(weights, ("muted", "w"), strict=False)
                ]
                self.play(FadeIn(plot, *lines))
            self.play(Light(*table.columns[1:], ink="w", run_time=3))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(*table.columns[1:], run_time=3))

    def bring_on(self, run: Trajectory, picture: View, old: Mobject) -> tuple[View, ...]:
        rule, tally = PairRule(RULE_BELOW, run, self.label), Tally(TALLY_BELOW, run, self.label)
        numbers = rule.numbers
        self.play(FadeOut(old, self.numbers), run_time=0.4)
        self.play(FadeIn(picture, numbers, tally), run_time=0.7)
        self.play(Light(*(row.terms.alpha for row in rule.rows), ink="alpha"))
        self.numbers = VGroup(numbers, tally)
        return picture, numbers, tally

    def chart(self, box: Box, run: Trajectory) -> CostChart:
        return CostChart(box, run, self.label("step"), (0, run.moves), cost_span([run]))

    def ranges(self, box: Box) -> Table:
        columns = zip(self.scaled.objective.names, self.data.x.T[:MOST_WEIGHTS], strict=False)
        rows = [[name.replace("w", "x"), brief(column.min()), brief(column.max())] for name, column in columns]
        return Table(box, [self.label("column", when=name) for name in ("least", "most")], rows, ("text", "text"))

    def shape_of(self, run: Trajectory) -> str:
        return "mild" if regression_of(run).elongation < 10 else "canyon" if self.has_map else "canyon_unseen"
