import csv
import subprocess
import sys

import numpy as np
import pytest
from oracle.digits import false_claims
from sklearn import datasets
from support import ROOT, clip_of, narration, refusal, sparingly, succeed, traced, usual_narration

from scenes.digits.study import Study

OF_DIGITS = {"difference", "mistakes", "ask_slide", "slid", "answer"}


def written(folder, header, x, y):
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([*row, label] for row, label in zip(x, y, strict=True))])
    return folder / "table.csv"


def sample(folder, name):
    found = getattr(datasets, f"load_{name}")()
    return written(folder, [*found.feature_names, "kind"], found.data, found.target_names[found.target])


def test_the_default_speaks_the_reference_numbers():
    said = usual_narration("digits")
    assert set(said) > OF_DIGITS
    assert "650 knobs" in said["knobs"]
    assert "held back 360 digits" in said["test"]
    assert "first step gets 230" in said["first"]
    assert "it gets 347 right" in said["result"]
    assert "it gets only 134" in said["slid"]
    assert "the 5 wins" in said["slid"]


def test_the_examples_wishes_average_to_the_runs_first_step():
    (run,) = clip_of("digits", steps=1, alpha=0.5).runs
    study = Study.of(run)
    assert study.first_step(1437) == pytest.approx(run.points[1].reshape(10, 65)[:, :64])
    misses = np.where(np.arange(10) == 3, -0.9, 0.1)
    assert study.first_step(1) == pytest.approx(-0.5 * np.outer(misses, study.cost.x[study.order[0]]))


def test_the_painted_templates_give_numbers_that_add_up_as_written():
    study = Study.of(clip_of("digits", steps=1).runs[0])
    amounts = np.exp(study.cost.model.scores(study.by_hand, study.example[None])[0])
    assert amounts.argmax() == 3
    assert amounts.round(1).sum() == pytest.approx(amounts.sum().round(1))
    assert (amounts / amounts.sum()).round(2).sum() == pytest.approx(1)


def test_trace_counts_those_held_out_and_stays_readable():
    (run,) = traced("digits", "--steps", 10)
    assert (run["held_out"], run["held_out_right"], np.shape(run["fit"]["w"])) == (360, 318, (10, 64))
    lines = succeed("trace", "digits", "--steps", 30).stdout.splitlines()
    assert len(lines) < 30
    assert max(map(len, lines)) < 120


def test_what_cannot_be_shown_is_refused(tmp_path):
    assert "explore needs" in refusal("explore", "digits", "--steps", 1, "--out", tmp_path)
    assert "at most 10,706 steps" in refusal("trace", "digits", "--steps", 20_000)
    table = written(tmp_path, ["a", "letter"], np.arange(22)[:, None], "abcdefghijk" * 2)
    assert "from 2 to 10 classes" in refusal("trace", "digits", "--data", table)


def test_nothing_else_imports_sklearn():
    code = """
import sys
from gdclips.cli import main
for words in "list", "--help", "render digits --help", "trace learning_rate", "trace logistic_regression":
    main(words.split(), standalone_mode=False)
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True)


@pytest.mark.thorough
def test_a_table_is_spoken_of_in_its_own_words(tmp_path):
    said = narration("digits", data=sample(tmp_path, "iris"), steps=100)
    assert not OF_DIGITS & set(said)
    assert "digit" not in " ".join(said.values())
    assert "15 knobs" in said["knobs"]
    assert "held back 30 examples" in said["test"]
    assert "at most 10 right" in said["test"]
    assert "petal width" in said["read"]
    assert "virginica" in said["read"]


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "right"), [("wine", 36), ("breast_cancer", 109), ("digits", 347)])
def test_real_tables(tmp_path, name, right):
    assert f"it gets {right} right" in narration("digits", data=sample(tmp_path, name))["result"]


@pytest.mark.thorough
def test_xor_is_not_told_as_a_success(tmp_path):
    table = written(tmp_path, ["a", "b", "class"], [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    said = narration("digits", data=table, holdout=0, steps=5)
    assert "wishes cancel" in said["average"]
    assert "learned nothing" in said["result"]
    assert "read" not in said


@pytest.mark.thorough
def test_nor_is_guessing_the_common_class(tmp_path):
    table = written(tmp_path, ["a", "class"], np.random.default_rng(0).normal(size=(200, 1)), np.arange(200) % 11 == 0)
    assert "no better than always guessing" in narration("digits", data=table)["result"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("options", "beat", "says", "absent"),
    [
        ({"steps": 1}, "result", "it gets 230 right", {"first", "train", "mistakes", "slid"}),
        ({"alpha": 50, "steps": 6}, "train", "too large", {"mistakes", "slid"}),
        ({"holdout": 0, "steps": 20}, "test", "may flatter it", set()),
    ],
)
def test_the_argument_is_made_only_as_far_as_it_holds(options, beat, says, absent):
    said = narration("digits", **options)
    assert says in said[beat]
    assert not absent & set(said)


@pytest.mark.parametrize("seed", sparingly(range(12), [1]))
def test_its_claims_hold(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    lies = {"result": "out of 2, it gets 1 right", "end": "no better than always guessing"}
    assert len(false_claims(1, lambda *_, **__: lies)) == 3
