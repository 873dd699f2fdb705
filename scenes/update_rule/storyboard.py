import numpy as np
from manim import VGroup

from gdclips.narration import facts
from gdclips.narration.numbers import brief
from gdclips.stage.callout import Callout
from gdclips.stage.dragging import Drag, along, via
from gdclips.stage.effects import Light, Ping, bounds
from gdclips.stage.fitting import Fitting, try_some_lines
from gdclips.stage.formulas.row import Morph
from gdclips.stage.formulas.titles import Opening
from gdclips.stage.formulas.top_rows import FIRST_ROW, SECOND_ROW, Closing, Header, rule_for, rules_of, side_by_side
from gdclips.stage.lecture import Lecture
from gdclips.stage.marks import Spot, Vector
from gdclips.stage.motion import Appear, Vanish
from gdclips.stage.replay import Move, Replay
from gdclips.stage.shapes import inside
from gdclips.stage.shots import full
from gdclips.stage.surfaces import Handle, OpenMap, PullBack, Region, Track, around, ring_through
from gdclips.stage.surfaces.step_arrows import Contour, StepArrows
from gdclips.stage.text import Math

from .experiment import degrees_apart, endings

TEMPORARIES = [rule_for(name, f'"tmp_{name}"') for name in "wb"]
OVERWRITES = [f'[{name}: {name}] <- [{name}: "tmp_{name}"]' for name in "wb"]


class UpdateRule(Lecture):
    def construct(self) -> None:
        self.set_the_stage()
        self.pose_the_question()
        self.chapter("rule")
        self.read_the_rule()
        self.chapter("order")
        self.update_together()
        self.update_in_turn()
        self.compare_directions()
        self.chapter("repeat")
        self.follow_both_paths()
        self.chapter("general")
        self.generalise()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        self.open_on(full(self.ground, Opening(self.title.text), self.path, window=self.close_up))
        with self.beat("short") as beat:
            beat.on("slopes", self.arrows.along_w.grow(), self.arrows.along_b.grow())
            beat.on(
                "together", self.shot(full(self.ground, self.header, self.path, *self.arrows.all, window=self.close_up))
            )
            self.play(self.arrows.whole.grow(), Move(self.together, self.path))
        self.update_in_turn()
        self.conclude()

    def set_the_stage(self) -> None:
        self.together, self.in_turn = run, other = self.runs
        region = Region.of_paths(self.runs, margin=0.2)
        self.fit = None if self.params.cost else Fitting(run, self.label, region, is_equal=True)
        self.ground = self.fit.ground if self.fit else OpenMap(region, is_equal=True)
        self.header, self.arrows = Header(run, self.label), StepArrows(self.ground, run, self.label, one_point=True)
        self.path, self.other_path = Track(self.ground, run), Track(self.ground, other, second=True, ink="run3")
        self.names = [
            Spot(self.ground, (run.points[0] + run.landing(0)) / 2, radius=0).named(
                self.label("order", when="together"), (-1, 1.5), 48
            ),
            Spot(self.ground, (run.points[0] + self.arrows.corner) / 2, "run3", 0).named(
                self.label("order", when="in_turn"), (0, -1.2), 48
            ),
        ]
        self.close_up = around([run.points[0], run.landing(0), other.landing(0)], 0.16, self.ground.home)

    def pose_the_question(self) -> None:
        self.chapter("question")
        fit, ground, start = self.fit, self.ground, self.together.points[0]
        self.handle, best = Handle(ground, start), self.together.verdict.minimum
        wander = via(start, start + 0.6 * (np.mean([ground.home.x, ground.home.y], axis=1) - start), start)
        if fit is None:
            self.open_on(full(ground, Opening(self.title.text), self.handle))
            with self.beat("question", when="cost"):
                self.play(Drag(wander, self.handle, run_time=4))
        else:
            self.open_on(fit.data_alone(Opening(self.title.text), fit.line))
            with self.beat("question", self.together, "" if self.params.data else "houses"):
                self.play(try_some_lines(fit.plot, fit.line, 5))
            with self.beat("map") as beat:
                self.play(self.shot(fit.both(self.handle), 1.5), fit.line.measure_errors())
                beat.on("point", fit.drag(wander, self.handle, run_time=4))
        with self.beat("rings", when="" if best is None else "cross") as beat:
            beat.on("ring", Vanish(self.handle.readings), Contour(ground, start, self.label("same_cost"), False).grow())
            if fit:
                ring = ring_through(ground.cost, start, 4001)[:-1]
                stretch = ring[: np.argmin(inside(ground.locate(ring), ground.area.inset(0.3, 0.7, 1.2, 0.6))) + 1]
                self.play(fit.drag(along(np.vstack([stretch, stretch[::-1]])), self.handle, run_time=2.5))
            if best is not None:
                beat.on("cross", Spot(ground, best, radius=0.25).named(self.label("lowest"), (0, 1)).grow())

    def read_the_rule(self) -> None:
        rule, arrows = Math(rule_for("w"), FIRST_ROW.at(0.5, 0.5), 68, halo=True), self.arrows
        with self.beat("assign") as beat:
            self.play(self.shot(full(self.ground, rule, self.path), 1.5))
            beat.on("arrow", Appear(name := self.name_of(rule, "text.arrow", "assign")))
            beat.on("right", Light(rule.term("w.old", "text.minus", "alpha", "slope")))
            beat.on("store", Light(rule.term("w.new"), ink="w"))
        with self.beat("alpha"):
            self.play(Vanish(name), run_time=0.2)
            name = self.name_of(rule, "alpha", "alpha")
            self.play(Appear(name, self.header.alpha, during=(0, 0.2)), self.ground.zoom(self.close_up, run_time=2.5))
        with self.beat("slope") as beat:
            self.play(Vanish(name))
            self.play(Appear(name := self.name_of(rule, "slope", "slope")))
            beat.on("alone", arrows.along_w.grow(1.4))
        with self.beat("and_b") as beat:
            for_w, for_b = self.header.rules
            self.play(Vanish(name), Morph(rule, for_w))
            self.play(Appear(for_b), arrows.along_b.grow())
            beat.pause(1.2)

    def name_of(self, rule: Math, term: str, key: str) -> Callout:
        place = bounds(rule.term(term)).at(0.5, 0)[0], SECOND_ROW.at(0, 0.5)[1]
        return Callout(48, term.partition(".")[0]).beside(self.label("part", when=key), place, (0, 0))

    def update_together(self) -> None:
        run, arrows, parked = self.together, self.arrows, Header(self.together, self.label, TEMPORARIES).rules
        with self.beat(
            "example", run, "cost" if self.params.cost else "data" if self.params.data else "houses"
        ) as beat:
            beat.on("start", Ping(self.path.ball))
            beat.on("alpha", Light(self.header.alpha, ink="alpha"))
        with self.beat("temporaries") as beat:
            beat.on("both", Ping(arrows.along_w.label, arrows.along_b.label))
            beat.on("aside", *(Morph(old, new, 0.8) for old, new in zip(self.header.rules, parked, strict=True)))
        with self.beat("assign_both"):
            self.play(Appear(VGroup(*side_by_side(OVERWRITES, SECOND_ROW))), arrows.whole.grow())
            self.play(Move(run, self.path), self.names[0].grow())
        if run.gradients[0].any():
            with self.beat("steepest") as beat:
                self.square = Contour(self.ground, run.points[0], self.label("same_cost"))
                self.play(Vanish(arrows.along_w, arrows.along_b), self.square.grow())
                beat.pause(0.5)

    def update_in_turn(self) -> None:
        run, self.header = self.in_turn, Header(self.in_turn, self.label)
        self.others = others = StepArrows(self.ground, self.together, self.label, one_point=True)
        kept = self.header, self.path, self.arrows.whole, self.names[0], self.other_path, others.along_b.grown_already()
        with self.beat("sequential") as beat:
            self.play(self.shot(full(self.ground, *kept, window=self.close_up)))
            beat.on(
                "away",
                Move(run, self.other_path, part=(0, 0.5), run_time=3.2),
                others.carry_b_along_w(3.2),
                self.names[1].grow(),
            )
        first_bs = [each.landing(0)[1] for each in self.runs]
        together, in_turn = (brief(b, facts.digits_for(run)) for b in np.nan_to_num(first_bs))
        case = "overflow" if not np.isfinite(first_bs).all() else "unseen" if together == in_turn else "differs"
        with self.beat("difference", when=case, poster=True, together=together, in_turn=in_turn) as beat:
            self.play(Move(run, self.other_path, part=(0.5, 1)))
            beat.on(
                "instead", Spot(self.ground, self.arrows.end, "b", 0).named(f"b = {together}", (1.5, 0), 48).grow(0.4)
            )

    def compare_directions(self) -> None:
        if not (degrees := degrees_apart(*self.runs)) >= 1:
            return
        askew = Vector(self.ground, self.arrows.start, np.nan_to_num(self.in_turn.landing(0)), "run3", 0.08)
        with self.beat("askew", degrees=brief(degrees, 2)) as beat:
            beat.on("two", Vanish(self.others.along_b), askew.named(f"{brief(degrees, 2)}°", (0, -1), 50).grow())
            beat.on("downhill", Appear(self.square))

    def follow_both_paths(self) -> None:
        last = max(min(run.moves, run.verdict.arrival or run.moves) for run in self.runs)
        longest = max(self.runs, key=lambda run: run.moves)
        with self.beat("repeat"):
            self.play(self.shot(full(self.ground, self.header, self.path, self.other_path, *self.names), 1.5))
            views = (
                (longest, PullBack(self.ground, *self.runs)),
                (longest, self.header),
                *zip(self.runs, (self.path, self.other_path), strict=True),
            )
            self.play(*(Replay(run, view, first=1, last=last, seconds=6, every_step=True) for run, view in views))
        with self.beat("endings", when=endings(*self.runs)):
            ends = [run.points[min(last, run.steps)] for run in self.runs]
            if all(run.has_arrived for run in self.runs):
                tails = [run.points[min(2, run.steps) :] for run in self.runs]
                self.play(self.ground.zoom(around(np.vstack([*tails, ends]), 0.3, self.ground.home), run_time=2))
            self.play(Ping(self.other_path.ball, ink="run3"))
            self.play(Vanish(self.other_path, self.names[1]), Ping(self.path.ball))

    def generalise(self) -> None:
        rules = side_by_side([rule_for("w_1"), rule_for("w_2"), "dots.c", rule_for("b")], FIRST_ROW, 48)
        with self.beat("general"):
            self.play(Vanish(self.header), self.ground.zoom(self.ground.home))
            for rule in rules:
                self.play(Appear(rule))

    def conclude(self) -> None:
        run, ball = self.together, Track(self.ground, self.together)
        arrows, closing = (
            StepArrows(self.ground, run, self.label, one_point=True),
            Closing(self.label("takeaway"), rules_of(run)),
        )
        with self.beat("takeaway") as beat:
            self.play(self.shot(full(self.ground, closing, ball, window=self.close_up)))
            beat.on("first", arrows.along_w.grow(), arrows.along_b.grow())
            beat.on("once", arrows.whole.grow(0.6))
            self.play(Move(run, ball))
