"""Who puts on the brakes? The rule ties the step to the slope, and the slope fades."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn

from .acts import Corner, Parabola, Race
from .cast import Cast
from .study import WORKED, Puzzle, Study


class ShrinkingSteps(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study.of(self.runs[0])
        cast = Cast(study, self.layout, self.label, self.title.text)
        self.define(study.numbers)
        self.chapter("question")
        if not (puzzle := study.puzzle):
            self.tell_what_happens(cast)
            return
        self.race(cast, puzzle)
        self.work_three_steps(cast)
        if puzzle.share:
            parabola = Parabola(cast, puzzle)
            self.find_the_share(cast, parabola)
            self.dive(cast, parabola)
            self.fill_the_gap(cast, parabola)
        self.try_a_corner(cast, Corner(cast, puzzle))

    def race(self, cast: Cast, puzzle: Puzzle) -> None:
        race, study = Race(cast, puzzle), cast.study
        self.open_with(cast.title, race.plot, cast.plot, race.rival, cast.ball)
        last = puzzle.crossing + 9
        with self.beat("question", when="alike" if puzzle.starts_alike else "rivals") as beat:
            beat.compares(race.plot, cast.plot)
            beat.on("cost", race.cost_name.appear())
            beat.on("bottom", *(spot.grow() for spot in race.bottoms), cast.title.leave().after(QUICK))
            beat.on("stride", race.rival_name.appear(), race.stride.appear(), *(spot.leave() for spot in race.bottoms))
            beat.on("descent", race.name.appear())
            beat.on("rule", race.give_the_rule())
            beat.on("rate", cast.rule.point_at("α", seconds=STEADY))
            beat.on("first", race.cost_name.leave(), race.run_to(1, CALM))
            beat.pause(2)
        with self.beat("race", when="eases" if study.has_eased_in(puzzle, last) else "") as beat:
            beat.compares(race.plot, cast.plot)
            beat.then(race.run_to(puzzle.crossing, SLOW), until="over")
            beat.then(race.run_to(last, 2 * LONG))
        with self.beat("ask") as beat:
            beat.then(race.run_to(last + 12, 2 * LONG + SLOW), cast.rule.point_at("α").after(LONG))
            beat.pause(STEADY)
        self.chapter("steps")
        with self.beat("fix_alpha", when="again") as beat:
            beat.then(self.only(cast.plot, cast.ball, cast.rule), cast.go_in_close().after(BRISK))
            beat.on("never", cast.rate.appear())
            beat.on("start", cast.start_again())

    def work_three_steps(self, cast: Cast) -> None:
        first, second, third = cast.triangles
        trend, scales = cast.study.trend, "even" if cast.shots.stretch == 1 else ""
        with self.beat("slope", when=scales) as beat:
            beat.compares(cast.plot)
            beat.on("line", cast.tangent.appear(STEADY))
            if scales:
                beat.on("unit", cast.count_the_slope())
            beat.on("across", cast.tangent.leave(), first.appear(0), first.across.to(1))
            beat.on("up", first.up.to(1), first.rise_named.to(bool(scales), QUICK).after(QUICK))
        with self.beat("arrow", when=scales) as beat:
            beat.compares(cast.plot)
            if not scales:
                beat.then(first.light_the_sides())
            beat.on("rule", cast.rule.point_at("α", "slope"))
            beat.on("tip", first.tip_over(SLOW))
            beat.on("step", first.step_named.to(1, BRISK), cast.rule.turn_into("step"))
            beat.then(cast.ball.step_to(1, CALM))
        with self.beat("second", when=trend) as beat:
            beat.compares(cast.plot)
            beat.then(first.rise_named.to(0, QUICK), first.step_named.to(0, QUICK))
            beat.on("same", second.appear(0), second.across.to(1))
            beat.on("slope", second.up.to(1))
            beat.on("step", cast.take(1, SLOW))
        with self.beat("third", when=trend) as beat:
            beat.compares(cast.plot)
            beat.on("slope", third.build(STEADY))
            beat.on("step", cast.take(2, SLOW))
        self.chapter("why")
        with self.beat("why", when=trend, poster=True) as beat:
            beat.compares(cast.plot)
            beat.then(cast.rate.leave(BRISK), cast.line_up())
            beat.on("alpha", cast.light_the_bases())
            beat.on("slope", cast.light_the_rises())
            beat.on("steps", cast.rule.point_at("step"))
            beat.pause(CALM)

    def find_the_share(self, cast: Cast, parabola: Parabola) -> None:
        ball, gap, tangent = cast.ball, parabola.gap, parabola.tangent
        with self.beat("gap") as beat:
            beat.compares(cast.plot)
            beat.then(cast.start_again(), *(each.marked.to(0, BRISK) for each in cast.triangles))
            beat.on("gap", ball.take_in_hand(cast.study.start, 0), gap.appear())
            beat.on("slope", parabola.read_the_slope())
            beat.on("slide", parabola.slide(0.5, CALM))
            beat.on("always", cast.rule.turn_into("gap"), parabola.slide(1, SLOW))
        with self.beat("share") as beat:
            beat.compares(cast.plot)
            beat.then(tangent.leave(), ball.let_go(), cast.rule.turn_into("numbers"))
            beat.on("share", cast.rule.turn_into("share"), gap.taken.to(1))
            beat.on("kept", gap.rest_named.to(1, QUICK), cast.point_meanwhile("step", after=SLOW))
            beat.on("next", parabola.ratios.appear())
            beat.pause(CALM)

    def dive(self, cast: Cast, parabola: Parabola) -> None:
        gap = parabola.gap
        self.chapter("arrival")
        with self.beat("closer") as beat:
            beat.then(self.only(cast.plot, cast.ball, cast.rule, gap), gap.rest_named.to(0, QUICK), gap.named.jump(0))
            beat.on("arrive", parabola.distance.appear())
            beat.on("step", parabola.step(1, CALM))
            beat.on("in", parabola.magnification.appear(), parabola.magnify(1, LONG), until="same")
            beat.pause(QUICK)
        with self.beat("dive") as beat:
            beat.then(parabola.dive(first=2), until="no")
            beat.pause(STEADY)

    def fill_the_gap(self, cast: Cast, parabola: Parabola) -> None:
        row = parabola.row
        with self.beat("worry") as beat:
            beat.then(self.only(cast.plot, cast.ball, cast.rule), cast.plot.look(cast.shots.close, LONG))
            beat.on("bottom", row.appear())
            beat.pause(CALM)
        with self.beat("fill") as beat:
            beat.compares(cast.plot)
            beat.on("steps", row.lit.to(1, CALM))
            beat.on("first", row.laid.to(1, CALM), parabola.total.appear().after(STEADY))
            beat.on("next", row.laid.to(2, CALM))
            beat.on("on", parabola.lay_until(0.01, LONG), until="finishes")
            beat.then(parabola.distance.appear())
            beat.on("close", parabola.lay_until(0.001, SLOW))
            beat.pause(CALM)
        with self.beat("stall") as beat:
            beat.then(self.only(cast.plot, cast.ball, cast.rule, row), cast.rule.turn_into("step"))
            beat.on("steps", parabola.read_the_slope())
            beat.on("slope", parabola.slide(0, LONG), parabola.tangent.named.to(0, QUICK).after(SLOW))
            beat.then(parabola.level.appear())
            beat.pause(STEADY)

    def try_a_corner(self, cast: Cast, corner: Corner) -> None:
        self.chapter("corner")
        with self.beat("straight") as beat:
            beat.then(self.only(cast.plot, cast.ball, cast.rule), cast.start_again())
            beat.on("pull", corner.straighten(), cast.point_meanwhile("α", "slope", after=LONG))
            beat.on("same", cast.rate.appear())
            beat.pause(2.5)
        with self.beat("corner") as beat:
            beat.compares(cast.plot)
            beat.then(corner.walk_down(), until="warn")
            beat.then(corner.bounce(8))
            beat.pause(QUICK)
        with self.beat("takeaway", when="puzzle") as beat:
            beat.until("round", corner.bounce(16), cast.rule.point_at("α", "slope").after(SLOW))
            beat.on("round", in_turn(self.only(cast.plot, cast.ball, cast.rule, seconds=BRISK), corner.relax()))
            beat.then(cast.work(range(WORKED), SLOW))
            beat.then(cast.moral().appear(), cast.run_on())
            beat.pause(CALM)

    def tell_what_happens(self, cast: Cast) -> None:
        """The run does not ease down one wall of a valley, so there are no brakes to explain."""
        study = cast.study
        self.open_with(cast.title, cast.plot, cast.ball)
        with self.beat("question") as beat:
            beat.then(cast.plot.draw())
            beat.on("low", cast.point_at_the_ball())
            beat.on("steps", in_turn(cast.title.leave(), cast.rule.appear()))
            beat.on("rule", cast.rule.point_at("slope"), cast.tangent.appear(STEADY))
            beat.on("rate", cast.rule.point_at("α"))
            beat.on("same", cast.tangent.leave(STEADY))
            beat.pause(2)
        self.chapter("steps")
        with self.beat("fix_alpha") as beat:
            beat.on("never", cast.rate.appear())
            beat.on("start", cast.go_in_close() if study.is_worked else cast.point_at_the_ball())
        if study.is_worked:
            self.work_three_steps(cast)
        self.play_the_run(cast)
        with self.beat("takeaway", poster=not study.is_worked) as beat:
            beat.then(cast.counter.leave(), cast.rate.leave(), cast.rule.turn_into("step"))
            beat.on("rule", cast.rule.point_at("α", "slope"))
            beat.on("slope", cast.rule.point_at("slope"), cast.moral().appear())
            beat.on("alpha", cast.rule.point_at("α"))
            beat.pause(CALM)

    def play_the_run(self, cast: Cast) -> None:
        with self.beat("outcome", cast.study.run) as beat:
            if cast.study.is_worked:
                beat.then(self.only(cast.plot, cast.ball, cast.rule, seconds=BRISK), cast.draw_back())
            beat.then(cast.counter.appear(BRISK), cast.play_it_all())
            beat.then(cast.point_at_the_ball())
            beat.pause(QUICK)

    def short(self) -> None:
        study = Study.of(self.runs[0])
        cast = Cast(study, self.layout, self.label, self.title.text, is_close=study.is_worked)
        self.open_with(cast.plot, cast.ball, cast.rule)
        if not study.is_worked:
            with self.beat("short", poster=True) as beat:
                beat.on("alpha", cast.rate.appear(), cast.rule.point_at("α", seconds=STEADY))
                beat.until("slope", cast.rule.point_at("α", "slope"))
                beat.on("slope", cast.rule.turn_into("step"))
            self.play_the_run(cast)
            return
        with self.beat("short", when="worked") as beat:
            beat.on("slope", cast.triangles[0].build(CALM))
            beat.on("tip", cast.take(0, SLOW), cast.rule.turn_into("step"))
        with self.beat("more", when=study.trend) as beat:
            beat.then(cast.work(range(1, WORKED), SLOW))
        with self.beat("takeaway", when=(f"{study.trend}_short", "short"), poster=True) as beat:
            beat.then(cast.line_up())
            beat.on("slope", cast.light_the_rises(), *([cast.run_on()] if study.puzzle else []))
            beat.pause(STEADY)
