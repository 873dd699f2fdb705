"""Costs with names, each with a start, and any cost turned about a point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdmath.objective import Array, Objective


@dataclass(frozen=True)
class NamedSurface:
    formula: str
    start: tuple[float, float]
    steps: int = 150


SURFACES = {
    "ravine": NamedSurface("0.1w^2 + 2b^2", (-5, -2)),
    "saddle": NamedSurface("w^2 - b^2 + 0.1b^4", (-2.5, 0.01)),
    "plateau": NamedSurface("1 - exp(-w^2 - b^2/2)", (-2, 1.8)),
    "rosenbrock": NamedSurface("(1-w)^2 + 100(b-w^2)^2", (-1.2, 1), steps=1000),
    "himmelblau": NamedSurface("(w^2+b-11)^2 + (w+b^2-7)^2", (0, 0), steps=200),
    "beale": NamedSurface("(1.5-w+wb)^2 + (2.25-w+wb^2)^2 + (2.625-w+wb^3)^2", (0.7, 1.4), steps=600),
}


class Turned(Objective):
    """A cost in two parameters, turned anticlockwise round `centre` by `angle` radians."""

    def __init__(self, upright: Objective, centre: Array, angle: float) -> None:
        self.names, self.is_quadratic = upright.names, upright.is_quadratic
        self._upright, self._centre = upright, centre
        self._turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])

    def carried(self, points: ArrayLike) -> Array:
        """Where these points of the upright cost now are."""
        return np.asarray(self._centre + (np.asarray(points) - self._centre) @ self._turn)

    def _before(self, points: Array) -> Array:
        return np.asarray(self._centre + (points - self._centre) @ self._turn.T)

    def cost(self, points: Array) -> Array:
        return self._upright.cost(self._before(points))

    def gradient(self, points: Array) -> Array:
        return np.asarray(self._upright.gradient(self._before(points)) @ self._turn)

    def hessian(self, point: Array) -> Array:
        return np.asarray(self._turn.T @ self._upright.hessian(self._before(point)) @ self._turn)
