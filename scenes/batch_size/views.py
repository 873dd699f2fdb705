"""What only this lesson shows of a run."""

import numpy as np

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.charts import Glow, Scatter
from gdclips.stage.formulas.top_rows import OVER_RIGHT
from gdclips.stage.replay import Moment, View
from gdclips.stage.text import Label
from gdmath import MiniBatch, Trajectory
from gdmath.comparisons import examples_seen


def rows_of(run: Trajectory, step: int, plot: Scatter) -> np.ndarray:
    return run.optimizer.rows(step) if isinstance(run.optimizer, MiniBatch) else plot.rows


class Batch(View):
    """Lights the examples that the current step looks at, and counts the work done."""

    def __init__(self, plot: Scatter, run: Trajectory, ink: str, say: Phrases) -> None:
        super().__init__()
        self._plot, self._say, self._seen = plot, say, examples_seen(run)
        self.glow, self._work = Glow(plot, rows_of(run, 0, plot), ink), Label.within(OVER_RIGHT, "", 46, align="right")
        self.add(self.glow, self._work)

    def follow(self, moment: Moment) -> None:
        self.glow.rows = rows_of(moment.run, moment.step, self._plot)
        self.glow.redraw()
        self._work.write(self._say("looked_at", work=count(self._seen[moment.state])) * bool(moment.state))
