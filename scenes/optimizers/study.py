"""Every run of the film, and which parts of the argument hold for them. Rules go by their place in the request."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gdclips.narration.numbers import brief, count
from gdmath import Adam, Outcome, Trajectory, minimum_below
from gdmath.descent.optimizers import State
from gdmath.judging.outcomes import ARRIVED
from gdmath.judging.paths import zigzags
from gdmath.objective import Array
from gdmath.studies.races import finish, finish_of, race, winners
from gdmath.studies.scenarios import Runs
from gdmath.studies.surfaces import Turned

from .experiment import Params

TURN = -math.pi / 4
WORKED = 5
"""The steps for which AdaGrad's rulers are built on screen."""
WITHOUT_RULERS = "plain", "momentum", "nesterov"


def rulers_of(run: Trajectory, last: int) -> Array:
    """Row k holds what each slope is divided by, in the step from point k."""
    rule, squares = run.optimizer, []
    state: State = ()
    for step, gradient in enumerate(run.gradients[: last + 1]):
        state = rule.direction(run.points[step], gradient, state)[1]
        squares.append(state[1] / (1 - rule.beta2 ** (step + 1)) if isinstance(rule, Adam) else state[0])
    return np.sqrt(squares)


def _steps(run: Trajectory) -> float:
    step = finish(run)
    return math.inf if step is None else step


@dataclass(frozen=True, eq=False)
class Study:
    runs: Runs
    is_tuned: bool
    """Whether every setting came from the search."""
    turned: Runs = ()
    """The same race on the turned ravine, if rulers win on the upright one and lose their edge there."""

    @property
    def rules(self) -> list[str]:
        return [run.optimizer.name for run in self.runs]

    def entries(self, *rules: str) -> list[int]:
        return [n for rule in rules for n, name in enumerate(self.rules) if name == rule]

    @property
    def slow(self) -> float:
        """The steps that plain descent needs."""
        return _steps(self.runs[self.entries("plain")[0]])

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
    def late(self) -> list[int]:
        """Those that are kept back as answers to AdaGrad's trouble on the turned ravine."""
        return self.entries("rmsprop", "adam") if self.turned and self.has_triangles else []

    @property
    def early(self) -> list[int]:
        return [n for n in range(len(self.runs)) if n not in self.late]

    @property
    def met(self) -> list[int]:
        """Those that the opening and the rulers' passage introduce."""
        plain = self.entries("plain")[:1] if self.turned else []
        return plain + self.entries("adagrad")[: self.has_triangles]

    @property
    def last(self) -> int:
        """The step up to which every race is played: a little past the last finish."""
        slowest = max(map(_steps, self.runs + self.turned))
        return int(min(1.1 * slowest + 3, self.runs[0].allowed))

    @property
    def winners(self) -> list[int]:
        return [self.runs.index(run) for run in winners([self.runs[n] for n in self.early])]

    @property
    def victory(self) -> str:
        if len(self.winners) != 1:
            return "tie" if self.winners else "nobody"
        if len(self.runs) == 1:
            return "alone"
        return "for_now" if self.runs[self.winners[0]].outcome is Outcome.CYCLES else "winner"

    def idea(self, n: int) -> str:
        """How a rule is introduced, given those that came before it."""
        order = [*dict.fromkeys(self.met + self.early + self.late)]
        rule, known = self.rules[n], {self.rules[each] for each in order[: order.index(n)]}
        needs = {"rmsprop": {"adagrad"}, "adam": {"momentum", "rmsprop"}}
        if rule in known:
            return "again"
        if rule == "momentum" and self.lead is not None:
            return "momentum_after"
        return f"{rule}_after" if rule in needs and needs[rule] <= known else rule

    def when_turned(self, n: int) -> str:
        """How a run on the turned ravine compares with AdaGrad's and momentum's."""
        steps, adagrad = _steps(self.turned[n]), [_steps(self.turned[each]) for each in self.entries("adagrad")]
        momentum = [_steps(self.turned[each]) for each in self.entries("momentum")]
        if steps == math.inf:
            return "unfinished"
        if self.rules[n] == "rmsprop" and 0.8 < steps / adagrad[0] < 1.2:
            return "alike"
        if self.rules[n] == "adam" and momentum and adagrad and max(momentum) < steps < min(adagrad) / 1.5:
            return "between"
        return "creeps" if self.rules[n] == "adagrad" and steps > self.slow else ""

    @property
    def moral(self) -> str:
        if not self.turned:
            return ""
        helps = any(_steps(self.runs[n]) < self.slow for n in self.entries("momentum"))
        return "both" if helps and "adam" in self.rules else "rulers"

    @property
    def numbers(self) -> dict[str, str]:
        found = {"steep": "wb"[self.steep], "gentle": "bw"[self.steep]}
        if self.is_lopsided:
            slopes = np.abs(self.runs[0].gradients[0])
            found["times"] = brief(slopes.max() / slopes.min(), 2)
        if self.turned and self.lead is not None:
            found |= {"slow": count(self.slow), "quick": count(_steps(self.runs[self.lead]))}
        return found


def _has_a_puzzle(study: Study) -> bool:
    """Plain descent zigzags down a ravine that lies along one axis, and rulers more than halve its steps."""
    cost, goal = study.runs[0].objective, study.goal
    if study.lead is None or goal is None or "plain" not in study.rules or not study.is_lopsided:
        return False
    if not cost.is_quadratic or cost.hessian(goal)[0, 1]:
        return False
    plain, slow = study.runs[study.entries("plain")[0]], study.slow
    return 2 * _steps(study.runs[study.lead]) < slow < math.inf and zigzags(plain.points[: int(slow)])


@lru_cache(maxsize=4)
def study_of(params: Params, runs: Runs) -> Study:
    first, entrants = runs[0], params.entrants
    has_an_aim = first.directions.any() and minimum_below(first.objective, first.points[0]) is not None
    study = Study(runs, bool(has_an_aim) and not params.alpha and not any(each.settings for each in entrants))
    lead, goal = study.lead, study.goal
    if lead is None or goal is None or not _has_a_puzzle(study):
        return study
    cost = Turned(first.objective, goal, TURN)
    turned = race(cost, entrants, params.alpha, cost.carried(first.points[0]), first.allowed)
    slopes = np.abs(turned[lead].gradients[0])
    loses_its_edge = slopes.max() < 1.6 * slopes.min() and _steps(turned[lead]) > 1.5 * _steps(runs[lead])
    others = [(runs[n], turned[n]) for n in study.entries(*WITHOUT_RULERS)]
    retrace = all(old.optimizer == new.optimizer and finish(old) == finish(new) is not None for old, new in others)
    return Study(runs, study.is_tuned, turned) if loses_its_edge and retrace else study
