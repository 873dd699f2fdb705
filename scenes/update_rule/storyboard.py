import numpy as np
from manim import DOWN, UP, FadeIn, FadeOut, FadeTransform, Mobject, ReplacementTransform, VGroup, Write

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief
from gdclips.stage.charts import data_notes
from gdclips.stage.effects import Light, Ping, everything_but
from gdclips.stage.formulas import Definition, Recipe, Tally, general_rule, partial_rule
from gdclips.stage.layout import BODY
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.shapes import Shape
from gdclips.stage.surfaces import ContourMap, Region, Track
from gdclips.stage.text import Label, Math
from gdmath import Trajectory

RECIPES, ASIDE = BODY.columns(1.7, 1, gap=0.25)
TOGETHER, IN_TURN = RECIPES.rows(2.9, 2.2, gap=0.3)
MAP, TALLY = ASIDE.rows(4.5, 1, gap=0.1)


class UpdateRule(Lecture):
    def construct(self) -> None:
        self.together, self.in_turn = self.runs
        self.contours = ContourMap(MAP, Region.of_paths(self.runs, margin=0.1))
        self.right, self.wrong = Recipe(TOGETHER, self.together, self.label), Recipe(IN_TURN, self.in_turn, self.label)
        self.path, self.other_path = (
            Track(self.contours, self.together),
            Track(self.contours, self.in_turn, second=True),
        )
        self.tally = Tally(TALLY, self.together, self.label)

        self.update_together(self.build_the_rule())
        self.update_in_turn()
        self.follow_both_paths()
        self.generalise()

    def build_the_rule(self) -> VGroup:
        self.chapter("rule")
        rule = Math(partial_rule("w", inline=False), (0, 0.7), 165)
        with self.beat("question"):
            self.play(Write(rule), run_time=3)
        notes = VGroup()
        for key, term, ink in (
            ("assign", "text.arrow", "text"),
            ("alpha", "alpha", "alpha"),
            ("slope", "slope", "slope"),
        ):
            notes.add(self.note_under(rule.term(term), key, ink))
            with self.beat(key):
                self.play(Light(rule.term(term), ink=ink, run_time=2), FadeIn(notes[-1], shift=0.3 * UP))
                if key == "assign":
                    self.play(Light(rule.term("w.old", "text.minus", "alpha", "slope")))
                    self.play(Light(rule.term("w.new"), ink="w"))
                else:
                    self.play(Light(notes[-1][1], ink=ink, run_time=2))
        for_w, for_b = (Math(partial_rule(name, inline=False), (0, y), 110) for name, y in (("w", 1.4), ("b", -1.3)))
        with self.beat("and_b"):
            self.play(FadeOut(notes), ReplacementTransform(rule, for_w))
            self.play(FadeIn(for_b, shift=DOWN))
            self.play(Light(for_w.term("w.new"), for_b.term("b.new")))
        return VGroup(for_w, for_b)

    def note_under(self, term: Mobject, key: str, ink: str) -> VGroup:
        x, y, _ = term.get_bottom()
        level = -2.3 if ink == "slope" else -1.3
        leader = Shape(ink, 2).lines([(x, y - 0.25), (x, level + 0.4)])
        return VGroup(leader, Label(self.label("part", when=key), (x, level), 46, ink, room=2 * (BODY.right - x)))

    def update_together(self, rules: VGroup) -> None:
        self.chapter("order")
        run, recipe = self.together, self.right
        note = VGroup(Definition(run.objective), data_notes(run, self.label, drawn=False))
        with self.beat("example", run, "cost" if self.params.cost else "data" if self.params.data else "houses"):
            self.play(*map(FadeTransform, rules, recipe.formulas))
            self.play(self.contours.draw(), FadeIn(note, recipe.heading))
            self.play(FadeIn(self.path, self.tally), Ping(self.path.ball))
        with self.beat("temporaries"):
            self.play(FadeIn(recipe.numbers, shift=0.3 * DOWN))
            self.play(Light(recipe.olds))
            self.play(Aim(run, recipe.numbers, self.path, self.tally))
        with self.beat("assign_both"):
            self.play(FadeIn(recipe.lines[2], shift=0.3 * DOWN))
            self.play(Move(run, recipe.numbers, self.path, self.tally))

    def update_in_turn(self) -> None:
        run, recipe = self.in_turn, self.wrong
        with self.beat("sequential"):
            self.play(FadeIn(recipe.heading, recipe.lines[0], self.other_path))
            self.play(Move(run, recipe.numbers, self.other_path, part=(0, 0.5)))
            self.play(FadeIn(recipe.lines[1], shift=0.3 * DOWN), Ping(self.other_path.ball, ink="text"))
            self.play(*(Light(each.slope_of_b, ink="slope", run_time=2.5) for each in (self.right, recipe)))
        first_bs = [each.landing(0)[1] for each in self.runs]
        together, in_turn = (brief(b, facts.digits_for(run)) for b in np.nan_to_num(first_bs))
        case = "overflow" if not np.isfinite(first_bs).all() else "unseen" if together == in_turn else "differs"
        with self.beat("difference", when=case, together=together, in_turn=in_turn):
            self.play(Move(run, recipe.numbers, self.other_path, part=(0.5, 1)))
            self.play(*(Light(each.new_b, ink="b", run_time=2.5) for each in (self.right, recipe)))

    def follow_both_paths(self) -> None:
        self.chapter("repeat")
        last = max(min(run.moves, 3 * (run.verdict.arrival or run.moves)) for run in self.runs)
        with self.beat("repeat"):
            self.play(
                Replay(self.together, self.right.numbers, self.path, self.tally, first=1, last=last, seconds=9),
                Replay(self.in_turn, self.wrong.numbers, self.other_path, first=1, last=last, seconds=9),
            )
        coincide = np.array_equal(self.together.points, self.in_turn.points)
        is_scaled = getattr(self.together.objective, "standardised", False)
        same = "same_scaled" if is_scaled else "same"
        with self.beat("endings", when=same if coincide else "_".join(map(ending, self.runs)), poster=True):
            self.play(Ping(self.other_path.ball, ink="text"), Light(self.wrong.heading, run_time=2.5))
            self.play(Ping(self.path.ball), Light(self.right.heading, ink="w", run_time=2.5))

    def generalise(self) -> None:
        self.chapter("general")
        rules = general_rule(BODY.inset(top=0.2, bottom=0.2), 90)
        with self.beat("general"):
            self.play(FadeOut(*everything_but(self, self.title)), run_time=0.5)
            self.play(FadeIn(rules, shift=0.4 * DOWN, lag_ratio=0.1), run_time=3)
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(*(rule.term("slope") for rule in rules), ink="slope", run_time=2))
            self.play(Light(*(rule.term("w.new", "b.new") for rule in rules), run_time=2))


def ending(run: Trajectory) -> str:
    return "works" if run.has_arrived else "fails" if findings.in_trouble(run) else "short"
