"""Your own training log, checked step by step: what went wrong, and how to mend it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.logs.reading import read_log
from gdclips.inputs.options import flag, option, path
from gdmath import Dataset, Formula, Linear, LogLoss, Objective, SquaredError, TrainingCost, Trajectory, descend
from gdmath.diagnosis.findings import Finding, diagnose
from gdmath.diagnosis.mistakes import MISSING_X, Mistaken
from gdmath.diagnosis.recording import Recording, Series

from .study import Study

notices = logging.getLogger("gdclips.diagnose")


@dataclass(frozen=True)
class Params(params.TableParameters):
    log: Path | None = option(
        path, "FILE", "The run's log: a table, JSON, printed lines or .npy. By default, an example."
    )
    loss: str | None = option(str, "COL", "The log's column of losses, by header or position, if in doubt.")
    cost: str | None = params.surface(None, "The cost that the run was on, in one parameter or two.")
    alpha: float | None = params.alpha("The learning rate in the run's code. It tells a sum from a large α.")
    _logs: dict[object, Recording] = field(default_factory=dict, kw_only=True, compare=False, repr=False)

    def recorded(self) -> Finding:
        return self._finding

    def runs(self) -> tuple[Trajectory, ...]:
        """The rule, followed from the log's first point."""
        steps = self._finding.steps
        return (steps.tuning.followed,) if steps else ()

    def study(self) -> Study:
        return Study.of(self._finding, is_an_example=self.log is None)

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        finding, given = self._finding, "--cost" if self.cost else "--data" if self.data else ""
        for notice in finding.notices:
            notices.warning(notice)
        if given and not finding.recording.points:
            notices.warning(f"{given} is not used, since the log has no parameters. Log w and b too.")
        if self.log and not given and finding.recording.points:
            notices.warning("The log has parameters. To have each step checked, give --cost or --data.")
        if self.alpha and not finding.steps:
            notices.warning("--alpha is not used, since no step was checked.")

    @cached_property
    def _finding(self) -> Finding:
        if self.log is None:
            if given := [flag(name) for name in ("loss", "cost", "data", "alpha") if getattr(self, name)]:
                raise InputError(f"{given[0]} is for your own run. Give its log with --log.")
            cost = SquaredError(self.dataset(_example_data))
            return diagnose(_example(cost), [cost])
        costs, how = self._costs(), (self.log, self.loss, self.cost, self.data)
        if how not in self._logs:
            encoding = None if self.data else self.encoding
            self._logs[how], found = read_log(self.log, self.loss, next(iter(costs), None), encoding)
            for notice in found:
                notices.warning(f"{self.log.name}: {notice}")
        return diagnose(self._logs[how], costs, self.alpha)

    def _costs(self) -> list[Objective]:
        """The run may have been on standardised columns, and labels of 0 and 1 may have had log loss."""
        if self.cost and self.data:
            raise InputError("Give either --cost or --data, not both.")
        if not self.data:
            self.without("encoding").dataset(_example_data)  # It refuses the other options of a table.
            return [Formula(self.cost)] if self.cost else []
        data, scales = self.dataset(_example_data), (False, True)
        lines = [SquaredError(data, standardise=each) for each in scales]
        if np.isin(data.y, (0, 1)).all():
            return [*(TrainingCost(data, Linear(), LogLoss(), standardise=each) for each in scales), *lines]
        return [*lines]


def _example_data() -> Dataset:
    """Invented points, whose best line is 4x − 1."""
    x = np.linspace(-1, 3, 17)
    noise = np.random.RandomState(4).normal(0, 1, len(x))
    return Dataset(x, 4 * x - 1 + noise - np.polyval(np.polyfit(x, noise, 1), x))


def _example(cost: SquaredError) -> Recording:
    """A loop that leaves x out of the slope for w, and prints three decimals."""
    run = descend(cost, Mistaken(0.1 / cost.data.cost_factor, cost, MISSING_X), (0, 0), 20)
    steps = np.arange(run.steps + 1)
    return Recording(Series(steps, run.costs.round(3)), points=Series(steps, run.points.round(3)))
