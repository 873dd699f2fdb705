"""A request's page for students, with every run that it can show."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gdclips.export.explore.grid import Grid
from gdclips.export.explore.ground import SampledCost, axis, axis_of_costs
from gdclips.export.explore.page import examples, explore_page, label, labels_of
from gdclips.export.explore.runs import Runs
from gdclips.inputs.errors import InputError
from gdclips.inputs.params import Construction
from gdclips.narration.numbers import exact
from gdclips.stage.theme import using
from gdclips.stage.viewport import padded
from gdclips.studio.request import Request
from gdmath import Optimizer, Trajectory
from gdmath.judging.fates import Valleys
from gdmath.models.regression import line_of
from gdmath.studies.crowds import summits_between

LARGEST_PAGE = 1_950_000
"""In bytes."""


def explorer(request: Request, progress: Callable[[int, int], None]) -> str:
    _refuse_what_no_page_can_show(request.runs, request.params.is_a_race)
    runs = [run for run in request.runs if run.objective is request.runs[0].objective]
    ground = SampledCost.under(runs)
    with request.lesson.at_home():
        grid, valleys = _grid_and_valleys(runs, ground, request.params.construction)
        held = []
        for rule in grid.rules:
            held.append(Runs.of(ground.cost, rule, grid, valleys))
            progress(len(held), len(grid.rules))

    with using(request.look):
        contents = _scenery(request, ground, grid, valleys) | _choices(request, grid)
    places = grid.starts if len(ground.spans) == 2 else np.c_[grid.starts, ground.cost.cost(grid.starts)]
    kept = list(range(len(grid.starts)))
    while True:
        contents |= {"starts": places[kept].tolist(), "findings": [each.told(kept) for each in held]}
        numbers = [each.numbers[kept] for each in held]
        html = explore_page(request.title, request.lang, request.look.colours, contents, numbers)
        share = LARGEST_PAGE / len(html.encode())
        if share >= 1 or len(kept) == 1:
            return html
        kept = [kept[index] for index in np.linspace(0, len(kept) - 1, int(0.9 * share * len(kept)) or 1, dtype=int)]


def _refuse_what_no_page_can_show(runs: Sequence[Trajectory], is_a_race: bool) -> None:
    cost = runs[0].objective if runs else None
    if cost and cost.data and not cost.is_quadratic:  # Its many runs would take minutes.
        raise InputError("explore needs a formula or a straight line's cost. This lesson trains a classifier.")
    if not cost or len(cost.names) > 2:
        advice = " With your own data, give one --x column." if cost and cost.data and cost.data.x.shape[1] > 1 else ""
        raise InputError(f"explore needs a run in one or two parameters.{advice}")
    if not runs[0].optimizer.is_plain and not is_a_race:
        raise InputError(
            "explore varies plain descent, or the race of `optimizers`. This lesson's first run is neither."
        )


def _grid_and_valleys(
    runs: Sequence[Trajectory], ground: SampledCost, construction: Construction
) -> tuple[Grid, Valleys]:
    """The level points in the picture are starts too."""
    grid, window = Grid.around(runs, ground, construction), np.transpose(ground.spans)
    ends = [run.points[-1] for run in runs if not run.exit]
    valleys = Valleys.under(ground.cost, np.vstack([grid.starts, *ends]), window)
    level = valleys.minima
    if len(ground.spans) == 1:
        level = np.vstack([level, *([top] for top in summits_between(ground.cost, level[:, 0].tolist()))])
    return grid if grid.is_a_race else grid.with_starts(level[ground.holds(level)], window[1] - window[0]), valleys


def _scenery(request: Request, ground: SampledCost, grid: Grid, valleys: Valleys) -> dict[str, Any]:
    cost, words, symbols, first = ground.cost, request.words, request.symbols, request.runs[0]
    names, height = [symbols.in_words(name) for name in cost.names], label(words, symbols, "page", "cost")
    lowest = min(run.costs.min() for run in request.runs if run.objective is cost and (not run.exit or run is first))
    highest = max(first.costs[0], np.percentile(cost.cost(grid.starts), 75))
    costs = axis(ground.up, height) if len(names) == 1 else axis_of_costs(float(lowest), float(highest), height)
    up_name = height if len(names) == 1 else names[1]
    steps = axis(padded([0, grid.steps], 0.03), label(words, symbols, "step"), whole=True)
    minima = zip(valleys.minima.tolist(), valleys.costs.tolist(), valleys.are_local.tolist(), strict=True)
    is_a_parabola = cost.is_quadratic and len(names) == 1 and len(valleys.minima) == 1
    return {
        "ground": {"across": axis(ground.across, names[0]), "up": axis(ground.up, up_name), **ground.picture()},
        "history": {"across": steps, "up": costs},
        "examples": examples(line_of(cost), words, symbols) if cost.data and cost.is_quadratic else None,
        "minima": [{"point": point, "cost": least, "isLocal": is_local} for point, least, is_local in minima],
        "curvature": float(cost.hessian(first.points[0])[0, 0]) if is_a_parabola else None,
        "names": names,
        "symbols": {"alpha": str(symbols.alpha), "cost": str(symbols.cost), "assign": symbols.assign},
        "decimalMark": symbols.decimal_mark,
        "labels": labels_of(words, symbols),
    }


def _choices(request: Request, grid: Grid) -> dict[str, Any]:
    """What the student can set, and what is set at first."""
    own = request.runs[-1].optimizer if grid.construction == "momentum" else grid.rules[0]
    return {
        "construction": grid.construction,
        "rules": [
            {
                "name": _name(rule, grid, request) if grid.construction == "race" else "",
                "beta": rule.settings.get("beta"),
                "alphas": [exact(each) for each in grid.alphas(rule)],
            }
            for rule in grid.rules
        ],
        "settings": grid.settings,
        "firstSetting": grid.settings.index(1 if grid.construction == "race" else own.alpha),
        "firstRule": grid.rules.index(own),
        "steps": grid.steps,
        "digits": grid.digits,
    }


def _name(rule: Optimizer, grid: Grid, request: Request) -> str:
    """With its settings, if it races itself."""
    name = request.words.line("label", "name", [rule.name], {}).text
    twins = [each.settings for each in grid.rules if each.name == rule.name]
    differing = [key for key, value in rule.settings.items() if any(twin[key] != value for twin in twins)]
    return ", ".join([name, *(f"{key} = {exact(rule.settings[key])}" for key in differing)])
