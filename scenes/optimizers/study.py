"""Every run of the film, and which parts of the argument hold for them. Rules go by their place in the request."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from gdclips.narration.numbers import count
from gdmath import Adam, Outcome, RMSProp, Trajectory, minimum_below
from gdmath.descent.optimizers import State
from gdmath.judging.outcomes import ARRIVED
from gdmath.judging.paths import zigzags
from gdmath.objective import Array
from gdmath.studies.races import finish, finish_of, race, winners
from gdmath.studies.scenarios import Runs
from gdmath.studies.surfaces import Turned

from .experiment import Params

FIRST, TURNED = range(2)
"""The ravines."""
TURN = -math.pi / 4
WORKED = 5
"""The steps for which AdaGrad's rulers are built on screen."""


def rulers_of(run: Trajectory, last: int) -> Array:
    """Row k holds the rulers for the step from point k. RMSProp's constant 1 − β is counted as part of its α."""
    rule, squares = run.optimizer, []
    state: State = ()
    for step, gradient in enumerate(run.gradients[: last + 1]):
        state = rule.direction(run.points[step], gradient, state)[1]
        if isinstance(rule, Adam):
            squares.append(state[1] / (1 - rule.beta2 ** (step + 1)))
        else:
            squares.append(state[0] / (1 - rule.beta) if isinstance(rule, RMSProp) else state[0])
    return np.sqrt(squares)


def pile_of(run: Trajectory, goal: Array) -> tuple[int, Array] | None:
    """An early step in which the past slopes largely cancel, and leave a move towards the goal.

    With it comes the chain of points that their shares of it make, tip to tail and oldest first.
    """
    settings = run.optimizer.settings
    if not (beta := settings.get("beta1") if run.optimizer.rescales else settings.get("beta")):
        return None
    for step in range(2, min(finish(run) or 0, 10)):
        here, move = run.points[step], run.points[step + 1] - run.points[step]
        faded = run.gradients[: step + 1] * np.c_[beta ** np.arange(step, -1, -1)]
        shares = faded / faded.sum(axis=0) * move
        is_on_course = move @ (goal - here) > 0.95 * math.hypot(*move) * math.dist(goal, here)
        if is_on_course and np.hypot(*shares.T).sum() > 2 * math.hypot(*move):
            return step, np.cumsum([here, *shares], axis=0)
    return None


def _steps(run: Trajectory) -> float:
    step = finish(run)
    return math.inf if step is None else step


@dataclass(frozen=True, eq=False)
class Study:
    runs: Runs
    is_tuned: bool
    """Whether every setting came from the search."""
    turned: Runs = ()
    """The same race in the turned ravine, if the two show the rulers' strength and their catch."""

    @property
    def races(self) -> tuple[Runs, ...]:
        return (self.runs, self.turned) if self.turned else (self.runs,)

    @property
    def rules(self) -> list[str]:
        return [run.optimizer.name for run in self.runs]

    def entries(self, *rules: str) -> list[int]:
        return [n for rule in rules for n, name in enumerate(self.rules) if name == rule]

    def steps(self, n: int, ravine: int = FIRST) -> float:
        return _steps(self.races[ravine][n])

    @property
    def rival(self) -> int:
        """The rule without rulers that AdaGrad is tested against."""
        return self.entries("momentum", "plain")[0]

    @property
    def lead(self) -> int | None:
        """The run on which rulers are explained: its first ones are its first slopes."""
        found = (n for n in self.entries("adagrad", "adam") if np.allclose(np.abs(self.runs[n].directions[0]), 1, 1e-3))
        return next((n for n in found if self.runs[n].steps), None)

    @property
    def has_triangles(self) -> bool:
        """Whether the lead's rulers grow by Pythagoras, and stay in the picture."""
        if self.lead is None or self.rules[self.lead] != "adagrad" or self.runs[self.lead].steps < WORKED:
            return False
        rulers = rulers_of(self.runs[self.lead], WORKED)
        return bool(np.all(rulers[-1] < 3 * rulers[0]))

    @property
    def goal(self) -> Array | None:
        """The minimum, if the start is not at it, and no rule finishes at another."""
        start = self.runs[0].points[0]
        ends = [found.minimum for found in map(finish_of, self.runs) if found]
        goal = ends[0] if ends else minimum_below(self.runs[0].objective, start)
        if goal is None or not all(math.dist(goal, end) < 0.1 * ARRIVED * math.dist(goal, start) for end in ends):
            return None
        return goal if math.dist(goal, start) else None

    @property
    def steep(self) -> int:
        """The knob with the bigger first slope."""
        return int(np.abs(self.runs[0].gradients[0]).argmax())

    @property
    def is_lopsided(self) -> bool:
        """One knob has much the bigger slope, and the other has further to go."""
        if (goal := self.goal) is None:
            return False
        slopes, ways = np.abs(self.runs[0].gradients[0]), np.abs(goal - self.runs[0].points[0])
        return bool(slopes.max() >= 2 * slopes.min() > 0 and ways[1 - self.steep] > 1.2 * ways[self.steep])

    @property
    def last(self) -> int:
        """The step up to which a race is played: a little past the last finish."""
        return int(min(1.1 * max(map(_steps, self.runs)) + 3, self.runs[0].allowed))

    @property
    def winners(self) -> list[int]:
        return [self.runs.index(run) for run in winners(self.runs)]

    @property
    def victory(self) -> str:
        if len(self.winners) != 1:
            return "tie" if self.winners else "nobody"
        if len(self.runs) == 1:
            return "alone"
        return "for_now" if self.runs[self.winners[0]].outcome is Outcome.CYCLES else "winner"

    def idea(self, n: int) -> str:
        """How a rule is introduced."""
        rule = self.rules[n]
        if rule in self.rules[:n]:
            return "again"
        return f"{rule}_after" if self.turned and (rule != "adam" or "momentum" in self.rules) else rule

    def forgets_at_rest(self, n: int) -> bool:
        """It finishes, no sooner than AdaGrad, and both its rulers have plainly shrunk by the end of the run."""
        rulers = rulers_of(self.runs[n], self.runs[n].steps)
        is_no_quicker = self.steps(self.entries("adagrad")[0]) <= self.steps(n) < math.inf
        return is_no_quicker and bool(np.all(rulers[-1] < 0.8 * rulers.max(axis=0)))

    @property
    def finalists(self) -> list[int]:
        return [self.rival, *self.entries("adagrad", "adam")]

    @property
    def is_adam_a_compromise(self) -> bool:
        """It loses the first race to AdaGrad. It loses the turned one to momentum, but far ahead of AdaGrad."""
        if not (self.turned and {"momentum", "adam"} <= set(self.rules)):
            return False
        momentum, adagrad, adam = (self.steps(n, TURNED) for n in self.finalists)
        return self.steps(self.finalists[1]) < self.steps(self.finalists[2]) and momentum < adam < 0.6 * adagrad

    @property
    def numbers(self) -> dict[str, str]:
        found = {"steep": "wb"[self.steep], "gentle": "bw"[self.steep]}
        if self.turned:
            slow, quick = self.entries("plain", "adagrad")
            found |= {"slow": count(self.steps(slow)), "quick": count(self.steps(quick))}
        return found


def _has_a_puzzle(study: Study, goal: Array) -> bool:
    """Plain descent zigzags down a ravine that lies along one axis, and AdaGrad more than halves its steps."""
    cost, rules = study.runs[0].objective, study.rules
    if "plain" not in rules or "nesterov" in rules or len(set(rules)) < len(rules) or not study.is_tuned:
        return False
    if not (study.has_triangles and study.is_lopsided and cost.is_quadratic) or cost.hessian(goal)[0, 1]:
        return False
    plain, lead = study.entries("plain", "adagrad")
    slow = study.steps(plain)
    is_quicker = 2 * study.steps(lead) < slow < math.inf and study.steps(study.rival) <= slow
    return is_quicker and zigzags(study.runs[plain].points[: int(slow)])


def _has_a_catch(study: Study) -> bool:
    """Turning the ravine slows AdaGrad, and makes no difference to the rival."""
    (lead,), rival = study.entries("adagrad"), study.rival
    first, turned = study.races
    slopes = np.abs(turned[lead].gradients[0])
    return (
        turned[rival].optimizer == first[rival].optimizer
        and slopes.max() < 1.6 * slopes.min()
        and study.steps(lead, TURNED) > 3 * study.steps(lead)
    )


@lru_cache(maxsize=4)
def study_of(params: Params, runs: Runs) -> Study:
    cost, start, entrants = runs[0].objective, runs[0].points[0], params.entrants
    has_an_aim = runs[0].directions.any() and minimum_below(cost, start) is not None
    study = Study(runs, bool(has_an_aim) and not params.alpha and not any(each.settings for each in entrants))
    if (goal := study.goal) is None or not _has_a_puzzle(study, goal):
        return study
    turned = Turned(cost, goal, TURN)
    tested = replace(study, turned=race(turned, entrants, (), turned.carried(start), runs[0].allowed))
    return tested if _has_a_catch(tested) else study
