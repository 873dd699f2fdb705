"""The diagnosis of a recorded run: from its steps where those can be checked, and otherwise from its curve."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from gdmath.diagnosis import conventions
from gdmath.diagnosis.checking import Check, check
from gdmath.diagnosis.curves import LIKELY, Curve, Shape, shape_of
from gdmath.diagnosis.mistakes import PLAIN, Update, summed
from gdmath.diagnosis.recording import Diagnosis, Recording, Series
from gdmath.diagnosis.reproducing import Moves, Reproduction
from gdmath.diagnosis.tuning import Tuning, flies_off, tuning_of
from gdmath.objective import Array, Objective, ProblemError
from gdmath.studies.choices import rounded

_STEPS_ONCE_MENDED = 300
_LOOSEST_SUM = 0.03
"""The share of the movement that may go unexplained. Momentum also lengthens the steps, but only roughly."""


class Match(StrEnum):
    """How the logged points compare with those of the update that was found."""

    EXACT = "exact"
    """To within their rounding."""
    CLOSE = "close"
    NONE = "none"
    AMBIGUOUS = "ambiguous"
    """The log skips steps, and both a flipped sign and too large an α would give its rows."""


@dataclass(frozen=True, eq=False)
class Steps:
    """What the check of the logged points found."""

    cost: Objective
    points: Series
    match: Match
    update: Update
    """The one that reproduces them. If none does, it is the rule."""
    alpha: float
    is_alpha_known: bool
    departure: int | None
    """The row from which the first move that is not the rule's begins."""
    tuning: Tuning
    """Of the rule, with that α."""
    loss_factor: float | None
    """The logged losses over those of `cost`. None if there are none, or they are of something else."""


@dataclass(frozen=True, eq=False)
class Finding:
    """It is of a run that was recorded, and not verified."""

    recording: Recording
    diagnosis: Diagnosis
    curve: Curve
    held_out: Curve | None
    shape: Shape
    steps: Steps | None = None
    notices: tuple[str, ...] = ()

    @property
    def alpha(self) -> float | None:
        """As recovered from the points."""
        return self.steps.alpha if self.steps and self.steps.is_alpha_known else None

    @property
    def costs(self) -> Array:
        return self.curve.losses.values

    @property
    def points(self) -> Array | None:
        logged = self.steps.points if self.steps else self.recording.points
        return logged.values if logged else None

    @property
    def first_departure(self) -> int | None:
        """The first logged step that the rule does not lead to."""
        if not self.steps or self.steps.departure is None:
            return None
        return int(self.steps.points.steps[self.steps.departure + 1])

    @property
    def is_from_the_curve(self) -> bool:
        """Then its cause is only likely."""
        return not self.steps or self.diagnosis in (Diagnosis.OVERFITTING, Diagnosis.NOISY, Diagnosis.NOT_FINITE)

    def __repr__(self) -> str:
        alpha = f", α = {self.alpha:g}" if self.alpha else ""
        return f"<recorded run{alpha}, {len(self.costs):,} rows: {self.diagnosis}>"


@np.errstate(all="ignore")
def diagnose(recording: Recording, costs: Sequence[Objective] = (), alpha: float | None = None) -> Finding:
    """`costs` are those that the run may have been on, the likeliest first. `alpha` is the one in its code."""
    recording = replace(recording, alpha=alpha or recording.alpha)
    readings, notices = _readings(recording, costs)
    steps = _steps(recording, check(readings), notices) if readings else None
    losses = recording.losses or _losses_at(steps)
    curve = Curve.of(losses)
    held_out = Curve.of(recording.held_out) if recording.held_out else None
    shape = shape_of(curve, held_out, recording.broke_at is not None)
    return Finding(recording, _diagnosis(shape, steps), curve, held_out, shape, steps, tuple(notices))


def _diagnosis(shape: Shape, steps: Steps | None) -> Diagnosis:
    likely = LIKELY.get(shape, Diagnosis.UNCLEAR)
    if not steps:
        return likely
    if steps.update is not PLAIN:
        return steps.update.diagnosis
    found = steps.tuning.diagnosis if steps.match in (Match.EXACT, Match.CLOSE) else Diagnosis.UNCLEAR
    if found in (Diagnosis.HEALTHY, Diagnosis.UNCLEAR) and likely in (Diagnosis.OVERFITTING, Diagnosis.NOT_FINITE):
        return likely
    return likely if steps.match is Match.NONE and likely is Diagnosis.NOISY else found


def _losses_at(steps: Steps | None) -> Series:
    if not steps:
        raise ProblemError("The log has no losses, and its points cannot be checked.")
    losses = Series(steps.points.steps, steps.cost.cost(steps.points.values))
    return losses[np.isfinite(losses.values)]


def _readings(recording: Recording, costs: Sequence[Objective]) -> tuple[list[Moves], list[str]]:
    points = recording.points
    if not costs or not points:
        return [], []
    if len(points) < 2 or not np.ptp(points.values, axis=0).any():
        return [], ["The logged parameters never change, so there is no step to check."]
    orders = [points]
    if not recording.is_order_known and points.values.shape[1] > 1:
        orders.append(replace(points, values=np.roll(points.values, -1, axis=1)))
    readings = []
    for cost in costs:
        for each in orders:
            start = each.values[0]
            if np.isfinite([cost.cost(start), *cost.gradient(start)]).all():
                readings.append(Moves(cost, each))
    if not readings:
        return [], ["The cost is undefined at the first logged point, so the steps were not checked."]
    if not readings[0].sample.size:
        return [], ["The log skips too many steps for this cost, so they were not checked. Log every step."]
    return [each for each in readings if each.sample.size], []


def _steps(recording: Recording, checked: Check, notices: list[str]) -> Steps:
    found, rival = checked.found or checked.rule, checked.rival
    cost, points = checked.moves.cost, checked.moves.points
    match = Match.NONE if not checked.found else Match.EXACT if found.is_exact else Match.CLOSE

    # Steps show only α × the size of the slopes. What else the log holds may tell the two apart.
    opening = checked.rule if checked.departure else found
    loss_factors = conventions.factors_in(recording.losses, opening)
    loss_factor = next(iter(loss_factors), None)
    factors = conventions.factors_in(recording.slopes, opening, is_a_slope=True)
    factors = factors or [loss_factor or 1, *conventions.factors_of(cost)]
    stated = _as_stated(recording.alpha, factors, found, rival) if checked.found else None
    found, factor = stated or (found, factors[0])
    is_known = bool(stated) or (found.pins_its_alpha if checked.found else (checked.departure or 0) > 1)
    if rival and not stated:
        if found.update is PLAIN and found.as_typed(factor)[1] + 2 <= rival.as_typed(factor)[1]:
            pass  # Nobody types the rival's α.
        elif rival.update is found.update:
            found, is_known = min(found, rival, key=lambda each: each.alpha), False
        else:
            match, is_known = Match.AMBIGUOUS, False

    def tuned(cost: Objective, alpha: float) -> Tuning:
        """A run with a mistake was not meant to end where it did, so its α is given more time."""
        steps = max(int(np.ptp(points.steps)), 0 if update is PLAIN else _STEPS_ONCE_MENDED)
        return tuning_of(cost, alpha, points.values[0], steps)

    update, rows = found.update, cost.data.rows if cost.data else 0
    is_a_sum = 0 < rows <= factor and (factor > 2 or loss_factors == [1]) and update is PLAIN
    is_a_sum = is_a_sum and bool(checked.found) and found.share_unexplained < _LOOSEST_SUM
    # A sum in both the loss and its slopes is only another convention, so long as α suits it.
    if is_a_sum and (factor != loss_factor or flies_off(tuned(cost, found.alpha).followed)):
        update = summed(rows)
    own_factor = factor / rows if update.diagnosis is Diagnosis.SUM_FOR_MEAN else factor
    own = conventions.times(cost, own_factor)
    if own is None:
        own, own_factor, factor = cost, 1, 1
    alpha = recording.alpha if stated and factor == stated[1] else found.as_typed(factor)[0] if is_known else None
    alpha = alpha or rounded(found.alpha / factor, 4)

    if recording.losses and loss_factor is None and found.moves.sample.size > 2:
        notices.append("The logged losses are not the costs of the logged points. Check --cost or --data.")
    if is_known and recording.alpha and abs(alpha / recording.alpha - 1) > 0.03:
        notices.append(f"The steps were made with α = {alpha:g}, and not with the stated {recording.alpha:g}.")
    departure = 0 if checked.departure is None and update is not PLAIN else checked.departure
    loss_factor = loss_factor and loss_factor / own_factor
    return Steps(own, points, match, update, alpha, is_known, departure, tuned(own, alpha), loss_factor)


def _as_stated(
    alpha: float | None, factors: Sequence[float], *candidates: Reproduction | None
) -> tuple[Reproduction, float] | None:
    """The first that fits with the α of the run's code, and the factor by which its slopes then exceed the cost's."""
    for factor in factors if alpha else ():
        for each in filter(None, candidates):
            assert alpha
            if each.allows(alpha * factor) or abs(each.alpha / (alpha * factor) - 1) < 0.01:
                return each, factor
    return None
