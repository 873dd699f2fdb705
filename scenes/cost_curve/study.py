"""Every run that the film shows, and how much of its argument holds for the one that was asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import brief, count, figure
from gdmath import Outcome, Plain, Trajectory, descend
from gdmath.models.regression import SquaredError, line_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import round_count
from gdmath.studies.sweeps import Negated

_HEADROOM = 2.3
"""The top of the shared chart, in starting costs."""
_MOST_EARLY = 300
"""A healthy run has levelled off within so many steps."""


@dataclass(frozen=True)
class Study:
    run: Trajectory
    """The one that was asked for. It is the healthy one too, if it looks it."""
    healthy: Trajectory
    climber: Trajectory
    crawler: Trajectory
    bugs: tuple[Trajectory, ...]
    """With the slope added, and α ever smaller. They descend the negated cost, so their costs are negative."""
    fixed: Trajectory
    early: int
    """The steps on the shared chart."""

    @classmethod
    def of(cls, run: Trajectory) -> "Study":
        cost = line_of(run.objective)
        healthy, early = _healthy_run(run)
        start, landing = healthy.points[0], _landing_alpha(healthy)
        # Past twice the landing α the first step climbs, and then so does every other.
        too_large = rounded(2.055 * landing, 2)
        if not 2.04 < too_large / landing < 2.07:
            too_large = rounded(2.055 * landing, 3)
        climber = descend(cost, Plain(too_large), start, early)
        crawler = descend(cost, Plain(rounded(0.06 * landing / early)), start, early)
        alphas = [rounded(share * landing / early) for share in (3.4, 1, 0.34)]
        bugs = tuple(descend(Negated(cost), Plain(alpha), start, early) for alpha in alphas)
        return cls(run, healthy, climber, crawler, bugs, descend(cost, Plain(alphas[-1]), start, early), early)

    @property
    def cost(self) -> SquaredError:
        return line_of(self.run.objective)

    @property
    def least(self) -> float:
        return float(self.cost.cost(self.cost.only_minimum()))

    @property
    def ceiling(self) -> float:
        return _HEADROOM * float(self.healthy.costs[0])

    def last_on_the_chart(self, run: Trajectory) -> int:
        """With no ball to keep in view, it includes the step that leaves through the top."""
        within = int(np.count_nonzero(np.abs(run.costs[: self.early + 1]) <= self.ceiling))
        return within - 1 if self.has_a_bowl else min(within, self.early)

    @property
    def has_a_bowl(self) -> bool:
        return len(self.cost.names) == 2

    @property
    def view(self) -> str:
        return "" if self.has_a_bowl else "no_bowl"

    @property
    def setting(self) -> tuple[str, ...]:
        if self.cost.data.builtin:
            return ("houses_scaled",) if self.cost.standardised else ("houses",)
        return ("scaled",) if self.cost.standardised else ()

    @property
    def sequel(self) -> str:
        return "goes_on" if self.run is self.healthy else ""

    @property
    def printed_steps(self) -> list[int]:
        """The start, and each tenth of the run."""
        return sorted({self.run.steps * tenth // 10 for tenth in range(11)})

    @property
    def shown_steps(self) -> list[int]:
        """The first few of those, and the last two."""
        return sorted({*self.printed_steps[:3], *self.printed_steps[-2:]})

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        """The step, the cost, the first weight and b, as they are printed."""
        run, digits = self.run, facts.cost_digits(self.run) - 1
        return [
            (count(step), decimal(run.costs[step], digits), *(figure(each, 6) for each in run.points[step, [0, -1]]))
            for step in self.shown_steps
        ]

    @property
    def late(self) -> int:
        """Where the tail begins."""
        return self.run.steps // 10

    @cached_property
    def finding(self) -> str:
        """What the rows add to a chart that looks flat. Nothing, if it does not."""
        run = self.run
        fall = run.costs[0] - run.costs[-1]
        if not self.sequel or run.costs[run.steps // 2] - run.costs[-1] > 0.01 * fall:
            return ""
        (_, cost, w, b), (_, last_cost, last_w, last_b) = self.rows[-2:]
        tail = run.costs[self.late] - run.costs[-1]
        is_hidden = self.late >= self.early and 0.02 * run.costs[self.late] < tail < 0.02 * fall
        if is_hidden and cost != last_cost and w != last_w and b != last_b:
            return "hidden"
        if run.outcome is Outcome.SLOW:
            return "unfinished"
        before, after = ([figure(knob, 6) for knob in run.points[step]] for step in self.printed_steps[-2:])
        return "settled" if run.has_arrived and before == after else ""

    @property
    def has_a_tail(self) -> bool:
        return self.finding == "hidden"

    @property
    def gains_from_a_log_scale(self) -> bool:
        first, late, last = self.run.costs[[0, self.late, -1]]
        return bool(self.has_a_tail and last > 0 and np.log(late / last) > 0.15 * np.log(first / last))

    @property
    def factor(self) -> float | None:
        """By which the cost shrinks from each row of the tail to the next, if that is steady and heads for zero."""
        if not self.gains_from_a_log_scale or self.run.steps % 10 or self.least > 1e-6 * self.run.costs[-1]:
            return None
        costs = self.run.costs[self.printed_steps[1:]]
        factors = costs[1:] / costs[:-1]
        return rounded(factors[-1], 2) if np.ptp(factors) < 0.005 * factors[-1] and 0.01 < factors[-1] < 0.9 else None

    @cached_property
    def creep(self) -> int | None:
        """The step from which the run only creeps along a valley, if it does and the valley can be drawn."""
        if not (self.gains_from_a_log_scale and self.has_a_bowl and 3 <= self.cost.elongation <= 15):
            return None
        across, along = np.abs(self.in_the_bowl(self.run.points)).T
        (arrived,) = np.nonzero(across[: self.late + 1] < 0.1 * along[: self.late + 1])
        return int(arrived[0]) if len(arrived) and along[-1] < 0.5 * along[arrived[0]] else None

    def height(self, costs: Array | float) -> Array:
        """From 0 at the bowl's bottom to 1 at its rim."""
        return np.asarray((costs - self.least) / (self.ceiling - self.least))

    def in_the_bowl(self, points: Array) -> Array:
        """Across the valley and along it, in units that make the height the sum of their squares."""
        return np.asarray((points - self.cost.only_minimum()) @ self._bowl_axes)

    @property
    def across(self) -> Array:
        """The direction, in w and b, that runs from left to right in the side view."""
        return self._bowl_axes[:, 0]

    @cached_property
    def _bowl_axes(self) -> Array:
        """Signed so that the runs start on the left, and on the far side."""
        bottom, elongation = self.cost.only_minimum(), self.cost.elongation
        curvatures, directions = np.linalg.eigh(self.cost.hessian(bottom))
        offset = self.healthy.points[0] - bottom
        x, y = directions[:, -1] if elongation > 1.001 else offset / np.hypot(*offset)
        axes = np.array([[x, -y], [y, x]]) / (1, elongation) * np.sqrt(curvatures[-1] / 2 / (self.ceiling - self.least))
        return np.asarray(axes * np.where(offset @ axes < 0, -1, 1) * (-1, 1))

    @property
    def tries(self) -> tuple[Array, Array, Array, Array]:
        """Settings to try by hand: w turned, then b too, then the best, and then the start again."""
        start, bottom = self.healthy.points[0], self.cost.only_minimum()
        reach = np.sqrt(2 * (self.ceiling - self.least) / np.diag(self.cost.hessian(bottom)))
        turns = np.where(self.healthy.gradients[0] > 0, -0.2, 0.2) * reach
        return start + turns * (1, 0), start + turns, bottom, start

    @property
    def numbers(self) -> dict[str, str]:
        found = {"early": count(self.early), "late": count(self.late), "knobs": count(len(self.cost.names))}
        return found | ({"percent": brief(100 * self.factor)} if self.factor else {})


def decimal(value: float, digits: int = 3) -> str:
    """Such as 0.0002, which is easier to compare with 0.01 than a power of ten is."""
    if 1e-6 <= value < 1e-3:
        return np.format_float_positional(rounded(value, digits))
    return brief(value, digits)


def _landing_alpha(run: Trajectory) -> float:
    """The α whose first step ends at the lowest point ahead."""
    way = run.gradients[0] / np.abs(run.gradients[0]).max()
    return float(way @ way / (way @ run.objective.hessian(run.points[0]) @ way))


def _steps_to_level_off(run: Trajectory, steepest: float) -> int | None:
    """A round number, if the run loses most of its cost at once and then looks level."""
    drops = -np.diff(run.costs[: _MOST_EARLY + 1])
    if run.alpha * steepest >= 2 or not len(drops) or drops[0] <= 0:
        return None
    # Unless the start is on a steep wall, a rival that climbs from there leaves the bowl in a leap or two.
    if _landing_alpha(run) * steepest > (1.15 if len(run.objective.names) == 2 else 5):
        return None
    (level,) = np.nonzero(drops < 0.0015 * drops[0])
    early = round_count(max(int(level[0]), 10)) if len(level) else None
    return early if early and early <= run.steps and run.costs[early] < 0.5 * run.costs[0] else None


def _healthy_run(run: Trajectory) -> tuple[Trajectory, int]:
    """This one; or else one with a sound α; or else one that also starts high on the steepest wall."""
    cost, bottom = run.objective, line_of(run.objective).only_minimum()
    curvatures, directions = np.linalg.eigh(cost.hessian(bottom))
    steepest = float(curvatures[-1])
    if early := _steps_to_level_off(run, steepest):
        return run, early
    rule = Plain(rounded(0.1 / steepest))
    sound = descend(cost, rule, run.points[0], _MOST_EARLY)
    if early := _steps_to_level_off(sound, steepest):
        return sound, early
    height = max(20 * float(cost.cost(bottom)), float(cost.cost(0 * bottom))) or 1
    return descend(cost, rule, bottom - np.sqrt(2 * height / steepest) * directions[:, -1], 50), 50
