"""Costs with names, each with a start and settings under which every optimizer shows what it is for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gdmath.studies.races import Entrant


@dataclass(frozen=True)
class NamedSurface:
    formula: str
    start: tuple[float, float]
    alpha: float
    tuned: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By optimizer, where it needs other settings than the usual ones and `alpha`."""
    steps: int = 150
    sights: tuple[tuple[float, float], ...] = ()
    """Points that its first picture must hold, though no run goes there."""

    def entered(self, entrant: Entrant) -> Entrant:
        """With these settings for any that it leaves out."""
        return Entrant(entrant.name, {"alpha": self.alpha, **self.tuned.get(entrant.name, {}), **entrant.settings})


def _alphas(**alphas: float) -> dict[str, Mapping[str, float]]:
    return {name: {"alpha": alpha} for name, alpha in alphas.items()}


SURFACES = {
    "ravine": NamedSurface(
        "0.02w^2 + 2b^2",
        (-8, 2),
        0.48,
        _alphas(adagrad=0.6, rmsprop=0.2, adam=0.3) | {"momentum": {"beta": 0.5}, "nesterov": {"alpha": 0.3}},
    ),
    "saddle": NamedSurface("w^2 - b^2 + 0.1b^4", (-2.5, 0.01), 0.03),
    "plateau": NamedSurface("1 - exp(-w^2 - b^2/2)", (-2, 1.8), 0.05),
    "rosenbrock": NamedSurface(
        "(1-w)^2 + 100(b-w^2)^2", (-1.2, 1), 0.001, _alphas(adagrad=0.2, rmsprop=0.01, adam=0.2), steps=1000
    ),
    "himmelblau": NamedSurface(
        "(w^2+b-11)^2 + (w+b^2-7)^2",
        (0, 0),
        0.005,
        _alphas(adagrad=0.3, rmsprop=0.03, adam=0.2),
        steps=200,
        sights=((-4.5, -4), (4.5, 4)),
    ),
    "beale": NamedSurface(
        "(1.5-w+wb)^2 + (2.25-w+wb^2)^2 + (2.625-w+wb^3)^2",
        (0.7, 1.4),
        0.005,
        _alphas(plain=0.02, adagrad=0.5, rmsprop=0.01, adam=0.2),
        steps=600,
    ),
}
