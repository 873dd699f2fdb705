from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Ball, Lecture, in_turn
from gdmath import Trajectory

from .cast import Cast
from .props import FLAT
from .study import Study
from .valleys import Valleys, one_by_one, without_trails


class LocalMinimum(Lecture):
    pace = 1.17

    def construct(self) -> None:
        cast = self.gather_the_cast()
        study = cast.study
        valleys = Valleys(cast, study.ridge) if study.ridge else None
        self.chapter("question")
        if valleys and study.trap:
            self.pose_the_puzzle(cast, valleys)
            self.reveal_the_curve(cast, valleys)
            self.name_the_valleys(cast, *valleys.balls)
        else:
            self.draw_the_curve(cast)
            self.name_the_valleys(cast)
        self.chapter("stuck")
        self.work_the_rule(cast)
        if valleys:
            self.push_all_three(cast, valleys)
            self.mark_the_territories(cast, valleys)
        self.chapter("escape", when="bold" if study.bold else "")
        self.play_the_users_runs(cast)
        if valleys and study.bold and study.beside:
            self.try_a_huge_alpha(cast, valleys, study.bold)
            self.start_beside_the_bottom(cast, valleys, study.beside)
        if valleys and study.trap:
            self.restart(cast, valleys)
            self.answer_the_puzzle(cast, valleys)
        else:
            self.conclude(cast)

    def gather_the_cast(self) -> Cast:
        cast = Cast(Study.of(self.runs), self.layout, self.label, self.title.text)
        self.define(cast.study.numbers)
        return cast

    def pose_the_puzzle(self, cast: Cast, valleys: Valleys) -> None:
        plot, ball, (first, *others) = cast.plot, cast.ball, valleys.keyholes
        cast.open_close_up()
        self.open_with(plot, cast.title, ball)
        with self.beat("descent") as beat:
            beat.on("knob", cast.knob_name().appear(STEADY))
            beat.on("cost", cast.cost_name().appear(STEADY))
            beat.on("step", cast.settle(ball), until="rest")
            beat.then(cast.come_to_rest())
        with self.beat("keyhole") as beat:
            beat.then(self.only(plot, ball, seconds=STEADY), without_trails([ball]))
            beat.on("close", valleys.close_the_first_keyhole())
            beat.on("zoom", first.field.to(FLAT, SLOW))
            beat.on("flat", first.level.to(1, QUICK))
        with self.beat("question") as beat:
            beat.then(valleys.line_up())
            beat.then(plot.look(cast.shots.wide, 0), one_by_one(others), *(k.named.to(1) for k in valleys.keyholes))
            beat.on("flat", valleys.show_the_slopes())
            beat.on("which", cast.heading("which").appear())
            beat.pause(SLOW)

    def reveal_the_curve(self, cast: Cast, valleys: Valleys) -> None:
        with self.beat("reveal") as beat:
            for number, cue in enumerate(("first", "second", "third")):
                beat.on(cue, valleys.widen(number))
        with self.beat("heights", poster=True) as beat:
            beat.then(self.only(*valleys.keyholes))
            beat.on("place", valleys.put_in_place(CALM))
            beat.on("curve", valleys.rest_the_balls(), cast.plot.appear(CALM))
            beat.on("ours", self.only(cast.plot, *valleys.balls, *valleys.numbers, seconds=STEADY))
            beat.then(valleys.level.grow(CALM))
            beat.on("lower", valleys.drop.grow())

    def draw_the_curve(self, cast: Cast) -> None:
        self.open_with(cast.title, cast.plot)
        with self.beat("question", when="curve") as beat:
            beat.then(cast.plot.draw(), until="stops")
            beat.then(cast.title.leave(STEADY))
            beat.on("which", cast.heading("ask").appear())
            beat.pause(CALM)

    def name_the_valleys(self, cast: Cast, *balls: Ball) -> None:
        study = cast.study
        with self.beat("valleys", when=study.kind, poster=not study.trap) as beat:
            beat.then(self.only(cast.plot, *balls, seconds=STEADY))
            if not study.minima:
                beat.then(cast.plot.dark.to(0.5, CALM))
                beat.then(cast.plot.dark.to(0, CALM))
            for cue, w, name in zip(("local", "global"), study.minima[::-1], cast.names[::-1], strict=False):
                beat.on(cue, cast.ring(w).grow(SLOW), name.appear())
            beat.pause(QUICK)

    def work_the_rule(self, cast: Cast) -> None:
        plot, ball, rule, next_step = cast.plot, cast.ball, cast.rule, cast.next_step
        approach = cast.study.approach
        with self.beat("rule", when="trap" if cast.study.trap else "shown" if approach else "") as beat:
            beat.then(self.only(plot), *([cast.wait_at_the_bottom()] if approach else []))
            beat.then(plot.look(cast.shots.close, SLOW))
            beat.on("back", cast.rewind())
            beat.on("rule", rule.appear_as("symbols"))
            beat.on("slope", rule.point_at("slope"), *([next_step.appear()] if approach else []))
            beat.on("alpha", rule.point_at("α", seconds=LONG))
            beat.on("value", rule.turn_into("rate"))
        if not approach:
            return
        with self.beat("fading", when="right" if approach.gradients[0, 0] < 0 else "") as beat:
            beat.compares(plot)
            beat.on("steep", rule.turn_into("worked"))
            beat.on("long", next_step.stepped.to(1, STEADY))
            beat.then(ball.step_to(1, CALM))
            beat.on("levels", ball.step_to(2, CALM))
            beat.then(cast.settle_from(2), until="zero")
            beat.then(cast.come_to_rest(), without_trails([ball]))
            beat.pause(CALM)

    def push_all_three(self, cast: Cast, valleys: Valleys) -> None:
        plot, rule, (shallow, top, deep) = cast.plot, cast.rule, valleys.balls
        with self.beat("beyond", when="lower_valley" if cast.study.trap else "") as beat:
            beat.then(cast.next_step.leave(), rule.turn_into("symbols"), valleys.rest_the_balls())
            beat.then(plot.look(cast.shots.wide, SLOW))
            beat.on("high", self.only(plot, rule, *valleys.balls))
            if cast.study.trap:
                beat.on("deeper", in_turn(valleys.level.grow(QUICK), valleys.drop.grow(QUICK)))
            else:
                beat.on("deeper", cast.ring(valleys.ridge.deep).grow())
            beat.on("slope", self.only(plot, rule, *valleys.balls), plot.dark.to(1), one_by_one(valleys.tangents))
            beat.on("stops", one_by_one(valleys.sums))
            beat.pause(CALM)
        self.chapter("nudge")
        with self.beat("hilltop") as beat:
            beat.then(self.only(plot, rule, *valleys.balls, *valleys.tangents), plot.dark.to(0), rule.turn_into("rate"))
            beat.on("push", valleys.push(), *(cast.ring(w, "muted").grow() for w in valleys.ridge.places))
            beat.pause(SLOW)
        with self.beat("valley_result", when="back") as beat:
            beat.compares(plot)
            beat.on("downhill", valleys.downhill[0].appear(), valleys.downhill[2].appear())
            beat.on(
                "back",
                valleys.downhill[0].leave(),
                valleys.downhill[2].leave(),
                valleys.release(shallow, deep, seconds=SLOW),
            )
        with self.beat("hilltop_result", when="valley") as beat:
            beat.compares(plot)
            beat.then(without_trails([shallow, deep]))
            beat.on("downhill", valleys.downhill[1].appear())
            beat.on(
                "away", valleys.downhill[1].leave(), valleys.tangents[1].leave(), valleys.release(top), until="stuck"
            )
            beat.on("exactly", cast.ring(valleys.ridge.hilltop).grow(STEADY))
        if cast.study.trap:
            with self.beat("trap") as beat:
                beat.then(self.only(plot, rule, shallow, deep, *valleys.tangents[::2]))
                beat.on("shallow", cast.ring(valleys.ridge.shallow, "muted").grow(), cast.names[1].appear())
                beat.then(cast.ring(valleys.ridge.deep, "muted").grow(), cast.names[0].appear())
                beat.on("test", valleys.push_again(shallow, deep))

    def mark_the_territories(self, cast: Cast, valleys: Valleys) -> None:
        territories = valleys.basins
        with self.beat("basins", when="several") as beat:
            beat.compares(cast.plot)
            beat.then(*(name.leave(STEADY) for name in cast.names))
            beat.on("arrows", self.only(cast.plot, cast.rule, territories), territories.marked.to(1, SLOW))
            beat.on("two", territories.dyed.to(1))
            beat.on("border", territories.parted.to(1))
            beat.on("long", one_by_one(valleys.parting))
            beat.then(cast.settle(*valleys.parting, seconds=2 * SLOW))
            beat.pause(STEADY)

    def play_the_users_runs(self, cast: Cast) -> None:
        for number, run in enumerate(cast.study.untold):
            ball = cast.runners[run]
            with self.beat("choose", run, "again" if number else "", each=True) as beat:
                beat.then(self.only(cast.plot, cast.rule), cast.look_at(run), cast.rule.turn_into("rate"))
                beat.then(ball.appear())
                beat.on("alpha", cast.alpha.jump(run.alpha), cast.rule.point_at("α", seconds=STEADY))
            with self.beat("outcome", run, each=True) as beat:
                beat.then(cast.counter(ball).appear(), cast.play(ball), until="result")
                beat.then(cast.circle(ball))

    def try_a_huge_alpha(self, cast: Cast, valleys: Valleys, bold: Trajectory) -> None:
        plot, rule, ball, dial = cast.plot, cast.rule, cast.runners[bold], valleys.dial(bold)
        with self.beat("ask", bold) as beat:
            beat.then(without_trails(valleys.parting), plot.look(cast.shots.wide))
            beat.on(
                "sit",
                self.only(plot, rule, ball),
                cast.alpha.jump(cast.study.alpha),
                cast.ring(valleys.ridge.shallow, "muted").grow(),
            )
            beat.on("turn", dial.appear())
            beat.on("up", cast.alpha.to(bold.alpha, LONG))
            beat.pause(SLOW)
        with self.beat("still", bold) as beat:
            beat.then(dial.leave(BRISK))
            beat.then(cast.counter(ball).appear(BRISK), ball.step_to(bold.steps, LONG), until="slope")
            beat.then(cast.tangent_under(ball).appear(), rule.turn_into("zero"))
            beat.on("times", valleys.product(bold).appear())
            beat.pause(CALM)

    def start_beside_the_bottom(self, cast: Cast, valleys: Valleys, run: Trajectory) -> None:
        plot, rule, ball = cast.plot, cast.rule, cast.runner(run)
        is_thrown, tangent = cast.study.overshoots_both, cast.tangent(run, 0)
        with self.beat("beside", run, "clears" if is_thrown else "") as beat:
            beat.then(cast.hand_over(ball), self.only(plot, rule, ball), rule.turn_into("rate"))
            beat.then(plot.look(cast.shots.close, CALM), cast.ring(valleys.ridge.shallow, "muted").grow())
            beat.on("aside", in_turn(ball.slide_to(run.points[0]), ball.let_go()))
            beat.on("slope", tangent.appear())
            if is_thrown:
                beat.on("times", cast.working(run, 0).appear())
                beat.then(plot.look(cast.shots.wide, CALM))
                beat.on("leap", ball.step_to(1, SLOW))
        if not is_thrown:
            with self.beat("outcome", run) as beat:
                beat.then(tangent.leave(BRISK), plot.look(cast.shots.wide), cast.counter(ball).appear(BRISK))
                beat.then(cast.play(ball), until="result")
                beat.then(cast.circle(ball))
            return
        leap = cast.arrow(run, 1)
        with self.beat("thrown", run) as beat:
            beat.then(self.only(plot, rule, ball))
            beat.on("steeper", cast.tangent(run, 1).appear())
            beat.on("huge", cast.working(run, 1).appear())
            beat.on("next", leap.grow(SLOW))
            beat.on("zoom", self.only(plot, rule, ball, leap), without_trails([ball]))
            beat.then(plot.look(cast.shots.far(run, 2), SLOW))
            beat.then(valleys.whereabouts().appear(), leap.leave(CALM), ball.step_to(2, CALM))
            beat.then(cast.tangent(run, 2).appear())
            beat.on("again", cast.step_ahead(run, 2))
            beat.pause(STEADY)

    def restart(self, cast: Cast, valleys: Valleys) -> None:
        plot, rule, balls = cast.plot, cast.rule, (*valleys.trapped, *valleys.lucky)
        self.chapter("restarts")
        with self.beat("restarts") as beat:
            beat.then(self.only(plot, rule, seconds=BRISK))
            beat.then(plot.look(cast.shots.wide, CALM))
            beat.on("small", cast.alpha.jump(cast.study.alpha), rule.point_at("α"), valleys.dye_alone())
            beat.on("several", one_by_one(balls))
            beat.on("run", cast.settle(*balls), until="right")
            beat.then(without_trails(balls))
            beat.on("compare", one_by_one(valleys.costs))
            beat.on("keep", cast.ring(valleys.ridge.deep).grow(), *(ball.appear(to=0.2) for ball in valleys.trapped))
            beat.pause(CALM)
        with self.beat("unlucky") as beat:
            beat.on("but", self.only(plot, rule, valleys.basins, *valleys.trapped), valleys.start_again())
            beat.on("every", cast.settle(*valleys.trapped, seconds=SLOW))
            beat.then(cast.ring(valleys.ridge.deep).grow(), cast.names[0].appear())
            beat.pause(CALM)

    def answer_the_puzzle(self, cast: Cast, valleys: Valleys) -> None:
        with self.beat("takeaway") as beat:
            beat.then(self.only(cast.plot, *valleys.keyholes, seconds=CALM))
            beat.then(cast.plot.leave(STEADY), valleys.line_up(SLOW), valleys.magnify(SLOW), until="tells")
            beat.on("flat", *(each.level_named.to(1, QUICK) for each in valleys.keyholes))
            beat.on("not", valleys.put_in_place())
            beat.then(cast.plot.appear(STEADY), cast.moral.appear(STEADY))
            beat.pause(SLOW)

    def conclude(self, cast: Cast) -> None:
        with self.beat("takeaway", when="curve") as beat:
            beat.then(self.only(cast.plot), cast.plot.look(cast.shots.wide))
            beat.on("tells", cast.plot.dark.to(1, SLOW))
            beat.on("not", cast.plot.dark.to(0, SLOW), cast.heading("caution").appear(), one_by_one(cast.names))
            beat.pause(STEADY)

    def short(self) -> None:
        cast = self.gather_the_cast()
        study, plot, rule = cast.study, cast.plot, cast.rule
        if study.trap:
            valleys = Valleys(cast, study.trap)
            self.open_with(cast.heading("which"), *valleys.keyholes)
            with self.beat("question", when="three") as beat:
                beat.on("flat", valleys.show_the_slopes())
                beat.pause(CALM)
            with self.beat("valleys", when="three", poster=True) as beat:
                beat.then(*map(valleys.widen, range(3)))
                beat.then(valleys.put_in_place(CALM), valleys.rest_the_balls())
                beat.then(self.only(plot, *valleys.balls))
                beat.on("global", cast.names[0].appear())
                beat.on("local", cast.names[1].appear())
        else:
            self.open_with(cast.title, plot)
            with self.beat("question", when="brief", poster=True) as beat:
                beat.then(plot.draw())
        run = study.bold or study.runs[0]
        ball, names = cast.runners[run], cast.names if study.bold else []
        with self.beat("glimpse", run, "trapped" if study.bold else "") as beat:
            beat.then(self.only(plot, ball, *names), cast.look_at(run, seconds=QUICK), cast.alpha.jump(run.alpha))
            beat.then(rule.appear_as("zero" if study.bold else "rate"), cast.counter(ball).appear())
            beat.then(cast.play(ball))
        with self.beat("takeaway", when="brief") as beat:
            beat.then(self.only(plot, ball, *names))
            beat.then(cast.heading("moral" if study.trap else "caution").appear(), cast.circle(ball))
