import numpy as np
from manim import VGroup

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief
from gdclips.stage.callout import Callout
from gdclips.stage.charts.section import Section
from gdclips.stage.dragging import Drag, along, via
from gdclips.stage.effects import Fly, Light, Ping, bounds
from gdclips.stage.fitting import Fitting, try_some_lines
from gdclips.stage.formulas.row import Morph
from gdclips.stage.formulas.titles import Opening
from gdclips.stage.formulas.top_rows import (
    FIRST_ROW,
    OVER_LEFT,
    OVER_RIGHT,
    SECOND_ROW,
    Closing,
    Header,
    rule_for,
    rules_of,
    side_by_side,
)
from gdclips.stage.lecture import Lecture
from gdclips.stage.marks import Guide, Spot, Vector
from gdclips.stage.motion import Appear, Fade, Vanish
from gdclips.stage.replay import Move, Replay, View
from gdclips.stage.shapes import inside
from gdclips.stage.shots import LEFT, full, linked
from gdclips.stage.surfaces import Handle, OpenMap, PullBack, Region, Track, around, ring_through
from gdclips.stage.surfaces.step_arrows import Contour, StepArrows, angle_between
from gdclips.stage.text import Label, Math
from gdclips.stage.viewport import padded
from gdmath import Trajectory

from .experiment import degrees_apart, endings

TEMPORARIES = [rule_for(name, f'"tmp_{name}"') for name in "wb"]
IN_TURN = [rule_for("w", 'w_"new"'), rule_for("b", cost='J(w_"new", b)')]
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
        ends = np.nan_to_num([run.points[0], run.landing(0)]).clip(-1e30, 1e30)
        reach = np.ptp(ends, axis=0).max() or np.ptp(region.w) / 4
        self.sections = [
            Section(LEFT, run, n, padded([start - 0.45 * reach, start + 0.45 * reach, end], 0.2), self.label)
            for n, (start, end) in enumerate(ends.T)
        ]
        self.arrows.whole.arrow.recolour("ball")
        self.names = [
            Spot(self.ground, (run.points[0] + run.landing(0)) / 2, "ball", 0).named(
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
        rule, arrows, ground = Math(rule_for("w"), FIRST_ROW.at(0.5, 0.5), 72, halo=True), self.arrows, self.ground
        along_w, along_b = self.sections
        with self.beat("assign") as beat:
            self.play(self.shot(full(ground, rule, self.path), 1.5))
            beat.on("arrow", Appear(name := self.name_of(rule, "text.arrow", "assign")))
            beat.on("right", Light(rule.term("w.old", "text.minus", "alpha", "slope")))
            beat.on("store", Light(rule.term("w.new"), ink="w"))
        with self.beat("alpha"):
            self.play(Vanish(name), run_time=0.2)
            self.play(Appear(self.name_of(rule, "alpha", "alpha")), Fly(self.header.alpha, rule.term("alpha")))
        cut = Guide(ground, [(w, arrows.start[1]) for w in along_w.panel.home.x], "cost", 5)
        with self.beat("slope", self.together) as beat:
            self.play(
                self.shot(linked(along_w.panel, ground, rule, self.header.alpha, self.path, window=self.close_up), 1.3)
            )
            beat.on("along", cut.grow(), Appear(along_w))
            beat.on("slope", along_w.touch(), Light(rule.term("slope"), ink="slope"))
        with self.beat("change", self.together, findings.slope_cases(self.together)) as beat:
            self.play(Appear(arrows.working(0, OVER_LEFT)))
            beat.on("moves", Vanish(cut), arrows.along_w.grow(1.4))
        with self.beat("and_b") as beat:
            for_w, for_b = self.header.rules
            kept = along_b, rule, for_w, self.header.alpha, self.path, arrows.along_w
            self.play(
                self.shot(linked(along_b.panel, ground, *kept, window=self.close_up), 0.8), Morph(rule, for_w, 0.8)
            )
            self.play(Appear(for_b), along_b.touch(0.8))
            beat.on("slope", Appear(arrows.working(1, OVER_LEFT)), arrows.along_b.grow())
        with self.beat("ask") as beat:
            self.play(
                self.shot(
                    full(ground, self.header, self.path, arrows.along_w, arrows.along_b, window=self.close_up), 1.6
                )
            )
            beat.on("w", Light(for_w))
            beat.on("b", Light(for_b))
            beat.pause(0.8)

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
        run, along_b = self.in_turn, self.sections[1]
        self.header = Header(run, self.label, IN_TURN)
        self.others = others = StepArrows(self.ground, self.together, self.label, one_point=True)
        along_b.touched = 1
        kept = along_b, self.header, self.other_path, others.along_b.grown_already()
        with self.beat("sequential") as beat:
            self.play(self.shot(linked(along_b.panel, self.ground, *kept, window=self.close_up), 1.3))
            slide = Drag(via(others.start, others.corner), along_b, run_time=4)
            beat.on("away", Move(run, self.other_path, part=(0, 0.5), run_time=4), others.carry_b_along_w(4), slide)
        first_bs = [each.landing(0)[1] for each in self.runs]
        together, in_turn = (brief(b, facts.digits_for(run)) for b in np.nan_to_num(first_bs))
        case = "overflow" if not np.isfinite(first_bs).all() else "unseen" if together == in_turn else "differs"
        with self.beat("difference", when=case, poster=True, together=together, in_turn=in_turn) as beat:
            both = self.header, self.path, self.arrows.whole, self.names[0], self.other_path, others.along_b
            self.play(
                self.shot(full(self.ground, *both, window=self.close_up)),
                Move(run, self.other_path, part=(0.5, 1)),
                self.names[1].grow(),
            )
            instead = Spot(self.ground, self.arrows.end, "b", 0).named(f"b = {together}", (1.5, 0), 48)
            beat.on("instead", instead.grow(0.4))

    def compare_directions(self) -> None:
        if not (degrees := degrees_apart(*self.runs)) >= 1:
            return
        askew = Vector(self.ground, self.arrows.start, np.nan_to_num(self.in_turn.landing(0)), "run3", 0.08)
        with self.beat("askew", degrees=brief(degrees, 2)) as beat:
            beat.on("two", Vanish(self.others.along_b), askew.grow())
            beat.on(
                "downhill",
                Appear(self.square),
                angle_between(self.ground, askew.tail, self.arrows.end, askew.tip, f"{brief(degrees, 2)}°").grow(),
            )

    def follow_both_paths(self) -> None:
        last = max(min(run.moves, run.verdict.arrival or run.moves) for run in self.runs)
        longest, self.header = max(self.runs, key=lambda run: run.moves), Header(self.together, self.label)
        fit, paths = self.fit, (self.path, self.other_path)
        plays: list[tuple[Trajectory, View]] = [(longest, self.header), *zip(self.runs, paths, strict=True)]
        cells = OVER_RIGHT.columns(1, 1.7, gap=0.1)
        key = [
            Label.within(cell, self.label("order", when=order), 44, path.ink)
            for cell, order, path in zip(cells, ("together", "in_turn"), paths, strict=True)
        ]
        with self.beat("repeat"):
            if fit:
                fit.line.stand_at(self.together.points[min(1, self.together.steps)])
                self.play(self.shot(linked(fit.plot, self.ground, fit.line, self.header, *paths, *key), 1.5))
                plays += [(self.together, view) for view in fit.views[:2]]
            else:
                self.play(self.shot(full(self.ground, self.header, *paths, *key), 1.5))
            plays.insert(0, (longest, PullBack(self.ground, *self.runs)))
            self.play(*(Replay(run, view, first=1, last=last, seconds=6, every_step=True) for run, view in plays))
        with self.beat("endings", when=endings(*self.runs)):
            self.play(Ping(self.other_path.ball, ink="run3"), Ping(self.path.ball))
            self.play(Fade(self.other_path, key[1], to=0.25), Light(key[0], run_time=2))

    def generalise(self) -> None:
        rules = side_by_side([rule_for("w_1"), rule_for("w_2"), "dots.c", rule_for("b")], FIRST_ROW, 48)
        with self.beat("general"):
            self.play(self.shot(full(self.ground, self.path)))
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
