import numpy as np
import pytest
from oracle.shrinking_steps import false_claims
from support import clip_of, narration

from scenes.shrinking_steps.study import Study

TRIANGLES = {"slope", "arrow", "second", "third", "why"}
PUZZLE = {"race", "ask", "straight", "corner"}
PARABOLA = {"gap", "share", "closer", "dive", "worry", "fill", "stall"}


def test_the_default_speaks_its_closed_forms():
    said = narration("shrinking_steps")
    assert "first steps are identical" in said["question"]
    assert "always 0.25 times the gap" in said["gap"]
    assert "covers 40% of the gap. That leaves 60%" in said["share"]
    assert "α units across" in said["slope"]


def test_descent_in_the_corner_takes_the_fixed_strides_steps():
    (run,) = clip_of("shrinking_steps").runs
    puzzle = Study.of(run).puzzle
    assert puzzle.corner.alpha == run.alpha
    for each in puzzle.rival, puzzle.corner:
        assert np.allclose(each.points[:7, 0], [6, 4, 2, 0, 2, 0, 2])


def test_a_stride_that_would_land_on_the_bottom_is_not_the_rivals():
    said = narration("shrinking_steps", cost="w^2", start=2, alpha=0.25)
    assert "identical" not in said["question"]
    assert "α units across" not in said["slope"]


@pytest.mark.parametrize(
    ("options", "parts"),
    [
        ({"start": -4}, TRIANGLES | PUZZLE | PARABOLA),
        ({"cost": "w^2 + 0.1w^4", "start": 2, "alpha": 0.1}, TRIANGLES | PUZZLE),
        ({"alpha": 8.8}, TRIANGLES | {"outcome"}),
        ({"cost": "abs(w)"}, TRIANGLES | {"outcome"}),
        ({"alpha": 1000}, {"outcome"}),
        ({"start": 1}, {"outcome"}),
        ({"steps": 2}, {"outcome"}),
    ],
)
def test_the_argument_is_made_only_as_far_as_it_holds(options, parts):
    assert set(narration("shrinking_steps", **options)) == parts | {"question", "fix_alpha", "takeaway"}


@pytest.mark.parametrize("seed", [*range(5), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(5, 40))])
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(scene, **options):
        return narration(scene, **options) | {"lie": "Every step covers 99% of the gap."}

    assert false_claims(0, lying) == ["covers 99%"]
