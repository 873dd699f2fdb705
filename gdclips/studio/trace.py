"""Runs as plain data: what `trace` prints and the record keeps."""

from typing import Any

import numpy as np

from gdmath import Trajectory, steps_to_arrive
from gdmath.studies.batches import batch_size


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
    points, costs, gradients = run.points.tolist(), run.costs.tolist(), run.gradients.tolist()
    found["steps"] = [
        {"step": step, "point": points[step], "cost": costs[step], "gradient": gradients[step]}
        for step in thinned(run, most_steps or run.steps + 1)
    ]
    return found
