"""A run as a notebook shows it: its path, its cost by step, and its verdict."""

from html import escape

import numpy as np

from gdmath.descent.record import Record
from gdmath.judging.outcomes import Verdict
from gdmath.objective import Array

_WIDTH, _HEIGHT, _MARGIN = 260, 150, 22
_MOST_DRAWN = 600
_PATH, _COST = "#d9820b", "#3b8fd0"


@np.errstate(all="ignore")
def sketch(run: Record, verdict: Verdict) -> str:
    first = np.arange(min(run.steps, _MOST_DRAWN // 2))
    steps = np.union1d(first, np.linspace(0, run.steps, _MOST_DRAWN // 2).round().astype(int))
    points, costs, names = run.points[steps], run.costs[steps], run.objective.names
    plots = [_plot("step", "J", {_COST: np.c_[steps, costs]})]
    if len(names) == 1:
        reach = np.append(points, [] if verdict.minimum is None else 2 * verdict.minimum - points[0])
        margin = 0.1 * np.ptp(reach) or 1
        w = np.linspace(reach.min() - margin, reach.max() + margin, 200)
        lines = {_COST: np.c_[w, run.objective.cost(w[:, None])], _PATH: np.c_[points, costs]}
        plots.insert(0, _plot(names[0], "J", lines))
    elif len(names) == 2:
        plots.insert(0, _plot(*names, {_PATH: points}))
    outcome = verdict.outcome + (f" ({verdict.detail})" if verdict.detail else "")
    arrival = f"; arrives at step {verdict.arrival:,}" if verdict.arrival else ""
    summary = f"{run.optimizer.name}, α = {run.alpha:g}, {run.steps:,} steps{arrival}"
    return f"<div><p><b>{outcome}</b> · {escape(summary)}</p>{''.join(plots)}</div>"


def _plot(across: str, up: str, lines: dict[str, Array]) -> str:
    """The last line gets a dot at each point."""
    # Halved, so that the span from the lowest to the highest cannot overflow.
    lines = {colour: line[np.isfinite(line).all(axis=1)] / 2 for colour, line in lines.items()}
    everything = np.vstack(list(lines.values()))
    low, high = everything.min(axis=0), everything.max(axis=0)
    parts = []
    for colour, line in lines.items():
        shares = np.nan_to_num((line - low) / (high - low), nan=0.5)
        places = shares * (_WIDTH - 2 * _MARGIN, 2 * _MARGIN - _HEIGHT) + (_MARGIN, _HEIGHT - _MARGIN)
        pairs = [f"{x:.1f},{y:.1f}" for x, y in places]
        parts.append(f'<polyline points="{" ".join(pairs)}" fill="none" stroke="{colour}" stroke-width="1.5"/>')
    dots = "".join(f"M{pair}h0" for pair in pairs)
    parts.append(f'<path d="{dots}" stroke="{colour}" stroke-width="5" stroke-linecap="round"/>')
    for index, (name, y) in enumerate([(across, _HEIGHT - 4), (up, 12)]):
        span = f"{escape(name)} from {2 * low[index]:.4g} to {2 * high[index]:.4g}"
        parts.append(f'<text x="{_MARGIN}" y="{y}" font-size="12" fill="currentColor">{span}</text>')
    return f'<svg width="{_WIDTH}" height="{_HEIGHT}" role="img">{"".join(parts)}</svg>'
