"""What only this lesson draws."""

from collections.abc import Sequence

from gdclips.stage.motion import AtOnce, Motion
from gdclips.stage.theme import RUN_INKS
from gdclips.stage.views.charts import FittedLine, KeepInView, Scatter
from gdclips.stage.views.replay import Replay, View
from gdclips.stage.views.surfaces import Surface, Track
from gdmath import Trajectory

_INKS = "w", *RUN_INKS[::2]


class SeveralRuns:
    """Several runs, each as a ball in the bowl and a line on the data. The first run has its `line` already."""

    def __init__(self, bowl: Surface, line: FittedLine, plot: Scatter, runs: Sequence[Trajectory]) -> None:
        self._runs, self._camera = runs, KeepInView(plot)
        self.tracks = [Track(bowl, run, ink=ink) for run, ink in zip(runs, _INKS, strict=False)]
        self._lines = [line, *(FittedLine(plot, run, True, ink) for run, ink in zip(runs[1:], _INKS[1:], strict=False))]
        line.line.set_z_index(1.1)
        self.all = *self.tracks, *self._lines

    def descend(self, seconds: float, *counters: View) -> Motion:
        """In step, until the last has arrived."""
        last = max(run.verdict.arrival or run.moves for run in self._runs)
        longest = max(self._runs, key=lambda run: run.moves)
        plays = [(self._runs[0], self._camera), *zip(self._runs, self.tracks, strict=True)]
        plays += [*zip(self._runs, self._lines, strict=True), *((longest, counter) for counter in counters)]
        return AtOnce(
            *(Replay(run, view, last=last, careful=0, seconds=seconds, every_step=True) for run, view in plays)
        )
