from typing import Any

import numpy as np

from gdclips.narration import findings
from gdclips.narration.numbers import count
from gdclips.stage.effects import Light, Ping
from gdclips.stage.layout import Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, AtOnce, During, Fade, Vanish, presence_of
from gdclips.stage.text import Label
from gdclips.stage.theme import RUN_INKS
from gdclips.stage.viewport import Window
from gdclips.stage.views.charts import (
    FittedLine,
    Glow,
    KeepInView,
    Scatter,
    note_on_scaling,
    regression_of,
)
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import (
    FIRST_ROW,
    OVER_LEFT,
    SECOND_ROW,
    Closing,
    Header,
)
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.replay import Move, Replay
from gdclips.stage.views.shots import PICTURE, Shot, full
from gdclips.stage.views.surfaces import OpenMap, PullBack, Region, Track, including, ring_through
from gdclips.stage.views.surfaces.pulls import Pulls
from gdmath import Detail, Outcome, Plain, Trajectory, descend
from gdmath.studies.batches import batch_size, close_cost
from gdmath.studies.sweeps import varied

from .experiment import with_a_safe_alpha
from .views import DATA, MAP, Batch, LateSteps, Race, RuleInWords, rows_of

_LONG_AFTER, _LAST_STEPS = 200, 30


class BatchSize(Lecture):
    def construct(self) -> None:
        self.pose_the_question()
        self.show_every_pull()
        for run in self.runs:
            self.choose(run)
            self.run_on(run)
        self.chapter("compare")
        if all(run.outcome is Outcome.DIVERGES for run in self.runs):
            self.start_again()
        self.count_the_work()
        self.look_at_the_noise()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        run, pulls = self.runs[-1], self.pulls
        self.open_on(self.both(Opening(self.title.text), Track(self.ground, run), window=self.close_up))
        with self.beat("short") as beat:
            self.play(pulls.fan_out(), Glow(self.plot).sweep(2.5))
            beat.on("average", pulls.merge(), self.true_step.grow(1.8))
        self.choose(run)
        self.conclude()

    def set_the_stage(self) -> None:
        first, cost = self.runs[0], regression_of(self.runs[0])
        self.ground = OpenMap(
            Region.of_paths(self.runs, margin=0.12), cost.standardised, note_on_scaling(first, self.label)
        )
        self.plot = Scatter(PICTURE, first, self.label)
        self.plot.home = self.plot.window_with(first.points[0])
        self.rings: list[Guide] = []
        self.inks = dict(zip(self.runs, RUN_INKS, strict=False))
        self.tracks = {run: Track(self.ground, run, ink=ink, width=3.5) for run, ink in self.inks.items()}
        start, true = first.points[0], descend(cost, Plain(first.alpha), first.points[0], 1)
        self.pulls = Pulls(self.ground, true, cost.data.sample(60))
        self.true_step = Vector(self.ground, start, true.landing(0), "text", 0.08).named(
            self.label("true", first), (1, 1)
        )
        self.close_up = self.ground.around([start, *self.pulls.tips], 0.1)
        self.line = FittedLine(self.plot, first, bare=True)

    def both(self, *others: Any, window: Window | None = None) -> Shot:
        viewports = {
            self.plot: self.plot.fitted(DATA, self.plot.home),
            self.ground: self.ground.fitted(MAP, window or self.ground.home),
        }
        return Shot(viewports, (self.line, *others))

    def pose_the_question(self) -> None:
        self.set_the_stage()
        first = self.runs[0]
        self.chapter("question")
        self.open_on(full(self.plot, Opening(self.title.text), self.line))
        with self.beat("question", first, findings.of_data(first)) as beat:
            beat.on("all", Glow(self.plot).sweep(5), self.line.measure_errors(5))
            beat.pause(0.5)
        self.ball = Spot(self.ground, first.points[0], "ball", 0.15, solid=True).grown_already()
        with self.beat("views") as beat:
            self.play(self.shot(self.both(self.ball), 1.5))
            beat.on("ball", Ping(self.ball.ring))
            beat.on("closer", self.ground.zoom(self.close_up, run_time=2))

    def show_every_pull(self) -> None:
        glow = Glow(self.plot)
        with self.beat("pulls"):
            self.play(self.pulls.fan_out(4), glow.sweep(4))
        with self.beat("average", self.runs[0]) as beat:
            beat.on("average", self.pulls.merge(2.2))
            self.play(self.true_step.grow(0.5), Vanish(glow))

    def choose(self, run: Trajectory) -> None:
        kind, size = self.kind_of(run), count(batch_size(run))
        ink, track = self.inks[run], self.tracks[run]
        self.chapter("kind", run, kind)
        self.line, self.batch = FittedLine(self.plot, run, True, ink), Batch(self.plot, run, ink, self.label)
        slope = self.name_of(run, "slope_of")
        if kind != "all" and not regression_of(run).data.convention.is_averaged:
            slope = self.label("scaled_up", slope=slope)
        header = Header(run, self.label).alpha, RuleInWords(slope)
        heading = Label.within(OVER_LEFT, self.name_of(run), 50, ink, "left")
        pulls = Pulls(self.ground, run, rows_of(run, 0, self.plot), ink)
        self.steps = [Vector(self.ground, run.points[0], np.nan_to_num(run.landing(0)), ink, 0.09)]
        with self.beat("choose", run, kind, each=True, size=size) as beat:
            shot = self.both(*header, heading, self.batch, track, self.true_step, window=self.close_up)
            self.play(self.shot(shot, 1.3))
            fan_out = [] if kind == "all" else [pulls.fan_out(1)]
            beat.on("pick", self.batch.glow.sweep(1), *fan_out)
            beat.on("average", pulls.merge(1.2) if kind != "all" else Ping(self.true_step.label))
            self.play(self.steps[0].grow(0.4), Fade(self.true_step, to=0 if kind == "all" else 0.7))
        if kind == "some":
            self.guess_again(run)

    def guess_again(self, run: Trajectory) -> None:
        """Later batches, as they would pull from the start."""
        start, glow, cost = run.points[0], self.batch.glow, regression_of(run)
        batches = [rows_of(run, step, self.plot) for step in (1, 2, 3)]
        with np.errstate(all="ignore"):
            tips = [start - run.alpha * cost.gradients_by_example(start, rows).mean(axis=0) for rows in batches]
        with self.beat("guesses", run, each=True, size=count(batch_size(run))):
            closer = self.ground.around([start, self.true_step.tip, self.steps[0].tip, *tips], 0.2)
            self.play(self.ground.zoom(closer, run_time=1))
            for rows, tip in zip(batches, tips, strict=True):
                glow.rows, glow.lit = rows, 0
                self.steps.append(Vector(self.ground, start, tip, self.inks[run], 0.05))
                self.play(glow.sweep(0.5))
                self.play(self.steps[-1].grow(0.7))

    def run_on(self, run: Trajectory) -> None:
        track, earlier = self.tracks[run], self.runs[: self.runs.index(run)]
        views = KeepInView(self.plot), self.line, track, self.batch
        with self.beat("result", run, [f"{self.kind_of(run)}_{run.outcome}"], each=True):
            self.play(Move(run, *views, run_time=0.7), Vanish(*self.steps, self.true_step, run_time=0.7))
            trails = (self.tracks[each].leave_only_the_trail() for each in earlier)
            self.play(self.ground.zoom(self.ground.home, run_time=0.7), *trails)
            self.play(Replay(run, PullBack(self.ground, run), *views, first=1, careful=0, seconds=5, every_step=True))

    def start_again(self) -> None:
        self.runs = with_a_safe_alpha(self.runs)
        self.inks = dict(zip(self.runs, RUN_INKS, strict=False))
        self.ground.home = Region.of_paths(self.runs, margin=0.12).window
        self.line, header = FittedLine(self.plot, self.runs[0], bare=True), Header(self.runs[0], self.label)
        with self.beat("retry", self.runs[0]) as beat:
            self.play(self.shot(self.both(self.ball), 1.5))
            beat.on("alpha", Appear(header.alpha), Ping(self.ball.ring))

    def count_the_work(self) -> None:
        self.race = race = Race(self.ground, self.inks, self.label)
        first, level, key = self.runs[0], close_cost(self.runs[0]), self.key(FIRST_ROW)
        start, bottom = first.points[0], np.asarray(first.objective.only_minimum())
        points = ring_through(first.objective, bottom + 0.1**0.5 * (start - bottom))
        ring = Guide(self.ground, points, width=5, broken=True)
        self.rings.append(ring)
        name = Spot(self.ground, points[points[:, 1].argmin()], radius=0).named(self.label("goal"), (0.6, -1.2))
        goal = Guide(race.chart, [(0, level), (race.chart.x_span[1], level)], broken=True)
        viewports = {
            race.chart: race.chart.viewport,
            self.ground: self.ground.fitted(MAP, including(self.ground.home, points)),
        }
        with self.beat("work") as beat:
            self.play(self.shot(Shot(viewports, (race, *key, *race.tracks.values(), *race.lines.values())), 1.2))
            beat.on("count", Light(race, run_time=2))
            beat.on("ring", ring.grow(1.5))
            beat.on("nine", name.grow(1.5), goal.grow(1.5))
        self.announce_the_scores()

    def announce_the_scores(self) -> None:
        race = self.race
        close = sorted(race.crossings, key=lambda run: race.works[run] or 0) or [self.runs[0]]
        best, worst = close[0], close[-1]
        works = {run: count(race.works[run] or 0) for run in close}
        values: dict[str, Any] = {"least": works[best], "best": self.name_of(best, "spoken")}
        values |= {"most": works[worst], "worst": self.name_of(worst, "spoken")}
        values["between"] = "".join(
            self.label("between", name=self.name_of(run, "spoken"), work=works[run]) for run in close[1:-1]
        )
        case = "one" if race.crossings else ""
        if works[best] != works[worst]:
            case = "differ"
        with self.beat("scores", when=case, poster=True, **values) as beat:
            for run in close:
                beat.on("worst" if run is worst and run is not best else "", race.until_close(run, 2.2))
                if run in race.crossings:
                    self.play(race.crossings[run].grow(0.6), Light(race.counters[run], run_time=0.6))
            beat.pause(0.6)
        if case == "differ" and self.kind_of(worst) == "all":
            steps = count((race.works[worst] or 0) // batch_size(worst))
            with self.beat("dear", worst, taken=steps) as beat:
                self.play(Ping(race.tracks[worst].ball, ink=self.inks[worst]))
                beat.on("all", Light(race.counters[worst], ink=self.inks[worst], run_time=2))

    def look_at_the_noise(self) -> None:
        """Close up, and long after they have arrived: from the largest batch to the smallest."""
        longer = {
            run: run if run.outcome is Outcome.DIVERGES else varied(run, steps=max(run.steps, _LONG_AFTER))
            for run in self.runs
        }
        firsts = {run: max(shown.steps - _LAST_STEPS, 0) for run, shown in longer.items()}
        tracks, key = self.race.tracks, self.key(SECOND_ROW)
        bottom = np.asarray(self.runs[0].objective.only_minimum())
        kept = [longer[run].points[firsts[run] :] for run in self.runs if run.outcome is not Outcome.DIVERGES]
        endings = np.vstack([bottom, *kept])
        with self.beat("noise") as beat:
            self.play(self.shot(full(self.ground, *tracks.values(), *key), 1.2))
            onward = (
                Replay(
                    longer[run],
                    LateSteps(track, 8),
                    first=track.moment.state,
                    last=firsts[run],
                    careful=0,
                    every_step=True,
                )
                for run, track in tracks.items()
            )
            zoom = self.ground.zoom(self.ground.around([*endings, *(2 * bottom - endings)], 0.02))
            beat.on("on", AtOnce(*onward, During(0.4, 1, zoom), run_time=4.5))
        self.balance_the_pulls(bottom)
        for run in sorted(self.runs, key=batch_size, reverse=True):
            shown, own = longer[run], (tracks[run], key[self.runs.index(run)])
            wanders = f"{self.kind_of(run)}_wanders" if shown.verdict.detail is Detail.NOISE else ""
            case = "rests" if shown.has_arrived else wanders
            with self.beat("jitter", run, case, each=True, name=self.name_of(run, "spoken")):
                others = (each for each in (*tracks.values(), *key) if each not in own and presence_of(each))
                self.play(Appear(*own), Fade(*others, to=0.25), run_time=0.3)
                last_steps = Replay(shown, tracks[run], first=firsts[run], careful=0, evenly=True)
                is_over = shown.has_arrived or run.outcome is Outcome.DIVERGES
                self.play(
                    Ping(tracks[run].ball, tracks[run].pointer, ink=self.inks[run]) if is_over else last_steps,
                    run_time=3,
                )

    def balance_the_pulls(self, bottom: np.ndarray) -> None:
        cost = regression_of(self.runs[0])
        if not cost.cost(bottom) > 1e-9 * self.runs[0].costs[0]:  # No example pulls on a line that fits them all.
            return
        pulls = Pulls(self.ground, descend(cost, Plain(self.runs[0].alpha), bottom, 1), cost.data.sample(60))
        with self.beat("balance", self.runs[0]) as beat:
            self.play(Vanish(*self.race.tracks.values()), pulls.fan_out(2))
            beat.on("average", pulls.merge(2))

    def conclude(self) -> None:
        race, closing = Race(self.ground, self.inks, self.label), Closing(self.label("takeaway"), [])
        with self.beat("takeaway") as beat:
            window = including(self.ground.home, np.reshape([ring.points_in_data for ring in self.rings], (-1, 2)))
            self.play(
                self.shot(full(self.ground, closing, race, *race.tracks.values(), *self.rings, window=window), 1.2)
            )
            for run in sorted(self.runs, key=lambda run: race.works[run] or race.most):
                self.play(race.until_close(run, 1.3))
            for run in self.runs:
                if self.kind_of(run) == "some":
                    beat.on("mini", Light(race.counters[run], ink=self.inks[run]), Ping(race.tracks[run].ball))
                    break

    def key(self, row: Box) -> list[Label]:
        cells = row.columns(*[1] * len(self.runs))
        return [
            Label.within(cell, self.name_of(run), 48, self.inks[run])
            for run, cell in zip(self.runs, cells, strict=True)
        ]

    def name_of(self, run: Trajectory, key: str = "kind") -> str:
        return self.label(key, run, self.kind_of(run), size=count(batch_size(run)))

    def kind_of(self, run: Trajectory) -> str:
        if batch_size(run) == regression_of(run).data.rows:
            return "all"
        return "one" if batch_size(run) == 1 else "some"
