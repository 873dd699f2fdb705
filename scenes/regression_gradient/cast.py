"""The figures of the film, and the moves that take several of them."""

from gdclips.narration.numbers import count, exact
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
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Value,
    in_turn,
    together,
)

from . import formulas
from .curve import CostCurve
from .formulas import AlignedEquation
from .props import Examples, Lever, Line, Pulls
from .shots import Shots
from .square import Ends, Risers, Square, Squares
from .study import Study

BIG_NUDGE, NUDGE, TINY_NUDGE = 0.2, 0.1, 0.012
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
        self.squares, self.lever = Squares(self.line, study, shots.squares), Lever(self.line, study, label)
        self.curve = CostCurve(shots.curve, self.line, study, label)
        self.pull = Pulls(self.line, study, "b", label("pull", when=convention))
        self.turn = Pulls(self.line, study, "w", label("turn", when=convention))

        self.title = Note(title, shots.heading, LARGE if shots.is_narrow else HEADING)
        self.model = Note("f(x) = w x + b", shots.heading, HEADING, style="number")
        self.model_again = Note("f(x) = w x + b", shots.model, LARGE, style="number")
        self.for_one = Note(label("for_one"), shots.beside_the_rows, SMALL)
        self.enlarged = Note(label("enlarged"), shots.low_corner, SMALL)
        self.by_b = AlignedEquation(formulas.slope("b", convention, label), shots.rows[0], _ROW_SIZE)
        self.by_w = AlignedEquation(formulas.slope("w", convention, label), shots.rows[1], _ROW_SIZE)
        self.cost = AlignedEquation(formulas.cost(convention, label), shots.rows[2], _ROW_SIZE)
        self.counter, self.index = Figure(self._paint_counter), Figure(self._paint_index)

    def _paint_index(self, pen: Pen) -> None:
        example = self.study.example
        dot, hit = self.plot.at(example.x, example.y), self.line.above(example.x)
        away = 0.42 if hit[1] > dot[1] else -0.42
        pen.dots(hit, "w", 0.12)
        pen.math("f(x^((i)))", hit + (0, away), BODY)
        pen.math("(x^((i)), y^((i)))", dot - (0, away), BODY)

    def _paint_counter(self, pen: Pen) -> None:
        alpha = f"α = {exact(self.line.run.alpha)}"
        step = self._say("step_count", step=count(self.line.steps_done))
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
        return in_turn(self.lift(BIG_NUDGE, 0.7), self.lift(0, 0.7))

    def wiggle_w(self) -> Keys:
        return in_turn(self.tilt(NUDGE, 0.7), self.tilt(0, 0.7))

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

    def show_each(self, pulls: Pulls) -> Keys:
        afresh = together(*(each.jump(0) for each in (pulls.grown, pulls.levered, pulls.evened, pulls.gathered)))
        return in_turn(afresh, together(pulls.appear(0), pulls.grown.to(1), self.line.strength.to(0.25)))

    def gather(self, pulls: Pulls) -> Keys:
        gathering = together(pulls.gathered.to(1, CALM), self.line.strength.to(1, CALM))
        return in_turn(pulls.evened.to(1), gathering)

    def draw_again(self, pulls: Pulls) -> Keys:
        return in_turn(pulls.grown.to(0, BRISK), pulls.grown.to(1, CALM))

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

    def enlarge_the_arrows(self, times: float) -> Keys:
        note = self.enlarged.leave() if times == 1 else self.enlarged.appear()
        return together(self.pull.enlarged.to(times), self.turn.enlarged.to(times), note)

    def release(self, seconds: float = LONG, *, flat: bool = False) -> Keys:
        run = self.study.flat if flat else self.study.runs[0]
        return in_turn(self.line.let_go(), Replay(run, self.line, seconds=seconds))

    def return_to_the_rule(self) -> Keys:
        rows = zip((self.by_b, self.by_w), self.shots.rows, strict=False)
        moves = (row.place.to(place, CALM) for row, place in rows)
        return together(self.slopes_into("rule", CALM), *moves, self.plot.look(self.shots.starts).after(QUICK))

    def make_room_for_the_sums(self) -> Keys:
        rows = zip((self.by_b, self.by_w), self.shots.rows_of_sums, strict=True)
        moves = (row.place.to(place, CALM) for row, place in rows)
        return together(self.plot.look(self.shots.under_the_sums), self.take_to_the_start(), *moves)
