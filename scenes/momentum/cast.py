"""What appears in the film, and the moves that take several figures at once."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import exact, unit_for
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    RUN_INKS,
    SLOW,
    STEADY,
    Ball,
    Equation,
    Figure,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Term,
    Value,
    evenly,
    in_steps_of,
    in_turn,
    together,
)
from gdmath import Trajectory
from gdmath.studies.choices import rounded

from .piles import PILE_INK, Pile, Series
from .readouts import LimitDial, Scores
from .shots import DIMMED, Shots
from .study import RECORDED, Ravine, Study
from .valleys import Valley

_FEW_STEPS = 30
"""So many can be played at a steady beat."""
_LEFT = -2.9
"""The middle of a formula that stands over the gentle valley."""


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_a_map: bool) -> None:
        self.study, self._say, self.shots = study, say, Shots(study, layout)
        shots, alpha = self.shots, study.plain.alpha
        self.alpha, self.beta = Value(alpha, in_steps_of(unit_for(alpha))), Value(study.beta, in_steps_of(0.01))
        self.title = Note(title, shots.safe.at(0.5, 0.94), HEADING)
        self.ground = shots.ground(is_a_map)
        self.compass = Figure(self._paint_compass)
        self.plain = Ball(self.ground, lambda: study.run_with(self.alpha()), RUN_INKS[0], is_dashed=True)
        self.momentum = Ball(self.ground, lambda: study.run_with(self.alpha(), self.beta()), PILE_INK)
        self.balls = self.plain, self.momentum
        self.scores = Scores(shots.scores, self.balls, say)
        self.slider = LimitDial(shots.slider, self.alpha, study.tipping_point or 1, study.raised_tipping_point, say)
        self.dial = Figure(self._paint_dial)
        self.valleys = [self._valley(study.ravine, side) for side in (0, 1)] if study.ravine else []
        self.arrows, self.pile_name = Figure(self._paint_arrows), Value(say("pile"))
        self.piles = [self._pile(side) for side in (0, 1)]
        self.steady = Series(study, shots.unfaded(), say("agree"), self.pile_name, say, is_flipping=False)
        self.flipping = Series(study, shots.alone(0), say("argue"), self.pile_name, say, is_flipping=True)
        self._write_the_rules()
        self.map = self.ground, self.compass, self.settings, self.scores, self.plain
        self.racing = self.update, self.rule, *self.map, self.momentum

    def _valley(self, ravine: Ravine, side: int) -> Valley:
        name = self._say(("along", "across")[side])
        name = self._say("knob", way=name, knob=ravine.knobs[side]) if ravine.knobs else name
        return Valley(self.balls, ravine, side, self.shots, name)

    def _pile(self, side: int) -> Pile:
        pushes, source = self.study.pushes, self.valleys[side].hop if self.valleys else None
        title = self._say(("gentle_side", "steep_side")[side])
        return Pile(pushes[side], self.shots.recorded(pushes, side), title, self.pile_name, source)

    def _write_the_rules(self) -> None:
        say, line, plus = self._say, self.shots.line, Term("+", name="−")
        slope, push = Term(say("slope_name"), "slope", "slope", True), Term(say("push"), "slope", "push", True)
        pile, v = Term(say("pile"), PILE_INK, "v", is_a_word=True), Term("v", PILE_INK, is_math=True)
        kept, beta = Term(self.study.written(self.study.beta), PILE_INK, "β"), Term("beta", PILE_INK, "β", is_math=True)
        self._knob = Value(self.study.knobs[0])
        knob = Term(self._knob, name="new"), Term("←"), Term(self._knob, name="old")
        rules = {
            name: (*knob, sign, Term("α"), Term("×"), term)
            for name, sign, term in (
                ("plain", Term("−"), slope),
                ("push", plus, push),
                ("pile", plus, pile),
                ("v", plus, v),
            )
        }
        self.rule = Equation(rules, line(0), 66, room=self.shots.column.width)
        self.push = Equation({"push": (push, Term("="), Term("−"), replace(slope, is_joined=True))}, line(1, _LEFT), 66)
        updates = {
            name: (replace(total, name="new"), Term("←"), share, Term("×"), total, *last)
            for name, total, share, last in (
                ("pile", pile, kept, (plus, push)),
                ("beta", pile, beta, (plus, push)),
                ("v", v, beta, (plus, push)),
                ("momentum", v, beta, (Term("−"), slope)),
            )
        }
        self.update = Equation(updates, line(1, 0), 66)
        rate = Term("α"), Term("="), Term(lambda: exact(self.alpha()), "alpha", "rate")
        share = Term(lambda: exact(self.beta()), PILE_INK, "share")
        both = *rate, Term(",", is_joined=True), beta, Term("=", name="is"), share
        self.settings = Equation({"plain": rate, "both": both}, line(0.9), BODY, room=self.shots.column.width)

    def _paint_compass(self, pen: Pen) -> None:
        if self.study.ravine and self.shots.column != self.shots.safe:
            self.ground.paint_compass(pen, self.shots.safe.at(0.4, 0.05))

    def _paint_dial(self, pen: Pen) -> None:
        track, beta = self.shots.dial, self.beta()
        pen.line([track.at(0, 0), track.at(1, 0)], "muted", 8, 0.6)
        for end in 0, 1:
            pen.text(str(end), track.at(1.14 * end - 0.07, 0), "muted", BODY)
        pen.ball(track.at(beta, 0), PILE_INK)
        pen.math(f"[{PILE_INK}: beta = {exact(beta)}]", track.at(0.28, 1), 66, 1)

    def _paint_arrows(self, pen: Pen) -> None:
        for valley in self.valleys:
            valley.paint_arrows(pen, self._say, self._say("new_v" if self.pile_name() == "v" else "pile"))

    def cuts(self) -> list[Guide]:
        """Through the bottom of the ravine, across it and along it."""
        if not (ravine := self.study.ravine):
            return []
        reach = 1.1 * np.abs(ravine.shadows(self.study.plain.points[0]))
        along, across = (ravine.bottom + np.linspace(-way, way, 41) for way in reach[:, None] * ravine.ways)
        steep = Guide(self.ground, across[::-1], self.valleys[1].ink, 6).named(self._say("steep"), (0.6, 1.2))
        return [steep, Guide(self.ground, along, self.valleys[0].ink, 6).named(self._say("gentle"), (1.3, 0))]

    def notes(self, *keys: str, places: list[tuple[float, float]]) -> list[Note]:
        return [Note(self._say(key), at, LARGE, "alpha") for key, at in zip(keys, places, strict=True)]

    def look_from_above(self) -> Keys:
        dimmed = together(self.ground.skin.to(DIMMED, LONG), self.ground.rings.to(3 * DIMMED, LONG))
        return together(self.ground.look(self.shots.map_of(self.ground), LONG), dimmed)

    def play(self, *balls: Ball, first: int = 0, last: int, seconds: float) -> Keys:
        """On one clock."""
        if last - first > _FEW_STEPS:
            return Replay(self.study.plain, *balls, first=first, last=last, seconds=seconds)
        return together(*(ball.step_to(last, seconds) for ball in balls))

    def point_at(self, ball: Ball) -> Keys:
        ring = ball.ring()
        return in_turn(ring.grow(), ring.leave().after(QUICK))

    def start_again(self, *balls: Ball) -> Keys:
        return together(*(ball.go_back(self.study.plain.points[0]) for ball in balls))

    def turn_alpha(self, share: float) -> Keys:
        """To that share of the tipping point."""
        return self.alpha.to(rounded(share * (self.study.tipping_point or 1), 3), SLOW)

    def lift(self, *valleys: Valley, x: float = _LEFT) -> Keys:
        """The map leaves, and these shadows' lines swing into their places and grow their valleys."""
        leaving = together(*(each.leave(STEADY) for each in self.map))
        lifted = (together(each.lifted.to(1, SLOW), each.risen.to(1, CALM).after(CALM)) for each in valleys)
        return together(leaving, *lifted, self.rule.place.to(self.shots.line(0, x), SLOW).after(QUICK))

    def clear_the_record(self) -> Keys:
        if not self.valleys:
            return together(
                self.rule.place.to(self.shots.line(0, 2.9)), self.push.place.jump(self.shots.line(0, _LEFT))
            )
        return together(self.start_again(self.plain), *(each.hops.to(0, BRISK) for each in self.valleys))

    def feel(self, steps: range, seconds: float) -> Keys:
        """Each push is drawn, and then the ball follows it."""
        moves = list[Keys]()
        for step in steps:
            moves.append(together(*(pile.felt.to(step + 1, 0.45 * seconds) for pile in self.piles)))
            moves.append(self.plain.step_to(step + 1, 0.55 * seconds))
        return in_turn(*moves)

    def file_the_pushes(self) -> Keys:
        filed = together(*(pile.filed.to(1, SLOW) for pile in self.piles))
        return together(filed, self.rule.place.to(self.shots.line(0, 0), SLOW))

    def read_down(self, pile: Pile, seconds: float = SLOW) -> Keys:
        """Lights its rows, one after another."""
        return in_turn(pile.lit.to(RECORDED, seconds, evenly), pile.lit.jump(-1))

    def roll(self, ravine: Ravine) -> Keys:
        """A run that forgets nothing stands ready in the gentle valley, with its arrows."""
        gentle = self.valleys[0]
        ready = together(self.beta.jump(1), self.momentum.clock.jump(0), gentle.followed.jump(1))
        carried = together(self.arrows.appear(), gentle.push.to(1, QUICK), gentle.pile.to(1, QUICK))
        grown = together(gentle.appear(STEADY), gentle.stand.to(self.shots.gentle_alone(ravine), CALM))
        return in_turn(ready, grown, carried)

    def bring_in_the_series(self) -> Keys:
        steady = self.steady
        ready = together(steady.joined.jump(1), steady.ages.jump(1), steady.appear())
        return together(ready, steady.felt.to(RECORDED, STEADY, evenly))

    def go_in_on_the_series(self) -> Keys:
        closer = self.steady.rows.to(self.shots.alone(0), CALM)
        return together(self.steady.ages.to(0, QUICK), self.steady.faded.jump(RECORDED), closer)

    def flip(self) -> Keys:
        """A copy takes the place of the steady series, and every other arrow turns round."""
        steady, copy = self.steady, self.flipping
        cleared = together(steady.summed.to(0, BRISK), steady.terms.to(0, BRISK))
        ready = together(copy.joined.jump(1), copy.faded.jump(RECORDED), copy.felt.jump(RECORDED + 1))
        swap = together(copy.appear(BRISK), steady.leave(BRISK))
        turned = together(copy.flipped.to(1, CALM), copy.rows.to(self.shots.alone(1), CALM))
        return in_turn(together(cleared, ready), swap, turned)

    def compare_the_series(self) -> Keys:
        steady, flipping = self.steady, self.flipping
        ready = together(steady.rows.jump(self.shots.compared(0)), steady.summed.jump(1), flipping.terms.to(0, BRISK))
        return in_turn(ready, flipping.rows.to(self.shots.compared(1), STEADY), steady.appear())

    def stack_the_rules(self, top: float, x: float | None, seconds: float = STEADY) -> Keys:
        lines = enumerate((self.update, self.rule))
        return together(*(each.place.to(self.shots.line(top + row, x), seconds) for row, each in lines))

    def line_up(self) -> Keys:
        """For the race, with the rules beside the map."""
        rates = together(self.alpha.jump(self.study.plain.alpha), self.beta.jump(self.study.beta))
        ready = together(rates, self._knob.jump(self.study.knobs[0]), *(ball.clock.jump(0) for ball in self.balls))
        settings = together(self.settings.place.jump(self.shots.line(1.9)), self.settings.appear_as("both"))
        return together(ready, in_turn(self.stack_the_rules(0, None), settings))

    def go_to_the_steep_valley(self, ravine: Ravine, run: Trajectory) -> Keys:
        steep = self.valleys[1]
        gone = together(self.momentum.leave(), self.update.leave(), self.dial.leave(), self.rule.turn_into("plain"))
        arrows = (each.jump(0) for each in (self.valleys[0].push, self.valleys[0].pile, steep.lifted, steep.risen))
        ready = together(*arrows, steep.followed.jump(0), steep.hops.jump(1), self.start_again(*self.balls))
        stood = together(steep.stand.jump(self.shots.steep_alone(ravine, run, 1)), steep.appear().after(BRISK))
        lifted = together(
            self.lift(steep, x=0), self.slider.appear().after(SLOW), self._knob.jump(self.study.knobs[1]).after(STEADY)
        )
        return together(gone, ready, stood, lifted.after(QUICK))

    def add_momentum_in_the_valley(self) -> Keys:
        steep, line = self.valleys[1], self.shots.line
        swap = together(steep.rival.jump(1), steep.followed.jump(1), self.momentum.present.jump(0))
        room = together(
            self.rule.place.to(line(0, 2.6)), self.rule.turn_into("v"), self.update.place.jump(line(0, -2.4))
        )
        return together(in_turn(swap, self.momentum.present.to(1, QUICK)), in_turn(room, self.update.appear()))

    def add_momentum_on_the_map(self) -> Keys:
        room = together(self.stack_the_rules(0, None, QUICK), self.settings.place.to(self.shots.line(1.9), QUICK))
        turned = together(self.rule.turn_into("v"), self.settings.turn_into("both"))
        return in_turn(room, together(self.update.appear_as("momentum"), turned, self.momentum.appear()))
