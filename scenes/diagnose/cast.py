"""What appears in a film that stops at a step, and the moves that take several figures at once."""

import numpy as np

from gdclips.narration.numbers import brief, exact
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
    CostChart,
    CostLine,
    Figure,
    FittedLine,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Plot,
    Replay,
    Scatter,
    Value,
    cost_span,
    in_turn,
    inside,
    size_to_fit,
    together,
)
from gdmath import Trajectory
from gdmath.models.regression import line_of

from .charted import Charted
from .listing import Listing, programs
from .map import Map, map_of
from .misses import Misses
from .recorded import INK, Line
from .section import Section
from .shots import STRETCH, Places, holding_the_line
from .steps import OTHER_INK
from .study import Step, Study
from .tables import copy_table, log_table, moves_table, slopes_table

MEASURING, MOVING = ("measure w", "measure b"), ("move w", "move b")


class Model:
    """The recorded line among its examples, and its misses."""

    def __init__(self, study: Study, step: Step, places: Places, clock: Value[float], say: Phrases) -> None:
        self._step, self._places, steps = step, places, study.steps
        self.scatter = Scatter(places.halves[1], steps.tuning.followed, say)
        self.line = Line(self.scatter, steps.cost, steps.points, clock)
        self.home = self.scatter.camera.initial
        self.far = holding_the_line(self.home, line_of(steps.cost), steps.points.values)
        ends = np.array(self.home.seen.x)
        best = line_of(steps.cost).predict(np.asarray(study.bottom), ends[:, None])
        self.best = Guide(self.scatter, np.c_[ends, best], is_dashed=True).named(say("best"), (-1, 0.8))
        self._left, right = places.safe.inset(top=1.75, right=0.2).columns(1, 1, gap=0.5)
        self.misses = Misses(right, self.scatter, self.line, step, say)

    def go_to(self, box: Box, seconds: float = CALM) -> Keys:
        return self.scatter.look(Plot.within(box, self.home.window), seconds)

    def nudge(self, index: int, seconds: float = CALM) -> Keys:
        w, b = self.line.nudges
        return together(self.line.arrows.jump(1), self.line.nudge.to((0, b) if index else (w, 0), seconds))

    def settle(self, seconds: float = QUICK) -> Keys:
        return together(self.line.nudge.to((0, 0), seconds), self.line.arrows.to(0, seconds))

    def rock(self, index: int) -> Keys:
        return in_turn(self.nudge(index, STEADY), self.line.nudge.to((0, 0), STEADY))

    def return_at_the_step(self) -> Keys:
        ready = together(self.line.go_to(self._step.row, 0), self.line.misses.jump(0), self.go_to(self._left, 0))
        return in_turn(ready, together(self.scatter.appear(), self.line.appear()))

    def stand_the_misses(self) -> Keys:
        return together(self.misses.appear(), self.misses.stood.to(1, LONG))

    def take_the_first_turn(self) -> Keys:
        w, b = (self._step.corner - self._step.here).tolist()
        return together(self.line.arrows.jump(0), self.line.nudge.to((w, b), LONG))


class Mended:
    """The run that does better: on the map if there is one, and otherwise on a chart."""

    def __init__(self, cast: "Cast", run: Trajectory) -> None:
        places, say, self._run = cast.places, cast.say, run
        self.ground: Plot
        if not cast.map:
            self.ground = CostChart(places.picture.inset(right=0.2), (0, 1.04 * run.steps), cost_span([run]), say)
            self.follower: Ball | CostLine = CostLine(self.ground, run, "text")
        else:
            points = np.vstack([run.points, 2 * run.points[-1] - run.points[0]])
            self.ground = cast.map.ground if run.objective is cast.step.cost else map_of(run.objective, points, places)
            self.follower = Ball(self.ground, run, "text")
        counter = Note(lambda: self.follower.step_count(say), places.code.at(1, -0.06), SMALL, "muted", (-1, 0))
        self.figures = [self.ground, self.follower, counter]
        if cast.model:
            self.scatter = Scatter(places.under.inset(top=0.1), cast.study.steps.tuning.followed, say)
            self.line = FittedLine(self.scatter, self.follower, "text")
            self.figures += [self.scatter, self.line]

    def begin(self) -> Keys:
        plain = [self.line.ghosts.jump(0), self.line.misses.jump(0)] if len(self.figures) > 3 else []
        return together(*plain, *(each.appear() for each in self.figures))

    def play(self) -> Keys:
        return Replay(self._run, self.follower, seconds=2 * LONG)


class Cast(Charted):
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        assert study.step
        places, self.step = Places(layout), study.step
        super().__init__(study, places, say, title, places.halves[0] if study.has_a_line else places.body)
        step = self.step
        self.map = Map(study, step, places, say) if study.knobs == 2 else None
        self.model = Model(study, step, places, self.curve.clock, say) if study.has_a_line else None
        is_on_the_line = study.landing in ("agrees", "backwards", "longer") or study.knobs == 1
        box, origin = (places.safe, self.map.close) if self.map else (places.picture, None)
        self.section = Section(box.inset(right=0.2), step, say, is_on_the_line, origin)
        self.steps = self.map.steps if self.map else self.section
        """Whichever shows the two steps."""

        panel = self.map.panel if self.map else places.under
        self.plate = Figure(
            lambda pen: pen.plate(panel.inset(-0.1, -0.1, -0.1, -0.1), "background", 0.82 * bool(self.map), "ball")
        )
        self.rule = Figure(lambda pen: self._paint_rule(pen, panel if self.map else places.code))
        self.morals = [self._moral(panel, key, up) for key, up in (("direction", 0.87), ("length", 0.36))]
        self.log = log_table(places.column.inset(top=1.2, bottom=0.8), study, step, say)
        self.moves, self.slopes = moves_table(panel, step, say), slopes_table(panel, step, study.numbers["second"], say)
        self.copy = copy_table(places.under, study, step, say) if study.has_a_bug else self.moves
        versions = programs(study)
        self.listing, self.updates = Listing(places.code, versions), Listing(places.column, versions, MOVING)
        self.formulas = Listing(Box(-4, 4, 0, places.safe.top), versions, MEASURING, LARGE)

        self.query = Note("?", self.chart.camera.initial.box.at(0.5, 0.62), HEADING)
        self.finding = self.verdict(places.under.inset(top=1))
        self.headline = self.verdict(places.column.inset(top=2.6 if places.is_wide else 1.3))
        self.recipe = Note(say("recipe"), places.under.at(0.5, 0.6), BODY, room=places.under.width)
        self.mended = Mended(self, study.mended) if study.mended else None

    def _paint_rule(self, pen: Pen, box: Box) -> None:
        share, alpha = self.steps.our_share(), self.step.alpha
        pen.text(self.say("rule"), box.at(0.5, 0.68), size=size_to_fit([self.say("rule")], LARGE, box.width - 0.2))
        if self.study.steps.is_alpha_known:
            pen.text(
                f"α = {exact(alpha) if share == 1 else brief(share * alpha, 2)}", box.at(0.5, 0.28), "alpha", LARGE
            )

    def _moral(self, box: Box, key: str, up: float) -> Figure:
        is_theirs = (key == "length") == self.step.is_on_the_line
        ink = INK if is_theirs else OTHER_INK if self.map else "text"

        def paint(pen: Pen) -> None:
            x, y = box.at(0.02, up)
            pen.text(self.say("check", when=key), (x, y), ink, BODY, (1, 0))
            pen.text(self.say("then", when=key), (x, y - 0.55), "text", BODY, (1, 0))

        return Figure(paint)

    def play_the_log(self) -> Keys:
        """The camera draws back with a line that flies off."""
        following = [self.model.scatter.look(self.model.far, 2 * SLOW)] if self.model else []
        return together(self.draw_the_curve(2 * SLOW), *following)

    def make_room_for_the_log(self) -> Keys:
        picture, log = self.places.picture.inset(right=0.2), self.log
        rows = together(log.rows.jump(1), log.appear(), log.rows.to(log.length + 1, LONG))
        if not self.model:
            return in_turn(together(self.title.leave(), self.move_the_chart(picture)), rows)
        leaving = (each.leave() for each in (self.title, self.chart, self.broken, self.model.best, *self.curves))
        return together(*leaving, self.model.go_to(picture), self.model.line.go_to(0, CALM), rows.after(CALM))

    def try_knob(self, index: int) -> Keys:
        lit = self.log.light((0, self.log.length), (2 + index, 2 + index))
        return together(lit, self.model.rock(index)) if self.model else lit

    def try_every_alpha(self) -> Keys:
        """Our step runs up and down its line."""
        share, name = self.steps.our_share, self.steps.our_name
        sweep = in_turn(share.to(0.15, STEADY), share.to(STRETCH, CALM), share.to(1, QUICK))
        return in_turn(name.to(0, BRISK), sweep, name.to(1, BRISK))

    def redraw_their_step(self) -> Keys:
        return in_turn(self.steps.theirs.to(0, BRISK), self.steps.theirs.to(1, CALM))

    def light_both_moves(self) -> Keys:
        return self.moves.light((1, self.moves.length), (1, 2))

    def show_the_clue(self, part: int) -> Keys:
        """First what is as it should be, or is plain to see; and then what gives the mistake away."""
        name, last = self.step.update.name, self.moves.length
        row = (1, last)[self.step.turns[part]]
        lit = (
            self.moves.light((1, last), (2 - part,) * 2)
            if name == "missing_x"
            else self.moves.light((row, row), (1, 2))
        )
        if not self.map:
            return lit
        steps = self.map.steps
        if name == "summed":
            return steps.copies.to(1, SLOW) if part else self.light_both_moves()
        if name == "missing_x" and part:
            return together(lit, self.map.clear_the_working(), steps.legs.to(1).after(QUICK))
        if name == "missing_x":
            return together(lit, in_turn(steps.first_turn.to(1), steps.second_turn.to(1)))
        return together(lit, (steps.second_turn if part else steps.first_turn).to(1, CALM))

    def look_from_the_side(self) -> Keys:
        """The line of the steps swings level, and the cost rises along it."""
        if not self.map:
            return self.moves.unlight()
        section, steps = self.section, self.map.steps
        words = (each.leave(BRISK) for each in (self.moves, self.plate))
        ready = together(
            *words, self.map.clear_the_working(), steps.named.to(0, BRISK), section.risen.jump(0), section.axes.jump(0)
        )
        handed = together(section.ours.jump(1), section.theirs.jump(1), section.appear(0), steps.leave(BRISK))
        rising = together(section.risen.to(1, LONG), self.map.ground.leave(CALM), section.axes.to(1).after(SLOW))
        return in_turn(ready, handed, rising)

    @property
    def beside_the_code(self) -> list[Figure]:
        if not self.map or self.step.update.name in ("flipped", "summed"):
            return [self.section]
        return [self.map.ground, self.map.steps]

    def make_room_for_the_code(self) -> Keys:
        if self.map and self.section not in self.beside_the_code:
            moved = together(self.map.ground.look(self.map.beside), self.map.steps.legs.to(0, BRISK))
        else:
            moved = self.section.move(self.places.picture.inset(right=0.2))
        return in_turn(moved, self.listing.write())

    def go_through_the_lines(self) -> Keys:
        return in_turn(
            self.listing.light(*MEASURING),
            self.listing.light(*MOVING).after(STEADY),
            self.listing.unlight().after(STEADY),
        )

    def lines_at_fault(self) -> Keys:
        second = self.study.numbers["second"]
        lines = {"missing_x": ["measure w"], "summed": MEASURING, "flipped": MOVING, "swapped": MOVING}
        lines[f"flipped_{second}"] = [f"move {second}"]
        return self.listing.light(*lines.get(self.step.update.name, [f"measure {second}"]), ink="trouble")

    def draw_back(self) -> Keys:
        """To the whole of the recorded run."""
        if self.map:
            return self.map.draw_back()
        return together(*(each.appear() for each in (self.chart, *self.curves, self.broken)))

    @property
    def whole_run(self) -> list[Figure]:
        return (
            [self.map.ground, self.map.route, self.map.bottom] if self.map else [self.chart, *self.curves, self.broken]
        )

    def replay_their_run(self) -> Keys:
        return self.map.replay_the_route() if self.map else self.redraw_the_curve()

    def reproduce(self) -> Keys:
        reveal, run = self.copy.columns.to(3, STEADY), self.study.reproduction
        if not self.map:
            return reveal
        is_in_view = inside(self.map.whole.place(*run.points.T), self.map.whole.area)
        last = max(int(np.argmin(np.append(is_in_view, False))) - 1, 1)
        return together(Replay(run, Ball(self.map.ground, run, INK), last=last, seconds=LONG), reveal)

    def go_back_to_the_step(self) -> Keys:
        if not self.map:
            return together(
                self.section.ours.to(1),
                self.section.lowest.to(0),
                self.section.named.to(self.study.landing != "agrees"),
            )
        steps = self.map.steps
        ready = together(steps.named.jump(0), steps.legs.jump(0), self.map.clear_the_working())
        closing = together(ready, steps.appear(), self.map.ground.look(self.map.last, SLOW))
        return in_turn(closing, steps.named.to(1, BRISK))
