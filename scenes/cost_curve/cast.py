"""What appears in the film, and the moves that take several figures at once."""

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    Figure,
    Keys,
    Layout,
    Note,
    Value,
    Viewport,
    in_turn,
    size_to_fit,
    together,
)
from gdmath import Trajectory

from . import charts, listings
from .charts import Chart, Curve
from .inside import Inside
from .shots import Shots
from .study import Study
from .valley import ValleyMap


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_merged: bool = False) -> None:
        """Each of the three runs has a chart of its own. Where those are merged, only the last has its axes."""
        self.study, self.say = study, say
        self.shots = shots = Shots(study, layout)
        self.charts = [Chart(shots.wide if is_merged else view, say) for view in shots.apart]
        self.chart = self.charts[-1]
        for chart in self.charts[1:] * (not is_merged):
            chart.costs = Value(0.0)

        self.climber = self._curve(study.climber, "run3", self.charts[0])
        self.crawler = Curve(self.charts[1], study.crawler, study.early, "run2", name_lift=0.62)
        self.healthy = self._curve(study.healthy, "cost", self.chart)
        self.trio = self.climber, self.crawler, self.healthy
        self.bugs = [self._curve(run, "trouble", self.chart) for run in study.bugs]
        self.fixed = Curve(self.chart, study.fixed, study.early, "cost", name_lift=-0.38)
        self.own = self.healthy if study.sequel else Curve(self.chart, study.run, study.run.steps, "cost")

        self.title = Note(title, shots.band.at(0.5, 0.45), HEADING)
        self.queries = [Note("?", view.box.at(0.5, 1.07), HEADING) for view in shots.apart]
        self.rule, self.bug = listings.update_rule(shots.band), listings.BuggyUpdate(shots.band)
        self.loop, self.rows = listings.Loop(shots.right), listings.Rows(shots.right, study, self.own, say)

        self.drop = charts.first_drop(self.chart, study.run, min(study.early, study.run.steps), say("drop_name"))
        self.tail_named = Value(1.0)
        self.bracket = charts.bracket(self.chart, study.late, study.run, say("tail_name"), self.tail_named)
        self.tail_chart = Chart(shots.tail_in_place, say)
        self.tail = Curve(self.tail_chart, study.run, study.run.steps, "cost")
        self.built = Value(0.0)
        self.stairs = charts.staircase(self.chart, study.run, study.printed_steps[1:], study.factor or 1, self.built)
        self.log_name = Note(say("log_scale"), shots.tall.box.at(1, 0.97), LARGE, side=(-1, 0))
        tied = *self.trio, self.bugs[-1], self.fixed
        self.inside = Inside(study, shots, say, self.healthy, tied) if study.has_a_bowl else None
        self.valley = ValleyMap(study, study.creep, shots.map, self.chart, say) if study.creep else None

    def _curve(self, run: Trajectory, ink: str, chart: Chart) -> Curve:
        return Curve(chart, run, self.study.last_on_the_chart(run), ink)

    def draw_the_three(self) -> Keys:
        return in_turn(*(curve.play(SLOW) for curve in self.trio))

    def read_along(self) -> Keys:
        return together(*(curve.cursor.to(1, LONG) for curve in self.trio))

    def _words_off(self) -> Keys:
        return together(*(chart.marks.to(0, BRISK) for chart in self.charts))

    def _go_to(self, views: list[Viewport]) -> Keys:
        return together(*(chart.look(view) for chart, view in zip(self.charts, views, strict=True)))

    def set_aside(self) -> Keys:
        return together(self._words_off(), self._go_to(self.shots.aside))

    def merge(self) -> Keys:
        """The curves become ghosts, to be drawn again one by one."""
        moved = together(self._words_off(), self._go_to([self.shots.shared] * 3))
        faded = (together(curve.ghost.to(1), curve.present.to(0)) for curve in self.trio)
        merged = (chart.leave() for chart in self.charts[:2])
        words = self.chart.marks.to(1, QUICK), self.chart.costs.jump(1)
        return in_turn(moved, together(*faded, *merged, *words), together(*(each.clock.jump(0) for each in self.trio)))

    def split(self) -> Keys:
        """From the shared chart, with the three curves drawn."""
        ready = (together(each.clock.jump(each.last), each.named.jump(0), each.present.jump(1)) for each in self.trio)
        parting = together(self._words_off(), self._go_to(self.shots.apart))
        words = self.chart.costs.jump(0), *(chart.marks.to(1, QUICK) for chart in self.charts)
        return in_turn(together(*ready, parting), together(*words))

    def turn_to(self, curve: Curve) -> Keys:
        """With its ball, if there is a bowl."""
        return together(curve.appear(), curve.present.to(1, QUICK), self.inside.show(curve) if self.inside else Keys())

    def leap(self) -> Keys:
        return self.climber.step_to(min(3, self.climber.last - 1), LONG)

    def begin_the_loop(self) -> Keys:
        healthy = self.healthy
        again = together(healthy.go_back(self.study.healthy.points[0]), healthy.named.to(0, BRISK))
        return together(again, self.chart.look(self.shots.first_steps), healthy.dotted.to(1).after(QUICK))

    def go_round_the_loop(self, first: int, last: int) -> Keys:
        passes = []
        for step in range(first, last + 1):
            passes += [self.loop.lit.to(lines, BRISK) for lines in (listings.MEASURING, listings.STEPPING)]
            passes.append(self.record(step, BRISK))
        return in_turn(*passes)

    def record(self, step: int, seconds: float = QUICK) -> Keys:
        return together(self.loop.lit.to(listings.RECORDING, BRISK), self.healthy.step_to(step, seconds))

    def draw_back(self, view: Viewport) -> Keys:
        """To make room for the whole of the run that was asked for."""
        moves = self.chart.look(view, SLOW), self.healthy.dotted.to(0, BRISK), self.healthy.ghost.to(0)
        if self.study.sequel:
            return together(*moves, self.own.step_to(max(self.study.late, self.study.early), SLOW))
        return together(*moves, self.healthy.leave(), self.own.appear().after(CALM))

    def run_to_the_end(self) -> Keys:
        return self.own.step_to(self.study.run.steps, LONG)

    def light_the_columns(self, first: int, last: int) -> Keys:
        rows = self.rows
        return in_turn(rows.glow.to(0, BRISK), rows.lit.jump((first, last)), rows.glow.to(1, QUICK))

    def point_along(self, curve: Curve, seconds: float = LONG) -> Keys:
        return in_turn(curve.cursor.jump(0), curve.cursor.to(1, seconds))

    def magnify_the_tail(self) -> Keys:
        chart = self.tail_chart
        ready = together(chart.marks.jump(0), self.tail.clock.jump(self.tail.last), self.tail_named.to(0, BRISK))
        lifted = together(chart.appear(BRISK), self.tail.appear(0), chart.look(self.shots.tail, SLOW))
        return in_turn(ready, lifted, chart.marks.to(1, QUICK))

    def advice(self, curve: Curve, key: str) -> Figure:
        """Over the curve's own chart."""
        x, y = self.shots.apart[self.trio.index(curve)].box.at(0.5, 1)
        text, room = self.say("advice", when=key), self.shots.apart[0].box.width - 0.2
        size = size_to_fit([text], BODY, room)
        return Note(text, (x, y + (0.62 if key == "bug" else 1.2)), size, curve.ink)

    def verdict(self, curve: Curve, key: str) -> Keys:
        """For the short cut."""
        x, y = self.shots.wide.place(curve.last, min(curve.run.costs[curve.last], self.study.ceiling))
        side = (1, -1) if curve is self.climber else (-1, 1.6)
        return Note(self.say("diagnosis", when=key), (x + 0.1, y), LARGE, curve.ink, side).appear()
