from gdclips.narration import findings
from gdclips.narration.findings import Cost
from gdclips.narration.limits import Limit, limit_of, tour_of
from gdclips.narration.numbers import brief
from gdclips.stage import passages
from gdclips.stage.charts.comparison import CostsByStep, Footprints
from gdclips.stage.curves import Ball, Descent, OpenCurve, Slider, Tangent
from gdclips.stage.curves.cameras import Chase
from gdclips.stage.curves.framing import with_headroom
from gdclips.stage.curves.guess import Guess
from gdclips.stage.curves.swept_path import Distances
from gdclips.stage.effects import Light
from gdclips.stage.formulas.header import AlphaReadout, Rule
from gdclips.stage.formulas.titles import Moral, Opening, TermName
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Fade, Vanish
from gdclips.stage.replay import Replay
from gdclips.stage.shots import LEFT_HALF, above, beside, full, tall
from gdmath import Trajectory

from .experiment import a_good_walk, effect_of_steepness, moral_of, reason_for, trend_of


class LearningRate(Lecture):
    def construct(self) -> None:
        plot, rule, limit = OpenCurve(self.runs, self.label("cost")), Rule(), limit_of(self.runs)
        first, alpha = Descent(plot, self.runs[0], self.label), AlphaReadout(self.runs[0].alpha)

        self.pose_the_question(first, a_good_walk(limit))
        self.state_the_rule(first, rule)
        self.chapter("run", first.run)
        passages.work_one_step(self, first, alpha)
        passages.run_on(self, first)
        last = first
        for run in self.runs[1:]:
            last = self.try_another(Descent(plot, run, self.label), last, rule, alpha)
        self.plot_the_costs(plot)
        slider = self.slide_alpha(plot, rule, limit)
        self.steepen_the_valley(plot, slider, limit)
        self.conclude(slider, limit)

    def pose_the_question(self, descent: Descent, walk: Trajectory) -> None:
        plot, walker, guess = descent.plot, Ball(descent.plot, walk).bare(), Guess(descent.plot, descent.run)
        opening = Opening(self.title.text, plot.cost)
        self.chapter("question")
        self.open_on(full(plot, opening, walker))
        with self.beat("question") as beat:
            beat.on("walks", Replay(walk, Chase(plot), walker, careful=0), until="but")
            self.play(self.shot(full(plot, opening, descent.ball), 0.7), descent.ball.take_over(walker, 0.7))
            beat.on("big", guess.waver())

    def state_the_rule(self, descent: Descent, rule: Rule) -> None:
        tangent = Tangent(descent.plot, descent.run)
        slope, alpha = (TermName(rule, term, self.label("term", when=term)) for term in ("slope", "alpha"))
        descent.props += tangent, slope, alpha
        with self.beat("rule") as beat:
            self.play(self.shot(full(descent.plot, descent.ball, rule.without("slope", "alpha")), 0.9))
            beat.on(
                "slope", Appear(tangent), rule.bring("slope", tangent), Appear(slope, run_time=0.9, during=(0.6, 1))
            )
            beat.on("alpha", rule.bring("alpha"))
            beat.on("name", Appear(alpha))
            beat.pause(0.6)

    def try_another(self, descent: Descent, last: Descent, rule: Rule, alpha: AlphaReadout) -> Descent:
        run, earlier = descent.run, last.run
        is_last = run is self.runs[-1]
        self.chapter("run", run)
        passages.start_again(self, descent, last, rule, alpha)
        if is_last:
            descent.props.append(guess := Guess(descent.plot, run))
            with self.beat("ask", run, "bolder" if earlier.has_arrived and run.alpha > earlier.alpha else "") as beat:
                beat.on("step", guess.waver(), until="ask")
                beat.pause()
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
            self.play(self.shot(full(plot, footprints), 1))
            beat.on("hidden", Fade(plot.curve, to=0.15, run_time=0.8))
            beat.on("but", self.shot(beside(plot, chart, footprints, window=window), 1))
            beat.on("plot", footprints.carry_over())
        with self.beat("read_costs", when=trend_of(self.runs)) as beat:
            beat.on(
                "falling", self.shot(tall(chart, footprints, window=chart.alone), 1), footprints.single_out(falling)
            )
            beat.on("rising", footprints.single_out(rising))
            beat.pause(0.3)

    def slide_alpha(self, plot: OpenCurve, rule: Rule, limit: Limit) -> Slider:
        tour = tour_of(limit)
        slider = Slider(plot, self.runs[0], tour.small, tour.top, limit.zones, self.label)
        distances = Distances(plot, self.runs[0], self.label("distance"))
        self.chapter("tipping_point")
        with self.beat("sweep") as beat:
            self.play(self.shot(above(plot, slider, slider.path, rule), 1), Appear(plot.curve))
            beat.on("turn", slider.slide(tour.good, 3))
        for number, alpha in enumerate(tour.stops, 1):
            run = slider.run_at(alpha)
            with self.beat(f"stop-{number}", run, reason_for(run, limit), poster=number == 2) as beat:
                beat.until("there", slider.slide(alpha, 1.4))
                if reason_for(run, limit):
                    beat.on("distance", distances.lay_off())
                beat.until("done", slider.path.send_the_ball())
        with self.beat("limit", limit.run, limit.kind, limit=brief(limit.alpha or 0)) as beat:
            self.play(Vanish(distances), slider.slide(tour.edge, 0.6))
            beat.on("limit", slider.flag_the_tipping_point(limit.alpha))
            beat.on("below", slider.slide(tour.works, 1.2))
            beat.on("above", slider.slide(tour.fails, 1.4), plot.zoom(with_headroom(plot.home, 3.2)), Vanish(plot.up))
            self.play(slider.path.send_the_ball(1.6))
        return slider

    def steepen_the_valley(self, plot: OpenCurve, slider: Slider, limit: Limit) -> None:
        alpha = tour_of(limit).halfway
        effect = effect_of_steepness(limit, slider.run_at(alpha), slider.run_at(alpha, steepness=2))
        with self.beat("steeper", when=effect, alpha=brief(alpha)) as beat:
            self.play(slider.slide(alpha, 1))
            self.play(slider.path.send_the_ball(1.5))
            beat.on("steep", Appear(plot.outline()), slider.steepen(2), until="halves")
            self.play(Light(slider.flag, ink="trouble"))
            beat.on("flies", slider.path.send_the_ball())

    def conclude(self, slider: Slider, limit: Limit) -> None:
        tour, moral = tour_of(limit), Moral(self.label("takeaway", when=moral_of(limit)))
        with self.beat("takeaway", when=moral_of(limit)) as beat:
            self.play(slider.slide(tour.small / 2, 1.5), Vanish(slider.path.first_step))
            beat.on("enough", slider.slide(tour.good / 2), Appear(moral))
            beat.on("walk", slider.path.send_the_ball())
