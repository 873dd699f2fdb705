"""The numbers behind the pictures that explain a step, against closed forms and loops of their own."""

import inspect

import numpy as np
import pytest

from gdclips.studio import lessons
from gdmath import Formula, Plain, SquaredError, descend, synthetic_houses
from gdmath.studies.crowds import Gathering, destinations, released, summits_between
from gdmath.studies.races import race

BOWL = Formula("w^2 + 5b^2 + w b")


def test_each_examples_pull_is_its_error_times_its_x():
    houses = synthetic_houses()
    pulls = SquaredError(houses).gradients_by_example(np.array([100.0, 20.0]), np.arange(30))
    expected = [[(100 * x + 20 - y) * x, 100 * x + 20 - y] for (x,), y in zip(houses.x, houses.y, strict=True)]
    assert pulls == pytest.approx(np.array(expected))


def test_a_crowd_parts_at_the_hilltop():
    cost, starts = Formula("w^4/4 - w^3/3 - 3w^2"), np.c_[[-3, -0.1, 0.1, 2, 4.0]]  # Its slope is w (w + 2) (w − 3).
    gathering = Gathering.of(released(cost, 0.02, starts, 300))
    homes = gathering.minima[gathering.index_of(destinations(cost, 0.02, starts, 300)), 0]
    assert homes == pytest.approx([-2, -2, 3, 3, 3])
    assert summits_between(cost, [-2, 3]) == pytest.approx([0], abs=1e-9)
    assert descend(cost, Plain(0.02), 0, 5).outcome == "stationary"


def test_on_a_steep_cost_every_optimizer_is_given_an_alpha_that_moves_it():
    runs = race(Formula("1000w^2 + 3000b^2"), (), (), (2, 1), 150)
    assert all(np.hypot(*run.points[-1]) < 0.05 for run in runs)


def test_a_point_within_reach_of_two_minima_belongs_to_the_nearer():
    gathering = Gathering(np.array([[0], [1], [1.15], [5]]), reach=0.1)
    assert gathering.index_of(np.array([[1.07], [1.08], [3], [np.nan]])).tolist() == [1, 2, -1, -1]


@pytest.mark.parametrize("sides", [(-1, 1), (1, -1)])
def test_a_valley_takes_the_ink_of_the_walk_that_ended_in_it(sides):
    walks = [descend(Formula("(w^2-1)^2 + b^2"), Plain(0.05), (1.2 * side, 1), 200) for side in sides]
    experiment = inspect.getmodule(lessons.find("landscape").params_class)
    rain = experiment.Rain(walks[0], np.array([-1.5, -1]), np.array([1.5, 1]))
    inks = dict(zip(rain.inks_of_valleys(walks, "abc"), rain.gathering.minima[:, 0], strict=True))
    assert (inks["a"], inks["b"]) == pytest.approx(sides)
