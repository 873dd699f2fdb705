"""Where the two sums come from: the slopes of a line's squared error, read off its picture."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import SquaredError, Trajectory, fit, synthetic_houses
from gdmath.models.regression import line_of
from gdmath.studies.fitting import Scale

from .study import default_starts


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: tuple[params.Point, ...] = params.start(
        "W,B", "A start. By default, three: too high, too low and flat.", most=4
    )
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    def runs(self) -> tuple[Trajectory, ...]:
        data = self.dataset(synthetic_houses)
        if self.start or len(data.x_names) > 1:
            return fit(data, self.alpha, self.start, self.steps, self.scale_for(data, self.start))
        # The default lines depend on the scaling, so that is settled first, by a trial on the raw column.
        starts = default_starts(SquaredError(data))
        trial = fit(data, self.alpha, starts, self.steps, self.scale_for(data, starts))
        cost = line_of(trial[0].objective)
        scale: Scale = "zscore" if cost.standardised else "none"
        return fit(data, self.alpha, default_starts(cost), self.steps, scale)
