"""What each example asks of a step, what batches make of that, and which parts of the argument hold."""

from functools import cached_property

import numpy as np

from gdclips.narration.numbers import brief, count, exact
from gdmath import Trajectory, descend
from gdmath.descent.optimizers import MiniBatch, batches_in_a_pass
from gdmath.objective import Array
from gdmath.studies.batches import batch_size, examples_seen
from gdmath.studies.choices import rounded

from .race import Race, error_share, fits_exactly, length, typical

MOST_LINKS = 40
"""A chain of more examples joins them in groups."""
_GUESSES = 300


class Study:
    def __init__(self, race: Race) -> None:
        self.race, self.cost, self.alpha = race, race.cost, race.full.alpha
        self.start, self.landing, self.bottom = race.full.points[0], race.full.landing(0), self.cost.only_minimum()
        self.rows, self.size = np.arange(self.cost.data.rows), batch_size(race.walkers[1])
        self.is_exact, self.is_grouped = fits_exactly(self.cost), len(self.rows) > MOST_LINKS
        self.kind = "houses" if self.cost.data.builtin else "otherwise"
        self.is_quadrupled = 5 * self.size <= len(self.rows)
        self.more = 4 * self.size if self.is_quadrupled else len(self.rows)
        self.stops = sorted({1, self.size, self.more, len(self.rows)})
        """The batch sizes on the dial."""

    def arrows(self, point: Array, rows: np.ndarray) -> Array:
        """The step that each of these examples would take from there."""
        return -self.alpha * self.cost.gradients_by_example(point, rows)

    def in_order(self, point: Array, rows: np.ndarray) -> np.ndarray:
        """By direction, so that their chain never crosses itself. An arrow changes place only as it vanishes."""
        pulls_up = self.arrows(point, rows)[:, 1] > 0
        return rows[np.lexsort((self.cost.x[rows, 0], pulls_up != (self.landing[1] > self.start[1])))]

    def chain(self, point: Array, rows: np.ndarray) -> Array:
        """The corners of these examples' arrows, each shrunk to its share of their average, and joined tip to tail."""
        links = self.arrows(point, self.in_order(point, rows)) / len(rows)
        return np.asarray(point + np.vstack([(0, 0), links.cumsum(axis=0)]))

    def batch(self, number: int) -> np.ndarray:
        """One of the rival's first, leaving out the short batch that may end a pass."""
        passes, batch = divmod(number, len(self.rows) // self.size)
        step = passes * batches_in_a_pass(len(self.rows), self.size) + batch
        return np.asarray(self.race.walkers[1].optimizer.rows(step))

    @cached_property
    def asked(self) -> int:
        """The example that is asked first: one that tugs hard, but does not pull the line past itself."""
        reach = self.alpha * self.cost.data.cost_factor * (1 + self.cost.x[:, 0] ** 2)
        return int((length(self.arrows(self.start, self.rows)) * np.where(reach < 0.55, 1, 1e-3)).argmax())

    @property
    def phrases(self) -> dict[str, str]:
        """The labels that fill placeholders, each with its case."""
        w, b = self.arrows(self.start, np.array([self.asked]))[0]
        return {
            **dict.fromkeys(("example", "examples", "input"), self.kind),
            **dict.fromkeys(("passes", "tugs", "should"), "up" if b > 0 else "down"),
            "tilts": "up" if w > 0 else "down",
            "side": "right" if self.cost.x[self.asked, 0] > 0 else "left",
            "others": "several" if len(self.race.walkers) > 2 else "",
            "leftover": "uneven" if len(self.rows) % self.size else "",
        }

    @cached_property
    def draws(self) -> np.ndarray:
        """Many random batches, one to a row. A smaller batch is the beginning of its row."""
        chance = np.random.default_rng(self.race.seed)
        return np.array([chance.choice(self.rows, self.stops[-2], replace=False) for _ in range(_GUESSES)])

    @cached_property
    def clouds(self) -> Array:
        """For each size on the dial, where those batches would land."""
        drawn = self.arrows(self.start, self.rows)[self.draws]
        guesses = [self.start + drawn[:, :size].mean(axis=1) for size in self.stops[:-1]]
        return np.array([*guesses, np.tile(self.landing, (_GUESSES, 1))])

    @property
    def agreement(self) -> str:
        """Whether all tug the line the same way, and argue only about its tilt."""
        w, b = self.arrows(self.start, self.rows).T
        return "agree" if (b.max() < 0 or b.min() > 0) and w.min() < 0 < w.max() else "otherwise"

    @property
    def aim(self) -> str:
        """Whether most guesses are within 45° of the full step."""
        guesses, step = self.clouds[self.stops.index(self.size)] - self.start, self.landing - self.start
        is_near = guesses @ step > np.sqrt(0.5) * length(guesses) * length(step)
        return "roughly" if is_near.mean() > 0.65 else "otherwise"

    @cached_property
    def stages(self) -> list[Trajectory]:
        """From the bottom, with α and then with smaller ones, each from where the last one ended."""
        usual = typical(self.arrows(self.bottom, self.rows)) * error_share(self.size, len(self.rows))

        def merit(seed: int) -> float:
            """The first batch should leave a typical gap, and its links should neither vanish nor double back."""
            corners = self.chain(self.bottom, MiniBatch(self.alpha, self.cost, self.size, seed).rows(0))
            clearest = length(np.vstack([np.diff(corners, axis=0), corners[2:] - corners[:-2]])).min()
            thinnest = np.linalg.svd(corners - corners.mean(axis=0), compute_uv=False)[-1]
            gap = length(corners[-1] - corners[0])
            doubled_back = length(corners - corners[0]).max() - gap
            return float(min(clearest, thinnest) - doubled_back - 0.5 * abs(gap - usual))

        seed = max(range(self.race.seed, self.race.seed + 40), key=merit)
        return self._slowing(self.bottom, seed)

    def _slowing(self, start: Array, seed: int, first_steps: int = 0) -> list[Trajectory]:
        runs = [self._walk(self.alpha, start, seed, first_steps)]
        for number, share in enumerate((1 / 3, 1 / 10), 1):
            runs.append(self._walk(rounded(share * self.alpha), runs[-1].points[-1], seed + number))
        return runs

    def _walk(self, alpha: float, start: Array, seed: int, steps: int = 0) -> Trajectory:
        """By default, for long enough to forget where it began."""
        gentlest = np.linalg.eigvalsh(self.cost.hessian(start))[0]
        steps = steps or int(np.clip(3 / (alpha * gentlest), 100, 1000))
        return descend(self.cost, MiniBatch(alpha, self.cost, self.size, seed), start, steps)

    @property
    def calming(self) -> str:
        first, *_, last = (typical(run.points[run.steps // 2 :] - self.bottom) for run in self.stages)
        return "huddles" if last < 0.7 * first else "otherwise"

    @cached_property
    def timid(self) -> Trajectory:
        """The smallest α, from the start."""
        return self._walk(self.stages[-1].alpha, self.start, self.race.seed, self.schedule[0].steps)

    @cached_property
    def schedule(self) -> list[Trajectory]:
        """From the start again, with each of the three α in turn."""
        return self._slowing(self.start, self.race.seed, 2 * self.race.down)

    @property
    def numbers(self) -> dict[str, str]:
        rows = len(self.rows)
        kept = error_share(self.more, rows) / error_share(self.size, rows)
        careful, lazy = (examples_seen(run)[self.race.shown] for run in self.race.walkers[:2])
        return {
            "work": f"{brief(100 * lazy / careful, 2)}%",
            "alpha": exact(self.alpha),
            "size": count(self.size),
            "more": count(self.more),
            "kept": f"{5 * round(20 * kept)}%",
            "shown": count(self.race.shown),
            "links": count(MOST_LINKS),
        }
