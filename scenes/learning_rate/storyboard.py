from itertools import pairwise

from gdclips.narration.findings import Cost
from gdclips.narration.limits import Kind, Limit, limit_of
from gdclips.narration.numbers import brief
from gdclips.stage import passages
from gdclips.stage.charts.comparison import Comparison
from gdclips.stage.curves import Ball, Chase, Descent, Guess, OpenCurve, Outline, Slider, Tangent
from gdclips.stage.formulas.header import AlphaReadout, Rule
from gdclips.stage.formulas.titles import Opening, TermName, moral_in_two_lines
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Vanish
from gdclips.stage.replay import Replay
from gdclips.stage.shots import full
from gdclips.stage.theme import RUN_INKS
from gdmath import Trajectory

from .experiment import a_good_walk, effect_of_steepness, moral_of, reason_for, trend_of


class LearningRate(Lecture):
    def construct(self) -> None:
        plot, rule, limit = OpenCurve(self.runs, self.label("cost")), Rule(), limit_of(self.runs)
        descents = [Descent(plot, run, self.label, ink) for run, ink in zip(self.runs, RUN_INKS, strict=False)]
        first, alpha = descents[0], AlphaReadout(self.runs[0].alpha)

        self.pose_the_question(first, a_good_walk(limit))
        self.state_the_rule(first, rule)
        self.chapter("run", first.run)
        passages.work_one_step(self, first, alpha)
        passages.run_on(self, first)
        for last, descent in pairwise(descents):
            self.try_another(descent, last, rule, alpha)
        self.plot_the_costs(plot)

        tour = limit.tour
        slider = Slider(plot, first.run, tour.small, tour.top, limit.zones, self.label)
        self.turn_alpha_up(slider, limit)
        for number, stop in enumerate(tour.stops, 1):
            self.stop_at(number, stop, slider, limit)
        self.cross_the_tipping_point(slider, limit)
        self.steepen_the_valley(slider, limit)
        self.conclude(slider, limit)

    def short(self) -> None:
        plot, limit = OpenCurve(self.runs, self.label("cost")), limit_of(self.runs)
        tour, title = limit.tour, Opening(self.title.text, plot.cost)
        stops = self.params.alpha or (tour.small, *tour.stops[:2], tour.fails)
        top = max(tour.top, *stops)
        slider = Slider(plot, self.runs[0], min(tour.small, *stops), top, limit.zones, self.label)
        self.open_on(full(plot, title, Ball(plot, self.runs[0]).bare()))
        with self.beat("short") as beat:
            beat.on("sets", self.shot(slider.shot()))
        for number, alpha in enumerate(stops, 1):
            run = slider.run_at(alpha)
            with self.beat(f"glimpse-{number}", run, poster=number == min(3, len(stops))) as beat:
                beat.until("there", slider.slide(alpha), slider.keep_in_view(run))
                self.play(slider.send_the_ball(run, briskly=True))

    def pose_the_question(self, descent: Descent, walk: Trajectory) -> None:
        plot, walker = descent.plot, Ball(descent.plot, walk).bare()
        self.chapter("question")
        self.open_on(full(plot, Opening(self.title.text, plot.cost), walker))
        with self.beat("question") as beat:
            beat.on("walks", Replay(walk, Chase(plot), walker, careful=0), until="but")
            self.play(self.shot(full(plot, descent.ball)), descent.ball.take_over(walker))
            beat.on("big", Guess(plot, descent.run).waver())

    def state_the_rule(self, descent: Descent, rule: Rule) -> None:
        tangent = Tangent(descent.plot, descent.run, length=4)
        slope, alpha = (TermName(rule, term, self.label("term", when=term)) for term in ("slope", "alpha"))
        descent.props += tangent, slope, alpha
        with self.beat("rule") as beat:
            self.play(self.shot(full(descent.plot, descent.ball, rule.without("slope", "alpha"))))
            beat.on("slope", Appear(tangent), rule.bring("slope", tangent))
            self.play(Appear(slope))
            beat.on("alpha", rule.bring("alpha"))
            beat.on("name", Appear(alpha))

    def try_another(self, descent: Descent, last: Descent, rule: Rule, alpha: AlphaReadout) -> None:
        run, is_decisive = descent.run, descent.run is self.runs[-1]
        self.chapter("run", run)
        passages.start_again(self, descent, last, rule, alpha)
        if is_decisive:
            guess = Guess(descent.plot, run)
            descent.props.append(guess)
            is_bolder = last.run.has_arrived and run.alpha > last.run.alpha
            with self.beat("ask", run, "bolder" if is_bolder else "") as beat:
                beat.on("step", guess.hope(), until="ask")
                beat.pause()
        passages.take_the_first_step(self, descent)
        if is_decisive:
            passages.look_one_step_ahead(self, descent)
        passages.run_on(self, descent)

    def plot_the_costs(self, plot: OpenCurve) -> None:
        runs = Comparison(plot, self.runs, self.label)
        self.chapter("compare")
        with self.beat("compare", when="alone" if len(self.runs) == 1 else "") as beat:
            self.play(self.shot(runs.on_the_curve()), Appear(runs, during=(0.3, 0.9)))
            beat.on("hidden", runs.hide_the_curve())
            beat.on("but", self.shot(runs.beside_the_chart()))
            beat.on("plot", runs.carry_over())
        with self.beat("read_costs", when=trend_of(self.runs)) as beat:
            beat.on("falling", runs.single_out(Cost.FALLS))
            beat.on("rising", runs.single_out(Cost.RISES))

    def turn_alpha_up(self, slider: Slider, limit: Limit) -> None:
        tour, path = limit.tour, slider.path
        self.chapter("tipping_point")
        with self.beat("sweep") as beat:
            self.play(self.shot(slider.shot()), Appear(slider.plot.curve))
            beat.on("turn", slider.slide(tour.good))
        ratio = brief(1 / tour.stops[0])
        with self.beat("measure", when=limit.kind, times=self.label("times", when=ratio, ratio=ratio)) as beat:
            self.play(Vanish(path.hops, path.step))
            beat.on("slope", Appear(path.slope, path.tangent))
            beat.on("distance", slider.distances.lay_off(), slider.write_the_relation(limit.kind is Kind.PARABOLA))
            beat.on("move", slider.move_the_start())

    def stop_at(self, number: int, alpha: float, slider: Slider, limit: Limit) -> None:
        run, path = slider.run_at(alpha), slider.path
        reason, again = reason_for(run, limit), f"{run.outcome}_{number}"
        with self.beat(f"stop-{number}", run, (reason, again), poster=number == 2) as beat:
            self.play(path.show_the_step(with_hops=not reason), slider.relation.times_alpha())
            beat.until("there", slider.slide(alpha), slider.keep_in_view(run), about=slider.visible_step(run))
            if reason:
                beat.on("go", path.dim_the_step(), path.send_the_ball(afresh=True), until="done")
            else:
                self.play(slider.send_the_ball(run))

    def cross_the_tipping_point(self, slider: Slider, limit: Limit) -> None:
        tour, path = limit.tour, slider.path
        with self.beat("limit", limit.run, limit.kind, limit=brief(limit.alpha or 0)) as beat:
            self.play(Vanish(slider.distances, path.step, path.slope), slider.slide(tour.edge))
            beat.on("limit", slider.track.flag_the_tipping_point(limit.alpha))
            beat.on(
                "above", Vanish(path.hops), slider.slide(tour.fails), slider.keep_in_view(slider.run_at(tour.fails))
            )
            self.play(slider.send_the_ball(slider.run_at(tour.fails), briskly=True, afresh=True))

    def steepen_the_valley(self, slider: Slider, limit: Limit) -> None:
        alpha, path, before = limit.tour.halfway, slider.path, Outline(slider.plot)
        effect = effect_of_steepness(limit, slider.run_at(alpha), slider.run_at(alpha, steepness=2))
        with self.beat("steeper", when=effect, alpha=brief(alpha)) as beat:
            self.play(slider.slide(alpha), slider.keep_in_view(slider.run_at(alpha)))
            self.play(path.send_the_ball(briskly=True), path.hold_the_step())
            beat.on("but", Vanish(path.hops), slider.slide(alpha), slider.pull_back(), Appear(path.tangent))
            beat.on("steep", Appear(before), slider.steepen(2), slider.track.cast_into_doubt())
            beat.pause(1.4)
        with self.beat("doubled", when=effect) as beat:
            beat.on("step", Vanish(path.tangent), slider.distances.lay_off(), path.let_the_step_grow())
            beat.on("halves", slider.track.squeeze(2))
            self.play(Vanish(before, slider.distances, path.step))
            beat.on("go", path.send_the_ball(afresh=True), slider.pull_back(far=effect == "breaks"))
            beat.pause()

    def conclude(self, slider: Slider, limit: Limit) -> None:
        tour, moral = limit.tour, moral_of(limit)
        first, second = moral_in_two_lines(self.label("takeaway", when=moral))
        with self.beat("takeaway", when=moral) as beat:
            # The valley is still twice as steep, so each α is half of what it was.
            self.play(slider.slide(tour.small / 2), slider.pull_back())
            beat.on("enough", slider.slide(tour.good / 2), Appear(first))
            beat.on("walk", slider.path.send_the_ball(briskly=True), Appear(second))
