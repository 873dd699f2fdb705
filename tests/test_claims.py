"""What a clip says is so. Each request here once drew a false sentence."""

import shlex

import numpy as np
import pytest
from oracle.claims import examine
from support import SAMPLES, clip_of, narration, sparingly, succeed, traced

from gdclips.stage import charts
from gdclips.studio.picture.engine import rehearse
from gdmath import Adam, Formula, Outcome, Plain, descend
from gdmath.descent import trajectory
from gdmath.judging.gradient_flow import downhill
from gdmath.judging.outcomes import Verdict
from gdmath.judging.valleys import relation


@pytest.mark.parametrize("seed", sparingly(range(25), range(10)))
def test_no_claim_is_false_far_past_the_clip(seed):
    assert examine(seed, far=35_000).false == []


BY_ROUNDING = {
    "a fading crease": 730140,
    "a fading floor": 730469,
    "a fading trough": 740129,
    "a plateau above the floor": 740805,
    "a floor that has walls": 760261,
    "a ridge": 740987,
    "a kink that is straddled": 741827,
    "a plateau beside a well": 750489,
    "a plateau below the start": 771098,
    "a plateau that wins a race": 760888,
    "a short floor between creases": 771477,
    "a smooth ridge": 771633,
    "a burst from rest": 770888,
    "bursts that come to an end": 770908,
    "chaos that overflows": 731506,
    "chaos that dies down": 750587,
}


@pytest.mark.thorough
@pytest.mark.parametrize("case", BY_ROUNDING)
def test_nor_is_one_that_only_rounding_supports(case):
    assert examine(BY_ROUNDING[case]).false == []


@pytest.mark.parametrize("lie", [Outcome.STALLS, Outcome.DIVERGES, Outcome.DRIFTS, Outcome.CYCLES])
def test_the_oracle_catches_a_planted_lie(monkeypatch, lie):
    monkeypatch.setattr(trajectory, "judge", lambda run: Verdict(lie, spot=run.points[-1], watched=2000))
    assert any(examine(seed, far=3000).false for seed in (5, 10, 15, 20))


@pytest.mark.parametrize(
    ("request_", "says", "never"),
    [
        ('landscape --cost "(w+b-1)^2" --start 0.3,1.7 --alpha 0.05 --steps 1000', "reached the bottom", "no minimum"),
        ('landscape --cost "(w-b)^4+(w+b)^2"', "the very same valley", "leads to none"),
        ('landscape --cost "(w^2+b^2-1)^2"', "floor of the same valley", "different valley"),
        (
            'landscape --cost "(w^2+b^2-1)^2 (w^2+b^2-9)^2/50" --start 0.5,0.5 --start 0,3.3',
            "different valley",
            "same valley",
        ),
        ('learning_rate --cost "1-exp(-w^2)" --start 2 --alpha 60', "stalls at 18.8", "bouncing"),
        ('learning_rate --cost "sin(w)" --start 0 --alpha 6.4', "drifts away", "never flies off"),
        ('learning_rate --cost "1/(1+exp(-w))" --start 3 --alpha 2', "leads to none", "keeps going down"),
        ("optimizers --surface saddle --start -2.5,0 --optimizer momentum", "stalls at the saddle, (0, 0)", "ahead"),
        ("optimizers --surface saddle --optimizer adam", "Adam finishes in 15 steps", "zigzags"),
        ("optimizers --surface saddle --optimizer rmsprop --alpha 0.3", "keeps bouncing", "closing in"),
        (
            'optimizers --cost "0.2w^2+3b^2" --start 4,1.5 --alpha 0.35 --steps 20 --optimizer rmsprop',
            "doesn't settle for good",
            "zigzags",
        ),
        (
            "optimizers --optimizer adam --optimizer momentum --steps 10000 --alpha 0.4",
            "Momentum wins, in 81 steps",
            "9,958",
        ),
        ("optimizers --optimizer plain --optimizer adam", "Adam wins, in 12 steps", "depends on α"),
        ('learning_rate --cost "w^4-3w^2+w" --start -1.9 --alpha 0.16 --steps 14', "in another, at 1.13", "diverges."),
        ('shrinking_steps --cost "abs(w)"', "Step 4 lands right on the minimum", "eases"),
        ('shrinking_steps --cost "abs(w)"', "keep their length", "shrank"),
        ('local_minimum --cost "abs(w)+abs(w-2)"', "flat floor, from w = 0 to 2", "×10"),
        ('local_minimum --cost "abs(w)+w"', "flat floor that goes on for ever", "no valley"),
        ('learning_rate --cost "w^3" --start 1 --alpha 0.1 --steps 1000', "stalls at 0", "keeps going down"),
        ('learning_rate --cost "sqrt(w)" --start 4 --alpha 0.1', "would leave the region", "no minimum"),
        ('learning_rate --cost "w^4+1e9" --start 2 --alpha 0.01', "never goes up", "is flat"),
    ],
)
def test_sentences(request_, says, never):
    script = succeed("script", *shlex.split(request_)).stdout
    assert says in script
    assert never not in script


@pytest.mark.parametrize(
    ("cost", "start", "alpha", "outcome", "detail"),
    [
        ("1-exp(-w^2)", 2, 60, "stalls", "flat"),
        ("sin(w)", 0, 6.4, "drifts", None),
        ("1/(1+exp(-w))", 3, 2, "slow", "endless"),
    ],
)
def test_outcomes_in_the_trace(cost, start, alpha, outcome, detail):
    (run,) = traced("learning_rate", "--cost", cost, "--start", start, "--alpha", alpha)
    assert (run["outcome"], run["detail"]) == (outcome, detail)


def test_where_nothing_is_known_only_what_was_seen_is_said():
    words = narration("optimizers", cost="sin(w) + b^2", optimizer="rmsprop", alpha=31, start="1.2,0", steps=12)
    assert words["result-1"].startswith("After 12 steps, RMSProp is at")


def test_the_chosen_alpha_gets_to_the_bottom_of_a_creased_surface():
    for run in traced("landscape", "--cost", "abs(w+b-2)+abs(w+2b-3)+abs(w+3b-5)"):
        assert (run["alpha"] > 1e-3, run["minimum"]) == (True, [0.5, 1.5])
        assert run["steps"][-1]["cost"] == pytest.approx(0.5, abs=0.1)


def test_the_chosen_alpha_and_steps_reach_the_floor_of_a_curved_trough():
    for run in traced("landscape", "--cost", "(2-w)^2+50(b-w^2)^2"):
        w, b = run["steps"][-1]["point"]
        assert abs(b - w**2) < 0.02
        assert run["minimum"] == pytest.approx([2, 4])


@pytest.mark.parametrize(
    ("cost", "start", "end"),
    [
        ("(w-b)^2 + w + b", (1, 2), "no_floor"),
        ("w^2 - ln(1 + b^2)", (1, 1), "no_floor"),
        ("exp(w+b) + (w-b)^2", (1, 2), "fades"),
        ("abs(w) + exp(b)", (1, 2), "fades"),
        ("w^2 - b^2 + b^4", (1, 0), "level"),
        ("(w b - 1)^2", (3, 2), "minimum"),
        ("abs(w^2 + b^2 - 1) + w/2", (1, 1), "minimum"),
        ("-ln(w)", (1,), "no_floor"),
        ("1/w", (1,), "fades"),
        ("-1/w^2", (1,), "unknown"),
        ("sqrt(abs(w))", (1,), "minimum"),
    ],
)
def test_where_downhill_leads(cost, start, end):
    assert downhill(Formula(cost), np.array(start, float)).end == end


def test_from_far_up_a_wall_downhill_leads_to_the_nearer_of_two_valleys():
    cost = Formula("0.56w^4 + 0.96w^3 - 1.29w^2 - 0.9w")
    nearer = np.roots([2.24, 2.88, -2.58, -0.9]).max()
    ends = [downhill(cost, np.array([start])).point[0] for start in np.geomspace(30, 5000, 60)]
    assert ends == pytest.approx([nearer] * 60)


def test_two_spots_in_parallel_troughs_are_not_said_to_share_a_floor():
    assert relation(Formula("cos(w)", surface=True), np.array([np.pi, 0]), np.array([-np.pi, 1]), 3) != "trough"


def test_carrying_a_run_on_equals_running_it_for_longer():
    for rule in Plain(0.01), Adam(0.1):
        short, long = (descend(Formula("w^2 + 3b^4"), rule, (1, 2), steps) for steps in (7, 50))
        assert np.array_equal(short.extended(43).points, long.points)


def test_a_line_that_starts_far_from_the_data_is_in_view_when_it_is_spoken_of():
    def look(beat, stage):
        lines = [each for each in stage if isinstance(each, charts.FittedLine) and each.shown.now]
        in_view[beat.id] = any(np.size(line.plot.trace(line.plot.x, line.predict(line.plot.x))) for line in lines)

    in_view = {}
    rehearse(clip_of("linear_regression", data=SAMPLES / "tables" / "years.csv"), look)
    assert all(in_view[name] for name in ("repeat", "forward", "outcome"))


def test_a_run_that_ends_all_but_at_the_origin_is_at_its_minimum():
    run = descend(Formula("1-exp(-w^2-b^2/2)"), Plain(0.91), (-2, 1.8), 150)
    assert (run.has_arrived, run.verdict.minimum) == (True, pytest.approx([0, 0], abs=1e-6))


@pytest.mark.parametrize(("alpha", "outcome"), [(0.02, "cycles"), (0.0005, "slow")])
def test_a_classifier_whose_minimum_throws_it_out_is_not_merely_slow(alpha, outcome):
    (run,) = traced("logistic_regression", "--data", SAMPLES / "faults" / "raw_scale.csv", "--alpha", alpha)
    assert run["outcome"] == outcome
