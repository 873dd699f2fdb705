"""Every run and finding that the film shows, and how much of its argument holds for this request."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from gdclips.narration.numbers import brief, count, exact
from gdmath import Momentum, Outcome, Plain, Trajectory, descend, minimum_below
from gdmath.objective import Array
from gdmath.studies.choices import rounded
from gdmath.studies.races import finish

from .experiment import curvatures_of

RECORDED = 6
"""The pushes that get an arrow. An even number, so that those which flip come in pairs."""
FLIPS = -((-1.0) ** np.arange(RECORDED))
TOO_MUCH = 0.9
"""A β."""
_FOLLOWED = 150
"""The least steps of a run with other settings."""


@dataclass(frozen=True, eq=False)
class Ravine:
    """A quadratic bowl in which the first pushes of plain descent agree in one direction, and flip in the other."""

    bottom: Array
    ways: Array
    """Along it, the way that the run goes; and across it, toward the wall on which the run starts."""
    curvatures: tuple[float, float]

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, run: Trajectory) -> "Ravine | None":
        if run.steps < RECORDED or not (curvatures := curvatures_of(run.objective)):
            return None
        (gentle, steep), hessian = curvatures, run.objective.hessian(run.points[0])
        ways = np.linalg.eigh(hessian)[1].T
        ways = ways * (np.sign(ways @ run.gradients[0]) * (-1, 1))[:, None]
        along, across = -ways @ run.gradients[:RECORDED].T
        sizes = across * FLIPS
        agree = along.min() > sizes.max() / 60 and along.max() < sizes.max() / 2
        flip = sizes.min() > 0.03 * sizes.max() and abs(across.sum()) < 0.35 * sizes.sum()
        if not (agree and flip and steep > 4.9 * gentle and run.alpha * steep < 1.999):
            return None
        return cls(run.points[0] - np.linalg.solve(hessian, run.gradients[0]), ways, curvatures)

    def shadows(self, points: Array) -> Array:
        """How far they are from the bottom, in each direction."""
        return np.asarray((points - self.bottom) @ self.ways.T)

    @property
    def knobs(self) -> str:
        """The parameter of each direction, if they are the axes."""
        sizes = np.abs(self.ways)
        return "".join("wb"[index] for index in sizes.argmax(axis=1)) if sizes.min() < 1e-9 else ""


@dataclass(frozen=True)
class Study:
    plain: Trajectory
    momentum: Trajectory

    @property
    def beta(self) -> float:
        return self.momentum.optimizer.settings["beta"]

    def run_with(self, alpha: float, beta: float | None = None) -> Trajectory:
        """Without a β, it is plain descent. One that flies off is cut short."""
        return _run_with(self.plain if beta is None else self.momentum, alpha, beta)

    @property
    def shown(self) -> tuple[Trajectory, Trajectory]:
        return self.run_with(self.plain.alpha), self.run_with(self.plain.alpha, self.beta)

    @property
    def last_step(self) -> int:
        """Of the race."""
        return max(map(end_of, self.shown))

    @property
    def first_finish(self) -> int:
        """Or else halfway, if momentum does not settle."""
        return min(finish(run) or self.last_step for run in self.shown) if self.result else (self.last_step + 1) // 2

    @cached_property
    def ravine(self) -> Ravine | None:
        return Ravine.of(self.plain)

    @cached_property
    def tipping_point(self) -> float | None:
        """Of plain descent, in a quadratic bowl."""
        curvatures = curvatures_of(self.plain.objective)
        return 2 / curvatures[1] if curvatures else None

    @property
    def knobs(self) -> str:
        """Whose rule is written in the gentle valley, and in the steep one."""
        return self.ravine.knobs if self.ravine and self.ravine.knobs else "ww"

    @property
    def plain_settles(self) -> bool:
        return bool(finish(self.plain))

    @property
    def raised_tipping_point(self) -> float:
        """Of momentum."""
        return (1 + self.beta) * (self.tipping_point or 0)

    @property
    def pushes(self) -> Array:
        """Along and across, with the oldest first. Outside a ravine they are made up."""
        if not self.ravine:
            return np.array([np.full(RECORDED, 0.15), FLIPS * 0.9 ** np.arange(RECORDED)])
        return np.asarray(-self.ravine.ways @ self.plain.gradients[:RECORDED].T)

    @property
    def unfading(self) -> Trajectory:
        return self.run_with(self.plain.alpha, 1)

    @cached_property
    def swing(self) -> tuple[int, int, int] | None:
        """The steps at which the unfading run is just short of the bottom, is well past it, and is back again."""
        if not self.ravine:
            return None
        turn = np.arccos(1 - self.plain.alpha * self.ravine.curvatures[0] / 2)
        bottom, past, back = (int(share * np.pi / turn - 0.5) for share in (0.5, 0.68, 2.1))
        return (bottom, past, back) if 1 < bottom < past and back < min(self.unfading.steps, 60) else None

    @property
    def has_a_dial(self) -> bool:
        """Whether less β gives the zigzag back, and too much carries the run far past the bottom."""
        if not (self.ravine and self.calms and self.result == "sooner" and self.last_step <= _FOLLOWED):
            return False
        heavy = self.run_with(self.plain.alpha, TOO_MUCH)
        along = self.ravine.shadows(heavy.points)[:, 0]
        return bool(along.max() > -0.2 * along[0] and end_of(heavy) > 1.5 * end_of(self.momentum))

    @property
    def opening(self) -> str:
        """What plain descent is seen to do."""
        alpha = self.plain.alpha
        if self.tipping_point and alpha > 1.01 * self.tipping_point and self.plain.costs[-1] > self.plain.costs[0]:
            return "flies"
        if self.ravine:
            along, across = np.abs(np.diff(self.ravine.shadows(self.plain.points), axis=0)).sum(axis=0)
            if across > 1.2 * along:
                return "best" if 0.95 < alpha * sum(self.ravine.curvatures) / 2 < 1.001 else "zigzags"
        return ""

    @cached_property
    def result(self) -> str:
        """Of the race, for momentum. Nothing, unless it moves and then settles."""
        plain, momentum = finish(self.plain), finish(self.momentum)
        if not momentum:
            return ""
        if not plain:
            return "rescued" if self.opening == "flies" else "alone"
        if momentum < plain:
            return "sooner" if 1.5 * momentum < plain else "narrowly"
        return "later" if momentum > plain else "tie"

    @property
    def calms(self) -> bool:
        """Whether momentum is soon both nearer the middle of the ravine and farther along it."""
        if not (self.ravine and self.result in ("sooner", "alone") and (end := finish(self.momentum))):
            return False
        runs = self.plain, self.momentum
        plain, momentum = (np.abs(self.ravine.shadows(run.points[end // 2 : end])).max(axis=0) for run in runs)
        return bool(np.all(momentum < (0.9, 0.5) * plain))

    @cached_property
    def bold_alpha(self) -> float | None:
        """One that is too large for plain descent, but not for momentum."""
        if not (self.ravine and self.tipping_point and self.result in ("sooner", "alone")):
            return None
        alpha = rounded(1.2 * self.tipping_point, 2)
        is_safe = alpha / (1 + self.beta) < 0.95 * self.tipping_point
        return alpha if is_safe and finish(self.run_with(alpha, self.beta)) else None

    @property
    def keeping(self) -> str:
        """The two shares that have sentences of their own."""
        return {0: "nothing", 0.5: "half"}.get(self.beta, "")

    def written(self, share: float) -> str:
        """Halving leads to fractions that are easier to read than their decimals."""
        fraction = Fraction(share).limit_denominator(32)
        is_simple = self.beta == 0.5 and abs(fraction - share) < 1e-9 and abs(fraction.numerator) <= 2
        return str(fraction) if is_simple else brief(share)

    @property
    def numbers(self) -> dict[str, str]:
        """As they are spoken."""
        beta, knobs = self.beta, self.ravine.knobs if self.ravine else ""
        return dict(zip(("along", "across"), knobs, strict=False)) | {
            "beta": exact(beta),
            "beta_squared": brief(beta**2),
            "steady": brief(1 / (1 - beta)),
            "flipping": brief(1 / (1 + beta)),
            "plain_steps": count(finish(self.plain) or 0),
            "momentum_steps": count(finish(self.momentum) or 0),
            "too_much": exact(TOO_MUCH),
            "tipping": brief(self.tipping_point or 0),
            "raised": brief(self.raised_tipping_point),
        }


def end_of(run: Trajectory) -> int:
    return finish(run) or run.steps


@lru_cache(maxsize=256)
@np.errstate(all="ignore")
def _run_with(given: Trajectory, alpha: float, beta: float | None) -> Trajectory:
    rule, cost, start = Plain(alpha) if beta is None else Momentum(alpha, beta), given.objective, given.points[0]
    run = given if rule == given.optimizer else descend(cost, rule, start, max(min(given.allowed, 1000), _FOLLOWED))
    flies_off = run.outcome is Outcome.DIVERGES if run is given else beta is None and run.costs[-1] > run.costs[0]
    if not flies_off:
        return run
    bottom = minimum_below(cost, start)
    reach = max(np.abs(start).max(), 1) if bottom is None else np.hypot(*(start - bottom))
    # It is followed until it has gone farther than it had to go, and has climbed or fallen far from its first cost.
    is_far = (np.hypot(*(run.points - start).T) > 1.3 * reach) & (abs(run.costs - run.costs[0]) > abs(run.costs[0]))
    return run.restarted(start, int(is_far.argmax())) if is_far.any() else run
