"""Round learning rates and starts around those of a lesson, for someone to slide through."""

import math
from collections.abc import Sequence

import numpy as np

from gdmath.descent.trajectory import Trajectory
from gdmath.judging.curvature import stability_limit
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.valleys import minima_of_curve
from gdmath.objective import Array
from gdmath.studies.choices import landing_alpha, rounded

Span = tuple[float, float]


def multiples_within(span: Span, most: int, through: float = 0, units: Sequence[float] = (1, 2, 2.5, 5)) -> list[float]:
    """Evenly spaced at a round distance, with `through` among them if it is in the span."""
    low, high = span
    least = (high - low) / most
    power = math.floor(math.log10(least))
    gap = next(unit * 10.0**power for unit in (*units, 10) if unit * 10.0**power >= 0.999 * least)
    counts = range(math.ceil((low - through) / gap - 1e-9), math.floor((high - through) / gap + 1e-9) + 1)
    return [round(through + count * gap, 2 - power) + 0.0 if count else through for count in counts]


def alphas_around(runs: Sequence[Trajectory], most: int, reach: float = 1.25) -> list[float]:
    """From nearly nothing to `reach` times the first run's tipping point, with the runs' own."""
    cost, start = runs[0].objective, runs[0].points[0]
    bottom = minimum_below(cost, start)
    limit = math.inf if bottom is None else stability_limit(cost, bottom)
    if not 0 < limit < math.inf:
        limit = 2 * landing_alpha(cost, start)
    own = [run.alpha for run in runs]
    top = reach * max([limit, *(alpha for alpha in own if alpha < 2 * limit)])
    return sorted({*multiples_within((0, top), most)[1:], *own})


def factors_around_one(most: int) -> list[float]:
    """From a tenth to about four."""
    ratio = 40 ** (1 / (most - 1))
    powers = np.arange(most) - round(math.log(10, ratio))
    return sorted({rounded(float(ratio**power), 2) for power in powers})


@np.errstate(all="ignore")
def stretch_of_curve(runs: Sequence[Trajectory]) -> Span:
    """It holds the starts, and the valleys near them with both their walls."""
    starts = [float(run.points[0, 0]) for run in runs]
    minima = sorted(minima_of_curve(runs[0].objective), key=lambda w: abs(w - starts[0]))[:2]
    marks = starts + minima
    if len(minima) == 1:
        marks += [2 * minima[0] - start for start in starts]
    width = float(np.ptp(marks)) or 2 * max(abs(starts[0]), 1)
    margin = width * (0.25 if np.ptp(marks) else 0.5)
    return min(marks) - margin, max(marks) + margin


@np.errstate(all="ignore")
def starts_within(run: Trajectory, spans: Sequence[Span], most: Sequence[int]) -> Array:
    """A lattice through the run's own start, less the points at which the cost has no slope."""
    axes = (
        multiples_within(*each, units=(1, 1.5, 2, 2.5, 3, 4, 5, 6, 8))
        for each in zip(spans, most, run.points[0].tolist(), strict=True)
    )
    points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(spans))
    values = np.column_stack([run.objective.cost(points), run.objective.gradient(points)])
    return np.asarray(points[np.isfinite(values).all(axis=1)])
