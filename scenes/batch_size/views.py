"""What only this lesson shows of a run."""

import numpy as np

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.motion import Motion, Picture
from gdclips.stage.text import Label
from gdclips.stage.views.charts import CostChart, CostLine, Glow, Scatter, cost_span
from gdclips.stage.views.formulas.row import Row
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, OVER_RIGHT, SECOND_ROW
from gdclips.stage.views.marks import Spot
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.shots import PICTURE
from gdclips.stage.views.surfaces import OpenMap, Track
from gdmath import Trajectory
from gdmath.studies.batches import examples_seen, work_to_get_close

DATA, MAP = PICTURE.columns(4.9, 7.5, gap=0.3)


def rows_of(run: Trajectory, step: int, plot: Scatter) -> np.ndarray:
    rows = run.optimizer.rows(step)
    return plot.rows if rows is None else rows


class Batch(View):
    """Lights the examples that the current step looks at, and counts the work done."""

    def __init__(self, plot: Scatter, run: Trajectory, ink: str, say: Phrases) -> None:
        super().__init__()
        self._plot, self._say, self._seen = plot, say, examples_seen(run)
        self.glow = Glow(plot, rows_of(run, 0, plot), ink)
        self._work = Label.within(OVER_RIGHT, "", 46, align="right")
        self.add(self.glow, self._work)

    def follow(self, moment: Moment) -> None:
        self.glow.rows = rows_of(moment.run, moment.step, self._plot)
        self.glow.redraw()
        work = self._say("looked_at", work=count(self._seen[moment.state]))
        self._work.write(work if moment.state else "")


class RuleInWords(Row):
    """Only the examples behind the slope differ from one kind of descent to the next."""

    def __init__(self, slope: str) -> None:
        super().__init__(FIRST_ROW.at(0.6, 0.5), 54, room=9, style="words")
        self.write([("w ← w − α × ", "text"), (slope, "slope")])


class Race(Picture):
    """All runs read examples at the same rate, and each stops once it is close. `read` is the clock."""

    def __init__(self, ground: OpenMap, inks: dict[Trajectory, str], say: Phrases) -> None:
        super().__init__()
        self.read, self._say = 0.0, say
        self.works = {run: work_to_get_close(run) for run in inks}
        self.most = max(filter(None, self.works.values()), default=max(examples_seen(run)[-1] for run in inks) or 1)
        self.chart = CostChart(DATA, (0, 1.15 * self.most), cost_span(list(inks)), say, "work")
        self.tracks = {run: Track(ground, run, ink=ink, width=3) for run, ink in inks.items()}
        self.lines = {run: CostLine(self.chart, run, ink, examples_seen(run)) for run, ink in inks.items()}
        cells = zip(inks.items(), SECOND_ROW.columns(*[1] * len(inks)), strict=True)
        self.counters = {run: Label.within(cell, "", 52, ink) for (run, ink), cell in cells}
        self.crossings = {run: self._crossing(run, ink) for run, ink in inks.items() if self.works[run]}
        self.add(*self.counters.values())
        self.redraw()

    def _crossing(self, run: Trajectory, ink: str) -> Spot:
        work = self.works[run] or 0
        cost = run.costs[np.searchsorted(examples_seen(run), work)]
        return Spot(self.chart, (work, cost), ink, 0.13, solid=True).named(count(work), (0.3, -1.2), 46)

    def until_close(self, run: Trajectory, run_time: float) -> Motion:
        return self.to(run_time, read=self.works[run] or self.most)

    def redraw(self) -> None:
        for run, counter in self.counters.items():
            seen = examples_seen(run)
            read = min(self.read, self.works[run] or seen[-1])
            counter.write(self._say("looked_at", work=count(int(read))))
            step = min(int(np.searchsorted(seen, read, "right")), run.steps) - 1
            if step >= 0:
                # A ball waits for most of its batch to be read.
                moving = max(1, 0.4 * (seen[step + 1] - seen[step]))
                unread = seen[step + 1] - read
                travel = float(np.clip(1 - unread / moving, 0, 1))
                moment = Moment(run, step, 1, travel)
                self.tracks[run].follow(moment)
                self.lines[run].follow(moment)


class LateSteps(View):
    """Keeps a track's trail to its last few steps."""

    def __init__(self, track: Track, steps: int) -> None:
        super().__init__()
        self._track, self._steps = track, steps

    def follow(self, moment: Moment) -> None:
        self._track.since = max(0, moment.step - self._steps)
        self._track.follow(moment)
