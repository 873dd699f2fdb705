"""Past pushes agree along a ravine and argue across it, so add them up."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly

from .cast import Cast
from .study import RECORDED, TOO_MUCH, Ravine, Study, end_of


class Momentum(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.cast()
        study = cast.study
        self.chapter("question")
        self.zigzag(cast)
        if study.ravine:
            self.split(cast)
        self.chapter("pile")
        self.pile_up_the_pushes(cast)
        self.show_the_catch(cast)
        self.let_them_fade(cast)
        self.write_the_rule(cast)
        self.chapter("race")
        self.race(cast)
        if study.has_a_dial:
            self.turn_beta(cast)
        if study.ravine and study.bold_alpha:
            self.go_past_the_tipping_point(cast, study.ravine, study.bold_alpha)
        with self.beat("takeaway", when=study.keeping) as beat:
            beat.then(self.only(cast.update, cast.rule) if study.bold_alpha else cast.start_again(*cast.balls))
            beat.then(cast.line_up(), self.only(*cast.racing))
            beat.on("agree", cast.play(*cast.balls, last=study.first_finish, seconds=LONG + SLOW))
            beat.pause(CALM)

    def cast(self, is_a_map: bool = False) -> Cast:
        study = Study(*self.runs)
        self.define(study.numbers)
        return Cast(study, self.layout, self.label, self.title.text, is_a_map)

    def zigzag(self, cast: Cast) -> None:
        study, cuts = cast.study, cast.cuts()
        first, last, settles = RECORDED if study.ravine else 0, end_of(study.shown[0]), study.plain_settles
        middle = max(first, last // 3) if settles else last
        self.open_with(cast.ground, cast.title)
        with self.beat("ground", when="ravine" if study.ravine else "") as beat:
            beat.then(cast.ground.fly(turn=6, seconds=SLOW))
            for cue, cut in zip(("steep", "gentle"), cuts, strict=False):
                beat.on(cue, cut.grow())
            beat.on("go", self.only(cast.ground, cast.plain, *cuts), cast.rule.appear().after(QUICK))
            beat.then(cast.plain.step_to(first, LONG), cast.ground.skin.to(0.6))
        with self.beat("zigzag", when=study.opening) as beat:
            beat.then(cast.look_from_above(), *(cut.leave() for cut in cuts))
            beat.then(self.only(*cast.map, cast.rule), cast.play(cast.plain, first=first, last=middle, seconds=LONG))
            beat.then(cast.settings.point_at("α", "rate"))
        with self.beat("question", when="settles" if settles else "") as beat:
            if settles:
                beat.until("result", cast.play(cast.plain, first=middle, last=last, seconds=SLOW))
            beat.on("left", cast.point_at(cast.plain))
            beat.on("slopes", cast.rule.point_at("slope"))
            beat.pause(STEADY)

    def split(self, cast: Cast) -> None:
        with self.beat("split") as beat:
            beat.then(cast.scores.leave(), cast.compass.leave(), cast.start_again(cast.plain))
            beat.on("shadows", *(each.appear() for each in cast.valleys))
            beat.then(cast.plain.step_to(RECORDED, LONG + STEADY))
            beat.on("lift", cast.lift(*cast.valleys))
        with self.beat("valleys", when="knobs" if "along" in cast.study.numbers else "") as beat:
            beat.then(cast.start_again(cast.plain).after(QUICK))
            beat.on("gentle", cast.plain.step_to(RECORDED, LONG), until="share")
            beat.on("share", cast.rule.point_at("α", seconds=STEADY), cast.slider.appear())
        big, small = cast.notes("big", "small", places=cast.shots.wishes)
        with self.beat("dilemma") as beat:
            beat.on("up", cast.turn_alpha(1.02), until="past")
            beat.on("down", cast.turn_alpha(0.25), until="crawls")
            beat.on("big", big.appear(), cast.alpha.to(cast.study.plain.alpha))
            beat.on("small", small.appear())
            beat.pause(STEADY)

    def pile_up_the_pushes(self, cast: Cast) -> None:
        case, (gentle, steep) = "" if cast.valleys else "imagined", cast.piles
        with self.beat("record", when=case) as beat:
            beat.then(self.only(cast.rule, *cast.valleys, *cast.piles), cast.clear_the_record())
            beat.on("push", cast.feel(range(1), SLOW))
            beat.on("minus", cast.push.appear())
            beat.on("rule", cast.rule.turn_into("push"))
            beat.then(cast.feel(range(1, RECORDED), STEADY))
        with self.beat("history", when=case) as beat:
            beat.then(self.only(cast.rule, *cast.piles), cast.file_the_pushes())
            beat.on("across", cast.read_down(steep), until="along")
            beat.on("along", cast.read_down(gentle))
        with self.beat("invent") as beat:
            beat.on("agree", cast.read_down(gentle, CALM))
            beat.on("argue", cast.read_down(steep, CALM))
            beat.pause(2)
        with self.beat("pile") as beat:
            beat.then(gentle.joined.to(1, SLOW), steep.joined.to(1, SLOW))
            beat.on("cancel", steep.summed.to(1))
            beat.on("grow", gentle.summed.to(1))
            beat.on("step", cast.rule.turn_into("pile"))
            beat.then(cast.rule.point_at("v"))

    def show_the_catch(self, cast: Cast) -> None:
        study = cast.study
        if not (study.ravine and study.swing):
            with self.beat("stale") as beat:
                beat.then(cast.read_down(cast.piles[0], LONG))
            return
        bottom, past, back = study.swing
        with self.beat("stale", when="swings") as beat:
            beat.then(self.only(cast.rule), cast.roll(study.ravine))
            beat.on("grows", cast.momentum.step_to(bottom), until="past")
            beat.on("past", cast.momentum.step_to(past), until="old")
            beat.on("sails", cast.momentum.step_to(back, LONG + SLOW))

    def let_them_fade(self, cast: Cast) -> None:
        steady, flipping, study, case = cast.steady, cast.flipping, cast.study, cast.study.keeping
        with self.beat("fade", when=case) as beat:
            if study.swing:
                beat.until("equal", cast.momentum.step_to(3 * study.swing[2] // 2))
            beat.on("equal", self.only(), cast.bring_in_the_series().after(QUICK))
            beat.on("fade", steady.faded.to(RECORDED - 1, LONG, evenly))
        for key, series, ready in ("steady", steady, cast.go_in_on_the_series()), ("flipping", flipping, cast.flip()):
            with self.beat(key, when=case) as beat:
                beat.then(ready)
                for row, cue in enumerate(("first", "second", "third")):
                    beat.on(cue, series.terms.to(row + 1, BRISK), series.lit.to(row, BRISK))
                beat.on(
                    "rest", series.terms.to(RECORDED + 1), series.felt.to(RECORDED + 1), cast.read_down(series, STEADY)
                )
                beat.on("sum", series.summed.to(1))
                beat.pause(STEADY)
        big, small = cast.notes("big", "small", places=cast.shots.morals)
        with self.beat("gain", when=case) as beat:
            beat.then(cast.compare_the_series())
            beat.on("big", cast.read_down(steady), big.appear(to=study.beta > 0))
            beat.on("small", cast.read_down(flipping), small.appear(to=study.beta > 0))
            beat.on("which", cast.read_down(steady, CALM), cast.read_down(flipping, CALM))

    def write_the_rule(self, cast: Cast) -> None:
        study, steady = cast.study, cast.steady
        with self.beat("update", when=study.keeping) as beat:
            beat.then(self.only(steady), steady.rows.to(cast.shots.alone(0), STEADY).after(BRISK))
            beat.on("aged", steady.aged.to(1, CALM))
            beat.on("store", steady.merged.to(1, CALM))
            beat.on("keep", cast.update.appear_as("pile"), cast.update.point_at("β", "v", seconds=CALM))
            beat.on("add", steady.added.to(1), cast.update.point_at("push", seconds=CALM))
            beat.on("again", steady.absorbed.to(1))
        with self.beat("formula") as beat:
            beat.then(cast.stack_the_rules(1, 0, 0), cast.rule.appear())
            beat.on("beta", cast.update.turn_into("beta", QUICK))
            beat.on("v", cast.update.turn_into("v", QUICK), cast.rule.turn_into("v", QUICK), cast.pile_name.jump("v"))
            beat.on("minus", cast.update.turn_into("momentum", QUICK))
            beat.on("name", cast.update.point_at("new", "slope"), cast.rule.point_at("new", "v"))
            beat.pause(STEADY)

    def race(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("again") as beat:
            beat.then(cast.steady.leave(), cast.line_up(), self.only(*cast.racing).after(STEADY))
            beat.on("own", cast.rule.point_at("new", "v"))
            beat.on("same", cast.rule.point_at("α", seconds=STEADY))
        with self.beat("race", when="calms" if study.calms else "") as beat:
            beat.compares(cast.ground)
            beat.then(cast.play(*cast.balls, last=study.first_finish, seconds=2 * LONG + STEADY))
        key, run = ("finish", None) if study.result else ("outcome", study.momentum)
        with self.beat(key, run, study.result, poster=True) as beat:
            beat.compares(cast.ground)
            beat.then(cast.point_at(cast.plain if study.result == "later" else cast.momentum))
            rest = cast.play(*cast.balls, first=study.first_finish, last=study.last_step, seconds=LONG)
            beat.on("on", rest, until="result")
            beat.then(cast.settings.point_at("α", "share").after(0 if study.result else SLOW))
            beat.pause(STEADY)

    def turn_beta(self, cast: Cast) -> None:
        heavy = cast.study.run_with(cast.study.plain.alpha, TOO_MUCH)
        with self.beat("dial") as beat:
            beat.then(
                self.only(cast.ground, cast.update, cast.scores, cast.dial, *cast.balls), cast.plain.trail.to(0.3)
            )
            beat.on("little", cast.momentum.clock.jump(heavy.steps), cast.beta.to(0, SLOW))
            beat.on("much", cast.beta.to(TOO_MUCH, LONG), until="swing")
            beat.on("best", cast.beta.to(cast.study.beta, SLOW), cast.plain.trail.to(1, SLOW))
            beat.pause(STEADY)

    def go_past_the_tipping_point(self, cast: Cast, ravine: Ravine, alpha: float) -> None:
        study, steep = cast.study, cast.valleys[1]
        self.chapter("limits")
        with self.beat("ask") as beat:
            beat.then(cast.go_to_the_steep_valley(ravine, study.run_with(alpha, 0)), cast.rule.appear().after(SLOW))
            beat.on("past", cast.alpha.to(alpha))
            beat.on("flies", cast.plain.step_to(2, LONG))
            beat.on("add", cast.add_momentum_in_the_valley())
            beat.pause(2)
        with self.beat("beyond") as beat:
            beat.then(steep.rival.to(0, QUICK), cast.momentum.step_to(1, SLOW))
            beat.on("push", cast.arrows.appear(), steep.push.to(1, QUICK))
            beat.on("kept", steep.kept.to(1))
            beat.on("short", steep.pile.to(1, QUICK))
            jumps = cast.momentum.step_to(8, LONG + CALM)
            beat.on("settles", jumps, cast.arrows.leave(STEADY), steep.rival.to(0.5, STEADY))
        edge = study.run_with(study.raised_tipping_point, study.beta)
        with self.beat("limit", when=study.keeping) as beat:
            far = cast.shots.steep_alone(ravine, edge, 8, is_far=True)
            beat.then(steep.rival.to(0, BRISK), steep.stand.to(far, SLOW))
            beat.on("beta", cast.update.point_at("β"))
            beat.on("moves", cast.slider.limit.to(edge.alpha, CALM))
            beat.on("turn", cast.turn_alpha(1 + study.beta))
            beat.then(cast.momentum.step_to(14, LONG))

    def short(self) -> None:
        cast = self.cast(is_a_map=True)
        study = cast.study
        self.open_with(*cast.map, cast.rule)
        with self.beat("short", when="ravine" if study.ravine else "") as beat:
            beat.then(cast.play(cast.plain, last=end_of(study.shown[0]), seconds=LONG + STEADY))
        with self.beat("remember") as beat:
            beat.then(cast.add_momentum_on_the_map())
            beat.on("sum", cast.update.point_at("β", "slope"), cast.start_again(cast.plain))
        with self.beat("takeaway", when="short", poster=True) as beat:
            beat.then(cast.play(*cast.balls, last=study.first_finish, seconds=LONG + SLOW))
            beat.then(cast.play(*cast.balls, first=study.first_finish, last=study.last_step, seconds=SLOW))
            beat.pause(STEADY)
