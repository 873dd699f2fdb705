"""The step that the film stops at, the runs that it plays beside the recorded one, and what it can say."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.narration.numbers import brief, count, exact
from gdmath import Formula, Objective, Plain, SquaredError, Trajectory, descend, minimum_below
from gdmath.diagnosis.curves import Shape
from gdmath.diagnosis.findings import Finding, Match, Steps
from gdmath.diagnosis.mistakes import FLIPPED, MISSING_X, PLAIN, Mistaken, Update
from gdmath.diagnosis.recording import Diagnosis, Series
from gdmath.diagnosis.tuning import affordable, needed
from gdmath.objective import Array
from gdmath.studies.choices import rounded
from gdmath.verify import verified

ROWS_SHOWN = 4
LONGER = 2
"""How many times ours is the longer of the two steps that the viewer is asked about."""
_STAND_IN_ALPHAS = {
    **dict.fromkeys((Shape.EXPLODES, Shape.CLIMBS, Shape.CREEPS_UP, Shape.REBOUNDS, Shape.ZIGZAGS), 1.05),
    **{Shape.SINKS: 0.008, Shape.FALLS: 0.12, Shape.LEVELS: 0.2},
}
_TRENDS = {
    **dict.fromkeys((Shape.EXPLODES, Shape.CLIMBS, Shape.CREEPS_UP), "climbs"),
    **dict.fromkeys((Shape.LEVELS, Shape.FALLS), "falls"),
    **{Shape.REBOUNDS: "rebounds", Shape.SINKS: "sinks"},
}


@dataclass(frozen=True, eq=False)
class Step:
    """From one logged point: the move that the rule makes, and the one that the run made."""

    cost: Objective
    update: Update
    alpha: float
    row: int
    here: Array
    logged: Array | None
    """None where the log skips the step, or its rounding hides it."""

    @classmethod
    def of(cls, steps: Steps) -> "Step | None":
        points, row = steps.points, _telling_row(steps)
        here, there = points.values[row : row + 2]
        rebuilt = cls(steps.cost, steps.update, steps.alpha, row, here, None)
        is_single = points.steps[row + 1] == points.steps[row] + 1
        is_clear = np.linalg.norm(there - here - rebuilt.theirs()) < 0.03 * np.linalg.norm(there - here)
        if is_single and (is_clear or steps.match is Match.NONE):
            step = cls(steps.cost, steps.update, steps.alpha, row, here, there - here)
        elif steps.match is Match.NONE:
            return None
        else:
            step = rebuilt
        sizes = np.abs([step.ours, step.theirs()]).max(axis=1)
        return step if np.all((sizes > 1e-9 * np.abs(here).max() + 1e-30) & (sizes < 1e30)) else None

    @cached_property
    def ours(self) -> Array:
        return -self.alpha * self.cost.gradient(self.here)

    def theirs(self) -> Array:
        if self.logged is not None:
            return self.logged
        return -self.alpha * self.update.direction(self.cost.gradient, self.here, self.alpha)

    def lines_in(self, place: Callable[[Array, Array], Array]) -> Array:
        """Where a map would `place` both steps and their legs; and last, our line behind and ahead."""
        ours, theirs, zero = self.ours, self.theirs(), 0 * self.ours
        first = theirs * ((0, 1) if self.turns[0] else (1, 0))
        ends = [(zero, ours * (1, 0)), (ours * (1, 0), ours), (zero, ours)]
        ends += [(zero, first), (first, theirs), (zero, theirs)]
        ends += [(-50 * ours * (self.along < 0), zero), (zero, 50 * ours)]
        return place(*np.moveaxis(self.here + np.array(ends), -1, 0))

    @cached_property
    def nudges(self) -> Array:
        """One for each knob, downhill, by a power of ten that is small enough to give its slope to about two digits."""
        slopes, largest = self.cost.gradient(self.here), np.floor(np.log10(0.4 * np.abs(self.ours).max()))
        for power in largest - np.arange(5):
            nudges = np.diag(np.copysign(10**power, self.ours))
            rates = (self.cost.cost(self.here + nudges) - self.cost.cost(self.here)) / nudges.diagonal()
            if np.abs(rates - slopes).max() < 3e-3 * np.abs(slopes).max():
                break
        return nudges

    @property
    def trial(self) -> float:
        """The share of their α with which our step is first drawn: a round guess, unless their code states it."""
        if self.update.name == "summed":
            return 1
        power = 10.0 ** np.floor(np.log10(0.75 * self.alpha))
        return rounded(max(unit * power for unit in (1, 2, 5) if unit * power <= 0.751 * self.alpha)) / self.alpha

    def rate_at(self, share: float) -> str:
        return f"α = {brief(share * self.alpha, 2 if share % 1 else 4)}"

    @property
    def digits(self) -> int:
        """Enough to tell their move from ours, where they differ."""
        is_near = np.abs(self.theirs() - self.ours) < 0.1 * np.abs(self.ours)
        return 3 if self.update is not PLAIN and is_near.all() else 2

    @property
    def changes(self) -> Array:
        """In the cost, by each nudge."""
        return np.asarray(self.cost.cost(self.here + self.nudges) - self.cost.cost(self.here))

    @property
    def drop(self) -> float:
        """From one contour to the next, so that the steeper nudge crosses from four to ten of them."""
        least = float(np.abs(self.cost.gradient(self.here) * self.nudges.diagonal()).max()) / 10.01
        power = 10.0 ** np.floor(np.log10(least))
        return rounded(next(unit * power for unit in (1, 2, 5, 10) if unit * power >= least))

    @property
    def others(self) -> Array:
        """Two steps for the viewer to judge: one that lands near ours but is off its line, and a long one on it."""
        angle = np.copysign(0.25, -self.ours[0] * self.ours[1] or 1)
        turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
        unit = 10 ** np.floor(np.log10(np.abs(self.ours).max() / 8))
        return np.array([unit * np.round(self.ours @ turn / unit), LONGER * self.ours])

    @property
    def along(self) -> float:
        """Their move along the line of ours, in lengths of ours."""
        return float(self.theirs() @ self.ours / (self.ours @ self.ours))

    @property
    def heading(self) -> str:
        aside = np.linalg.norm(self.theirs() - self.along * self.ours) / np.linalg.norm(self.theirs())
        if self.update.name == "summed":
            return "longer"
        if aside > 0.04:
            return "aside"
        return "backwards" if self.along < 0 else "barely"

    @property
    def turns(self) -> tuple[int, int]:
        """Of a mistake that treats w and b differently: the one that it moves rightly, and the other."""
        return (-1, 0) if self.update.name in ("b_first", "flipped_w") else (0, -1)

    @property
    def corner(self) -> Array:
        """Where a sequential update measures its last slope."""
        corner, last = self.here + self.theirs(), self.turns[1]
        corner[last] = self.here[last]
        if self.update.name == "b_first":
            corner[:-1] = self.here[:-1]
        return corner

    @np.errstate(all="ignore")
    def costs_along(self, lengths: Array | float) -> Array:
        return self.cost.cost(self.here + np.multiply.outer(lengths, self.ours))

    @cached_property
    def lowest_ahead(self) -> float | None:
        """In lengths of our move."""
        lengths = np.geomspace(1e-12, 1e12, 1200)
        is_uphill = np.nan_to_num(self.cost.gradient(self.here + np.outer(lengths, self.ours)) @ self.ours) > 0
        return float(lengths[is_uphill.argmax()]) if is_uphill.any() else None

    @property
    def reach(self) -> str:
        """What the length of their move does for it."""
        before, after = self.costs_along(np.array([0, self.along]))
        if not after <= before:
            return "higher" if np.isfinite(after) else "beyond"
        if self.lowest_ahead is None:
            return "lower"
        share = self.along / self.lowest_ahead
        return "past" if share > 1.15 else "short" if share < 0.2 else "lower"


def _telling_row(steps: Steps) -> int:
    """Too large an α may take a few steps to show itself."""
    if steps.departure is not None:
        return steps.departure
    costs = steps.cost.cost(steps.points.values[:30])
    rises = np.diff(costs) > 0.01 * np.abs(costs[:-1])
    return int(rises.argmax()) if steps.tuning.diagnosis is Diagnosis.ALPHA_TOO_LARGE else 0


@dataclass(frozen=True, eq=False)
class Study:
    finding: Finding
    is_an_example: bool
    step: Step | None
    """Without one, the film reads the curve alone."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, finding: Finding, is_an_example: bool) -> "Study":
        steps = finding.steps
        can_stop = steps and not finding.is_from_the_curve and steps.match is not Match.AMBIGUOUS
        return cls(finding, is_an_example, Step.of(steps) if steps and can_stop else None)

    @property
    def steps(self) -> Steps:
        assert self.finding.steps
        return self.finding.steps

    @property
    def has_a_bug(self) -> bool:
        return self.steps.update is not PLAIN

    @property
    def has_a_line(self) -> bool:
        """Among examples, which can be drawn."""
        return self.knobs == 2 and isinstance(self.steps.cost, SquaredError)

    @property
    def is_textbook(self) -> bool:
        """Its cost is half the mean squared miss, whose slopes are plain averages."""
        data = self.steps.cost.data
        return bool(data and data.cost_factor == 1)

    @property
    def knobs(self) -> int:
        return len(self.steps.cost.names) if self.step else 0

    @property
    def view(self) -> str:
        return "line" if self.has_a_line else {1: "one", 2: "two"}.get(self.knobs, "many")

    @property
    def trend(self) -> str:
        return _TRENDS.get(self.finding.shape, "other")

    @cached_property
    def bottom(self) -> Array | None:
        return minimum_below(self.steps.cost, self.steps.points.values[0])

    @property
    def stops_short(self) -> bool:
        """It has come to rest, at a cost that is plainly above the least."""
        if not (self.has_a_line and self.steps.update is MISSING_X and self.trend == "falls"):
            return False
        cost, ends = self.steps.cost, self.steps.points.values[[0, -1]]
        first, last = np.abs(cost.gradient(ends)[:, -1])
        return bool(last < 0.02 * first and cost.cost(ends[1]) > 2 * cost.cost(np.asarray(self.bottom)))

    @property
    def puzzle(self) -> str:
        """What the film asks of the curve."""
        return "stops_short" if self.stops_short else "twin" if self.twin else self.trend

    @property
    def landing(self) -> str:
        """Of their step, beside ours."""
        assert self.step
        if self.steps.match is Match.NONE:
            return "aside" if self.step.heading == "aside" else "differs"
        return self.step.heading if self.has_a_bug else "agrees"

    @property
    def fit(self) -> str:
        """What our step shares with theirs, once it has their α."""
        name = self.steps.update.name
        if self.steps.match is Match.NONE:
            return "none"
        return {"plain": "all", "summed": "stated", "flipped": "length", "swapped": "length"}.get(name, "one_move")

    @property
    def stop(self) -> str:
        """Why the film stops at that step."""
        assert self.step
        return "first" if not self.step.row else "rises" if self.steps.departure is None else "departs"

    @property
    def verdict(self) -> tuple[str, ...]:
        """Of a run that follows the rule."""
        run, diagnosis = self.steps.tuning.followed, self.finding.diagnosis
        if diagnosis is Diagnosis.HEALTHY and needed(run) > np.ptp(self.steps.points.steps):
            return ("unfinished",)
        if diagnosis is Diagnosis.ALPHA_TOO_LARGE and np.isfinite(needed(run)):
            return ("zigzags",)
        return f"{diagnosis}_{self.knobs}", diagnosis

    @property
    def briefly(self) -> tuple[str, ...]:
        finding = self.finding
        likely = finding.is_from_the_curve and finding.diagnosis not in (Diagnosis.UNCLEAR, Diagnosis.NOT_FINITE)
        mistake = self.steps.update.name if finding.steps else ""
        return f"short_{mistake}", f"short_{'likely_' * likely}{finding.diagnosis}"

    @cached_property
    def reproduction(self) -> Trajectory:
        """Their mistake, made on purpose from the point at which the film stops."""
        assert self.step
        steps, cost = self.steps, self.steps.cost
        length = int(steps.points.steps[-1] - steps.points.steps[self.step.row])
        return verified(
            descend(cost, Mistaken(steps.alpha, cost, steps.update), self.step.here, affordable(cost, length))
        )

    @cached_property
    def twin(self) -> Trajectory | None:
        """For a flipped sign: a run of the right rule, with too large an α, whose costs are nearly the same.

        Across a bowl's steepest way, each step multiplies the gap by 1 + αλ in the one, and by 1 − αλ in the other.
        """
        steps, losses = self.steps, self.finding.curve.losses
        length = int(np.ptp(steps.points.steps))
        if not (self.knobs == 2 and steps.update is FLIPPED and steps.cost.is_quadratic and length <= 60):
            return None
        start = steps.points.values[0]
        steepest = np.linalg.eigvalsh(steps.cost.hessian(start))[-1]
        if self.stop != "first" or self.trend != "climbs" or steepest <= 0:
            return None
        run = descend(steps.cost, Plain(rounded(steps.alpha + 2 / steepest, 4)), start, length)
        costs = Series(steps.points.steps[0] + np.arange(run.steps + 1), run.costs).at(losses.steps)
        return verified(run) if np.all(np.abs(costs / losses.values - 1) < 0.15) else None

    @cached_property
    def mended(self) -> Trajectory | None:
        tuning = self.steps.tuning
        if self.steps.match is Match.NONE or not (self.has_a_bug or tuning.remedy):
            return None
        run = tuning.remedy or tuning.followed
        length = 1.5 * needed(run) + 2 if np.isfinite(needed(run)) else run.steps
        return verified(run.restarted(run.points[0], affordable(run.objective, length)))

    @property
    def remedy(self) -> str:
        tuning = self.steps.tuning
        change = "scaled" if tuning.diagnosis is Diagnosis.NEEDS_SCALING else "alpha" if tuning.remedy else "same"
        return f"bug_{change}" if self.has_a_bug else change

    @property
    def ending(self) -> str:
        """Of the mended run."""
        assert self.mended
        if self.mended.has_arrived:
            return "arrives_line" if self.has_a_line else "arrives"
        return "lower" if self.mended.costs[-1] < self.mended.costs[0] else "unsettled"

    @cached_property
    def stand_ins(self) -> tuple[Trajectory, ...]:
        """Runs in a simple valley that have the curve's likely cause; and for a climb, its other cause too."""
        valley, alpha = Formula("w^2"), _STAND_IN_ALPHAS.get(self.finding.shape)
        if alpha is None or self.finding.steps:
            return ()
        runs = [descend(valley, Plain(alpha), -2 if alpha > 1 else -3.4, 6 if alpha > 1 else 12)]
        if self.trend == "climbs":
            runs.append(descend(valley, Mistaken(0.05, valley, FLIPPED), -2, 6))
        return tuple(map(verified, runs))

    @property
    def evidence(self) -> str:
        """What the points said, in a film that reads the curve."""
        steps = self.finding.steps
        if not steps:
            return "curve"
        if steps.match in (Match.NONE, Match.AMBIGUOUS):
            return steps.match.value
        return "mistake" if self.has_a_bug else "follows"

    @cached_property
    def numbers(self) -> dict[str, str]:
        finding = self.finding
        found = {"broke_at": count(finding.recording.broke_at or 0)}
        found["lowest"] = count(finding.held_out.lowest if finding.held_out else 0)
        if steps := finding.steps:
            found |= {"alpha": exact(steps.alpha), "departure": count(finding.first_departure or 0)}
        if self.step:
            slopes = self.step.cost.gradient(self.step.here)
            right, wrong = ("w" if index == 0 else "b" for index in self.step.turns)
            found |= {"knobs": count(self.knobs), "first": right, "second": wrong}
            found |= {"nudge": brief(abs(self.step.nudges[0, 0])), "drop": brief(self.step.drop)}
            found["matched"] = "b" if self.step.update is MISSING_X else right
            found["trial"] = brief(self.step.trial * self.step.alpha)
            found["slope_w"], found["slope_b"] = (brief(each, self.step.digits) for each in slopes[[0, -1]])
            found["step"] = count(self.steps.points.steps[self.step.row] + 1)
            for name, run in ("", self.steps.tuning.followed), ("new_", self.mended):
                if run and np.isfinite(needed(run)):
                    found[f"{name}needed"] = count(needed(run) if needed(run) < 100 else float(f"{needed(run):.2g}"))
            if self.mended:
                found["new_alpha"] = exact(self.mended.alpha)
        return found
