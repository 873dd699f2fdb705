import json
from pathlib import Path

import numpy as np
import pytest
from support import clip_of, refusal, traced

from gdclips.inputs.optimizers import entrant
from gdmath import (
    Dataset,
    Formula,
    MiniBatch,
    Momentum,
    Plain,
    SquaredError,
    VerificationError,
    descend,
    steps_to_arrive,
    synthetic_houses,
    verify,
)
from gdmath.data import houses_in_square_feet
from gdmath.descent.optimizers import OPTIMIZERS
from gdmath.studies.batches import batch_sizes, examples_seen
from gdmath.studies.races import Entrant, finish, race, winners
from gdmath.studies.scaling import raw_and_scaled
from gdmath.studies.surfaces import SURFACES, Turned

FROM_PYTORCH = json.loads((Path(__file__).parent / "reference" / "optimizers.json").read_text())
HOUSES = SquaredError(synthetic_houses(), standardise=True)


@pytest.mark.parametrize("theirs", FROM_PYTORCH, ids=lambda each: each["optimizer"])
def test_optimizers_match_pytorch(theirs):
    asked = entrant(theirs["optimizer"])
    ours = descend(Formula(theirs["cost"]), OPTIMIZERS[asked.name](0.05, **asked.settings), (-2.5, 0.5), 60)
    verify(ours)
    np.testing.assert_allclose(ours.points[[*map(int, theirs["points"])]], [*theirs["points"].values()], rtol=1e-11)


def test_each_pass_takes_every_example_once_in_a_seeded_order():
    def order(seed, steps):
        return np.concatenate([MiniBatch(0.1, HOUSES, 7, seed).rows(step) for step in steps]).tolist()

    assert sorted(order(1, range(5))) == sorted(order(1, range(5, 10))) == list(range(30))
    assert order(1, range(5)) == order(1, range(5))
    assert order(1, range(5)) not in (order(2, range(5)), order(1, range(5, 10)))
    run = descend(HOUSES, MiniBatch(0.1, HOUSES, 7), (0, 0), 6)
    assert examples_seen(run).tolist() == [0, 7, 14, 21, 28, 30, 37]


def test_a_mini_batch_step_is_a_plain_step_on_its_own_rows():
    optimizer = MiniBatch(0.1, HOUSES, 7)
    run = descend(HOUSES, optimizer, (0, 0), 8)
    for step in range(8):
        rows = optimizer.rows(step)
        alone = SquaredError(Dataset(HOUSES.x[rows], HOUSES.data.y[rows]))
        np.testing.assert_allclose(run.points[step + 1], descend(alone, Plain(0.1), run.points[step], 1).points[1])


@pytest.mark.parametrize(
    ("alpha", "start", "steps", "outcome", "detail"),
    [
        (0.001, (0, 0), 50, "slow", ""),
        (0.002, (0, 0), 5000, "converges", ""),
        (0.2, (0, 0), 900, "cycles", "noise"),
        (0.2, HOUSES.only_minimum(), 50, "cycles", "noise"),
        (3, (0, 0), 50, "diverges", ""),
    ],
)
def test_outcomes_of_noisy_runs(alpha, start, steps, outcome, detail):
    verdict = descend(HOUSES, MiniBatch(alpha, HOUSES, 1), start, steps).verdict
    assert (verdict.outcome, verdict.detail) == (outcome, detail)


def test_the_published_momentum_table():
    rules = ["--optimizer", "momentum:beta=0.5,alpha=0.6", "--optimizer", "plain:alpha=0.4", "--optimizer", "Plain"]
    runs = traced("optimizers", "--cost", "0.1x1^2 + 2x2^2", "--start", "-5,-2", "--steps", 20, "--alpha", 0.6, *rules)
    momentum, careful, bold = (run["steps"][-1]["point"] for run in runs)
    assert [*momentum, careful[0], bold[1]] == pytest.approx([0.007188, 0.002553, -0.943467, -1673.365109], abs=5e-7)
    assert runs[0]["settings"] == {"beta": 0.5}


@pytest.mark.parametrize(("degrees", "adagrad"), [(0, 5), (45, 68), (-45, 68)])
def test_the_ravine_turned(degrees, adagrad):
    cost = Turned(Formula("0.1w^2 + 2b^2"), np.zeros(2), np.radians(degrees))
    field = [Entrant("plain", {"alpha": 2 / 4.2}), Entrant("momentum", {"alpha": 0.668, "beta": 0.403})]
    field += [Entrant("adagrad", {"alpha": alpha}) for alpha in np.geomspace(0.1, 10, 41)]
    runs = race(cost, field, (), cost.carried((-5, -2)), 100)
    verify(runs[1])
    assert [finish(run) for run in (*runs[:2], winners(runs[2:])[0])] == [47, 16, adagrad]


def test_only_what_is_left_out_is_searched_for():
    field = [Entrant("momentum"), Entrant("momentum", {"beta": 0.9}), Entrant("momentum", {"alpha": 0.1})]
    free, heavy, slow = race(Formula("0.1w^2 + 2b^2"), field, (), (-5, -2), 150)
    assert (free.optimizer, heavy.optimizer.beta, slow.alpha) == (Momentum(0.56, 0.5), 0.9, 0.1)
    assert finish(free) < finish(slow) < finish(descend(free.objective, Momentum(0.1, 0.5), (-5, -2), 150))


def test_the_search_takes_no_leap_off_the_map():
    (run,) = race(Formula("0.1w^2 + 2b^2"), [Entrant("rmsprop")], (), (-5, -2), 150)
    assert np.hypot(*run.points.T).max() <= 1.25 * np.hypot(5, 2)


def test_every_rule_finishes_on_the_plateau_though_its_bottom_is_level_to_rounding():
    assert None not in map(finish, clip_of("optimizers", surface="plateau").runs)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("momentum:bta=0.5", "Did you mean 'beta'"),
        ("momentum:0.5", "NAME=VALUE"),
        ("plain:beta=0.5", "plain takes alpha"),
        ("adam:beta1=1", "from 0 to 0.999"),
        ("adam:alpha=__import__", "finite number"),
    ],
)
def test_settings_are_checked(text, message):
    assert message in refusal("trace", "optimizers", "--optimizer", text)


@pytest.mark.parametrize(("name", "minimum"), [("rosenbrock", (1, 1)), ("himmelblau", (3, 2)), ("beale", (3, 0.5))])
def test_on_a_famous_surface_someone_finds_the_known_minimum_and_nobody_flies_off(name, minimum):
    runs = clip_of("optimizers", surface=name).runs
    assert winners(runs)[0].points[-1] == pytest.approx(minimum, abs=0.04)
    assert "diverges" not in [run.outcome for run in runs]


def test_momentum_passing_through_the_minimum_has_not_arrived():
    passing = descend(Formula("w^2"), Momentum(0.5), 2, 1)
    assert (passing.points[-1, 0], passing.has_arrived) == (0, False)
    assert passing.extended(200).outcome == "overshoots"


def test_momentum_coasts_over_a_flat_spot_where_plain_descent_stalls():
    shelf = Formula("w^4/4 + w^3")  # Level at 0, with its minimum at −3.
    coasting, stalling = (descend(shelf, rule(0.02), 1, 400) for rule in (Momentum, Plain))
    on_the_shelf = int(np.abs(coasting.points[:20]).argmin())
    assert not descend(shelf, Momentum(0.02), 1, on_the_shelf).has_arrived
    assert (coasting.has_arrived, coasting.points[-1, 0]) == (True, pytest.approx(-3))
    assert (stalling.outcome, steps_to_arrive(stalling)) == ("slow", None)


def test_the_winner_depends_on_the_surface_and_on_alpha():
    def winner(name, alpha):
        runs = race(Formula(SURFACES[name].formula), (), [alpha], SURFACES[name].start, 300)
        return winners(runs)[0].optimizer.name

    assert len({winner("ravine", 0.4), winner("saddle", 0.03), winner("saddle", 0.2)}) > 1


def test_scaling_reaches_the_line_that_raw_descent_cannot():
    data = houses_in_square_feet()
    bold, safe, scaled = raw_and_scaled(data)
    assert [run.outcome for run in (bold, safe, scaled)] == ["diverges", "slow", "converges"]
    np.testing.assert_allclose(scaled.objective.in_data_units(scaled.points[-1]), np.polyfit(data.x[:, 0], data.y, 1))


def test_default_batches_do_equal_work():
    assert [examples_seen(run)[-1] for run in batch_sizes(synthetic_houses())] == [900] * 3


def test_a_wrong_batch_gradient_is_caught():
    class Summed(MiniBatch):
        def slopes(self, point, gradient, step):
            return super().slopes(point, gradient, step) * self.size

    verify(descend(HOUSES, MiniBatch(0.01, HOUSES, 3), (0, 0), 20))
    with pytest.raises(VerificationError, match="batch's own cost"):
        verify(descend(HOUSES, Summed(0.01, HOUSES, 3), (0, 0), 20))


def test_a_rule_that_is_given_its_alpha_keeps_its_usual_beta():
    (run,) = race(Formula("0.1w^2 + 2b^2"), [Entrant("momentum")], [0.1], (-5, -2), 20)
    assert (run.alpha, run.optimizer.beta) == (0.1, 0.9)
