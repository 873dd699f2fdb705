"""What appears in the film, and the moves that take several figures at once."""

from gdclips.narration.numbers import count, figure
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
    SMALL,
    STEADY,
    Figure,
    FittedLine,
    Keys,
    Layout,
    Note,
    Pen,
    Scatter,
    Value,
    Viewport,
    in_turn,
    together,
    width_of,
)
from gdmath import Trajectory

from . import charts, listings
from .bowl import Bowl, TiedBall
from .charts import Chart, Curve
from .shots import LOOPS_SHOWN, Shots
from .study import Study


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
        self.crawler = self._curve(study.crawler, "run2", self.charts[1])
        self.healthy = self._curve(study.healthy, "cost", self.chart)
        self.trio = self.climber, self.crawler, self.healthy
        self.bugs = [self._curve(run, "trouble", self.chart) for run in study.bugs]
        self.fixed = self._curve(study.fixed, "cost", self.chart)
        self.own = self.healthy if study.sequel else Curve(self.chart, study.run, study.run.steps, "cost")

        self.title = Note(title, shots.band.at(0.5, 0.45), HEADING)
        self.queries = [Note("?", view.box.at(0.6, 0.8), HEADING) for view in shots.apart]
        self.rule, self.bug = listings.update_rule(shots.band), listings.BuggyUpdate(shots.band)
        self.loop, self.rows = listings.Loop(shots.right), listings.Rows(shots.right, study, self.own, say)

        self.bracket = charts.bracket(self.chart, study.late, study.run, say("tail_name"))
        self.tail_chart = Chart(shots.tail_in_place, say)
        self.tail = Curve(self.tail_chart, study.run, study.run.steps, "cost")
        self.built = Value(0.0)
        self.stairs = charts.staircase(self.chart, study.run, study.printed_steps[1:], study.factor or 1, self.built)
        self.log_name = Note(say("log_scale"), shots.tall.box.at(1, 0.97), LARGE, side=(-1, 0))
        self.inside = Inside(self) if study.has_a_bowl else None

    def _curve(self, run: Trajectory, ink: str, chart: Chart) -> Curve:
        return Curve(chart, run, self.study.last_on_the_chart(run), ink)

    def draw_the_three(self) -> Keys:
        return in_turn(*(curve.play(SLOW) for curve in self.trio))

    def read_along(self) -> Keys:
        return together(*(curve.cursor.to(1, LONG) for curve in self.trio))

    def _words_off(self) -> Keys:
        return together(*(value.to(0, BRISK) for chart in self.charts for value in (chart.steps, chart.costs)))

    def _go_to(self, views: list[Viewport]) -> Keys:
        return together(*(chart.look(view) for chart, view in zip(self.charts, views, strict=True)))

    def set_aside(self) -> Keys:
        return together(self._words_off(), self._go_to(self.shots.aside))

    def merge(self) -> Keys:
        """The curves become ghosts, to be drawn again one by one."""
        moved = together(self._words_off(), self._go_to([self.shots.shared] * 3))
        faded = (together(curve.ghost.to(1), curve.present.to(0)) for curve in self.trio)
        merged = (chart.leave() for chart in self.charts[:2])
        words = self.chart.steps.to(1, QUICK), self.chart.costs.to(1, QUICK)
        return in_turn(moved, together(*faded, *merged, *words), together(*(each.clock.jump(0) for each in self.trio)))

    def split(self) -> Keys:
        """From the shared chart, with the three curves drawn."""
        ready = (together(each.clock.jump(each.last), each.named.jump(0), each.present.jump(1)) for each in self.trio)
        parting = together(self._words_off(), self._go_to(self.shots.apart))
        words = self.charts[0].costs.to(1, QUICK), *(chart.steps.to(1, QUICK) for chart in self.charts)
        return in_turn(together(*ready, parting), together(*words))

    def turn_to(self, curve: Curve) -> Keys:
        """With its ball, if there is a bowl."""
        return together(curve.appear(), curve.present.to(1, QUICK), self.inside.show(curve) if self.inside else Keys())

    def leap(self) -> Keys:
        return self.climber.step_to(min(4, self.climber.last - 1), LONG)

    def begin_the_loop(self) -> Keys:
        healthy = self.healthy
        again = together(healthy.go_back(self.study.healthy.points[0]), healthy.named.to(0, BRISK), healthy.ghost.to(0))
        return in_turn(again, together(self.chart.look(self.shots.first_steps), healthy.dotted.to(1)))

    def go_round_the_loop(self, first: int) -> Keys:
        passes = []
        for step in range(first, LOOPS_SHOWN // 2 + 1):
            passes += [self.loop.lit.to(lines, BRISK) for lines in (listings.MEASURING, listings.STEPPING)]
            passes.append(self.record(step, BRISK))
        return in_turn(*passes)

    def record(self, step: int, seconds: float = QUICK) -> Keys:
        return together(self.loop.lit.to(listings.RECORDING, BRISK), self.healthy.step_to(step, seconds))

    def draw_back(self, view: Viewport) -> Keys:
        """To make room for the whole of the run that was asked for."""
        moves = self.chart.look(view, SLOW), self.healthy.dotted.to(0, BRISK)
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
        chart, words = self.tail_chart, (self.tail_chart.steps, self.tail_chart.costs)
        ready = together(*(each.jump(0) for each in words), self.tail.clock.jump(self.tail.last))
        lifted = together(chart.appear(BRISK), self.tail.appear(0), chart.look(self.shots.tail, SLOW))
        return in_turn(ready, lifted, together(*(each.to(1, QUICK) for each in words)))

    def back_to_the_start(self, view: Viewport) -> Keys:
        """The chart as it was for the first steps. It changes unseen, unless it is on view."""
        return self.chart.look(view, CALM if self.chart.shown() else 0)

    def advice(self, curve: Curve, key: str) -> Figure:
        """Over the curve's own chart."""
        x, y = self.shots.apart[self.trio.index(curve)].box.at(0.5, 1)
        text, room = self.say("advice", when=key), self.shots.apart[0].box.width + 0.2
        size = min(BODY, int(BODY * room / width_of(text, BODY)))
        return Note(text, (x, y + (0.62 if key == "bug" else 1.2)), size, curve.ink)

    def verdict(self, curve: Curve, key: str) -> Keys:
        """In the short cut, in place of the curve's α."""
        x, y = self.chart.at(curve.last, curve.run.costs[curve.last])
        side = (1, -1) if curve is self.climber else (-1, 1.6)
        return Note(self.say("diagnosis", when=key), (x + 0.1, y), LARGE, curve.ink, side).appear()


class Inside:
    """The line, its bowl and the balls on that, for a model with only two knobs."""

    def __init__(self, cast: Cast) -> None:
        self._cast, study, shots = cast, cast.study, cast.shots
        self.bowl = Bowl(shots.bowl, study)
        self.balls = {curve: TiedBall(self.bowl, curve) for curve in (*cast.trio, cast.bugs[-1], cast.fixed)}
        self.hand = Curve(cast.chart, study.healthy, 0, "cost")
        self.held_ball = TiedBall(self.bowl, self.hand)
        self.scatter = Scatter(shots.model, study.healthy, cast.say)
        self.line = FittedLine(self.scatter, self.hand)
        self.tilt, self.height = self._reading("tilt", 0, "w"), self._reading("height", 1, "b")
        self.side_on = self.bowl.beside(shots.beside, shots.right)
        self.progress = Figure(self._write_progress)

    def _reading(self, key: str, index: int, ink: str) -> Note:
        x, y = self._cast.shots.readings
        return Note(self._cast.say(key), (x + 0.8 + 3 * index, y), LARGE, ink, (1, 0))

    def _write_progress(self, pen: Pen) -> None:
        own, body = self._cast.own, self._cast.shots.body
        step = self._cast.say("step_count", step=count(own.steps_done))
        pen.text(step, body.at(0, 0.15), "muted", LARGE, (1, 0))
        pen.text(f"J = {figure(own.run.costs[own.steps_done], 3)}", body.at(0, 0.04), "cost", LARGE, (1, 0))
        bottom = self.bowl.at(0, 0)
        pen.ring(bottom, "text", 0.24)
        pen.text(self._cast.say("lowest"), bottom + (0, -0.25), "text", SMALL, (0, -1), has_halo=True)

    def show_the_model(self) -> Keys:
        held = self.hand.take_in_hand(self._cast.study.healthy.points[0], 0), self.held_ball.tied.jump(0)
        return together(*held, self.scatter.appear(STEADY))

    def try_setting(self, index: int, seconds: float = STEADY) -> Keys:
        return self.hand.slide_to(self._cast.study.tries[index], seconds)

    def show_the_bowl(self) -> Keys:
        shown = together(self.bowl.appear(STEADY), self.held_ball.appear(STEADY))
        return together(self.scatter.move(self._cast.shots.model_beside, STEADY), shown.after(QUICK))

    def put_the_model_away(self) -> Keys:
        return together(*(each.leave() for each in (self.scatter, self.line, self.tilt, self.height)))

    def show(self, curve: Curve) -> Keys:
        others = (ball for each, ball in self.balls.items() if each is not curve)
        return together(*(ball.leave() for ball in (*others, self.held_ball)), self.balls[curve].appear())

    def find_the_ball(self, step: int) -> Keys:
        """At the end of its first drop, with no chart to be tied to."""
        ball = self.balls[self._cast.healthy]
        return together(ball.tied.jump(0), ball.step_to(step, STEADY), self.bowl.appear(STEADY), ball.appear(STEADY))

    def walk_round(self, step: int) -> Keys:
        return self.bowl.look(self.bowl.lengthwise(self._cast.shots.body, step), LONG)

    def creep(self) -> Keys:
        """Slowly at first, since it slows down of itself."""
        own = self._cast.own
        return together(self.progress.appear(), own.clock.to(own.run.steps, LONG, lambda t: t**2.5))
