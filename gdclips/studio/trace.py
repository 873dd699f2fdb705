"""Runs as plain data: what `trace` prints and the record keeps."""

from typing import Any

import numpy as np

from gdmath import Trajectory, steps_to_arrive
from gdmath.studies.batches import batch_size
from gdmath.studies.multiclass import SoftmaxCost

_MOST_POINTS = 14_000
"""Steps × parameters, where not every step is asked for."""


def thinned(run: Trajectory, most: int) -> list[int]:
    """Up to about `most` steps: the first ones, evenly spaced later ones, and the last."""
    if run.steps < most:
        return list(range(run.steps + 1))
    later = np.linspace(0, run.steps, most // 2 + 1).round().astype(int)
    return sorted({*range(most // 2), *later.tolist()})


def describe(run: Trajectory, most_steps: int | None = None) -> dict[str, Any]:
    verdict, needed = run.verdict, steps_to_arrive(run)
    found: dict[str, Any] = {
        "alpha": run.alpha,
        "optimizer": run.optimizer.name,
        "settings": run.optimizer.settings,
        "outcome": verdict.outcome.value,
        "detail": verdict.detail or None,
        "parameters": list(run.objective.names),
        "minimum": None if verdict.minimum is None else verdict.minimum.tolist(),
        "steps_to_arrive": None if needed is None else int(needed),
    }
    if run.objective.data:
        found |= run.objective.summary(run.points[-1]) | {"batch_size": batch_size(run)}
    most = min(most_steps, max(21, _MOST_POINTS // run.points.shape[1])) if most_steps else run.steps + 1
    kept = thinned(run, most)
    points, costs, gradients = (each[kept].tolist() for each in (run.points, run.costs, run.gradients))
    found["steps"] = [
        {"step": step, "point": point, "cost": cost, "gradient": gradient}
        for step, point, cost, gradient in zip(kept, points, costs, gradients, strict=True)
    ]
    if isinstance(softmax := run.objective, SoftmaxCost):
        for each in found["steps"]:
            each["held_out_right"] = int(softmax.right(run.points[each["step"]], softmax.held_out).sum())
    return found
