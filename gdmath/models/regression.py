"""The squared-error cost of a linear model, for which everything has a closed form."""

import numpy as np

from gdmath.data import Dataset
from gdmath.models.architectures import Linear
from gdmath.models.losses import HalfSquare
from gdmath.models.training import TrainingCost
from gdmath.objective import Array, Objective, ProblemError


class SquaredError(TrainingCost):
    """J(w, b) = Σ(w·x + b − y)² / 2m or another of the data's conventions, on raw or standardised columns.

    J depends on the rows only through their means and covariances, so a step costs the same
    for two rows as for a million.
    """

    is_quadratic = True

    def __init__(
        self, data: Dataset, *, standardise: bool = False, model: Linear | None = None, penalty: float = 0
    ) -> None:
        super().__init__(data, model or Linear(), HalfSquare(), standardise=standardise, penalty=penalty)
        self.least_nudge = Objective.least_nudge
        self._x_mean = np.zeros(self.x.shape[1]) if standardise else self.x.mean(axis=0)
        self._y_mean = data.y.mean()
        x, y = self.x - self._x_mean, data.y - self._y_mean
        self._covariance = x.T @ x / data.rows + np.diag(self._decay[:-1])
        self._covariance_with_y = x.T @ y / data.rows
        spread = x.std(axis=0)
        if np.linalg.cond(self._covariance / np.outer(spread, spread)) > 1e12:
            raise ProblemError("One x column follows from the others, so no fit is the best. Leave one out.")
        self._best_w = np.linalg.solve(self._covariance, self._covariance_with_y)
        self._least_cost = (np.mean((x @ self._best_w - y) ** 2) + self._decay[:-1] @ self._best_w**2) / 2
        to_the_mean = np.eye(len(self.names))
        to_the_mean[:-1, -1] = self._x_mean
        self._about_the_mean = np.column_stack([np.pad(self._covariance, ((0, 1), (0, 0))), to_the_mean[:, -1]])
        self._at_the_best = np.append(self._covariance_with_y, self._y_mean)
        self._from_the_mean = self._factor * to_the_mean.T

    @property
    def elongation(self) -> float:
        """How many times longer than wide the bowl's contours are."""
        # From the square root of the Hessian, whose own smallest curvature would be lost in rounding.
        root = np.pad(np.linalg.cholesky(self._covariance).T, (0, 1))
        root[-1] = np.append(self._x_mean, 1)
        return float(np.linalg.cond(root))

    def is_best(self, point: Array) -> bool:
        """Does this line predict as the best one does, to a hundredth of the spread of y?"""
        tolerance = 0.01 * self.data.y.std() or 1e-4 * abs(self._y_mean) or 1e-6
        return bool(self.cost(point) / self._factor - self._least_cost <= tolerance**2 / 2)

    @property
    def work(self) -> int:
        return len(self.names)

    def _mean_error(self, points: Array) -> Array:
        return np.asarray(points[..., :-1] @ self._x_mean + points[..., -1] - self._y_mean)

    def cost(self, points: Array) -> Array:
        # Three terms that cannot be negative, so nothing cancels near the minimum.
        tilt = points[..., :-1] - self._best_w
        from_tilt = np.sum(tilt @ self._covariance * tilt, axis=-1)
        return np.asarray(self._factor * (self._least_cost + (self._mean_error(points) ** 2 + from_tilt) / 2))

    def gradient(self, points: Array) -> Array:
        """By way of the slopes about the mean of x, so that an x far from zero loses no digits."""
        return np.asarray((points @ self._about_the_mean - self._at_the_best) @ self._from_the_mean)

    def gradients_by_example(self, point: Array, rows: np.ndarray) -> Array:
        """Each as if all were like it. Over all the rows, their mean is the gradient."""
        errors = self.x[rows] @ point[:-1] + point[-1] - self.data.y[rows]
        return np.asarray(self._factor * errors[:, None] * np.c_[self.x[rows], np.ones(len(rows))])

    def hessian(self, point: Array) -> Array:
        means = np.append(self._x_mean, 1)
        return np.asarray(self._factor * (np.pad(self._covariance, (0, 1)) + np.outer(means, means)))

    def only_minimum(self) -> Array:
        return self._with_its_best_b(self._best_w)

    def minimum_with_more_penalty(self, more: float) -> Array:
        """It does not go through the rows again."""
        stiffer = self._covariance + more / self.data.rows * np.eye(len(self._covariance))
        return self._with_its_best_b(np.linalg.solve(stiffer, self._covariance_with_y))

    def _with_its_best_b(self, w: Array) -> Array:
        return np.append(w, self._y_mean - w @ self._x_mean)


def line_of(cost: Objective) -> SquaredError:
    """For what makes sense only of a line."""
    if not isinstance(cost, SquaredError):
        raise ProblemError("This shows a line fitted to data, so it needs a run from gdmath.fit.")
    return cost
