"""The chain rule carries slopes back through a network, and the same rule then trains every weight."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.inputs.options import option, whole
from gdmath import Detail, Outcome, Trajectory, verify
from gdmath.data import island
from gdmath.models.training import training_of
from gdmath.studies.networks import network

_MOST_ROWS_TRIED_AGAIN = 2000
_OTHER_STARTS = 3


@dataclass(frozen=True)
class Params(params.TableParameters):
    classes: tuple[str, ...] = params.classes()
    hidden: int = option(whole(1, 8), "N", "The number of hidden units, up to 8.", 3)
    seed: int = option(whole(0, 10**9), "N", "Chooses the random weights at the start.", 2)
    alpha: float | None = params.alpha("The learning rate. By default, one under which the cost only falls.")
    steps: int | None = params.steps(None, "The number of updates. By default until it fits, or 2,000.")

    own_symbols = "fhxy"
    is_labelled = True

    def runs(self) -> tuple[Trajectory, ...]:
        return (network(self.dataset(island), self.hidden, self.seed, self.alpha, self.steps),)


def ending(run: Trajectory) -> str:
    if run.exit:
        return "overflow"
    if run.verdict.detail in (Detail.FITS, Detail.STUCK):
        return run.verdict.detail
    if run.outcome is Outcome.CYCLES:
        return "bounces"
    return "unfinished" if run.objective.mistakes(run.points[-1]) else "all_right"


def other_starts(run: Trajectory, given: Params) -> list[Trajectory]:
    """From the next seeds, up to the first that contrasts with it. None, if that would take long or prove nothing."""
    data = training_of(run.objective).data
    found: list[Trajectory] = []
    if ending(run) in ("fits", "stuck") and data.rows <= _MOST_ROWS_TRIED_AGAIN:
        for seed in range(given.seed + 1, given.seed + 1 + _OTHER_STARTS):
            found.append(network(data, given.hidden, seed, run.alpha))
            verify(found[-1])
            if contrasts(run, found[-1]):
                break
    return found


def contrasts(run: Trajectory, other: Trajectory) -> bool:
    if ending(run) == "fits":
        return ending(other) == "stuck"
    wrong, other_wrong = (each.objective.mistakes(each.points[-1]) for each in (run, other))
    return bool(other.costs[-1] < 0.7 * run.costs[-1] and other_wrong < wrong)
