"""The update rule part by part, and why w and b change at the same time."""

from dataclasses import dataclass

import numpy as np
from manim import DOWN, UP, FadeIn, FadeOut, ReplacementTransform, VGroup

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.stage import facts
from gdclips.stage.contours import ContourMap
from gdclips.stage.effects import Light, Ping, everything_but
from gdclips.stage.layout import BODY, SAFE
from gdclips.stage.lecture import Lecture
from gdclips.stage.numbers import brief
from gdclips.stage.recipe import Recipe
from gdclips.stage.region import Region
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.rule import Tally, general_rule, partial_rule
from gdclips.stage.scatter import data_notes
from gdclips.stage.text import Label, Math
from gdclips.stage.track import Track
from gdmath import Formula, fit, scenarios, two_houses


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default 0.1 on the two houses.")
    start: params.Point | None = params.start("W,B", "The start. By default 0,0 on data.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")
    cost: str | None = params.surface(None)

    def runs(self) -> scenarios.Runs:
        starts = [self.start] if self.start else []
        if self.cost and self.data:
            raise InputError("Give either --cost or --data, since each defines the cost.")
        if self.cost:
            run = scenarios.neighbours(Formula(self.cost, surface=True), self.alpha, starts, self.steps)[0]
        else:
            alpha = self.alpha or (None if self.data else 0.1)
            (run,) = fit(self.dataset(two_houses), alpha, starts, self.steps, self.scale)
        return scenarios.both_orders(run, self.steps or max(run.moves, 12))


RECIPES, ASIDE = BODY.columns(1.85, 1, gap=0.3)
MAP, TALLY = ASIDE.rows(4.5, 1, gap=0.1)


class UpdateRule(Lecture):
    def construct(self) -> None:
        self.region = Region.of_paths(self.runs)
        rules = self.build_the_rule()
        self.compare_orders(rules)
        self.follow_both_paths()
        self.generalise()

    def build_the_rule(self) -> VGroup:
        self.chapter("rule")
        rule = Math(partial_rule("w", inline=False), (0, 0.5), 130)
        with self.beat("question"):
            self.play(FadeIn(rule.term("w.new"), shift=DOWN))
            self.play(FadeIn(rule, lag_ratio=0.2), run_time=2.5)
        notes = VGroup()
        for key, term, ink, level in (
            ("assign", "text.arrow", "text", -1),
            ("alpha", "alpha", "alpha", -1),
            ("slope", "slope", "slope", -1.75),
        ):
            x = rule.term(term).get_x()
            notes.add(Label(self.label("part", when=key), (x, level), 40, ink, room=2 * (SAFE.right - x)))
            with self.beat(key):
                self.play(Light(rule.term(term), ink=ink, run_time=3), FadeIn(notes[-1], shift=0.3 * UP))
                self.play(
                    Light(
                        rule.term({"assign": "w.new", "alpha": "alpha", "slope": "w.old"}[key]),
                        ink="w" if key != "alpha" else ink,
                    )
                )
        pair = VGroup(
            *(Math(partial_rule(name, inline=False), (0, y), 100) for name, y in (("w", 1.4), ("b", -1.2)))
        )
        with self.beat("and_b"):
            self.play(FadeOut(notes), ReplacementTransform(rule, pair[0]))
            self.play(FadeIn(pair[1], shift=DOWN))
            self.play(Light(pair[0].term("w.new"), pair[1].term("b.new")))
        return pair

    def compare_orders(self, rules: VGroup) -> None:
        self.chapter("order")
        together, in_turn = self.runs
        top, bottom = RECIPES.rows(2.9, 2.2, gap=0.3)
        self.recipes = first, second = Recipe(top, together, self.label), Recipe(bottom, in_turn, self.label)
        self.contours = ContourMap(MAP, self.region)
        self.tracks = Track(self.contours, together), Track(self.contours, in_turn, "text", hollow=True)
        self.tally = Tally(TALLY, together, self.label)
        with self.beat("example", together, "cost" if self.params.cost else "data"):
            self.play(FadeOut(rules), run_time=0.5)
            note = (
                self.corner(self.contours.definition)
                if self.params.cost
                else data_notes(together, self.label, False)
            )
            self.play(self.contours.draw(), FadeIn(note), FadeIn(first.heading))
            self.play(FadeIn(self.tracks[0], self.tally), Ping(self.tracks[0].ball))
        with self.beat("temporaries"):
            self.play(FadeIn(first.lines[0], shift=0.3 * DOWN))
            self.play(FadeIn(first.lines[1], shift=0.3 * DOWN))
            self.play(Light(first.olds))
            self.play(Aim(together, first.numbers, self.tracks[0], self.tally))
        with self.beat("assign_both"):
            self.play(FadeIn(first.lines[2], shift=0.3 * DOWN))
            self.play(Move(together, first.numbers, self.tracks[0], self.tally))
        with self.beat("sequential"):
            self.play(FadeIn(second.heading, second.lines[0], self.tracks[1]))
            self.play(FadeIn(second.lines[1], shift=0.3 * DOWN))
            self.play(Aim(in_turn, second.numbers), run_time=0.5)
            self.play(
                Light(first.slope_of_b, ink="slope"), Light(second.slope_of_b, ink="slope", run_time=2.5)
            )
        with self.beat("difference", when=self.first_difference(), **self.first_bs()):
            self.play(Move(in_turn, second.numbers, self.tracks[1]))
            self.play(Light(first.new_b, ink="b", run_time=2.5), Light(second.new_b, ink="b", run_time=2.5))

    def follow_both_paths(self) -> None:
        self.chapter("repeat")
        together, in_turn = self.runs
        last = max(run.moves for run in self.runs)
        endings = [
            "works" if run.verdict.arrival is not None else "fails" if facts.in_trouble(run) else "short"
            for run in self.runs
        ]
        with self.beat("repeat"):
            self.play(
                Replay(
                    together,
                    self.recipes[0].numbers,
                    self.tracks[0],
                    self.tally,
                    first=1,
                    last=last,
                    seconds=9,
                ),
                Replay(in_turn, self.recipes[1].numbers, self.tracks[1], first=1, last=last, seconds=9),
            )
        cases = ["same"] if self.paths_coincide() else ["_".join(endings)]
        with self.beat("endings", together, cases, poster=True):
            self.play(Ping(self.tracks[0].ball), Light(self.recipes[0].heading, ink="w", run_time=2.5))
            self.play(Ping(self.tracks[1].ball, ink="text"), Light(self.recipes[1].heading, run_time=2.5))

    def generalise(self) -> None:
        self.chapter("general")
        rules = general_rule(BODY.inset(top=0.2, bottom=0.2), 76)
        with self.beat("general"):
            self.play(FadeOut(*everything_but(self, self.title)), run_time=0.5)
            self.play(FadeIn(rules, shift=0.4 * DOWN, lag_ratio=0.1), run_time=3)
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(*(rule.term("slope") for rule in rules), ink="slope", run_time=2))
            self.play(Light(*(rule.term("w.new", "b.new") for rule in rules), run_time=2))

    def first_bs(self) -> dict[str, str]:
        bs = [run.landing(0)[1] for run in self.runs]
        digits = facts.digits_for(self.runs[0])
        return (
            dict(zip(("together", "in_turn"), (brief(b, digits) for b in bs), strict=True))
            if np.isfinite(bs).all()
            else {}
        )

    def first_difference(self) -> str:
        written = set(self.first_bs().values())
        return "overflow" if not written else "unseen" if len(written) == 1 else "differs"

    def paths_coincide(self) -> bool:
        first, second = (run.points for run in self.runs)
        return first.shape == second.shape and np.allclose(first, second, rtol=1e-12, atol=0)
