"""Plain descent, momentum, AdaGrad, RMSProp and Adam race from one start."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.optimizers import checked_entrant, entrant
from gdclips.inputs.options import one_of, option
from gdmath import Formula, Trajectory
from gdmath.descent.optimizers import OPTIMIZERS
from gdmath.studies import scenarios
from gdmath.studies.races import FIELD, Entrant, race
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
    alpha: tuple[float, ...] = params.alpha("One for all, or one for each optimizer. By default each is tuned.", most=6)
    start: params.Point | None = params.start("W,B", "The start of every run.")
    steps: int | None = params.steps(None, "The number of updates. By default 150, or what the surface needs.")

    own_symbols = "gvsβε"
    construction = "race"

    @property
    def entrants(self) -> Sequence[Entrant]:
        return [*map(entrant, self.optimizer)] or FIELD

    def runs(self) -> scenarios.Runs:
        entrants = self.entrants
        if self.cost and self.surface:
            raise InputError("Give either --cost or --surface, since each defines the cost.")
        if self.cost:
            return race(Formula(self.cost, surface=True), entrants, self.alpha, self.start, self.steps or 150)
        named = SURFACES[self.surface or "ravine"]
        return race(Formula(named.formula), entrants, self.alpha, self.start or named.start, self.steps or named.steps)

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        if overruled := [f"{alpha:g}" for alpha in self.alpha if all(run.alpha != alpha for run in runs)]:
            logging.getLogger("gdclips").warning(
                "--alpha %s is not used: a rule's own alpha wins.", ", ".join(overruled)
            )
