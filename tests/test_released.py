"""Files as users stored them with 0.1.0 work unedited."""

import json
import re
import tomllib

import pytest
from support import QUICK, ROOT, SAMPLES, clip_of, narration, record_in, refusal, succeed

from gdclips.studio.picture.engine import rehearse
from gdclips.studio.plan import plan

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


@pytest.mark.thorough
def test_a_record_gives_the_same_cuts(tmp_path):
    old = json.loads((STORED / "learning_rate.json").read_bytes())
    succeed("render", "learning_rate", "--timing", STORED / "learning_rate.json", "-q", "draft", "--out", tmp_path)
    new = record_in(tmp_path, "learning_rate.draft")
    assert [(b["id"], b["end_frame"]) for b in new["beats"]] == [(b["id"], b["end_frame"]) for b in old["beats"]]


@pytest.mark.parametrize("script", sorted(STORED.glob("scripts/*.toml")), ids=lambda path: path.stem)
def test_every_lessons_script_is_still_spoken(script):
    stored = tomllib.loads(script.read_text(encoding="utf-8"))["en"]["say"]["takeaway"]
    said = narration(script.stem, script=script)["takeaway"]
    assert said in (stored.values() if isinstance(stored, dict) else [stored])


@pytest.mark.parametrize("record", sorted(STORED.glob("records/*.json")), ids=lambda path: path.stem)
def test_every_lessons_record_gives_the_same_cuts(record):
    clip = clip_of(record.stem, timing=record)
    cuts = [(beat.written.id, beat.frames.stop) for beat in plan(clip, rehearse(clip)).beats]
    assert cuts == [(beat["id"], beat["end_frame"]) for beat in json.loads(record.read_bytes())["beats"]]


@pytest.mark.thorough
def test_the_beats_that_are_gone_are_in_the_changelog():
    stored = json.loads((STORED / "beats.json").read_bytes())
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").splitlines()
    for name, ids in stored.items():
        now = list(narration(name))
        assert [each for each in now if each in ids] == [each for each in ids if each in now]
        row = next((line for line in changelog if line.startswith(f"| `{name}` |")), "| | | |").split("|")
        added, gone = (set(re.findall("`(.*?)`", cell)) for cell in row[2:4])
        assert (added, gone) == (set(now) - set(ids), set(ids) - set(now))


def test_a_record_of_another_number_of_runs_is_refused(tmp_path):
    options = ["--timing", STORED / "learning_rate.json", "--alpha", 0.1, "--alpha", 0.3, "--out", tmp_path]
    assert "no longer correspond" in refusal("render", "learning_rate", *options)
