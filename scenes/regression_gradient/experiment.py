"""Where the two sums come from: the slopes of a line's squared error, read off its picture."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import SquaredError, Trajectory, fit, synthetic_houses
from gdmath.models.regression import line_of
from gdmath.studies.fitting import Scale

from .study import Example


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: tuple[params.Point, ...] = params.start("W,B", "A start. By default, a line that is too high.", most=4)
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    def runs(self) -> tuple[Trajectory, ...]:
        """One from each start, and a last one from the flat line at the mean of y, on which the misses cancel."""
        data = self.dataset(synthetic_houses)
        flat = 0, float(data.y.mean())
        # The line that is too high depends on the scaling, so that is settled first, by a trial on the raw column.
        trial = self.start or (Example.of(SquaredError(data)).line, flat)
        cost = line_of(fit(data, self.alpha, trial, self.steps, self.scale)[0].objective)
        starts = self.start or (Example.of(cost).line,)
        scale: Scale = "zscore" if cost.standardised else "none"
        return fit(data, self.alpha, [*starts, flat], self.steps, scale)
