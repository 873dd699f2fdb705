"""The first step in each of three orders, and which parts of the argument hold for it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdmath import Objective, Plain, Sequential, Trajectory, descend
from gdmath.descent.optimizers import State
from gdmath.objective import Array
from gdmath.verify import verified

VISIBLE = 0.05
"""Two landings can be told apart from this share of the step's length."""
_LONGEST_OVAL = 8
"""In widths. A longer one looks like stripes, and cannot be seen to turn."""


class BFirst(Sequential):
    """Taking turns in the other order."""

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        moved = point - (0, self.alpha * gradient[1])
        return np.array([self.objective.gradient(moved)[0], gradient[1]]), state


def bottom_of(cost: Objective) -> Array | None:
    """If it is a quadratic bowl. A formula does not know its own."""
    if not cost.is_quadratic or cost.data:
        return cost.only_minimum()
    origin = np.zeros(2)
    gentle, steep = np.linalg.eigvalsh(cost.hessian(origin))
    if not gentle > 1e-9 * steep > 0:
        return None
    return np.asarray(-np.linalg.solve(cost.hessian(origin), cost.gradient(origin)))


class TurnedBowl(Objective):
    """A quadratic bowl, turned about its bottom by an angle in radians."""

    names, is_quadratic = ("w", "b"), True

    def __init__(self, bowl: Objective, angle: float) -> None:
        self._bottom = np.asarray(bottom_of(bowl))
        self._least = bowl.cost(self._bottom)
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        self._hessian = turn @ bowl.hessian(self._bottom) @ turn.T

    def cost(self, points: Array) -> Array:
        return np.asarray(self._least + np.sum((points - self._bottom) * self.gradient(points), axis=-1) / 2)

    def gradient(self, points: Array) -> Array:
        return np.asarray((points - self._bottom) @ self._hessian)

    def hessian(self, point: Array) -> Array:
        return np.asarray(self._hessian)

    def only_minimum(self) -> Array:
        return self._bottom


class Orders(NamedTuple):
    together: Trajectory
    w_first: Trajectory
    b_first: Trajectory

    @property
    def landings(self) -> Array:
        return np.array([run.landing(0) for run in self])


@lru_cache(maxsize=8)
def first_steps(run: Trajectory, angle: float) -> Orders:
    """From this run's start, with its bowl turned by `angle`."""
    cost = TurnedBowl(run.objective, angle) if angle else run.objective
    rules = Plain(run.alpha), Sequential(run.alpha, cost), BFirst(run.alpha, cost)
    return Orders(*(verified(descend(cost, rule, run.points[0], 1)) for rule in rules))


@dataclass(frozen=True)
class Study:
    """Its findings are the cases of the sentences."""

    together: Trajectory
    in_turn: Trajectory

    @property
    def cost(self) -> Objective:
        return self.together.objective

    @property
    def start(self) -> Array:
        return np.asarray(self.together.points[0])

    @cached_property
    def orders(self) -> Orders:
        return first_steps(self.together, 0)

    @property
    def step(self) -> Array:
        return np.asarray(self.together.landing(0) - self.start)

    @property
    def corner(self) -> Array:
        """Where w has moved and b has not."""
        return np.array([self.together.landing(0)[0], self.start[1]])

    @property
    def is_a_bowl(self) -> bool:
        return bottom_of(self.cost) is not None

    @property
    def framed(self) -> Trajectory:
        """What the ground is framed by. The stage shows a whole bowl only if its cost knows where its bottom is."""
        if self.cost.data or not self.is_a_bowl:
            return self.together
        return descend(TurnedBowl(self.cost, 0), self.together.optimizer, self.start, self.together.allowed)

    @property
    def ground(self) -> str:
        if self.cost.data:
            return "named" if findings.of_data(self.together) else "data"
        return "bowl" if self.is_a_bowl else "surface"

    @cached_property
    def obstacle(self) -> str:
        """Why there are no first steps to compare, if there are none."""
        if not self.together.gradients[0].any():
            return "flat"
        if any(run.exit and run.exit.reason == "domain" for run in self.orders):
            return "undefined"
        if any(run.exit or np.abs([*run.points[1], run.costs[1]]).max() > 1e60 for run in self.orders):
            return "huge"
        return "tiny" if np.abs(self.step).max() <= 1e-7 * np.abs(self.start).max() else ""

    @property
    def slopes_along_b(self) -> tuple[float, float]:
        """At the start, and at the corner."""
        return float(self.together.directions[0, 1]), float(self.in_turn.directions[0, 1])

    def _apart(self, run: Trajectory) -> float:
        """From the simultaneous landing, in lengths of that step."""
        return float(np.hypot(*(run.landing(0) - self.together.landing(0))) / np.hypot(*self.step))

    @property
    def difference(self) -> str:
        if self._apart(self.in_turn) >= VISIBLE:
            return "apart"
        before, after = self.slopes_along_b
        return "same" if abs(after - before) <= 1e-14 * np.abs(self.together.gradients[0]).max() else "close"

    @property
    def swap(self) -> str:
        return "third" if self._apart(self.orders.b_first) >= VISIBLE else "close"

    def best_b(self, point: Array) -> float:
        """On a bowl, for this point's w."""
        return float(point[1] - self.cost.gradient(point)[1] / self.cost.hessian(point)[1, 1])

    @property
    def reason(self) -> str:
        """What becomes of the slice along b, as w makes its move."""
        if abs(self.step[0]) < VISIBLE * abs(self.step[1]):
            return ""
        if self.difference == "same":
            return "scaled" if self.cost.standardised else "level" if self.is_a_bowl else ""
        before, after = self.slopes_along_b
        if abs(after - before) < VISIBLE * abs(before):
            return ""
        return "nearer" if self.is_a_bowl and before and 0 < after / before < 1 else "changes"

    @property
    def right_angle(self) -> str:
        """A ring can have a corner, and a step that climbs is a poor picture of the way down."""
        if self.cost.is_piecewise or self.together.costs[1] >= self.together.costs[0]:
            return ""
        ways = (self.orders.landings - self.start) @ (1, 1j)
        leans = np.abs(np.angle(ways[1:] / ways[0], deg=True)).min() > 2
        return "only" if leans and self.difference == "apart" else "square"

    @property
    def lands_lowest(self) -> bool:
        """The steepest way need not, since a step has a length."""
        together, *others = (float(run.costs[1]) for run in self.orders)
        return self.right_angle == "only" and all(together < cost and brief(together) != brief(cost) for cost in others)

    @property
    def endings(self) -> str:
        runs = self.together, self.in_turn
        first, second = (
            "works" if run.has_arrived else "fails" if findings.in_trouble(run) else "short" for run in runs
        )
        return f"{first}_{second}"

    @cached_property
    def untilting(self) -> float:
        """The angle that lays the ovals along w, or 0 if turning them would show nothing."""
        if self.obstacle or not self.is_a_bowl or (self.difference, self.swap) != ("apart", "third"):
            return 0
        (gentle, steep), axes = np.linalg.eigh(self.cost.hessian(self.start))
        if not 1.2**2 * gentle < steep < _LONGEST_OVAL**2 * gentle or self.together.alpha * steep > 2:
            return 0
        return -float(np.arctan(axes[1, 0] / axes[0, 0]))

    def written(self, slope: float) -> str:
        """Without what rounding left of a zero."""
        return brief(slope if abs(slope) > 1e-12 * np.abs(self.together.gradients[0]).max() else 0)

    @property
    def numbers(self) -> dict[str, str]:
        if self.obstacle:
            return {}
        slopes = self.together.gradients[0, 0], *self.slopes_along_b
        numbers = dict(zip(("slope_w", "slope_b", "moved_slope"), map(self.written, slopes), strict=True))
        return numbers | {"landed_cost": brief(self.together.costs[1])}
