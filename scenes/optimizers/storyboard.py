from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from manim import Mobject

from gdclips.narration import findings
from gdclips.narration.numbers import count, exact
from gdclips.stage.effects import Light, Ping
from gdclips.stage.layout import Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, AtOnce, Fade, Motion, Vanish, presence_of
from gdclips.stage.text import Label
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.formulas.optimizer_rule import memory_of, setting_of, update_of
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import (
    FIRST_ROW,
    OVER_LEFT,
    OVER_RIGHT,
    SECOND_ROW,
    Closing,
    Header,
    side_by_side,
)
from gdclips.stage.views.marks import Spot
from gdclips.stage.views.replay import Move, Replay, View
from gdclips.stage.views.shots import Shot, full, linked
from gdclips.stage.views.surfaces import OpenMap, PullBack, Region, Surface, Track, including
from gdclips.stage.views.surfaces.cameras import around
from gdclips.stage.views.surfaces.finish import CloseIn, finish_ring
from gdclips.stage.views.surfaces.surface import UNDER_A_TITLE
from gdmath import Detail, Outcome, Trajectory
from gdmath.objective import Array
from gdmath.studies.races import Rematch, compare_races, finish, ranked, rematch, winners
from gdmath.studies.surfaces import SURFACES

from .experiment import first_impression, what_differs
from .steps import SlowStep
from .views import Counter, Memory

_GLIMPSE = 25
FAMOUS = "rosenbrock", "himmelblau", "beale"
"""Their formulas are shown."""
INKS = "run5", "run3", "run2", "run4", "run1", "run6"


class Optimizers(Lecture):
    def construct(self) -> None:
        self.survey()
        for run in self.runs:
            self.introduce(run)
        self.chapter("race")
        self.race()
        self.race_again()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        self.open_on(full(self.ground, Opening(self.title.text), Track(self.ground, self.runs[0], ink="ball")))
        with self.beat("short") as beat:
            self.play(self.line_up(self.runs))
            beat.on("rules", self.run_the_race(self.runs, 12))
        self.announce("winner", self.runs)

    def set_the_stage(self) -> None:
        self.region = Region.of_paths(self.runs, margin=0.1)
        self.ground = OpenMap(self.region)
        self.trails: list[Track] = []

    def survey(self) -> None:
        self.set_the_stage()
        first, is_named = self.runs[0], not self.params.cost
        sights = SURFACES[self.params.surface].sights if self.params.surface else ()
        wide = including(Window(padded(self.region.w, 0.05, 0.3), padded(self.region.b, 0.1)), sights, 0)
        formula = None if is_named and self.params.surface not in FAMOUS else first.objective
        box, title = UNDER_A_TITLE.inset(top=0.45 if formula else 0), Opening(self.title.text, formula)
        land = Surface(box, replace(self.region, w=wide.x, b=wide.y), self.runs, facing=320)
        land.look_from(tilt=18 if sights else 0)
        self.chapter("question")
        self.open_on(Shot({}, (land, Track(land, first, ink="ball"), title)))
        with self.beat("question", when=(self.params.surface or "ravine") if is_named else ""):
            self.play(land.fly(turn=-25, run_time=6))
        with self.beat("map", first, "shared" if len({run.alpha for run in self.runs}) == 1 else ""):
            self.play(
                land.tilt_into(self.ground, Track(self.ground, first, ink="ball")), Vanish(title, during=(0, 0.2))
            )

    def introduce(self, run: Trajectory) -> None:
        name, ground, ink = run.optimizer.name, self.ground, INKS[self.runs.index(run)]
        self.chapter("optimizer", run, name)
        header, memory = Header(run, self.label, [update_of(run)]), self.memory_of(run)
        track, step = Track(ground, run, ink=ink, name=self.name_of(run)), SlowStep(ground, run, ink, self.label)
        squares = [Memory(run, ink, self.label)] if name in ("adagrad", "rmsprop") else []
        settings = ", ".join(setting_of(run, key) for key in what_differs(run, self.runs))
        with self.beat(
            "idea", run, self.idea_of(run), each=True, name=self.label("name", when=name), settings=settings
        ) as beat:
            self.play(self.shot(full(ground, header, *memory, track), 0.8))
            if step.number:
                onward = Replay(run, track, header, *squares, last=step.number, careful=0, evenly=True)
                self.play(onward, run_time=3 if squares else 0.7)
            self.play(
                ground.zoom(step.window, run_time=1.1),
                track.to(1.1, side=np.array([0.5 if run.optimizer.has_velocity else -1, 1])),
            )
            beat.on("first", step.stages[0], *map(Appear, squares))
            beat.on("then", step.stages[1])
            beat.pause(1)
        story, last = self.story_of(run)
        with self.beat("result", run, story, each=True, at=count(last or 0)) as beat:
            window = including(ground.home, run.points[: step.number + 2])
            earlier = [each.leave_only_the_trail() for each in self.trails]
            self.play(
                Vanish(*step.arrows, *step.notes),
                track.to(0.8, side=np.ones(2)),
                ground.zoom(window, run_time=0.8),
                Move(run, track, header, step=step.number, run_time=0.8),
                *earlier,
            )
            views = PullBack(ground, run), track, header, *squares
            self.play(Replay(run, *views, first=step.number + 1, last=last, careful=0, seconds=3.5, every_step=True))
            if story == "cycles_late" and run.verdict.minimum is not None:
                self.play(Vanish(*squares), run_time=0.2)
                self.watch_it_bounce(track, run.verdict.minimum)
            beat.pause(0.7)
        self.trails = [] if track.since else [track]

    def idea_of(self, run: Trajectory) -> str:
        earlier = [each.optimizer.name for each in self.runs[: self.runs.index(run)]]
        if run.optimizer.name in earlier:
            return "again"
        if run.optimizer.has_velocity and not run.optimizer.settings["beta"]:
            return "forgetful"
        if run.optimizer.name == "nesterov" and "momentum" in earlier:
            return "nesterov_after_momentum"
        return run.optimizer.name

    def watch_it_bounce(self, track: Track, minimum: Array) -> None:
        run = track.moment.run
        first = max(run.steps - 6, 0)
        window = around([minimum, *run.points[first:]], 0.4, self.ground.home)
        self.play(self.ground.zoom(window, run_time=1), track.keep_only_the_last(6, 1))
        self.play(Replay(run, track, first=first, careful=0, evenly=True), run_time=2.4)

    def memory_of(self, run: Trajectory) -> list[Mobject]:
        if run.optimizer.name != "adam":
            return [*side_by_side(memory_of(run), SECOND_ROW, 52)]
        formulas, words = SECOND_ROW.columns(1.6, 1, gap=0.3)
        return [*side_by_side(memory_of(run), formulas, 48), Label.within(words, self.label("hats"), 38, "muted")]

    def story_of(self, run: Trajectory) -> tuple[str, int | None]:
        """The case, and the last step to show. With a field to race, it keeps the ending back."""
        glimpse = max(_GLIMPSE, min(run.steps // 6, 200))
        if len(self.runs) > 2 and run.steps > 2 * glimpse and (case := first_impression(run, glimpse)):
            return case, glimpse
        # A burst that is ten races away is no part of this one.
        is_far_off = run.verdict.detail is Detail.BURSTS and (run.verdict.forecast or 0) > 10 * run.steps
        return "finishes" if is_far_off and finish(run) else findings.of_path(run), finish(run)

    def line_up(self, runs: Sequence[Trajectory]) -> Motion:
        self.tracks = [Track(self.ground, run, ink=ink, width=3.5) for run, ink in zip(runs, INKS, strict=False)]
        self.clock, cells = Counter(self.label), FIRST_ROW.columns(*[1] * len(runs), gap=0.1)
        self.names = [
            Label.within(cell, self.name_of(run), 46, ink) for run, cell, ink in zip(runs, cells, INKS, strict=False)
        ]
        cells = SECOND_ROW.columns(*[1] * len(runs), gap=0.1)
        self.notes = [
            Label.within(cell, f"α = {exact(run.alpha)}", 42, "alpha") for run, cell in zip(runs, cells, strict=True)
        ]
        ends = [
            run.verdict.minimum
            for run in (*winners(runs), *runs)
            if run.verdict.minimum is not None and run.gradients[0].any()
        ]
        self.goal = ends[0] if ends and np.any(ends[0] != runs[0].points[0]) else None
        self.finish = [] if self.goal is None else [finish_ring(self.ground, runs[0], self.goal).grown_already()]
        return self.shot(full(self.ground, *self.tracks, *self.names, *self.notes, *self.finish, self.clock), 1)

    def run_the_race(self, runs: Sequence[Trajectory], seconds: float, first: int = 0) -> Motion:
        """Up to the step at which it is won, closing in with the winner."""
        leader = ranked(runs)[0]
        last = finish(leader) or max(run.moves for run in runs)
        motions: list[Motion] = []
        if self.goal is not None and finish(leader):
            camera = CloseIn(self.ground, leader, self.goal, last)
            motions.append(Replay(leader, camera, first=first, last=last, careful=0, evenly=True))
        motions.append(self.all_run(runs, first, last))
        return AtOnce(*motions, run_time=seconds)

    def all_run(self, runs: Sequence[Trajectory], first: int, last: int) -> Motion:
        plays: list[tuple[Trajectory, View]] = [*zip(runs, self.tracks, strict=True)]
        plays.append((max(runs, key=lambda run: run.moves), self.clock))
        return AtOnce(
            *(Replay(run, view, first=first, last=last, careful=0, evenly=True) for run, view in plays), run_time=2.8
        )

    def race(self) -> None:
        alone = "alone" if len(self.runs) == 1 else ""
        with self.beat("ask", when=alone) as beat:
            self.play(self.line_up(self.runs))
            if self.goal is not None:
                beat.on(
                    "ring", Spot(self.ground, self.goal, radius=0).named(self.label("finish"), (1.6, -2.2), 50).grow()
                )
            for name in self.names:
                self.play(Light(name, run_time=0.5))
        with self.beat("race", when=alone):
            self.play(self.run_the_race(self.runs, 8))
        self.announce("winner", self.runs)

    def race_again(self) -> None:
        self.again = rematch(self.runs)
        change = self.change_of_alpha()
        was_won = len(self.runs) > 1 and winners(self.runs)
        with self.beat("rematch", when=change if was_won else f"{change}_open") as beat:
            self.play(self.line_up(self.again))
            beat.on("alpha", *(Light(note, ink="alpha") for note in self.notes))
            beat.pause()
        fly_off = [self.name_of(run) for run in self.again if run.outcome is Outcome.DIVERGES]
        case = {1: "one_out", 2: "two_out"}.get(len(fly_off), "")
        with self.beat("second_race", when=case, first="".join(fly_off[:1]), second="".join(fly_off[1:2])):
            self.play(self.all_run(self.again, 0, 3), run_time=2.5)
            gone = (track for track in self.tracks if track.moment.run.outcome is Outcome.DIVERGES)
            self.play(self.run_the_race(self.again, 5, first=3), Vanish(*gone, during=(0, 0.3), run_time=5))
        self.announce("rematch_winner", self.again)
        is_larger = self.again[0].alpha > self.runs[0].alpha
        if is_larger and [run.optimizer.name for run in winners(self.again)] == ["adagrad"]:
            self.compare_alphas(self.again.index(winners(self.again)[0]))

    def change_of_alpha(self) -> str:
        return "smaller" if self.again[0].alpha < self.runs[0].alpha else "larger"

    def compare_alphas(self, index: int) -> None:
        """One rule's first steps in both races."""
        before, after = self.runs[index], self.again[index]
        tracks = [
            Track(self.ground, before, second=True, ink="muted", name=f"α = {exact(before.alpha)}"),
            Track(self.ground, after, ink=INKS[index], name=f"α = {exact(after.alpha)}"),
        ]
        tracks[1].side = np.array([1, -1])
        with self.beat("why"):
            self.play(self.shot(full(self.ground, self.names[index], *tracks)))
            pairs = zip((before, after), tracks, strict=True)
            self.play(*(Replay(run, track, last=_GLIMPSE, careful=0, evenly=True) for run, track in pairs), run_time=4)

    def announce(self, key: str, runs: Sequence[Trajectory]) -> None:
        leaders = winners(runs)
        best = (leaders or runs)[0]
        if len(runs) == 1:
            case = "alone"
        elif not leaders:
            case = "nobody"
        else:
            case = "tie" if len(leaders) > 1 else "winner"
        with self.beat(key, best, case, name=self.name_of(best), needed=count(finish(best) or 0)):
            losers: list[Mobject] = []
            for n, run in enumerate(runs):
                if leaders and run not in leaders:
                    losers += self.tracks[n], self.names[n], self.notes[n]
            self.play(Fade(*(each for each in losers if presence_of(each) > 0.5), to=0.5))
            trimmed = (track.keep_only_the_last(3, 0.6) for track in self.tracks if leaders and presence_of(track))
            self.play(Light(*(self.names[runs.index(run)] for run in leaders[:1]), run_time=0.6), *trimmed)
            self.play(Ping(self.tracks[runs.index(best)].ball, run_time=1))

    def conclude(self) -> None:
        """Both races, side by side."""
        races, case = (self.runs, self.again), compare_races(self.runs, self.again)
        maps = self.ground, OpenMap(self.region)
        # Only the winners, where there are any.
        shown = [runs.index(run) for runs in races for run in winners(runs)] if case is Rematch.DIFFERS else []
        tracks = [
            Track(ground, run, ink=ink)
            for ground, runs in zip(maps, races, strict=True)
            for run, ink in zip(runs, INKS, strict=False)
            if runs.index(run) in shown or not shown
        ]
        results = [
            self.result_of(self.runs, OVER_LEFT, "first"),
            self.result_of(self.again, OVER_RIGHT, self.change_of_alpha()),
        ]
        with self.beat("takeaway", when=case, poster=True, name=self.name_of(ranked(self.again)[0])):
            self.play(self.shot(linked(*maps, Closing(self.label("takeaway", when=case), []), *tracks, *results)))
            lasts = {run: finish(ranked(runs)[0]) for runs in races for run in runs}
            self.play(
                *(
                    Replay(track.moment.run, track, last=lasts[track.moment.run], careful=0, seconds=4, every_step=True)
                    for track in tracks
                )
            )

    def result_of(self, runs: Sequence[Trajectory], cell: Box, key: str) -> Label:
        leaders = winners(runs)
        best, is_outright = (leaders or runs)[0], len(leaders) == 1
        steps = count(finish(ranked(runs)[0]) or 0)
        who = self.label("won", when="one" if is_outright else "", name=self.name_of(best), at=steps)
        ink = INKS[runs.index(best)] if is_outright else "muted"
        return Label.within(cell, self.label("race", when=key, name=who), 46, ink)

    def name_of(self, run: Trajectory) -> str:
        """A rule that races itself is known by the one setting that differs, or else by a number."""
        runs = self.runs if run in self.runs else self.again
        name = self.label("name", when=run.optimizer.name)
        twins = [each for each in runs if each.optimizer.name == run.optimizer.name]
        differing = what_differs(run, runs)
        if len(differing) != 1 or differing == ["alpha"] or len(runs) > 4:
            return f"{name} {twins.index(run) + 1}" if twins[1:] else name
        return f"{name}, {setting_of(run, differing[0])}"
