"""Plain descent, momentum, AdaGrad, RMSProp and Adam race from one start."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.optimizers import checked_entrant, entrant
from gdclips.inputs.options import one_of, option
from gdmath import Formula, Trajectory
from gdmath.descent.optimizers import OPTIMIZERS
from gdmath.judging.paths import calms_down, swings, zigzags
from gdmath.studies import scenarios
from gdmath.studies.races import FIELD, race
from gdmath.studies.surfaces import SURFACES


@dataclass(frozen=True)
class Params(params.Parameters):
    optimizer: tuple[str, ...] = option(
        checked_entrant,
        "NAME[:SETTINGS]",
        f"{', '.join(OPTIMIZERS)}, as in adam:beta1=0.5,alpha=0.1. By default all but nesterov.",
        (),
        most=6,
    )
    surface: str | None = option(one_of(SURFACES), "NAME", f"{', '.join(SURFACES)}. By default the ravine.")
    cost: str | None = params.surface(None)
    alpha: tuple[float, ...] = params.alpha("One learning rate for all, or one for each optimizer.", most=6)
    start: params.Point | None = params.start("W,B", "The start of every run.")
    steps: int | None = params.steps(None, "The number of updates. By default 150, or what the surface needs.")

    own_symbols = "gvsβε"
    is_a_race = True

    def runs(self) -> scenarios.Runs:
        entrants = [*map(entrant, self.optimizer)] or FIELD
        if self.cost and self.surface:
            raise InputError("Give either --cost or --surface, since each defines the cost.")
        if self.cost:
            return race(Formula(self.cost, surface=True), entrants, self.alpha, self.start, self.steps or 150)
        named = SURFACES[self.surface or "ravine"]
        entrants = entrants if self.alpha else [*map(named.entered, entrants)]
        return race(Formula(named.formula), entrants, self.alpha, self.start or named.start, self.steps or named.steps)

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        if overruled := [f"{alpha:g}" for alpha in self.alpha if all(run.alpha != alpha for run in runs)]:
            logging.getLogger("gdclips").warning(
                "--alpha %s is not used: a rule's own alpha wins.", ", ".join(overruled)
            )


def what_differs(run: Trajectory, runs: Sequence[Trajectory]) -> list[str]:
    """The settings that tell it from others of its rule; α only if nothing else does."""
    twins = [each.optimizer for each in runs if each.optimizer.name == run.optimizer.name]
    differing = [key for key in run.optimizer.settings if len({twin.settings[key] for twin in twins}) > 1]
    if len({tuple(twin.settings.values()) for twin in twins}) < len(twins):
        differing.append("alpha")
    return differing


def first_impression(run: Trajectory, steps: int) -> str:
    """What a run's first steps are seen to do, if that is what its rule is known for."""
    points, minimum = run.points[: steps + 1], run.verdict.minimum
    if minimum is None or not np.linalg.norm(points[-1] - minimum) < np.linalg.norm(points[0] - minimum):
        return ""
    lengths = np.linalg.norm(np.diff(points, axis=0), axis=1)
    match run.optimizer.name:
        case "plain" if zigzags(points[steps // 3 :]):
            return "early_zigzags"
        case "momentum" | "nesterov" if calms_down(points):
            return "early_calms"
        case "adagrad" if lengths[-1] < 0.3 * lengths[0]:
            return "early_fades"
        case "adam" if not (zigzags(points) or swings(points)) and lengths[-1] > 0.3 * lengths[0]:
            return "early_glides"
    return ""
