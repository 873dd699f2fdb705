"""Why should the units matter? They set the leverage of w, and one α has to serve both knobs."""

from gdclips.narration import findings
from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, Replay, in_turn

from .cast import Cast, OneColumn, SeveralColumns
from .study import ACRES, HUNDREDS, RAW, TENFOLD, THOUSANDS, Study


class FeatureScaling(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study(self.runs)
        self.define(study.numbers)
        self.chapter("question")
        if study.has_several:
            self.tell_of_several(SeveralColumns(study, self.layout, self.label, self.title.text))
            return
        cast = OneColumn(study, self.layout, self.label, self.title.text)
        self.pose_the_question(cast)
        self.chapter("lever")
        self.work_the_lever(cast)
        self.chapter("raw")
        self.enter_the_canyon(cast)
        self.chapter("scaled")
        self.standardise(cast)
        self.descend(cast)
        if study.is_of_houses:
            self.chapter("acres")
            self.try_acres(cast)
        self.conclude(cast)

    def pose_the_question(self, cast: OneColumn) -> None:
        study, gauge = cast.study, cast.gauge
        self.open_with(cast.title, cast.examples)
        if not study.is_of_houses:
            with self.beat("question") as beat:
                beat.until("units", cast.examples.dots.jump(0), cast.examples.dots.to(1, LONG))
                beat.on("units", cast.ruler.to(TENFOLD, LONG))
                beat.on("own", cast.ruler.to(RAW, SLOW))
                beat.pause(2)
            return
        with self.beat("question", when="houses") as beat:
            beat.then(cast.title.leave().after(SLOW))
            beat.then(cast.rule.appear(), gauge.appear(), gauge.costed.jump(1), cast.line.appear())
            beat.on("go", Replay(study.in_thousands, gauge, last=study.played(study.in_thousands)), until="found")
            beat.on("units", in_turn(gauge.present.to(0, BRISK), cast.ruler.to(RAW, SLOW)))
        with self.beat("explode") as beat:
            beat.on("alpha", cast.restart(study.explosion))
            beat.on("go", cast.explode())
            beat.pause(2)

    def work_the_lever(self, cast: OneColumn) -> None:
        study, lever, far = cast.study, cast.lever, cast.shots.far
        with self.beat("lever", when=study.about()) as beat:
            beat.then(self.only(cast.examples, lever), cast.look_at(far, is_alone=True, seconds=SLOW))
            if study.is_of_houses:
                beat.on("back", cast.ruler.to(THOUSANDS, CALM))
            beat.on("pivot", lever.pivoted.to(1), cast.pivot_name.grow())
            beat.on("b", cast.pivot_name.leave(), cast.effects.appear(), cast.change("b", far, seconds=SLOW))
            beat.on("w", cast.change("w", far, seconds=LONG))
            beat.on("arm", lever.arm.appear(STEADY if study.is_of_houses else LONG))
            beat.pause(STEADY)
        with self.beat("map", when=study.about("" if study.is_of_houses else study.shape)) as beat:
            beat.then(in_turn(cast.bring_the_map(far), lever.arrows.appear(STEADY)))
            beat.on("more", lever.ringed.to(1, CALM))
            beat.on("rings", lever.ringed.to(2, CALM))
        if not study.is_of_houses:
            return
        with self.beat("tilt") as beat:
            beat.compares(cast.floor)
            beat.then(lever.ringed.to(0, QUICK))
            beat.on("grow", cast.ruler.to(HUNDREDS, LONG), until="ten")
        with self.beat("canyon") as beat:
            beat.compares(cast.floor)
            beat.until("out", cast.ruler.to(RAW, SLOW))
            beat.on("touch", cast.change("w", far, 1 / THOUSANDS.unit, SLOW))
            beat.on("thin", lever.arrows.leave(STEADY))

    def enter_the_canyon(self, cast: OneColumn) -> None:
        study, steep = cast.study, cast.study.slopes or "w"
        with self.beat("slopes", when=study.about(study.slopes)) as beat:
            beat.then(self.only(cast.examples, cast.floor, cast.lever), cast.rewind(study.raw[0]), cast.let_go())
            beat.then(cast.go_to_the_start(), cast.lever.appear(to=0.5), cast.gauge.costed.jump(0))
            beat.then(cast.rule.appear(STEADY))
            beat.on("across", cast.slopes[steep].appear(STEADY))
            beat.on("along", cast.slopes["b" if steep == "w" else "w"].appear(CALM))
            beat.on("rule", cast.gauge.appear())
        with self.beat("tipping", when=study.about()) as beat:
            beat.then(*(slope.leave() for slope in cast.slopes.values()), cast.line.misses.to(0))
            if study.steep == "w":
                beat.on("valley", cast.profile.grow())
            beat.on("was", cast.show_the_track())
            if study.is_of_houses:
                beat.on("drops", cast.gauge.limit.to(study.limit, LONG))
        self.try_each_alpha(cast)
        if study.is_a_dilemma:
            with self.beat("dilemma", study.raw[-1]) as beat:
                beat.then(
                    in_turn(cast.profile.grow(0, QUICK), cast.floor.look(cast.shots.whole_way(RAW), LONG)),
                    cast.line.ghosts.to(0),
                )
                beat.on("bottom", cast.goal.grow())
                beat.on("far", cast.to_go.grow(LONG), until="slow")
                beat.pause(STEADY)

    def try_each_alpha(self, cast: Cast) -> None:
        study = cast.study
        for run in study.raw:
            with self.beat("choose", run, study.side_of(run), each=True) as beat:
                beat.then(cast.choose(run))
            fate = study.fate(run)
            with self.beat("outcome", run, study.about(fate), each=True) as beat:
                if fate == "stuck":
                    beat.until("fast", cast.begin(run))
                    beat.on("fast", cast.hurry(run, LONG + SLOW))
                else:
                    beat.then(cast.play(run, LONG + STEADY))

    def standardise(self, cast: OneColumn) -> None:
        study, lever, near, far = cast.study, cast.lever, cast.shots.near, cast.shots.far
        with self.beat("shorten", when=study.about(study.opening)) as beat:
            beat.then(
                self.only(cast.examples, cast.floor, lever),
                cast.floor.covered.to(0, QUICK),
                cast.measure_with(RAW, near, SLOW).after(QUICK),
            )
            if near == far:
                beat.then(lever.arm.appear())
            beat.on("spread", lever.spread.appear(STEADY))
            beat.on("divide", cast.measure_with(study.divided, near, LONG + SLOW))
        if study.is_slanted:
            with self.beat("slant", when=study.about()) as beat:
                beat.then(lever.spread.leave(), cast.measure_with(study.divided, far, SLOW), lever.arrows.appear())
                beat.on("pivot", lever.arm.leave(), lever.ringed.jump(0), cast.pivot_name.grow())
                beat.on("w", cast.pivot_name.leave(), cast.tilt(1, SLOW))
                beat.on("b", lever.undone.to(1, SLOW))
                beat.on("trade", in_turn(cast.tilt(-1, SLOW), cast.tilt(1, SLOW)))
        with self.beat("centre", when=study.about()) as beat:
            beat.then(
                lever.spread.leave(),
                lever.arm.leave(),
                lever.ringed.jump(0),
                in_turn(cast.let_go(), lever.undone.jump(0)),
            )
            beat.on("slide", cast.measure_with(study.standard, near, LONG), lever.arrows.appear(), until="now")
            beat.on("w", cast.change("w", near))
            beat.on("b", cast.change("b", near))
            beat.on("one", lever.arm.appear(STEADY))
            beat.on("same", lever.ringed.to(2, SLOW))
            beat.pause(STEADY)
        with self.beat("standardise", when=study.about(), poster=True) as beat:
            beat.then(in_turn(cast.look_at(near), cast.formula.appear()))
            beat.on("subtract", cast.average.appear(STEADY))
            beat.on("divide", cast.spread.appear(STEADY))

    def descend(self, cast: OneColumn) -> None:
        study, run = cast.study, cast.study.scaled
        with self.beat(
            "round", run, "houses" if study.is_of_houses and run.alpha > study.raw[-1].alpha else ""
        ) as beat:
            beat.then(cast.lever.arrows.leave(), cast.let_go(), cast.downhill.appear(SLOW))
            setting_off = cast.set_off(run, study.standard), cast.raise_the_limit().after(QUICK)
            beat.on("tipping", self.only(cast.examples, cast.floor), *setting_off)
            beat.on("alpha", cast.gauge.alpha.to(run.alpha, CALM))
        with self.beat("arrive", run, "there" if run.verdict.arrival else "") as beat:
            beat.then(cast.line.ghosts.jump(1), cast.play(run, LONG + STEADY))
            beat.pause(STEADY)
        widen = cast.look_at(cast.shots.near, is_alone=True).after(QUICK)
        if findings.ends_on_best_line(run):
            with self.beat("same_line", when=study.about()) as beat:
                beat.then(self.only(cast.examples, cast.lever), widen, cast.knobs.appear().after(QUICK))
                beat.on("back", cast.ruler.to(RAW, LONG + STEADY))
                beat.pause(QUICK)

    def try_acres(self, cast: OneColumn) -> None:
        study, lever, far = cast.study, cast.lever, cast.shots.far
        with self.beat("ask") as beat:
            beat.then(
                self.only(cast.examples, lever),
                cast.look_at(far, is_alone=True),
                lever.x.jump(study.arm),
                lever.ringed.jump(0),
            )
            beat.on("acres", cast.ruler.to(ACRES, LONG))
            beat.on("any", cast.question.appear())
            beat.pause(2)
        with self.beat("acres") as beat:
            beat.then(
                cast.question.leave(BRISK),
                lever.arm.appear(),
                cast.effects.appear().after(BRISK),
                cast.change("b", far),
            )
            beat.on("w", cast.change("w", far))
            beat.on("map", in_turn(cast.bring_the_map(far), cast.floor.look(cast.shots.whole_way(ACRES), SLOW)))
        with self.beat("crawl") as beat:
            beat.then(
                self.only(cast.examples, cast.floor), cast.gauge.tracked.jump(0), cast.set_off(study.in_acres, ACRES)
            )
            beat.on("go", cast.goal.appear(), cast.play(study.in_acres, SLOW))
            beat.pause(CALM)

    def conclude(self, cast: OneColumn) -> None:
        study, lever, near = cast.study, cast.lever, cast.shots.near
        with self.beat("takeaway", when=study.about()) as beat:
            beat.then(in_turn(cast.look_at(near, seconds=QUICK), self.only(cast.examples, cast.floor, lever)))
            beat.on("again", cast.measure_with(study.standard, near, LONG, is_tall=False))
            beat.then(cast.formula.appear(STEADY))
            beat.on("many", lever.arm.appear(STEADY))
            beat.on(
                "serve", lever.arrows.appear(), cast.change("w", near), cast.change("b", near), lever.ringed.to(2, SLOW)
            )
            beat.on("same", in_turn(cast.formula.leave(), cast.moral.appear()))
            beat.pause(CALM)

    def tell_of_several(self, cast: SeveralColumns) -> None:
        study, columns = cast.study, cast.columns
        self.open_with(cast.title, columns)
        with self.beat("question", when="several") as beat:
            beat.on("units", cast.glance_at(columns))
            beat.pause(STEADY)
        # Only these two placeholders keep a user's own words from the notation.
        case = "several" if study.leverages.max() > 2 * study.leverages.min() else "alike"
        with self.beat("lever", when=case, x_name=cast.longest, heading=cast.shortest) as beat:
            beat.then(cast.title.leave(SLOW))
            beat.on("size", columns.levers.to(1, LONG))
            beat.on("most", cast.bring_the_chart(), until="rule")
            beat.on("rule", cast.rule.appear(STEADY), cast.gauge.appear(STEADY), cast.curve.appear())
        self.chapter("raw")
        with self.beat("tipping") as beat:
            beat.on("valley", cast.glance_at(cast.gauge))
            beat.on("was", cast.show_the_track())
        self.try_each_alpha(cast)
        self.chapter("scaled")
        with self.beat("standardise", when="several", poster=True) as beat:
            beat.then(in_turn(cast.rule.leave(), cast.formula.appear()), columns.levers.to(0))
            beat.on("subtract", columns.centred.to(1, SLOW), cast.average.appear())
            beat.on("divide", columns.divided.to(1, LONG + STEADY), cast.spread.appear())
        with self.beat("round", study.scaled, "several") as beat:
            beat.then(self.only(columns, cast.chart, cast.gauge, cast.curve), cast.rule.appear(SLOW).after(QUICK))
            beat.on("valley", cast.restart(study.scaled), cast.frame(study.scaled))
            beat.on("tipping", cast.raise_the_limit())
            beat.on("alpha", cast.gauge.alpha.to(study.scaled.alpha, CALM))
        with self.beat("arrive", study.scaled, "there" if study.scaled.verdict.arrival else "") as beat:
            beat.then(cast.play(study.scaled, LONG + STEADY))
        with self.beat("takeaway", when="several") as beat:
            beat.on("serve", cast.glance_at(cast.gauge))
            beat.on("same", in_turn(cast.rule.leave(), cast.moral.appear()))
            beat.pause(CALM)

    def short(self) -> None:
        study = Study(self.runs)
        if study.has_several:
            self.tell_briefly_of_several(SeveralColumns(study, self.layout, self.label, self.title.text, is_short=True))
            return
        cast = OneColumn(study, self.layout, self.label, self.title.text, is_short=True)
        scenery = [cast.floor, cast.examples] if cast.places.has_examples else [cast.floor]
        self.open_with(*scenery)
        with self.beat("short", when=study.about(study.shape if study.steep else "")) as beat:
            beat.then(
                cast.line.misses.jump(0),
                cast.frame(study.raw[0], LONG),
                *(each.appear().after(LONG) for each in cast.followers),
            )
        self.glimpse(cast)
        with self.beat("rescale") as beat:
            beat.then(
                self.only(*scenery, seconds=BRISK),
                cast.measure_with(RAW, cast.shots.near, STEADY, is_tall=False).after(BRISK),
            )
            beat.on(
                "divide", cast.formula.appear(), cast.measure_with(study.divided, cast.shots.near, LONG, is_tall=False)
            )
            beat.on("subtract", cast.measure_with(study.standard, cast.shots.near, SLOW, is_tall=False))
        with self.beat("arrive", study.scaled, "briefly" if study.scaled.verdict.arrival else "", poster=True) as beat:
            beat.then(
                cast.formula.leave(),
                cast.gauge.alpha.jump(study.scaled.alpha),
                cast.set_off(study.scaled, study.standard),
            )
            beat.then(cast.play(study.scaled, SLOW))

    def glimpse(self, cast: Cast) -> None:
        for run in cast.study.raw:
            with self.beat("glimpse", run, cast.study.fate(run), each=True) as beat:
                beat.then(cast.restart(run), cast.gauge.alpha.to(run.alpha, QUICK), cast.frame(run, QUICK))
                beat.then(cast.play(run, SLOW))

    def tell_briefly_of_several(self, cast: SeveralColumns) -> None:
        run, columns = cast.study.scaled, cast.columns
        self.open_with(cast.chart, *[columns] * cast.places.has_examples)
        with self.beat("short", when="several") as beat:
            beat.then(*(each.appear(SLOW) for each in cast.followers))
        self.glimpse(cast)
        with self.beat("rescale", when="several") as beat:
            beat.on("divide", in_turn(cast.rule.leave(), cast.formula.appear()), columns.divided.to(1, SLOW))
            beat.on("subtract", columns.centred.to(1, SLOW))
        with self.beat("arrive", run, "there" if run.verdict.arrival else "", poster=True) as beat:
            beat.then(cast.restart(run), cast.frame(run), cast.gauge.alpha.jump(run.alpha), cast.formula.leave())
            beat.then(cast.rule.appear(), cast.play(run, SLOW))
