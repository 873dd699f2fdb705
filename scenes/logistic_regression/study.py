"""The run, two rival forecasts that make the same guesses, and what can be said of them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gdmath import Dataset, Linear, LogLoss, Outcome, Plain, TrainingCost, Trajectory, descend
from gdmath.models.losses import sigmoid
from gdmath.models.training import training_of
from gdmath.objective import Array
from gdmath.studies.classifying import logistic
from gdmath.studies.fitting import round_count

_MOST_DRAWN = 300
_STEPS_WITHOUT_END, _WORK_WITHOUT_END = 10_000, 10**8
"""A large table gets fewer steps, since each goes through all its rows."""


@dataclass(frozen=True)
class Study:
    run: Trajectory
    query: tuple[float, ...] | None
    """The example whose chance was asked for."""

    @property
    def cost(self) -> TrainingCost:
        return training_of(self.run.objective)

    @property
    def data(self) -> Dataset:
        return self.cost.data

    @property
    def columns(self) -> int:
        return int(self.data.x.shape[1])

    @cached_property
    def _good_fit(self) -> Array:
        """In the data's units, whatever becomes of the run. It is the best, where there is one."""
        cost = TrainingCost(self.data, Linear(), LogLoss(), standardise=True)
        best = cost.only_minimum()
        point = logistic(self.data, steps=1000, scale="zscore").points[-1] if best is None else best
        return cost.in_data_units(point * (np.abs(point) > 1e-9))

    def along(self, x: Array) -> Array:
        """Places on the horizontal axis. Several columns are blended, with a good fit's weights."""
        if self.columns == 1:
            return x[:, 0]
        weights = self._good_fit[:-1] if self._good_fit[:-1].any() else 1 / self.data.x.std(axis=0)
        return np.asarray((x - self.data.x.mean(axis=0)) @ weights / ((self.data.x @ weights).std() or 1))

    @cached_property
    def across(self) -> Array:
        return self.along(self.data.x)

    @cached_property
    def cut(self) -> float:
        """Where both rivals switch: as the good fit does, or else where each label gets its share of the guesses."""
        scores = self.data.x @ self._good_fit[:-1] + self._good_fit[-1]
        if not scores.min() < 0 < scores.max():
            return float(np.quantile(self.across, np.mean(self.data.y == (self.way < 0))))
        return float(np.interp(0, np.sort(scores), self.across[scores.argsort()]))

    @property
    def way(self) -> int:
        """1 if the chance rises to the right, and −1 if it falls."""
        return -1 if self.columns == 1 and self._good_fit[0] < 0 else 1

    @property
    def pivot(self) -> float:
        """Where descent's x is zero, so that w alone does not change the score."""
        return float(self.across.mean()) if self.cost.standardised or self.columns > 1 else 0

    @cached_property
    def tilts(self) -> tuple[float, float]:
        """Of the cautious rival's scores, and of the bold one's, which is too bold if that can be."""
        sureness = (self.data.x @ self._good_fit[:-1]).std()
        cautious = float(self.way * np.clip(0.4 * sureness, 0.6, 3) / (self.across.std() or 1))
        bolder = [times * cautious for times in (8, 15, 30)]
        return cautious, next((each for each in bolder if self.cost_of(each) > 1.1 * self.cost_of(cautious)), bolder[0])

    def cost_of(self, tilt: float) -> float:
        return float(LogLoss().value(tilt * (self.across - self.cut), self.data.y).mean())

    def bets_of(self, tilt: float) -> Array:
        """The chance that a rival gives to what happened."""
        return sigmoid((2 * self.data.y - 1) * tilt * (self.across - self.cut))

    @cached_property
    def surprises(self) -> np.ndarray:
        """Which examples the rivals get wrong."""
        return np.asarray((self.way * (self.across - self.cut) >= 0) != self.data.y)

    @property
    def easy(self) -> int:
        return int(np.count_nonzero(~self.surprises))

    @cached_property
    def order(self) -> np.ndarray:
        """In which the bets are counted: the good ones from left to right, and then ever worse ones."""
        return np.lexsort((self.across, self.surprises * np.abs(self.across - self.cut), self.surprises))

    @cached_property
    def pair(self) -> tuple[int, int]:
        """An example of each label, 1 first, on which the cautious rival's bet is easy to read."""
        misfit = np.abs(self.bets_of(self.tilts[0]) - 0.7 - 0.1 * self.data.y)
        return int((misfit + (self.data.y == 0)).argmin()), int((misfit + self.data.y).argmin())

    @property
    def followed(self) -> int:
        """The example labelled 0 that looks most like a 1. Its miss and its slope are both positive."""
        return int(np.where(self.data.y == 0, self.way * self.across, -np.inf).argmax())

    @cached_property
    def drawn(self) -> np.ndarray:
        return np.union1d(self.data.sample(_MOST_DRAWN), [*self.pair, self.followed, *self.order[[0, 1, -1]]])

    @property
    def winner(self) -> str:
        return "cautious" if self.cost_of(self.tilts[0]) < self.cost_of(self.tilts[1]) else "bold"

    @property
    def start(self) -> str:
        return ("given" if self.run.points[0].any() else "zeros") + "_scaled" * self.cost.standardised

    @property
    def view(self) -> str:
        if self.data.builtin and self.ending == "settled":
            return "students"
        return {1: "curve", 2: "plane"}.get(self.columns, "dots")

    @cached_property
    def ending(self) -> str:
        run, best = self.run, self.cost.only_minimum()
        if run.exit:
            return "overflow"
        # Arriving is relative to the start, and from far enough away that still leaves a poor fit.
        if best is not None and run.has_arrived and run.costs[-1] < 1.002 * self.cost.cost(best):
            return "even" if np.abs(self.cost.scores(run.points[-1], self.data.x)).max() < 0.02 else "settled"
        late = run.costs[run.steps // 2 :]
        rises = np.diff(late) > 1e-6 * late[1:]
        if rises.mean() > 0.2 or (run.outcome is Outcome.CYCLES and rises.any()):
            return "overshoots"
        if self.cost.is_separable:
            return "separable"
        return "" if best is None else "unfinished"

    @property
    def last_visible_step(self) -> int:
        """After it, a run that settles hardly moves."""
        excess = self.run.costs - self.run.costs[-1]
        return int(np.argmax(excess <= 0.003 * excess[0])) if self.ending == "settled" else self.run.steps

    @cached_property
    def mistakes(self) -> np.ndarray:
        """Which examples the run's last point gets wrong."""
        return self.cost.wrong(self.run.points[-1])

    @property
    def right(self) -> int:
        return int(np.count_nonzero(~self.mistakes))

    @property
    def beats_guessing(self) -> bool:
        return self.right > self.data.right_by_guessing()

    @cached_property
    def endless(self) -> Trajectory | None:
        """The run carried on without its mistakes, if it has settled on a fit that is worth something."""
        if self.ending != "settled" or not self.beats_guessing:
            return None
        rest = self.cost.on_rows(np.flatnonzero(~self.mistakes))
        if not rest.is_separable:
            return None
        steps = max(min(_STEPS_WITHOUT_END, round_count(_WORK_WITHOUT_END / rest.work)), 100)
        run = descend(rest, Plain(self.run.alpha), self.run.points[-1], steps)
        first, middle, last = np.linalg.norm(run.points[[0, run.steps // 2, -1], :-1], axis=1)
        return run if middle - first > last - middle > 0 and np.all(np.diff(run.costs) < 0) else None

    @property
    def caveat(self) -> str:
        """Why the prediction is not to be trusted, if it is not."""
        if self.ending not in ("settled", "even"):
            return "unsettled"
        query, x = np.array(self.query), self.data.x
        return "outside" if np.any((query < x.min(axis=0)) | (query > x.max(axis=0))) else ""

    def prediction(self) -> tuple[float, float]:
        """The query's place on the horizontal axis, and its chance."""
        x = np.array([self.query])
        return float(self.along(x)[0]), float(self.cost.predict(self.run.points[-1], x)[0])


@lru_cache(maxsize=2)
def study_of(run: Trajectory, query: tuple[float, ...] | None) -> Study:
    """New words for the same run need no new study."""
    return Study(run, query)
