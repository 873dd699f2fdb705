"""Every run and line that the film shows, and how much of its argument holds for these examples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.findings import ends_on_best_line
from gdmath import Function, Objective, Trajectory
from gdmath.models.regression import SquaredError, line_of
from gdmath.objective import Array
from gdmath.studies.sweeps import tamed, varied

DROP, CRAWL = 9, 21
"""The steps on which the two passages at a steady beat end."""
RIM = 1.14
"""The bowl's radius, in units of `Study.reach`."""


@dataclass(frozen=True)
class Study:
    """Lines are placed by `level`, their shift from the best line at the mean x, and `tilt`, about that place.

    Both are in units of `reach`, so that the cost's rings are circles in them, whatever the data.
    """

    run: Trajectory
    most_drawn: int

    @property
    def cost(self) -> SquaredError:
        return line_of(self.run.objective)

    @property
    def start(self) -> Array:
        return np.asarray(self.run.points[0])

    @cached_property
    def best(self) -> Array:
        return self.cost.only_minimum()

    @cached_property
    def spread(self) -> float:
        """Of y, or a stand-in if y never varies."""
        y = self.cost.y
        return float(y.std() or 0.1 * abs(y[0]) or 1)

    @cached_property
    def _to_offsets(self) -> Array:
        """From a change in (w, b) to the shift and the tilt that it makes, in units of y."""
        return np.array([[self.cost.x.mean(), self.cost.x.std()], [1, 0]])

    def offsets(self, points: Array) -> Array:
        return np.asarray((points - self.best) @ self._to_offsets)

    @cached_property
    def reach(self) -> float:
        """The start's distance from the best line, unless that is too small to show."""
        return max(float(np.hypot(*self.offsets(self.start))), 1.2 * self.spread)

    def line(self, level: ArrayLike, tilt: ArrayLike) -> Array:
        w = self.reach * np.asarray(tilt) / self.cost.x.std()
        b = self.reach * np.asarray(level) - w * self.cost.x.mean()
        return np.asarray(self.best + np.stack(np.broadcast_arrays(w, b), axis=-1))

    def ring(self, radius: float) -> Array:
        angles = np.linspace(0, 2 * np.pi, 361)
        return self.line(radius * np.cos(angles), radius * np.sin(angles))

    @property
    def whose(self) -> str:
        return "houses" if self.cost.data.builtin else ""

    @property
    def correlation(self) -> float:
        """Near ±1, w and b have nearly the same effect, and the bowl is a narrow canyon."""
        x = self.cost.x
        return float(x.mean() / np.sqrt(np.mean(x**2)))

    @property
    def is_long(self) -> bool:
        """Then the floor is drawn stretched."""
        return self.cost.elongation > 3

    @property
    def shows_the_map(self) -> bool:
        """The bowl is not too narrow to be drawn to scale."""
        return self.has_a_slope and self.cost.elongation < 12

    @property
    def plausible(self) -> Array:
        """Two lines, one on each side of the best."""
        return self.line(0, np.array([-0.22, 0.22]) * self.spread / self.reach)

    def turned(self, point: Array, knob: int, share: float) -> Array:
        """With one knob raised by enough to move the predictions by this share of `reach`."""
        return np.asarray(point + np.eye(2)[knob] * share * self.reach / np.hypot(*self._to_offsets[knob]))

    def eased(self, point: Array, knob: int, share: float = 0.4) -> Array:
        """With one knob turned downhill."""
        return self.turned(point, knob, -np.copysign(share, self.cost.gradient(point)[knob]))

    @cached_property
    def tries(self) -> Array:
        """The start, a new tilt, a new height, and then lines from all over the bowl."""
        tilted = self.eased(self.start, 0)
        numbers = np.random.RandomState(3).permutation(320) + 0.5
        radii, angles = RIM * (numbers / len(numbers)) ** 0.42, numbers * np.pi * (3 - np.sqrt(5))
        scattered = self.line(radii * np.cos(angles), radii * np.sin(angles))
        return np.vstack([self.start, tilted, self.eased(tilted, 1), scattered])

    @cached_property
    def order(self) -> np.ndarray:
        """The rows that are drawn, as they join the cost: first one with a small x, then one with a large x."""
        rows = self.cost.data.sample(self.most_drawn)
        inward = len(rows) // 12
        pair = rows[[inward, -1 - inward]]
        return np.append(pair, np.random.RandomState(0).permutation(np.setdiff1d(rows, pair)))

    @property
    def shows_troughs(self) -> bool:
        """In a canyon, or for two examples with nearly one x, they would lie on top of one another."""
        small, large = self.cost.x[self.order[:2], 0]
        return abs(self.correlation) < 0.995 and bool(large - small > self.cost.x.std())

    def weights(self, count: float) -> Array:
        """Of the examples in `order`, when so many have joined. A fraction lets the next one in gradually."""
        return np.asarray(np.clip(count - np.arange(len(self.order)), 0, 1) / count)

    def cost_of_first(self, count: float) -> Objective:
        """Of so many examples, at the whole cost's scale."""
        if count >= len(self.order):
            return self.cost
        x, y, weights = self.cost.x[self.order, 0], self.cost.y[self.order], self.weights(count)
        # A miss is linear in (w, b, 1), so three rows can stand for all the examples.
        terms = np.c_[x, np.ones(len(x)), self.best[0] * x + self.best[1] - y]
        rows = np.asarray(np.linalg.qr(terms * np.sqrt(self.cost.data.cost_factor * weights)[:, None], mode="r"))

        def misses(w: Array, b: Array) -> list[Array]:
            return [by_w * (w - self.best[0]) + by_b * (b - self.best[1]) + rest for by_w, by_b, rest in rows]

        return Function(
            lambda w, b: sum(miss**2 for miss in misses(w, b)) / 2,
            lambda w, b: list(np.tensordot(rows.T[:2], misses(w, b), 1)),
            ("w", "b"),
        )

    def in_trough(self, number: int, miss: ArrayLike, along: ArrayLike) -> Array:
        """The line that misses this example by `miss` reaches, a distance `along` its trough."""
        x, y = self.cost.x[self.order[number], 0], self.cost.y[self.order[number]]
        z = (x - self.cost.x.mean()) / self.cost.x.std()
        length = np.hypot(1, z)
        across = (np.asarray(miss) - (self.best[0] * x + self.best[1] - y) / self.reach) / length
        return self.line((across - z * np.asarray(along)) / length, (z * across + along) / length)

    @property
    def crossing(self) -> Array:
        """The line through the first two examples."""
        x, y = self.cost.x[self.order[:2], 0], self.cost.y[self.order[:2]]
        w = (y[1] - y[0]) / (x[1] - x[0])
        return np.array([w, y[0] - w * x[0]])

    @property
    def widest_miss(self) -> tuple[float, float]:
        """The example that the starting line is farthest from."""
        x, y = self.cost.data.x[self.order], self.cost.data.y[self.order]
        row = np.abs(self.cost.predict(self.start, x) - y).argmax()
        return float(x[row, 0]), float(y[row])

    @property
    def shifted_away(self) -> Array:
        """The starting line, a little farther from that example."""
        x, y = self.widest_miss
        return np.asarray(self.start + (0, 0.07 * (self.cost.predict(self.start, np.array([[x]]))[0] - y)))

    @property
    def has_a_slope(self) -> bool:
        """The start is far enough up the wall for that to be seen."""
        return bool(np.hypot(*self.offsets(self.start)) > 0.2 * self.reach)

    @cached_property
    def crawls(self) -> bool:
        """A quick drop brings the line among the examples, and then tiny steps leave its tilt wrong."""
        run = self.run
        is_a_valley = self.is_long and self.shows_the_map and not self.flies_off
        if (
            not is_a_valley
            or (run.verdict.arrival or run.steps) <= CRAWL
            or not np.all(np.diff(run.costs[: CRAWL + 1]) < 0)
        ):
            return False
        lengths = np.hypot(*run.gradients[[0, DROP]].T)
        (first, _), (level, _), (_, tilt) = np.abs(self.offsets(run.points[[0, DROP, CRAWL]])) / self.spread
        return bool(lengths[1] < 0.2 * lengths[0] and first > 1 and level < 0.5 and tilt > 0.3)

    @property
    def walked(self) -> int:
        """The steps that are played at a steady beat."""
        return CRAWL if self.crawls else min(DROP, self.run.steps)

    @property
    def arrival(self) -> int:
        """Where the fast-forward stops."""
        arrival = self.run.verdict.arrival
        return self.run.steps if arrival is None else max(arrival, self.walked)

    @property
    def ending(self) -> str:
        """Otherwise it is left to the findings."""
        return "long_way" if self.crawls and self.arrival < self.run.steps else ""

    @property
    def outcome(self) -> str:
        """Within 1% of a distant start's way to the bottom, the line may still be plainly wrong."""
        return "most_of_the_way" if self.run.has_arrived and not self.is_fitted else self.ending

    @cached_property
    def final(self) -> Trajectory:
        """The run whose line is used: the user's, or if that flies off, one with a safe α."""
        return tamed([self.run])[0]

    @property
    def flies_off(self) -> bool:
        return self.final is not self.run

    @property
    def is_fitted(self) -> bool:
        return ends_on_best_line(self.final)

    @cached_property
    def others(self) -> tuple[Trajectory, ...]:
        """From two terrible lines, if both end on the best one too."""
        level, tilt = self.offsets(self.start)
        angles = np.arctan2(tilt, level) + np.copysign(1, level * tilt) * np.array([-1.4, 0.6])
        starts = self.line(0.88 * np.cos(angles), 0.88 * np.sin(angles))
        runs = tuple(varied(self.final, start=tuple(start)) for start in starts.tolist())
        return runs if self.is_fitted and all(map(ends_on_best_line, runs)) else ()
