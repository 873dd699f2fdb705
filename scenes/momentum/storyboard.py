"""Past slopes agree along a ravine and argue across it, so add them up."""

from gdclips.stage import BODY, BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, Note

from .cast import Cast
from .study import RECORDED, TOO_MUCH, Study, end_of
from .valleys import Valleys


class Momentum(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.cast()
        self.chapter("question")
        self.zigzag(cast)
        if cast.valleys is not None:
            self.split(cast, cast.valleys)
        self.chapter("pile")
        self.read_the_slopes(cast)
        self.pile_them_up(cast)
        self.write_the_rule(cast)
        self.chapter("race")
        with self.beat("again") as beat:
            beat.then(cast.bring_back_the_map())
            beat.on("same", cast.settings.point_at("α", "rate", seconds=STEADY))
        self.race(cast)
        if cast.study.has_a_dial:
            self.turn_beta(cast)
        if cast.study.bold_alpha:
            self.go_past_the_tipping_point(cast, cast.study.bold_alpha)
        with self.beat("takeaway", when=cast.study.keeping) as beat:
            beat.then(self.only(*cast.racing), cast.get_ready(), cast.update.point_at("β", "v").after(STEADY))
            beat.on("agree", cast.race(0, cast.study.first_finish // 2, SLOW), cast.moral.tell(1), until="argue")
            beat.on("argue", cast.race(cast.study.first_finish // 2, cast.study.first_finish, SLOW), cast.moral.tell(2))
            beat.pause(CALM)

    def cast(self, is_a_map: bool = False) -> Cast:
        study = Study(*self.runs)
        self.define(study.numbers)
        return Cast(study, self.layout, self.label, self.title.text, is_a_map)

    def zigzag(self, cast: Cast) -> None:
        study, cuts = cast.study, cast.cuts()
        self.open_with(cast.ground, cast.title)
        with self.beat("ground", when="ravine" if study.ravine else "") as beat:
            beat.then(cast.ground.fly(turn=6, seconds=LONG))
            for cue, cut in zip(("steep", "gentle"), cuts, strict=False):
                beat.on(cue, cut.grow())
            beat.on(
                "above",
                self.only(cast.ground),
                cast.look_at(study.shown[0], seconds=LONG).after(BRISK),
                cast.ground.axes.to(1, BRISK).after(LONG),
            )
        with self.beat("question", when=study.opening) as beat:
            beat.then(self.only(*cast.opening))
            beat.on("go", cast.play(cast.plain, last=end_of(study.shown[0]), seconds=2 * LONG), until="ask")
            beat.then(cast.point_at(cast.plain))
            beat.pause(2)

    def split(self, cast: Cast, valleys: Valleys) -> None:
        study = cast.study
        with self.beat("split") as beat:
            beat.then(cast.scores.leave(), cast.start_again(cast.plain))
            beat.on("shadows", valleys.appear())
            beat.then(cast.plain.step_to(RECORDED, LONG + CALM))
            beat.on(
                "lift",
                cast.leave_the_map(),
                valleys.lifted.to(1, SLOW),
                valleys.risen.to(bool(study.ravine), CALM).after(CALM),
            )
        if not study.ravine:
            return
        with self.beat("valleys", when="knobs" if "along" in study.numbers else "") as beat:
            beat.then(cast.start_again(cast.plain).after(QUICK))
            beat.on("gentle", cast.plain.step_to(RECORDED, LONG), until="share")
            beat.on("share", cast.rule.point_at("α", seconds=STEADY), cast.alpha_dial(is_wide=True).appear())
        big, small = cast.wishes(cast.shots.wishes)
        with self.beat("dilemma") as beat:
            beat.on("up", cast.turn_alpha(1.02), until="past")
            beat.on("down", cast.turn_alpha(0.25), until="crawls")
            beat.on("big", big.appear())
            beat.on("small", small.appear())
            beat.pause(CALM)

    def read_the_slopes(self, cast: Cast) -> None:
        case = "" if cast.study.split else "imagined"
        with self.beat("record", when=case) as beat:
            beat.then(self.only(*cast.recording), cast.clear_the_record(), cast.rule.turn_into("slope").after(SLOW))
            beat.on("arrow", cast.record(range(1), LONG + STEADY))
            beat.then(cast.record(range(1, RECORDED), CALM))
        with self.beat("history", when=case) as beat:
            beat.on("across", cast.read_down(1, seconds=LONG), until="along")
            beat.on("along", cast.read_down(0, seconds=LONG))
        with self.beat("invent") as beat:
            beat.on("agree", cast.read_down(0, seconds=CALM))
            beat.on("argue", cast.read_down(1, seconds=CALM))
            beat.pause(2.5)

    def pile_them_up(self, cast: Cast) -> None:
        piles, study, case = cast.piles, cast.study, cast.study.keeping
        with self.beat("pile") as beat:
            beat.then(piles.joined.to(1, SLOW))
            beat.on("cancel", piles.summed[1].to(1))
            beat.on("grow", piles.summed[0].to(1))
            beat.on("idea", cast.rule.point_at("slope"))
            beat.on("step", cast.rule.turn_into("pile"))
            beat.pause(STEADY)
        with self.beat("fade", when=case) as beat:
            beat.on("old", cast.read_down(0, 1, first=2, seconds=LONG), until="fade")
            beat.on("fade", piles.kept.to(study.beta, LONG), piles.factors.to(1).after(SLOW))
            beat.then(cast.read_down(0, 1, seconds=CALM))
            beat.pause(CALM)
        with self.beat("steady", when=case) as beat:
            beat.on("equal", *(each.to(0, BRISK) for each in piles.summed), piles.ideal.to(1, SLOW))
            beat.on("one", cast.read_down(0), until="sum")
            beat.on("sum", cast.add_up(0))
            beat.pause(STEADY)
        with self.beat("flipping", when=case) as beat:
            beat.on("one", cast.read_down(1), until="sum")
            beat.on("sum", cast.add_up(1))
            beat.pause(STEADY)
        big, small = cast.wishes(cast.shots.gains)
        with self.beat("gain", when=case) as beat:
            beat.on("big", cast.read_down(0), big.appear(to=study.beta > 0))
            beat.on("small", cast.read_down(1), small.appear(to=study.beta > 0))
            beat.on("which", cast.rule.point_at("α", "v"))
            beat.pause(STEADY)
        with self.beat("update", when=case) as beat:
            beat.then(big.leave(), small.leave(), cast.write_the_update().after(SLOW))
            beat.on("keep", piles.aged.to(RECORDED, CALM), cast.update.point_at("β", "v"))
            beat.on("add", piles.felt.to(RECORDED + 1, CALM), cast.update.point_at("slope"))
            beat.on("again", cast.read_down(0))
            beat.pause(STEADY)

    def write_the_rule(self, cast: Cast) -> None:
        rolled = RECORDED if cast.study.ravine else 0
        with self.beat("formula") as beat:
            beat.on("beta", cast.update.turn_into("beta"))
            beat.on("v", cast.update.turn_into("v"), cast.rule.turn_into("v"), cast.clear_the_piles().after(QUICK))
            beat.on("push", cast.update.point_at("slope"), cast.momentum.step_to(rolled // 3, SLOW), until="friction")
            beat.on("friction", cast.update.point_at("β", "v"), cast.momentum.step_to(rolled, LONG))
            beat.on("each", cast.update.point_at("new"))
            beat.on("subtract", cast.rule.turn_into("momentum"))
            beat.on("name", cast.update.point_at("new", "slope"))
            beat.pause(STEADY)

    def race(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("race", when="calms" if study.calms else "") as beat:
            beat.compares(cast.ground)
            beat.then(cast.race(0, study.first_finish, 2 * LONG))
        key, run = ("finish", None) if study.result else ("outcome", study.momentum)
        with self.beat(key, run, study.result, poster=True) as beat:
            beat.compares(cast.ground)
            beat.then(cast.point_at(cast.plain if study.result == "later" else cast.momentum))
            beat.on("on", cast.race(study.first_finish, study.last_step, LONG), until="result")
            beat.then(cast.settings.point_at("α", "share").after(0 if study.result else SLOW))
            beat.pause(CALM)

    def turn_beta(self, cast: Cast) -> None:
        study = cast.study
        heavy = study.run_with(study.plain.alpha, TOO_MUCH)
        self.chapter("limits")
        with self.beat("dial") as beat:
            beat.then(cast.beta_dial.appear(), cast.momentum.clock.jump(heavy.steps), cast.plain.trail.to(0.3))
            beat.on("little", cast.beta.to(0, SLOW))
            beat.on("much", cast.beta.to(TOO_MUCH, LONG), cast.look_at(heavy, seconds=LONG), until="swing")
            beat.on("best", cast.beta.to(study.beta, LONG), cast.look_at(*study.shown, seconds=LONG))
            beat.then(cast.plain.trail.to(1, QUICK))
            beat.pause(STEADY)

    def go_past_the_tipping_point(self, cast: Cast, alpha: float) -> None:
        study, dial = cast.study, cast.alpha_dial(is_wide=False)
        plain, momentum = study.run_with(alpha), study.run_with(alpha, study.beta)
        with self.beat("ask") as beat:
            beat.then(cast.beta_dial.leave(), cast.start_again(cast.plain, cast.momentum), cast.look_at(plain))
            beat.then(cast.remove_momentum(), dial.appear())
            beat.on("past", cast.alpha.to(alpha))
            beat.on("flies", cast.play(cast.plain, last=plain.steps, seconds=LONG))
            beat.on("add", cast.add_momentum())
            beat.pause(2.5)
        felt = Note(
            self.label("felt", when=study.keeping), cast.shots.dial.at(0.5, 0.88), BODY, "alpha", style="number"
        )
        with self.beat("beyond", when=study.keeping) as beat:
            beat.then(cast.look_at(momentum, seconds=STEADY), cast.plain.trail.to(0.4))
            beat.then(cast.play(cast.momentum, last=end_of(momentum), seconds=2 * LONG), until="count")
            beat.on("count", cast.update.point_at("β", "v"))
            beat.on("felt", dial.share.to(1 / (1 + study.beta), CALM), felt.appear())
            beat.on("under", cast.point_at(cast.momentum))
            beat.pause(CALM)

    def short(self) -> None:
        cast = self.cast(is_a_map=True)
        study = cast.study
        self.open_with(*cast.opening)
        with self.beat("short", when="ravine" if study.ravine else "") as beat:
            beat.then(cast.play(cast.plain, last=end_of(study.shown[0]), seconds=LONG + STEADY))
        with self.beat("remember") as beat:
            beat.then(cast.add_momentum())
            beat.on("sum", cast.update.point_at("β", "slope"), cast.start_again(cast.plain))
        with self.beat("takeaway", when="short", poster=True) as beat:
            has_room = self.layout.aspect != "1:1"
            beat.then(cast.race(0, study.first_finish, LONG + SLOW), *[cast.moral.tell(2)] * has_room)
            beat.then(cast.race(study.first_finish, study.last_step, SLOW))
            beat.pause(STEADY)
