"""Can a few examples speak for all? Far from the bottom they mostly agree, and at the bottom they cancel."""

from gdclips.stage import BRISK, CALM, HEADING, LONG, QUICK, SLOW, STEADY, Lecture, Note, need

from .cast import Cast, Construction, Jitter, Summary
from .race import Race
from .study import Study


class BatchSize(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.cast_for(self.given_race())
        self.pose_the_question(cast)
        starts_again = bool(cast.study.race.trouble)
        if starts_again:
            cast = self.start_again(cast)
        self.race(cast)
        construction = Construction(cast)
        self.build_the_chain(cast, construction)
        self.guess_the_step(cast, construction)
        self.close_the_loop(cast, construction)
        if cast.study.is_exact:
            self.conclude_without_jitter(cast, construction)
            return
        jitter = Jitter(cast)
        self.calm_the_jitter(cast, construction, jitter)
        if not starts_again:  # A second start has used up its time.
            self.schedule_alpha(cast, jitter)
        self.conclude(cast, Summary(cast))

    def given_race(self) -> Race:
        need(self.runs, 2, "batch_size")
        return Race.of(self.runs, bool(self.params.batch_size), self.params.steps)

    def cast_for(self, race: Race) -> Cast:
        study = Study(race)
        self.define(study.numbers | {key: self.label(key, when=case) for key, case in study.phrases.items()})
        return Cast(study, self.layout, self.label)

    def pose_the_question(self, cast: Cast) -> None:
        study, title = cast.study, Note(self.title.text, self.layout.safe.at(0.5, 0.93), HEADING)
        self.chapter("question")
        cast.spread_out(self.layout.plot)
        self.open_with(title, cast.examples, cast.ball)
        with self.beat("question", when=study.kind) as beat:
            beat.until("all", cast.examples.dots.to(1, LONG))
            beat.on("all", cast.ring_them_all(2 * LONG), until="rival")
            beat.on("few", cast.show_batches(), until="can")
            beat.pause(SLOW)
        with self.beat("views") as beat:
            beat.then(title.leave(), cast.leave_the_opening(), cast.ground.appear(STEADY).after(STEADY))
            beat.on("bottom", cast.bottom.grow())
            beat.on("both", cast.key.appear(), cast.ring_them_all(CALM))
            beat.on("lazy", *(each.appear() for each in cast.walkers[1:]))
            beat.on("rate", cast.rule.appear())

    def start_again(self, failed: Cast) -> Cast:
        trouble = failed.study.race.trouble
        with self.beat("trouble", when=trouble) as beat:
            beat.then(failed.run_the_race(LONG + STEADY))
            beat.then(failed.alpha_lit.pulse(STEADY))
            beat.then(failed.bottom.grow(SLOW))
            beat.pause(STEADY)
        cast = self.cast_for(failed.study.race.made_safe())
        with self.beat("retry", when="scaled" if failed.study.cost.standardised else "") as beat:
            beat.then(self.only(*cast.both, *cast.walkers, cast.bottom, seconds=STEADY))
            beat.on("alpha", cast.rule.appear(), cast.key.appear(), cast.alpha_lit.pulse(STEADY))
            beat.on("line", cast.ring_them_all(STEADY))
        return cast

    def race(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("race", when=study.race.finish) as beat:
            beat.compares(cast.ground)
            beat.then(cast.key.counting.to(1, QUICK), cast.run_the_race(3 * LONG), until="there")
            beat.then(cast.bottom.grow(CALM))
        if study.is_exact or study.race.rest is None:
            return
        with self.beat("noise") as beat:
            beat.then(cast.bottom.leave(), cast.key.counting.to(0, BRISK), cast.close_in())
            beat.then(cast.watch(0.6, 2 * LONG), until="why")
            beat.then(cast.watch(1, LONG + SLOW))
            beat.pause(CALM)

    def build_the_chain(self, cast: Cast, construction: Construction) -> None:
        study, tug, chain = cast.study, construction.tug, construction.chain
        self.chapter("chain")
        with self.beat("pivot", when="scaled" if study.cost.standardised else "") as beat:
            beat.then(self.only(*cast.both, cast.ball), construction.start_again(cast.shots.fan, SLOW))
            beat.on("pivot", tug.pivot.appear(), tug.named.to(1, QUICK), construction.rock(2 * LONG), until="height")
            beat.on("height", tug.measured.to(1, QUICK))
        with self.beat("tug") as beat:
            beat.on("one", tug.appear())
            beat.on("passes", tug.pulled.to(1, QUICK))
            beat.on("tugs", tug.named.to(0, BRISK), tug.measured.to(0, BRISK), tug.lifted.to(1, SLOW))
            beat.on("side", tug.lit.pulse(CALM))
            beat.on("tilt", tug.tilted.to(1, SLOW))
            beat.on("arrow", tug.joined.to(1, SLOW))
        with self.beat("pulls", when=study.agreement) as beat:
            beat.then(chain.appear(0), chain.fanned.to(1, LONG + STEADY), tug.leave(STEADY))
            beat.on("differ", chain.tilts.to(1, QUICK))
            beat.on("agree", chain.tilts.to(0, CALM), chain.heights.to(1, CALM))
        if study.is_grouped:
            with self.beat("groups") as beat:
                beat.then(chain.heights.to(0, QUICK), chain.trace(2 * LONG))
        with self.beat("average", when="grouped" if study.is_grouped else "") as beat:
            beat.until("zoom", chain.heights.to(0, QUICK), chain.trace(2 * LONG))
            beat.on("zoom", cast.ground.look(cast.shots.chain(), STEADY))
            beat.on("shrink", construction.over_all.appear(), chain.joined.to(1, 2 * LONG), until="ends")
            beat.on("ends", chain.spanned.to(1, STEADY), chain.named.to(1, QUICK).after(STEADY))
            beat.pause(CALM)

    def guess_the_step(self, cast: Cast, construction: Construction) -> None:
        study, chain, cloud = cast.study, construction.chain, construction.cloud
        first, second, third = construction.guesses
        self.chapter("guess")
        with self.beat("few", when="single" if study.size == 1 else "") as beat:
            beat.compares(cast.ground)
            beat.on("pick", first.appear(), chain.links.to(0.7, QUICK), chain.named.to(0, QUICK))
            renaming = construction.over_all.leave(BRISK), construction.over_few.appear().after(BRISK)
            beat.on("batch", *renaming, chain.links.to(0.4, SLOW))
            beat.on("grow", first.grown.to(1, LONG + STEADY), until="guess")
            beat.on("guess", first.spanned.to(1, STEADY))
        with self.beat("guesses", when=study.aim) as beat:
            beat.compares(cast.ground)
            beat.then(first.picked.to(0, BRISK), second.build(STEADY))
            beat.on("another", second.picked.to(0, BRISK), third.build(CALM))
            beat.on("off", third.picked.to(0, SLOW).after(STEADY))
            beat.on("rough", construction.landing.grow())
        with self.beat("cloud") as beat:
            filling = cloud.appear(0), cloud.filled.to(1, LONG + STEADY), construction.over_few.leave()
            beat.then(cast.ground.look(cast.shots.cloud(study.size), CALM), *filling)
            beat.on("centre", *(each.leave() for each in construction.guesses), construction.landing.grow())
            beat.on("equally", cast.ring_them_all(SLOW))
            beat.on("scatter", cloud.measured.to(1, STEADY))
        with self.beat("dial", when="quadrupled" if study.is_quadrupled else "") as beat:
            beat.then(cloud.dial.to(1, QUICK))
            beat.on("one", construction.turn_to(1))
            beat.on("back", construction.turn_to(study.size))
            if study.is_quadrupled:
                beat.on("more", cloud.ghost.to(1, BRISK), construction.turn_to(study.more))
            beat.on("all", construction.turn_to(len(study.rows)))
            beat.pause(QUICK)

    def close_the_loop(self, cast: Cast, construction: Construction) -> None:
        chain = construction.chain
        self.chapter("bottom")
        with self.beat("loop", when="exact" if cast.study.is_exact else "") as beat:
            leaving = self.only(*cast.both, cast.ball, chain, construction.tug.pivot)
            beat.then(leaving, chain.links.to(1), cast.ground.look(cast.shots.chain(0), SLOW))
            beat.on("slide", construction.slide_down(3 * LONG), until="bottom")
            beat.then(cast.frame_examples(is_far=False, seconds=SLOW))
            if not cast.study.is_exact:
                beat.on("still", chain.trace(LONG))
            beat.pause(CALM)

    def calm_the_jitter(self, cast: Cast, construction: Construction, jitter: Jitter) -> None:
        guess, walker, chain = jitter.guess, jitter.walker, construction.chain
        with self.beat("kick") as beat:
            beat.then(guess.appear(), chain.links.to(0.5, QUICK), cast.ground.look(cast.shots.kick(), CALM))
            beat.on("grow", guess.grown.to(1, SLOW))
            beat.on("left", guess.spanned.to(1, STEADY), cast.bring_back_the_rule())
            beat.on("kick", jitter.bring_on(walker), walker.step_to(1, CALM))
        with self.beat("wander") as beat:
            leaving = self.only(*cast.both, cast.rule, walker, cast.bottom, jitter.rate)
            beat.then(leaving, cast.ground.look(cast.shots.jitter, CALM))
            beat.then(walker.step_to(4, LONG))
            beat.then(walker.step_to(30, 2 * LONG))
        self.chapter("calm")
        with self.beat("ask") as beat:
            beat.compares(cast.ground)
            beat.then(walker.step_to(walker.run.steps, 2 * LONG))
            beat.pause(SLOW)
        with self.beat("calm", when=cast.study.calming) as beat:
            beat.compares(cast.ground)
            beat.on("alpha", cast.alpha_lit.pulse(QUICK))
            beat.on("down", jitter.turn_down(jitter.stages, 1, LONG), until="again")
            beat.then(jitter.turn_down(jitter.stages, 2, LONG + STEADY))
            beat.pause(STEADY)

    def schedule_alpha(self, cast: Cast, jitter: Jitter) -> None:
        with self.beat("schedule") as beat:
            leaving = self.only(*cast.both, cast.rule, cast.bottom, jitter.rate, jitter.timid, jitter.walker)
            beat.then(leaving, cast.ground.look(cast.shots.whole, SLOW), cast.frame_examples(has_rule=True))
            beat.then(jitter.timid.step_to(jitter.timid.run.steps, LONG), until="plan")
            beat.on("large", jitter.overtake(SLOW), until="close")
            closer = cast.ground.look(cast.shots.jitter, SLOW), cast.frame_examples(False, True, SLOW)
            beat.then(jitter.crept.leave(), *closer)
            beat.on("shrink", jitter.turn_down(jitter.schedule, 1, SLOW), until="again")
            beat.then(jitter.turn_down(jitter.schedule, 2, LONG))

    def conclude(self, cast: Cast, summary: Summary) -> None:
        with self.beat("takeaway", when=cast.study.aim, poster=True) as beat:
            beat.then(self.only(cast.ground), summary.open())
            beat.until("few", summary.chains[0].trace(SLOW))
            beat.on("few", summary.guesses[0].build(LONG), until="cancel")
            beat.on("cancel", summary.chains[1].trace(CALM))
            beat.on("near", summary.guesses[1].build(LONG + SLOW))
            beat.pause(SLOW)

    def conclude_without_jitter(self, cast: Cast, construction: Construction) -> None:
        first, second, _ = construction.guesses
        with self.beat("takeaway", when="exact", poster=True) as beat:
            beat.then(construction.start_again(cast.shots.chain(), SLOW))
            beat.on("few", first.appear(), first.picked.to(1, QUICK), construction.chain.trace(2 * LONG), until="real")
            beat.on("real", second.appear(), construction.chain.trace(LONG + STEADY))
            beat.pause(STEADY)

    def short(self) -> None:
        cast = self.cast_for(self.given_race())
        study, construction = cast.study, Construction(cast)
        chain, first = construction.chain, construction.guesses[0]
        self.open_with(*cast.both, *cast.walkers, cast.key, cast.rule, cast.bottom)
        with self.beat("short", poster=bool(study.race.trouble)) as beat:
            beat.then(cast.key.counting.to(1, QUICK), cast.run_the_race(LONG + STEADY))
        if study.race.trouble:
            with self.beat("trouble", when=study.race.trouble) as beat:
                beat.then(cast.alpha_lit.pulse(STEADY))
                beat.then(cast.bottom.grow(SLOW))
                beat.then(cast.bottom.grow(SLOW))
                beat.pause(STEADY)
            return
        with self.beat("average", when="short") as beat:
            beat.then(self.only(*cast.both, cast.ball), construction.start_again(cast.shots.chain(1), STEADY))
            beat.then(chain.appear(0), chain.joined.jump(1), chain.fanned.to(1, SLOW))
            beat.on("ends", chain.spanned.to(1, QUICK))
            beat.on("few", first.build(CALM))
        with self.beat("takeaway", when="short_exact" if study.is_exact else "short", poster=True) as beat:
            beat.then(first.leave(BRISK), construction.slide_down(LONG))
            if not study.is_exact:
                guess = Jitter(cast).guess
                closer = cast.ground.look(cast.shots.kick(), STEADY), cast.frame_examples(is_far=False, seconds=STEADY)
                beat.on("few", *closer, guess.build(CALM))
            beat.pause(QUICK)
