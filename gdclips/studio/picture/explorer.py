"""A request's page for students, with every run that it can show."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from gdclips.export.explore.grid import Grid
from gdclips.export.explore.ground import SampledCost, axis, axis_of_costs
from gdclips.export.explore.page import WORDS, examples, explore_page
from gdclips.export.explore.telling import FATES, Teller
from gdclips.inputs.errors import InputError
from gdclips.narration.numbers import exact
from gdclips.narration.words import Words
from gdclips.stage.theme import using
from gdclips.stage.viewport import padded
from gdclips.studio.cores import side_by_side
from gdclips.studio.request import Request
from gdmath import Trajectory
from gdmath.models.regression import line_of
from gdmath.objective import Array

LARGEST_PAGE = 1_950_000
"""In bytes."""


def explorer(request: Request, progress: Callable[[int, int], None]) -> str:
    shown, teller = _shown(request), _teller(request)
    ground = SampledCost.under(request.runs)
    grid = Grid.around(request.runs, ground, request.params.is_a_race)
    rows = []
    for row in side_by_side(partial(_from_start, grid), request, list(grid.starts)):
        rows.append(row)
        progress(len(rows), len(grid.starts))

    with using(request.look):
        contents = _scenery(request, ground, grid, teller)
    places = grid.starts if len(ground.spans) == 2 else np.c_[grid.starts, ground.cost.cost(grid.starts)]
    own, kept = grid.first_start(shown[0]), list(range(len(rows)))
    while True:
        contents |= {"starts": places[kept].tolist(), "runs": [rows[n] for n in kept], "firstStart": kept.index(own)}
        html = explore_page(request.title, teller, request.look.colours, contents)
        if len(html.encode()) <= LARGEST_PAGE:
            return html
        kept = kept[kept.index(own) % 2 :: 2]


def _shown(request: Request) -> Sequence[Trajectory]:
    runs = request.runs if request.params.is_a_race else request.runs[:1]
    cost = runs[0].objective if runs else None
    if cost and cost.data and not cost.is_quadratic:  # To judge its many runs would take minutes.
        raise InputError("explore needs a formula or a straight line's cost. This lesson trains a classifier.")
    if not cost or len(cost.names) > 2:
        raise InputError("explore needs a run in one or two parameters. With your own data, give one --x column.")
    if not runs[0].optimizer.is_plain and not request.params.is_a_race:
        raise InputError(
            "explore varies plain descent, or the race of `optimizers`. This lesson's first run is neither."
        )
    return runs


def _teller(request: Request) -> Teller:
    """A lesson's own sentences lean on its pictures, so the shared ones are used, and the user's."""
    words = Words.load(WORDS, request.lang if request.lang in ("en", "zh") else "en")
    return Teller(words.reworded(request.words.own, request.lang), request.symbols)


def _from_start(grid: Grid, request: Request, start: Array) -> list[list[dict[str, Any]]]:
    teller = _teller(request)
    tell = teller.in_a_race if grid.is_a_race else teller.alone
    with request.lesson.at_home():
        return [[tell(grid.run(run, each, start), grid.digits) for run in _shown(request)] for each in grid.settings]


def _scenery(request: Request, ground: SampledCost, grid: Grid, teller: Teller) -> dict[str, Any]:
    cost, symbols, first = ground.cost, request.symbols, request.runs[0]
    names, height = [symbols.in_words(name) for name in cost.names], teller.label("cost")
    lowest = min(run.costs.min() for run in request.runs if not run.exit or run is first)
    highest = max(first.costs[0], np.percentile(cost.cost(grid.starts), 75))
    costs = axis(ground.up, height) if len(names) == 1 else axis_of_costs(float(lowest), float(highest), height)
    up_name = height if len(names) == 1 else names[1]
    steps = axis(padded([0, grid.steps], 0.03), teller.label("step"), whole=True)
    return {
        "ground": {"across": axis(ground.across, names[0]), "up": axis(ground.up, up_name), **ground.picture()},
        "history": {"across": steps, "up": costs},
        "examples": examples(line_of(cost), teller) if cost.data and cost.is_quadratic else None,
        "racers": [_name(run, request) for run in request.runs] if grid.is_a_race else None,
        "names": names,
        "symbols": {"alpha": str(symbols.alpha), "cost": str(symbols.cost), "assign": symbols.assign},
        "settings": [exact(each) for each in grid.settings],
        "firstSetting": grid.first_setting(first),
        "steps": grid.steps,
        "digits": grid.digits,
        "fates": FATES,
    }


def _name(run: Trajectory, request: Request) -> str:
    """With its settings, if its rule races itself."""
    rule = run.optimizer
    name = request.words.line("label", "name", [rule.name], {}).text
    twins = [each.optimizer.settings for each in request.runs if each.optimizer.name == rule.name]
    differing = [key for key, value in rule.settings.items() if any(twin[key] != value for twin in twins)]
    return ", ".join([name, *(f"{key} = {exact(rule.settings[key])}" for key in differing)])
