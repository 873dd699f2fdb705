import numpy as np

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.effects import Light, Ping
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Fade, Vanish, set_presence
from gdclips.stage.text import Label, Math
from gdclips.stage.ticks import round_below
from gdclips.stage.viewport import Window
from gdclips.stage.views.charts import (
    CostValue,
    Equation,
    FittedLine,
    Glow,
    Scatter,
    note_on_scaling,
    regression_of,
)
from gdclips.stage.views.charts.nudge import Nudge
from gdclips.stage.views.charts.rescaling import Rescaling, Stretch
from gdclips.stage.views.charts.wall import Wall, steps_to_climb
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.row import Morph
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, OVER_LEFT, OVER_RIGHT, Closing, Header
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.replay import Replay
from gdclips.stage.views.shots import LEFT, PICTURE, RIGHT, Shot, full, linked
from gdclips.stage.views.surfaces import OpenMap, PullBack, Region, Track, ring_through
from gdclips.stage.views.surfaces.cameras import around
from gdclips.stage.views.surfaces.handle import Handle
from gdclips.stage.views.surfaces.surface import UNDER_A_TITLE, Surface
from gdmath import Outcome, Trajectory
from gdmath.objective import Array
from gdmath.studies.sweeps import Steepened

from . import several

CENTRING = "[text.new: x <-] [text.shifted: x - mu]"
SQUEEZING = r"[text.new: x <-] \( [text.shifted: x - mu] \) slash sigma"


class FeatureScaling(Lecture):
    def construct(self) -> None:
        if len(self.runs[0].points[0]) > 2:
            several.tell(self)
            return
        self.pose_the_question()
        self.nudge_both()
        self.find_the_canyon()
        for run in self.raw:
            self.struggle(run)
        self.chapter("scaled")
        self.standardise()
        self.nudge_both_again()
        self.walk_straight_in()
        self.chapter("same_line")
        self.compare_the_lines()
        self.conclude()

    def short(self) -> None:
        if len(self.runs[0].points[0]) > 2:
            several.tell(self, briefly=True)
            return
        self.set_the_stage()
        self.open_on(linked(self.plot, self.ground, Opening(self.title.text)))
        with self.beat("short"):
            self.play(self.shot(linked(self.plot, self.ground, self.stretch)))
        self.standardise(briefly=True)
        self.conclude()

    def set_the_stage(self) -> None:
        *self.raw, self.scaled = self.runs
        self.cost, self.region = regression_of(self.raw[0]), Region.of_paths(self.raw[-1:], margin=0.45)
        self.plot, self.ground = Scatter(PICTURE, self.raw[0], self.label), OpenMap(self.region)
        self.stretch = Stretch(self.ground, self.label)

    def pose_the_question(self) -> None:
        self.set_the_stage()
        self.chapter("raw")
        self.open_on(full(self.plot, Opening(self.title.text)))
        case = "houses" if self.cost.data.builtin else findings.of_data(self.scaled)
        with self.beat("question", self.scaled, case) as beat:
            glow = Glow(self.plot)
            beat.until("units", glow.sweep())
            self.play(Light(self.plot.x_ticks, run_time=3), Vanish(glow))
            beat.pause(0.5)

    def nudge_both(self) -> None:
        """The same small change to the best line's b, and then to its w."""
        plot, line, best = self.plot, FittedLine(self.plot, self.raw[0], bare=True), self.cost.only_minimum()
        cost = CostValue(OVER_RIGHT, self.raw[0])
        for view in line, cost:
            view.stand_at(best)
        tilt = Nudge(plot, line, "w")
        lift = Nudge(plot, line, "b", tilt.size)
        model = Math("f(x) = [w: w] x + [b: b]", FIRST_ROW.at(0.5, 0.5), 66)
        added = {
            name: Label.within(OVER_LEFT, f"{name} + {tilt.values['size']}", 56, name, style="number") for name in "wb"
        }
        is_lopsided = np.abs(self.cost.x).max() > 30
        with self.beat("lift", when="unseen" if is_lopsided else "", **lift.values) as beat:
            window = plot.window_holding(best, best + (tilt.size, 0))
            self.play(self.shot(full(plot, line, model, cost, window=window)), line.measure_errors())
            beat.on("add", lift.make(0.8, cost), Appear(added["b"]))
        with self.beat("tilt", when="steep" if is_lopsided else "", **tilt.values) as beat:
            self.play(Vanish(lift.former, added["b"]), run_time=0.3)
            beat.on("add", Appear(added["w"]))
            beat.on("moves", tilt.make(2.5, cost))
            self.play(tilt.read(-1), line.to(0.5, reach=0), Fade(plot.dots, to=0.3))
            beat.on("cost", Light(cost, ink="cost"))

    def find_the_canyon(self) -> None:
        """In three dimensions and to scale, before it becomes a map and is stretched."""
        ground, ratio, bottom = self.ground, self.cost.elongation, self.cost.only_minimum()
        ground.is_equal = True
        to_scale = ground.fitted(PICTURE, ground.home)
        ground.look(to_scale)
        ground.is_equal = False
        # Wrapped, it is no longer known as a bowl, and so is not cut off at the start's height.
        region = Region(Steepened(self.cost, 1, 0), to_scale.window.x, to_scale.window.y)
        land = Surface(UNDER_A_TITLE, region, self.raw[-1:], facing=290)
        with self.beat("canyon", when="mild" if ratio < 10 else "canyon", ratio=brief(ratio, 2)):
            self.play(self.shot(Shot({}, (land,)), 0.6))
            ways = ways_of_a_canyon(land, bottom, self.label) if ratio >= 10 else []
            self.play(land.fly(turn=-10, run_time=4.5), *(way.grow(2) for way in ways))
        with self.beat("stretch"):
            self.play(land.tilt_into(ground, self.stretch, run_time=2))
            self.play(ground.zoom(ground.home, run_time=3.5))

    def struggle(self, run: Trajectory) -> None:
        ground, header, flies_off = self.ground, Header(run, self.label), run.outcome is Outcome.DIVERGES
        track = Track(ground, run, ink="" if flies_off else "run3")
        with self.beat("choose", run, "again" if run is not self.raw[0] else "", each=True):
            last = steps_to_climb(run, 12) if flies_off else run.moves
            wall = Wall(LEFT, run, self.label, last) if flies_off else None
            shot = (
                linked(wall.panel, ground, wall, track, header) if wall else full(ground, self.stretch, track, header)
            )
            self.play(self.shot(shot))
            self.play(Ping(track.ball))
        with self.beat("outcome", run, ["b_is_stuck"] if findings.b_is_stuck(run) else [], each=True):
            views = PullBack(ground, run), track, header, *([wall] if wall else [])
            self.play(
                Replay(run, *views, last=last, careful=0, seconds=3.5),
                run_time=6 if wall else 2.5,
            )
            if findings.b_is_stuck(run):
                gap = Guide(ground, [run.points[-1], self.cost.only_minimum()], "b", 5, broken=True)
                self.play(gap.named(self.label("still_to_go"), (1, 0), 50).grow(1.2))
                self.play(Light(gap.label, ink="b", run_time=3))

    def standardise(self, briefly: bool = False) -> None:
        plot, ground, x = self.plot, self.ground, self.cost.data.x
        scaled = regression_of(self.scaled).x
        rescaling, box = Rescaling(plot, ground, self.scaled), ground.fitted(RIGHT, ground.home).box
        data, rings = rescaling.windows(box.width / box.height)
        centring, squeezing = (Math(each, FIRST_ROW.at(0.5, 0.5), 62) for each in (CENTRING, SQUEEZING))
        mean = brief(x.mean(), facts.digits_to_tell(x.mean(), x.std()) + 1)
        key = Label.within(OVER_LEFT, self.label("key", when="one", mean=mean, spread=brief(x.std(), 4)), 44)
        with self.beat("standardise") as beat:
            shot = linked(plot, ground, self.stretch, centring, key, window=rings, left_window=data)
            set_presence(plot.dots, 1)
            self.play(self.shot(shot, 1.5))
            beat.on("subtract", rescaling.to(4, centred=1))
            beat.pause(0.6)
        if not briefly:
            with self.beat("unstretch"):
                self.play(rescaling.to(3, unstretched=1))
        with self.beat("squeeze") as beat:
            plot.names = "x", plot.names[1]
            self.play(Morph(centring, squeezing, 0.7), rescaling.to(0.7, unstretched=1))
            beat.on("squeeze", rescaling.to(5.5, squeezed=1))
        if briefly:
            return
        with self.beat("followed", low=brief(scaled.min(), 2), high=brief(scaled.max(), 2)):
            plot.names = self.label("scaled_name"), plot.names[1]
            self.play(rescaling.to(1.3, followed=1))
            self.play(Light(plot.x_ticks))

    def nudge_both_again(self) -> None:
        """On a round bowl, the same change to either costs the same."""
        run, plot, best = self.scaled, self.plot, regression_of(self.scaled).only_minimum()
        views = FittedLine(plot, run), Handle(self.ground, best)
        set_presence(views[1].readings, 0)
        for view in views:
            view.stand_at(best)
        size = round_below(0.2 * np.ptp(plot.y_span))
        data = Window(plot.x_span, plot.window_holding(best + (size, 0), best + (0, size)).y)
        with self.beat("fair", size=brief(size)) as beat:
            window = around([best - 1.15 * size, best + 1.45 * size], 0, self.ground.viewport.window)
            self.play(self.shot(linked(plot, self.ground, *views, window=window, left_window=data)))
            for name, change, side in ("b", (0, size), (-1, -0.3)), ("w", (size, 0), (0.3, -1)):
                arrow = Vector(self.ground, best, best + change, name).named(f"{name} + {brief(size)}", side, 44)
                text = f"J = {brief(float(run.objective.cost(best + change)))}"
                height = Spot(self.ground, best + change, "text", 0).named(text, (0.5, 1.6), 46, style="number")
                beat.on(name, Drag(via(best, best + change), *views, run_time=1), arrow.grow(1))
                self.play(height.grow(0.3))
            beat.on("same", Guide(self.ground, ring_through(run.objective, best + (size, 0)), width=4).grow(1))
            beat.pause(1)

    def walk_straight_in(self) -> None:
        run, ground = self.scaled, self.ground
        track, header = Track(ground, run, ink="run2"), Header(run, self.label)
        ground.is_equal, ground.note = True, note_on_scaling(run, self.label)
        with self.beat("round", run, "one", ratio="1") as beat:
            self.play(self.shot(full(ground, track, header, window=Region.of_paths([run], 0.22).window), 1.6))
            beat.on("alpha", Light(header.alpha, ink="alpha"))
        with self.beat("arrive", run, ["straight"] if run.verdict.arrival else []) as beat:
            self.play(Replay(run, track, header, last=run.verdict.arrival, careful=1, seconds=3))
            beat.pause(1.4)

    def compare_the_lines(self) -> None:
        raw, cost = self.raw[-1], regression_of(self.scaled)
        plot = Scatter(PICTURE, raw, self.label)
        unfinished, finished = FittedLine(plot, raw, True, "run3"), FittedLine(plot, raw, True, "run2")
        with np.errstate(all="ignore"):
            ends = raw.points[-1], cost.in_data_units(self.scaled.points[-1])
        equations = Equation(OVER_LEFT, raw, as_seen=False), Equation(OVER_RIGHT, raw, as_seen=False)
        names = [
            Label.within(cell, self.label(key), 48, ink)
            for cell, key, ink in zip(FIRST_ROW.columns(1, 1.05), ("raw", "scaled"), ("run3", "run2"), strict=True)
        ]
        unfinished.stand_at(ends[0])
        equations[0].stand_at(ends[0])
        with self.beat("raw_line", when="arrived" if findings.ends_on_best_line(raw) else ""):
            self.play(self.shot(full(plot, unfinished, equations[0], names[0])))
        with self.beat("same_line", when="arrived" if findings.ends_on_best_line(self.scaled) else "") as beat:
            self.play(Appear(names[1]), Drag(via(raw.points[0], ends[1]), finished, equations[1]), run_time=2)
            self.play(Light(equations[1]))
            beat.pause(0.6)

    def conclude(self) -> None:
        runs = self.raw[-1], self.scaled
        maps = (
            OpenMap(self.region),
            OpenMap(Region.of_paths(runs[1:], 0.2), True, note_on_scaling(self.scaled, self.label)),
        )
        tracks = [Track(ground, run, ink=ink) for ground, run, ink in zip(maps, runs, ("run3", "run2"), strict=True)]
        counts = [
            Label.within(cell, self.steps_of(run, key), 46, track.ink)
            for cell, run, key, track in zip((OVER_LEFT, OVER_RIGHT), runs, ("raw", "scaled"), tracks, strict=True)
        ]
        with self.beat("takeaway", poster=True):
            self.play(self.shot(linked(*maps, Closing(self.label("takeaway"), []), *tracks, *counts)))
            pairs = zip(runs, tracks, strict=True)
            self.play(*(Replay(run, track, last=run.verdict.arrival, careful=0, seconds=4) for run, track in pairs))

    def steps_of(self, run: Trajectory, key: str) -> str:
        return self.label("needs", run, "known" if "needed" in facts.values(run) else "", name=self.label(key))


def ways_of_a_canyon(land: Surface, bottom: Array, say: Phrases) -> list[Guide]:
    """From its bottom: along the floor, and up the wall."""
    floor, wall = np.linalg.eigh(land.region.cost.hessian(bottom))[1].T
    reaches = np.linspace(0, 1, 30)[:, None] * np.ptp([land.region.w, land.region.b], axis=1)
    along = Guide(land, bottom + (0.7 * reaches - 0.55 * reaches[-1]) * floor * np.sign(floor[1]), "b", 7)
    across = Guide(land, bottom + 0.42 * reaches * wall * np.sign(wall[0]), "w", 7)
    return [along.named(say("way", when="flat"), (-1, 0), 52), across.named(say("way", when="steep"), (-1, 1), 52)]
