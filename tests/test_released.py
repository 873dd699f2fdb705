"""Files as users stored them with 0.1.0 work unedited."""

import json

from support import QUICK, SAMPLES, narration, record_in, refusal, succeed

from gdclips.studio import lessons

STORED = SAMPLES / "0.1.0"


def test_a_lesson_of_ones_own_in_a_theme_of_ones_own(tmp_path):
    succeed("render", STORED / "valley.py", "--alpha", 0.3, "--theme", STORED / "theme.toml", *QUICK, "--out", tmp_path)
    assert record_in(tmp_path)["beats"][-1]["text"] == "It settles at −0.352."


def test_a_script():
    words = narration("learning_rate", script=STORED / "words.toml")
    assert words["rule"] == "Each update subtracts the slope, scaled by α, the learning rate."


def test_a_script_does_not_lend_its_old_sentences_to_new_findings():
    options = {"cost": "w^4-3w^2+w", "start": -1.9, "alpha": 0.16, "steps": 14}
    assert "settles in another" in narration("learning_rate", script=STORED / "words.toml", **options)["outcome-1"]


def test_a_course(tmp_path):
    assert succeed("build", STORED / "course.toml", "--dry-run", "--out", tmp_path).stdout.count("would build") == 24


def test_a_record_gives_the_same_cuts(tmp_path):
    old = json.loads((STORED / "learning_rate.json").read_bytes())
    succeed("render", "learning_rate", "--timing", STORED / "learning_rate.json", "-q", "draft", "--out", tmp_path)
    new = record_in(tmp_path, "learning_rate.draft")
    assert [(b["id"], b["end_frame"]) for b in new["beats"]] == [(b["id"], b["end_frame"]) for b in old["beats"]]


def test_beat_ids():
    stored = json.loads((STORED / "beats.json").read_bytes())
    assert stored.keys() == lessons.built_in().keys()
    for name, ids in stored.items():
        assert [each for each in narration(name) if each in ids] == ids


def test_a_record_of_another_number_of_runs_is_refused(tmp_path):
    options = ["--timing", STORED / "learning_rate.json", "--alpha", 0.1, "--alpha", 0.3, "--out", tmp_path]
    assert "no longer correspond" in refusal("render", "learning_rate", *options)
