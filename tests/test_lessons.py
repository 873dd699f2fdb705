"""Every lesson is legible and true, with its defaults and under strain."""

import re
import subprocess
import sys
import tomllib

import awkward
import numpy as np
import pytest
from support import (
    CLI,
    QUICK,
    SHARED_DATA,
    clip_of,
    narration,
    record_in,
    refusal,
    sparingly,
    succeed,
    traced,
    usual_narration,
    write_lesson,
)

from gdclips.narration.captions import split
from gdclips.narration.cues import CUE
from gdclips.narration.timing import schedule
from gdclips.narration.words import PLACEHOLDER, SHARED
from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse, score_of
from gdclips.studio.picture.inspection import inspect

LESSONS = lessons.built_in()


def thinking_time(beat):
    """The silence that a storyboard asks for after a question is not dead."""
    if beat.written.pause and beat.written.text.endswith(("?", "？")):
        yield range(beat.frames.stop - round(30 * beat.written.pause), beat.frames.stop)


@pytest.mark.parametrize("lang", sparingly(["en", "zh"], ["en"]))
@pytest.mark.parametrize("lesson", LESSONS)
def test_the_clip_is_clean_and_has_a_normal_length_all_its_cues_and_no_dead_time(lesson, lang):
    clip = clip_of(lesson, lang=lang)
    script, faults = inspect(clip)
    assert faults == []
    beats = schedule(script, clip.frame_rate)
    edges = [edge for beat in beats for span in (*beat.plays, *thinking_time(beat)) for edge in (span.start, span.stop)]
    assert 60 <= beats[-1].frames.stop / 30 <= awkward.LONGEST_FILM
    assert score_of(clip), "It plays something that is not keys."
    assert not [(b.written.id, p.cue) for b in beats for p in b.written.plays if p.cue and p.cue not in b.written.cues]
    assert np.diff([0, *edges, beats[-1].frames.stop])[::2].max() / 30 <= 5


@pytest.mark.parametrize("lang", sparingly(["en", "zh"], ["zh"]))
@pytest.mark.parametrize("lesson", LESSONS)
def test_the_short_cut_is_clean_and_within_30_seconds(lesson, lang):
    assert awkward.faults_of(LESSONS[lesson], {"lang": lang, "short": True}) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_chinese_caption_breaks_inside_a_phrase(lesson):
    broken = {}
    for key, cases in clip_of(lesson, lang="zh").words.entries["say"].items():
        for case, template in cases.items():
            lines = [line for card in split(PLACEHOLDER.sub("0.125", CUE.sub("", template))) for line in card]
            if found := re.findall(".*(?!的)[一-龥]\n[一-龥].*", "\n".join(lines)):
                broken[f"{key}.{case}"] = found
    assert not broken, str(broken)


@pytest.mark.parametrize("seed", sparingly(range(4 * len(LESSONS)), range(1, len(LESSONS), 2)))
def test_awkward_requests(seed, tmp_path):
    assert awkward.faults_of(*awkward.request(seed, tmp_path)) == []


@pytest.mark.thorough
def test_a_parameter_far_from_zero_does_not_crowd_the_other_with_digits():
    given = {"cost": ["w^2"], "start": ["1,0.5", "-1e-06,250"]}
    assert awkward.faults_of(LESSONS["landscape"], given) == []


@pytest.mark.parametrize(
    "path", [SHARED, *(lesson.words_path for lesson in LESSONS.values())], ids=lambda p: p.parent.name
)
def test_both_languages_have_the_same_entries_and_cues(path):
    def shape(table):
        return {key: shape(it) if isinstance(it, dict) else set(CUE.findall(it)) for key, it in table.items()}

    words = tomllib.loads(path.read_text(encoding="utf-8"))
    assert shape(words["en"]) == shape(words["zh"])


@pytest.mark.parametrize(
    ("lesson", "options", "beat", "says"),
    [
        ("slope_direction", {"start": ["-1", "7"]}, "direction-1", "turns to the right"),
        ("slope_direction", {"start": ["-1", "7"]}, "direction-2", "an arrow to the right. But we subtract it"),
        ("slope_direction", {"alpha": 1.5}, "move-1", "higher than it began"),
        ("local_minimum", {}, "beyond", "deeper valley"),
        (
            "local_minimum",
            {"cost": "w^2"},
            "valleys",
            "also the lowest of all",
        ),
        ("local_minimum", {"cost": "w^3 - 3w"}, "valleys", "only local"),
        ("local_minimum", {"cost": "(w^2-1)^2"}, "valleys", "equally deep"),
        ("local_minimum", {"start": "0"}, "outcome-1", "maximum"),
        ("local_minimum", {"cost": "sin(3w) + 0.1w^2", "start": "4"}, "valleys", "local minimum"),
        ("learning_rate", {"cost": "w^4-2w^2", "start": "0"}, "outcome-1", "never moves"),
        ("learning_rate", {"cost": "abs(w)", "alpha": 0.3}, "read_costs", "ends lower"),
        (
            "linear_regression",
            {"scale": "zscore", "alpha": 0.5, "start": "1e4,1e4", "steps": 7},
            "line",
            "hasn't settled",
        ),
        ("update_rule", {"scale": "zscore"}, "why", "we standardised the input"),
        ("shrinking_steps", {}, "why", "slope shrank"),
        ("shrinking_steps", {"cost": "w^2", "alpha": 1.1}, "why", "slope grew"),
        ("landscape", {}, "outcome-2", "different valley"),
        ("landscape", {"cost": ["w^2"], "start": ["1,0", "-1,3"]}, "outcome-2", "floor of the same valley"),
        ("landscape", {"start": ["0.6,-0.3", "0.7,-0.2"]}, "outcome-2", "same valley"),
        ("update_rule", {"alpha": 0.1}, "difference", "4.3 instead of 5"),
        ("update_rule", {"alpha": 0.8, "steps": 200}, "endings", "Together fails, while Take Turns reaches"),
        ("update_rule", {"cost": "w^2 + b^2"}, "difference", "the very same spot"),
        ("linear_regression", {"alpha": 1}, "outcome", "divergence"),
        ("linear_regression", {"alpha": 0.001, "steps": 20}, "line", "hasn't settled"),
        ("regression_gradient", {"alpha": 0.001, "steps": 20}, "arrive", "not done yet"),
        ("linear_regression", {"alpha": 1}, "retry", "α = 0.09"),
        ("batch_size", {"alpha": 3}, "retry", "start again with a safe α"),
        ("cost_curve", {"alpha": 0.8, "steps": 10}, "outcome", "divergence"),
    ],
)
def test_words_follow_the_run(lesson, options, beat, says):
    assert says in (narration(lesson, **options) if options else usual_narration(lesson))[beat]


@pytest.fixture
def sales(tmp_path):
    """Exactly 3 more each year."""
    rows = "".join(f"{year},{3 * (year - 2000) + 50}\n" for year in range(1995, 2021))
    (tmp_path / "sales.csv").write_text("Year,Sales (k€)\n" + rows, encoding="utf-8")
    return tmp_path / "sales.csv"


@pytest.mark.parametrize(
    "lesson", ["update_rule", "regression_gradient", "linear_regression", "cost_curve", "feature_scaling", "batch_size"]
)
def test_sentences_name_the_users_columns(lesson, sales):
    said = narration(lesson, data=sales).values()
    assert any("year" in text and "sales" in text for text in said)
    assert not any("house" in text for text in said)


@pytest.mark.parametrize(("x", "y", "is_outside"), [(2010.5, "81.5", False), (2020, "110", False), (2030, "140", True)])
def test_the_slope_and_the_prediction_are_in_the_datas_units(sales, x, y, is_outside):
    said = narration("linear_regression", data=sales, predict=x)
    assert re.search("10 years.* (up|rise) .*30 k€", said["meaning"])
    assert re.search(f"{x}.* {y} k€", said["prediction"])
    assert ("from 1995 to 2020" in said.get("outside", "")) == is_outside


def one_step(folder, run="self.runs[0]"):
    """A lesson that does not describe its own picture: a ball appears under the rule, and takes a step."""
    body = f"""
from gdclips.stage.curves import PLOT, CurvePlot, Replay, Walk
run = {run}
plot = CurvePlot(PLOT, [run])
walk = Walk(plot, run, self.label)
with self.beat("first", run):
    self.play(plot.draw(), walk.appear())
with self.beat("second", run):
    self.play(Replay(run, *walk.views, last=1))
"""
    chinese = '[zh.label]\ntitle = "自己的"\n[zh.say]\nfirst = "小球。"\nsecond = "走了一步。"'
    return write_lesson(folder, body, f'first = "A ball."\nsecond = "A step."\n{chinese}')


@pytest.mark.parametrize(
    ("lang", "moved"), [("en", "w goes from 2 to 1, and J from 4 to 1"), ("zh", "w 从 2 走到 1，J 从 4 变为 1")]
)
def test_the_transcript_has_the_speech_and_what_the_picture_adds(tmp_path, lang, moved):
    succeed("render", one_step(tmp_path), "--alpha", 0.25, "--lang", lang, *QUICK, "--out", tmp_path)
    transcript = (tmp_path / "clip.transcript.md").read_text(encoding="utf-8")
    places = [transcript.index(beat["text"]) for beat in record_in(tmp_path)["beats"]]
    assert places == sorted(places)
    for addition in "w ← w − α dJ/dw", "1.000 = 2.000 − 0.25 × 4.000", moved:
        assert addition in transcript


def test_a_start_at_rest_is_worked_out_to_the_same_number(tmp_path):
    lesson = one_step(tmp_path, 'descend(Formula("sin(w) + 0.1w^2"), Plain(0.4), 3.837467106499049, 3)')
    said = " ".join(line for beat in rehearse(clip_of(lesson)) for line in beat.picture)
    assert "3.837 = 3.837 − 0.4 × 0.000;" in said


def test_the_default_cost_curve_is_the_published_run():
    run = traced("cost_curve")[0]
    assert (run["rows"], round(run["fit"]["w"], 4), round(run["fit"]["b"], 4)) == (2, 199.9929, 100.0116)


@pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="The reference data is not beside this checkout.")
class TestRealData:
    @pytest.mark.parametrize(
        ("name", "columns", "w", "b"),
        [
            ("ex1data1.txt", "", 1.193033644, -3.895780878),
            ("ex1data2.txt", "--x 1 --y 3", 134.5252877, 71270.49245),
            ("Advertising.csv", "--x tv --y SALES", 0.04753664043, 7.032593549),
            ("GPA.csv", "", 0.6748299034, 1.096823282),
            ("DecissionTreeData.csv", "--x 2 --y 3", 0.7680705418, -6.995417102),
        ],
    )
    def test_descent_arrives_at_the_listed_fit(self, name, columns, w, b):
        (run,) = traced("linear_regression", "--data", SHARED_DATA / name, *columns.split())
        assert (run["outcome"], run["fit"]) == ("converges", pytest.approx({"w": w, "b": b}, rel=1e-8))

    def test_a_given_alpha_runs_on_the_raw_columns(self):
        options = {"data": SHARED_DATA / "ex1data2.txt", "x": 1, "y": 3, "alpha": 1e-7, "steps": 1500}
        (run,) = clip_of("cost_curve", **options).runs[:1]
        assert (run.outcome, round(run.points[-1, 1], 1)) == ("slow", 1.5)
        assert "does not prove convergence" in narration("cost_curve", **options)["outcome"]


@pytest.fixture
def wide(tmp_path):
    x = np.random.default_rng(0).normal(size=(40, 3)) * (1, 100, 0.01)
    np.savetxt(tmp_path / "wide.csv", np.c_[x, x @ (2, 3, 4) + 5], delimiter=",")
    return ["--data", tmp_path / "wide.csv", "--x", 1, "--x", 2, "--x", 3, "--y", 4]


def test_several_features_fit(wide):
    fit = traced("linear_regression", *wide)[0]["fit"]
    assert [*fit["w"], fit["b"]] == pytest.approx([2, 3, 4, 5], rel=1e-4)
    assert "no faults" in succeed("check", "cost_curve", *wide).stdout


@pytest.mark.parametrize("lesson", ["linear_regression", "regression_gradient", "update_rule"])
def test_several_features_cannot_be_drawn(lesson, wide, tmp_path):
    assert "takes one --x column" in refusal("render", lesson, *wide, "--out", tmp_path / "out")


def test_a_header_that_no_font_can_draw_is_an_error(tmp_path):
    (tmp_path / "table.csv").write_text("size,🏠\n1,2\n2,5\n", encoding="utf-8")
    assert "🏠" in refusal("render", "linear_regression", "--data", tmp_path / "table.csv", "--out", tmp_path)


@pytest.mark.thorough
def test_render_all_makes_every_lesson(tmp_path):
    subprocess.run(
        [sys.executable, CLI[1], "render", "all", "--short", "-q", "draft", "--fps", "1", "--out", tmp_path], check=True
    )
    assert sorted(path.name for path in tmp_path.glob("*.mp4")) == [f"{name}.short.draft.mp4" for name in LESSONS]
