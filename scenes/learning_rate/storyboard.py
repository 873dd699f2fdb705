from gdclips.narration import findings
from gdclips.narration.findings import Cost
from gdclips.narration.limits import Kind, Limit, limit_of, tour_of
from gdclips.narration.numbers import brief
from gdclips.stage import passages
from gdclips.stage.charts.comparison import CostsByStep, Footprints
from gdclips.stage.curves import Ball, Descent, OpenCurve, Slider, Tangent
from gdclips.stage.curves.cameras import Chase
from gdclips.stage.curves.framing import with_headroom
from gdclips.stage.curves.guess import Guess
from gdclips.stage.curves.open_curve import Outline
from gdclips.stage.formulas.header import AlphaReadout, Rule
from gdclips.stage.formulas.titles import Opening, TermName, moral_in_two_lines
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Fade, Vanish
from gdclips.stage.replay import Replay
from gdclips.stage.shots import LEFT_HALF, OVER_MAIN, beside, full, with_panel
from gdclips.stage.theme import RUN_INKS
from gdmath import Trajectory

from .experiment import a_good_walk, effect_of_steepness, moral_of, reason_for, trend_of


class LearningRate(Lecture):
    def construct(self) -> None:
        plot, rule, limit = OpenCurve(self.runs, self.label("cost")), Rule(), limit_of(self.runs)
        first, alpha = self.descent(plot, self.runs[0]), AlphaReadout(self.runs[0].alpha)

        self.pose_the_question(first, a_good_walk(limit))
        self.state_the_rule(first, rule)
        self.chapter("run", first.run)
        passages.work_one_step(self, first, alpha)
        passages.run_on(self, first)
        last = first
        for run in self.runs[1:]:
            last = self.try_another(self.descent(plot, run), last, rule, alpha)
        self.plot_the_costs(plot)
        slider = self.slide_alpha(plot, limit)
        self.steepen_the_valley(plot, slider, limit)
        self.conclude(plot, slider, limit)

    def descent(self, plot: OpenCurve, run: Trajectory) -> Descent:
        return Descent(plot, run, self.label, RUN_INKS[self.runs.index(run)])

    def pose_the_question(self, descent: Descent, walk: Trajectory) -> None:
        plot, walker, guess = descent.plot, Ball(descent.plot, walk).bare(), Guess(descent.plot, descent.run)
        opening = Opening(self.title.text, plot.cost)
        self.chapter("question")
        self.open_on(full(plot, opening, walker))
        with self.beat("question") as beat:
            beat.on("walks", Replay(walk, Chase(plot), walker, careful=0), until="but")
            self.play(self.shot(full(plot, descent.ball), 0.7), descent.ball.take_over(walker, 0.7))
            beat.on("big", guess.waver())

    def state_the_rule(self, descent: Descent, rule: Rule) -> None:
        tangent = Tangent(descent.plot, descent.run, length=4)
        slope, alpha = (TermName(rule, term, self.label("term", when=term)) for term in ("slope", "alpha"))
        descent.props += tangent, slope, alpha
        with self.beat("rule") as beat:
            self.play(self.shot(full(descent.plot, descent.ball, rule.without("slope", "alpha")), 0.9))
            beat.on(
                "slope", Appear(tangent), rule.bring("slope", tangent), Appear(slope, run_time=0.9, during=(0.6, 1))
            )
            beat.on("alpha", rule.bring("alpha"))
            beat.on("name", Appear(alpha))
            beat.pause(0.3)

    def try_another(self, descent: Descent, last: Descent, rule: Rule, alpha: AlphaReadout) -> Descent:
        run, earlier = descent.run, last.run
        is_last = run is self.runs[-1]
        self.chapter("run", run)
        passages.start_again(self, descent, last, rule, alpha)
        if is_last:
            descent.props.append(guess := Guess(descent.plot, run))
            with self.beat("ask", run, "bolder" if earlier.has_arrived and run.alpha > earlier.alpha else "") as beat:
                beat.on("step", guess.hope(), until="ask")
                beat.pause(0.8)
        passages.take_the_first_step(self, descent)
        if is_last:
            passages.look_one_step_ahead(self, descent)
        passages.run_on(self, descent)
        return descent

    def plot_the_costs(self, plot: OpenCurve) -> None:
        rising = [run for run in self.runs if findings.of_cost(run) is Cost.RISES]
        falling = [run for run in self.runs if findings.of_cost(run) is Cost.FALLS]
        window = with_headroom(plot.home, 2.6 if rising else 1)
        chart = CostsByStep(self.runs, plot.fitted(LEFT_HALF, window), self.label)
        footprints = Footprints(plot, chart, self.runs)
        self.chapter("compare")
        with self.beat("compare", when="alone" if len(self.runs) == 1 else "") as beat:
            self.play(self.shot(full(plot, footprints, window=with_headroom(plot.home, 1.4 if rising else 1)), 1))
            beat.on("hidden", Fade(plot.curve, to=0.15, run_time=0.8))
            beat.on("but", self.shot(beside(plot, chart, footprints, window=window), 1))
            beat.on("plot", footprints.carry_over())
        with self.beat("read_costs", when=trend_of(self.runs)) as beat:
            beat.on("falling", footprints.single_out(falling))
            beat.on("rising", footprints.single_out(rising))

    def slide_alpha(self, plot: OpenCurve, limit: Limit) -> Slider:
        tour, rule = tour_of(limit), Rule(OVER_MAIN)
        slider = Slider(plot, self.runs[0], tour.small, tour.top, limit.zones, self.label)
        self.chapter("tipping_point")
        with self.beat("sweep") as beat:
            shot = with_panel(plot, slider, slider.path, rule, window=with_headroom(plot.home, 1.08))
            self.play(self.shot(shot, 1.1), Appear(plot.curve))
            beat.on("turn", slider.slide(tour.good, 1.3))
        self.measure_the_slope(slider, rule, limit)
        for number, alpha in enumerate(tour.stops, 1):
            self.stop_at(number, alpha, slider, limit)
        with self.beat("limit", limit.run, limit.kind, limit=brief(limit.alpha or 0)) as beat:
            self.play(Vanish(slider.distances, slider.path.step, slider.path.slope), slider.slide(tour.edge, 0.6))
            beat.on("limit", slider.track.flag_the_tipping_point(limit.alpha))
            beat.on("above", slider.slide(tour.fails, 1.1), plot.zoom(with_headroom(plot.home, 3.2), run_time=1.1))
            self.play(slider.path.send_the_ball(1.4))
        return slider

    def measure_the_slope(self, slider: Slider, rule: Rule, limit: Limit) -> None:
        path, ratio = slider.path, brief(1 / tour_of(limit).stops[0])
        written_out = [Vanish(rule, during=(0, 0.4)), Appear(slider.relation, during=(0.5, 1), run_time=1.1)]
        with self.beat("measure", when=limit.kind, times=self.label("times", when=ratio, ratio=ratio)) as beat:
            self.play(Vanish(path.hops, path.step))
            beat.on("slope", Appear(path.slope, path.tangent))
            beat.on("distance", slider.distances.lay_off(), *(written_out if limit.kind is Kind.PARABOLA else []))
            beat.on("move", slider.move_the_start(2.2))

    def stop_at(self, number: int, alpha: float, slider: Slider, limit: Limit) -> None:
        run, path = slider.run_at(alpha), slider.path
        with self.beat(f"stop-{number}", run, reason := reason_for(run, limit), poster=number == 2) as beat:
            self.play(path.show_the_step(with_hops=not reason), slider.relation.times_alpha(), run_time=0.4)
            beat.until("there", slider.slide(alpha, 1.2))
            if reason:
                beat.on("go", Fade(path.step, to=0.35), path.send_the_ball(afresh=True), until="done")
            else:
                self.play(path.send_the_ball())

    def steepen_the_valley(self, plot: OpenCurve, slider: Slider, limit: Limit) -> None:
        alpha, path = tour_of(limit).halfway, slider.path
        effect = effect_of_steepness(limit, slider.run_at(alpha), slider.run_at(alpha, steepness=2))
        with self.beat("steeper", when=effect, alpha=brief(alpha)) as beat:
            self.play(slider.slide(alpha, 0.7))
            self.play(path.send_the_ball(1.2))
            self.play(Vanish(path.hops), slider.slide(alpha, 0.4), Appear(path.tangent))
            beat.on("steep", Appear(Outline(plot)), slider.steepen(2, 1.3))
            beat.pause(1.5)
        with self.beat("doubled", when=effect) as beat:
            beat.on("step", slider.distances.lay_off(), path.grow_the_step(2))
            beat.on("halves", slider.track.squeeze(2))
            self.play(Vanish(slider.distances, path.step, path.tangent), run_time=0.25)
            wide = with_headroom(plot.home, 8 if effect == "breaks" else 3.2)
            beat.on("go", path.send_the_ball(2, afresh=True), plot.zoom(wide, run_time=2))
            beat.pause(1.8)

    def conclude(self, plot: OpenCurve, slider: Slider, limit: Limit) -> None:
        tour, moral = tour_of(limit), moral_of(limit)
        first, second = moral_in_two_lines(self.label("takeaway", when=moral))
        with self.beat("takeaway", when=moral) as beat:
            self.play(slider.slide(tour.small / 2, 1.5), plot.zoom(with_headroom(plot.home, 3)))
            beat.on("enough", slider.slide(tour.good / 2, 1.3), Appear(first))
            beat.on("walk", slider.path.send_the_ball(2), Appear(second))
