"""The chain rule carries slopes back through a network, and the same rule then trains every weight."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.inputs.options import option, whole
from gdmath import Trajectory
from gdmath.data import island
from gdmath.studies.networks import network


@dataclass(frozen=True)
class Params(params.TableParameters):
    classes: tuple[str, ...] = params.classes()
    hidden: int = option(whole(1, 8), "N", "The number of hidden units, up to 8.", 3)
    seed: int = option(whole(0, 10**9), "N", "Chooses the random weights at the start.", 227)
    alpha: float | None = params.alpha("The learning rate. By default, one under which the cost only falls.")
    steps: int | None = params.steps(None, "The number of updates. By default until it fits, or 2,000.")

    own_symbols = "fhxy"
    is_labelled = True

    def runs(self) -> tuple[Trajectory, ...]:
        return (network(self.dataset(island), self.hidden, self.seed, self.alpha, self.steps),)
