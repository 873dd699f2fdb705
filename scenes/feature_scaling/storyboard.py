"""Why should the units matter? They set the leverage of w, and one α has to serve both knobs."""

from gdclips.narration import findings
from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Figure, Keys, Lecture, in_turn, together

from .cast import Cast, OneColumn, SeveralColumns
from .study import ACRES, HUNDREDS, RAW, TENFOLD, THOUSANDS, Study

SETTLING = 12
"""The steps in which a safe run is seen coming down the wall."""


class FeatureScaling(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study(self.runs)
        self.define(study.numbers)
        self.chapter("question")
        if study.has_several:
            self.tell_of_several(SeveralColumns(self, study))
            return
        cast = OneColumn(self, study)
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

    def cut_to(self, *figures: Figure, after: float = 0) -> Keys:
        """All others leave before these come, so that no two pictures overlap."""
        staying = [each for each in figures if each.shown()]
        return in_turn(self.only(*staying, seconds=BRISK), together(*(each.appear() for each in figures)).after(after))

    def pose_the_question(self, cast: OneColumn) -> None:
        study, gauge, first = cast.study, cast.gauge, cast.playing()
        self.open_with(cast.title, cast.examples)
        if not study.is_of_houses:
            with self.beat("question") as beat:
                beat.until("units", cast.examples.dots.jump(0), cast.examples.dots.to(1, LONG))
                beat.on("units", cast.ruler.to(TENFOLD, LONG))
                beat.on("own", cast.ruler.to(RAW, SLOW))
                beat.pause(2)
            return
        with self.beat("question", when="houses") as beat:
            beat.then(cast.title.leave().after(SLOW), cast.line.misses.jump(1))
            beat.then(cast.rule.appear(), gauge.appear(), gauge.costed.jump(1), cast.line.appear())
            beat.on("go", cast.play(first), until="found")
            beat.on("units", in_turn(gauge.present.to(0, BRISK), cast.ruler.to(RAW, SLOW)))
        with self.beat("explode") as beat:
            beat.on("alpha", cast.restart(study.descent_in(RAW, first.alpha, 1)))
            # The step starts very slowly, or it would be over between two frames.
            beat.on("go", in_turn(gauge.step_to(0.002, SLOW), gauge.step_to(1, STEADY)))
            beat.pause(2)

    def work_the_lever(self, cast: OneColumn) -> None:
        study, lever, far = cast.study, cast.lever, cast.shots.far
        with self.beat("lever", when=study.about()) as beat:
            beat.then(self.only(cast.examples, lever), cast.look_at(far, is_alone=True, seconds=SLOW))
            beat.then(cast.model.appear(), cast.line.misses.jump(0), cast.restart(study.raw[0], 0))
            if study.is_of_houses:
                beat.on("back", cast.ruler.to(THOUSANDS, CALM))
            beat.on("pivot", cast.examples.pivoted.to(1), cast.pivot_name.grow())
            beat.on("b", cast.pivot_name.leave(), cast.effects.appear(), cast.change("b", far, seconds=SLOW))
            beat.on("w", cast.change("w", far, seconds=LONG))
            beat.on("arm", lever.arm.appear(STEADY if study.is_of_houses else LONG))
            beat.pause(STEADY)
        with self.beat("map", when=study.about("" if study.is_of_houses else study.steep)) as beat:
            the_map = cast.bring_the_map(far, cast.shots.bottom(far))
            beat.then(cast.model.leave(), in_turn(the_map, lever.arrows.appear(STEADY)))
            beat.on("more", lever.ringed.to(1, CALM))
            beat.on("rings", lever.ringed.to(2, CALM))
        if not study.is_of_houses:
            return
        with self.beat("tilt") as beat:
            beat.compares(cast.floor)
            beat.on("grow", lever.ringed.to(0, BRISK), cast.ruler.to(HUNDREDS, LONG), until="ten")
        with self.beat("canyon") as beat:
            beat.compares(cast.floor)
            beat.until("out", cast.ruler.to(RAW, SLOW))
            beat.on("touch", cast.change("w", far, 1 / THOUSANDS.unit, SLOW))
            beat.on("thin", lever.arrows.leave(STEADY))

    def enter_the_canyon(self, cast: OneColumn) -> None:
        study, gauge, steep = cast.study, cast.gauge, cast.study.slopes or "w"
        with self.beat("slopes", when=study.about(study.slopes)) as beat:
            scenery = in_turn(self.cut_to(cast.floor, cast.ball), cast.rule.appear().after(SLOW))
            beat.then(scenery, cast.frame(study.raw[0], LONG), cast.let_go(), gauge.costed.jump(0))
            beat.on("across", cast.slopes[steep].appear(STEADY))
            beat.on("along", cast.slopes["b" if steep == "w" else "w"].appear(CALM))
            beat.on("rule", gauge.appear())
        is_retold = study.is_of_houses and study.is_seen_from_the_side
        with self.beat("tipping", when="houses" if is_retold else "") as beat:
            if is_retold:
                beat.then(self.cut_to(gauge, *cast.raw_view, cast.unit), cast.ruler.jump(THOUSANDS).after(BRISK))
                beat.on("was", gauge.limited.to(1))
                beat.on("valley", cast.ruler.to(HUNDREDS, LONG))
                beat.on("drops", cast.ruler.to(RAW, LONG + STEADY))
            else:
                beat.on("valley", self.cut_to(gauge, *cast.raw_view))
                beat.on("was", gauge.limited.to(1))
        self.try_each_alpha(cast)
        if study.is_a_dilemma:
            with self.beat("dilemma", study.raw[-1]) as beat:
                the_map = cast.bring_the_map(cast.shots.near, cast.shots.whole_way(RAW))
                beat.then(cast.rule.leave(), cast.lag.leave(), the_map, cast.ball.appear().after(STEADY))
                beat.on("bottom", cast.goal.grow())
                beat.on("far", cast.to_go.grow(LONG), cast.tally.appear(), until="slow")
                beat.pause(QUICK)

    def try_each_alpha(self, cast: Cast) -> None:
        study, gauge = cast.study, cast.gauge
        for run in study.raw:
            with self.beat("choose", run, study.about(study.side_of(run)), each=True) as beat:
                view = self.cut_to(gauge, cast.rule, *cast.raw_view), cast.frame(run, SLOW)
                beat.then(*view, cast.restart(run), gauge.alpha.to(run.alpha, CALM))
            fate = study.fate(run)
            with self.beat("outcome", run, study.about(fate), each=True) as beat:
                if fate != "stuck" or isinstance(cast, SeveralColumns):
                    beat.then(cast.play(run, LONG if fate == "climbs" else LONG + SLOW))
                    beat.pause(STEADY)
                    continue
                beat.until("timid", gauge.step_to(SETTLING, LONG))
                if run is study.raw[-1]:
                    beat.then(self.cut_to(gauge, cast.rule, cast.examples, cast.line, cast.lag), cast.show_the_pivots())
                beat.on("fast", cast.play(run, first=SETTLING))

    def standardise(self, cast: OneColumn) -> None:
        study, lever, near, far = cast.study, cast.lever, cast.shots.near, cast.shots.far
        with self.beat("shorten", when=study.about()) as beat:
            seconds = 0 if cast.side.shown() else SLOW
            scenery = self.cut_to(*cast.scenery, lever, after=seconds)
            beat.then(scenery, cast.rescale(RAW, seconds, is_tall=True).after(BRISK))
            beat.then(lever.arm.appear(STEADY, to=float(near == far)))
            beat.on("spread", lever.spread.appear(LONG))
            beat.on("divide", cast.rescale(study.divided, LONG + SLOW, is_tall=True))
        if study.is_slanted:
            with self.beat("slant", when=study.about()) as beat:
                beat.then(lever.spread.leave(), cast.rescale(study.divided, SLOW, far, True), lever.arrows.appear())
                beat.on("pivot", lever.arm.leave(), cast.pivot_name.grow())
                beat.on("w", cast.pivot_name.leave(), cast.tilt(1))
                beat.on("b", lever.undone.to(1, SLOW))
                beat.on("trade", in_turn(cast.tilt(-1), cast.tilt(1)))
        with self.beat("centre", when=study.about()) as beat:
            beat.then(lever.spread.leave(), lever.arm.leave(), in_turn(cast.let_go(), lever.undone.jump(0)))
            beat.on("slide", cast.rescale(study.standard, LONG, is_tall=True), lever.arrows.appear(), until="now")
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
        study, gauge, run = cast.study, cast.gauge, cast.study.scaled
        is_bolder = study.is_of_houses and run.alpha > study.raw[-1].alpha
        with self.beat("round", run, "houses" if is_bolder else "") as beat:
            beat.then(cast.lever.arrows.leave(), cast.let_go(), cast.downhill.appear(SLOW), gauge.limited.jump(1))
            beat.on("tipping", self.only(*cast.scenery), cast.set_off())
            beat.on("alpha", gauge.alpha.to(run.alpha, CALM), cast.goal.grow())
        with self.beat("arrive", run, "there" if run.verdict.arrival else "") as beat:
            if study.is_a_dilemma and run.verdict.arrival:
                beat.until("there", gauge.limited.to(0, QUICK), cast.play(run, LONG))
                beat.on("there", self.cut_to(*cast.scenery, cast.line, cast.ball, cast.goal, cast.tally))
            else:
                beat.then(cast.play(run))
            beat.pause(STEADY)
        if findings.ends_on_best_line(run):
            with self.beat("same_line", when=study.about()) as beat:
                widen = together(cast.look_at(cast.shots.near, is_alone=True), cast.knobs.appear())
                beat.then(in_turn(self.only(cast.examples, cast.lever), widen))
                beat.on("back", cast.ruler.to(RAW, LONG + STEADY))
                beat.pause(QUICK)

    def try_acres(self, cast: OneColumn) -> None:
        study, lever, far = cast.study, cast.lever, cast.shots.far
        run = study.descent_in(ACRES, study.scaled.alpha, 100)
        with self.beat("ask") as beat:
            beat.then(self.only(cast.examples, lever), cast.look_at(far, is_alone=True), lever.x.jump(study.arm))
            beat.on("acres", cast.ruler.to(ACRES, LONG))
            beat.on("any", cast.question.appear())
            beat.pause(3)
        with self.beat("acres") as beat:
            beat.then(self.cut_to(cast.examples, lever, lever.arm, cast.effects), cast.change("b", far))
            beat.on("w", cast.change("w", far))
            beat.on("map", cast.bring_the_map(far, cast.shots.holding(run.points, ACRES, 4)))
        with self.beat("crawl") as beat:
            beat.then(cast.restart(run, 0), self.cut_to(*cast.scenery, *cast.followers))
            beat.on("go", cast.play(run, LONG + SLOW), cast.let_go())
            beat.on("far", cast.goal.appear(), cast.floor.look(cast.shots.whole_way(ACRES), SLOW))
            beat.pause(CALM)

    def conclude(self, cast: OneColumn) -> None:
        study, lever, near = cast.study, cast.lever, cast.shots.near
        with self.beat("takeaway", when=study.about()) as beat:
            beat.then(in_turn(cast.look_at(near, seconds=QUICK), self.only(*cast.scenery)))
            beat.on("again", cast.rescale(study.standard, LONG))
            beat.then(cast.formula.appear(STEADY), lever.appear(STEADY))
            beat.on("one", lever.arm.appear(STEADY), lever.arrows.appear())
            beat.on("serve", cast.change("w", near), cast.change("b", near), lever.ringed.to(2, SLOW))
            beat.on("same", in_turn(cast.formula.leave(), cast.moral.appear()))
            beat.pause(CALM)

    def tell_of_several(self, cast: SeveralColumns) -> None:
        study, columns, gauge = cast.study, cast.columns, cast.gauge
        self.open_with(cast.title, columns)
        with self.beat("question", when="several") as beat:
            beat.on("units", in_turn(columns.appear(BRISK, to=0.3), columns.appear()))
            beat.pause(STEADY)
        # Only these two placeholders keep a user's own words from the notation.
        case = "several" if study.leverages.max() > 2 * study.leverages.min() else "alike"
        with self.beat("lever", when=case, x_name=cast.longest, heading=cast.shortest) as beat:
            beat.then(cast.title.leave(SLOW))
            beat.on("size", columns.levers.to(1, LONG))
            beat.on("most", cast.bring_the_chart(), until="rule")
            beat.on("rule", cast.rule.appear(STEADY), gauge.appear(STEADY))
        self.chapter("raw")
        with self.beat("tipping") as beat:
            beat.on("valley", cast.curve.appear(STEADY))
            beat.on("was", gauge.limited.to(1))
        self.try_each_alpha(cast)
        self.chapter("scaled")
        with self.beat("standardise", when="several", poster=True) as beat:
            beat.then(in_turn(cast.rule.leave(), cast.formula.appear()), columns.levers.to(0), gauge.limited.to(0))
            beat.on("subtract", columns.centred.to(1, SLOW), cast.average.appear())
            beat.on("divide", columns.divided.to(1, LONG + STEADY), cast.spread.appear())
        with self.beat("round", study.scaled, "several") as beat:
            beat.then(self.only(*cast.scenery, gauge, seconds=SLOW))
            beat.on("valley", cast.set_off())
            beat.on("tipping", gauge.limited.to(1))
            beat.on("alpha", gauge.alpha.to(study.scaled.alpha, CALM))
        with self.beat("arrive", study.scaled, "there" if study.scaled.verdict.arrival else "") as beat:
            beat.then(cast.play(study.scaled))
        with self.beat("takeaway", when="several") as beat:
            beat.on("serve", gauge.limited.to(0))
            beat.on("same", in_turn(cast.rule.leave(), cast.moral.appear()))
            beat.pause(CALM)

    def short(self) -> None:
        study = Study(self.runs)
        cast = (SeveralColumns if study.has_several else OneColumn)(self, study, is_short=True)
        self.open_with(*cast.scenery)
        with self.beat("short", when=study.about(study.steep)) as beat:
            beat.then(in_turn(cast.frame(study.raw[0], LONG), cast.join_in()))
        for run in study.raw:
            with self.beat("glimpse", run, study.fate(run), each=True) as beat:
                beat.then(cast.restart(run), cast.gauge.alpha.to(run.alpha, QUICK), cast.frame(run, QUICK))
                beat.then(cast.play(run, SLOW))
        with self.beat("rescale", when=study.about()) as beat:
            beat.then(in_turn(self.only(*cast.scenery, seconds=BRISK), cast.rescale(RAW, STEADY)))
            beat.on("divide", cast.formula.appear(), cast.rescale(study.divided, LONG))
            beat.on("subtract", cast.rescale(study.standard, SLOW))
        with self.beat("arrive", study.scaled, "briefly" if study.scaled.verdict.arrival else "", poster=True) as beat:
            beat.then(cast.formula.leave(), cast.gauge.alpha.jump(study.scaled.alpha), cast.set_off())
            beat.then(cast.play(study.scaled, SLOW))
