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
    rule_terms,
    together,
)
from gdmath import Trajectory
from gdmath.studies.choices import rounded

from .cards import Moral, Scores, Slider, paint_card
from .shots import Shots
from .study import RECORDED, Split, Study
from .valleys import Piles, Valleys

_FEW_STEPS = 30
"""So many can be played at a steady beat."""


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_a_map: bool) -> None:
        self.study, self._say, self.shots = study, say, Shots(study, layout)
        shots, alpha = self.shots, study.plain.alpha
        self.alpha, self.beta = Value(alpha, in_steps_of(unit_for(alpha))), Value(study.beta, in_steps_of(0.01))
        self.title = Note(title, shots.safe.at(0.5, 0.94), HEADING)
        self.ground = shots.ground(is_a_map)
        self.plain = Ball(self.ground, lambda: study.run_with(self.alpha()), RUN_INKS[0], is_dashed=True)
        self.momentum = Ball(self.ground, lambda: study.run_with(self.alpha(), self.beta()), RUN_INKS[1])
        self.scores = Scores(shots.scores, [self.plain, self.momentum], say)
        self.moral, self.card = Moral(shots.dial, say), Figure(self._paint_card)
        self.beta_dial = Slider(shots.dial, self.beta, "β", RUN_INKS[1], 1)
        self.valleys = self._valleys(study.split) if study.split else None
        self.piles = Piles(study, shots, say("pile"), None if self.valleys is None else self.valleys.hop)
        self._titles = [Note(say(key), at) for key, at in zip(("steady", "flipping"), shots.titles, strict=True)]
        self._write_the_rules()
        self.opening = self.ground, self.card, self.rule, self.settings, self.scores, self.plain
        self.recording = self.rule, self.piles, *(self._titles if self.valleys is None else [self.valleys])
        self.racing = *self.opening, self.update, self.momentum

    def _valleys(self, split: Split) -> Valleys:
        names = [self._say(key) for key in ("along", "across")]
        if split.knobs:
            names = [self._say("knob", way=name, knob=knob) for name, knob in zip(names, split.knobs, strict=True)]
        return Valleys([self.plain, self.momentum], self.study, split, self.shots, names)

    def _write_the_rules(self) -> None:
        say, ink, shots = self._say, RUN_INKS[1], self.shots
        slope = Term(say("slope_name"), "slope", "slope", is_a_word=True)
        pile, v = Term(say("pile"), ink, "v", is_a_word=True), Term("v", ink, is_math=True)
        kept, beta = Term(self.study.written(self.study.beta), ink, "β"), Term("beta", ink, "β", is_math=True)
        step = Term(say("step_name"), is_a_word=True), Term("="), Term("α"), Term("×")
        steps = {"plain": rule_terms(slope), "slope": (*step, slope), "pile": (*step, pile), "v": (*step, v)}
        self.rule = Equation(steps | {"momentum": rule_terms(v)}, shots.line(0), room=self._room)
        updates = {
            name: (replace(total, name="new"), Term("←"), share, Term("×"), total, Term("+"), slope)
            for name, total, share in (("pile", pile, kept), ("beta", pile, beta), ("v", v, beta))
        }
        self.update = Equation(updates, shots.line(0, False), room=None if shots.is_wide else self._room)
        rate = Term("α"), Term("="), Term(lambda: exact(self.alpha()), "alpha", "rate")
        share = Term(",", is_joined=True), beta, Term("=", name="is"), Term(lambda: exact(self.beta()), ink, "share")
        self.settings = Equation({"plain": rate, "both": (*rate, *share)}, shots.line(1), BODY, room=self._room)

    @property
    def _room(self) -> float:
        return self.shots.rules.width + 0.15

    def _paint_card(self, pen: Pen) -> None:
        paint_card(pen, replace(self.shots.rules, bottom=self.settings.place()[1] - 0.3))

    def cuts(self) -> list[Guide]:
        """Through the bottom of the ravine, across it and along it."""
        split = self.study.split
        if not (split and self.study.ravine):
            return []
        reach = 1.1 * np.abs(split.shadows(self.study.plain.points[0]))
        along, across = (split.centre + np.linspace(-way, way, 41) for way in reach[:, None] * split.ways)
        inks = split.knobs or ("text", "text")
        steep = Guide(self.ground, across[::-1], inks[1], 6).named(self._say("steep"), (-0.6, 1.2))
        return [steep, Guide(self.ground, along, inks[0], 6).named(self._say("gentle"), (0, 1.5))]

    def look_at(self, *runs: Trajectory, seconds: float = CALM) -> Keys:
        return self.ground.look(self.shots.map_of(self.ground, *runs), seconds)

    def play(self, *balls: Ball, first: int = 0, last: int, seconds: float) -> Keys:
        """On one clock."""
        if last - first > _FEW_STEPS:
            return Replay(self.study.plain, *balls, first=first, last=last, seconds=seconds)
        return together(*(ball.step_to(last, seconds) for ball in balls))

    def race(self, first: int, last: int, seconds: float) -> Keys:
        return self.play(self.plain, self.momentum, first=first, last=last, seconds=seconds)

    def point_at(self, ball: Ball) -> Keys:
        ring = ball.ring()
        return in_turn(ring.grow(), ring.leave().after(QUICK))

    def get_ready(self) -> Keys:
        """For the race that was asked for."""
        back = together(self.start_again(self.plain, self.momentum), self.look_at(*self.study.shown, seconds=STEADY))
        return in_turn(back, self.alpha.jump(self.study.plain.alpha), self.plain.trail.jump(1))

    def start_again(self, *balls: Ball) -> Keys:
        return together(*(ball.go_back(self.study.plain.points[0]) for ball in balls))

    def leave_the_map(self) -> Keys:
        leaving = (each.leave(STEADY) for each in (self.ground, self.plain, self.card, self.scores, self.settings))
        return together(*leaving, self.rule.place.to(self.shots.line(0, False), SLOW).after(QUICK))

    def alpha_dial(self, is_wide: bool) -> Slider:
        limit, box = self.study.tipping_point or 1, self.shots.wide_dial if is_wide else self.shots.dial
        return Slider(box, self.alpha, "α", "alpha", 1.6 * limit, (limit, self._say("tipping_point")))

    def turn_alpha(self, share: float) -> Keys:
        """To that share of the tipping point."""
        return self.alpha.to(rounded(share * (self.study.tipping_point or 1), 3), SLOW)

    def wishes(self, places: list[tuple[float, float]]) -> list[Note]:
        return [Note(self._say(key), at, LARGE, "alpha") for key, at in zip(("big", "small"), places, strict=True)]

    def clear_the_record(self) -> Keys:
        if self.valleys is None:
            return self.leave_the_map()
        return together(self.start_again(self.plain), self.alpha.jump(self.study.plain.alpha).after(QUICK))

    def record(self, steps: range, seconds: float) -> Keys:
        """A slope is felt, the ball follows it, and its arrow is filed, with so long for each."""
        piles, moves = self.piles, list[Keys]()
        for step in steps:
            felt, aged = piles.felt.to(step + 1, 0.25 * seconds), piles.aged.to(step, 0.35 * seconds)
            if self.valleys is not None:
                raised = self.valleys.stand.to(self.shots.stand(self.shots.high_axis), 0.35 * seconds)
                filed = together(aged, raised, piles.filed.to(step + 1, 0.35 * seconds))
                moves += felt, self.plain.step_to(step + 1, 0.4 * seconds), filed
            else:
                moves += aged, felt
        return in_turn(*moves)

    def read_down(self, *sides: int, first: int = 0, seconds: float = SLOW) -> Keys:
        """Lights the rows of those piles, one after another."""
        lights = (self.piles.lit[side] for side in sides)
        sweeps = (in_turn(lit.jump(first - 1), lit.to(RECORDED, seconds, evenly), lit.jump(-1)) for lit in lights)
        return together(*sweeps)

    def add_up(self, side: int) -> Keys:
        return in_turn(self.piles.summed[side].to(1, QUICK), self.piles.counted[side].to(1, BRISK))

    def write_the_update(self) -> Keys:
        return in_turn(self.rule.place.to(self.shots.line(1, False), QUICK), self.update.appear_as("pile"))

    def clear_the_piles(self) -> Keys:
        """The valleys fill the frame again, with momentum at its start."""
        if self.valleys is None or not self.study.ravine:
            return self.read_down(0, 1)
        valleys = self.valleys
        room = together(
            self.piles.leave(), valleys.stand.to(self.shots.stand(self.shots.low_axis - 1), SLOW).after(BRISK)
        )
        swap = in_turn(self.plain.present.to(0, QUICK), valleys.followed.jump(1), self.momentum.present.jump(0))
        return together(room, in_turn(swap, self.momentum.present.to(1, QUICK)))

    def line_up_the_rules(self, seconds: float) -> Keys:
        """On the map, over the settings."""
        lines = enumerate((self.update, self.rule, self.settings))
        return together(*(each.place.to(self.shots.line(number), seconds) for number, each in lines))

    def bring_back_the_map(self) -> Keys:
        valleys, cleared = self.valleys, together(*(each.leave() for each in (self.piles, *self._titles)))
        coming = together(*(each.appear(STEADY) for each in self.racing), self.settings.appear_as("both"))
        laid = together(self.line_up_the_rules(STEADY), coming.after(STEADY))
        if valleys is None:
            return together(cleared, self.get_ready(), laid)
        flat = together(cleared, self.get_ready(), valleys.risen.to(0))
        return in_turn(flat, together(valleys.lifted.to(0, SLOW), laid), valleys.leave())

    def remove_momentum(self) -> Keys:
        gone = together(self.momentum.leave(), self.update.leave(BRISK))
        turned = together(self.rule.turn_into("plain"), self.settings.turn_into("plain"))
        moved = together(self.rule.place.to(self.shots.line(0)), self.settings.place.to(self.shots.line(1)))
        return together(gone, turned, moved.after(BRISK))

    def add_momentum(self) -> Keys:
        rules = together(self.line_up_the_rules(QUICK), self.update.place.jump(self.shots.line(0)))
        turned = together(self.rule.turn_into("momentum"), self.settings.turn_into("both"))
        return in_turn(rules, together(self.update.appear_as("v"), turned, self.momentum.appear()))
