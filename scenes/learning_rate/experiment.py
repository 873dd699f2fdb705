"""How the size of α decides whether descent crawls, lands or flies off."""

from collections.abc import Sequence
from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.narration.findings import Cost, cases, of_cost
from gdclips.narration.limits import Kind, Limit
from gdmath import Formula, Outcome, Trajectory, scenarios
from gdmath.sweeps import varied


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: tuple[float, ...] = params.alpha("A learning rate. By default: slow, good and too large.", most=4)
    start: params.Point | None = params.start("W", "Where every run starts. By default, right of the minimum.")
    steps: int = params.steps(12)
    cost: str = params.curve("w^2")

    def runs(self) -> scenarios.Runs:
        return scenarios.learning_rates(Formula(self.cost), self.alpha, self.start, self.steps)


def a_good_walk(limit: Limit) -> Trajectory:
    """A few steps with an α that suits the cost, to open on."""
    return varied(limit.run, limit.tour.good / 2, steps=10)


def reason_for(run: Trajectory, limit: Limit) -> str:
    """On a parabola, two stops of the slider are explained by the distance to the bottom."""
    reasons = {"converges_at_once": "one_distance", "cycles_exactly": "two_distances"}
    return reasons.get(cases(run)[0], "") if limit.kind is Kind.PARABOLA else ""


def trend_of(runs: Sequence[Trajectory]) -> str:
    seen = set(map(of_cost, runs))
    if len(seen) == 1:
        return seen.pop()
    return "mixed_rising" if {Cost.RISES, Cost.FALLS} <= seen else "mixed"


def moral_of(limit: Limit) -> str:
    return "still" if limit.run.outcome is Outcome.STATIONARY else limit.kind


def effect_of_steepness(limit: Limit, before: Trajectory, after: Trajectory) -> str:
    """Of doubling the cost, which does just what doubling α would."""
    if limit.run.outcome is Outcome.STATIONARY:
        return "still"
    if not limit.zones:
        return "longer"
    return "breaks" if before.has_arrived and after.outcome is Outcome.DIVERGES else "halves"
