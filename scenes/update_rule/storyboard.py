import numpy as np

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage.callout import Callout
from gdclips.stage.effects import Fly, Light, Ping, bounds
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Fade, Vanish
from gdclips.stage.shapes import inside
from gdclips.stage.text import Math
from gdclips.stage.views.dragging import Drag, along, via
from gdclips.stage.views.formulas.row import Morph
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import (
    FIRST_ROW,
    OVER_LEFT,
    SECOND_ROW,
    Closing,
    Header,
    rule_for,
    rules_of,
    side_by_side,
)
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.replay import Move, Replay, View
from gdclips.stage.views.shots import LEFT, RIGHT, full, within
from gdclips.stage.views.surfaces import Handle, PullBack, Track, ring_through
from gdclips.stage.views.surfaces.network import Network
from gdclips.stage.views.surfaces.step_arrows import Contour, angle_between
from gdmath import Outcome, Trajectory

from .experiment import degrees_apart, difference, endings
from .views import IN_TURN, OTHER_INK, TEMPORARIES, Views

MODEL = "f(x) = [w: w] x + [b: b]"


class UpdateRule(Lecture):
    def construct(self) -> None:
        self.set_the_stage()
        self.chapter("question")
        self.pose_the_question()
        self.explain_the_contours()
        self.chapter("rule")
        rule = self.read_the_rule()
        self.find_both_slopes(rule)
        self.chapter("order")
        self.ask_about_the_order()
        self.update_together()
        self.update_in_turn()
        self.compare_directions()
        self.chapter("repeat")
        self.follow_both_paths()
        self.chapter("general")
        self.generalise()
        self.conclude()

    def short(self) -> None:
        views = self.set_the_stage()
        arrows = views.arrows
        self.open_on(views.close_up(Opening(self.title.text), views.path))
        with self.beat("short") as beat:
            self.play(self.shot(views.close_up(views.header, views.path)))
            beat.on("slopes", arrows.along_w.grow(), arrows.along_b.grow())
            beat.on("together", arrows.whole.grow(), Move(self.together, views.path), views.name_together.grow())
        self.update_in_turn()
        self.conclude()

    def set_the_stage(self) -> Views:
        self.together, self.in_turn = self.runs
        self.views = Views(self.together, self.in_turn, self.label)
        return self.views

    def pose_the_question(self) -> None:
        fit, ground, start = self.views.fit, self.views.ground, self.together.points[0]
        self.handle, title = Handle(ground, start), Opening(self.title.text, self.together.objective)
        middle = np.mean([ground.home.x, ground.home.y], axis=1)
        if fit is None:
            self.open_on(full(ground, title, self.handle))
            with self.beat("question", when="cost"):
                self.play(Drag(via(start, middle, start), self.handle, run_time=4))
            return
        self.open_on(fit.data_alone(title, fit.line))
        tilt, lift = np.diag(middle - start)
        tilted = start + 1.2 * tilt
        lifted = tilted + 2 * lift
        views = fit.views[:3]
        case = findings.of_data(self.together) if self.params.data else "houses"
        with self.beat("question", self.together, case) as beat:
            model = Math(MODEL, FIRST_ROW.at(0.5, 0.5), 66)
            self.play(self.shot(fit.data_alone(fit.line, model), 0.8))
            beat.on("w", Drag(via(start, tilted), *views, run_time=1.2), Light(model.term("w"), ink="w", run_time=1.2))
            beat.on("b", Drag(via(tilted, lifted), *views, run_time=1.2), Light(model.term("b"), ink="b", run_time=1.2))
            beat.on("how", Drag(via(lifted, start), *views))
        with self.beat("map") as beat:
            self.play(self.shot(fit.both(self.handle)), fit.line.measure_errors())
            beat.on("point", fit.drag(via(start, middle, start), self.handle, run_time=5))

    def explain_the_contours(self) -> None:
        fit, ground = self.views.fit, self.views.ground
        start, best = self.together.points[0], self.together.verdict.minimum
        contour = Contour(ground, start, self.label("same_cost"), has_corner=False)
        with self.beat("rings", when="" if best is None else "cross") as beat:
            beat.on("ring", Vanish(self.handle.readings), contour.grow())
            if fit:
                ring = ring_through(ground.cost, start, 4001)[:-1]
                is_in_view = inside(ground.locate(ring), ground.area.inset(0.3, 0.7, 1.2, 0.6))
                stretch = ring[: np.argmin(is_in_view) + 1]
                self.play(fit.drag(along(np.vstack([stretch, stretch[::-1]])), self.handle, run_time=2.5))
            if best is not None:
                beat.on("cross", Spot(ground, best, radius=0.25).named(self.label("lowest"), (0, 1)).grow())

    def read_the_rule(self) -> Math:
        views, rule = self.views, Math(rule_for("w"), FIRST_ROW.at(0.5, 0.5), 76, room=7.4, halo=True)
        arrow, self.w_words = views.arrows.along_w, views.arrows.along_w.words
        new_w = Spot(views.ground, views.arrows.corner, "w", 0.15).named(self.label("new_w"), (0, 1.3), 50)
        arrow.words = ""
        with self.beat("assign") as beat:
            self.play(self.shot(views.close_up(rule, views.path), 1.3))
            name = self.name_of(rule, "text.arrow", "assign")
            beat.on("arrow", Appear(name))
            beat.on("right", Light(rule.term("w.old", "text.minus", "alpha", "slope")), arrow.grow(1.4))
            beat.on("store", Light(rule.term("w.new"), ink="w"), new_w.grow())
        with self.beat("alpha"):
            self.play(Vanish(name, new_w), run_time=0.2)
            self.play(Appear(self.name_of(rule, "alpha", "alpha"), views.header.alpha))
            self.play(views.play_with_alpha())
        return rule

    def name_of(self, rule: Math, term: str, key: str) -> Callout:
        place = bounds(rule.term(term)).at(0.5, 0)[0], SECOND_ROW.at(0, 0.5)[1]
        return Callout(48, term.partition(".")[0]).beside(self.label("part", when=key), place, (0, 0))

    def find_both_slopes(self, rule: Math) -> None:
        views, run, arrows = self.views, self.together, self.views.arrows
        cut = Guide(views.ground, [(w, arrows.start[1]) for w in views.along_w.panel.home.x], "cost", 5)
        kept = rule, views.header.alpha, views.path
        with self.beat("slope", run) as beat:
            self.play(self.shot(views.beside(views.along_w, *kept)), cut.grow())
            beat.on("slope", views.along_w.touch(), Light(rule.term("slope"), ink="slope"))
        arrows.along_w.words, arrows.along_w.grown = self.w_words, 0
        with self.beat("change", run, findings.slope_cases(run)) as beat:
            beat.on("subtracting", Fly(arrows.working(0, OVER_LEFT), views.along_w.label, 1.2))
            beat.on("moves", Vanish(cut), arrows.along_w.grow(1.2), views.along_w.step_arrow().grow(1.2))
            beat.pause(0.6)
        with self.beat("and_b") as beat:
            for_w, for_b = views.header.rules
            self.play(
                self.shot(views.beside(views.along_b, *kept, for_w, arrows.along_w), 0.8), Morph(rule, for_w, 0.8)
            )
            self.play(Appear(for_b), views.along_b.touch(0.8))
            beat.on(
                "slope",
                Fly(arrows.working(1, OVER_LEFT), views.along_b.label),
                arrows.along_b.grow(),
                views.along_b.step_arrow().grow(),
            )
            beat.pause(0.8)

    def ask_about_the_order(self) -> None:
        views, arrows = self.views, self.views.arrows
        with self.beat("ask") as beat:
            self.play(self.shot(views.close_up(views.header, views.path, arrows.along_w, arrows.along_b)))
            beat.on("once", views.previews[0].grow(1))
            beat.on("first", views.previews[1].grow(1.6))
            beat.pause(0.8)
        whose_data = "data" if self.params.data else "houses"
        with self.beat("example", self.together, "cost" if self.params.cost else whose_data):
            self.play(Vanish(*views.previews), Ping(views.path.ball))

    def update_together(self) -> None:
        views, run, arrows = self.views, self.together, self.views.arrows
        parking = zip(views.header.rules, Header(run, self.label, TEMPORARIES, counts=False).rules, strict=True)
        parked = views.stored("tmp_{name} = {value}")
        with self.beat("temporaries") as beat:
            self.play(*(Morph(old, new, 1) for old, new in parking))
            beat.on("point", Ping(views.path.ball, ink="text"))
            beat.on("aside", Fly(parked[0], arrows.along_w.label, 1.4), Fly(parked[1], arrows.along_b.label, 1.4))
            beat.pause(0.6)
        with self.beat("assign_both"):
            assigned = views.stored("{name} ← {value}")
            self.play(Vanish(*parked, during=(0, 0.4)), Appear(*assigned, during=(0.5, 1)), arrows.whole.grow())
            self.play(Move(run, views.path), views.name_together.grow())
        self.square = Contour(views.ground, run.points[0], self.label("same_cost"))
        if run.gradients[0].any():
            with self.beat("steepest") as beat:
                self.play(Vanish(arrows.along_w, arrows.along_b), self.square.grow())
                beat.pause(0.5)

    def update_in_turn(self) -> None:
        views, run, others = self.views, self.in_turn, self.views.new_arrows()
        self.other_b, header = others.along_b.grown_already(), Header(run, self.label, IN_TURN, counts=False)
        views.along_b.touched = 1
        case, values = difference(*self.runs)
        with self.beat("sequential", when=case) as beat:
            self.play(self.shot(views.beside(views.along_b, header, views.other_path, self.other_b)))
            slide = Drag(via(others.start, others.corner), views.along_b, run_time=5)
            beat.on("away", Move(run, views.other_path, part=(0, 0.5), run_time=5), others.carry_b_along_w(5), slide)
            beat.pause(0.6)
        with self.beat("difference", when=case, poster=True, **values) as beat:
            self.play(Move(run, views.other_path, part=(0.5, 1)))
            both = views.path, views.arrows.whole, views.name_together, views.other_path, self.other_b
            self.play(self.shot(views.close_up(header, *both)), views.name_in_turn.grow())
            instead = Spot(views.ground, views.arrows.end, "b", 0).named(f"b = {values['together']}", (1.5, 0), 48)
            beat.on("instead", instead.grow(0.4))

    def compare_directions(self) -> None:
        degrees = degrees_apart(*self.runs)
        if np.isnan(degrees) or degrees < 1:
            return
        ground, arrows = self.views.ground, self.views.arrows
        askew = Vector(ground, arrows.start, np.nan_to_num(self.in_turn.landing(0)), OTHER_INK, 0.08)
        angle = angle_between(ground, arrows.start, arrows.end, askew.tip, f"{brief(degrees, 2)}°")
        with self.beat("askew", degrees=brief(degrees, 2)) as beat:
            beat.on("two", Vanish(self.other_b), askew.grow())
            beat.on("downhill", Appear(self.square), angle.grow())

    def follow_both_paths(self) -> None:
        views, ground, fit = self.views, self.views.ground, self.views.fit
        last = max(run.verdict.arrival or run.moves for run in self.runs)
        longest, header = max(self.runs, key=lambda run: run.moves), Header(self.together, self.label)
        paths, names = (views.path, views.other_path), (views.name_together, views.name_in_turn)
        in_view = [run for run in self.runs if run.outcome is not Outcome.DIVERGES] or self.runs
        plays: list[tuple[Trajectory, list[View]]]
        with self.beat("repeat"):
            if fit:
                fit.line.stand_at(views.path.moment.point)
            self.play(self.shot(fit.both(header, *paths, *names) if fit else full(ground, header, *paths, *names), 0.8))
            plays = [(longest, [PullBack(ground, *in_view), header]), (self.in_turn, [views.other_path])]
            plays.append((self.together, [views.path, *(fit.views if fit else ())]))
            self.play(*(Replay(run, *each, first=1, last=last, seconds=6, every_step=True) for run, each in plays))
        name = Spot(ground, self.together.points[min(2, self.together.steps)], radius=0).named(
            self.label("descent"), (-0.5, 2), 48
        )
        with self.beat("endings", when=endings(*self.runs)) as beat:
            self.play(Ping(*(path.ball for path in paths), run_time=2.5))
            beat.on("only", Fade(views.other_path, to=0.25), name.grow())

    def generalise(self) -> None:
        views, network = self.views, Network(RIGHT.inset(0.4, 0.4, 0.4, 0.2))
        rules = side_by_side([rule_for("w_1"), rule_for("w_2"), rule_for("w_3"), "dots.c"], FIRST_ROW, 52)
        with self.beat("general"):
            self.play(self.shot(within(LEFT, views.ground, views.path, network, rules[0])))
            self.play(
                network.to(2, wired=1),
                *(Appear(rule, during=(n / 3, (n + 1) / 3), run_time=2) for n, rule in enumerate(rules[1:])),
            )

    def conclude(self) -> None:
        views, run = self.views, self.together
        arrows, ball = views.new_arrows(), Track(views.ground, run, ink="text")
        with self.beat("takeaway") as beat:
            self.play(self.shot(views.close_up(Closing(self.label("takeaway"), rules_of(run)), ball)))
            beat.on("first", arrows.along_w.grow(), arrows.along_b.grow())
            beat.on("once", arrows.whole.grow(0.6))
            self.play(Move(run, ball))
