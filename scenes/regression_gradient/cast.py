"""The figures of the film, and the moves that take several of them."""

from gdclips.narration.numbers import exact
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
    Equation,
    Figure,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Value,
    in_turn,
    rule_for,
    together,
)

from . import formulas
from .curve import CostAlongB
from .props import Examples, Line
from .pulls import Gauge, Lever, Pulls
from .shots import Shots
from .square import Ends, GrowingSquares, Risers, Square
from .study import Study

BIG_NUDGE, NUDGE, TINY_NUDGE = 0.2, 0.1, 0.025
"""In misses. The second is half of the first, as the words say."""
_ROW_SIZE = 56


class Cast:
    def __init__(self, study: Study, layout: Layout, label: Phrases, title: str) -> None:
        self.study, self.shots = study, Shots(study, layout)
        self._say = label
        shots, convention = self.shots, study.convention

        self._is_flat = Value(False)
        self.plot = Examples(shots.opening, study, label)
        self.line = Line(self.plot, lambda: study.flat if self._is_flat() else study.runs[0])
        self.line.hand.initial = self.line.hand.now = study.example.line
        self.line.held.initial = self.line.held.now = 1
        self.other_lines = [Line(self.plot, run, width=4) for run in study.runs[1:]]
        self.square, self.risers = Square(self.line, study, label), Risers(self.line, study, label)
        self.ends = Ends(self.line, study, label)
        self.squares, self.lever = GrowingSquares(self.line, study, shots.squares), Lever(self.line, study, label)
        self.curve = CostAlongB(shots.curve, self.line, study, label)
        self.pulls = Pulls(self.line, study)
        self.pull = Gauge(shots.gauges[0], self.line, study, "b", label)
        self.turn = Gauge(shots.gauges[1], self.line, study, "w", label)

        self.title = Note(title, shots.heading, LARGE if shots.is_narrow else HEADING)
        self.model = Note("f(x) = w x + b", shots.heading, HEADING, style="number")
        self.for_one = Note(label("for_one"), shots.beside_the_rows, SMALL)
        self.question = Note(label("stay_put"), shots.gauges[1].at(0.5, 0.45), LARGE, room=shots.gauges[1].width)
        slopes = [formulas.slope(knob, convention, label) for knob in "bw"]
        self.by_b, self.by_w, self.cost = (
            Equation(forms, place, _ROW_SIZE, align_on="equals")
            for forms, place in zip([*slopes, formulas.cost(convention, label)], shots.rows, strict=True)
        )
        self.small_rules = [
            Equation({"rule": forms["rule"]}, place, SMALL, align_on="equals")
            for forms, place in zip(slopes, shots.low_rows, strict=True)
        ]
        self.counter, self.index = Figure(self._paint_counter), Figure(self._paint_index)
        self.rules = Figure(self._paint_rules)

    def _paint_rules(self, pen: Pen) -> None:
        for knob, (_, y) in zip("bw", self.shots.rows_of_sums, strict=True):
            pen.math(rule_for(knob), (self.shots.safe.right - 0.2, y), LARGE, side=-1)

    def _paint_index(self, pen: Pen) -> None:
        example = self.study.example
        dot, hit = self.plot.at(example.x, example.y), self.line.above(example.x)
        away = 0.42 if hit[1] > dot[1] else -0.42
        pen.dots(hit, "w", 0.12)
        pen.math("f(x^((i)))", hit + (0, away), BODY)
        pen.math("(x^((i)), y^((i)))", dot - (0, away), BODY)

    def _paint_counter(self, pen: Pen) -> None:
        alpha = f"α = {exact(self.line.run.alpha)}"
        step = self.line.step_count(self._say)
        safe, rows = self.shots.safe, self.shots.rows
        if self.shots.is_narrow:
            pen.text(f"{alpha},  {step}", (safe.right, rows[2][1] - 0.4 * (safe.height > 8)), "muted", SMALL, (-1, 0))
        else:
            pen.text(alpha, (safe.left - 0.1, rows[0][1]), "muted", BODY, (1, 0))
            pen.text(step, (safe.left - 0.1, rows[1][1]), "muted", BODY, (1, 0))

    def slopes_into(self, form: str, seconds: float = STEADY) -> Keys:
        return together(self.by_b.turn_into(form, seconds), self.by_w.turn_into(form, seconds))

    def point_at(self, *names: str, seconds: float = SLOW) -> Keys:
        return together(*(row.point_at(*names, seconds=seconds) for row in (self.by_b, self.by_w)))

    def lift(self, share: float, seconds: float = STEADY) -> Keys:
        return self.line.slide_to(self.study.lifted(share), seconds)

    def tilt(self, share: float, seconds: float = STEADY) -> Keys:
        return self.line.slide_to(self.study.tilted(share), seconds)

    def wiggle_b(self) -> Keys:
        return in_turn(self.lift(-2 * BIG_NUDGE, 0.7), self.lift(0, 0.7))

    def wiggle_w(self) -> Keys:
        return in_turn(self.line.slide_to(self.study.pulled_down(0.7), 0.7), self.tilt(0, 0.7))

    def single_out(self) -> Keys:
        return in_turn(self.plot.others.to(0), self.plot.look(self.shots.close))

    def bring_back_the_others(self) -> Keys:
        return in_turn(self.plot.look(self.shots.squares), self.plot.others.to(1))

    def dim_the_examples(self, springs: float, dots: float) -> Keys:
        return together(self.line.strength.to(springs), self.plot.strength.to(dots))

    def show_the_curve(self) -> Keys:
        return in_turn(self.plot.look(self.shots.beside_the_curve), self.curve.appear())

    def put_the_strips_away(self) -> Keys:
        square = self.square
        return in_turn(square.strips.to(0, QUICK), together(square.stacked.jump(0), self.lift(0, QUICK)))

    def drag_across_the_line(self) -> Keys:
        return together(self.plot.dragged.to(1.85, SLOW), self.plot.look(self.shots.above_the_line, SLOW))

    def go_to_the_start(self) -> Keys:
        """By default the line is there already."""
        sliding = self.line.slide_to(self.study.runs[0].points[0], CALM)
        return together(sliding, self.plot.look(self.shots.started))

    def go_in_on_the_corner(self) -> Keys:
        clearing = together(self.plot.axes.to(0, BRISK), self.risers.leave(BRISK), self.line.leave(BRISK))
        return in_turn(clearing, self.plot.look(self.shots.corner))

    def draw_back_from_the_corner(self) -> Keys:
        drawing_back = together(self.plot.look(self.shots.close), self.lift(NUDGE, CALM))
        return in_turn(drawing_back, together(self.plot.axes.to(1, QUICK), self.risers.appear(), self.line.appear()))

    def go_in_on_the_nudges(self) -> Keys:
        clearing = together(self.square.leave(), self.line.strength.to(0, QUICK))
        return in_turn(clearing, self.plot.look(self.shots.nudges))

    def draw_back_to_the_square(self) -> Keys:
        drawing_back = together(self.risers.counted.to(0, BRISK), self.plot.look(self.shots.close, STEADY))
        return in_turn(drawing_back, together(self.square.appear(), self.line.strength.to(1, QUICK)))

    def show_the_pulls(self, springs: float) -> Keys:
        pulls = self.pulls
        return in_turn(
            pulls.grown.jump(0), together(pulls.appear(0), pulls.grown.to(1), self.line.strength.to(springs))
        )

    def turn_under_the_pull(self, arm: int) -> Keys:
        turning = self.line.slide_to(self.study.pulled_down(0.2 * arm), CALM)
        return together(turning, self.lever.turning.to(1, CALM))

    def move_the_pull_out(self) -> Keys:
        easing_off = together(self.lift(0, QUICK), self.lever.turning.to(0, QUICK))
        return in_turn(easing_off, self.lever.arm.to(3, CALM))

    def take_to_the_start(self, *, flat: bool = False) -> Keys:
        """Of the first run or the flat one, by hand, from wherever a run has left it."""
        run = self.study.flat if flat else self.study.runs[0]
        taking = self.line.take_in_hand(run.points[0], CALM)
        return in_turn(taking, together(self._is_flat.jump(flat), self.line.clock.jump(0)))

    def show_the_other_starts(self) -> Keys:
        lines = self.other_lines
        return together(self.line.appear(), *(in_turn(line.clock.jump(0), line.appear()) for line in lines))

    def first_steps(self) -> Keys:
        return in_turn(self.line.let_go(), self.line.step_to(self.study.few_steps, LONG))

    def finish_the_starts(self) -> Keys:
        """All on one count of steps, so the first line begins again."""
        pairs = zip(self.study.runs, [self.line, *self.other_lines], strict=True)
        replays = (Replay(run, line, last=self.study.steps_played(run), seconds=2 * LONG) for run, line in pairs)
        return in_turn(self.line.let_go(), together(*replays))

    def release(self, seconds: float = LONG) -> Keys:
        return in_turn(self.line.let_go(), Replay(self.study.runs[0], self.line, seconds=seconds))

    def release_the_flat_line(self) -> Keys:
        run, seen = self.study.flat, self.study.last_visible_step
        swing = Replay(run, self.line, last=seen, seconds=2 * LONG)
        return in_turn(self.line.let_go(), swing, Replay(run, self.line, first=seen, seconds=STEADY))

    def bring_the_rule_beside_the_sums(self) -> Keys:
        if self.shots.is_narrow:
            return self.slopes_into("rule", CALM)
        rows = zip((self.by_b, self.by_w), self.shots.rows_beside_the_rule, strict=True)
        return in_turn(together(*(row.place.to(place) for row, place in rows)), self.rules.appear())

    def make_room_for_the_sums(self) -> Keys:
        rows = zip((self.by_b, self.by_w), self.shots.rows_of_sums, strict=True)
        moves = (row.place.to(place, CALM) for row, place in rows)
        making_room = together(self.plot.look(self.shots.under_the_sums), self.take_to_the_start(), *moves)
        return in_turn(making_room, together(self.by_b.appear_as("tidied"), self.by_w.appear_as("tidied")))
