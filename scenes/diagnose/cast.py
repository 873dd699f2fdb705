"""What appears in the film, and the moves that take several figures at once."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief, count, exact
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
    Ball,
    Box,
    ContourMap,
    CostChart,
    CostLine,
    CurvePlot,
    Figure,
    FittedLine,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Plot,
    Region,
    Replay,
    Scatter,
    Spot,
    Window,
    cost_span,
    ease,
    in_turn,
    inside,
    padded,
    through,
    together,
)
from gdmath import Objective, Trajectory
from gdmath.diagnosis.recording import Series
from gdmath.models.regression import line_of
from gdmath.objective import Array

from .panels import Listing, Table, programs
from .recorded import HELD_OUT_INK, INK, Curve, Line, Route, cross
from .shots import STRETCH, Places, chart_view, clear_side, featured, round_the_step, rows_in_reach, showing
from .steps import Section, Steps
from .study import ROWS_SHOWN, Step, Study


class Charted:
    """The recorded losses, with which every film opens."""

    def __init__(self, study: Study, places: Places, say: Phrases, title: str, box: Box) -> None:
        self.study, self.places, self.say = study, places, say
        finding, view = study.finding, chart_view(study.finding, box)
        self.title = Note(title, places.title, HEADING)
        self.chart = Plot(view, say("step"), say("cost_by_tens" if view.log else "cost"), is_whole=True)
        name = say("recorded", when="training" if finding.held_out else "example" * study.is_an_example)
        self.curve = Curve(self.chart, finding.curve.losses, name)
        self.curves: list[Figure] = [self.curve]
        if finding.held_out:
            where = 1 if finding.shape == "overfits" else 0.5
            name, clock = say("held_out"), self.curve.clock
            self.curves.append(Curve(self.chart, finding.held_out.losses, name, HELD_OUT_INK, clock, where))
        broke_at = finding.recording.broke_at
        self.broken = Figure() if broke_at is None else cross(self.chart, broke_at, say("not_a_number"))
        self._cursor = Curve(self.chart, finding.curve.trend, "")
        self._pointer = Spot(self.chart, lambda: (self._cursor.clock(), float(self._cursor.now)))

    def point_along(self) -> Keys:
        pointer, cursor = self._pointer, self._cursor
        return in_turn(cursor.go_to(0, 0), pointer.appear(BRISK), cursor.play(), pointer.leave(BRISK))

    def draw_the_curve(self, seconds: float = LONG) -> Keys:
        return in_turn(self.curve.play(seconds=seconds), self.broken.appear(BRISK))

    def redraw_the_curve(self) -> Keys:
        return in_turn(self.curve.go_to(0, QUICK), self.curve.play())

    def move_the_chart(self, box: Box) -> Keys:
        return self.chart.look(chart_view(self.study.finding, box))

    def verdict(self, box: Box) -> Note:
        finding = self.study.finding
        text = self.say("diagnosis", when=(self.study.steps.update.name if finding.steps else "", finding.diagnosis))
        if finding.is_from_the_curve and finding.diagnosis not in ("unclear", "not_finite"):
            text = self.say("likely", heading=text)
        return Note(text, box.at(0.5, 1) - np.array([0, 0.4]), LARGE, INK, room=box.width - 0.2)


class CurveCast(Charted):
    """For a log that gives no step to stop at."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        places = Places(layout)
        super().__init__(study, places, say, title, places.body)
        finding = study.finding
        self.trend = Curve(self.chart, finding.curve.trend, "", "text")
        lowest = finding.held_out.trend.values.min() if finding.held_out else 0
        self.best = Spot(self.chart, (finding.held_out.lowest if finding.held_out else 0, lowest)).named(
            say("best_step")
        )
        self.finding = self.verdict(layout.safe)
        self.advice = Note(say("log_the_knobs"), places.title, LARGE)
        self.balls: list[Ball] = []
        if runs := study.stand_ins:
            box = places.halves[1].inset(top=0.7)
            self.valley = CurvePlot(Plot.within(box, Window((-4.2, 4.2), (-1, 16))), runs, say("cost"))
            self.balls = [Ball(self.valley, run, is_dotted=run.alpha < 0.01) for run in runs]
            self.caveat = Note(say("stand_in"), box.at(0.55, 1) + np.array([0, 0.4]), SMALL, "muted")

    def mark_the_shape(self) -> Keys:
        if self.study.finding.shape == "overfits":
            return self.best.grow()
        if self.study.finding.shape == "jitters":
            return together(self.curve.appear(to=0.6), self.curve.named.to(0), self.trend.appear(), self.trend.play())
        return self.point_along()

    def show_the_valley(self) -> Keys:
        arriving = together(self.valley.appear(), self.caveat.appear(), self.balls[0].appear())
        return in_turn(self.move_the_chart(self.places.halves[0]), arriving)

    def put_the_valley_away(self) -> Keys:
        leaving = (each.leave() for each in (self.valley, self.caveat, *self.balls))
        return in_turn(together(*leaving), self.move_the_chart(self.places.body))


class Map:
    """For a cost in two knobs."""

    def __init__(self, study: Study, step: Step, places: Places, say: Phrases) -> None:
        self.rows = rows_in_reach(study) + 4
        self.ground = ground = _map_of(step.cost, featured(study), places)
        self.whole = ground.camera.initial
        self.close = showing(ground, round_the_step(step), places.picture, places.area)
        alone = step.here + np.outer([0, STRETCH], step.ours)
        self.first = showing(ground, alone, places.picture, places.area) if step.along > 2.5 else self.close
        """Our step alone, if theirs is far longer."""
        self.closer = showing(ground, round_the_step(step, share=0.1), places.picture, places.area)
        self.aside = showing(ground, round_the_step(step, 1), places.under, places.aside, (0.1, 0.3))
        across = places.area.left - places.aside.left
        self._low = replace(
            self.aside, **{name: getattr(self.aside, name).inset(across, -across) for name in ("box", "area")}
        )
        """On its way there, so that it passes under the code."""
        points = study.steps.points[: self.rows]
        way = self.whole.place(*points.values[:: max(len(points) // 100, 1)].T)
        lines, room = through(way), self.whole.box.inset(bottom=0.2)
        if study.mended and study.mended.objective is step.cost:
            lines = np.vstack([lines, through(self.whole.place(*study.mended.points[:100].T))])
        bottom = None if study.bottom is None else self.whole.place(*study.bottom)
        name, shown = say("recorded", when="example" * study.is_an_example), way[inside(way, room)]
        rival = way[0] if bottom is None else bottom
        anchor = max(
            shown, key=lambda place: min(np.hypot(*(place - way[0])), np.hypot(*(place - rival))), default=way[0]
        )
        self.route = Route(ground, study.steps.points, name, anchor, clear_side(name, anchor, lines, room, bottom))
        self.steps, self.start = Steps(ground, self.close, step, say), Spot(ground, points.values[0])
        start, seen = study.steps.points.values[0], self.whole.window
        self.across = Guide(ground, [(start[0], seen.y[0]), start], "w", 4, is_dashed=True)
        self.up = Guide(ground, [(seen.x[0], start[1]), start], "b", 4, is_dashed=True)
        second = study.steps.points.values[min(2, self.rows - 5)]
        self.ring = Guide(ground, ground.region.ring_through(second), "cost", 6)
        self.bottom = Figure()
        if study.bottom is not None and bottom is not None:
            self.bottom = Spot(ground, study.bottom).named(
                say("lowest"), clear_side(say("lowest"), bottom, lines, room)
            )

    def play_the_route(self, seconds: float = LONG) -> Keys:
        return in_turn(self.route.play(self.rows, seconds), self.route.named.to(1, BRISK))

    def probe(self) -> Keys:
        """Each knob is turned a little, and back."""
        turns = (self.steps.probe.to(each, 0.8) for each in ((1, 0), (0, 0), (0, 1), (0, 0)))
        return in_turn(self.steps.probing.to(1, BRISK), *turns, self.steps.probing.to(0, BRISK))

    def go_to_the_step(self, row: int) -> Keys:
        back = together(self.route.go_to(min(row, 299), STEADY), self.route.named.to(0, BRISK), self.bottom.leave())
        return in_turn(back, together(self.ground.look(self.first, SLOW), self.steps.appear(), self.route.leave(SLOW)))

    def step_aside(self) -> Keys:
        words = together(self.steps.named.to(0, BRISK), self.ground.axes.to(0, BRISK))
        return in_turn(words, self.ground.look(self._low, 0.6), self.ground.look(self.aside, 0.6))

    def come_back(self) -> Keys:
        return in_turn(
            self.ground.look(self._low, 0.6),
            self.ground.look(self.close, 0.6),
            together(self.steps.named.to(1, BRISK), self.ground.axes.to(1, BRISK)),
        )

    def draw_back(self) -> Keys:
        ready = together(self.steps.leave(), self.route.play(self.rows, 0), self.route.appear(STEADY))
        return together(
            ready, self.ground.look(self.whole, SLOW), self.ground.axes.to(1), self.bottom.appear().after(CALM)
        )


def _map_of(cost: Objective, points: Array, places: Places) -> ContourMap:
    w, b = (padded(each, 0.3) for each in points.T)
    draft = ContourMap(places.picture, Region(cost, w, b))
    view = showing(draft, points, places.picture, places.area, (1.1, 1.1))
    return ContourMap(view, Region(cost, view.seen.x, view.seen.y))


class Cast(Charted):
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        assert study.step
        places, steps = Places(layout), study.steps
        super().__init__(study, places, say, title, places.halves[0] if study.has_a_line else places.body)
        self.step = step = study.step
        self.map = Map(study, step, places, say) if study.knobs == 2 else None
        is_on_the_line = study.landing in ("agrees", "backwards", "longer") or study.knobs == 1
        self.section = Section(places.picture.inset(right=0.2), step, say, is_on_the_line)
        self.shares = self.map.steps if self.map else self.section
        self.listing = Listing(places.code, programs(study))
        self.rule = Listing(places.column, programs(study), ("move w", "move b"))
        self.log, self.working, self.moves = self._log(), self._working(), self._moves()
        self.query = Note("?", self.chart.camera.initial.box.at(0.5, 0.62), HEADING)
        self.finding = self.verdict(places.under.inset(top=1))
        self.headline = self.verdict(places.column.inset(top=2.6 if layout.aspect == "16:9" else 1.3))
        at = places.under.at(0.5, 0.6)
        self.rate = Note(lambda: self._alpha(self.shares.our_share()), at, HEADING, "alpha")
        self.dial = Note(lambda: self._alpha(self.shares.their_share()), at, HEADING, "alpha")
        self.recipe = Note(say("recipe"), places.under.at(0.5, 0.6), BODY, room=places.under.width)
        self.checks = [self._check(key, up) for key, up in (("direction", 0.85), ("length", 0.38))]
        if study.has_a_line:
            self.scatter = Scatter(places.halves[1], steps.tuning.followed, say)
            self.line = Line(self.scatter, steps.cost, steps.points, self.curve.clock)
            ends = np.array(self.scatter.camera.initial.seen.x)
            best = line_of(steps.cost).predict(np.asarray(study.bottom), ends[:, None])
            self.best = Guide(self.scatter, np.c_[ends, best], is_dashed=True).named(say("best"), (-1, 0.8))
        self.copy = self._copy() if study.has_a_bug else self.moves
        self.slopes = self._slopes()
        if study.mended:
            self._cast_the_mended_run(study.mended)

    def _cast_the_mended_run(self, run: Trajectory) -> None:
        places, self.mended = self.places, run
        self.mended_on: Plot
        if not self.map:
            self.mended_on = CostChart(
                places.picture.inset(right=0.2), (0, 1.04 * run.steps), cost_span([run]), self.say
            )
            self.follower: Ball | CostLine = CostLine(self.mended_on, run)
        else:
            is_rescaled = run.objective is not self.step.cost
            points = np.vstack([run.points, 2 * run.points[-1] - run.points[0]])
            self.mended_on = _map_of(run.objective, points, places) if is_rescaled else self.map.ground
            self.follower = Ball(self.mended_on, run)
        at = places.code.left, places.code.bottom - 0.2
        self.counter = Note(lambda: self.follower.step_count(self.say), at, SMALL, "muted", (1, 0))
        self.beside: list[Figure] = []
        if self.study.has_a_line:
            small = Scatter(places.under.inset(top=0.3), self.study.steps.tuning.followed, self.say)
            fitted = FittedLine(small, self.follower)
            fitted.ghosts.initial = fitted.ghosts.now = fitted.misses.initial = fitted.misses.now = 0
            self.beside = [small, fitted]

    def _alpha(self, share: float) -> str:
        return (
            f"α = {exact(self.step.alpha) if share == 1 else brief(share * self.step.alpha, 2)}"
            if self.study.steps.is_alpha_known
            else f"α × {brief(share, 2)}"
        )

    def on_the_map(self, keys: Callable[[Steps], Keys]) -> list[Keys]:
        return [keys(self.map.steps)] if self.map else []

    def light_their_moves(self) -> Keys:
        return self.moves.light((1, self.moves.length), (1, 2))

    def write_the_rule(self) -> Keys:
        lines = self.listing.lines
        return in_turn(self.log.leave(BRISK), lines.jump(0), self.listing.appear(0), lines.to(4, SLOW))

    def measure_the_slopes(self) -> Keys:
        assert self.map
        rows = self.working.rows
        return together(
            self.map.probe(), self.working.appear(), rows.to(2, QUICK).after(STEADY), rows.to(3, QUICK).after(2.6)
        )

    def go_through_the_lines(self) -> Keys:
        pairs = ("measure w", "measure b"), ("move w", "move b")
        return in_turn(*(in_turn(self.listing.light(*pair), self.listing.light(*pair).after(QUICK)) for pair in pairs))

    def point_at_the_suspect(self) -> Keys:
        name = self.step.update.name
        if name == "missing_x":
            return together(self.put_the_parts_away(), self.listing.light("measure w", "measure b"))
        if self.step.update.diagnosis == "sequential_update":
            return self.listing.light(f"measure {self.study.numbers['second']}")
        return self.light_their_moves()

    def replay_their_run(self) -> Keys:
        if not self.map:
            return self.redraw_the_curve()
        return in_turn(self.map.route.go_to(0, QUICK), self.map.route.play(self.map.rows))

    def try_every_alpha(self) -> Keys:
        """Our step runs up and down its line."""
        share = self.shares.our_share
        sweep = in_turn(share.to(0.15, STEADY), share.to(STRETCH, CALM), share.to(1, QUICK))
        return in_turn(self.shares.our_name.to(0, BRISK), sweep, self.shares.our_name.to(1, BRISK))

    def draw_the_clue(self, part: int) -> Keys:
        if not self.map or self.step.update.name == "summed":
            return Keys()
        steps = self.map.steps
        if self.step.update.name == "missing_x" and not part:
            return in_turn(steps.first_turn.to(1), steps.second_turn.to(1))
        ours = steps.w_part, steps.b_part
        hidden = together(*(each.jump(0) for each in ours), steps.parts.jump(1))
        if self.step.update.name == "missing_x":
            return in_turn(
                together(steps.first_turn.to(0, BRISK), steps.second_turn.to(0, BRISK)),
                hidden,
                *(each.to(1) for each in ours),
            )
        return (
            Keys()
            if self.study.landing == "barely" and part
            else (steps.second_turn if part else steps.first_turn).to(1, CALM)
        )

    def put_the_parts_away(self) -> Keys:
        return together(
            *self.on_the_map(
                lambda steps: together(
                    *(each.to(0, QUICK) for each in (steps.parts, steps.first_turn, steps.second_turn))
                )
            )
        )

    def redraw_their_step(self) -> Keys:
        return in_turn(self.shares.theirs.to(0, BRISK), self.shares.theirs.to(1, CALM))

    def light_the_clue(self, part: int) -> Keys:
        """First what is as it should be, or is plain to see; and then what gives the mistake away."""
        name, last = self.step.update.name, self.moves.length
        if name == "missing_x":
            return self.moves.light((1, last), (2 - part, 2 - part))
        if name == "summed" and part and self.map:
            return self.map.steps.copies.to(1, SLOW)
        row = (1, last)[self.step.turns[part]]
        return self.moves.light((row, row), (1, 2))

    def look_from_the_side(self) -> Keys:
        if not self.map:
            return self.moves.unlight()
        return in_turn(together(self.moves.leave(BRISK), self.map.step_aside()), self.section.appear())

    def clear_the_working(self) -> Keys:
        marks = self.on_the_map(
            lambda steps: together(
                *(
                    each.to(0, QUICK)
                    for each in (
                        steps.first_turn,
                        steps.at_the_corner,
                        steps.corner_ring,
                        steps.second_turn,
                        steps.their_parts,
                    )
                )
            )
        )
        return together(self.moves.leave(), self.slopes.leave(), *marks)

    def draw_back(self) -> Keys:
        """To the whole of the recorded run."""
        if self.map:
            named = self.map.route.named.to(1, BRISK).after(SLOW)
            return together(self.map.draw_back(), self.restore_alpha().after(QUICK), named)
        chart = (each.appear() for each in (self.chart, *self.curves, self.broken))
        return in_turn(self.section.leave(), together(*chart, self.restore_alpha()))

    def show_where_it_stopped(self) -> Keys:
        ready = self.line.go_to(-1, 0), self.line.nudge.jump((0, 0)), self.line.misses.jump(1), self.line.arrows.jump(0)
        small = self.scatter.move(self.places.under.inset(top=0.3), 0)
        return in_turn(together(*ready, small), together(self.scatter.appear(), self.line.appear()))

    @property
    def staying(self) -> list[Figure]:
        """On stage, when the mended run begins."""
        if self.map and self.mended_on is self.map.ground:
            return [self.listing, self.map.ground, self.map.route, self.map.bottom]
        return [self.listing]

    @property
    def at_the_end(self) -> list[Figure]:
        return [self.listing, self.map.ground if self.map else self.section]

    def go_back_to_the_step(self) -> Keys:
        if not self.map:
            return together(
                self.section.ours.to(1),
                self.section.lowest.to(0),
                self.section.named.to(self.study.landing != "agrees"),
            )
        steps = self.map.steps
        closing = together(steps.named.jump(0), steps.appear(), self.map.ground.look(self.map.close, SLOW))
        return in_turn(closing, steps.named.to(1, BRISK))

    def _check(self, key: str, up: float) -> Figure:
        def paint(pen: Pen) -> None:
            x, y = self.places.under.at(0, up)
            pen.paragraph(self.say("check", when=key), (x, y), "text", LARGE, (1, 0), room=room)
            pen.paragraph(self.say("then", when=key), (x, y - 0.7), "muted", BODY, (1, 0), room=room)

        room = self.places.under.width
        return Figure(paint)

    def _knobs(self) -> list[tuple[int, str]]:
        names = self.step.cost.names
        return [(0, "w₁" if len(names) > 2 else "w"), (-1, "b")][: len(names)]

    def _log(self) -> Table:
        points, losses = self.study.steps.points[:ROWS_SHOWN], self.study.finding.curve.losses
        rows = [[self.say("step"), self.say("cost_word"), *(name for _, name in self._knobs())]]
        for step, loss, point in zip(points.steps, losses.at(points.steps), points.values, strict=True):
            rows.append(
                [count(step), brief(loss) if np.isfinite(loss) else "–", *(brief(point[i]) for i, _ in self._knobs())]
            )
        inks = ["muted", "cost", "w", "b"][: len(rows[0])]
        return Table(self.places.column.inset(top=1.2, bottom=0.8), rows, inks, self.say("the_log"))

    def _moves(self) -> Table:
        ours, theirs = self.step.ours, self.step.theirs()
        rows = [["", self.say("the_rule"), self.say("the_run")]]
        rows += [[name, _signed(ours[index]), _signed(theirs[index])] for index, name in self._knobs()]
        table = Table(self.places.under, rows, ["text", "text", INK], self.say("moves"))
        table.columns.initial = table.columns.now = 2
        return table

    def _working(self) -> Table:
        step = self.step
        rows = [["", self.say("slope_name"), self.say("product")]]
        rows += [[name, brief(-step.ours[i] / step.alpha), _signed(step.ours[i])] for i, name in self._knobs()]
        table = Table(self.places.under, rows, ["text", "slope", "text"], self._alpha(1))
        table.columns.initial = table.columns.now = 2
        return table

    def _slopes(self) -> Table:
        step, knob = self.step, self.study.numbers["second"]
        before, after = step.cost.gradient(np.array([step.here, step.corner]))[:, step.turns[1]]
        rows = [[self.say("measured"), self.say("slope_for", knob=knob)]]
        rows += [[self.say("at_the_start"), brief(before)], [self.say("afterwards"), brief(after)]]
        table = Table(self.places.under, rows, ["text", "slope"])
        table.rows.initial = table.rows.now = 2
        return table

    def _copy(self) -> Table:
        """The knob that the mistake touches, as logged and as reproduced."""
        run, points = self.study.reproduction, self.study.steps.points[self.step.row :]
        index, name = self._knobs()[-1 if self.step.update.name in ("w_first", "one_by_one", "flipped_b") else 0]
        ours = Series(points.steps[0] + np.arange(run.steps + 1), run.points[:, index])
        points = points[1:ROWS_SHOWN]
        rows = [[self.say("step"), self.say("the_log_has"), self.say("our_copy")]]
        pairs = zip(points.steps, points.values[:, index], ours.at(points.steps), strict=True)
        rows += [[count(step), brief(logged), brief(copied)] for step, logged, copied in pairs if np.isfinite(copied)]
        table = Table(self.places.under, rows, ["muted", INK, "text"], self.say("value_of", knob=name))
        table.columns.initial = table.columns.now = 2
        return table

    def make_room_for_the_log(self) -> Keys:
        if self.study.has_a_line:
            leaving = (each.leave() for each in (self.title, self.chart, self.broken, *self.curves))
            room = together(*leaving, self.scatter.move(self.places.picture.inset(right=0.2)))
            return together(room, self.line.go_to(0, CALM), self.best.leave(), self._list_the_rows().after(QUICK))
        return in_turn(
            together(self.title.leave(), self.move_the_chart(self.places.picture.inset(right=0.2))),
            self._list_the_rows(),
        )

    def _list_the_rows(self) -> Keys:
        return together(self.log.rows.jump(1), self.log.appear(), self.log.rows.to(self.log.length + 1, LONG))

    def try_knob(self, index: int) -> Keys:
        lit = self.log.light((0, self.log.length), (2 + index, 2 + index))
        return together(lit, self.rock(index)) if self.study.has_a_line else lit

    def rock(self, index: int) -> Keys:
        return in_turn(self.nudge(index, STEADY), self.line.nudge.to((0, 0), STEADY))

    def nudge(self, index: int, seconds: float = CALM) -> Keys:
        w, b = self.line.nudges
        return self.line.nudge.to((0, b) if index else (w, 0), seconds)

    def show_the_line_at_the_step(self) -> Keys:
        assert self.map
        ready = together(self.line.go_to(self.step.row, 0), self.line.misses.jump(0))
        return in_turn(together(ready, self.map.step_aside()), together(self.scatter.appear(), self.line.appear()))

    def take_the_first_turn(self) -> Keys:
        w, b = (self.step.corner - self.step.here).tolist()
        return self.line.nudge.to((w, b), SLOW)

    def return_to_the_step(self) -> Keys:
        """From whichever picture explained it."""
        if not self.map:
            return Keys()
        pictures = [self.section, *([self.scatter, self.line] if self.study.has_a_line else [])]
        gone = together(*(each.leave(BRISK) for each in (*pictures, self.slopes)), self.moves.unlight())
        return in_turn(gone, self.map.come_back(), self.moves.appear())

    def turn_alpha_down(self) -> Keys:
        step, shares = self.step, self.shares
        if step.update.name == "summed":
            return together(
                shares.their_share.to(1 / step.along, SLOW), *([self.map.steps.copies.to(0)] if self.map else [])
            )
        if self.map and step.update.diagnosis == "sequential_update":
            down = (each.to(0.1, LONG, _by_tens) for each in (shares.our_share, shares.their_share))
            return together(*down, self.map.ground.look(self.map.closer, LONG))
        return together(shares.our_share.to(0.4, SLOW), shares.their_share.to(0.4, SLOW), shares.our_name.to(0, BRISK))

    def restore_alpha(self) -> Keys:
        return together(
            *(each.jump(1) for each in (self.shares.our_share, self.shares.their_share, self.shares.our_name))
        )

    def reproduce(self) -> Keys:
        reveal = self.copy.columns.to(3, STEADY)
        if not self.map:
            return reveal
        run = self.study.reproduction
        is_in_view = inside(self.map.whole.place(*run.points.T), self.map.whole.area)
        last = max(int(np.argmin(np.append(is_in_view, False))) - 1, 1)
        return together(Replay(run, Ball(self.map.ground, run, "text"), last=last, seconds=LONG), reveal)

    def lines_at_fault(self) -> Keys:
        name, second = self.step.update.name, self.study.numbers["second"]
        lines = {"missing_x": ["measure w"], "summed": ["measure w", "measure b"], "flipped": ["move w", "move b"]}
        lines |= {"swapped": lines["flipped"], f"flipped_{second}": [f"move {second}"]}
        return self.listing.light(*lines.get(name, [f"measure {second}"]), ink="trouble")

    def begin_again(self) -> Keys:
        if not self.map or self.mended_on is not self.map.ground:
            ground = self.mended_on.appear()
        else:
            ground = together(self.map.route.appear(to=0.7), self.map.route.named.to(1, BRISK))
        return together(ground, *(each.appear() for each in (self.follower, self.counter, *self.beside)))

    def play_the_mended_run(self) -> Keys:
        return Replay(self.mended, self.follower, seconds=2 * LONG)


def _by_tens(t: float) -> float:
    """The way to a tenth that keeps pace with a camera's zoom."""
    return float((1 - 0.1 ** ease(t)) / 0.9)


def _signed(value: float) -> str:
    return "+" * bool(value > 0) + brief(value)
