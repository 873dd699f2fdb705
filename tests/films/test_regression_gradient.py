"""The strips and the pulls against closed forms, and which passages are left out when."""

import sys

import numpy as np
import pytest
from oracle.regression_gradient import false_claims
from support import clip_of, narration, sparingly

from gdclips.studio.picture.engine import rehearse
from scenes.regression_gradient.study import Study

FILM = "regression_gradient"


def table(folder, rows, header="Year,Sales"):
    np.savetxt(folder / "table.csv", rows, delimiter=",", header=header, comments="")
    return folder / "table.csv"


def test_a_nudge_of_w_opens_the_miss_by_x_nudges():
    study = Study(tuple(clip_of(FILM).runs), has_own_starts=False)
    example = study.example
    assert (example.x, example.y, example.line) == (2.07, 402, (40, 510))
    by_b, by_w = (np.dot(line, (example.x, 1)) - 402 - example.miss for line in (study.lifted(0.1), study.tilted(0.1)))
    assert (by_b, by_w) == pytest.approx((0.1 * example.miss, 0.1 * example.miss * example.x))


def test_by_default_three_lines_converge():
    runs = clip_of(FILM).runs
    assert [str(run.outcome) for run in runs] == ["converges"] * 3
    high, low, flat = (run.gradients[0, 1] for run in runs)
    assert low < 0 < high
    assert flat == pytest.approx(0)
    assert "the same best fit" in narration(FILM)["takeaway"]


@pytest.mark.parametrize("starts", [[(0, 0)], [(0, 0), (300, 0)]])
def test_each_start_has_one_run_and_the_puzzle_keeps_its_own(starts):
    runs = tuple(clip_of(FILM, start=[f"{w},{b}" for w, b in starts]).runs)
    assert [tuple(run.points[0]) for run in runs] == starts
    flat = Study(runs, has_own_starts=True).flat
    assert tuple(flat.points[0]) == (0, flat.objective.y.mean())
    assert (flat.alpha, flat.allowed) == (runs[0].alpha, runs[0].allowed)


def test_on_the_flat_line_the_pulls_cancel_and_the_big_houses_win():
    flat = clip_of(FILM).runs[-1]
    x, y = flat.objective.x[:, 0], flat.objective.y
    assert flat.gradients[0] == pytest.approx((-np.cov(x, y, bias=True)[0, 1], 0))
    assert np.all(np.diff(flat.points[:1000, 0]) > 0)
    assert flat.points[-1] == pytest.approx(np.polyfit(x, y, 1))


@pytest.mark.parametrize(
    ("convention", "says", "writes"),
    [
        ("half_mean", "and divide by m", "∂J/∂w = 1/m Σ"),
        ("mean", "divide by m, and double", "∂J/∂w = 2/m Σ"),
        ("half_sum", "add up all m misses, and for w", "∂J/∂w = Σ"),
        ("sum", "misses, and double", "∂J/∂w = 2 Σ"),
    ],
)
def test_the_sums_follow_the_convention(tmp_path, convention, says, writes):
    (tmp_path / "notation.toml").write_text(f'squared_error = "{convention}"')
    beats = {beat.id: beat for beat in rehearse(clip_of(FILM, notation=str(tmp_path / "notation.toml")))}
    assert says in beats["sums"].text
    assert writes in " ".join(beats["sums"].picture)
    assert ("total pull" in beats["pull"].text) == convention.endswith("sum")
    assert ("the 2 cancels" in beats["cancel_w"].text) == convention.startswith("half")


def test_an_unstable_run_is_told_in_place_of_the_puzzle():
    said = narration(FILM, alpha=0.5)
    assert "ask" not in said
    assert "too long" in said["ends"]
    assert "small enough α" in said["takeaway"]


def test_a_diverging_line_is_played_only_while_the_data_can_share_its_frame():
    study = Study(tuple(clip_of(FILM, alpha=0.5).runs), has_own_starts=False)
    run = study.runs[0]
    last = study.steps_played(run)
    assert run.costs[0] < run.costs[last] < 1000 * run.costs[0]


def test_b_is_said_to_fall_only_where_it_is_seen_to():
    assert "drag b down" in narration(FILM)["arrive"]
    assert "drag b down" not in narration(FILM, scale="zscore")["arrive"]


def test_a_run_that_is_cut_short_claims_no_best_fit():
    said = narration(FILM, steps=3, scale="none", start=["0,0", "300,0"])
    assert all("not done yet" in said[beat] for beat in ("ends", "arrive"))


def test_data_without_a_trend_has_no_puzzle(tmp_path):
    said = narration(FILM, data=table(tmp_path, [(1, 2), (2, 5), (3, 2)]))
    assert "ask" not in said
    assert "best fit" in said["ends"]


def test_their_table_is_spoken_of_in_its_own_words(tmp_path):
    said = narration(FILM, data=table(tmp_path, [(year, 3 * year) for year in range(1995, 2021)]))
    assert "predict sales from year" in said["question"]
    assert "standardised" in said["tilt"]
    assert "house" not in " ".join(said.values())


@pytest.mark.parametrize("seed", sparingly(range(24), range(3)))
def test_no_claim_is_false(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught(monkeypatch):
    # A lesson is loaded under a package name of its own.
    package = type(clip_of(FILM).params).__module__.rpartition(".")[0]
    monkeypatch.setattr(sys.modules[f"{package}.study"].Study, "subject", "scaled")
    assert any("tilt: the middle of the data" in false_claims(seed) for seed in range(8))
