import numpy as np
import pytest
from oracle.diagnose import false_claims
from student_runs import BUGS, KINDS, verdict_on
from support import clip_of, narration, refusal, sparingly, succeed, traced, usual_narration

import gdclips

X, Y = np.array([1.0, 2.0]), np.array([300.0, 500.0])
"""The two houses of Andrew Ng's lab."""
HOURS = np.linspace(0.2, 2.6, 14)
SCORES = 2 * HOURS + 3 + 0.4 * np.sin(7 * HOURS)


def table(folder, x, y):
    np.savetxt(folder / "data.csv", np.c_[x, y], "%.17g", ",", header="x,y", comments="")
    return folder / "data.csv"


def as_the_lab_prints(alpha, steps):
    """Each line has the point after its update, and the slopes from before it."""
    w, b, lines = 0, 0, []
    for step in range(steps):
        for_w, for_b = np.mean((w * X + b - Y) * X), np.mean(w * X + b - Y)
        w, b = w - alpha * for_w, b - alpha * for_b
        if step % (steps // 10) == 0:
            cost = np.mean((w * X + b - Y) ** 2) / 2
            lines.append(
                f"Iteration {step:4}: Cost {cost:0.2e}  dj_dw: {for_w: 0.3e}, dj_db: {for_b: 0.3e}   "
                f"w: {w: 0.3e}, b:{b: 0.5e}"
            )
    return "\n".join([*lines, f"(w,b) found by gradient descent: ({w:8.4f},{b:8.4f})"])


def student(folder, update, alpha=0.05, steps=20):
    """Options for a loop whose `update` gives the new point from the old one, its slopes, α and the step."""

    def slopes(point):
        misses = point[0] * HOURS + point[1] - SCORES
        return np.array([np.mean(misses * HOURS), np.mean(misses)])

    recorder, point = gdclips.Recorder(), np.zeros(2)
    for step in range(steps + 1):
        recorder.log(np.mean((point[0] * HOURS + point[1] - SCORES) ** 2) / 2, point)
        point = update(point, slopes, alpha, step)
    recorder.save(folder / "log.csv")
    return {"log": folder / "log.csv", "data": table(folder, HOURS, SCORES)}


def right(point, slopes, alpha, step):
    return point - alpha * slopes(point)


def flipped(point, slopes, alpha, step):
    return point + alpha * slopes(point)


def in_turn(point, slopes, alpha, step):
    w = point[0] - alpha * slopes(point)[0]
    return np.array([w, point[1] - alpha * slopes((w, point[1]))[1]])


def summed(point, slopes, alpha, step):
    return point - alpha * len(HOURS) * slopes(point)


def found_for(**options):
    (found,) = traced("diagnose", *(word for name, value in options.items() for word in (f"--{name}", value)))
    return found


@pytest.mark.parametrize(("alpha", "steps", "diagnosis"), [(0.01, 10_000, "healthy"), (0.8, 10, "alpha_too_large")])
def test_the_labs_own_printing_gives_its_alpha(tmp_path, alpha, steps, diagnosis):
    (tmp_path / "lab.txt").write_text(as_the_lab_prints(alpha, steps))
    found = found_for(log=tmp_path / "lab.txt", data=table(tmp_path, X, Y))
    assert (found["diagnosis"], found["alpha"], found["evidence"]) == (diagnosis, alpha, "steps")
    assert found["first_departure"] is None
    assert found_for(log=tmp_path / "lab.txt")["diagnosis"] == diagnosis


@pytest.mark.parametrize(
    ("update", "diagnosis"), [(flipped, "wrong_sign"), (in_turn, "sequential_update"), (right, "healthy")]
)
def test_a_mistake_is_named_with_its_alpha_and_its_first_step(tmp_path, update, diagnosis):
    found = found_for(**student(tmp_path, update, alpha=0.2, steps=12))
    assert (found["diagnosis"], found["alpha"], found["recorded"]) == (diagnosis, 0.2, True)
    assert found["first_departure"] == (None if update is right else 1)


def test_a_sum_is_told_from_a_large_alpha_by_the_alpha_in_the_code(tmp_path):
    options = student(tmp_path, summed, steps=10)
    assert found_for(**options, alpha=0.05)["diagnosis"] == "sum_for_mean"
    text = succeed("trace", "diagnose", "--log", options["log"], "--data", options["data"]).stdout
    assert "diagnosis: alpha_too_large" in text
    assert "If the code says α = 0.05, it sums over the 14 examples" in text


def test_a_run_that_changes_its_alpha_departs_there_and_is_not_accused(tmp_path):
    options = student(tmp_path, lambda point, slopes, alpha, step: right(point, slopes, alpha / (1 + (step >= 7)), 0))
    found = found_for(**options)
    assert (found["diagnosis"], found["alpha"], found["first_departure"]) == ("unclear", 0.05, 8)
    said = narration("diagnose", **options)
    assert "stop just before step 8" in said["plan"]
    assert "That doesn't prove a bug" in said["unclear"]


STEPS = np.arange(200)
NOISE = np.random.default_rng(0).normal(size=200)
CURVES = {
    "healthy": 0.3 + 2 * np.exp(-STEPS / 20),
    "alpha_too_small": 2 - 0.0005 * STEPS,
    "alpha_too_large": 0.5 * 1.1**STEPS,
    "noisy": (0.3 + 2 * np.exp(-STEPS / 40)) * np.exp(0.4 * NOISE),
    "not_finite": np.r_[2 * 9.0 ** STEPS[:30], np.inf, np.nan],
    "unclear": np.full(200, 0.693),
    "overfitting": {"loss": 2 * np.exp(-STEPS / 30), "val_loss": 2 * np.exp(-STEPS / 30) + 0.004 * STEPS + 0.1},
}


@pytest.mark.parametrize("diagnosis", CURVES)
def test_losses_alone_give_only_a_likely_cause(diagnosis):
    (found,) = gdclips.trace("diagnose", log=CURVES[diagnosis])
    assert (found.diagnosis, found.alpha, found.is_from_the_curve) == (diagnosis, None, True)


@pytest.mark.parametrize(("alpha", "steps"), [(0.02, 40), (0.001, 200), (0.0002, 1000)])
def test_slopes_that_are_never_cleared_are_not_taken_for_noise_or_for_health(tmp_path, alpha, steps):
    x, y = np.array([1.0, 2, 3, 4]), np.array([3.0, 5, 6, 9])
    point, slopes, rows = np.zeros(2), np.zeros(2), []
    for _ in range(steps):
        misses = point[0] * x + point[1] - y
        rows.append([np.mean(misses**2), *point])
        slopes += 2 * np.mean(misses * x), 2 * np.mean(misses)
        point = point - alpha * slopes
    np.savetxt(log := tmp_path / "log.csv", rows, delimiter=",", header="loss,w,b", comments="")
    np.savetxt(data := tmp_path / "data.csv", np.c_[x, y], delimiter=",")
    for given in [], ["--data", data]:
        said = succeed("trace", "diagnose", "--log", log, *given).stdout
        assert said.startswith("diagnosis: unclear\n")
        assert "zero_grad()" in said
    assert "never cleared" in narration("diagnose", log=log)["cause"]


@pytest.mark.parametrize("diagnosis", sparingly(CURVES, ["alpha_too_large", "overfitting"]))
def test_the_film_of_a_curve_claims_no_more_than_a_curve_shows(tmp_path, diagnosis):
    curves = CURVES[diagnosis] if diagnosis == "overfitting" else {"loss": CURVES[diagnosis]}
    np.savetxt(tmp_path / "log.csv", np.transpose([*curves.values()]), "%g", ",", header=",".join(curves), comments="")
    said = narration("diagnose", log=tmp_path / "log.csv")
    assert "likel" in said["cause"] or "can't name" in said["cause"]
    assert "a curve can only suggest a cause" in said["takeaway"]
    assert "recorded, not verified" in succeed("trace", "diagnose", "--log", tmp_path / "log.csv").stdout


def test_the_example_speaks_its_closed_forms():
    """With x even on −1 to 3, and the best line 4x − 1, the slopes at zero are −mean(xy) = −9 and −mean(y) = −3."""
    step, said = clip_of("diagnose").params.study().step, usual_narration("diagnose")
    assert step.ours == pytest.approx([0.9, 0.3])
    assert step.theirs() == pytest.approx([0.3, 0.3])
    assert step.changes == pytest.approx([-0.09, -0.03], abs=2e-4)
    assert "are 0.01 apart in cost. Now nudge w by just 0.01" in said["slopes"]
    assert {"fit", "stop", "test", "result"} < set(said)


def test_the_twin_of_a_flipped_sign_has_its_costs_and_the_right_rule(tmp_path):
    options = student(tmp_path, flipped, steps=12)
    twin, logged = (
        clip_of("diagnose", **options).params.study().twin,
        np.loadtxt(options["log"], delimiter=",", skiprows=1),
    )
    design = np.c_[HOURS, np.ones(14)]
    assert twin.alpha == pytest.approx(0.05 + 2 / np.linalg.eigvalsh(design.T @ design / 14)[-1], rel=1e-3)
    assert twin.costs == pytest.approx(logged[:, 1], rel=0.05)
    assert "mirror" in narration("diagnose", **options)


def test_options_of_a_log_need_one():
    assert "Give its log with --log" in refusal("trace", "diagnose", "--alpha", 0.1)


@pytest.mark.parametrize("seed", sparingly([20426, 30098, *range(5000, 5200)], [20426, 30098, *range(5010, 5020)]))
def test_a_seeded_run_is_never_accused_of_a_bug_that_it_lacks(seed):
    planted, found, is_alpha_right, how = verdict_on(seed)
    assert found == planted or found not in BUGS, how
    assert is_alpha_right is not False or planted == "other_method", how


@pytest.mark.parametrize("seed", [41441, 51015, 52394, 52493, 53183, 61268])
def test_another_method_that_looks_like_a_bug_is_not_taken_for_a_bug(seed):
    assert verdict_on(seed, "other_method")[1] not in BUGS


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"other_method"}))
def test_each_planted_fault_is_named(kind):
    assert [verdict_on(seed, kind)[1] for seed in (2, 3)] == [kind, kind]


@pytest.mark.parametrize("seed", sparingly(range(40), [1, 3]))
def test_its_claims_are_true_of_what_was_planted(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    assert false_claims(0, lambda scene, **options: {"lie": "So the knobs take turns."}) == ["the knobs take turns"]
