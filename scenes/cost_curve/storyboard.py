from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn, together

from .cast import Cast
from .inside import Inside
from .listings import MEASURING, STEPPING
from .valley import ValleyMap


class CostCurve(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = self.params.study(self.runs)
        cast = Cast(study, self.layout, self.label, self.title.text)
        self.define(study.numbers)
        self.pose_the_puzzle(cast)
        if cast.inside:
            self.look_inside(cast, cast.inside)
        else:
            self.do_without_a_bowl(cast)
        self.diagnose_the_three(cast)
        self.run_the_loop(cast)
        if study.has_a_tail:
            self.magnify_the_tail(cast)
        if study.gains_from_a_log_scale:
            self.bend_the_axis(cast)
        if cast.valley:
            self.explain_the_tail(cast, cast.valley)
        self.find_the_bug(cast)
        self.conclude(cast)

    def pose_the_puzzle(self, cast: Cast) -> None:
        self.chapter("question")
        self.open_with(cast.title, *cast.charts, *cast.trio)
        with self.beat("question") as beat:
            beat.compares(*cast.charts)
            beat.until("each", cast.draw_the_three())
            beat.on("each", cast.read_along(), until="often")
            beat.on("which", in_turn(*(query.appear() for query in cast.queries)))
            beat.pause(SLOW)

    def look_inside(self, cast: Cast, inside: Inside) -> None:
        self.chapter("three")
        with self.beat("setting", when=cast.study.setting) as beat:
            beat.then(self.only(*cast.charts, *cast.trio), cast.set_aside(), inside.show_the_model().after(QUICK))
            beat.on("line", inside.line.appear(STEADY), until="data")
            beat.on("data", inside.line.misses.to(1, CALM), until="tilt")
            beat.on("tilt", inside.tilt.appear(), inside.try_setting(0))
            beat.on("height", inside.height.appear(), inside.try_setting(1))
        with self.beat("bowl") as beat:
            beat.then(inside.show_the_bowl())
            beat.on("better", inside.try_setting(2, SLOW))
            beat.on("worse", inside.try_setting(3, SLOW))
        with self.beat("unveil") as beat:
            beat.then(inside.bowl.look(inside.side_on, SLOW))
            beat.on("chart", inside.put_the_model_away(), cast.merge())
            beat.on("tie", inside.held_ball.tied.to(1))
            beat.on("slope", inside.held_ball.sloped.to(1, QUICK))
            beat.on("moves", inside.step.appear(BRISK), inside.reach.to(0.25))
            beat.on("rule", cast.rule.appear(STEADY))
            beat.on("alpha", inside.reach.to(1, SLOW))

    def do_without_a_bowl(self, cast: Cast) -> None:
        self.chapter("three")
        with self.beat("unveil", when="no_bowl_scaled" if cast.study.cost.standardised else "no_bowl") as beat:
            beat.until("chart", self.only(*cast.charts, *cast.trio), in_turn(*map(cast.point_along, cast.trio)))
            beat.on("chart", cast.merge())
            beat.on("rule", cast.rule.appear(STEADY))
            beat.on("alpha", cast.turn_to(cast.climber))

    def diagnose_the_three(self, cast: Cast) -> None:
        climber, crawler, healthy = cast.trio
        with self.beat("climbs", when=cast.study.view, poster=True) as beat:
            beat.compares(cast.chart)
            beat.then(cast.turn_to(climber), *([cast.inside.balls[climber].sloped.jump(1)] if cast.inside else []))
            beat.until("so", cast.leap())
            beat.on("so", climber.play(LONG), until="alpha")
            beat.on("alpha", climber.named.to(1, QUICK))
            beat.pause(STEADY)
        with self.beat("slow", when=cast.study.view) as beat:
            beat.compares(cast.chart)
            beat.then(cast.turn_to(crawler))
            beat.until("alpha", crawler.play(LONG))
            beat.on("alpha", crawler.named.to(1, QUICK))
            beat.pause(QUICK)
        with self.beat("healthy", when=cast.study.view) as beat:
            beat.compares(cast.chart)
            beat.then(cast.turn_to(healthy))
            beat.until("shape", healthy.play(LONG))
            beat.on("shape", healthy.named.to(1, QUICK))
            beat.pause(CALM)

    def run_the_loop(self, cast: Cast) -> None:
        study, chart, loop = cast.study, cast.chart, cast.loop
        self.chapter("flat")
        with self.beat("code") as beat:
            beat.then(self.only(chart, cast.healthy), cast.begin_the_loop(), loop.appear().after(QUICK))
            beat.on("extra", loop.glow.to(1, QUICK))
            beat.on("slopes", loop.lit.to(MEASURING, BRISK))
            beat.on("step", loop.lit.to(STEPPING, BRISK))
            beat.on("cost", cast.record(1))
            beat.then(cast.go_round_the_loop(2, 4))
        with self.beat("rows", study.run, study.sequel) as beat:
            beat.then(
                loop.leave(), cast.rows.appear().after(QUICK), cast.draw_back(cast.shots.whole_run), cast.rule.appear()
            )
            beat.on("row", cast.run_to_the_end())
        with self.beat("outcome", study.run, study.finding) as beat:
            beat.until("result", cast.rule.leave(), cast.point_along(cast.own))
            beat.on("result", cast.light_the_columns(2, 3))
            beat.on("more", cast.light_the_columns(1, 1))

    def magnify_the_tail(self, cast: Cast) -> None:
        with self.beat("tail") as beat:
            beat.then(cast.rows.glow.to(0, QUICK))
            beat.on("drop", cast.drop.appear())
            beat.on("flat", cast.bracket.appear())
            beat.on("own", cast.rows.leave(BRISK), cast.drop.leave(BRISK), cast.magnify_the_tail())
            beat.on("second", cast.point_along(cast.tail))

    def bend_the_axis(self, cast: Cast) -> None:
        chart, shots = cast.chart, cast.shots
        with self.beat("log_scale") as beat:
            beat.then(self.only(chart, cast.own), chart.look(shots.whole_run_wide))
            beat.on("stretch", chart.look(shots.tall, LONG), until="name")
            beat.on("name", cast.log_name.appear())
            beat.on("tail", cast.point_along(cast.own))
        if not cast.study.factor:
            return
        with self.beat("factor") as beat:
            beat.compares(chart)
            beat.until("here", cast.stairs.appear(0), cast.built.to(1, LONG))

    def explain_the_tail(self, cast: Cast, valley: ValleyMap) -> None:
        with self.beat("why") as beat:
            beat.until("bowl", self.only(cast.chart, cast.own), cast.chart.look(cast.shots.log_beside, LONG))
            beat.on("bowl", valley.show())
            beat.on("above", valley.rise())
        with self.beat("creep") as beat:
            beat.until("wall", valley.return_to_the_start(), cast.rule.appear())
            beat.on("wall", valley.descend(), until="drop")
            beat.on("closer", valley.close_in())
            beat.on("creep", valley.creep(), until="arrived")
            beat.pause(STEADY)

    def find_the_bug(self, cast: Cast) -> None:
        chart, inside, (first, second, third) = cast.chart, cast.inside, cast.bugs
        self.chapter("bug")
        with self.beat("ask") as beat:
            beat.then(self.only(chart), chart.look(cast.shots.wide))
            for cue, curve in ("first", first), ("second", second), ("third", third):
                beat.on(cue, curve.appear(BRISK), curve.play(SLOW), curve.named.to(1, QUICK).after(CALM))
            beat.pause(SLOW)
        with self.beat("uphill", when=cast.study.view) as beat:
            beat.then(*(together(curve.appear(to=0.35), curve.named.to(0, BRISK)) for curve in (first, second)))
            if inside:
                beat.then(chart.look(cast.shots.beside), inside.bowl.look(inside.side_on, 0))
                beat.then(inside.bowl.appear(), third.ghost.to(1), third.go_back(third.run.points[0]))
                beat.on("look", cast.turn_to(third))
                beat.until("uphill", third.play(LONG))
            else:
                beat.until("uphill", cast.point_along(third))
        with self.beat("sign") as beat:
            beat.on("code", cast.bug.appear())
            beat.on("plus", cast.bug.ringed.to(1, QUICK))
            beat.on("added", cast.bug.ringed.to(0.4, QUICK), cast.bug.ringed.to(1, QUICK).after(QUICK))
            beat.on("fix", cast.bug.mended.to(1), third.appear(to=0.5), cast.turn_to(cast.fixed))
            beat.on("same", cast.fixed.play(LONG))
            beat.then(cast.fixed.named.to(1, QUICK))
            beat.pause(SLOW)

    def conclude(self, cast: Cast) -> None:
        climber, crawler, healthy = cast.trio
        with self.beat("takeaway") as beat:
            beat.then(self.only(*cast.charts, *cast.trio), cast.split())
            beat.on("climbs", cast.advice(climber, "climbs").appear(), cast.point_along(climber, SLOW))
            beat.on("bug", cast.advice(climber, "bug").appear())
            beat.on("slow", cast.advice(crawler, "slow").appear(), cast.point_along(crawler, SLOW))
            beat.on("flat", cast.advice(healthy, "flat").appear(), cast.point_along(healthy))
            beat.pause(STEADY)

    def short(self) -> None:
        study = self.params.study(self.runs)
        cast = Cast(study, self.layout, self.label, self.title.text, is_merged=True)
        chart, shots = cast.chart, cast.shots
        self.open_with(cast.title, chart, *cast.trio)
        with self.beat("short") as beat:
            beat.on("chart", in_turn(cast.title.leave(), cast.rule.appear()))
            beat.then(*(curve.ghost.to(1) for curve in cast.trio))
        for curve, key in zip(cast.trio, ("climbs", "slow", "healthy"), strict=True):
            with self.beat(key, when="briefly", poster=curve is cast.healthy) as beat:
                beat.until("alpha", curve.play(SLOW))
                beat.on("alpha", cast.verdict(curve, key))
                beat.pause(QUICK)
        with self.beat("takeaway", study.run, "short_log" if study.gains_from_a_log_scale else "short") as beat:
            beat.then(self.only(chart, cast.healthy, cast.rule))
            beat.then(cast.draw_back(shots.whole_run_wide))
            beat.then(cast.own.step_to(study.run.steps, STEADY))
            if study.gains_from_a_log_scale:
                beat.on("log", chart.look(shots.logarithmic, SLOW))
            beat.pause(STEADY)
