"""Runs as plain data: what `trace` prints and the record keeps."""

from typing import Any

import numpy as np

from gdclips.studio.request import Request
from gdmath import Trajectory, steps_to_arrive
from gdmath.diagnosis.findings import Finding
from gdmath.studies.batches import batch_size
from gdmath.studies.multiclass import SoftmaxCost

_MOST_POINTS = 14_000
"""Steps × parameters, where not every step is asked for."""
_MOST_RECORDED = 20_000
"""Rows of a log, which its owner has already."""


def thinned(steps: int, most: int) -> list[int]:
    """Up to about `most` steps: the first ones, evenly spaced later ones, and the last."""
    if steps < most:
        return list(range(steps + 1))
    later = np.linspace(0, steps, most // 2 + 1).round().astype(int)
    return sorted({*range(most // 2), *later.tolist()})


def described(request: Request, most_steps: int | None = None) -> list[dict[str, Any]]:
    if finding := request.finding:
        return [_describe_recorded(finding, most_steps)]
    return [describe(run, most_steps) for run in request.runs]


def _describe_recorded(finding: Finding, most_steps: int | None) -> dict[str, Any]:
    steps, losses = finding.steps, finding.curve.losses
    remedy = steps.tuning.remedy if steps else None
    found: dict[str, Any] = {
        "recorded": True,
        "diagnosis": finding.diagnosis.value,
        "evidence": "curve" if finding.is_from_the_curve else "steps",
        "alpha": finding.alpha,
        "suggested_alpha": remedy.alpha if remedy and finding.alpha else None,
        "first_departure": finding.first_departure,
        "match": steps.match.value if steps else None,
        "shape": finding.shape.value,
        "not_finite_from": finding.recording.broke_at,
        "parameters": list(steps.cost.names) if steps else [],
        "rows": len(losses),
    }
    losses = losses[np.array(thinned(len(losses) - 1, min(most_steps or _MOST_RECORDED, _MOST_RECORDED)))]
    rows = {
        step: {"step": step, "cost": cost}
        for step, cost in zip(losses.steps.tolist(), losses.values.tolist(), strict=True)
    }
    if steps:
        points = steps.points[np.isin(steps.points.steps, losses.steps)]
        for step, point in zip(points.steps.tolist(), points.values.tolist(), strict=True):
            rows[step]["point"] = point
    return found | {"steps": list(rows.values())}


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
    kept = thinned(run.steps, most)
    points, costs, gradients = (each[kept].tolist() for each in (run.points, run.costs, run.gradients))
    found["steps"] = [
        {"step": step, "point": point, "cost": cost, "gradient": gradient}
        for step, point, cost, gradient in zip(kept, points, costs, gradients, strict=True)
    ]
    if isinstance(softmax := run.objective, SoftmaxCost):
        for each in found["steps"]:
            each["held_out_right"] = int(softmax.right(run.points[each["step"]], softmax.held_out).sum())
    return found
