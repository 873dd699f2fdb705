import numpy as np
from manim import DOWN, FadeIn, FadeOut, Mobject, ReplacementTransform, VGroup, Write

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage.charts import CostChart, FittedLine, Scatter, cost_span, data_notes, regression_of
from gdclips.stage.effects import Light, everything_but
from gdclips.stage.formulas import PairRule, Table, Tally
from gdclips.stage.layout import BODY, RULE_BELOW, TALLY_BELOW, VIEWS, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Replay, Together, View
from gdclips.stage.shapes import Shape
from gdclips.stage.surfaces import ContourMap, Region, Track
from gdclips.stage.text import Label, Math
from gdmath import Trajectory

HEADINGS, PICTURES = VIEWS.rows(0.45, 3.8, gap=0.05)
RAW_HEADING, SCALED_HEADING = HEADINGS.columns(1, 1, gap=0.6)
RAW, SCALED = PICTURES.columns(1, 1, gap=0.6)
FIT, WEIGHTS = BODY.columns(1, 1, gap=0.5)
MOST_WEIGHTS = 6


class FeatureScaling(Lecture):
    """One feature gets contour maps and its line. Several get cost curves and a table."""

    def construct(self) -> None:
        *self.raw, self.scaled = self.runs
        self.data = regression_of(self.scaled).data
        self.plot = Scatter(SCALED, self.raw[0], self.label) if self.data.x.shape[1] == 1 else None
        self.notes, self.numbers = data_notes(self.raw[0], self.label), VGroup()

        aside = self.plot or self.ranges()
        self.pose_the_question(aside)
        self.standardise(aside, self.struggle(self.find_the_canyon(aside)))
        self.compare_the_lines()

    def pose_the_question(self, aside: VGroup) -> None:
        self.chapter("raw")
        home = aside.get_center()
        with self.beat("question", self.scaled, "houses" if self.data.builtin else ""):
            self.play(FadeIn(aside.scale(1.45).center(), self.notes), run_time=1.5)
            self.play(Light(self.plot.x_ticks if self.plot else aside, run_time=3))
            self.play(aside.animate.scale(1 / 1.45).move_to(home))

    def find_the_canyon(self, aside: VGroup) -> ContourMap | None:
        ratio = regression_of(self.raw[0]).elongation
        ground = ContourMap(RAW, Region.of_bowl(self.raw[-1:], zoom=True), equal=False) if self.plot else None
        with self.beat("canyon", when="mild" if ratio < 10 else "canyon", ratio=brief(ratio, 2)):
            self.play(FadeIn(Label.within(RAW_HEADING, self.label("raw"), 36)), run_time=0.5)
            if ground:
                true_shape = ground.rings_at_equal_scales()
                self.play(FadeIn(ground.axes, ground.x_name, ground.y_name, true_shape))
                self.play(Light(true_shape, ink="cost", run_time=3))
            else:
                self.play(Light(aside, run_time=3))
        if ground:
            with self.beat("stretch"):
                self.play(ReplacementTransform(true_shape, ground.rings), run_time=2.5)
                self.play(FadeIn(ground.fill, ground.ticks, ground.cross), run_time=0.5)
                self.play(Light(ground.x_ticks, ink="w"), Light(ground.y_ticks, ink="b"))
        return ground

    def struggle(self, ground: ContourMap | None) -> Mobject:
        """Returns the last line on the data, if there is one."""
        picture, line = VGroup(), VGroup()
        for run in self.raw:
            old = picture
            if ground and self.plot:
                picture = Together(Track(ground, run), line := FittedLine(self.plot, run, bare=True))
            else:
                picture = self.chart(RAW, run)
            with self.beat("choose", run, "again" if run is not self.raw[0] else "", each=True):
                views = self.bring_on(run, picture, old)
            with self.beat("outcome", run, ["b_is_stuck"] * findings.b_is_stuck(run), each=True):
                self.play(Replay(run, *views, careful=3, seconds=5))
                self.play(
                    Light(views[1].rows[1], ink="b") if findings.b_is_stuck(run) else Light(views[2].cost), run_time=2.5
                )
        return line

    def standardise(self, aside: Mobject, line: Mobject) -> None:
        self.chapter("scaled")
        run, x = self.scaled, self.data.x
        recipe = Math("x <- (x - mu) / sigma", SCALED.at(0.5, 0.62), 84)
        key = self.label("key", when="one" if self.plot else "", mean=brief(x.mean(), 4), spread=brief(x.std(), 4))
        legend = Label.within(SCALED.rows(3, 1)[1], key, 34, "muted")
        with self.beat("standardise"):
            heading = Label.within(SCALED_HEADING, self.label("scaled"), 36)
            self.play(FadeOut(aside, line, self.numbers), FadeIn(heading), run_time=0.6)
            self.play(Write(recipe), FadeIn(legend, shift=0.2 * DOWN), run_time=2)
            self.play(Light(recipe, run_time=2.5))
        self.numbers = VGroup()
        with self.beat("round", run, "one" if self.plot else "", ratio=brief(regression_of(run).elongation, 2)):
            self.play(FadeOut(recipe, legend), run_time=0.4)
            picture: View = self.chart(SCALED, run)
            if self.plot:
                self.play((ground := ContourMap(SCALED, Region.of_bowl([run], zoom=True))).draw())
                picture = Track(ground, run)
            views = self.bring_on(run, picture, VGroup())
        with self.beat("arrive", run, ["straight"] * bool(self.plot and run.verdict.arrival), poster=True):
            self.play(Replay(run, *views, last=run.verdict.arrival or run.moves, careful=1, seconds=3.5))
            self.play(Light(views[2].counter))

    def compare_the_lines(self) -> None:
        self.chapter("same_line")
        raw, cost = self.raw[-1], regression_of(self.scaled)
        with np.errstate(all="ignore"):
            weights = raw.points[-1], cost.in_data_units(self.scaled.points[-1]), regression_of(raw).only_minimum()
        shown = [*range(min(len(cost.names) - 1, MOST_WEIGHTS)), -1]
        rows = [[cost.names[index], *(brief(each[index], 4) for each in weights)] for index in shown]
        headings = [self.label("column", when=name) for name in ("raw", "scaled", "best")]
        table = Table(WEIGHTS if self.plot else BODY.inset(2, 2), headings, rows, ("muted", "w", "text"))
        plot = Scatter(FIT, raw, self.label) if self.plot else VGroup()
        unfinished, finished = Shape("muted", 3), Shape("w", 5)
        if isinstance(plot, Scatter):
            unfinished.lines(plot.segment_of(weights[0]))
            finished.lines(plot.segment_of(weights[1]))

        with self.beat("raw_line", when="arrived" if findings.ends_on_best_line(raw) else ""):
            self.play(FadeOut(*everything_but(self, self.title, self.notes)), run_time=0.4)
            self.play(FadeIn(plot, unfinished, *(part for part in table if part is not table.columns[1])), run_time=0.7)
            self.play(Light(table.columns[0], run_time=2))
        with self.beat("same_line", when="arrived" if findings.ends_on_best_line(self.scaled) else ""):
            self.play(FadeIn(finished, table.columns[1]), FadeOut(unfinished))
            self.play(Light(*table.columns[1:], ink="w", run_time=3))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(table.columns[2], run_time=3))

    def bring_on(self, run: Trajectory, picture: View, old: Mobject) -> tuple[View, PairRule, Tally]:
        rule, tally = PairRule(RULE_BELOW, run, self.label), Tally(TALLY_BELOW, run, self.label)
        self.play(FadeOut(old, self.numbers), run_time=0.3)
        self.play(FadeIn(picture, rule, tally), run_time=0.7)
        self.play(Light(*(row.terms.alpha for row in rule.rows), ink="alpha"))
        self.numbers = VGroup(rule, tally)
        return picture, rule, tally

    def chart(self, box: Box, run: Trajectory) -> CostChart:
        return CostChart(box, run, self.label("step"), (0, run.moves), cost_span([run]))

    def ranges(self) -> Table:
        columns = enumerate(self.data.x.T[:MOST_WEIGHTS], 1)
        rows = [[f"x{number}", brief(column.min()), brief(column.max())] for number, column in columns]
        return Table(SCALED, [self.label("column", when=name) for name in ("least", "most")], rows, ("text", "text"))
